package remediator

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/ledger"
)

// evictTarget spreads one ingress controller's pods. The node is empty when the loop calls.
type evictTarget struct{ controller, node string }

func (t evictTarget) String() string { return t.controller }
func (evictTarget) action() Action   { return evictAction }

// evictionStep is what an entry in the ledger calls for.
type evictionStep int

const (
	stepWait evictionStep = iota
	stepConfirm
	stepEvict
	stepGiveUp
	stepClose
)

// nextEviction is the state machine. For stepEvict it gives the node, and for stepWait the reason.
func (c EvictConfig) nextEviction(e *ledger.Eviction, pods cluster.Controller, nodes cluster.Nodes, now time.Time) (step evictionStep, node string, why outcome) {
	victim := slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return pod.UID == e.PodUID })
	switch e.State {
	case ledger.EvictionReserved:
		if !leaseOver(e.ReservedAt, now) {
			return stepWait, "", inProgress.because("The eviction of pod %s is under way", e.Pod)
		}
		if victim < 0 {
			return stepConfirm, "", why
		}
		return stepEvict, e.Node, why
	case ledger.EvictionBlocked:
		if now.Sub(e.ReservedAt) < c.RetryAfter.Duration {
			return stepWait, "", disruptionBudget.because("A disruption budget refused the eviction of pod %s", e.Pod)
		}
		return stepEvict, e.Node, why
	}
	if !replaced(e.Before, pods, now.Sub(e.ReservedAt) >= c.ReplacementTimeout.Duration) {
		return stepWait, "", awaitingReplacement.because("The replacement for pod %s is not Ready", e.Pod)
	}
	node = crowdedNode(pods, nodes, e.Node)
	switch surplus, _ := pods.ByNode()[node].Duplicates(now); {
	case node == "" || censusOf(pods).Pairs < e.Before.Pairs:
		return stepClose, "", why
	case e.State == ledger.EvictionGivenUp:
		return stepWait, "", givenUp(e)
	case e.Attempts >= c.MaxAttempts:
		return stepGiveUp, "", why
	case surplus == 0:
		return stepWait, "", awaitingReplacement.because("The replacement for pod %s shares a node too, but is too new to count", e.Pod)
	default:
		return stepEvict, node, why
	}
}

func givenUp(e *ledger.Eviction) outcome {
	return gaveUp.because("%d evictions have not spread the pods", e.Attempts)
}

func (r *Remediator) unfinishedEvictions(l *ledger.Ledger, controllers map[string]cluster.Controller, nodes []*corev1.Node, now time.Time) []target {
	var targets []target
	for name, e := range l.Evictions {
		if step, _, _ := r.opts.Config.EvictDuplicate.nextEviction(e, controllers[name], cluster.IndexNodes(nodes), now); step != stepWait {
			targets = append(targets, evictTarget{controller: name})
		}
	}
	return targets
}

func (t evictTarget) reconcile(ctx context.Context, p *pass) error {
	// The ledger is read first: if it still stands at the reservation, no eviction has come between.
	l, err := p.readLedger(ctx)
	if err != nil {
		return err
	}
	pods, err := p.readRouters(ctx, t.controller)
	if err != nil {
		return err
	}
	watched, err := p.nodes.List()
	if err != nil {
		return fmt.Errorf("watching nodes: %w", err)
	}
	nodes := cluster.IndexNodes(watched)
	for e := l.Evictions[t.controller]; e != nil; e = l.Evictions[t.controller] {
		step, node, done := p.opts.Config.EvictDuplicate.nextEviction(e, pods, nodes, p.now())
		switch step {
		case stepWait:
			p.report(done)
			return nil
		case stepEvict:
			return t.evictFrom(ctx, p, l, node, pods, nodes)
		case stepConfirm:
			e.State, e.Attempts = ledger.EvictionDone, e.Attempts+1
		case stepGiveUp:
			e.State, done = ledger.EvictionGivenUp, givenUp(e).about(nodes[e.Node])
		case stepClose:
			delete(l.Evictions, t.controller)
			done = spread.because("No more evictions are needed after that of pod %s", e.Pod)
		}
		if err := p.save(ctx); err != nil {
			return err
		}
		if step != stepConfirm {
			p.report(done)
		}
		if step == stepGiveUp {
			return nil
		}
	}
	if !p.alerted {
		return nil
	}
	return t.evictFrom(ctx, p, l, t.node, pods, nodes)
}

func (t evictTarget) evictFrom(ctx context.Context, p *pass, l *ledger.Ledger, node string, pods cluster.Controller, nodes cluster.Nodes) error {
	earlier := *cmp.Or(l.Evictions[t.controller], &ledger.Eviction{})
	victim, decision := chooseVictim(pods, node, nodes, p.now())
	if victim != nil {
		var err error
		if decision, err = p.findRoom(ctx, victim, pods, nodes); err != nil {
			return err
		}
	}
	if decision.reason != evicted {
		p.report(decision)
		if earlier.State != ledger.EvictionReserved && earlier.State != ledger.EvictionBlocked {
			return nil
		}
		withdraw(l, t.controller)
		return p.save(ctx)
	}

	entry := ledger.Eviction{
		State: ledger.EvictionReserved, Node: node, Pod: victim.Name, PodUID: victim.UID, Attempts: earlier.Attempts, Before: censusOf(pods),
	}
	r := reservation{intent: decision, account: string(evictAction), budget: p.opts.Config.EvictDuplicate.Budget, record: func(now time.Time) {
		entry.ReservedAt = now
		l.Evictions[t.controller] = new(entry)
	}}
	if earlier.State == ledger.EvictionReserved {
		r.replaces = earlier.ReservedAt
	}
	if granted, err := p.reserve(ctx, l, r); !granted {
		return err
	}
	result, err := t.evict(ctx, p, victim, decision, nodes)
	if err != nil {
		return err
	}
	p.report(result)
	return p.confirm(ctx, func(l *ledger.Ledger) {
		switch e := l.Evictions[t.controller]; {
		case e == nil || !e.ReservedAt.Equal(entry.ReservedAt):
		case result.reason == evicted:
			e.State, e.Attempts = ledger.EvictionDone, entry.Attempts+1
		case result.reason == disruptionBudget:
			e.State, l.Spent[r.account] = ledger.EvictionBlocked, refund(l.Spent[r.account], e.ReservedAt)
		default:
			withdraw(l, t.controller)
		}
	})
}

// evict looks at the pods once more, because finding room and reserving took time.
func (t evictTarget) evict(ctx context.Context, p *pass, victim *corev1.Pod, intent outcome, nodes cluster.Nodes) (outcome, error) {
	p.reads.routers = nil
	pods, err := p.readRouters(ctx, t.controller)
	if err != nil {
		return outcome{}, err
	}
	changed := notDuplicate.because("Pod %s changed before it could be evicted", victim.Name)
	if again, refusal := chooseVictim(pods, victim.Spec.NodeName, nodes, p.now()); again == nil {
		return refusal, nil
	} else if again.UID != victim.UID {
		return changed, nil
	}
	switch err := p.client.Evict(ctx, victim); {
	case err == nil:
		return intent, nil
	case apierrors.HasStatusCause(err, policyv1.DisruptionBudgetCause):
		return disruptionBudget.because("A disruption budget refused the eviction of pod %s", victim.Name).about(victim), nil
	case apierrors.IsNotFound(err), apierrors.IsConflict(err):
		return changed, nil
	default:
		return outcome{}, fmt.Errorf("evicting pod %s: %w", victim.Name, err)
	}
}

// withdraw takes back a reservation that evicted nothing, and keeps the count of those that did.
func withdraw(l *ledger.Ledger, controller string) {
	e, account := l.Evictions[controller], string(evictAction)
	l.Spent[account] = refund(l.Spent[account], e.ReservedAt)
	if e.State = ledger.EvictionDone; e.Attempts == 0 {
		delete(l.Evictions, controller)
	}
}
