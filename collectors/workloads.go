package collectors

import (
	"slices"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/sys/words"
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

// Workloads is a cluster that is ready to be asked about its nodes.
type Workloads struct {
	*forecast.Cluster
	Objects  forecast.Objects
	topology nodes.Topology
	// tainted holds the nodes that medik8s would give the out-of-service taint.
	tainted map[string]bool
}

// Loss is the event that the node's failure is, if Pacemaker does not taint it.
func (w *Workloads) Loss(node string) forecast.Event {
	return words.Either(w.tainted[node], forecast.FencedLoss, forecast.Loss)
}

// Drains is false for single-node OpenShift, which is never drained.
func (w *Workloads) Drains() bool {
	_, exempt := eventsOf(w.Objects.Nodes, nil, w.topology)
	return !slices.Contains(exempt, forecast.Drain)
}

func collectWorkloads(s snapshot.Snapshot) (metric.Metrics, error) {
	w, err := ReadWorkloads(s)
	if err != nil {
		return nil, err
	}
	s.ChangesAt(w.Deadlines()...)
	return slices.Concat(w.metrics(), w.duplicates(s)), nil
}

// ReadWorkloads links the objects that the workloads collector reads.
func ReadWorkloads(s snapshot.Snapshot) (*Workloads, error) {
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
	return &Workloads{forecast.New(objects), objects, topologyOf(s), tainted}, nil
}
