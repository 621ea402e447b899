package differential

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/workloadtest"
)

// names is a set of workloads.
type names map[string]bool

func workloadOf(pod corev1.Pod) string {
	kind := "Pod"
	if pod.OwnerReferences != nil {
		kind = strings.Replace(pod.OwnerReferences[0].Kind, "ReplicaSet", "Deployment", 1)
	}
	return pod.Namespace + "/" + kind + "/" + pod.Labels[workloadtest.AppLabel]
}

func ofDaemonSet(pod corev1.Pod) bool { return strings.Contains(workloadOf(pod), "/DaemonSet/") }

func (tr *trial) own(pods []corev1.Pod) (own []corev1.Pod) {
	for i := range pods {
		if pods[i].Namespace == tr.Namespace {
			own = append(own, pods[i])
		}
	}
	return own
}

func (tr *trial) servingOf(pods []corev1.Pod) names {
	serving := names{}
	for _, pod := range tr.own(pods) {
		if serves(pod) && !ofDaemonSet(pod) {
			serving[workloadOf(pod)] = true
		}
	}
	return serving
}

func (tr *trial) downOf(pods []corev1.Pod) names {
	down, up := maps.Clone(tr.serving), tr.servingOf(pods)
	maps.DeleteFunc(down, func(name string, _ bool) bool { return up[name] })
	return down
}

// play takes all trials through their events.
func (k kubelets) play(trials []*trial) {
	k.observe = func(pods []corev1.Pod) {
		for _, tr := range trials {
			maps.Copy(tr.dipped, tr.downOf(pods))
		}
	}
	all, pods := k.nodes(), k.workloadPods()
	for _, tr := range trials {
		k.begin(tr, all[tr.node], tr.own(pods))
	}
	evictAfter := func(settle func()) (evicted bool) {
		settle()
		pods = k.workloadPods()
		for _, tr := range trials {
			evicted = k.evictSome(tr, pods) || evicted
		}
		return evicted
	}
	for evicted := true; evicted; {
		evicted = evictAfter(k.settle) || evictAfter(k.settleForGood)
	}

	k.observe = func([]corev1.Pod) {}
	for _, tr := range trials {
		if tr.down, tr.after = tr.downOf(pods), tr.own(pods); tr.event == forecast.Drain {
			k.patch(collection("", "", "nodes/"+tr.node), `{"spec": {"unschedulable": false}}`)
		}
	}
	k.settleForGood()
	pods = k.workloadPods()
	for _, tr := range trials {
		tr.stopped = tr.downOf(pods)
	}
}

func (k kubelets) begin(tr *trial, node *corev1.Node, pods []corev1.Pod) {
	switch tr.event {
	case forecast.Drain:
		k.patch(collection("", "", "nodes/"+node.Name), `{"spec": {"unschedulable": true}}`)
		// As kubectl does, it lists the pods once.
		tr.remaining = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return pod.Spec.NodeName != node.Name || ofDaemonSet(pod) })
	case forecast.FencedLoss:
		k.lose(node, pods)
		stack.Eventually(k.t, "the node is tainted", func() error {
			node := get[corev1.Node](k.plane, collection("", "", "nodes/"+node.Name))
			node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeOutOfService, Value: "nodeshutdown", Effect: corev1.TaintEffectNoExecute})
			body, err := json.Marshal(node)
			stack.Must(k.t, err)
			_, err = k.REST.Put().AbsPath(collection("", "", "nodes/"+node.Name)).SetHeader("Content-Type", "application/json").Body(body).DoRaw(k.t.Context())
			return err
		})
	default:
		k.lose(node, pods)
	}
}

// evictSome asks for a drain's pods in a random order, and may pause after one. It reports whether any was granted.
func (k kubelets) evictSome(tr *trial, now []corev1.Pod) (evicted bool) {
	tr.Shuffle(len(tr.remaining), func(i, j int) { tr.remaining[i], tr.remaining[j] = tr.remaining[j], tr.remaining[i] })
	paused := false
	tr.remaining = slices.DeleteFunc(tr.remaining, func(pod corev1.Pod) bool {
		if !slices.ContainsFunc(now, func(other corev1.Pod) bool { return other.UID == pod.UID }) {
			return true
		}
		if paused {
			return false
		}
		err := k.Evict(k.t.Context(), &pod)
		if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsTooManyRequests(err) && !apierrors.IsInternalError(err) && !apierrors.IsConflict(err) &&
			!strings.Contains(err.Error(), "more than one PodDisruptionBudget") {
			stack.Must(k.t, fmt.Errorf("evicting %s/%s: %w", pod.Namespace, pod.Name, err))
		}
		if err == nil {
			evicted, paused = true, tr.IntN(4) == 0
		}
		return err == nil
	})
	return evicted
}
