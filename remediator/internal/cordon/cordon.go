// Package cordon keeps new pods off a single-node cluster's node while it updates.
package cordon

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	name      = "cordon"
	alertName = "OutriggerSingleNodeRebootPending"
	ledgerKey = ledger.Key[state]("cordon")
)

var (
	cordoned           = plan.Acted.Reason("Cordoned")
	acknowledged       = plan.Acted.Reason("CordonAcknowledged")
	liftedOnRequest    = plan.Acted.Reason("UncordonedOnRequest")
	liftedAfterUpdate  = plan.Acted.Reason("UncordonedAfterUpdate")
	liftedAfterFailure = plan.Acted.Reason("UncordonedAfterFailure")
	liftedAfterLimit   = plan.Acted.Reason("UncordonedAfterTimeLimit")
	recordCleared      = plan.Completed.Reason("RecordCleared")
	notSingleNode      = plan.Refused.Reason("NotSingleNode")
	notMidUpdate       = plan.Refused.Reason("NotMidUpdate")
	alreadyCordoned    = plan.Refused.Reason("AlreadyCordoned")
	foreignCordon      = plan.Refused.Reason("ForeignCordon")
	alreadyLifted      = plan.Refused.Reason("AlreadyLifted")
	rebootWon          = plan.Refused.Reason("RebootWon")
)

// state is what the ledger keeps. Ownership itself is recorded on the node.
type state struct {
	// Reserved is the update for which budget was last spent.
	Reserved   string    `json:"reserved,omitempty"`
	ReservedAt time.Time `json:"reservedAt,omitzero"`
	// Cordoned is the update during which the node was last seen cordoned, by anyone.
	Cordoned string `json:"cordoned,omitempty"`
	// Settled is what the node last ran while no update was under way.
	Settled string `json:"settled,omitempty"`
}

// Config is the action's block of the config file.
type Config struct {
	MaxDuration config.Duration `json:"maxDuration"`
	Budget      config.Budget   `json:"budget"`
	// Watch, which a flag sets, lets the node's own annotations start a cordon, with no alert.
	Watch bool `json:"-"`
}

// Defaults holds for what the file leaves out.
func Defaults() Config {
	return Config{MaxDuration: config.Duration{Duration: 30 * time.Minute}, Budget: config.Hourly(4)}
}

// Planner is the cordon action. A target's key is the node's name.
type Planner struct{ Config }

// Describe is part of plan.Planner.
func (p Planner) Describe() plan.Action {
	return plan.Action{
		Name: name,
		// The alert races a reboot, and comes with every update.
		Triggers: []config.Trigger{{Alert: alertName, NodeLabel: "node", Budget: p.Budget, Urgent: true, Routine: true}},
		Validate: func(f *config.Faults) {
			f.Duration("cordon.maxDuration", p.MaxDuration)
			f.Budget("cordon.budget", p.Budget)
		},
		Rights:     []plan.Right{{Role: name, Scope: plan.WholeCluster, Verb: "patch", Resource: "nodes"}},
		LedgerKeys: []ledger.Section{ledgerKey},
		Reasons: []plan.Reason{
			cordoned, acknowledged, liftedOnRequest, liftedAfterUpdate, liftedAfterFailure, liftedAfterLimit, recordCleared,
			plan.NodeNotFound, notSingleNode, notMidUpdate, alreadyCordoned, foreignCordon, alreadyLifted, rebootWon,
		},
		Status: status,
	}
}

func status(stored plan.Stored) (s plan.Status) {
	for _, node := range stored.Nodes {
		if Owns(node) {
			update, since := node.Annotations[ledger.CordonedForAnnotation], cordonedAt(node)
			s.InFlight = append(s.InFlight, plan.Work{Target: update, Object: "node/" + node.Name, State: "cordoned", Started: since})
		}
	}
	return s
}

// Target is part of plan.Planner.
func (Planner) Target(t config.Trigger, a plan.Alert) plan.Target {
	return plan.Target{Key: a.Labels[t.NodeLabel], Name: a.Describe(t.NodeLabel)}
}

// Unfinished is part of plan.Planner.
func (p Planner) Unfinished(w plan.Watched) (tasks []plan.Task) {
	for _, node := range w.Nodes {
		var step string
		switch {
		case LiftDue(node, w.Now, p.MaxDuration.Duration):
			step = "lift"
		case len(w.Nodes) != 1 || w.Ledger == nil:
			continue
		case !w.Dry && track(*ledgerKey.In(w.Ledger), node) != *ledgerKey.In(w.Ledger):
			step = "track"
		case p.wanted(*ledgerKey.In(w.Ledger), node):
			step = "cordon"
		default:
			continue
		}
		target := plan.Target{Key: node.Name, Name: fmt.Sprintf("{node=%q}", node.Name)}
		tasks = append(tasks, plan.Task{Target: target, Step: fmt.Sprint(step, nodes.UpdateOf(node), node.Spec.Unschedulable)})
	}
	return tasks
}

// wanted reports whether something other than an alert asks for a cordon.
func (p Planner) wanted(c state, node *corev1.Node) bool {
	u := nodes.UpdateOf(node)
	return u.CordonRequested() || u.RebootAhead() && !node.Spec.Unschedulable && c.Cordoned != u.ID() && (p.Watch || c.Reserved == u.ID())
}

// track returns what the ledger should say of the node's updates.
func track(c state, node *corev1.Node) state {
	switch u := nodes.UpdateOf(node); {
	case u.Assigned() && node.Spec.Unschedulable:
		c.Cordoned = u.ID()
	case !u.Assigned() && u.Current.Config != "":
		c = state{Settled: u.Current.String()}
	}
	return c
}

// Plan is part of plan.Planner.
func (p Planner) Plan(c plan.Cluster, r plan.Request) plan.Decision {
	node, notFound := plan.FindNode(c, r.Key)
	if node == nil {
		return plan.Say(notFound)
	}
	// This comes before any use of the ledger, so that a broken one cannot stop it.
	if lift := liftOf(node, c.Now(), p.MaxDuration.Duration); lift.Change != nil {
		if !r.Dry {
			lift.Confirm = rememberCordon(node)
		}
		return lift
	}
	l, u, alone := c.Ledger(), nodes.UpdateOf(node), c.Alone(node)
	single := alone && nodes.SingleNode([]*corev1.Node{node}, c.Topology()) != nil
	before := *ledgerKey.In(l)
	if after := track(before, node); alone && !r.Dry && after != before {
		d := plan.Decision{Record: func(l *ledger.Ledger) { *ledgerKey.In(l) = after }}
		// When the reboot wins there is often no alert at all, so the loss is counted from the node's new revision.
		if single && !l.Paused && before.Settled != "" && before.Settled != after.Settled && !u.Ends(before.Cordoned) {
			d.Outcome = rebootWon.Because("The update to %s ended before the node was cordoned", u.Current).About(node)
		}
		return d
	}
	var refusal plan.Outcome
	switch {
	case r.Alert == nil && !p.wanted(before, node):
		return plan.Decision{}
	case !single:
		refusal = notSingleNode.Because("This is not a single-node cluster")
	case !u.RebootAhead():
		refusal = notMidUpdate.Because("The node has no reboot ahead of it")
	case node.Spec.Unschedulable && u.CordonRequested():
		return plan.Decision{
			Outcome: acknowledged.Because("Told the machine config daemon that %s is done", u.Request).About(node),
			Change:  plan.Acknowledge{Node: node, Request: u.Request}, Account: name,
		}
	case Owns(node):
		refusal = alreadyCordoned.Because("The node is cordoned for this update")
	case node.Spec.Unschedulable:
		refusal = foreignCordon.Because("Someone else has cordoned the node, and must lift that cordon")
	case guard.CordonOnce.On() && (node.Annotations[ledger.CordonedForAnnotation] == u.ID() || before.Cordoned == u.ID()):
		refusal = alreadyLifted.Because("A cordon was lifted during this update")
	default:
		return start(c, node, u.ID())
	}
	return plan.Say(refusal.About(node))
}

// start never refunds: a replica whose patch lost may have replaced the reservation of the one whose patch won.
func start(c plan.Cluster, node *corev1.Node, update string) plan.Decision {
	d := plan.Decision{
		Outcome: cordoned.Because("Cordoned the node for the update from %s", update).About(node),
		Change:  plan.Cordon{Node: node, Update: update}, Account: name,
		Record: func(l *ledger.Ledger) {
			s := ledgerKey.In(l)
			s.Reserved, s.ReservedAt = update, c.Now()
		},
		Confirm: func(l *ledger.Ledger, came plan.Reason) {
			if came == cordoned {
				ledgerKey.In(l).Cordoned = update
			}
		},
	}
	if earlier := ledgerKey.In(c.Ledger()); earlier.Reserved == update && earlier.Cordoned != update {
		d.Replaces = earlier.ReservedAt
	}
	return d
}

// rememberCordon is for a cordon that the reboot kept from being confirmed. Its lift removes the only other record.
func rememberCordon(node *corev1.Node) func(*ledger.Ledger, plan.Reason) {
	return func(l *ledger.Ledger, _ plan.Reason) {
		if update := node.Annotations[ledger.CordonedForAnnotation]; update != "" && ledgerKey.In(l).Reserved == update {
			ledgerKey.In(l).Cordoned = update
		}
	}
}
