package placement

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Kind is a filter that a node fails. The later the kind, the nearer the node is to taking the pod.
type Kind int

// The kinds.
const (
	Unavailable Kind = iota
	Selector
	VolumeAffinity
	Taint
	Demand
	VolumeInUse
	HostPort
	AntiAffinity
	Spread
	Affinity
	Room
	None
)

// Obstacle keeps a pod off a node. The object is a label's, a taint's or a topology's key, a claim, a port or a resource.
type Obstacle struct {
	Kind   Kind
	Object string
}

// Outlook is the nodes as one pod finds them. It holds until a related pod moves.
type Outlook struct {
	cluster *Cluster
	pod     *Pod
	fences  []fence
}

// fence is the domains that one tie closes.
type fence struct {
	*tie
	closed []bool
	// needsLabel closes the nodes that are in no domain.
	needsLabel bool
}

func (f fence) closes(n *Node) bool {
	if domain := f.domain[n.Index]; domain >= 0 {
		return f.closed[domain]
	}
	return f.needsLabel
}

// unsettled tells the pods that may leave their nodes at any moment. An outlook must hold whether they do or not.
type unsettled func(*Pod) bool

func nobody(*Pod) bool { return false }

// Outlook is for a pod that is on no node.
func (c *Cluster) Outlook(p *Pod) Outlook { return c.outlook(p, nobody) }

func (c *Cluster) outlook(p *Pod, mayLeave unsettled) Outlook {
	o := Outlook{cluster: c, pod: p}
	for _, t := range p.repelled {
		o.fences = append(o.fences, fence{t, t.occupied(nobody), false})
	}
	for _, s := range p.spread {
		o.fences = append(o.fences, fence{s.tie, c.skewed(p, s, mayLeave), true})
	}
	// The first of a group that is drawn to itself may go anywhere.
	first := !c.somePods && !slices.ContainsFunc(p.attracted, func(t *tie) bool { return !slices.Contains(t.pods, p) || slices.Contains(t.occupied(nobody), true) })
	for _, t := range p.attracted {
		closed := t.occupied(mayLeave)
		for domain, occupied := range closed {
			closed[domain] = !occupied && !first
		}
		o.fences = append(o.fences, fence{t, closed, true})
	}
	return o
}

// occupied tells which domains hold one of the pods. One that is terminating still counts.
func (t *tie) occupied(except unsettled) []bool {
	occupied := make([]bool, t.size)
	mark := func(n *Node) {
		if n != nil && t.domain[n.Index] >= 0 {
			occupied[t.domain[n.Index]] = true
		}
	}
	for _, q := range t.pods {
		if mark(q.Terminating); !except(q) {
			mark(q.Node)
		}
	}
	return occupied
}

// counts reports whether a node takes part in a spread. By default one that is cordoned or dead does.
func (c *Cluster) counts(p *Pod, s spread, n *Node) bool {
	for _, each := range p.spread {
		if each.domain[n.Index] < 0 {
			return false
		}
	}
	a := c.accessOf(p)
	return (a.selected[n.Index] || s.NodeAffinityPolicy != nil && *s.NodeAffinityPolicy == corev1.NodeInclusionPolicyIgnore) &&
		(s.NodeTaintsPolicy == nil || *s.NodeTaintsPolicy == corev1.NodeInclusionPolicyIgnore || c.tolerates(a, n))
}

// domains tells which take part in a spread, and whether those are as many as it asks for.
func (c *Cluster) domains(p *Pod, s spread) (counted []bool, enough bool) {
	counted, total := make([]bool, s.size), 0
	for _, n := range c.Nodes {
		if c.counts(p, s, n) && !counted[s.domain[n.Index]] {
			counted[s.domain[n.Index]], total = true, total+1
		}
	}
	return counted, total > 0 && (s.MinDomains == nil || total >= int(*s.MinDomains))
}

// skewed tells which domains would be too far ahead of the emptiest with the pod. One that is terminating does not count.
func (c *Cluster) skewed(p *Pod, s spread, mayLeave unsettled) []bool {
	most, least := make([]int32, s.size), make([]int32, s.size)
	for _, q := range s.pods {
		if q != p && q.Node != nil && q.DeletionTimestamp == nil && c.counts(p, s, q.Node) {
			if most[s.domain[q.Node.Index]]++; !mayLeave(q) {
				least[s.domain[q.Node.Index]]++
			}
		}
	}
	return c.ahead(p, s, most, least)
}

// ahead tells which domains, with the first counts and the pod, exceed the skew over the emptiest by the second counts.
func (c *Cluster) ahead(p *Pod, s spread, own, others []int32) []bool {
	var self int32
	if slices.Contains(s.pods, p) {
		self = 1
	}
	counted, enough := c.domains(p, s)
	emptiest := int32(math.MaxInt32)
	for domain, counts := range counted {
		if counts {
			emptiest = min(emptiest, others[domain])
		}
	}
	if !enough {
		emptiest = 0
	}
	closed := make([]bool, s.size)
	for domain := range closed {
		closed[domain] = own[domain]+self-emptiest > s.MaxSkew
	}
	return closed
}

// Obstacle returns the earliest kind that the node fails.
func (o Outlook) Obstacle(n *Node) Obstacle {
	obstacle := o.besidesRoom(n, nil)
	if obstacle.Kind == None {
		if short := n.free.shortFor(o.pod); short >= 0 {
			return Obstacle{Room, string(o.cluster.resources[short])}
		}
	}
	return obstacle
}

// Fits reports whether the scheduler may bind the pod to the node as it is.
func (o Outlook) Fits(n *Node) bool {
	return n.free.shortFor(o.pod) < 0 && o.besidesRoom(n, nil).Kind == None
}

func (o Outlook) besidesRoom(n *Node, except *tie) Obstacle {
	obstacle := o.cluster.barrier(o.pod, n)
	for _, f := range o.fences {
		if f.Kind < obstacle.Kind && f.tie != except && f.closes(n) {
			obstacle = f.Obstacle
		}
	}
	return obstacle
}

// Why returns the obstacle on the node that comes nearest to taking the pod.
func (c *Cluster) Why(p *Pod) (nearest Obstacle) {
	outlook := c.Outlook(p)
	for _, n := range c.Nodes {
		if obstacle := outlook.Obstacle(n); obstacle.Kind > nearest.Kind {
			nearest = obstacle.Explained(p, n)
		}
	}
	return nearest
}

// Explained adds the object to an obstacle that lacks it, since finding that takes time.
func (obstacle Obstacle) Explained(p *Pod, on *Node) Obstacle {
	switch obstacle.Kind {
	case Selector:
		obstacle.Object = cmp.Or(unmet(p.Spec.NodeSelector, on), "nodeAffinity")
	case Taint:
		obstacle.Object = untolerated(p, on.Spec.Taints)
	}
	return obstacle
}

// Candidate reports whether the pod could ever be on the node, if related pods moved and it preempted what it may.
func (c *Cluster) Candidate(p *Pod, n *Node) bool {
	roomy := n.free.shortFor(p) < 0
	return (roomy || c.mayPreempt(p)) && c.barrier(p, n).Kind == None && (roomy || c.volumesFit(p, n, nil) && n.freeAbove(p.Priority).shortFor(p) < 0)
}
