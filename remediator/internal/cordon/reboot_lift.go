package cordon

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

// ownsReboot reports whether the node has our cordon for its reboot.
func ownsReboot(node *corev1.Node) bool {
	return ownedBy(node, nodes.Remediator)
}

func hasRebootRecord(node *corev1.Node) bool {
	return node.Annotations[ledger.CordonedForAnnotation] != "" || node.Annotations[ledger.CordonedAtAnnotation] != ""
}

// cordonedAt gives the zero time, which is long past, for a time that cannot be read.
func cordonedAt(node *corev1.Node) time.Time {
	since, _ := time.Parse(time.RFC3339, node.Annotations[ledger.CordonedAtAnnotation])
	return since
}

func liftOf(node *corev1.Node, now time.Time, limit time.Duration) plan.Decision {
	ours := ownsReboot(node)
	if !ours && !hasRebootRecord(node) || !guard.Lift.On() {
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
