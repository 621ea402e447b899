package forecast

import (
	"cmp"
	"maps"
	"regexp"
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
	p, bundles := placement{}, readBundles(s)
	for _, i := range s.Instances {
		resource, isService := bundles.serviceOf(s, i)
		if !isService || i.Broken() {
			continue
		}
		for _, name := range s.RunningOn(i) {
			if node, _ := s.Node(name); name == lost || !node.Up() {
				continue
			}
			name = bundles.hostOf(name)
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

// bundles tells a bundle's service from the parts that Pacemaker makes for each replica.
type bundles struct {
	// withPrimitive holds the bundles whose service is a primitive inside the container.
	withPrimitive map[string]bool
	// hosts holds where each replica's guest node runs.
	hosts map[string]string
}

var containerPart = regexp.MustCompile(`\A-(docker|podman|rkt)-\d+\z`)

func isContainer(i pacemaker.Instance) bool {
	return containerPart.MatchString(strings.TrimPrefix(i.Resource, i.Parent))
}

func isPart(i pacemaker.Instance) bool {
	return isContainer(i) || i.Agent.IsConnection() || strings.HasPrefix(i.Resource, i.Parent+"-ip-")
}

func readBundles(s *pacemaker.Status) bundles {
	b := bundles{map[string]bool{}, map[string]string{}}
	for _, i := range s.Instances {
		switch {
		case !i.Bundled:
		case !isPart(i):
			b.withPrimitive[i.Parent] = true
		case isContainer(i) && len(i.Nodes) > 0:
			b.hosts[i.Parent+i.Resource[strings.LastIndexByte(i.Resource, '-'):]] = i.Nodes[0]
		}
	}
	return b
}

func (b bundles) hostOf(node string) string { return cmp.Or(b.hosts[node], node) }

// serviceOf names the service that the instance provides, if it provides one.
func (b bundles) serviceOf(s *pacemaker.Status, i pacemaker.Instance) (resource string, isService bool) {
	switch {
	case i.Orphaned, i.Agent.IsFenceDevice():
		return "", false
	case i.Bundled && isPart(i):
		return i.Parent, isContainer(i) && !b.withPrimitive[i.Parent]
	case i.Agent.IsConnection():
		// A guest's connection goes with its virtual machine, which is the service.
		node, _ := s.Node(i.Resource)
		return i.Resource, node.Type != pacemaker.Guest
	default:
		return i.Resource, true
	}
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
