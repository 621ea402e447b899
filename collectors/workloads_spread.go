package collectors

import (
	"cmp"
	"slices"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

const maxDuplicates = 100

var (
	workloadDuplicates = workloadsCatalog.Gauge("outrigger_workload_duplicate_pods",
		"Pods beyond the first on a node, for a Deployment that asks to be spread. They count as a router's do. Zeros are left out, and at most 100 are given.",
		"workload", "node")
	workloadMovable = workloadsCatalog.Gauge("outrigger_workload_duplicate_movable",
		"Whether the forecast finds a duplicate's replacement a place that would spread the pods more evenly.", "workload", "node")
)

func (w *Workloads) duplicates(s snapshot.Snapshot) metric.Metrics {
	now := s.Now
	for _, since := range w.SpreadReadySince() {
		counts := since.Add(workloads.ReadyFor)
		s.ChangesAt(counts, since.Add(workloads.RolloutFor))
		// The newest time in the input may be the very moment at which a duplicate became Ready.
		if s.NowIsGuessed && counts.After(now) {
			now = counts
		}
	}
	all := w.Duplicates(now)
	slices.SortStableFunc(all, func(a, b forecast.Duplicate) int { return cmp.Compare(metric.Bool(b.Movable), metric.Bool(a.Movable)) })
	var out metric.Set
	for _, d := range all[:min(len(all), maxDuplicates)] {
		out.Put(workloadDuplicates, float64(d.Surplus), d.Workload, d.Node)
		out.PutBool(workloadMovable, d.Movable, d.Workload, d.Node)
	}
	return out.Metrics()
}

// RelocationNeeds is the part of what a forecast reads that bears on where a Deployment's pod can go.
func RelocationNeeds() []*snapshot.Need {
	return []*snapshot.Need{
		allNodes.Need, allNamespaces.Need, allPods.Need, allReplicaSets.Need, allDeployments.Need,
		claims.Need, volumes.Need, csiDrivers.Need, csiNodes.Need, mutatingWebhooks.Need, validatingWebhooks.Need, services.Need,
	}
}
