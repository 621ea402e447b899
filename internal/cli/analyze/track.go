package analyze

import (
	"iter"
	"slices"
	"sort"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/verdict"
)

// claim is what one series says of a span.
type claim struct {
	Span
	status Status
	reason string
}

// newTrack merges all series of a subject: one for each reason, times one for each replica.
// Any of them can fill a gap, and where they disagree the abnormal status wins.
// Samples up to maxGap apart have no gap between them.
func newTrack(subject Subject, series model.Matrix, faults []Fault, bounds Span, every cadence, maxGap time.Duration) Track {
	return trackFrom(subject, claimsOf(every.traces(series)), faults, bounds, every, maxGap)
}

func trackFrom(subject Subject, claims []claim, faults []Fault, bounds Span, every cadence, maxGap time.Duration) Track {
	known := settle(claims, subject.Condition.Normal())
	bridge(known, bounds, every, maxGap)
	track := layOut(subject, known, bounds)
	track.explain(claims, faults, every.jitter())
	return track
}

// layOut covers the bounds with intervals: those that are known, and Unknown between them.
func layOut(subject Subject, known []claim, bounds Span) Track {
	track, covered := Track{Subject: subject}, bounds.Start
	add := func(span Span, status Status) {
		span, ok := span.within(bounds)
		if !ok {
			return
		}
		covered = span.End
		if last := len(track.Intervals) - 1; last >= 0 && track.Intervals[last].Status == status {
			track.Intervals[last].End = span.End
			return
		}
		track.Intervals = append(track.Intervals, Interval{Span: span, Status: status, Reasons: []string{}, Faults: []Fault{}})
	}
	for _, c := range known {
		add(Span{covered, c.Start}, Unknown)
		add(c.Span, c.status)
	}
	add(Span{covered, bounds.End}, Unknown)
	return track
}

// explain gives each interval its reasons, the objects that were at fault, and its phases.
func (t Track) explain(claims []claim, faults []Fault, sliver time.Duration) {
	reasons := make([][]Fault, len(t.Intervals))
	for _, c := range claims {
		for i, part := range t.overlapping(c.Span) {
			if interval := &t.Intervals[i]; c.status == interval.Status {
				reasons[i] = append(reasons[i], Fault{Span: part, Reason: c.reason})
				if c.reason != "" && !slices.Contains(interval.Reasons, c.reason) {
					interval.Reasons = append(interval.Reasons, c.reason)
				}
			}
		}
	}
	for _, f := range faults {
		for i, part := range t.overlapping(f.Span) {
			if interval := &t.Intervals[i]; slices.Contains(interval.Reasons, f.Reason) {
				interval.Faults = append(interval.Faults, Fault{part, f.Reason, f.Object})
			}
		}
	}
	for i := range t.Intervals {
		interval := &t.Intervals[i]
		interval.Seconds = interval.Duration().Seconds()
		interval.Phases = phasesOf(interval.Span, append(reasons[i], interval.Faults...), sliver)
	}
}

// overlapping yields the index of each interval that the span reaches into, and their common part.
func (t Track) overlapping(span Span) iter.Seq2[int, Span] {
	return func(yield func(int, Span) bool) {
		first := sort.Search(len(t.Intervals), func(i int) bool { return t.Intervals[i].End.After(span.Start) })
		for i := first; i < len(t.Intervals); i++ {
			if part, overlaps := span.within(t.Intervals[i].Span); !overlaps || !yield(i, part) {
				return
			}
		}
	}
}

func claimsOf(traces []trace) []claim {
	statuses := map[model.SampleValue]Status{0: False, 1: True}
	var claims []claim
	for _, t := range traces {
		for _, r := range t.runs {
			if status, ok := statuses[r.value]; ok {
				claims = append(claims, claim{r.Span, status, string(t.labels["reason"])})
			}
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return a.Start.Compare(b.Start) })
	return claims
}

// settle turns claims into ones that do not overlap, and have no reasons.
func settle(claims []claim, normal Status) (settled []claim) {
	for p := range pieces(claims, func(c claim) (Span, Status) { return c.Span, c.status }) {
		verdict := normal
		for status := range p.active {
			if status != normal {
				verdict = status
			}
		}
		settled = append(settled, claim{Span: p.Span, status: verdict})
	}
	return settled
}

// bridge stretches claims over the holes that are too short to be gaps.
func bridge(known []claim, bounds Span, every cadence, maxGap time.Duration) {
	if len(known) == 0 {
		return
	}
	// Series that begin together have their first samples up to one cadence apart.
	if known[0].Start.Sub(bounds.Start) <= max(time.Duration(every), maxGap) {
		known[0].Start = earlier(known[0].Start, bounds.Start)
	}
	slack := max(every.jitter(), maxGap-time.Duration(every))
	for i := range known {
		next := later(bounds.End, known[i].End)
		if i+1 < len(known) {
			next = known[i+1].Start
		}
		if next.Sub(known[i].End) <= slack {
			known[i].End = next
		}
	}
}

// faultsOf reads from a subject's fault series when each object was at fault.
func faultsOf(traces []trace, every cadence) []Fault {
	var faults []Fault
	for _, copies := range groupedInOrder(traces, func(t trace) string { return verdict.FaultOf(t.labels).String() }) {
		fault := verdict.FaultOf(copies[0].labels)
		for _, span := range every.presence(copies) {
			faults = append(faults, Fault{span, fault.Reason, fault.Object})
		}
	}
	return faults
}
