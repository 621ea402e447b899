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

func (all findings) add(w *workload, f Finding) {
	if f.Workload = w.name; w.accepted && f.Outcome != Blocks && f.Outcome != Returns {
		f.Outcome = Accepted
	}
	if key := (findingKey{w.name, f.Outcome}); !all.has(key, f) {
		all[key] = f
	}
}

// sorted leaves out that a workload returns, if in some course it does not.
func (all findings) sorted() []Finding {
	list := slices.DeleteFunc(slices.Collect(maps.Values(all)), func(f Finding) bool {
		return f.Outcome == Returns && slices.ContainsFunc([]Outcome{Stops, Unjudged, Waits, Accepted}, func(o Outcome) bool { return all.has(findingKey{f.Workload, o}, f) })
	})
	order := Outcomes()
	slices.SortFunc(list, func(a, b Finding) int {
		return cmp.Or(slices.Index(order, a.Outcome)-slices.Index(order, b.Outcome), strings.Compare(a.Workload, b.Workload))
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

func (all findings) addReturns(s *scenario) {
	for w := range s.dipped {
		if first := s.firstReady(w.pods); w.serves && first != nil {
			all.add(w, Finding{Outcome: Returns, After: first.since, To: first.node.Name})
		}
	}
}

// outage explains a workload with no Ready pod. If one of its pods cannot be judged, that one may well be back.
func (s *scenario) outage(w *workload) Finding {
	var f Finding
	for _, p := range w.pods {
		if !p.healthy || p.home == nil {
			continue
		}
		reason, unjudged := s.down(p)
		switch {
		case unjudged && s.event != Drain:
			return Finding{Outcome: Unjudged, Reason: reason}
		case s.event == Drain && (unjudged || s.backWithNode(p, nil)):
			return Finding{Outcome: Waits, Reason: reason}
		case f.Outcome == "":
			f = Finding{Outcome: Stops, Reason: reason}
		}
	}
	return f
}

// down is why a pod that was Ready has no Ready successor.
func (s *scenario) down(p *pod) (_ Reason, unjudged bool) {
	if p.phase == leaving && p.unjudged.Cause != UnknownController {
		return s.kept(p), false
	}
	if p.phase == deleted {
		if reason := s.unreplaced(p); reason.Cause != "" {
			return reason, false
		}
	}
	switch {
	case p.unjudged.Cause != "":
		return p.unjudged, true
	case p.phase == bound:
		return s.stalled(p), false
	case p.preemptor != nil:
		return Reason{Preempted, p.preemptor.workload.name}, false
	case p.pinned:
		return Reason{Cause: NodeName}, false
	}
	obstacle := s.layout.Why(p.Pod)
	return Reason{obstacleCauses[obstacle.Kind], obstacle.Object}, false
}

// backWithNode reports whether a pod that is down would come back by itself once the drained node is uncordoned.
func (s *scenario) backWithNode(p *pod, waiting []*webhook) bool {
	if p.phase != deleted {
		return p.healthy && p.phase != bound
	}
	w := cmp.Or(s.admission.refuser(createPod, p), s.admission.refuser(bindPod, p))
	return p.healthy && p.replaces != never && (w == nil || !slices.Contains(waiting, w) && slices.ContainsFunc(w.backends, func(backend *pod) bool {
		return s.backWithNode(backend, append(slices.Clip(waiting), w))
	}))
}

// block says why a pod keeps the drain from ending, if it does.
func (s *scenario) block(p *pod) (f Finding, blocks bool) {
	f.Outcome = Blocks
	unjudged := false
	switch w := s.admission.refuser(deletePod, p); {
	case p.phase == staying:
		return f, false
	case p.phase == leaving:
		f.Reason = s.kept(p)
	case p.phase == unscheduled && p.ready: // a machine with nowhere to migrate to
		f.Reason, unjudged = s.down(p)
	case w != nil: // the kubelet may be too late to remove the pod
		f.Reason = Reason{Webhook, w.name}
	default:
		return f, false
	}
	if p.phase == leaving && f.Cause != Webhook && len(p.budgets) > 0 {
		b := p.budgets[0]
		f.Budget = b.Name
		// The budget would do, but for a replacement that does not come.
		if i := slices.IndexFunc(b.pods, func(q *pod) bool { return q.healthy && !q.ready }); i >= 0 && f.Cause == UnreadyPods {
			f.Reason, unjudged = s.down(b.pods[i])
		}
		if b.operator != "" && f.Cause != TwoBudgets {
			f.Reason = Reason{OperatorBudget, b.operator}
		}
	}
	if unjudged || f.Cause == OperatorBudget {
		f.Outcome = Unjudged
	}
	return f, true
}
