package stack

import (
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// poolOf and poolStatus share no code with internal/kube, which they are there to test.

func poolOf(node *corev1.Node) string {
	if _, master := node.Labels[rolePrefix+"master"]; master {
		return "master"
	}
	return "worker"
}

// fullStatus spells out the counts that are zero, which a merge patch would otherwise leave as they were.
type fullStatus struct {
	mcfgv1.MachineConfigPoolStatus
	Machines    int `json:"machineCount"`
	Updated     int `json:"updatedMachineCount"`
	Ready       int `json:"readyMachineCount"`
	Unavailable int `json:"unavailableMachineCount"`
	Degraded    int `json:"degradedMachineCount"`
}

// poolStatus follows the operator in saying Updating whenever a node is not both updated and ready.
func poolStatus(pool *mcfgv1.MachineConfigPool, nodes []*corev1.Node) fullStatus {
	var s fullStatus
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, node := range nodes {
		if poolOf(node) != pool.Name {
			continue
		}
		current, state := node.Annotations[MachineConfigPrefix+"currentConfig"], node.Annotations[MachineConfigPrefix+"state"]
		done := state == "Done" && current == node.Annotations[MachineConfigPrefix+"desiredConfig"]
		updated := done && current == pool.Spec.Configuration.Name
		ready := nodeReady(node) && !node.Spec.Unschedulable
		degraded := state == "Degraded" || state == "Unreconcilable"
		s.Machines++
		count(&s.Updated, updated)
		count(&s.Ready, updated && ready)
		count(&s.Unavailable, !ready || !done && !degraded)
		count(&s.Degraded, degraded)
	}
	settled := s.Ready == s.Machines
	if s.ObservedGeneration, s.Configuration = pool.Generation, pool.Status.Configuration; settled {
		s.Configuration = pool.Spec.Configuration
	}
	add := func(condition mcfgv1.MachineConfigPoolConditionType, holds bool) {
		next := mcfgv1.MachineConfigPoolCondition{Type: condition, Status: conditionStatus(holds), LastTransitionTime: metav1.Now()}
		for _, previous := range pool.Status.Conditions {
			if previous.Type == next.Type && previous.Status == next.Status {
				next = previous
			}
		}
		s.Conditions = append(s.Conditions, next)
	}
	add(mcfgv1.MachineConfigPoolUpdated, settled)
	add(mcfgv1.MachineConfigPoolUpdating, !settled && !pool.Spec.Paused)
	add(mcfgv1.MachineConfigPoolRenderDegraded, false)
	add(mcfgv1.MachineConfigPoolNodeDegraded, s.Degraded > 0)
	add(mcfgv1.MachineConfigPoolDegraded, s.Degraded > 0)
	return s
}
