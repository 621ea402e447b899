package forecast

import (
	"encoding/binary"
	"maps"
	"slices"
)

// These keep a forecast quick. Steps are for all of a cluster's events together.
const (
	maxSearchedPods = 16
	maxSearchSteps  = 3_000_000
)

// search tries every order and every choice of node for the pods that are in doubt.
type search struct {
	*doubts
	chosen []*pod
	seen   map[string]bool
	// steps is what may still be spent, in nodes looked at.
	steps           int
	found, returned findings
	// feared harms have been seen in no course so far, and avoidable ones in all.
	feared, avoidable findings
}

// search adds to found all that can happen of what is feared, and marks there what need not happen.
func (s *scenario) search(d *doubts, found, feared, avoidable, returning findings) {
	x := &search{
		doubts: d, chosen: d.entangled(avoidable), seen: map[string]bool{}, steps: maxSearchSteps / len(s.layout.Nodes),
		found: found, returned: returning, feared: feared, avoidable: avoidable,
	}
	clear(s.dipped)
	if seekers := slices.DeleteFunc(slices.Clone(x.chosen), func(p *pod) bool { return p.phase == staying || !d.crowd.Seeks(p.Pod) }); len(seekers) > maxSearchedPods {
		s.complete = false
	} else {
		x.explore()
	}
	if s.complete {
		return
	}
	// No course has shown these harms, and nothing has ruled them out.
	for _, f := range feared {
		if f.Reason, f.Budget = (Reason{Cause: Contention}), ""; f.Outcome == Blocks || f.Outcome == Stops && s.event != Drain {
			f.Outcome = Unjudged
		}
		found.allow(findings{{f.Workload, f.Outcome}: f})
	}
	x.escaped(findings{})
}

// escaped marks as only possible each avoidable harm that a course does not have.
func (x *search) escaped(course findings) {
	for key, f := range x.avoidable {
		if !course.has(key, f) {
			f.Possible = true
			x.found[key] = f
			delete(x.avoidable, key)
		}
	}
}

// entangled lists the unsure pods, and all whose steps can change their fate. The others can take theirs at the end.
func (d *doubts) entangled(avoidable findings) []*pod {
	chosen := maps.Clone(d.unsure)
	for _, p := range d.involved {
		if d.threatened[p] != nil || slices.ContainsFunc(p.backs, d.atRisk) || avoidable.concerns(p.workload, Outcomes()...) {
			chosen[p] = true
		}
		if d.unsure[p] && d.crowd.Contested(p.Pod) {
			return slices.Clone(d.involved)
		}
	}
	for known := 0; known < len(chosen); {
		known = len(chosen)
		for _, p := range d.involved {
			for _, q := range d.peers(p) {
				if chosen[p] || chosen[q] {
					chosen[p], chosen[q] = true, true
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(d.involved), func(p *pod) bool { return !chosen[p] })
}

// peers are the involved pods on which one of a pod's steps depends, room and webhooks aside.
func (d *doubts) peers(p *pod) []*pod {
	peers := slices.Concat(d.podsOf(slices.Collect(p.Related())), d.awaited(p))
	for _, shared := range p.disks {
		peers = append(peers, shared.users...)
	}
	return slices.DeleteFunc(peers, func(q *pod) bool { return q == p || !d.isInvolved[q] })
}

// over is never early for a drain that may block, since what is spared by a refusal in the worst course may be harmed in another.
func (x *search) over() bool {
	return !x.complete || len(x.feared)+len(x.avoidable) == 0 && !x.found.block()
}

func (x *search) explore() {
	defer x.undo(len(x.trail))
	// A pod that shares no disk loses nothing by starting at once: whatever waits for it may still wait.
	for _, p := range x.chosen {
		if p.phase == bound && x.stalled(p).Cause == "" && !slices.ContainsFunc(p.disks, func(d *disk) bool { return len(d.users) > 1 }) {
			x.start(p)
		}
	}
	key := x.key()
	if x.seen[key] {
		return
	}
	x.seen[key] = true
	if x.steps -= len(x.layout.Nodes) * len(x.chosen); x.steps < 0 {
		x.complete = false
	}

	ended := true
	try := func(step func()) {
		if ended = false; !x.over() {
			defer x.undo(len(x.trail))
			step()
			x.explore()
		}
	}
	for _, p := range x.chosen {
		switch {
		case p.phase == leaving && x.kept(p).Cause == "":
			try(func() { x.change(p, x.deleted(p)) })
		case p.phase == bound && x.stalled(p).Cause == "":
			try(func() { x.start(p) })
		case x.seeking(p):
			for _, place := range x.places(p, true) {
				try(func() { x.bind(p, place) })
			}
		}
	}
	if ended {
		course := x.course(x.evictionOrder, x.placeLikely)
		x.found.allow(course)
		x.returned.allow(x.returning())
		x.escaped(course)
		maps.DeleteFunc(x.feared, course.has)
	}
}

func (x *search) key() string {
	var key []byte
	for _, p := range x.chosen {
		node := 0
		if p.node != nil {
			node = p.node.Index + 1
		}
		key = binary.AppendUvarint(append(key, byte(p.phase)), uint64(node))
	}
	return string(key)
}
