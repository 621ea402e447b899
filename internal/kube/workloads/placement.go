package workloads

import (
	"iter"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// Nodes is a cluster's nodes by name.
type Nodes map[string]*corev1.Node

// IndexNodes builds a Nodes.
func IndexNodes(nodes []*corev1.Node) Nodes {
	index := make(Nodes, len(nodes))
	for _, n := range nodes {
		index[n.Name] = n
	}
	return index
}

// Destinations yields the nodes to which moving pod would spread the controller more evenly.
// It does not look at room or at affinity to other pods, which take every pod of a node to know: see [Controller.HasRoom].
func (c Controller) Destinations(pod *corev1.Pod, nodes Nodes) iter.Seq[*corev1.Node] {
	// Moving to a node with just one pod fewer would only swap the two counts.
	return takers(c, pod, nodes, len(c.ByNode()[pod.Spec.NodeName])-2)
}

// HasSpareNode reports whether a node that runs none of the controller's pods could take one.
func (c Controller) HasSpareNode(nodes Nodes) bool {
	if len(c) == 0 {
		return false
	}
	another := new(*c[len(c)-1])
	another.Name, another.Spec.NodeName = "", ""
	for range takers(c, another, nodes, 0) {
		return true
	}
	return false
}

// HasRoom reports whether pod's replacement fits beside the residents of a node. All of them must be untrimmed.
// Of other nodes only the controller's pods are known, so an affinity that a neighbour would meet errs towards not evicting.
func (c Controller) HasRoom(pod *corev1.Pod, node string, residents []*corev1.Pod, nodes Nodes) bool {
	elsewhere := slices.DeleteFunc(slices.Clone(c), func(p *corev1.Pod) bool { return p.Spec.NodeName == node })
	// A terminating pod holds its resources until it is gone.
	cluster, outlook := outlookOf(pod, slices.DeleteFunc(append(elsewhere, residents...), PodFinished), nodes)
	return outlook.Fits(cluster.Node(node))
}

// takers yields the nodes that hold at most maxPods and would accept a pod in place of this one.
func takers(c Controller, pod *corev1.Pod, all Nodes, maxPods int) iter.Seq[*corev1.Node] {
	return func(yield func(*corev1.Node) bool) {
		cluster, outlook := outlookOf(pod, c, all)
		for _, n := range cluster.Nodes {
			if len(n.Pods) <= maxPods && n.Name != pod.Spec.NodeName && !n.Spec.Unschedulable && outlook.Obstacle(n).Kind >= placement.Affinity && !yield(n.Node) {
				return
			}
		}
	}
}

func outlookOf(pod *corev1.Pod, others []*corev1.Pod, all Nodes) (*placement.Cluster, placement.Outlook) {
	pods := append(slices.DeleteFunc(slices.Clone(others), func(p *corev1.Pod) bool { return p == pod }), pod)
	cluster := placement.New(placement.Objects{Nodes: slices.Collect(maps.Values(all)), Pods: pods, SomePods: true})
	moving := cluster.Pods[slices.IndexFunc(cluster.Pods, func(p *placement.Pod) bool { return p.Pod == pod })]
	cluster.Move(moving, nil)
	return cluster, cluster.Outlook(moving)
}
