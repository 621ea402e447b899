package pacemaker

import (
	"cmp"
	"slices"
)

// findRoots gives each service that is down the services to blame.
func (c Cluster) findRoots(services []*Service) {
	down := slices.DeleteFunc(slices.Clone(services), func(s *Service) bool { return !s.Down() })
	byPart, failures := map[string]*Service{}, map[*Service]int{}
	for _, s := range down {
		failures[s] = min(len(c.FailuresOf(s)), 1)
		for _, part := range s.Parts {
			byPart[part] = s
		}
	}
	lacks := map[*Service]map[*Service]bool{}
	for _, s := range down {
		lacks[s] = map[*Service]bool{}
		for _, n := range c.needsOf(s) {
			if other := byPart[n.Resource]; other != nil && other != s && (n.OnPromoted || !other.active) {
				lacks[s][other] = true
			}
		}
	}
	// A colocation and an order may point opposite ways. Of services that need each other, the one that failed is to blame.
	roots := slices.DeleteFunc(slices.Clone(down), func(s *Service) bool {
		for other := range lacks[s] {
			if !lacks[other][s] || cmp.Or(failures[s]-failures[other], cmp.Compare(other.Name, s.Name)) < 0 {
				return true
			}
		}
		return false
	})
	for _, s := range down {
		for _, root := range roots {
			if lacks[s][root] {
				s.Roots = append(s.Roots, root.Name)
			}
		}
		if len(s.Roots) == 0 {
			s.Roots = []string{s.Name}
		}
	}
}

// needsOf falls back on the order of a group, which is all that a status shows.
func (c Cluster) needsOf(s *Service) (needs []Need) {
	own := s.next()
	if c.Config != nil || own.Group == "" {
		return c.awaited(own)
	}
	for _, i := range c.Instances {
		if i.Resource == own.Resource {
			break
		}
		if i.Group == own.Group {
			needs = append(needs, Need{Resource: i.Resource, OnPromoted: own.Active})
		}
	}
	return needs
}
