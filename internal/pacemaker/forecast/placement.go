package forecast

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// placement holds the services that run.
type placement map[Service]instances

type instances struct {
	// nodes are sorted. An instance in a bundle counts as on its container's host.
	nodes []string
	// sample is one of them, for what all have in common.
	sample pacemaker.Instance
}

// placementOf leaves out what is still listed on a lost node. That happens to a resource that Pacemaker may not stop.
func placementOf(s *pacemaker.Status, lost string) placement {
	p, bundles := placement{}, s.Bundles()
	for _, i := range s.Instances {
		resource, isService := bundles.ServiceOf(i)
		if !isService || i.Broken() {
			continue
		}
		for _, name := range s.RunningOn(i) {
			if node, _ := s.Node(name); name == lost || !node.Up() {
				continue
			}
			name = bundles.HostOf(name)
			p.add(Service{resource, pacemaker.Started}, i, name)
			if i.Role == pacemaker.Promoted {
				p.add(Service{resource, pacemaker.Promoted}, i, name)
			}
		}
	}
	return p
}

func (p placement) add(service Service, i pacemaker.Instance, node string) {
	nodes := p[service].nodes
	if at, listed := slices.BinarySearch(nodes, node); !listed {
		p[service] = instances{slices.Insert(slices.Clip(nodes), at, node), i}
	}
}

func (p placement) drop(service Service, node string) {
	placed := p[service]
	if placed.nodes = without(placed.nodes, node); len(placed.nodes) > 0 {
		p[service] = placed
	} else {
		delete(p, service)
	}
}

func without(nodes []string, others ...string) []string {
	return slices.DeleteFunc(slices.Clone(nodes), func(node string) bool { return slices.Contains(others, node) })
}

func (p placement) movesTo(after placement) (moves []Move) {
	for _, service := range p.services() {
		for _, to := range without(after[service].nodes, p[service].nodes...) {
			moves = append(moves, Move{service, to})
		}
	}
	return moves
}

func (p placement) services() []Service {
	return slices.SortedFunc(maps.Keys(p), func(a, b Service) int {
		return cmp.Or(strings.Compare(a.Resource, b.Resource), -cmp.Compare(a.Role, b.Role))
	})
}

func (p placement) uses(node string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p)), func(i instances) bool { return slices.Contains(i.nodes, node) })
}

func (p placement) equal(other placement) bool {
	return maps.EqualFunc(p, other, func(a, b instances) bool { return slices.Equal(a.nodes, b.nodes) })
}

// sameState reports whether the scheduler saw the members and the placement that the status shows. The two tools
// print a resource with an action in flight differently, so that is left out.
func sameState(simulated, shown *pacemaker.Status) bool {
	a, b := placementOf(simulated, ""), placementOf(shown, "")
	settled := []pacemaker.Role{pacemaker.Started, pacemaker.Stopped, pacemaker.Promoted, pacemaker.Unpromoted}
	for _, i := range shown.Instances {
		if !slices.Contains(settled, i.Role) {
			inFlight := func(s Service, _ instances) bool { return s.Resource == i.Resource || s.Resource == i.Parent }
			maps.DeleteFunc(a, inFlight)
			maps.DeleteFunc(b, inFlight)
		}
	}
	return a.equal(b) && slices.EqualFunc(simulated.Members(), shown.Members(), func(x, y pacemaker.Node) bool {
		return x.Name == y.Name && x.InService() == y.InService() && (x.Health == y.Health || x.Health == "" || y.Health == "")
	})
}
