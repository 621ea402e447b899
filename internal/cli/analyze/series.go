package analyze

import (
	"slices"

	"github.com/prometheus/common/model"
)

func clusterOf(m model.Metric) string { return string(m["cluster"]) }

// labelsOf returns the labels of a series that describe its object.
func labelsOf(m model.Metric, replicaLabels []string, omit ...string) Labels {
	labels := Labels{}
	for name, value := range m {
		labels[string(name)] = string(value)
	}
	for _, name := range slices.Concat(replicaLabels, omit, []string{model.MetricNameLabel, "cluster"}) {
		delete(labels, name)
	}
	return labels
}

func labelsOfSeries(s *model.SampleStream) model.Metric { return s.Metric }
func labelsOfTrace(t trace) model.Metric                { return t.labels }

func groupBy[K comparable](series model.Matrix, key func(model.Metric) K) map[K]model.Matrix {
	return grouped(series, func(s *model.SampleStream) K { return key(s.Metric) })
}

func grouped[S ~[]E, E any, K comparable](items S, key func(E) K) map[K]S {
	groups := map[K]S{}
	for _, item := range items {
		k := key(item)
		groups[k] = append(groups[k], item)
	}
	return groups
}

// byIdentity groups one cluster's series that are replicas of each other, in order of first appearance.
func byIdentity[S ~[]E, E any](series S, labels func(E) model.Metric, replicaLabels []string) []S {
	var groups []S
	index := map[uint64]int{}
	for _, s := range series {
		id := model.LabelsToSignature(labelsOf(labels(s), replicaLabels))
		if _, ok := index[id]; !ok {
			index[id] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[id]] = append(groups[index[id]], s)
	}
	return groups
}
