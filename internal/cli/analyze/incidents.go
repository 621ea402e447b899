package analyze

import (
	"cmp"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/verdict"
)

const (
	// A fault this soon after another has ended is the same trouble, and so is a fencing or a repair.
	aftermath = time.Minute
	// Another component's fault joins an incident that is under way only this soon after the incident last spread.
	contagion = 15 * time.Minute
)

// Incident is a time in which something was Degraded, Failing or not Available, or a node was fenced.
type Incident struct {
	Span
	// FirstFault is nil if only a fencing was seen.
	FirstFault *FirstFault `json:"firstFault"`
	// Components are in order of appearance.
	Components []string `json:"components"`
	// BeganEarlier means that the data begins, or resumes, with the incident under way.
	BeganEarlier bool `json:"beganEarlier"`
	// NodeLost is when the node that was first fenced became unclean, if that was after the start.
	NodeLost time.Time `json:"nodeLost,omitzero"`
	// SecondsToFence runs from NodeLost, or else the start, to the first fencing that succeeded. It is nil if there
	// was none, or no fault was seen before it.
	SecondsToFence *float64 `json:"secondsToFence"`
	// SecondsToRecover is nil if some condition was not seen to become normal again.
	SecondsToRecover *float64 `json:"secondsToRecover"`
	Fencings         []Event  `json:"fencings"`
	Remediations     []Event  `json:"remediations"`

	spread time.Time
	open   bool
	// unclean has the time at which each node last became so.
	unclean map[string]time.Time
}

// FirstFault is how an incident began.
type FirstFault struct {
	Subject
	Phase
}

// Faults lists the phase's causes for a subject, the most urgent first.
func (p Phase) Faults(s Subject) []verdict.Fault {
	var faults []verdict.Fault
	for _, c := range p.Causes {
		if len(c.Objects) == 0 {
			faults = append(faults, verdict.Fault{Component: s.Component(), Reason: c.Reason})
		}
		for _, object := range c.Objects {
			faults = append(faults, verdict.Fault{Component: s.Component(), Reason: c.Reason, Object: object})
		}
	}
	slices.SortFunc(faults, verdict.Compare)
	return faults
}

// Harms reports whether the condition's abnormal status is harm done, not a warning or a rollout.
func (c Condition) Harms() bool { return c == Degraded || c == Failing || c == Available }

// happening is a spell of harm, an event, or a node's becoming unclean.
type happening struct {
	Span
	component          string
	fault              *FirstFault
	beganEarlier, open bool
	event              *Event
	unclean            string
}

// spellsOf joins a track's bad intervals across gaps: a fault is over only when the normal status is seen.
func spellsOf(t Track) []happening {
	var spells []happening
	for i, interval := range t.Intervals {
		last := len(spells) - 1
		switch open := last >= 0 && spells[last].open; {
		case interval.Status == Unknown:
		case open && interval.Status == t.Condition.Normal():
			spells[last].End, spells[last].open = interval.Start, false
		case open:
			spells[last].End = interval.End
		case interval.Status != t.Condition.Normal():
			spells = append(spells, happening{
				Span: interval.Span, component: t.Component(), fault: &FirstFault{t.Subject, interval.Phases[0]},
				beganEarlier: i == 0 || t.Intervals[i-1].Status == Unknown, open: true,
			})
		}
	}
	return spells
}

func lossesOf(t Track) (losses []happening) {
	for _, interval := range t.Intervals {
		for _, f := range interval.Faults {
			if node := f.Object["node"]; f.Reason == "NodeUnclean" && node != "" {
				losses = append(losses, happening{Span: f.Span, component: t.Component(), unclean: node})
			}
		}
	}
	return losses
}

func incidentsOf(c *Cluster) []*Incident {
	var all []happening
	for _, t := range c.Conditions {
		if t.Condition.Harms() {
			all = append(append(all, spellsOf(t)...), lossesOf(t)...)
		}
	}
	for i, e := range c.Events {
		if e.Kind != Alert {
			all = append(all, happening{Span: Span{e.Start, e.Start}, component: verdict.Pacemaker, event: &c.Events[i]})
		}
	}
	slices.SortStableFunc(all, func(a, b happening) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.precedence(), b.precedence()))
	})

	incidents, active := []*Incident{}, []*Incident(nil)
	for _, h := range all {
		active = slices.DeleteFunc(active, func(in *Incident) bool { return h.Start.Sub(in.End) > aftermath })
		latest := len(active) - 1
		if h.event != nil && h.event.Kind == Remediation {
			if latest >= 0 {
				active[latest].Remediations = append(active[latest].Remediations, *h.event)
			}
			continue
		}
		at := slices.IndexFunc(active, func(in *Incident) bool { return slices.Contains(in.Components, h.component) })
		if at < 0 && latest >= 0 && h.Start.Sub(active[latest].spread) <= contagion {
			at = latest
		}
		if at < 0 {
			in := &Incident{Span: h.Span, BeganEarlier: h.beganEarlier, Fencings: []Event{}, Remediations: []Event{}, unclean: map[string]time.Time{}}
			at, active, incidents = len(active), append(active, in), append(incidents, in)
		}
		active[at].add(h)
	}
	for _, in := range incidents {
		if !in.open && in.FirstFault != nil {
			in.SecondsToRecover = new(in.Duration().Seconds())
		}
	}
	return incidents
}

// precedence orders what begins at one instant: Pacemaker lies under all else, and an event answers a fault.
func (h happening) precedence() int {
	switch {
	case h.event != nil:
		return 3
	case h.unclean != "":
		return 2
	case h.component == verdict.Pacemaker:
		return 0
	default:
		return 1
	}
}

func (in *Incident) add(h happening) {
	if !slices.Contains(in.Components, h.component) {
		in.Components, in.spread = append(in.Components, h.component), h.Start
	}
	if h.unclean != "" {
		in.unclean[h.unclean] = h.Start
		return
	}
	if h.event == nil {
		in.End, in.open, in.FirstFault = later(in.End, h.End), in.open || h.open, cmp.Or(in.FirstFault, h.fault)
		return
	}
	if h.event.Status == fenced && in.FirstFault != nil && in.Fenced() == nil {
		if lost := in.unclean[h.event.Name]; lost.After(in.Start) {
			in.NodeLost = lost
		}
		in.SecondsToFence = new(h.Start.Sub(later(in.Start, in.NodeLost)).Seconds())
	}
	in.Fencings = append(in.Fencings, *h.event)
}

const fenced = "success"

// Fenced returns the first fencing that succeeded, or nil.
func (in *Incident) Fenced() *Event {
	if i := slices.IndexFunc(in.Fencings, func(e Event) bool { return e.Status == fenced }); i >= 0 {
		return &in.Fencings[i]
	}
	return nil
}
