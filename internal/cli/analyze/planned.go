package analyze

import (
	"slices"
	"sort"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/verdict"
)

const (
	// What planned work brings about begins this soon after a step of it.
	promptly = 2 * time.Minute
	// A move, or a node's return, is over within this time. What lasts longer has gone wrong.
	settling = 5 * time.Minute
)

// lasting are the reasons that hold for as long as a node is away, though they do not name it.
var lasting = []string{"ResourceWouldStop", "WorkloadWouldStop", "QuorumWouldBeLost", "OperatorDegraded"}

// plan tells the harm that planned work explains from all other harm. In doubt, harm is unplanned.
type plan struct {
	// work and steps are by host. A step is the beginning or end of work, or the node's stopping in it.
	work  map[string]spans
	steps map[string][]time.Time
	// mishaps are the times of losses and failures, in order.
	mishaps []time.Time
	// slack is how much later than a fault the series of its work may begin or end.
	slack time.Duration
}

// sortOut marks what was planned among a cluster's faults and outages. A fault that was so only for a while is split.
func (c *Cluster) sortOut(troubles []trouble, mishaps []time.Time, every cadence) {
	p := plan{work: map[string]spans{}, steps: map[string][]time.Time{}, mishaps: mishaps, slack: time.Duration(every) + every.jitter() + grain}
	for _, w := range c.PlannedWork {
		host := nodes.HostOf(w.Node)
		p.work[host], p.steps[host] = union(append(p.work[host], w.Span), p.slack), append(p.steps[host], w.Start, w.End)
	}
	var others []trouble
	for _, t := range troubles {
		switch t.fault.Reason {
		case nodeOffline, nodeOutOfService, inMaintenance:
			c.troubles = append(c.troubles, p.split(t, p.work[nodes.HostOf(t.node())])...)
		case nodeUnclean, "FencingFailed":
			c.troubles = append(c.troubles, t)
		default:
			others = append(others, t)
		}
	}
	for _, t := range c.troubles {
		switch host := nodes.HostOf(t.node()); {
		case t.planned:
			p.steps[host] = append(p.steps[host], t.Start)
		// A node that joins is pending for a moment.
		case t.fault.Reason != nodeOutOfService:
			p.mishaps = append(p.mishaps, t.Start)
		}
	}
	slices.SortFunc(p.mishaps, time.Time.Compare)
	for _, t := range others {
		if host := nodes.HostOf(t.node()); t.fault.Reason == nodeNotReady && len(p.work[host].during(Span{t.Start, t.Start.Add(p.slack)})) > 0 {
			p.steps[host] = append(p.steps[host], t.Start)
		}
	}
	for _, steps := range p.steps {
		slices.SortFunc(steps, time.Time.Compare)
	}
	for i, t := range c.troubles {
		if t.fault.Reason == nodeOutOfService && !t.planned {
			c.troubles[i].planned = p.passing(t.Span, t.open, nodes.HostOf(t.node()))
		}
	}
	for _, t := range others {
		c.troubles = append(c.troubles, p.split(t, p.explains(t))...)
	}
	for _, s := range c.Services {
		for i, o := range s.Outages {
			sound, harm := o.Back && (o.Onset == "" || o.Onset == Stopped), Span{o.noticed, o.noticed.Add(o.Duration())}
			// A service leaves when work begins, and may fail back when it ends.
			to := s.nodeAfter(o)
			s.Outages[i].Planned = sound && (p.passing(harm, false, nodes.HostOf(o.Node)) || to != "" && p.passing(harm, false, nodes.HostOf(to)))
		}
	}
}

// nodeAfter is where the service resumed, if that is known.
func (s *Service) nodeAfter(o Outage) string {
	next := sort.Search(len(s.Changes), func(i int) bool { return !s.Changes[i].At.Before(o.Start) })
	if next == len(s.Changes) || s.Changes[next].At.After(o.End.Add(grain)) {
		return ""
	}
	return s.Changes[next].To
}

// explains returns the time in which work accounts for a fault that is not the work itself.
func (p plan) explains(t trouble) spans {
	var covers []Span
	for host, work := range p.work {
		if !p.follows(Span{t.Start, t.Start}, host) || !t.expectedWithout(host) {
			continue
		}
		for _, w := range work {
			end := w.End.Add(settling)
			if next := p.mishapFrom(w.End.Add(-p.slack)); !next.IsZero() {
				end = earlier(end, next)
			}
			covers = append(covers, Span{w.Start.Add(-p.slack), end})
		}
	}
	if len(covers) == 0 && p.passing(t.Span, t.open, nodes.HostOf(t.node())) {
		return spans{t.Span}
	}
	return setOf(covers)
}

// expectedWithout reports whether the fault is to be expected for as long as the host is out of service.
func (t trouble) expectedWithout(host string) bool {
	if slices.Contains(lasting, t.fault.Reason) || t.Source == OpenShift && t.Condition == Degraded {
		return true
	}
	node := host
	if nodes.HostOf(t.node()) == host {
		node = t.node()
	}
	return slices.ContainsFunc([]string{nodeOffline, nodeOutOfService}, func(reason string) bool {
		return verdict.Fault{Component: verdict.Pacemaker, Reason: reason, Object: Labels{"node": node}}.Causes(t.fault)
	})
}

// passing reports whether some short harm followed a step of work on its own host, or with no host on any.
func (p plan) passing(harm Span, open bool, own string) bool {
	for host := range p.work {
		if (own == "" || own == host) && !open && harm.Duration() <= settling && p.follows(harm, host) {
			return true
		}
	}
	return false
}

// follows reports whether harm began promptly after a step of the host's work, with no mishap from that step to the harm's end.
func (p plan) follows(harm Span, host string) bool {
	steps := p.steps[host]
	taken := sort.Search(len(steps), func(i int) bool { return steps[i].After(harm.Start.Add(p.slack)) })
	if taken == 0 || harm.Start.Sub(steps[taken-1]) > promptly {
		return false
	}
	mishap := p.mishapFrom(steps[taken-1].Add(-p.slack))
	return mishap.IsZero() || mishap.After(harm.End)
}

// mishapFrom returns the first at or after a time, or zero.
func (p plan) mishapFrom(t time.Time) time.Time {
	if at, _ := slices.BinarySearchFunc(p.mishaps, t, time.Time.Compare); at < len(p.mishaps) {
		return p.mishaps[at]
	}
	return time.Time{}
}

// split cuts a fault into the parts that are planned and those that are not. A part within the slack goes with its neighbour.
func (p plan) split(t trouble, cover spans) (parts []trouble) {
	planned := cover.during(t.Span)
	if len(planned) == 0 {
		return []trouble{t}
	}
	sliver := func(s Span) bool { return s.Duration() <= p.slack }
	unplanned := slices.DeleteFunc(spans{t.Span}.without(planned), sliver)
	if len(unplanned) > 0 {
		unplanned = spans{t.Span}.without(slices.DeleteFunc(spans{t.Span}.without(unplanned), sliver))
	}
	for isPlanned, set := range []spans{unplanned, spans{t.Span}.without(unplanned)} {
		for _, span := range set {
			part := t
			part.Span, part.planned = span, isPlanned == 1
			part.beganEarlier, part.open = t.beganEarlier && span.Start.Equal(t.Start), t.open || span.End.Before(t.End)
			parts = append(parts, part)
		}
	}
	return parts
}
