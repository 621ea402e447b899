package forecast

import (
	"cmp"
	"maps"
	"slices"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// forecast takes up to three looks.
//
//  1. It plays the likely course, in the worst order of evictions. That is the answer if each pod is sure of a place.
//  2. Otherwise it plays a course in which every pod without such a proof gets none. No real course is worse.
//  3. If those two differ, it tries every course. Where they are too many, the worse of the two stands.
func (s *scenario) forecast() []Finding {
	d := s.doubts()
	found := s.course(d, s.placeLikely)
	found.addReturns(s)
	if len(d.unsure)+len(d.threatened) > 0 {
		s.undo(d.beginning)
		feared := s.course(d, d.placeIfSure, d.preemptThreatened)
		s.undo(d.beginning)
		if maps.DeleteFunc(feared, found.has); len(feared) > 0 {
			s.search(d, found, feared)
		}
	}
	return found.sorted()
}

// course plays to the end, and says how things stand there.
func (s *scenario) course(d *doubts, place func(*pod) bool, first ...func()) findings {
	for _, step := range first {
		step()
	}
	s.play(d, place)
	return s.standing()
}

// play evicts all that can be evicted before it places anything, since a replacement may take any time.
func (s *scenario) play(d *doubts, place func(*pod) bool) {
	for moved := true; moved; {
		moved = false
		for _, p := range d.evictionOrder {
			if p.phase == leaving && s.kept(p).Cause == "" {
				s.change(p, s.deleted(p))
				moved = true
			}
		}
		for _, p := range slices.SortedStableFunc(slices.Values(s.involved), byPriority) {
			if s.seeking(p) && place(p) {
				moved = true
			}
			if p.phase == bound && s.stalled(p).Cause == "" {
				s.start(p)
				moved = true
			}
		}
	}
}

func (s *scenario) placeLikely(p *pod) bool {
	places := s.places(p, false)
	if len(places) > 0 {
		s.bind(p, places[0])
	}
	return len(places) > 0
}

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
	for known := -1; known < len(d.threatened); {
		known = len(d.threatened)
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

// atRisk reports whether the event may leave a webhook with no Ready pod.
func (d *doubts) atRisk(w *webhook) bool {
	return !slices.ContainsFunc(w.backends, func(p *pod) bool { return p.ready && !d.isInvolved[p] })
}

// away is a pod's state once it has left its node, and whether it could then look for another.
func (d *doubts) away(p *pod) (_ state, seeks bool) {
	switch p.phase {
	case unscheduled:
		return p.state, true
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
	for _, p := range members {
		next, seeks := d.away(p)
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
			placed = d.crowd.AssuredByPreemption(p.Pod)
			for _, victim := range d.podsOf(d.crowd.Threatened(p.Pod, func(q *placement.Pod) bool { return len(d.pods[q.Index].budgets) > 0 })) {
				d.threatened[victim] = cmp.Or(d.threatened[victim], p)
				d.involve(victim)
			}
		}
		if d.sure[p] = placed && d.startsAnywhere(p); !d.sure[p] {
			d.unsure[p] = true
		}
		d.undo(d.beginning)
	}
	// A victim may leave more room than was needed.
	for i := 0; len(d.threatened) > 0 && i < len(d.queued); i++ {
		d.involve(d.queued[i])
	}
}

func (d *doubts) startsAnywhere(p *pod) bool {
	return !slices.ContainsFunc(p.disks, func(shared *disk) bool { return shared.oneNode && (p.stuck || len(shared.users) > 1) }) &&
		(len(p.disks) == 0 || !slices.ContainsFunc(d.layout.Nodes, func(n *placement.Node) bool { return d.missingDriver(p, n) != "" && d.crowd.CouldTake(p.Pod, n) }))
}

func (d *doubts) preemptThreatened() {
	for _, p := range d.involved {
		if by := d.threatened[p]; by != nil {
			d.preempt(p, by, 0)
		}
	}
}

// placeIfSure starts a pod on no node in particular.
func (d *doubts) placeIfSure(p *pod) bool {
	if d.sure[p] {
		d.start(p)
	}
	return d.sure[p]
}
