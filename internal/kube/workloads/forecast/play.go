package forecast

import (
	"maps"
	"slices"
)

// forecast takes up to three looks.
//
//  1. It plays the likely course, in the worst order of evictions. That is the answer if each pod is sure of a place.
//  2. Otherwise it plays a course in which no pod without such a proof gets one. No real course is worse.
//  3. If those two differ, or a harm may be bad luck, it tries every course. Where they are too many, what is feared is unjudged.
func (s *scenario) forecast() []Finding {
	d := s.doubts()
	found := s.course(d.evictionOrder, s.placeLikely)
	returning, feared := s.returning(), findings{}
	s.undo(d.beginning)

	if len(d.unsure)+len(d.threatened) > 0 {
		feared = d.worstCourse(d.evictionOrder, returning)
	}
	if order := d.webhooksFirst(); order != nil {
		feared.allow(d.worstCourse(order, returning))
	}
	maps.DeleteFunc(feared, found.has)
	avoidable := maps.Clone(found)
	maps.DeleteFunc(avoidable, func(_ findingKey, f Finding) bool {
		return !d.leftToChance(f) && !feared.concerns(s.workloads[f.Workload], Blocks)
	})
	if len(feared)+len(avoidable) > 0 {
		s.search(d, found, feared, avoidable, returning)
	}
	maps.Copy(found, returning)
	return s.sorted(found)
}

// course plays to the end, and says how things stand there. It evicts all that can be evicted before it places anything,
// since a replacement may take any time.
func (s *scenario) course(evictionOrder []*pod, place func(*pod) bool) findings {
	for moved := true; moved; {
		moved = false
		for _, p := range evictionOrder {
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
	return s.standing()
}

// worstCourse also adds to returning the workloads that it takes down for a while.
func (d *doubts) worstCourse(evictionOrder []*pod, returning findings) findings {
	defer d.undo(d.beginning)
	for _, p := range d.involved {
		if by := d.threatened[p]; by != nil {
			next, _ := d.away(by)
			d.preempt(p, by, next.since)
		} else if p.phase == bound {
			d.change(p, state{phase: unscheduled}) // another node may get its volume
		}
	}
	worst := d.course(evictionOrder, func(p *pod) bool {
		if d.sure[p] {
			d.start(p) // on no node in particular
		}
		return d.sure[p]
	})
	returning.allow(d.returning())
	return worst
}

func (s *scenario) placeLikely(p *pod) bool {
	places := s.places(p, false)
	if len(places) > 0 {
		s.bind(p, places[0])
	}
	return len(places) > 0
}
