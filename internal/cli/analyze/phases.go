package analyze

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/verdict"
)

// Phase is a part of an interval in which its reasons and their objects stayed the same.
type Phase struct {
	Span
	Causes []Cause `json:"causes"`
}

// Cause is a reason, with the objects at fault.
type Cause struct {
	Reason  string   `json:"reason"`
	Objects []Labels `json:"objects"`
}

// add notes a fault, either part of which may be empty.
func (p *Phase) add(reason string, object Labels) {
	if reason == "" {
		return
	}
	at := slices.IndexFunc(p.Causes, func(c Cause) bool { return c.Reason == reason })
	if at < 0 {
		at, p.Causes = len(p.Causes), append(p.Causes, Cause{reason, []Labels{}})
	}
	if len(object) > 0 {
		p.Causes[at].Objects = append(p.Causes[at].Objects, object)
	}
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

// Why lists the reasons, each with its first few objects.
func (p Phase) Why() string {
	const most = 3
	var parts []string
	for _, c := range p.Causes {
		var objects []string
		for _, object := range c.Objects {
			objects = append(objects, object.String())
		}
		if more := len(objects) - most; more > 1 {
			objects = append(objects[:most], fmt.Sprintf("and %d more", more))
		}
		if len(objects) == 0 {
			parts = append(parts, c.Reason)
		} else {
			parts = append(parts, c.Reason+" ("+strings.Join(objects, "; ")+")")
		}
	}
	return strings.Join(parts, ", ")
}

// Why tells the phases in order.
func (i Interval) Why() string {
	const most = 5
	switch {
	case i.Status == Unknown:
		return "no data"
	case len(i.Phases) == 1:
		return i.Phases[0].Why()
	}
	var parts []string
	for _, p := range i.Phases[:min(most, len(i.Phases))] {
		parts = append(parts, cmp.Or(p.Why(), "no reason")+" for "+Length(p.Duration()))
	}
	if len(i.Phases) > most {
		parts = append(parts, fmt.Sprintf("%d more changes", len(i.Phases)-most))
	}
	return strings.Join(parts, ", then ")
}

// phasesOf cuts a span wherever one of its faults begins or ends. A fault with no object stands for its reason alone.
// Series end and begin a little apart, so a phase no longer than sliver goes to its neighbour, and so does a hole.
func phasesOf(span Span, faults []Fault, sliver time.Duration) []Phase {
	type key struct{ reason, object string }
	objects := map[key]Labels{}
	place := func(f Fault) (Span, key) {
		k := key{f.Reason, f.Object.String()}
		objects[k] = f.Object
		return f.Span, k
	}

	var phases []Phase
	var previous []key
	for p := range pieces(faults, place) {
		// The end of a span may cut off a phase that has only just begun.
		if p.Duration() <= sliver && (p.afterEnd && len(phases) > 0 || p.End.Before(span.End)) {
			continue
		}
		current := slices.SortedFunc(maps.Keys(p.active), func(a, b key) int {
			return cmp.Or(cmp.Compare(a.reason, b.reason), cmp.Compare(a.object, b.object))
		})
		if slices.Equal(current, previous) {
			continue
		}
		previous = current
		phase := Phase{span, []Cause{}}
		if last := len(phases) - 1; last >= 0 {
			phases[last].End, phase.Start = p.Start, p.Start
		}
		for _, k := range current {
			phase.add(k.reason, objects[k])
		}
		phases = append(phases, phase)
	}
	if len(phases) == 0 {
		return []Phase{{span, []Cause{}}}
	}
	return phases
}
