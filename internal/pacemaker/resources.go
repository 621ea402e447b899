package pacemaker

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// inherited is what a group, clone or bundle passes down to its members.
type inherited struct {
	parent, group                  string
	bundled, disabled, maintenance bool
}

func (s *Status) readResources(root *etree.Element) {
	for _, e := range root.SelectElements("resources") {
		s.readMembers(e, inherited{})
	}
	// With --group-by-node, active instances are listed under their node. Only a group, clone
	// or bundle that has a stopped member is also listed above, and then in full.
	listed := map[string]bool{}
	for _, i := range s.Instances {
		listed[i.Resource] = true
	}
	for _, node := range root.FindElements("nodes/node") {
		for _, e := range node.SelectElements("resource") {
			i := readInstance(e, inherited{})
			if len(i.Nodes) == 0 {
				i.Nodes = []string{attr(node, "name")}
			}
			if !listed[i.Resource] && i.Nodes[0] == attr(node, "name") {
				s.Instances = append(s.Instances, i)
			}
		}
	}
}

func (s *Status) readMembers(collective *etree.Element, from inherited) {
	for _, e := range collective.ChildElements() {
		first := len(s.Instances)
		switch e.Tag {
		case "resource":
			i := readInstance(e, from)
			s.Instances = append(s.Instances, i)
			// A group starts in order, so disabling one member stops those after it.
			from.disabled = from.disabled || collective.Tag == "group" && i.Disabled
		case "replica":
			s.readMembers(e, from)
			// The admin may disable a bundle's container or its primitive alone.
			if replica := s.Instances[first:]; slices.ContainsFunc(replica, func(i Instance) bool { return i.Disabled }) {
				for n := range replica {
					replica[n].Disabled = replica[n].Disabled || !replica[n].Active
				}
			}
		case "group", "clone", "bundle":
			s.readMembers(e, inherit(e, from))
			if isPromotable(e) {
				markPromotable(s.Instances[first:])
			}
		}
	}
}

func inherit(e *etree.Element, from inherited) inherited {
	if e.Tag == "group" {
		from.group = resourceID(e)
	}
	return inherited{
		group:       from.group,
		parent:      cmp.Or(from.parent, resourceID(e)),
		bundled:     from.bundled || e.Tag == "bundle",
		disabled:    from.disabled || flag(e, "disabled") || parseRole(attr(e, "target_role")) == Stopped,
		maintenance: from.maintenance || flag(e, "maintenance"),
	}
}

func readInstance(e *etree.Element, from inherited) Instance {
	own, managed := inherit(e, from), optionalFlag(e, "managed")
	i := Instance{
		Resource: resourceID(e),
		Parent:   from.parent, Group: from.group, Bundled: from.bundled,
		Agent:  Agent(strings.ReplaceAll(attr(e, "resource_agent"), "::", ":")),
		Role:   parseRole(attr(e, "role")),
		Active: flag(e, "active"), Failed: flag(e, "failed"), FailureIgnored: flag(e, "failure_ignored"),
		Blocked: flag(e, "blocked"), Orphaned: flag(e, "removed", "orphaned"),
		Managed: managed == nil || *managed, Maintenance: own.maintenance, Disabled: own.disabled,
	}
	for _, node := range e.SelectElements("node") {
		i.Nodes = append(i.Nodes, attr(node, "name"))
	}
	slices.Sort(i.Nodes)
	i.Nodes = slices.Compact(i.Nodes)
	return i
}

// isPromotable is false for a clone that the admin has demoted. A bundle shows it only in its replicas' roles.
func isPromotable(collective *etree.Element) bool {
	demoted := func(e *etree.Element) bool { return parseRole(attr(e, "target_role")) == Unpromoted }
	return flag(collective, "multi_state") && !demoted(collective) || slices.ContainsFunc(collective.FindElements("replica/resource"), func(e *etree.Element) bool {
		return slices.Contains([]Role{Promoted, Unpromoted, Promoting, Demoting}, parseRole(attr(e, "role"))) && !demoted(e)
	})
}

func markPromotable(clone []Instance) {
	promoted := slices.ContainsFunc(clone, func(i Instance) bool { return i.Role == Promoted || i.Role == Promoting })
	for n, i := range clone {
		if !i.Bundled || !isPart(i) {
			clone[n].Promotable, clone[n].LacksPromoted = true, !promoted && !i.Disabled
		}
	}
}

func resourceID(e *etree.Element) string { return withoutInstanceNumber(attr(e, "id")) }

// A configured id cannot hold a colon, so one always starts an instance number.
func withoutInstanceNumber(id string) string {
	id, _, _ = strings.Cut(id, ":")
	return id
}

func parseRole(text string) Role {
	switch role := Role(strings.ToLower(text)); role {
	case "master":
		return Promoted
	case "slave":
		return Unpromoted
	case Started, Stopped, Promoted, Unpromoted, Starting, Stopping, Migrating, Promoting, Demoting:
		return role
	default:
		return UnknownRole
	}
}

// Broken reports a failure that Pacemaker has not been told to ignore.
func (i Instance) Broken() bool { return i.Failed && !i.FailureIgnored }

// RunningOn returns the nodes where the instance really runs. Pacemaker goes on listing
// the resources of a dead node as started until it is fenced, and lists one that is still starting as active.
func (s *Status) RunningOn(i Instance) []string {
	if !i.Active || i.Role == Stopped || i.Role == Starting {
		return nil
	}
	return s.OnlineNodes(i)
}

// OnlineNodes returns the nodes where the instance is listed, but for those that are offline.
func (s *Status) OnlineNodes(i Instance) []string {
	return slices.DeleteFunc(slices.Clone(i.Nodes), func(name string) bool {
		node, _ := s.Node(name)
		return !node.Online
	})
}
