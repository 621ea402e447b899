package workloads

import (
	"iter"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/outrigger/outrigger/internal/kube/nodes"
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
// It does not look at room, which takes every pod of a node to know: see HasRoom.
func (c Controller) Destinations(pod *corev1.Pod, nodes Nodes) iter.Seq[*corev1.Node] {
	// Moving to a node with just one pod fewer would only swap the two counts.
	return c.takers(pod, pod, nodes, len(c.ByNode()[pod.Spec.NodeName])-2)
}

// HasSpareNode reports whether a node that runs none of the controller's pods could take one.
func (c Controller) HasSpareNode(nodes Nodes) bool {
	if len(c) == 0 {
		return false
	}
	for range c.takers(c[len(c)-1], nil, nodes, 0) {
		return true
	}
	return false
}

// takers yields the nodes that hold at most maxPods and would accept pod once leaving has gone.
func (c Controller) takers(pod, leaving *corev1.Pod, all Nodes, maxPods int) iter.Seq[*corev1.Node] {
	return func(yield func(*corev1.Node) bool) {
		placed := c.ByNode()
		staying := slices.DeleteFunc(slices.Clone(c), func(p *corev1.Pod) bool { return p == leaving })
		affinity := nodeaffinity.GetRequiredNodeAffinity(pod)
		for _, node := range all {
			if len(placed[node.Name]) > maxPods || !nodes.NodeReady(node) || node.Spec.Unschedulable || node.DeletionTimestamp != nil {
				continue
			}
			if matches, err := affinity.Match(node); err != nil || !matches || !tolerates(pod, node) {
				continue
			}
			if !repelled(pod, node, staying, all) && !yield(node) {
				return
			}
		}
	}
}

func tolerates(pod *corev1.Pod, node *corev1.Node) bool {
	blocks := func(t *corev1.Taint) bool { return t.Effect != corev1.TaintEffectPreferNoSchedule }
	_, untolerated := schedulinghelpers.FindMatchingUntoleratedTaint(logr.Discard(), node.Spec.Taints, pod.Spec.Tolerations, blocks, true)
	return !untolerated
}

// repelled reports whether required anti-affinity, the pod's or another's, keeps pod off node.
func repelled(pod *corev1.Pod, node *corev1.Node, others []*corev1.Pod, nodes Nodes) bool {
	repels := func(owner, subject *corev1.Pod, elsewhere *corev1.Node) bool {
		if owner.Spec.Affinity == nil || owner.Spec.Affinity.PodAntiAffinity == nil {
			return false
		}
		return slices.ContainsFunc(owner.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution, func(term corev1.PodAffinityTerm) bool {
			// Namespace labels are not read, so a namespace selector is taken to match.
			return sameDomain(term, node, elsewhere) && (term.NamespaceSelector != nil || inNamespaces(term, owner, subject)) && selects(term, subject)
		})
	}
	return slices.ContainsFunc(others, func(other *corev1.Pod) bool {
		elsewhere := nodes[other.Spec.NodeName]
		return elsewhere != nil && (repels(pod, other, elsewhere) || repels(other, pod, elsewhere))
	})
}

func sameDomain(term corev1.PodAffinityTerm, a, b *corev1.Node) bool {
	domain, labelled := a.Labels[term.TopologyKey]
	other, otherLabelled := b.Labels[term.TopologyKey]
	return labelled && otherLabelled && domain == other
}

func inNamespaces(term corev1.PodAffinityTerm, owner, subject *corev1.Pod) bool {
	if len(term.Namespaces) == 0 && term.NamespaceSelector == nil {
		return owner.Namespace == subject.Namespace
	}
	return slices.Contains(term.Namespaces, subject.Namespace)
}

func selects(term corev1.PodAffinityTerm, subject *corev1.Pod) bool {
	selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
	return err == nil && selector.Matches(labels.Set(subject.Labels))
}
