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
	objects := WorkloadObjects(s)
	taintedByMedik8s(s, objects.Nodes)
	infrastructure.From(s) // so that all is listed before the slow part begins
	if s.Failed() || !s.Expected && !hasWorkloads(s) {
		return nil, ErrAbsent
	}
	if len(objects.Pods) > MaxPods {
		return nil, failure.Errorf(failure.TooLarge, "the cluster has more than %d pods", MaxPods)
	}
	cluster := forecast.New(objects)
	s.ChangesAt(cluster.Deadlines()...)
	return forecastMetrics(s, objects, cluster), nil
}
