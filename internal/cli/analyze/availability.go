package analyze

import (
	"cmp"
	"slices"

	"github.com/outrigger/outrigger/internal/verdict"
)

// Site is how one cluster did over the range.
type Site struct {
	Cluster string `json:"cluster"`
	// Availability is up while each of the services is, or is excused.
	Availability Share `json:"availability"`
	// FailoverReady is up while every layer could lose a node. It is nil for a single node.
	FailoverReady *Share `json:"failoverReady"`
	// Services are the worst first.
	Services []ServiceShare `json:"services"`
}

// ServiceShare is one service's availability.
type ServiceShare struct {
	Name string `json:"name"`
	Share
}

// Share divides the range.
type Share struct {
	// Percent is the part of all time but the excused in which it was seen to be up. It is nil if all was excused.
	Percent   *float64 `json:"percent"`
	Up        float64  `json:"upSeconds"`
	Unplanned float64  `json:"unplannedSeconds"`
	Planned   float64  `json:"plannedSeconds"`
	NoData    float64  `json:"noDataSeconds"`
	Excused   float64  `json:"excusedSeconds"`
}

// Down is the time in which it was seen not to be up.
func (s Share) Down() float64 { return s.Unplanned + s.Planned }

// tally says when something was what. Where its sets overlap the earlier field wins, and what none covers is excused.
type tally struct{ unplanned, planned, unknown, up spans }

// with is the tally of a whole that needs both parts.
func (t tally) with(other tally) tally {
	return tally{setOf(t.unplanned, other.unplanned), setOf(t.planned, other.planned), setOf(t.unknown, other.unknown), setOf(t.up, other.up)}
}

func (t tally) share(bounds Span) (s Share) {
	free := spans{bounds}
	take := func(set spans) float64 {
		part := free.and(set)
		free = free.without(part)
		return part.total().Seconds()
	}
	s.Unplanned, s.Planned, s.NoData, s.Up = take(t.unplanned), take(t.planned), take(t.unknown), take(t.up)
	s.Excused = free.total().Seconds()
	if counted := s.Up + s.Down() + s.NoData; counted > 0 {
		s.Percent = new(100 * (s.Up / counted))
	}
	return s
}

// kubernetesService is a part of Kubernetes that a component's Degraded shows to be up, unless that has the reason for its being down.
// Where there is no Outrigger, its operator's Available does.
type kubernetesService struct{ name, component, down, operator string }

// Only an API server that answers gives a verdict on the control plane, so it is up or has no data.
var kubernetesServices = []kubernetesService{
	{name: "kubernetes/api", component: verdict.ControlPlane, operator: "kube-apiserver"},
	{name: "kubernetes/ingress", component: verdict.Ingress, down: "RoutersUnavailable", operator: "ingress"},
}

// tallyOf takes a track to be down while it has a fault that counts.
func (c *Cluster) tallyOf(track Track, counts func(verdict.Fault) bool) tally {
	down, unknown := map[bool][]Span{}, track.when(Unknown)
	for _, t := range c.troubles {
		if t.Subject == track.Subject && counts(t.fault) {
			down[t.planned] = append(down[t.planned], t.Span)
		}
	}
	return tally{setOf(down[false]).without(unknown), setOf(down[true]).without(unknown), unknown, setOf(track.when(True), track.when(False))}
}

func (s *Service) tally() tally {
	down := map[bool][]Span{}
	for _, o := range s.Outages {
		down[o.Planned] = append(down[o.Planned], o.Span)
	}
	return tally{setOf(down[false]), setOf(down[true]), s.when(NoData), s.when(Up)}
}

// lacksServices reports whether the cluster has a Pacemaker that told nothing of its services.
func (c *Cluster) lacksServices() bool {
	return len(c.Services) == 0 && slices.ContainsFunc(c.Conditions, func(t Track) bool { return t.Component() == verdict.Pacemaker })
}

func (c *Cluster) site(bounds Span) Site {
	s := Site{Cluster: c.Name, Services: []ServiceShare{}}
	var whole, failover tally
	add := func(name string, t tally) {
		whole, s.Services = whole.with(t), append(s.Services, ServiceShare{name, t.share(bounds)})
	}
	for _, service := range c.Services {
		add(service.Name, service.tally())
	}
	layers, ours := 0, slices.ContainsFunc(c.Conditions, func(t Track) bool { return t.Source == Outrigger })
	every := func(verdict.Fault) bool { return true }
	for _, track := range c.Conditions {
		if track.Condition == FailoverReady {
			layers, failover = layers+1, failover.with(c.tallyOf(track, every))
		}
		for _, k := range kubernetesServices {
			if track.Subject == (Subject{Outrigger, k.component, Degraded}) {
				add(k.name, c.tallyOf(track, func(f verdict.Fault) bool { return k.down != "" && f.Reason == k.down }))
			} else if !ours && track.Subject == (Subject{OpenShift, k.operator, Available}) {
				add(k.name, c.tallyOf(track, every))
			}
		}
	}
	if len(s.Services) == 0 || c.lacksServices() {
		whole.unknown = spans{bounds}
	}
	// Only a cluster that has reported can show that it is a single node.
	if !ours {
		layers, failover.unknown = 1, spans{bounds}
	}
	if s.Availability = whole.share(bounds); layers > 0 {
		s.FailoverReady = new(failover.share(bounds))
	}
	slices.SortStableFunc(s.Services, func(a, b ServiceShare) int {
		return cmp.Or(worse(a.Share, b.Share, Share.unexplained), worse(a.Share, b.Share, Share.Down))
	})
	return s
}

// unexplained counts time with no data as the worst that it may have been.
func (s Share) unexplained() float64 { return s.Unplanned + s.NoData }

func worse(a, b Share, by func(Share) float64) int { return cmp.Compare(by(b), by(a)) }

// rank orders clusters by the time that nothing explains, and then by what was planned. Their services come before their failover.
func rank(clusters []*Cluster, bounds Span) []Site {
	ranking := []Site{}
	for _, c := range clusters {
		ranking = append(ranking, c.site(bounds))
	}
	slices.SortStableFunc(ranking, func(a, b Site) int {
		first, second := *cmp.Or(a.FailoverReady, &Share{}), *cmp.Or(b.FailoverReady, &Share{})
		return cmp.Or(
			worse(a.Availability, b.Availability, Share.unexplained), worse(first, second, Share.unexplained),
			worse(a.Availability, b.Availability, Share.Down), worse(first, second, Share.Down),
		)
	})
	return ranking
}
