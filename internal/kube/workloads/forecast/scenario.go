package forecast

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// The controller manager's defaults.
const (
	noticeAfter = 50 * time.Second
	// collectAfter is how often it removes the pods of a node that is out of service.
	collectAfter = 20 * time.Second
	detachAfter  = 6 * time.Minute
)

// scenario is one event while it is played. This file has its steps: what may happen to one pod next.
type scenario struct {
	*Cluster
	event Event
	node  *placement.Node
	// involved are the pods that the event has touched so far, in any course that was tried.
	involved   []*pod
	isInvolved map[*pod]bool
	// trail undoes the steps, and cleanup all else.
	trail   []change
	cleanup []func()
	// dipped are the workloads that have had no Ready pod at some moment.
	dipped map[*workload]bool
	// complete is false once a choice has been left untried.
	complete bool
}

type change struct {
	*pod
	before state
}

func (c *Cluster) newScenario(event Event, node *placement.Node) *scenario {
	return &scenario{Cluster: c, event: event, node: node, isInvolved: map[*pod]bool{}, dipped: map[*workload]bool{}, complete: true}
}

func (c *Cluster) begin(event Event, node *placement.Node) *scenario {
	s := c.newScenario(event, node)
	residents := c.podsOf(node.Pods)
	slices.SortFunc(residents, func(a, b *pod) int { return a.Index - b.Index })
	if event == Drain {
		c.layout.Cordon(node)
		s.beginMigrations(residents)
	} else {
		c.layout.Lose(node)
	}
	for _, p := range residents {
		if event != Drain || !p.undrained {
			s.change(p, state{phase: leaving, node: node, ready: p.ready && event == Drain})
		}
	}
	for _, p := range c.pending {
		s.involve(p)
	}
	return s
}

func (s *scenario) end() {
	s.undo(0)
	for _, restore := range slices.Backward(s.cleanup) {
		restore()
	}
	s.layout.Cordon(nil)
}

func (s *scenario) involve(p *pod) {
	if !s.isInvolved[p] {
		s.involved, s.isInvolved[p] = append(s.involved, p), true
	}
}

func (s *scenario) change(p *pod, next state) {
	s.involve(p)
	s.trail = append(s.trail, change{p, p.state})
	if s.set(p, next); p.workload.ready == 0 {
		s.dipped[p.workload] = true
	}
}

func (s *scenario) undo(length int) {
	for _, c := range slices.Backward(s.trail[length:]) {
		s.set(c.pod, c.before)
	}
	s.trail = s.trail[:length]
}

// kept is why a pod that is leaving cannot be deleted now. Its cause is empty if it can.
func (s *scenario) kept(p *pod) Reason {
	call := deletePod
	if s.event == Drain {
		call = evictPod
	}
	if w := s.admission.refuser(call, p); w != nil {
		return w.refusal()
	}
	if s.event != Drain {
		if _, evicted := s.evictedAfter(p); !evicted {
			return Reason{Cause: Toleration}
		}
		return Reason{}
	}
	if reason, decided := p.keptByKubeVirt(); decided {
		return reason
	}
	if s.handsOver(p) {
		return Reason{}
	}
	return p.refusal(s.node)
}

// evictedAfter is how long the taint eviction controller leaves a pod on the dead node.
func (s *scenario) evictedAfter(p *pod) (after time.Duration, ever bool) {
	taints := []string{corev1.TaintNodeUnreachable}
	if s.event == FencedLoss {
		taints = append(taints, corev1.TaintNodeOutOfService)
	}
	for _, key := range taints {
		taint := &corev1.Taint{Key: key, Effect: corev1.TaintEffectNoExecute}
		// Only the first toleration that matches counts.
		i := slices.IndexFunc(p.Spec.Tolerations, func(t corev1.Toleration) bool { return t.ToleratesTaint(logr.Discard(), taint, false) })
		if i < 0 {
			return 0, true
		}
		if seconds := p.Spec.Tolerations[i].TolerationSeconds; seconds != nil {
			if limit := time.Duration(min(max(*seconds, 0), 1<<32)) * time.Second; !ever || limit < after {
				after, ever = limit, true
			}
		}
	}
	return after, ever
}

// deleted is the state of a pod that has just been taken from the node of the event.
func (s *scenario) deleted(p *pod) state {
	if s.event == Drain {
		if p.migratesLive() {
			return state{phase: unscheduled, ready: p.ready}
		}
		return state{phase: deleted}
	}
	after, _ := s.evictedAfter(p)
	next := state{phase: deleted, since: noticeAfter + after}
	switch grace := p.Spec.TerminationGracePeriodSeconds; {
	case s.event == FencedLoss:
		next.since += collectAfter
	case grace == nil || *grace != 0:
		next.stuck = true
	case slices.ContainsFunc(p.disks, func(d *disk) bool { return d.oneNode }):
		next.since += detachAfter
	}
	return next
}

// unreplaced is why a deleted pod gets no successor now. Its cause is empty if it does.
func (s *scenario) unreplaced(p *pod) Reason {
	switch {
	case p.replaces == never:
		return Reason{Cause: NoController}
	case p.replaces == onceGone && p.stuck:
		return Reason{NotReplaced, ownerOf(p.Pod.Pod).Kind}
	}
	if i := slices.IndexFunc(p.follows, func(q *pod) bool { return !q.ready }); i >= 0 {
		return Reason{Order, p.follows[i].Name}
	}
	for _, call := range []request{createPod, bindPod} {
		if w := s.admission.refuser(call, p); w != nil {
			return w.refusal()
		}
	}
	return Reason{}
}

// seeking reports whether the scheduler may take the pod up now. A controller can be slow, so a replacement is made only then.
func (s *scenario) seeking(p *pod) bool {
	return p.phase == unscheduled || p.phase == deleted && s.unreplaced(p).Cause == ""
}

// places lists what the scheduler may do for a pod, the likeliest first. Without all, it is only that.
func (s *scenario) places(p *pod, all bool) (places []placement.Preemption) {
	if p.pinned {
		if s.event == Drain && p.home == s.node {
			return []placement.Preemption{{Node: s.node}}
		}
		return nil
	}
	outlook, best := s.layout.Outlook(p.Pod), -1.0
	for _, n := range s.layout.Nodes {
		if !outlook.Fits(n) {
			continue
		}
		if roominess := n.Roominess(p.Pod); roominess > best && !all {
			places, best = append(places[:0], placement.Preemption{Node: n}), roominess
		} else if all {
			places = append(places, placement.Preemption{Node: n})
		}
	}
	if len(places) > 0 {
		return places
	}
	for _, healthy := range []func(*budget) int{(*budget).mostHealthy, (*budget).leastHealthy} {
		found, complete := s.layout.Preemptions(p.Pod, s.protection(healthy))
		if !all {
			return found[:min(len(found), 1)]
		}
		s.complete = s.complete && complete
		for _, f := range found {
			if !slices.ContainsFunc(places, func(o placement.Preemption) bool { return o.Node == f.Node && slices.Equal(o.Victims, f.Victims) }) {
				places = append(places, f)
			}
		}
	}
	return places
}

func (s *scenario) bind(p *pod, place placement.Preemption) {
	next := p.state
	next.phase, next.node, next.since = bound, place.Node, max(p.since, s.webhooksBack(p))
	for _, victim := range s.podsOf(place.Victims) {
		s.preempt(victim, p, next.since)
	}
	s.change(p, next)
}

func (s *scenario) preempt(victim, by *pod, since time.Duration) {
	s.change(victim, state{phase: deleted, stuck: victim.stuck, preemptor: by, since: max(victim.since, since)})
}

// webhooksBack is when the last of the webhooks that must admit the pod got a Ready pod again.
func (s *scenario) webhooksBack(p *pod) (last time.Duration) {
	for _, w := range s.admission.webhooks {
		if ready := s.firstReady(w.backends); ready != nil && ready.since > last && s.admission.guards(w, createPod, p) {
			last = ready.since
		}
	}
	return last
}

func (s *scenario) firstReady(pods []*pod) (first *pod) {
	for _, p := range pods {
		if p.ready && (first == nil || p.since < first.since) {
			if first = p; p.since == 0 {
				break
			}
		}
	}
	return first
}

// stalled is why a bound pod does not start now. Its cause is empty if it does.
func (s *scenario) stalled(p *pod) Reason {
	if d := p.heldElsewhere(); d != nil {
		return Reason{VolumeAttached, d.Claim}
	}
	if driver := s.missingDriver(p, p.node); driver != "" {
		return Reason{NoDriver, driver}
	}
	return Reason{}
}

func (s *scenario) start(p *pod) {
	next := p.state
	next.phase, next.ready = running, cmp.Or(p.ready, p.healthy && p.unjudged.Cause == "")
	s.change(p, next)
}
