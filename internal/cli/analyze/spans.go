package analyze

import (
	"slices"
	"sort"
	"time"
)

// spans is a set of moments: spans in order, none of which touches another.
type spans []Span

// setOf joins any spans into a set.
func setOf(groups ...[]Span) spans {
	return union(slices.DeleteFunc(slices.Concat(groups...), func(s Span) bool { return s.Duration() <= 0 }), 0)
}

// during returns the part of the set that lies in one span.
func (s spans) during(bounds Span) (part spans) {
	for _, span := range s[sort.Search(len(s), func(i int) bool { return s[i].End.After(bounds.Start) }):] {
		common, overlaps := span.within(bounds)
		if !overlaps {
			break
		}
		part = append(part, common)
	}
	return part
}

func (s spans) and(other spans) (both spans) {
	for _, span := range s {
		both = append(both, other.during(span)...)
	}
	return both
}

func (s spans) without(other spans) (rest spans) {
	for _, span := range s {
		for _, cut := range append(other.during(span), Span{span.End, span.End}) {
			if cut.Start.After(span.Start) {
				rest = append(rest, Span{span.Start, cut.Start})
			}
			span.Start = cut.End
		}
	}
	return rest
}

func (s spans) total() (sum time.Duration) {
	for _, span := range s {
		sum += span.Duration()
	}
	return sum
}

// when returns the time in which the track had a status.
func (t Track) when(status Status) (set spans) {
	for _, i := range t.Intervals {
		if i.Status == status {
			set = append(set, i.Span)
		}
	}
	return set
}
