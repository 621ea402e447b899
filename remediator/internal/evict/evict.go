package evict

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Targets is part of plan.Planner.
func (Planner) Targets(a plan.Alert) []plan.Target {
	return []plan.Target{{Key: a.Labels["ingresscontroller"], Name: a.Describe("ingresscontroller", "node")}}
}

// Unfinished is part of plan.Planner.
func (p Planner) Unfinished(w plan.Watched) (tasks []plan.Task) {
	if w.Ledger == nil || w.Routers == nil {
		return nil
	}
	for controller, e := range w.Ledger.Evictions {
		if d, from := p.next(controller, *e, w.Routers[controller], workloads.IndexNodes(w.Nodes), w.Now); d.Record != nil || from != "" && (!w.Dry || pending(*e)) {
			begunBy := plan.Alert{Labels: map[string]string{"alertname": alertName, "ingresscontroller": controller, "node": e.Node}}
			tasks = append(tasks, plan.Task{Target: p.Targets(begunBy)[0], Step: fmt.Sprint(d.Name, e.Attempts, from)})
		}
	}
	return tasks
}

// pending reports whether the entry's eviction has yet to happen.
func pending(e ledger.Eviction) bool {
	return e.State == ledger.EvictionReserved || e.State == ledger.EvictionBlocked
}

// next is the state machine. It returns a decision, or the node to evict from.
func (p Planner) next(controller string, e ledger.Eviction, pods workloads.Controller, nodes workloads.Nodes, now time.Time) (d plan.Decision, from string) {
	becomes := func(state ledger.EvictionState, attempts int) func(*ledger.Ledger) {
		return func(l *ledger.Ledger) {
			l.Evictions[controller].State, l.Evictions[controller].Attempts = state, attempts
		}
	}
	forget := func(l *ledger.Ledger) { delete(l.Evictions, controller) }
	givenUp := gaveUp.Because("%d evictions have not spread the pods", e.Attempts).About(nodes[e.Node])
	crowded, waited := crowdedNode(pods, nodes, e.Node), now.Sub(e.ReservedAt)
	switch surplus, _ := pods.ByNode()[crowded].Duplicates(now); {
	case e.State == ledger.EvictionReserved && !plan.LeaseOver(e.ReservedAt, now):
		d.Outcome = plan.InProgress.Because("The eviction of pod %s is under way", e.Pod)
	case e.State == ledger.EvictionReserved && !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.UID == e.PodUID }):
		d.Record = becomes(ledger.EvictionDone, e.Attempts+1)
	case e.State == ledger.EvictionBlocked && waited < p.RetryAfter.Duration:
		d.Outcome = blocked(e.Pod)
	case pending(e):
		from = e.Node
	case !replaced(e.Before, pods, waited >= p.ReplacementTimeout.Duration):
		d.Outcome = awaitingReplacement.Because("The replacement for pod %s is not Ready", e.Pod)
	case censusOf(pods).Pairs < e.Before.Pairs:
		d.Outcome, d.Record = spread.Because("No more evictions are needed after that of pod %s", e.Pod), forget
	case asEvenAsCanBe(pods, nodes):
		d.Outcome, d.Record = spread.Because("The pods are as evenly spread as the cluster's nodes allow"), forget
	case e.State == ledger.EvictionGivenUp:
		d.Outcome = givenUp
	case e.Attempts >= p.MaxAttempts:
		d.Outcome, d.Record = givenUp, becomes(ledger.EvictionGivenUp, e.Attempts)
	case crowded == "":
		// The spare node may be away for a moment, so the attempts stay counted.
		d.Outcome = noDestination.Because("The pods still share a node, and no other would take one now")
	case surplus == 0:
		d.Outcome = awaitingReplacement.Because("The replacement for pod %s shares a node too, but is too new to count", e.Pod)
	default:
		from = crowded
	}
	return d, from
}

func blocked(pod string) plan.Outcome {
	return disruptionBudget.Because("A disruption budget refused the eviction of pod %s", pod)
}

// Plan is part of plan.Planner.
func (p Planner) Plan(c plan.Cluster, r plan.Request) plan.Decision {
	controller, entry := r.Key, c.Ledger().Evictions[r.Key]
	if entry == nil && r.Alert == nil {
		return plan.Decision{}
	}
	pods, nodes, earlier := c.Routers(controller), workloads.IndexNodes(c.WatchedNodes()), *cmp.Or(entry, &ledger.Eviction{})
	var d plan.Decision
	var from string
	if entry != nil {
		if d, from = p.next(controller, earlier, pods, nodes, c.Now()); from == "" {
			return d
		}
	} else if node, notFound := plan.FindNode(c, r.Alert.Labels["node"]); node == nil {
		return plan.Say(notFound)
	} else {
		from = node.Name
	}
	takeBack := func(l *ledger.Ledger) { withdraw(l, controller) }
	if r.Dry && pending(earlier) {
		return plan.Decision{Record: takeBack}
	}
	victim, verdict := chooseVictim(pods, from, nodes, c.Now())
	if victim != nil {
		verdict = findRoom(c, victim, pods, nodes)
	}
	switch {
	case verdict.Reason == evicted:
		return start(controller, victim, verdict, earlier, censusOf(pods), nodes, c.Now())
	case pending(earlier):
		return plan.Decision{Outcome: verdict, Record: takeBack}
	default:
		return plan.Say(verdict)
	}
}

func start(controller string, victim *corev1.Pod, intent plan.Outcome, earlier ledger.Eviction, before ledger.Census, nodes workloads.Nodes, now time.Time) plan.Decision {
	changed := notDuplicate.Because("Pod %s changed before it could be evicted", victim.Name)
	// Finding room and reserving take time.
	recheck := func(c plan.Cluster) plan.Outcome {
		again, refusal := chooseVictim(c.Routers(controller), victim.Spec.NodeName, nodes, c.Now())
		if again != nil && again.UID != victim.UID {
			return changed
		}
		return refusal
	}
	d := plan.Decision{
		Outcome: intent, Account: Name,
		Change: plan.Evict{Pod: victim, Recheck: recheck, Blocked: blocked(victim.Name).About(victim), Gone: changed},
		Record: func(l *ledger.Ledger) {
			l.Evictions[controller] = &ledger.Eviction{
				State: ledger.EvictionReserved, ReservedAt: now, Node: victim.Spec.NodeName, Pod: victim.Name, PodUID: victim.UID,
				Attempts: earlier.Attempts, Before: before,
			}
		},
		Confirm: func(l *ledger.Ledger, came plan.Reason) {
			switch e := l.Evictions[controller]; {
			case e == nil || !e.ReservedAt.Equal(now):
			case came == evicted:
				e.State, e.Attempts = ledger.EvictionDone, earlier.Attempts+1
			case came == disruptionBudget:
				e.State = ledger.EvictionBlocked
				l.Refund(Name, now)
			default:
				withdraw(l, controller)
			}
		},
	}
	if earlier.State == ledger.EvictionReserved {
		d.Replaces = earlier.ReservedAt
	}
	return d
}

// withdraw takes back a reservation that evicted nothing, and keeps the count of those that did.
func withdraw(l *ledger.Ledger, controller string) {
	e := l.Evictions[controller]
	if e.State == ledger.EvictionReserved {
		l.Refund(Name, e.ReservedAt)
	}
	if e.State = ledger.EvictionDone; e.Attempts == 0 {
		delete(l.Evictions, controller)
	}
}
