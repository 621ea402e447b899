package analyze

import (
	"cmp"
	"slices"

	"github.com/prometheus/common/model"
)

// nodeCounts turns one cluster's gauges into levels by role. Where replicas overlap, the later change stands.
func nodeCounts(series model.Matrix, ready bool, bounds Span, fallback cadence) []NodeCount {
	var counts []NodeCount
	for role, copies := range groupBy(series, func(m model.Metric) model.LabelValue { return m["role"] }) {
		var samples []model.SamplePair
		for _, s := range copies {
			samples = append(samples, s.Values...)
		}
		slices.SortStableFunc(samples, func(a, b model.SamplePair) int { return cmp.Compare(a.Timestamp, b.Timestamp) })
		count := NodeCount{Role: string(role), Ready: ready}
		for _, r := range cadenceOf(copies, fallback).runs(samples) {
			if span, ok := r.within(bounds); ok {
				count.Levels = append(count.Levels, Level{span, int(r.value)})
			}
		}
		if len(count.Levels) > 0 {
			counts = append(counts, count)
		}
	}
	slices.SortFunc(counts, func(a, b NodeCount) int { return cmp.Compare(a.Role, b.Role) })
	return counts
}
