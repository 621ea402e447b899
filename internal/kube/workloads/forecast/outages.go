package forecast

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
)

const (
	// lossLag is how much later than its pods a node may be marked. One that shuts down is marked False, and then Unknown.
	lossLag = 2 * time.Minute
	// replacedWithin covers the default toleration. After a longer one the old pod is still there to be seen.
	replacedWithin = 15 * time.Minute
)

// Outage is a workload that has pods, of which none is Ready.
type Outage struct {
	Workload string
	// Node is the one with which it stopped. It is empty for a workload that was down before, or is down for a cause of its own.
	Node string
}

// Outages leaves out the workloads that are meant to stop with their node. Those that a node explains come first.
func (c *Cluster) Outages() (all []Outage) {
	var lost []*corev1.Node
	for _, n := range c.layout.Nodes {
		if !n.Ready {
			lost = append(lost, n.Node)
		}
	}
	for _, w := range c.workloads {
		if w.serves || w.accepted || !slices.ContainsFunc(w.pods, func(p *pod) bool { return !p.noLoss }) {
			continue
		}
		all = append(all, Outage{w.name, cmp.Or(w.explainedBy(lost, stoppedWith), w.explainedBy(lost, replacesOneOn))})
	}
	slices.SortFunc(all, func(a, b Outage) int { return cmp.Or(cmp.Compare(b.Node, a.Node), cmp.Compare(a.Workload, b.Workload)) })
	return all
}

func (w *workload) explainedBy(lost []*corev1.Node, explains func(*corev1.Pod, *corev1.Node) bool) string {
	for _, node := range lost {
		if slices.ContainsFunc(w.pods, func(p *pod) bool { return explains(p.Pod.Pod, node) }) {
			return node.Name
		}
	}
	return ""
}

func stoppedWith(pod *corev1.Pod, node *corev1.Node) bool {
	_, saysReady := workloads.ReadySince(pod)
	return pod.Spec.NodeName == node.Name && (saysReady || workloads.UnreadySince(pod).After(nodes.NotReadySince(node).Add(-lossLag)))
}

// replacesOneOn is for a node whose pods have been removed, as the out-of-service taint has it. Those of a cordoned one were drained on purpose.
func replacesOneOn(pod *corev1.Pod, node *corev1.Node) bool {
	after := workloads.UnreadySince(pod).Sub(nodes.NotReadySince(node))
	return pod.Spec.NodeName == "" && !node.Spec.Unschedulable && after > -lossLag && after < replacedWithin
}
