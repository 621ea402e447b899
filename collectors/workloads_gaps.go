package collectors

import (
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

// hasWorkloads reports whether the snapshot was meant to show workloads. A few router pods are no such sign.
func hasWorkloads(s snapshot.Snapshot, o forecast.Objects) bool {
	return allNodes.From(s).Whole && len(o.Namespaces)+len(o.ReplicaSets)+len(o.StatefulSets)+len(o.Budgets) > 0
}

func workloadGaps(s snapshot.Snapshot) []Gap {
	if allPods.From(s).Whole {
		return nil
	}
	return lacks("the input may lack pods", s.Save(workloadNeeds...), workloadsEvidence)
}
