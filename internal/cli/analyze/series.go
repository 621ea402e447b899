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

// groupedInOrder has the groups in order of first appearance.
func groupedInOrder[S ~[]E, E any, K comparable](items S, key func(E) K) []S {
	var groups []S
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, ok := index[k]; !ok {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

// byIdentity groups one cluster's series that are replicas of each other.
func byIdentity(series model.Matrix, replicaLabels []string) []model.Matrix {
	return groupedInOrder(series, func(s *model.SampleStream) uint64 { return model.LabelsToSignature(labelsOf(s.Metric, replicaLabels)) })
}
