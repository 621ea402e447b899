package pacemaker

import (
	"cmp"
	"regexp"
	"slices"
)

// Service is what people use: a primitive with all its instances, or a bundle. Fence devices, orphans and connections are none.
type Service struct {
	Name string
	// Instances provide it. Parts names their resource, and those that Pacemaker makes for a bundle.
	Instances []Instance
	Parts     []string
	// Nodes are where it serves, sorted. A promotable clone serves only where it is promoted.
	Nodes []string
	// Excuse says why it need not serve. It is empty for one that serves.
	Excuse Excuse
	// Roots are the services whose outage stops this one, or else itself. There are none unless it is down.
	Roots []string

	// active means that an instance runs, in whatever role.
	active bool
}

// Excuse is why a service is meant to be stopped.
type Excuse string

// The excuses. A service that needs a disabled one counts as disabled.
const (
	Disabled  Excuse = "disabled"
	NoTicket  Excuse = "ticket"
	NodeLocal Excuse = "node_local"
)

// Down reports whether the service should serve and does not.
func (s *Service) Down() bool { return len(s.Nodes) == 0 && s.Excuse == "" }

// Promotable reports whether it takes a promoted instance to serve.
func (s *Service) Promotable() bool { return s.Instances[0].Promotable }

// Services lists the services in the order of the status. nodeLocal, if set, matches those that are meant to stop with their node.
func (c Cluster) Services(nodeLocal *regexp.Regexp) []*Service {
	services := c.readServices()
	for _, s := range services {
		if len(s.Nodes) == 0 {
			s.Excuse = c.excuseOf(s, nodeLocal)
		}
	}
	c.findRoots(services)
	return services
}

func (c Cluster) readServices() (services []*Service) {
	bundles, byName, byBundle := c.Bundles(), map[string]*Service{}, map[string]*Service{}
	for _, i := range c.Instances {
		name, provides := bundles.ServiceOf(i)
		if !provides || i.Agent.IsConnection() {
			continue
		}
		s := byName[name]
		if s == nil {
			s = &Service{Name: name, Parts: []string{name}}
			byName[name], services = s, append(services, s)
		}
		if s.Instances = append(s.Instances, i); i.Bundled {
			byBundle[i.Parent] = s
		}
		if i.Broken() || i.Role == Stopping {
			continue
		}
		for _, node := range c.RunningOn(i) {
			if s.active = true; !i.Promotable || i.Role == Promoted {
				s.Nodes = append(s.Nodes, bundles.HostOf(node))
			}
		}
	}
	for _, i := range c.Instances {
		if s := byBundle[i.Parent]; s != nil && !slices.Contains(s.Parts, i.Resource) {
			s.Parts = append(s.Parts, i.Resource)
		}
	}
	for _, s := range services {
		s.Nodes = slices.Compact(slices.Sorted(slices.Values(s.Nodes)))
	}
	return services
}

// next stands for the service in the step that it has yet to take: its start, or its promotion.
func (s *Service) next() Instance {
	i := s.Instances[0]
	i.Active, i.LacksPromoted = s.active, s.active
	return i
}

func (c Cluster) excuseOf(s *Service, nodeLocal *regexp.Regexp) Excuse {
	first, stopAll := s.Instances[0], c.Options.StopAllResources
	named := nodeLocal != nil && (nodeLocal.MatchString(s.Name) || first.Parent != "" && nodeLocal.MatchString(first.Parent))
	switch {
	case stopAll != nil && *stopAll, !slices.ContainsFunc(s.Instances, func(i Instance) bool { return !i.Disabled }), c.AwaitsDisabled(s.next()) != "":
		return Disabled
	case c.AwaitsTicket(s.next()):
		return NoTicket
	// One that runs unpromoted, or has failed, did not stop with its node.
	case named && !s.active && len(c.FailuresOf(s)) == 0 && slices.ContainsFunc(c.Nodes, func(n Node) bool { return !n.InService() || n.Shutdown }):
		return NodeLocal
	}
	return ""
}

// FailuresOf returns, for each node, the latest failure of the service that no start or promotion there has followed.
func (s *Status) FailuresOf(service *Service) (failures []Operation) {
	for _, f := range s.Failures {
		if slices.Contains(service.Parts, f.Resource) && !s.overcame(f) {
			failures = append(failures, f)
		}
	}
	slices.SortFunc(failures, func(a, b Operation) int { return cmp.Or(cmp.Compare(a.Node, b.Node), b.Call-a.Call) })
	return slices.CompactFunc(failures, func(a, b Operation) bool { return a.Node == b.Node })
}

// A start says nothing of whether a promotion would work now.
func (s *Status) overcame(f Operation) bool {
	return slices.ContainsFunc(s.Histories, func(h History) bool {
		return h.Resource == f.Resource && h.Node == f.Node && slices.ContainsFunc(h.Operations, func(op Operation) bool {
			return op.Call > f.Call && !op.Failed && (op.Task == "promote" || op.Task == "start" && f.Task != "promote")
		})
	})
}
