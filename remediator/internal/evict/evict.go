package evict

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Target is part of plan.Planner.
func (Planner) Target(t config.Trigger, a plan.Alert) plan.Target {
	k := words.Either(t.Alert == routers.alert, routers, deployments)
	return k.target(a.Labels[k.label], a.Labels[t.NodeLabel])
}

// work is one ingress controller or Deployment at one moment.
type work struct {
	Config
	key string
	// entry is zero if the ledger has none.
	entry ledger.Eviction
	pods  workloads.Controller
	nodes workloads.Nodes
	now   time.Time
}

// evictFrom is the decision of a state that wants a pod to leave a node.
type evictFrom func(node string) plan.Decision

// Unfinished is part of plan.Planner. No pods are watched, so the queue looks at each entry, ever less often.
func (p Planner) Unfinished(seen plan.Watched) (tasks []plan.Task) {
	if seen.Ledger == nil {
		return nil
	}
	for key, e := range seen.Ledger.Evictions {
		if w := (work{Config: p.Config, entry: *e, now: seen.Now}); !w.waits() {
			tasks = append(tasks, plan.Task{Target: kindOf(key).target(key, e.Node), Step: fmt.Sprint(e.State, e.Attempts, e.PodUID)})
		}
	}
	return tasks
}

// waits reports whether the entry is left to whoever reserved it, or to the disruption budget that refused it.
func (w work) waits() bool {
	return w.entry.State == ledger.EvictionReserved && !plan.LeaseOver(w.entry.ReservedAt, w.now) ||
		w.entry.State == ledger.EvictionBlocked && w.now.Sub(w.entry.ReservedAt) < w.RetryAfter.Duration
}

// Plan is part of plan.Planner.
func (p Planner) Plan(c plan.Cluster, r plan.Request) plan.Decision {
	entry, k := c.Ledger().Evictions[r.Key], kindOf(r.Key)
	switch {
	case entry == nil && r.Alert == nil:
		return plan.Decision{}
	case r.Alert != nil && r.Trigger.Alert != k.alert:
		return plan.Say(plan.BadAlert.Because("The alert does not name a Deployment as NAMESPACE/Deployment/NAME, or an ingress controller"))
	}
	pods, refusal := k.pods(p.Config, c, r.Key)
	w := work{p.Config, r.Key, *cmp.Or(entry, &ledger.Eviction{}), pods, workloads.IndexNodes(c.WatchedNodes()), c.Now()}
	switch {
	case refusal.Message != "" && entry != nil && !w.waits():
		return plan.Decision{Outcome: refusal, Record: w.forget}
	case refusal.Message != "":
		return plan.Say(refusal)
	case entry != nil:
		return w.next(func(node string) plan.Decision { return w.evict(c, node, r.Dry) })
	}
	node, notFound := plan.FindNode(c, r.Node())
	if node == nil {
		return plan.Say(notFound)
	}
	return w.evict(c, node.Name, r.Dry)
}

func (w work) forget(l *ledger.Ledger) { delete(l.Evictions, w.key) }

// next decides by the entry's state.
func (w work) next(evict evictFrom) plan.Decision {
	switch w.entry.State {
	case ledger.EvictionReserved:
		return w.whenReserved(evict)
	case ledger.EvictionBlocked:
		return w.whenBlocked(evict)
	case ledger.EvictionGivenUp:
		return w.whenGivenUp()
	default:
		return w.whenEvicted(evict)
	}
}

// whenReserved leaves the eviction to whoever reserved it, and after the lease finds out whether it happened.
func (w work) whenReserved(evict evictFrom) plan.Decision {
	switch {
	case w.waits():
		return plan.Say(plan.InProgress.Because("The eviction of pod %s is under way", w.entry.Pod))
	case !slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return pod.UID == w.entry.PodUID }):
		return plan.Decision{Record: w.becomes(ledger.EvictionDone, w.entry.Attempts+1)}
	default:
		return evict(w.entry.Node)
	}
}

// whenBlocked asks the disruption budget again after a while.
func (w work) whenBlocked(evict evictFrom) plan.Decision {
	if w.waits() {
		return plan.Say(blocked(w.entry.Pod))
	}
	return evict(w.entry.Node)
}

// whenEvicted tries again if the replacement has come and has not helped.
func (w work) whenEvicted(evict evictFrom) plan.Decision {
	if d, inVain := w.review(); !inVain {
		return d
	}
	if w.entry.Attempts >= w.MaxAttempts {
		return plan.Decision{Outcome: w.givenUp(), Record: w.becomes(ledger.EvictionGivenUp, w.entry.Attempts)}
	}
	crowded := crowdedNode(w.pods, w.nodes, w.entry.Node)
	if crowded == "" {
		// The spare node may be away for a moment, so the attempts stay counted.
		return plan.Say(noDestination.Because("The pods still share a node, and no other would take one now"))
	}
	if surplus, _ := w.pods.ByNode()[crowded].Duplicates(w.now); surplus == 0 {
		return plan.Say(awaitingReplacement.Because("The replacement for pod %s shares a node too, but is too new to count", w.entry.Pod))
	}
	return evict(crowded)
}

// whenGivenUp never evicts. It ends when something else has spread the pods.
func (w work) whenGivenUp() plan.Decision {
	if d, inVain := w.review(); !inVain {
		return d
	}
	return plan.Say(w.givenUp())
}

// review waits for the evicted pod's replacement, and closes the entry if the pods are then spread.
func (w work) review() (d plan.Decision, inVain bool) {
	overdue := w.now.Sub(w.entry.ReservedAt) >= w.ReplacementTimeout.Duration
	switch {
	case !replaced(w.entry.Before, w.pods, overdue):
		return plan.Say(awaitingReplacement.Because("The replacement for pod %s is not Ready", w.entry.Pod)), false
	case censusOf(w.pods).Pairs < w.entry.Before.Pairs:
		helped := spread.Because("No more evictions are needed after that of pod %s", w.entry.Pod)
		return plan.Decision{Outcome: helped, Record: w.forget}, false
	case asEvenAsCanBe(w.pods, w.nodes):
		return plan.Decision{Outcome: spread.Because("The pods are as evenly spread as the cluster's nodes allow"), Record: w.forget}, false
	default:
		return plan.Decision{}, true
	}
}

// evict starts an eviction if the node has a pod that may go and that has somewhere to go.
func (w work) evict(c plan.Cluster, node string, dry bool) plan.Decision {
	if dry && w.pending() {
		return plan.Decision{Record: w.withdraw}
	}
	victim, verdict := chooseVictim(w.pods, node, w.nodes, w.now)
	if victim != nil {
		verdict = kindOf(w.key).place(w, c, victim)
	}
	switch {
	case verdict.Reason == evicted:
		return w.start(victim, verdict)
	case w.pending():
		return plan.Decision{Outcome: verdict, Record: w.withdraw}
	default:
		return plan.Say(verdict)
	}
}

func (w work) start(victim *corev1.Pod, intent plan.Outcome) plan.Decision {
	changed := notDuplicate.Because("Pod %s changed before it could be evicted", victim.Name)
	// Finding room and reserving take time.
	recheck := func(c plan.Cluster) plan.Outcome {
		pods, refusal := kindOf(w.key).pods(w.Config, c, w.key)
		if refusal.Message != "" {
			return refusal
		}
		again, refusal := chooseVictim(pods, victim.Spec.NodeName, w.nodes, c.Now())
		if again != nil && again.UID != victim.UID {
			return changed
		}
		return refusal
	}
	reservation := ledger.Eviction{
		State: ledger.EvictionReserved, ReservedAt: w.now, Node: victim.Spec.NodeName, Pod: victim.Name, PodUID: victim.UID,
		Attempts: w.entry.Attempts, Before: censusOf(w.pods),
	}
	d := plan.Decision{
		Outcome: intent, Account: Name,
		Record:  func(l *ledger.Ledger) { l.Evictions[w.key] = new(reservation) },
		Change:  plan.Evict{Pod: victim, Recheck: recheck, Blocked: blocked(victim.Name).About(victim), Gone: changed},
		Confirm: w.confirm,
	}
	if w.entry.State == ledger.EvictionReserved {
		d.Replaces = w.entry.ReservedAt
	}
	return d
}

func (w work) confirm(l *ledger.Ledger, came plan.Reason) {
	switch e := l.Evictions[w.key]; {
	case e == nil || !e.ReservedAt.Equal(w.now):
		// The reservation is no longer ours.
	case came == evicted:
		e.State, e.Attempts = ledger.EvictionDone, w.entry.Attempts+1
	case came == disruptionBudget:
		e.State = ledger.EvictionBlocked
		l.Refund(Name, w.now)
	default:
		w.withdraw(l)
	}
}

// withdraw takes back a reservation that evicted nothing, and keeps the count of those that did.
func (w work) withdraw(l *ledger.Ledger) {
	e := l.Evictions[w.key]
	if e.State == ledger.EvictionReserved {
		l.Refund(Name, e.ReservedAt)
	}
	e.State = ledger.EvictionDone
	if e.Attempts == 0 {
		delete(l.Evictions, w.key)
	}
}

func (w work) becomes(state ledger.EvictionState, attempts int) func(*ledger.Ledger) {
	return func(l *ledger.Ledger) {
		l.Evictions[w.key].State, l.Evictions[w.key].Attempts = state, attempts
	}
}

// pending reports whether the entry's eviction has yet to happen.
func (w work) pending() bool {
	return w.entry.State == ledger.EvictionReserved || w.entry.State == ledger.EvictionBlocked
}

func (w work) givenUp() plan.Outcome {
	return gaveUp.Because("%d evictions have not spread the pods", w.entry.Attempts).About(w.nodes[w.entry.Node])
}

func blocked(pod string) plan.Outcome {
	return disruptionBudget.Because("A disruption budget refused the eviction of pod %s", pod)
}
