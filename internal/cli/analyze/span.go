package analyze

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/prometheus/common/model"
)

// Span is the time from Start up to End.
type Span struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

// Duration is the span's length.
func (s Span) Duration() time.Duration { return s.End.Sub(s.Start) }

// Length writes a duration to the second.
func Length(d time.Duration) string {
	switch {
	case d == 0:
		return "-"
	case d < time.Second:
		return "<1s"
	default:
		return model.Duration(d.Round(time.Second)).String()
	}
}

// check refuses a span that is no range to analyze.
func (s Span) check() error {
	if s.Duration() <= 0 {
		return fmt.Errorf("the start, %s, is not before the end, %s", s.Start.Format(time.RFC3339), s.End.Format(time.RFC3339))
	}
	return nil
}

// within returns the part of s that is in bounds, and whether there is one.
func (s Span) within(bounds Span) (Span, bool) {
	part := Span{later(s.Start, bounds.Start), earlier(s.End, bounds.End)}
	return part, part.Duration() > 0
}

// hull is the shortest span that has both. The other may be zero.
func (s Span) hull(other Span) Span {
	if other == (Span{}) {
		return s
	}
	return Span{earlier(s.Start, other.Start), later(s.End, other.End)}
}

func (s Span) contains(t time.Time) bool { return !t.Before(s.Start) && !t.After(s.End) }

func later(a, b time.Time) time.Time   { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
func earlier(a, b time.Time) time.Time { return slices.MinFunc([]time.Time{a, b}, time.Time.Compare) }

// union sorts spans and joins those that are at most slack apart.
func union(spans []Span, slack time.Duration) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start.Compare(b.Start) })
	var joined []Span
	for _, s := range spans {
		if last := len(joined) - 1; last >= 0 && s.Start.Sub(joined[last].End) <= slack {
			joined[last].End = later(joined[last].End, s.End)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// piece is a span in which nothing begins or ends.
type piece[K comparable] struct {
	Span
	// active counts what covers it, and is valid until the next piece.
	active map[K]int
	// afterEnd means that it began because something ended.
	afterEnd bool
}

// pieces cuts time wherever an item begins or ends, and yields in order what any of them covers.
func pieces[T any, K comparable](items []T, place func(T) (Span, K)) iter.Seq[piece[K]] {
	type edge struct {
		key  K
		at   time.Time
		step int
	}
	edges := make([]edge, 0, 2*len(items))
	for _, item := range items {
		span, key := place(item)
		edges = append(edges, edge{key, span.Start, +1}, edge{key, span.End, -1})
	}
	slices.SortFunc(edges, func(a, b edge) int { return a.at.Compare(b.at) })
	return func(yield func(piece[K]) bool) {
		active := map[K]int{}
		for i, e := range edges {
			if active[e.key] += e.step; active[e.key] == 0 {
				delete(active, e.key)
			}
			if len(active) > 0 && edges[i+1].at.After(e.at) && !yield(piece[K]{Span{e.at, edges[i+1].at}, active, e.step < 0}) {
				return
			}
		}
	}
}

// cadence is the time from one sample to the next when none is missing.
type cadence time.Duration

const (
	// Samples further apart than this have a gap between them, however regular they are.
	slowestCadence = 2 * time.Minute
	// For data in which no series has two samples.
	assumedCadence = cadence(15 * time.Second)
)

// cadenceOf takes the first decile of the spacings, which holds even if most samples are missing.
func cadenceOf(series model.Matrix, fallback cadence) cadence {
	var spacings []time.Duration
	for _, s := range series {
		for i := 1; i < len(s.Values); i++ {
			if spacing := s.Values[i].Timestamp.Sub(s.Values[i-1].Timestamp); spacing <= slowestCadence {
				spacings = append(spacings, spacing)
			}
		}
	}
	if len(spacings) == 0 {
		return fallback
	}
	slices.Sort(spacings)
	return cadence(spacings[len(spacings)/10])
}

// jitter is how late a sample may be without counting as missing.
func (c cadence) jitter() time.Duration { return time.Duration(c) / 2 }

// run is a span in which a series had one value.
type run struct {
	Span
	value model.SampleValue
}

// runs lets each sample stand until the next, or for one cadence if the next is missing.
func (c cadence) runs(samples []model.SamplePair) (runs []run) {
	for _, sample := range samples {
		at := timeOf(sample)
		runs = c.extend(runs, run{Span{at, at.Add(time.Duration(c))}, sample.Value})
	}
	return runs
}

// extend adds a run after the others.
func (c cadence) extend(runs []run, next run) []run {
	if last := len(runs) - 1; last >= 0 && next.Start.Sub(runs[last].End) <= c.jitter() {
		if runs[last].value == next.value {
			runs[last].End = next.End
			return runs
		}
		runs[last].End = next.Start
	}
	return append(runs, next)
}

// trace is a series as runs. Unlike its samples, those do not grow with the length of a quiet range.
type trace struct {
	labels model.Metric
	runs   []run
}

func (c cadence) traces(series model.Matrix) (traces []trace) {
	for _, s := range series {
		traces = append(traces, trace{s.Metric, c.runs(s.Values)})
	}
	return traces
}

// presence is when any of the series had samples.
func (c cadence) presence(traces []trace) spans {
	var all []Span
	for _, t := range traces {
		for _, r := range t.runs {
			all = append(all, r.Span)
		}
	}
	return union(all, c.jitter())
}

func timeOf(sample model.SamplePair) time.Time { return sample.Timestamp.Time().UTC() }
