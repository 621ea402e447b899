package placement

import (
	"iter"
	"slices"
)

// Crowd is pods that need nodes at about the same time. The scheduler takes them in any order and keeps no room for the next,
// so a pod that fits when it comes first may not when it comes last. A Crowd proves what holds whatever the scheduler chooses.
// Its proofs are bounds: what it cannot prove may still be true.
type Crowd struct {
	cluster *Cluster
	// seeking are the members that may get a node, and total is what they ask for.
	seeking []*Pod
	total   amounts
	// has and seeks go by the pod's index, and vacated by the node's.
	has, seeks, vacated []bool
	// walls are the domains that stay closed to a member wherever the others go.
	walls map[*Pod][]fence
}

// NewCrowd takes the pods that have no node or may leave theirs, and for each whether it would look for another.
func (c *Cluster) NewCrowd(members iter.Seq2[*Pod, bool]) *Crowd {
	cr := &Crowd{
		cluster: c, total: make(amounts, len(c.resources)), has: make([]bool, len(c.Pods)), seeks: make([]bool, len(c.Pods)), vacated: make([]bool, len(c.Nodes)),
		walls: map[*Pod][]fence{},
	}
	for p := range members {
		if cr.has[p.Index] = true; p.Node != nil {
			cr.vacated[p.Node.Index] = true
		}
	}
	for p, replaced := range members {
		cr.walls[p] = cr.wallsAround(p)
		if cr.seeks[p.Index] = replaced && slices.ContainsFunc(c.Nodes, func(n *Node) bool { return cr.CouldTake(p, n) }); cr.seeks[p.Index] {
			cr.seeking = append(cr.seeking, p)
			cr.total.add(p, 1)
		}
	}
	return cr
}

// Has reports whether the pod is a member.
func (cr *Crowd) Has(p *Pod) bool { return cr.has[p.Index] }

// Seeks reports whether the pod is a member that some node could take.
func (cr *Crowd) Seeks(p *Pod) bool { return cr.seeks[p.Index] }

// CouldTake reports whether some course of events might bring the pod to the node.
func (cr *Crowd) CouldTake(p *Pod, n *Node) bool {
	return (cr.cluster.Candidate(p, n) || cr.vacated[n.Index] && cr.cluster.barrier(p, n).Kind == None) &&
		(len(p.repelled)+len(p.spread) == 0 || !slices.ContainsFunc(cr.walls[p], func(f fence) bool { return f.closes(n) }))
}

func (cr *Crowd) wallsAround(p *Pod) (walls []fence) {
	movable := func(q *Pod) bool { return q == p || cr.Has(q) || q.Priority < p.Priority }
	for _, t := range p.repelled {
		walls = append(walls, fence{t, t.occupied(movable), false})
	}
	for _, s := range p.spread {
		// The pods that cannot move close a domain if they are too far ahead of one that the others cannot fill.
		least, most := make([]int32, s.size), make([]int32, s.size)
		for _, q := range s.pods {
			if q == p || q.DeletionTimestamp != nil {
				continue
			}
			if !movable(q) {
				if q.Node != nil && cr.cluster.counts(p, s, q.Node) {
					least[s.domain[q.Node.Index]]++
					most[s.domain[q.Node.Index]]++
				}
				continue
			}
			reached := make([]bool, s.size)
			for _, n := range cr.cluster.Nodes {
				if domain := s.domain[n.Index]; domain >= 0 && !reached[domain] && (n == q.Node || cr.cluster.barrier(q, n).Kind == None) {
					reached[domain] = true
					most[domain]++
				}
			}
		}
		walls = append(walls, fence{s.tie, cr.cluster.ahead(p, s, least, most), true})
	}
	return walls
}

// Assured reports whether a member that is on no node will find one as it is, whatever the others do.
func (cr *Crowd) Assured(p *Pod) bool {
	return cr.assured(p, cr.seeking, func(n *Node) amounts { return n.free })
}

// AssuredByPreemption is [Crowd.Assured] for a pod that may take the room of lesser ones.
func (cr *Crowd) AssuredByPreemption(p *Pod) bool {
	peers := slices.DeleteFunc(slices.Clone(cr.seeking), func(q *Pod) bool { return q.Priority < p.Priority })
	return cr.cluster.mayPreempt(p) && cr.assured(p, peers, func(n *Node) amounts {
		if !cr.cluster.volumesFit(p, n, cr.total) {
			return make(amounts, len(cr.total))
		}
		return n.freeAbove(p.Priority)
	})
}

// siege asks whether the other members could take every place from one pod.
type siege struct {
	*Crowd
	pod *Pod
	// others can take its room.
	others []*Pod
	freeOn func(*Node) amounts
}

// rivals are members that each close one domain to the pod by standing in it.
type rivals struct {
	*tie
	count int
}

func (cr *Crowd) assured(p *Pod, others []*Pod, freeOn func(*Node) amounts) bool {
	s, outlook := siege{cr, p, others, freeOn}, cr.cluster.outlook(p, cr.Has)
	var all []rivals
	for _, f := range outlook.fences {
		r := rivals{tie: f.tie}
		for _, q := range f.pods {
			if q != p && cr.seeks[q.Index] {
				r.count++
			}
		}
		switch {
		case r.count == 0:
		case f.Kind != Affinity:
			all = append(all, r)
		case !slices.Contains(f.occupied(cr.Has), true):
			return false // it must follow a member, wherever that goes
		}
	}
	if s.holds(s.open(outlook, nil, len(all) == 0), all) {
		return true
	}

	// A spread cannot close its emptiest domain, so it does no harm if every domain is sure to have a place.
	return slices.ContainsFunc(p.spread, func(rule spread) bool {
		counted, enough := cr.cluster.domains(p, rule)
		byDomain := make([][]*Node, rule.size)
		for _, n := range s.open(outlook, rule.tie, false) {
			if domain := rule.domain[n.Index]; domain >= 0 {
				byDomain[domain] = append(byDomain[domain], n)
			}
		}
		rest := slices.DeleteFunc(slices.Clone(all), func(r rivals) bool { return r.tie == rule.tie })
		for domain := 0; enough && domain < rule.size; domain++ {
			enough = !counted[domain] || s.holds(byDomain[domain], rest)
		}
		return enough
	})
}

// open lists the nodes that would take the pod now. With few, it stops at more than the others could fill.
func (s siege) open(outlook Outlook, except *tie, few bool) (open []*Node) {
	for _, n := range s.cluster.Nodes {
		if outlook.besidesRoom(n, except).Kind != None || s.freeOn(n).shortFor(s.pod) >= 0 {
			continue
		}
		if open = append(open, n); few && (len(open) > len(s.others) || s.roomForAll(s.pod, n)) {
			break
		}
	}
	return open
}

// roomForAll reports whether the pod would fit on the node after the whole crowd.
func (cr *Crowd) roomForAll(p *Pod, n *Node) bool {
	return !slices.ContainsFunc(p.requests, func(r request) bool { return max(cr.total[r.resource], r.amount) > n.free[r.resource] })
}

// Contested reports whether other members could take the pod's room on some node.
func (cr *Crowd) Contested(p *Pod) bool {
	return slices.ContainsFunc(cr.cluster.Nodes, func(n *Node) bool { return cr.CouldTake(p, n) && !cr.roomForAll(p, n) })
}

// holds reports whether one of the open nodes must stay open.
func (s siege) holds(open []*Node, all []rivals) bool {
	// It takes at least one pod to fill a node.
	if outlasts(open, all, float64(len(s.others)), func(*Node) float64 { return 1 }) {
		return true
	}
	// It also takes more than the node's slack in some resource. Measure each resource by the slack of all these nodes, and each
	// pod by its largest share. Any such measure is sound, and this one is exact when one resource is scarce.
	others := make([]*Pod, 0, len(s.others))
	asked, slack := make(amounts, len(s.total)), make(amounts, len(s.total))
	for _, q := range s.others {
		if q != s.pod && slices.ContainsFunc(open, func(n *Node) bool { return s.CouldTake(q, n) }) {
			others = append(others, q)
			asked.add(q, 1)
		}
	}
	scarce := make([]bool, len(s.total))
	for _, n := range open {
		free := s.freeOn(n)
		for _, r := range s.pod.requests {
			slack[r.resource] += free[r.resource] - r.amount
			scarce[r.resource] = scarce[r.resource] || asked[r.resource] > free[r.resource]-r.amount
		}
	}
	share := func(resource int, amount int64) float64 { return float64(amount) / float64(slack[resource]+1) }
	var weight float64
	for _, q := range others {
		var largest float64
		for _, r := range q.requests {
			if scarce[r.resource] {
				largest = max(largest, share(r.resource, r.amount))
			}
		}
		weight += largest
	}
	return outlasts(open, all, float64(len(others)), func(*Node) float64 { return 1 }) || outlasts(open, all, weight, func(n *Node) float64 {
		cost, free := weight+1, s.freeOn(n)
		for _, r := range s.pod.requests {
			if left := free[r.resource] - r.amount; asked[r.resource] > left {
				cost = min(cost, share(r.resource, left+1))
			}
		}
		return cost
	})
}

// outlasts reports whether filling the nodes costs more than the crowd has, after the rivals have closed the dearest domains.
func outlasts(open []*Node, all []rivals, crowd float64, cost func(*Node) float64) bool {
	var total float64
	costs := make([]float64, len(open))
	for i, n := range open {
		costs[i] = cost(n)
		total += costs[i]
	}
	for i, r := range all {
		// Anti-affinity among a workload's own pods is there twice, once each way.
		if slices.ContainsFunc(all[:i], func(other rivals) bool { return other.topology == r.topology && slices.Equal(other.pods, r.pods) }) {
			continue
		}
		byDomain := make([]float64, r.size)
		for i, n := range open {
			if domain := r.domain[n.Index]; domain >= 0 {
				byDomain[domain] += costs[i]
			}
		}
		slices.Sort(byDomain)
		for _, closed := range byDomain[max(0, r.size-r.count):] {
			total -= closed
		}
	}
	// Rounding must not pass for a margin.
	return total > crowd*(1+1e-12)+1e-12
}
