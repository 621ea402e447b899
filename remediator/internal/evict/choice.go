package evict

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

// chooseVictim returns the pod to evict from node, or nil and the reason.
func chooseVictim(pods workloads.Controller, node string, all workloads.Nodes, now time.Time) (*corev1.Pod, plan.Outcome) {
	onNode := pods.ByNode()[node]
	surplus, oldest := onNode.Duplicates(now)
	// The pods of a node that has stopped reporting go on saying Ready for a while.
	othersServe := slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		host := all[pod.Spec.NodeName]
		return pod != oldest && podReady(pod) && host != nil && nodes.NodeReady(host)
	})
	switch {
	case len(onNode) > 1 && !guard.LastReady.On():
		oldest = onNode[0]
	case len(onNode) > 1 && oldest != nil && !othersServe:
		return nil, lastReadyPod.Because("No pod but %s is Ready on a Ready node", oldest.Name).About(oldest)
	case surplus == 0:
		return nil, notDuplicate.Because("Node %q has no duplicate", node)
	}
	if owner := metav1.GetControllerOf(oldest); owner == nil || owner.Kind == "DaemonSet" || owner.Kind == "Node" {
		return nil, notReplaceable.Because("Nothing would replace pod %s on another node", oldest.Name).About(oldest)
	}
	return oldest, plan.Outcome{}
}

// asEvenAsCanBe reports whether no move would help, whatever state each node is in for now.
func asEvenAsCanBe(pods workloads.Controller, nodes workloads.Nodes) bool {
	placed, fewest, most := pods.ByNode(), len(pods), 0
	for name := range nodes {
		fewest, most = min(fewest, len(placed[name])), max(most, len(placed[name]))
	}
	return most-fewest < 2
}

// crowdedNode returns a node from which a pod could move to a less crowded one, or "".
func crowdedNode(pods workloads.Controller, nodes workloads.Nodes, preferred string) string {
	placed := pods.ByNode()
	for _, name := range append([]string{preferred}, slices.Sorted(maps.Keys(placed))...) {
		if len(placed[name]) > 1 {
			for range pods.Destinations(placed[name][0], nodes) {
				return name
			}
		}
	}
	return ""
}

func podReady(pod *corev1.Pod) bool {
	_, ready := workloads.ReadySince(pod)
	return ready
}

func censusOf(pods workloads.Controller) ledger.Census {
	var c ledger.Census
	for _, pod := range pods {
		if podReady(pod) {
			c.Ready++
		} else {
			c.Unready = append(c.Unready, pod.UID)
		}
	}
	for _, onNode := range pods.ByNode() {
		c.Pairs += len(onNode) * (len(onNode) - 1) / 2
	}
	return c
}

// replaced reports whether an evicted pod's successor is Ready. A pod that was already starting is not that successor.
// After a scale-down none ever comes, so once overdue it is enough that none is on its way.
func replaced(before ledger.Census, pods workloads.Controller, overdue bool) bool {
	now := censusOf(slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return slices.Contains(before.Unready, pod.UID) }))
	return len(now.Unready) == 0 && (now.Ready >= before.Ready || overdue)
}
