package cordon

import (
	"slices"
	"time"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

var (
	liftedOnResolve = plan.Acted.Reason("UncordonedAfterAlert")
	liftedUnmended  = plan.Acted.Warning("UncordonedUnresolved")
	liftedAsLast    = plan.Acted.Warning("UncordonedAsLastNode")
	leftToDrainer   = plan.Completed.Warning("LeftCordoned")
	stillHeld       = plan.Completed.Reason("StillHeld")
)

func heldForAlerts(node *corev1.Node) bool { return ownedBy(node, nodes.AlertCordoner) }

// stands reports whether the node has a cordon for alerts that is ours to lift.
func stands(node *corev1.Node) bool {
	record := ledger.AlertCordonOf(node)
	return record != nil && record.Ended == "" && heldForAlerts(node)
}

// occasion is why a cordon for alerts, or its record, has to change.
type occasion string

const (
	// takenOver means that a person has lifted the cordon, or has made their own.
	takenOver occasion = "taken over"
	timeIsUp  occasion = "time is up"
	stranded  occasion = "stranded"
	recovered occasion = "recovered"
)

// occasionFor asks for the ledger last, so that a broken one cannot keep a cordon past its limit.
func occasionFor(node *corev1.Node, all []*corev1.Node, now time.Time, book func() *ledger.Ledger) occasion {
	switch record := ledger.AlertCordonOf(node); {
	case record == nil || !guard.Lift.On():
	case record.Ended == ledger.Expired && node.Spec.Unschedulable, record.Ended != ledger.Expired && !heldForAlerts(node):
		return takenOver
	case record.Ended == ledger.Drained:
	// A node may come back from a reboot with its clock in the past.
	case record.Ended == "" && now.Sub(record.At).Abs() >= record.Limit():
		return timeIsUp
	case record.Ended == "" && isLastResort(node, all):
		return stranded
	case book() != nil && slices.ContainsFunc(record.Holds, firingsKey.In(book()).resolved):
		return recovered
	}
	return ""
}

// isLastResort reports whether the nodes that were to take this one's pods are down or gone. One that a person has cordoned is their choice.
func isLastResort(node *corev1.Node, all []*corev1.Node) bool {
	lost := len(all) == 1 || slices.ContainsFunc(all, func(other *corev1.Node) bool { return !nodes.NodeReady(other) && !other.Spec.Unschedulable })
	return lost && nodes.NodeReady(node) && !slices.ContainsFunc(all, func(other *corev1.Node) bool { return couldStandIn(other, node) })
}

// release is the next step that lets go of a cordon for alerts, if one is due.
func release(c plan.Cluster, node *corev1.Node) plan.Decision {
	record := ledger.AlertCordonOf(node)
	if record == nil {
		return plan.Decision{}
	}
	rewrite := func(why plan.Outcome, next *ledger.AlertCordon) plan.Decision {
		return plan.Decision{Outcome: why.About(node), Change: plan.Release{Node: node, Record: next}}
	}
	uncordon := func(why plan.Outcome, next *ledger.AlertCordon) plan.Decision {
		if drained(c, node) && guard.Drained.On() {
			return rewrite(leftToDrainer.Because("The node has been drained since we cordoned it, so whoever did that must uncordon it"), ended(*record, ledger.Drained))
		}
		return plan.Decision{Outcome: why.About(node), Change: plan.Release{Node: node, Record: next, Uncordon: true}}
	}
	alerts := words.List(record.Alerts())
	switch occasionFor(node, c.WatchedNodes(), c.Now(), c.Ledger) {
	case takenOver:
		d := rewrite(recordCleared.Because("Removed our record of the cordon for %s, since someone else has cordoned or uncordoned the node", alerts), nil)
		d.Record = func(l *ledger.Ledger) { remember(l, record.Holds) }
		return d
	case timeIsUp:
		return uncordon(liftedUnmended.Because("Lifted our cordon after %s, though %s has not been seen to resolve", model.Duration(record.Limit()), alerts), ended(*record, ledger.Expired))
	case stranded:
		d := uncordon(liftedAsLast.Because("Lifted our cordon for %s, because no other node is left to run pods", alerts), nil)
		d.Confirm = func(l *ledger.Ledger, came plan.Reason) {
			// The same firing may have its cordon again, once another node is back.
			for _, h := range record.Holds {
				if came == liftedAsLast {
					amend(l, h.ID, func(f *firing) { *f = firing{ResolvedAt: f.ResolvedAt} })
				}
			}
		}
		return d
	case recovered:
		rest := *record
		switch rest.Holds = slices.DeleteFunc(slices.Clone(record.Holds), firingsKey.In(c.Ledger()).resolved); {
		case len(rest.Holds) > 0:
			return rewrite(stillHeld.Because("An alert has resolved, but %s has not", words.List(rest.Alerts())), &rest)
		case record.Ended != "":
			return rewrite(recordCleared.Because("Removed our record of the cordon, since %s has resolved", alerts), nil)
		default:
			return uncordon(liftedOnResolve.Because("Lifted our cordon because %s has resolved", alerts), nil)
		}
	default:
		return plan.Decision{}
	}
}

func ended(record ledger.AlertCordon, how ledger.CordonEnd) *ledger.AlertCordon {
	record.Ended = how
	return &record
}

// drained reports whether a node has been drained under our cordon for alerts, or is being drained. A drain leaves no mark on a node
// that is cordoned already, so the pods must show it: some have gone, and those that are left have a disruption budget.
func drained(c plan.Cluster, node *corev1.Node) bool {
	if inUpdate(node) {
		return true
	}
	pods := evictable(c.PodsOn(node.Name))
	return len(pods) < ledger.AlertCordonOf(node).Pods && !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return !slices.ContainsFunc(c.Budgets(pod.Namespace), func(b *policyv1.PodDisruptionBudget) bool {
			return placement.SelectorOf(b.Spec.Selector).Matches(labels.Set(pod.Labels))
		})
	})
}

// evictable keeps the pods that a drain would remove, and that do not end by themselves.
func evictable(pods []*corev1.Pod) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool {
		_, static := pod.Annotations[corev1.MirrorPodAnnotationKey]
		owner := metav1.GetControllerOfNoCopy(pod)
		return static || pod.DeletionTimestamp != nil || workloads.PodFinished(pod) || owner != nil && (owner.Kind == "DaemonSet" || owner.Kind == "Job")
	})
}
