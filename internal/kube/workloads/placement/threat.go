package placement

import (
	"cmp"
	"slices"
)

// Threatened has the pods outside the crowd that may be preempted by members that are not [Crowd.Assured], each with one that may do it.
// The scheduler spares a pod with a budget before others, so hasBudget tells those.
func (cr *Crowd) Threatened(unsure []*Pod, hasBudget func(*Pod) bool) map[*Pod]*Pod {
	threatened := map[*Pod]*Pod{}
	unsure = slices.DeleteFunc(slices.Clone(unsure), func(p *Pod) bool { return !cr.cluster.mayPreempt(p) })
	slices.SortStableFunc(unsure, func(a, b *Pod) int { return cmp.Compare(a.Priority, b.Priority) })
	for _, p := range unsure {
		for q := range p.Related() {
			if q.Priority < p.Priority && q.Node != nil && !cr.Has(q) && cr.CouldTake(p, q.Node) {
				threatened[q] = p
			}
		}
	}
	for _, n := range cr.cluster.Nodes {
		preemptors := slices.DeleteFunc(slices.Clone(unsure), func(p *Pod) bool { return !cr.CouldTake(p, n) || cr.roomForAll(p, n) })
		if len(preemptors) == 0 {
			continue
		}
		exposed := cr.exposedOn(n, preemptors, hasBudget)
		for _, p := range preemptors {
			if slices.ContainsFunc(exposed, func(q *Pod) bool { return threatened[q] == nil && q.Priority < p.Priority }) {
				for _, victim := range cr.victimsOf(p, n, exposed, hasBudget) {
					threatened[victim] = cmp.Or(threatened[victim], p)
				}
			}
		}
	}
	return threatened
}

// exposedOn lists a node's least important residents, as far as would be needed if each preemptor found it full, the least first.
func (cr *Crowd) exposedOn(n *Node, preemptors []*Pod, hasBudget func(*Pod) bool) []*Pod {
	residents := slices.DeleteFunc(slices.Clone(n.Pods), cr.Has)
	slices.SortFunc(residents, func(a, b *Pod) int { return cmp.Or(byImportance(b, a), a.Index-b.Index) })
	// They come in any order, so each is taken to be the largest.
	largest, taken := make(amounts, len(n.free)), 0
	for _, p := range preemptors {
		for _, r := range p.requests {
			if cr.total[r.resource] > n.free[r.resource] {
				largest[r.resource] = max(largest[r.resource], r.amount)
			}
		}
	}
	for _, p := range preemptors {
		for lacking := slices.Clone(largest); taken < len(residents) && residents[taken].Priority < p.Priority && slices.Max(lacking) > 0; taken++ {
			if !hasBudget(residents[taken]) {
				lacking.add(residents[taken], -1)
			}
		}
	}
	for taken > 0 && taken < len(residents) && byImportance(residents[taken-1], residents[taken]) == 0 {
		taken++
	}
	return residents[:taken]
}

// victimsOf spares a pod if there is room for all that outranks it, with the room of those that it outranks.
func (cr *Crowd) victimsOf(p *Pod, n *Node, exposed []*Pod, hasBudget func(*Pod) bool) (threatened []*Pod) {
	lesser := slices.DeleteFunc(slices.Clone(exposed), func(q *Pod) bool { return q.Priority >= p.Priority })
	free, given := slices.Clone(n.free), 0
	// arriving are the members that outrank the resident, whose room is taken from free.
	arriving := slices.DeleteFunc(slices.Clone(cr.seeking), func(q *Pod) bool { return q == p || q.Node == n || cr.cluster.barrier(q, n).Kind != None })
	for _, q := range arriving {
		free.add(q, -1)
	}
	for i, resident := range lesser {
		for ; byImportance(resident, lesser[given]) < 0; given++ {
			if !hasBudget(lesser[given]) {
				free.add(lesser[given], 1)
			}
		}
		// A newcomer is younger than any pod that has started. One that has not comes first in its priority.
		if i == 0 || resident.Priority != lesser[i-1].Priority || lesser[i-1].Started == JustStarted {
			arriving = slices.DeleteFunc(arriving, func(q *Pod) bool {
				outranked := !hasBudget(q) && (q.Priority < resident.Priority || q.Priority == resident.Priority && resident.Started != JustStarted)
				if outranked {
					free.add(q, 1)
				}
				return outranked
			})
		}
		if free.shortFor(p) >= 0 {
			threatened = append(threatened, resident)
		}
	}
	return threatened
}
