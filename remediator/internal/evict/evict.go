package evict

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Target is part of plan.Planner.
func (Planner) Target(_ config.Trigger, a plan.Alert) plan.Target {
	return plan.Target{Key: a.Labels["ingresscontroller"], Name: a.Describe("ingresscontroller", "node")}
}

// work is one ingress controller at one moment.
type work struct {
	Config
	controller string
	// entry is zero if the ledger has none.
	entry ledger.Eviction
	pods  workloads.Controller
	nodes workloads.Nodes
	now   time.Time
}

// evictFrom is the decision of a state that wants a pod to leave a node.
type evictFrom func(node string) plan.Decision

// Unfinished is part of plan.Planner.
func (p Planner) Unfinished(seen plan.Watched) (tasks []plan.Task) {
	if seen.Ledger == nil || seen.Routers == nil {
		return nil
	}
	for controller, entry := range seen.Ledger.Evictions {
		w, from := work{p.Config, controller, *entry, seen.Routers[controller], workloads.IndexNodes(seen.Nodes), seen.Now}, ""
		// Choosing the pod takes live reads, so here it is enough to note the node.
		d := w.next(func(node string) plan.Decision {
			from = node
			return plan.Decision{}
		})
		if d.Record != nil || from != "" && (!seen.Dry || w.pending()) {
			begunBy := plan.Alert{Labels: map[string]string{"alertname": alertName, "ingresscontroller": controller, "node": entry.Node}}
			tasks = append(tasks, plan.Task{Target: p.Target(config.Trigger{}, begunBy), Step: fmt.Sprint(d.Name, entry.Attempts, from)})
		}
	}
	return tasks
}

// Plan is part of plan.Planner.
func (p Planner) Plan(c plan.Cluster, r plan.Request) plan.Decision {
	entry := c.Ledger().Evictions[r.Key]
	if entry == nil && r.Alert == nil {
		return plan.Decision{}
	}
	w := work{p.Config, r.Key, *cmp.Or(entry, &ledger.Eviction{}), c.Routers(r.Key), workloads.IndexNodes(c.WatchedNodes()), c.Now()}
	if entry != nil {
		return w.next(func(node string) plan.Decision { return w.evict(c, node, r.Dry) })
	}
	node, notFound := plan.FindNode(c, r.Node())
	if node == nil {
		return plan.Say(notFound)
	}
	return w.evict(c, node.Name, r.Dry)
}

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
	case !plan.LeaseOver(w.entry.ReservedAt, w.now):
		return plan.Say(plan.InProgress.Because("The eviction of pod %s is under way", w.entry.Pod))
	case !slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return pod.UID == w.entry.PodUID }):
		return plan.Decision{Record: w.becomes(ledger.EvictionDone, w.entry.Attempts+1)}
	default:
		return evict(w.entry.Node)
	}
}

// whenBlocked asks the disruption budget again after a while.
func (w work) whenBlocked(evict evictFrom) plan.Decision {
	if w.now.Sub(w.entry.ReservedAt) < w.RetryAfter.Duration {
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
	forget := func(l *ledger.Ledger) { delete(l.Evictions, w.controller) }
	switch {
	case !replaced(w.entry.Before, w.pods, overdue):
		return plan.Say(awaitingReplacement.Because("The replacement for pod %s is not Ready", w.entry.Pod)), false
	case censusOf(w.pods).Pairs < w.entry.Before.Pairs:
		helped := spread.Because("No more evictions are needed after that of pod %s", w.entry.Pod)
		return plan.Decision{Outcome: helped, Record: forget}, false
	case asEvenAsCanBe(w.pods, w.nodes):
		return plan.Decision{Outcome: spread.Because("The pods are as evenly spread as the cluster's nodes allow"), Record: forget}, false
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
		verdict = findRoom(c, victim, w.pods, w.nodes)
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
		again, refusal := chooseVictim(c.Routers(w.controller), victim.Spec.NodeName, w.nodes, c.Now())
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
		Record:  func(l *ledger.Ledger) { l.Evictions[w.controller] = new(reservation) },
		Change:  plan.Evict{Pod: victim, Recheck: recheck, Blocked: blocked(victim.Name).About(victim), Gone: changed},
		Confirm: w.confirm,
	}
	if w.entry.State == ledger.EvictionReserved {
		d.Replaces = w.entry.ReservedAt
	}
	return d
}

func (w work) confirm(l *ledger.Ledger, came plan.Reason) {
	switch e := l.Evictions[w.controller]; {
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
	e := l.Evictions[w.controller]
	if e.State == ledger.EvictionReserved {
		l.Refund(Name, e.ReservedAt)
	}
	e.State = ledger.EvictionDone
	if e.Attempts == 0 {
		delete(l.Evictions, w.controller)
	}
}

func (w work) becomes(state ledger.EvictionState, attempts int) func(*ledger.Ledger) {
	return func(l *ledger.Ledger) {
		l.Evictions[w.controller].State, l.Evictions[w.controller].Attempts = state, attempts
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
