package pacemaker

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/beevik/etree"
)

// ParseStatus reads crm_mon's XML, given as UTF-8. Zone is for times that carry none,
// in a document that does not show which zone it was printed in.
func ParseStatus(text []byte, zone *time.Location) (*Status, error) {
	return parseStatus(text, zone, time.Time{})
}

// parseStatus also takes the time at which the document was printed, if that is known.
func parseStatus(text []byte, zone *time.Location, printed time.Time) (*Status, error) {
	root, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	if err := requireStatus(root); err != nil {
		return nil, err
	}
	clock := newClock(root, zone, printed)
	s := &Status{ZoneKnown: clock.known}
	s.readSummary(root.SelectElement("summary"), clock)
	s.readResources(root)
	s.readNodes(root)
	s.readHistory(root, clock)
	s.readFenceHistory(root, clock)
	for _, e := range root.FindElements("bans/ban") {
		s.Bans = append(s.Bans, Ban{
			ID: attr(e, "id"), Resource: attr(e, "resource"), Node: attr(e, "node"), PromotedOnly: flag(e, "promoted-only", "master_only"),
		})
	}
	for _, e := range root.FindElements("tickets/ticket") {
		s.Tickets = append(s.Tickets, Ticket{
			ID: attr(e, "id"), Granted: attr(e, "status") == "granted", Standby: flag(e, "standby"),
		})
	}
	return s, nil
}

func (s *Status) readSummary(summary *etree.Element, clock clock) {
	for _, e := range summary.ChildElements() {
		switch e.Tag {
		case "current_dc":
			if !flag(e, "present") {
				s.Quorate = new(false)
				continue
			}
			s.Coordinator, s.Quorate = attr(e, "name"), optionalFlag(e, "with_quorum")
		case "last_update":
			s.Updated, s.Origin = clock.parse(attr(e, "time")), attr(e, "origin")
		case "last_change":
			s.configStamp = attr(e, "time")
		case "cluster_options":
			s.Options = Options{
				FencingEnabled:   optionalFlag(e, "fencing-enabled", "stonith-enabled"),
				Maintenance:      optionalFlag(e, "maintenance-mode"),
				StopAllResources: optionalFlag(e, "stop-all-resources"),
				Symmetric:        optionalFlag(e, "symmetric-cluster"),
				NoQuorumPolicy:   attr(e, "no-quorum-policy"),
				FencingTimeout:   time.Duration(number(e, "fencing-timeout-ms", "stonith-timeout-ms")) * time.Millisecond,
			}
		}
	}
	if changed := clock.parse(s.configStamp); s.Updated.IsZero() || !changed.After(s.Updated) {
		s.ConfigChanged = changed
	}
}

func (s *Status) readNodes(root *etree.Element) {
	attributes := map[string]map[string]string{}
	for _, node := range root.FindElements("node_attributes/node") {
		values := map[string]string{}
		for _, e := range node.SelectElements("attribute") {
			values[attr(e, "name")] = attr(e, "value")
		}
		attributes[attr(node, "name")] = values
	}
	disabled, disabledNodes := map[string]bool{}, map[string]bool{}
	for _, i := range s.Instances {
		disabled[i.Resource] = i.Disabled
	}
	for _, e := range root.FindElements("nodes/node") {
		name, container := attr(e, "name", "id"), attr(e, "id_as_resource")
		n := Node{
			Name: name, id: attr(e, "id"), Type: NodeType(cmp.Or(attr(e, "type"), string(Member))), Attributes: attributes[name],
			Online: flag(e, "online"), Standby: flag(e, "standby"), StandbyOnFail: flag(e, "standby_onfail"),
			Maintenance: flag(e, "maintenance"), Pending: flag(e, "pending"), Unclean: flag(e, "unclean"),
			Shutdown: flag(e, "shutdown"), ExpectedUp: flag(e, "expected_up"), Health: Health(attr(e, "health")),
		}
		switch n.Type {
		case Member, Ping:
		case Remote:
			// A remote node's connection resource has the node's name.
			n.Disabled = disabled[name] || container != "" && disabled[container]
			disabledNodes[name] = n.Disabled
			if container != "" {
				n.Type = Guest
			}
		default:
			n.Type = UnknownType
		}
		s.Nodes = append(s.Nodes, n)
	}
	// Pacemaker does not pass a disabled guest's target role on to its connection resource.
	for n, i := range s.Instances {
		if disabledNodes[i.Resource] {
			s.Instances[n].Disabled = true
		}
	}
	// A node that was re-added under a new id is listed twice; the live entry is the one that counts.
	slices.SortStableFunc(s.Nodes, func(a, b Node) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.rank(), b.rank()))
	})
	s.Nodes = slices.CompactFunc(s.Nodes, func(a, b Node) bool { return a.Name == b.Name })
}

func (n Node) rank() int {
	switch {
	case n.Online:
		return 0
	case n.Unclean:
		return 1
	default:
		return 2
	}
}

// Node looks a node up by name.
func (s *Status) Node(name string) (Node, bool) {
	i, found := slices.BinarySearchFunc(s.Nodes, name, func(n Node, name string) int { return strings.Compare(n.Name, name) })
	if !found {
		return Node{}, false
	}
	return s.Nodes[i], true
}

// Voter looks a member up as Corosync knows it, which may be by its address and its number alone.
func (s *Status) Voter(name string, id uint32) (Node, bool) {
	at := slices.IndexFunc(s.Nodes, func(n Node) bool { return n.Type == Member && n.id == strconv.FormatUint(uint64(id), 10) })
	if node, named := s.Node(name); named || at < 0 {
		return node, named
	}
	return s.Nodes[at], true
}

// TZ is the node's zone as a value for that variable. It is empty if the zone is not known.
func (s *Status) TZ() string {
	if zone := s.Zone(); zone != nil {
		return zone.String()
	}
	return ""
}

// SameState reports whether two statuses differ in nothing but when they were printed.
func (s *Status) SameState(other *Status) bool {
	a, b := *s, *other
	a.Updated, b.Updated = time.Time{}, time.Time{}
	return reflect.DeepEqual(a, b)
}

// Members returns the full cluster nodes, online or not.
func (s *Status) Members() []Node {
	return slices.DeleteFunc(slices.Clone(s.Nodes), func(n Node) bool { return n.Type != Member })
}
