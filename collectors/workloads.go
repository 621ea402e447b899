package collectors

import (
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var workloadsSource = Source{
	Name: WorkloadsName, RunsWhen: "the nodes collector does",
	Everywhere: func(snapshot.Cluster) bool { return true },
	Needs:      workloadNeeds,
	Catalogs:   []*metric.Catalog{workloadsCatalog},
	Collect:    collectWorkloads, Slow: true,
	Gaps: workloadGaps,
}

// MaxPods is the size of the largest cluster that gets a forecast.
const MaxPods = 50_000

func collectWorkloads(s snapshot.Snapshot) (metric.Metrics, error) {
	// All is listed before the slow part begins, so that a watch which has failed costs no forecast.
	objects := WorkloadObjects(s)
	tainted := taintedByMedik8s(s, objects.Nodes)
	if s.Failed() || !s.Expected && !hasWorkloads(s, objects) {
		return nil, ErrAbsent
	}
	if s.Saved && len(missingWorkloads(s, objects)) > 0 {
		objects = proven(objects, allPods.From(s).Whole)
	}
	if len(objects.Pods) > MaxPods {
		return nil, failure.Errorf(failure.TooLarge, "the cluster has more than %d pods", MaxPods)
	}
	cluster := forecast.New(objects)
	s.ChangesAt(cluster.Deadlines()...)
	return forecastMetrics(cluster, objects, topologyOf(s), tainted), nil
}
