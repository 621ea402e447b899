package cordon

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	alertName = "OutriggerSingleNodeRebootPending"
	ledgerKey = ledger.Key[state]("cordon")
)

var (
	acknowledged       = plan.Acted.Reason("CordonAcknowledged")
	liftedOnRequest    = plan.Acted.Reason("UncordonedOnRequest")
	liftedAfterUpdate  = plan.Acted.Reason("UncordonedAfterUpdate")
	liftedAfterFailure = plan.Acted.Reason("UncordonedAfterFailure")
	liftedAfterLimit   = plan.Acted.Reason("UncordonedAfterTimeLimit")
	notSingleNode      = plan.Refused.Reason("NotSingleNode")
	notMidUpdate       = plan.Refused.Reason("NotMidUpdate")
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

// rebootStep names what is to be done for the single node's cordon with no alert, or is empty.
func (p Planner) rebootStep(w plan.Watched, node *corev1.Node) string {
	switch {
	case liftOf(node, w.Now, p.MaxDuration.Duration).Change != nil:
		return "lift"
	case len(w.Nodes) != 1 || w.Ledger == nil:
		return ""
	case !w.Dry && track(*ledgerKey.In(w.Ledger), node) != *ledgerKey.In(w.Ledger):
		return "track"
	case p.wanted(*ledgerKey.In(w.Ledger), node):
		return "cordon"
	default:
		return ""
	}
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

// planReboot keeps new pods off a single-node cluster's node while it updates.
func (p Planner) planReboot(c plan.Cluster, r plan.Request, node *corev1.Node) plan.Decision {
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
	case ownsReboot(node):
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
