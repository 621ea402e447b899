package pacemaker

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/failure"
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
	s := &Status{}
	s.readSummary(root.SelectElement("summary"), clock)
	s.readResources(root)
	s.readNodes(root)
	s.readHistory(root, clock)
	s.readFenceHistory(root, clock)
	for _, e := range children(root, "bans", "ban") {
		s.Bans = append(s.Bans, Ban{
			Resource: attr(e, "resource"), Node: attr(e, "node"), PromotedOnly: flag(e, "promoted-only", "master_only"),
		})
	}
	for _, e := range children(root, "tickets", "ticket") {
		s.Tickets = append(s.Tickets, Ticket{
			ID: attr(e, "id"), Granted: attr(e, "status") == "granted", Standby: flag(e, "standby"),
		})
	}
	return s, nil
}

func requireStatus(root *etree.Element) error {
	switch root.Tag {
	case "pacemaker-result", "crm_mon":
	case "crm-mon-disconnected":
		return exitError(exitDisconnected)
	case "cib":
		return failure.Errorf(failure.BadXML, "this is a CIB, not a status; render it with `CIB_file=FILE crm_mon --inactive --output-as=xml`")
	default:
		return failure.Errorf(failure.BadXML, "root element is neither pacemaker-result nor crm_mon")
	}
	if status := root.SelectElement("status"); status != nil && number(status, "code") != 0 {
		return exitError(number(status, "code"))
	}
	// crm_mon exits 0 with no status while the daemons are starting.
	if root.SelectElement("summary") == nil || len(children(root, "nodes", "node")) == 0 {
		return failure.Errorf(failure.NotRunning, "no cluster status in the document: Pacemaker is stopped or still starting")
	}
	return nil
}

// Pacemaker's exit codes, from include/crm/common/results.h.
const (
	exitNoPrivilege  = 4
	exitNotInstalled = 5
	exitUsage        = 64
	exitDisconnected = 102
	exitTimeout      = 124
)

func exitError(code int) error {
	switch code {
	case exitNoPrivilege:
		return failure.Errorf(failure.NoPermission, "no permission to read Pacemaker: run as root or in group haclient")
	case exitNotInstalled:
		return failure.Errorf(failure.NotInstalled, "Pacemaker is not installed")
	case exitDisconnected:
		return failure.Errorf(failure.NotRunning, "Pacemaker is not running on this node")
	case exitUsage:
		return failure.Errorf(failure.Other, "the arguments were rejected; before Pacemaker 2.0.3 use `crm_mon -1 -r -X`")
	case exitTimeout:
		return failure.Errorf(failure.Timeout, "Pacemaker did not answer in time")
	default:
		return failure.Errorf(failure.Other, "exit status %d", code)
	}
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
			s.Updated = clock.parse(attr(e, "time"))
		case "last_change":
			s.configStamp = attr(e, "time")
		case "cluster_options":
			s.Options = Options{
				FencingEnabled:   optionalFlag(e, "fencing-enabled", "stonith-enabled"),
				Maintenance:      optionalFlag(e, "maintenance-mode"),
				StopAllResources: optionalFlag(e, "stop-all-resources"),
				Symmetric:        optionalFlag(e, "symmetric-cluster"),
				NoQuorumPolicy:   attr(e, "no-quorum-policy"),
			}
			if ms := number(e, "fencing-timeout-ms", "stonith-timeout-ms"); ms > 0 {
				s.Options.FencingTimeout = new(time.Duration(ms) * time.Millisecond)
			}
		}
	}
	if changed := clock.parse(s.configStamp); s.Updated.IsZero() || !changed.After(s.Updated) {
		s.ConfigChanged = changed
	}
}

func (s *Status) readNodes(root *etree.Element) {
	attributes := map[string]map[string]string{}
	for _, node := range children(root, "node_attributes", "node") {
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
	for _, e := range children(root, "nodes", "node") {
		name, container := attr(e, "name", "id"), attr(e, "id_as_resource")
		n := Node{
			Name: name, Type: NodeType(cmp.Or(attr(e, "type"), string(Member))), Attributes: attributes[name],
			Online: flag(e, "online"), Standby: flag(e, "standby"), StandbyOnFail: flag(e, "standby_onfail"),
			Maintenance: flag(e, "maintenance"), Pending: flag(e, "pending"), Unclean: flag(e, "unclean"),
			Shutdown: flag(e, "shutdown"), ExpectedUp: flag(e, "expected_up"),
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

// Members returns the full cluster nodes, online or not.
func (s *Status) Members() []Node {
	return slices.DeleteFunc(slices.Clone(s.Nodes), func(n Node) bool { return n.Type != Member })
}
