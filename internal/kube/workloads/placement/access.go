package placement

import (
	"maps"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// The taints that the node lifecycle controller sets.
var (
	cordonTaints = []corev1.Taint{{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}}
	lossTaints   = []corev1.Taint{
		{Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoSchedule}, {Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoExecute},
	}
)

// outage is the one node that is imagined to be cordoned or lost.
type outage struct {
	node *Node
	lost bool
}

// Cordon imagines that a node is cordoned, and that the last such node is back. Nil brings that one back only.
func (c *Cluster) Cordon(n *Node) { c.outage = outage{n, false} }

// Lose is [Cluster.Cordon] for a node that is unreachable.
func (c *Cluster) Lose(n *Node) { c.outage = outage{n, true} }

// access is what a pod's selector and tolerations make of each node. Most pods share theirs with many others.
type access struct {
	selected, tolerated            []bool
	toleratesCordon, toleratesLoss bool
}

func (c *Cluster) accessOf(p *Pod) *access {
	if p.access != nil {
		return p.access
	}
	spec := corev1.PodSpec{NodeSelector: p.Spec.NodeSelector, Tolerations: p.Spec.Tolerations}
	if p.Spec.Affinity != nil {
		spec.Affinity = &corev1.Affinity{NodeAffinity: p.Spec.Affinity.NodeAffinity}
	}
	key, _ := spec.Marshal() // generated code that cannot fail
	if p.access = c.access[string(key)]; p.access != nil {
		return p.access
	}
	p.access = &access{toleratesCordon: untolerated(p, cordonTaints) == "", toleratesLoss: untolerated(p, lossTaints) == ""}
	affinity := nodeaffinity.GetRequiredNodeAffinity(p.Pod)
	for _, n := range c.Nodes {
		selected, _ := affinity.Match(n.Node) // the scheduler too takes a malformed term as no match
		p.access.selected, p.access.tolerated = append(p.access.selected, selected), append(p.access.tolerated, untolerated(p, n.Spec.Taints) == "")
	}
	c.access[string(key)] = p.access
	return p.access
}

// untolerated returns the key of a taint that keeps the pod away, or "".
func untolerated(p *Pod, taints []corev1.Taint) string {
	repels := func(t *corev1.Taint) bool { return t.Effect != corev1.TaintEffectPreferNoSchedule }
	taint, _ := schedulinghelpers.FindMatchingUntoleratedTaint(logr.Discard(), taints, p.Spec.Tolerations, repels, true)
	return taint.Key
}

// tolerates includes the taints of the outage.
func (c *Cluster) tolerates(a *access, n *Node) bool {
	return a.tolerated[n.Index] && (n != c.outage.node || c.outage.lost && a.toleratesLoss || !c.outage.lost && a.toleratesCordon)
}

func (c *Cluster) reaches(v *Volume, n *Node) bool {
	if v.Affinity == nil {
		return true
	}
	if v.reached == nil {
		selector := nodeaffinity.NewLazyErrorNodeSelector(v.Affinity)
		for _, n := range c.Nodes {
			reached, _ := selector.Match(n.Node)
			v.reached = append(v.reached, reached)
		}
	}
	return v.reached[n.Index]
}

// barrier is what keeps a pod off a node wherever other pods are. [Cluster.Why] adds the objects that are dear to find.
func (c *Cluster) barrier(p *Pod, n *Node) Obstacle {
	a := c.accessOf(p)
	switch {
	// A pod that tolerates a dead node may be sent there, but does not stay.
	case n == c.outage.node && (c.outage.lost || !a.toleratesCordon), !n.Ready, n.Spec.Unschedulable && !a.toleratesCordon:
		return Obstacle{Kind: Unavailable}
	case !a.selected[n.Index]:
		return Obstacle{Kind: Selector}
	}
	for _, v := range p.Volumes {
		if !c.reaches(v, n) {
			return Obstacle{VolumeAffinity, v.Claim}
		}
	}
	if !a.tolerated[n.Index] {
		return Obstacle{Kind: Taint}
	}
	if p.Demands != nil {
		if key := unmet(p.Demands, n); key != "" {
			return Obstacle{Demand, key}
		}
	}
	return Obstacle{Kind: None}
}

// unmet returns the key of a label that the node lacks, or "".
func unmet(wanted map[string]string, n *Node) string {
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		if value, has := n.Labels[key]; !has || value != wanted[key] {
			return key
		}
	}
	return ""
}
