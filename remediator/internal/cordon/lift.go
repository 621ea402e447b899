package cordon

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Owns reports whether the node is cordoned, and our field manager, and no other, owns spec.unschedulable.
func Owns(node *corev1.Node) bool {
	if !guard.Ownership.On() {
		return node.Spec.Unschedulable
	}
	return slices.Equal(nodes.CordonOwners(node), []string{nodes.Remediator})
}

// HasRecord reports whether the node has any annotation of ours.
func HasRecord(node *corev1.Node) bool {
	return node.Annotations[ledger.CordonedForAnnotation] != "" || node.Annotations[ledger.CordonedAtAnnotation] != ""
}

// cordonedAt gives the zero time, which is long past, for a time that cannot be read.
func cordonedAt(node *corev1.Node) time.Time {
	since, _ := time.Parse(time.RFC3339, node.Annotations[ledger.CordonedAtAnnotation])
	return since
}

// LiftDue reports whether our cordon, or what is left of its record, has to go now.
func LiftDue(node *corev1.Node, now time.Time, limit time.Duration) bool {
	return liftOf(node, now, limit).Change != nil
}

func liftOf(node *corev1.Node, now time.Time, limit time.Duration) plan.Decision {
	ours := Owns(node)
	if !ours && !HasRecord(node) || !guard.Lift.On() {
		return plan.Decision{}
	}
	u := nodes.UpdateOf(node)
	sameUpdate := u.Assigned() && node.Annotations[ledger.CordonedForAnnotation] == u.ID()
	var why plan.Outcome
	switch {
	case !ours && sameUpdate:
		return plan.Decision{}
	case !ours:
		why = recordCleared.Because("Removed our annotations: the update has ended and we hold no cordon")
	case !sameUpdate:
		why = liftedAfterUpdate.Because("Lifted our cordon because the update has ended")
	case u.Failed:
		why = liftedAfterFailure.Because("Lifted our cordon because the update has failed")
	case !u.RebootAhead():
		// The controller that must answer the request does not tolerate a cordon, so its pod may be Pending under ours.
		why = liftedOnRequest.Because("Lifted our cordon because the node asks to be uncordoned")
	case now.Sub(cordonedAt(node)).Abs() >= limit:
		// A node may come back from its reboot with its clock in the past.
		why = liftedAfterLimit.Because("Lifted our cordon because the update has taken over %s", limit)
	default:
		return plan.Decision{}
	}
	return plan.Decision{Outcome: why.About(node), Change: plan.Lift{Node: node, Uncordon: ours, KeepRecord: sameUpdate}}
}
