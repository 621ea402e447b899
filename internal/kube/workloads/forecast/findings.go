package forecast

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// findings has one for each workload and outcome.
type findings map[findingKey]Finding

type findingKey struct {
	workload string
	outcome  Outcome
}

func (all findings) has(key findingKey, _ Finding) bool {
	_, has := all[key]
	return has
}

func (all findings) concerns(w *workload, outcomes ...Outcome) bool {
	return slices.ContainsFunc(outcomes, func(o Outcome) bool { return all.has(findingKey{w.name, o}, Finding{}) })
}

func (all findings) block() bool {
	for key := range all {
		if key.outcome == Blocks {
			return true
		}
	}
	return false
}

func (all findings) add(w *workload, f Finding) {
	if f.Workload = w.name; w.accepted && f.Outcome != Blocks && f.Outcome != Returns {
		f.Outcome = Accepted
	}
	if key := (findingKey{w.name, f.Outcome}); !all.has(key, f) {
		all[key] = f
	}
}

// sorted leaves out that a workload returns, if in some course it does not.
func (s *scenario) sorted(all findings) []Finding {
	list := slices.DeleteFunc(slices.Collect(maps.Values(all)), func(f Finding) bool {
		return f.Outcome == Returns && all.concerns(s.workloads[f.Workload], Stops, Unjudged, Waits, Accepted)
	})
	slices.SortFunc(list, func(a, b Finding) int {
		return cmp.Or(a.Outcome.Compare(b.Outcome), strings.Compare(a.Workload, b.Workload))
	})
	return list
}

// standing is what is amiss at the end of a course.
func (s *scenario) standing() findings {
	all := findings{}
	for _, p := range s.involved {
		if s.event == Drain && p.home == s.node {
			if f, blocks := s.block(p); blocks {
				all.add(p.workload, f)
			}
		}
		if w := p.workload; w.serves && w.ready == 0 {
			all.add(w, s.outage(w))
		}
	}
	return all
}

// returning lists the workloads that have had no Ready pod in this course, and have one again.
func (s *scenario) returning() findings {
	all := findings{}
	for w := range s.dipped {
		if first := s.firstReady(w.pods); w.serves && first != nil {
			f := Finding{Outcome: Returns, After: first.since}
			if first.node != nil {
				f.To = first.node.Name
			}
			all.add(w, f)
		}
	}
	return all
}

// allow adds, as possible, what is not there yet.
func (all findings) allow(others findings) {
	for key, f := range others {
		if f.Possible = true; !all.has(key, f) {
			all[key] = f
		}
	}
}

// outage explains a workload with no Ready pod. If one of its pods cannot be judged, that one may well be back.
func (s *scenario) outage(w *workload) Finding {
	var f Finding
	for _, p := range w.pods {
		if !p.healthy || p.home == nil && s.event != Drain {
			continue
		}
		switch reason := s.down(p); {
		case s.event != Drain && reason.Cause.unjudged():
			return Finding{Outcome: Unjudged, Reason: reason}
		case s.event == Drain && (reason.Cause.unjudged() || s.backWithNode(p, nil)):
			return Finding{Outcome: Waits, Reason: reason}
		case f.Outcome == "":
			f = Finding{Outcome: Stops, Reason: reason}
		}
	}
	return f
}

// down is why a pod that was Ready has no Ready successor.
func (s *scenario) down(p *pod) Reason {
	if p.phase == leaving && p.unjudged.Cause != UnknownController {
		return s.kept(p)
	}
	if p.phase == deleted {
		if reason := s.unreplaced(p); reason.Cause != "" {
			return reason
		}
	}
	switch {
	case p.unjudged.Cause != "":
		return p.unjudged
	case p.phase == bound:
		return s.stalled(p)
	case p.preemptor != nil:
		return Reason{Preempted, p.preemptor.workload.name}
	case p.pinned:
		return Reason{Cause: NodeName}
	}
	obstacle := s.layout.Why(p.Pod)
	return Reason{obstacleCauses[obstacle.Kind], obstacle.Object}
}

// backWithNode reports whether nothing but a place keeps a pod down, which it may get once the drained node is uncordoned.
func (s *scenario) backWithNode(p *pod, waiting []*webhook) bool {
	if p.phase == bound || s.seeking(p) && s.stranded(p) {
		return false
	}
	if p.phase != deleted {
		return p.healthy
	}
	if slices.ContainsFunc(p.follows, func(q *pod) bool { return !q.ready && !s.backWithNode(q, waiting) }) {
		return false
	}
	w := cmp.Or(s.admission.refuser(createPod, p), s.admission.refuser(bindPod, p))
	return p.healthy && p.replaces != never && (w == nil || !slices.Contains(waiting, w) && slices.ContainsFunc(w.backends, func(backend *pod) bool {
		return s.backWithNode(backend, append(slices.Clip(waiting), w))
	}))
}

// stranded reports whether a pod would have no place even with the drained node back, as when the pod that it must be beside has moved.
func (s *scenario) stranded(p *pod) bool {
	for q := range p.Related() {
		if q.Node == nil && q.Spec.NodeName != "" {
			return false // that one may yet make it a place
		}
	}
	s.layout.Cordon(nil)
	defer s.layout.Cordon(s.node)
	return !p.pinned && len(s.places(p, false)) == 0
}

// block says why a pod keeps the drain from ending, if it does.
func (s *scenario) block(p *pod) (f Finding, blocks bool) {
	switch w := s.admission.refuser(deletePod, p); {
	case p.undrained:
		return f, false
	case p.phase == leaving:
		f = s.refused(p)
	case p.phase == unscheduled && p.ready: // a machine with nowhere to migrate to
		f.Reason = s.down(p)
	case w != nil: // the kubelet may be too late to remove the pod
		f.Reason = w.refusal()
	default:
		return f, false
	}
	if f.Outcome = Blocks; f.Cause.unjudged() {
		f.Outcome = Unjudged
	}
	return f, true
}

// refused explains an eviction that is never granted.
func (s *scenario) refused(p *pod) Finding {
	f := Finding{Reason: s.kept(p)}
	if len(p.budgets) == 0 || s.admission.refuser(evictPod, p) != nil {
		return f
	}
	b := p.budgets[0]
	f.Budget = b.Name
	// The budget would do, but for a replacement that does not come.
	var awaited []*pod
	if p.mayHandOver() {
		awaited = p.workload.pods
	} else if f.Cause == UnreadyPods {
		awaited = b.pods
	}
	if i := slices.IndexFunc(awaited, func(q *pod) bool { return q.healthy && !q.ready }); i >= 0 {
		f.Reason = s.down(awaited[i])
	}
	if i := slices.IndexFunc(awaited, func(q *pod) bool { return q.starting && !q.healthy }); i >= 0 {
		f.Reason = Reason{Starting, awaited[i].Name}
	}
	if b.operator != "" && f.Cause != TwoBudgets {
		f.Reason = Reason{OperatorBudget, b.operator}
	}
	return f
}
