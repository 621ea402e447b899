package forecast

import (
	"cmp"
	"maps"
	"slices"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// doubts is what cannot be proved about an event without playing it.
type doubts struct {
	*scenario
	// beginning is the length of the trail before any step.
	beginning int
	crowd     *placement.Crowd
	// sure pods get a node and start in every course. Unsure ones may in some, or may preempt. All others never do.
	sure, unsure map[*pod]bool
	// threatened has, for each pod that may be preempted, one that may do it.
	threatened    map[*pod]*pod
	evictionOrder []*pod
}

func (s *scenario) doubts() *doubts {
	d := &doubts{scenario: s, beginning: len(s.trail), threatened: map[*pod]*pod{}}
	// A victim's replacement joins the crowd, and may have victims of its own.
	for known := -1; known < len(d.threatened)+len(s.involved); {
		known = len(d.threatened) + len(s.involved)
		d.weigh()
	}
	clear(s.dipped)

	// A budget is spent soonest on pods that do not come back. A webhook's own pods do most harm when they go first.
	harm := func(p *pod) int {
		switch {
		case !d.sure[p] || !p.healthy || p.unjudged.Cause != "":
			return 3
		case len(p.backs) > 0:
			return 2
		case len(p.follows) > 0 || slices.ContainsFunc(s.admission.webhooks, func(w *webhook) bool { return d.atRisk(w) && s.admission.guards(w, createPod, p) }):
			return 1
		}
		return 0
	}
	for _, p := range s.involved {
		if p.phase == leaving {
			d.evictionOrder = append(d.evictionOrder, p)
		}
		if p.workload.ready == 0 {
			s.dipped[p.workload] = true
		}
	}
	slices.SortStableFunc(d.evictionOrder, func(a, b *pod) int { return cmp.Compare(harm(b), harm(a)) })
	return d
}

// webhooksFirst is the other order that can be the worst: a webhook that is gone may refuse all later evictions. It is nil if none is at risk.
func (d *doubts) webhooksFirst() []*pod {
	first := slices.DeleteFunc(slices.Clone(d.evictionOrder), func(p *pod) bool { return !slices.ContainsFunc(p.backs, d.atRisk) })
	if len(first) == 0 {
		return nil
	}
	return append(first, d.evictionOrder...)
}

// atRisk reports whether the event may leave a webhook with no Ready pod.
func (d *doubts) atRisk(w *webhook) bool {
	return !slices.ContainsFunc(w.backends, func(p *pod) bool { return p.ready && !d.isInvolved[p] })
}

// away is a pod's state once it has left its node, and whether it could then look for another.
func (d *doubts) away(p *pod) (_ state, seeks bool) {
	switch p.phase {
	case unscheduled:
		return p.state, true
	case bound:
		return p.state, false
	case staying:
		return state{phase: deleted}, p.replaces != never && !p.pinned
	}
	next := d.deleted(p)
	_, evicted := d.evictedAfter(p)
	return next, (evicted || d.event == Drain) && (next.phase == unscheduled || p.replaces == atOnce || p.replaces == onceGone && !next.stuck)
}

func (d *doubts) weigh() {
	members := slices.Clone(d.involved)
	d.sure, d.unsure = map[*pod]bool{}, map[*pod]bool{}
	d.crowd = d.layout.NewCrowd(func(yield func(*placement.Pod, bool) bool) {
		for _, p := range members {
			if _, seeks := d.away(p); !yield(p.Pod, seeks && !p.pinned) {
				return
			}
		}
	})
	var unassured []*placement.Pod
	for _, p := range members {
		next, seeks := d.away(p)
		if p.phase == bound {
			d.unsure[p] = true // it waits for a volume
		}
		if p.pinned {
			d.sure[p] = seeks && d.event == Drain
		}
		if !d.crowd.Seeks(p.Pod) {
			continue
		}
		d.change(p, next)
		placed := d.crowd.Assured(p.Pod)
		if !placed {
			d.unsure[p] = true
			placed, unassured = d.crowd.AssuredByPreemption(p.Pod), append(unassured, p.Pod)
		}
		if d.sure[p] = placed && d.startsAnywhere(p); !d.sure[p] {
			d.unsure[p] = true
		}
		d.undo(d.beginning)
	}
	threatened := d.crowd.Threatened(unassured, func(q *placement.Pod) bool { return len(d.pods[q.Index].budgets) > 0 })
	for _, victim := range d.podsOf(slices.SortedFunc(maps.Keys(threatened), func(a, b *placement.Pod) int { return a.Index - b.Index })) {
		d.threatened[victim] = d.pods[threatened[victim.Pod].Index]
		d.involve(victim)
	}
	// A victim may leave more room than was needed, and a drain leaves room for pods that tolerate the cordon.
	for _, p := range d.queued {
		if len(d.threatened) > 0 || d.crowd.CouldTake(p.Pod, d.node) {
			d.involve(p)
		}
	}
}

func (d *doubts) startsAnywhere(p *pod) bool {
	return !slices.ContainsFunc(p.disks, func(shared *disk) bool { return shared.oneNode && (p.stuck || len(shared.users) > 1) }) &&
		(len(p.disks) == 0 || !slices.ContainsFunc(d.layout.Nodes, func(n *placement.Node) bool { return d.missingDriver(p, n) != "" && d.crowd.CouldTake(p.Pod, n) }))
}

// leftToChance reports whether another order of steps, or another choice of node, might spare a workload this harm.
func (d *doubts) leftToChance(f Finding) bool {
	return f.Cause == Webhook || slices.ContainsFunc(d.workloads[f.Workload].pods, func(p *pod) bool {
		return d.unsure[p] || d.threatened[p] != nil || d.isInvolved[p] && len(d.awaited(p)) > 0
	})
}

// awaited are the other involved pods that must be Ready for this one to be evicted or replaced.
func (d *doubts) awaited(p *pod) []*pod {
	awaited := slices.Clone(p.follows)
	if d.event == Drain {
		for _, b := range p.budgets {
			awaited = append(awaited, b.pods...)
		}
		if p.mayHandOver() {
			awaited = append(awaited, p.workload.pods...)
		}
	}
	return slices.DeleteFunc(awaited, func(q *pod) bool { return q == p || !d.isInvolved[q] })
}
