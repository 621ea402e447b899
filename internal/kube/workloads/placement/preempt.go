package placement

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Beyond these, not every choice is listed.
const (
	maxCandidates = 10
	maxEquals     = 6
)

// Preemption is a node that would take a pod in place of some others.
type Preemption struct {
	Node    *Node
	Victims []*Pod

	violations int
}

// Protected is given pods, the most important first, and returns those whose removal in that order would violate a budget.
type Protected func([]*Pod) []*Pod

func (c *Cluster) mayPreempt(p *Pod) bool {
	return p.Priority > c.lowest && (p.Spec.PreemptionPolicy == nil || *p.Spec.PreemptionPolicy != corev1.PreemptNever)
}

func byImportance(a, b *Pod) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.Started, b.Started))
}

// Preemptions lists what the scheduler may do for a pod that fits nowhere, and whether that is all.
func (c *Cluster) Preemptions(p *Pod, protected Protected) (best []Preemption, complete bool) {
	s, candidates := &victimSearch{cluster: c, pod: p, complete: true}, 0
	for _, n := range c.Nodes {
		if !c.mayPreempt(p) || !c.Candidate(p, n) {
			continue
		}
		if candidates == maxCandidates {
			s.complete = false
			break
		}
		before := len(s.found)
		if s.onNode(n, protected); len(s.found) > before {
			candidates++
		}
	}
	// A choice stands unless some other node is better whichever of its own choices is made.
	for _, choice := range s.found {
		beaten := map[*Node]bool{}
		for _, other := range s.found {
			always, seen := beaten[other.Node]
			beaten[other.Node] = (always || !seen) && byHarm(other, choice) < 0
		}
		if !slices.ContainsFunc(s.found, func(other Preemption) bool { return beaten[other.Node] }) {
			best, s.complete = append(best, choice), s.complete && !c.mayRecur(p, choice)
		}
	}
	return best, s.complete
}

// mayRecur reports whether a victim's replacement could close the domain again, so that the pod preempts for ever. While it
// waits, the scheduler holds only the node for it, and may overlook its anti-affinity even there.
func (c *Cluster) mayRecur(p *Pod, choice Preemption) bool {
	return slices.ContainsFunc(c.Outlook(p).fences, func(f fence) bool {
		return f.closes(choice.Node) && (f.Kind == AntiAffinity || slices.ContainsFunc(c.Nodes, func(n *Node) bool {
			return n != choice.Node && n != c.outage.node && f.domain[n.Index] == f.domain[choice.Node.Index]
		}))
	})
}

// byHarm is the scheduler's order of nodes, but for its last tie-breaker, the victims' age.
func byHarm(a, b Preemption) int {
	weigh := func(p Preemption) (highest int32, sum int64) {
		highest = math.MinInt32
		for _, victim := range p.Victims {
			highest, sum = max(highest, victim.Priority), sum+int64(victim.Priority)-math.MinInt32
		}
		return highest, sum
	}
	highestA, sumA := weigh(a)
	highestB, sumB := weigh(b)
	return cmp.Or(cmp.Compare(a.violations, b.violations), cmp.Compare(highestA, highestB), cmp.Compare(sumA, sumB), cmp.Compare(len(a.Victims), len(b.Victims)))
}

// victimSearch does as the scheduler: it takes all lesser pods off a node, and puts back each that leaves the pod its place.
type victimSearch struct {
	cluster   *Cluster
	pod       *Pod
	node      *Node
	protected []*Pod
	found     []Preemption
	complete  bool
}

func (s *victimSearch) fits() bool { return s.cluster.Outlook(s.pod).Fits(s.node) }

func (s *victimSearch) move(pods []*Pod, to *Node) {
	for _, p := range pods {
		s.cluster.Move(p, to)
	}
}

func (s *victimSearch) onNode(n *Node, protected Protected) {
	lesser := slices.DeleteFunc(slices.Clone(n.Pods), func(q *Pod) bool { return q.Priority >= s.pod.Priority })
	slices.SortFunc(lesser, func(a, b *Pod) int { return cmp.Or(byImportance(a, b), a.Index-b.Index) })
	s.node, s.protected = n, protected(lesser)
	s.move(lesser, nil)
	if len(lesser) > 0 && s.fits() {
		s.reprieve(slices.Concat(s.protected, slices.DeleteFunc(slices.Clone(lesser), s.isProtected)), nil)
	}
	s.move(lesser, n)
}

func (s *victimSearch) isProtected(p *Pod) bool { return slices.Contains(s.protected, p) }

func (s *victimSearch) reprieve(rest, victims []*Pod) {
	if len(rest) == 0 {
		violations := len(slices.DeleteFunc(slices.Clone(victims), func(p *Pod) bool { return !s.isProtected(p) }))
		s.found = append(s.found, Preemption{s.node, victims, violations})
		return
	}
	// Start times are whole seconds, and pods of the same second come in any order.
	equals := 1
	for equals < len(rest) && byImportance(rest[0], rest[equals]) == 0 && s.isProtected(rest[0]) == s.isProtected(rest[equals]) {
		equals++
	}
	if s.move(rest[:equals], s.node); s.fits() {
		s.reprieve(rest[equals:], victims)
		s.move(rest[:equals], nil)
		return
	}
	s.move(rest[:equals], nil)
	if equals > maxEquals || len(s.found) > 1<<maxEquals {
		equals, s.complete = 1, false
	}
	for subset := range 1 << equals {
		var back, out []*Pod
		for i, p := range rest[:equals] {
			if subset>>i&1 == 1 {
				back = append(back, p)
			} else {
				out = append(out, p)
			}
		}
		if s.move(back, s.node); s.fits() && !slices.ContainsFunc(out, s.couldStay) {
			s.reprieve(rest[equals:], slices.Concat(victims, out))
		}
		s.move(back, nil)
	}
}

func (s *victimSearch) couldStay(p *Pod) bool {
	s.cluster.Move(p, s.node)
	defer s.cluster.Move(p, nil)
	return s.fits()
}
