package analyze

import (
	"cmp"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

const (
	// A fault this soon after another has ended is the same trouble, and so is a repair.
	aftermath = time.Minute
	// Another component's fault joins an incident that is under way only this soon after the incident last spread.
	contagion = 15 * time.Minute
)

// Incident is a time in which something was Degraded, Failing or not Available, a service was down, or a node was fenced.
type Incident struct {
	Span
	// Planned means that planned work explains all of it. What such work does not explain is an incident of its own.
	Planned bool `json:"planned"`
	// FirstFault is nil if only a fencing or an outage was seen.
	FirstFault *FirstFault `json:"firstFault"`
	// Components are in order of appearance.
	Components []string `json:"components"`
	// BeganEarlier means that the data begins, or resumes, with the incident under way.
	BeganEarlier bool `json:"beganEarlier"`
	// NodeLost is when the node that was first fenced became unclean, if that was after the start.
	NodeLost time.Time `json:"nodeLost,omitzero"`
	// SecondsToFence runs from when a node became unclean to the first fencing that succeeded. It is nil unless both were seen.
	SecondsToFence *float64 `json:"secondsToFence"`
	// SecondsToRecover is nil if some condition was not seen to become normal again.
	SecondsToRecover *float64 `json:"secondsToRecover"`
	// Services are those that were down, the longest first.
	Services []Interruption `json:"services"`
	// Nodes are those that were away, in order of leaving.
	Nodes        []Absence `json:"nodes"`
	Fencings     []Event   `json:"fencings"`
	Remediations []Event   `json:"remediations"`

	spread time.Time
	// certain is false while it has only outages that may have been reloads.
	open, certain bool
	// unclean has the time at which each node last became so.
	unclean map[string]time.Time
}

// Interruption is a service's outages in one incident. Its span runs from the first to the last.
type Interruption struct {
	Name string `json:"name"`
	Span
	Downtime
	Back bool `json:"back"`
}

// Absence is the time from when a node left until it was in service again, if it was seen to be Back.
type Absence struct {
	Name string `json:"name"`
	Span
	Back bool `json:"back"`
}

// FirstFault is how an incident began.
type FirstFault struct {
	Subject
	Phase
}

// Harms reports whether the condition's abnormal status is harm done, not a warning or a rollout.
func (c Condition) Harms() bool { return c == Degraded || c == Failing || c == Available }

// happening is a fault, a service's outage or a fencing.
type happening struct {
	Span
	component string
	planned   bool

	trouble *trouble
	service string
	outage  *Outage
	fencing *Event
}

// isLoss reports whether it is the news that a node is gone, which is never the tail of an incident that is over.
func (h happening) isLoss() bool {
	return h.fencing != nil || h.outage != nil && h.outage.Onset == NodeLost || h.trouble != nil && h.trouble.fault.Reason == nodeUnclean
}

// precedence orders what begins at one instant: Pacemaker lies under all else, and a fencing answers a fault.
func (h happening) precedence() int {
	switch {
	case h.trouble == nil:
		return 2
	case h.component == verdict.Pacemaker:
		return 0
	default:
		return 1
	}
}

func happeningsOf(c *Cluster) (all []happening) {
	for i, t := range c.troubles {
		if t.Condition.Harms() {
			all = append(all, happening{Span: t.Span, component: t.Component(), planned: t.planned, trouble: &c.troubles[i]})
		}
	}
	for _, s := range c.Services {
		for i, o := range s.Outages {
			all = append(all, happening{Span: o.Span, component: verdict.Pacemaker, planned: o.Planned, service: s.Name, outage: &s.Outages[i]})
		}
	}
	for i, e := range c.Events {
		if e.Kind == Fencing {
			all = append(all, happening{Span: e.Span, component: verdict.Pacemaker, fencing: &c.Events[i]})
		}
	}
	slices.SortStableFunc(all, func(a, b happening) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.precedence(), b.precedence()))
	})
	return all
}

// incidentsOf is told how much later than Pacemaker's own times a fault may show.
func incidentsOf(c *Cluster, late time.Duration) []*Incident {
	incidents, active := []*Incident{}, []*Incident(nil)
	for _, h := range happeningsOf(c) {
		active = slices.DeleteFunc(active, func(in *Incident) bool {
			return h.Start.Sub(in.End) > words.Either(in.FirstFault == nil, max(aftermath, late), aftermath)
		})
		in := h.belongsTo(active)
		if in == nil {
			in = &Incident{
				Span: h.Span, Planned: h.planned, unclean: map[string]time.Time{},
				Services: []Interruption{}, Nodes: []Absence{}, Fencings: []Event{}, Remediations: []Event{},
			}
			active, incidents = append(active, in), append(incidents, in)
		}
		in.add(h)
	}
	incidents = slices.DeleteFunc(incidents, func(in *Incident) bool { return !in.certain })
	for _, in := range incidents {
		if !in.open && (in.FirstFault != nil || len(in.Services) > 0) {
			in.SecondsToRecover = new(in.Duration().Seconds())
		}
		slices.SortStableFunc(in.Services, func(a, b Interruption) int { return cmp.Compare(b.Seconds, a.Seconds) })
	}
	incidentAt := Sweep(incidents, aftermath)
	for _, e := range c.Events {
		if in := incidentAt(e.Start); in != nil && e.Kind == Remediation {
			in.Remediations = append(in.Remediations, e)
		}
	}
	return incidents
}

// Sweep returns a function that is asked for times in order. It gives the latest incident under way, or else the latest that ended
// within the grace before, or nil.
func Sweep(incidents []*Incident, grace time.Duration) func(time.Time) *Incident {
	var recent []*Incident
	return func(at time.Time) (found *Incident) {
		for ; len(incidents) > 0 && !incidents[0].Start.After(at); incidents = incidents[1:] {
			recent = append(recent, incidents[0])
		}
		recent = slices.DeleteFunc(recent, func(in *Incident) bool { return at.Sub(in.End) > grace })
		for _, in := range recent {
			if found == nil || in.End.After(at) || !found.End.After(at) {
				found = in
			}
		}
		return found
	}
}

// belongsTo picks the latest incident that the happening can be part of, and prefers one that has its component.
func (h happening) belongsTo(active []*Incident) (spreading *Incident) {
	for _, in := range slices.Backward(active) {
		recovered := in.FirstFault != nil && h.Start.After(in.End)
		switch {
		// Pacemaker's times come before the samples that show them, so an incident with no fault yet is not over.
		case in.Planned != h.planned, recovered && h.isLoss():
		case slices.Contains(in.Components, h.component):
			return in
		case spreading == nil && h.Start.Sub(in.spread) <= contagion:
			spreading = in
		}
	}
	return spreading
}

func (in *Incident) add(h happening) {
	if !slices.Contains(in.Components, h.component) {
		in.Components, in.spread = append(in.Components, h.component), h.Start
	}
	in.End, in.certain = later(in.End, h.End), in.certain || h.outage == nil || h.outage.certain
	switch {
	case h.trouble != nil:
		in.addTrouble(*h.trouble)
	case h.outage != nil:
		in.addOutage(h.service, *h.outage)
	default:
		in.addFencing(*h.fencing)
	}
}

func (in *Incident) addTrouble(t trouble) {
	if in.FirstFault == nil {
		in.FirstFault = &FirstFault{t.Subject, Phase{Span{t.Start, later(t.Start, t.phase.End)}, []Cause{}}}
		in.BeganEarlier = t.beganEarlier && t.Start.Equal(in.Start)
	}
	if first := in.FirstFault; first.Subject == t.Subject && first.Start.Equal(t.Start) {
		first.add(t.fault.Reason, t.fault.Object)
	}
	if t.fault.Reason == nodeUnclean {
		in.unclean[t.node()] = t.Start
	}
	if in.open = in.open || t.open; t.away() && t.node() != "" {
		in.addAbsence(Absence{t.node(), t.Span, !t.open})
	}
}

func (in *Incident) addAbsence(a Absence) {
	at := slices.IndexFunc(in.Nodes, func(known Absence) bool { return nodes.HostOf(known.Name) == nodes.HostOf(a.Name) })
	if at < 0 {
		in.Nodes = append(in.Nodes, a)
	} else if known := &in.Nodes[at]; a.End.After(known.End) {
		known.End, known.Back = a.End, a.Back
	}
}

func (in *Incident) addOutage(service string, o Outage) {
	if in.open = in.open || !o.Back; o.Onset == NodeLost && o.Node != "" {
		in.addAbsence(Absence{o.Node, Span{o.Start, o.Start}, false})
	}
	at := slices.IndexFunc(in.Services, func(known Interruption) bool { return known.Name == service })
	if at < 0 {
		at, in.Services = len(in.Services), append(in.Services, Interruption{Name: service, Span: o.Span})
	}
	known := &in.Services[at]
	known.End, known.Back, known.Downtime = o.End, o.Back, known.plus(o.Downtime)
}

func (in *Incident) addFencing(e Event) {
	// Without the series of its faults, a reason names no node.
	if lost := cmp.Or(in.unclean[e.Name], in.unclean[""]); e.Status == fenced && !lost.IsZero() && in.Fenced() == nil {
		if lost.After(in.Start) {
			in.NodeLost = lost
		}
		in.SecondsToFence = new(e.Start.Sub(lost).Seconds())
	}
	in.Fencings = append(in.Fencings, e)
}

const fenced = "success"

// Fenced returns the first fencing that succeeded, or nil.
func (in *Incident) Fenced() *Event {
	if i := slices.IndexFunc(in.Fencings, func(e Event) bool { return e.Status == fenced }); i >= 0 {
		return &in.Fencings[i]
	}
	return nil
}
