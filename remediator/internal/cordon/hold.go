package cordon

import (
	"path"
	"slices"
	"time"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	// maxHolds keeps the annotation small. An alert beyond them gets its turn when another resolves.
	maxHolds = 20
	// maxSpares bounds the nodes that are read for one decision.
	maxSpares = 25
)

var (
	joined       = plan.Acted.Reason("CordonShared")
	lastNode     = plan.Refused.Warning("LastNode")
	tooManyNodes = plan.Refused.Warning("TooManyNodes")
	updating     = plan.Refused.Reason("NodeUpdating")
)

func idOf(r plan.Request) string {
	return plan.Digest(r.Trigger.Name, r.Alert.Identity(r.Alert.LabelNames()...))
}

// resolve only notes the alert's end. The lift follows from that, also for a cordon that is still on its way.
func resolve(c plan.Cluster, r plan.Request, node *corev1.Node) (d plan.Decision) {
	id, memory := idOf(r), firingsKey.In(c.Ledger())
	end := plan.Later(r.Alert.StartsAt, r.Alert.EndsAt)
	record := ledger.AlertCordonOf(node)
	held := record != nil && slices.ContainsFunc(record.Holds, func(h ledger.Hold) bool { return h.ID == id })
	switch last, known := memory.Latest[id]; {
	case end.IsZero() || end.Sub(c.Now()) > plan.MaxClockSkew:
		return plan.Say(plan.BadAlert.Because("The resolved alert has no times, or ends in the future").About(node))
	case !end.After(last.ResolvedAt), !known && !held && (r.Dry || !end.After(memory.Forgotten)):
	default:
		d.Record = func(l *ledger.Ledger) { amend(l, id, func(f *firing) { f.ResolvedAt = end }) }
	}
	return d
}

// hold cordons the node for a firing alert, or lets the alert share the cordon that another has.
func (rule Rule) hold(c plan.Cluster, r plan.Request, node *corev1.Node) plan.Decision {
	own := ledger.Hold{Rule: rule.Name, Alert: rule.Alert, ID: idOf(r), StartsAt: r.Alert.StartsAt, MaxDuration: model.Duration(rule.MaxDuration.Duration)}
	if refusal := rule.refusal(c, *r.Alert, node, own); refusal.Message != "" {
		return plan.Say(refusal.About(node))
	}
	before, next := ledger.AlertCordonOf(node), &ledger.AlertCordon{At: c.Now().Truncate(time.Second)}
	why := cordoned.Because("Cordoned the node until the alert resolves, for at most %s", rule.MaxDuration)
	switch {
	case stands(node):
		next, why = new(*before), joined.Because("Our cordon now lasts until this alert resolves too")
	case !r.Dry:
		next.Pods = len(evictable(c.PodsOn(node.Name)))
	}
	next.Holds = append(slices.DeleteFunc(slices.Clone(next.Holds), func(h ledger.Hold) bool { return h.ID == own.ID }), own)
	d := plan.Decision{
		Outcome: why.About(node), Change: plan.Hold{Node: node, Record: next}, Account: path.Join(name, rule.Name),
		Record: func(l *ledger.Ledger) {
			if before != nil {
				remember(l, before.Holds)
			}
			amend(l, own.ID, func(f *firing) { *f = firing{rule.Name, node.Name, own.StartsAt, c.Now(), false, f.ResolvedAt} })
		},
		Confirm: func(l *ledger.Ledger, came plan.Reason) {
			if came == why.Reason {
				remember(l, []ledger.Hold{own})
			}
		},
	}
	if earlier := firingsKey.In(c.Ledger()).Latest[own.ID]; !earlier.Held {
		d.Replaces = earlier.ReservedAt
	}
	return d
}

func (rule Rule) refusal(c plan.Cluster, alert plan.Alert, node *corev1.Node, own ledger.Hold) plan.Outcome {
	var holds []ledger.Hold
	record, shared := ledger.AlertCordonOf(node), stands(node)
	if record != nil {
		holds = record.Holds
	}
	at := slices.IndexFunc(holds, func(h ledger.Hold) bool { return h.ID == own.ID })
	// A newer firing takes the place of its older one, so that the older one's end, arriving late, lifts nothing.
	renews := shared && at >= 0 && own.StartsAt.After(holds[at].StartsAt)
	had := at >= 0 && !own.StartsAt.After(plan.Later(holds[at].StartsAt, record.At)) || firingsKey.In(c.Ledger()).over(own.ID, own.StartsAt)
	switch fault := alert.Untimely(c.Now()); {
	case fault != "":
		return plan.BadAlert.Because("The alert %s", fault)
	case renews:
	case shared && (at >= 0 || len(holds) >= maxHolds):
		return alreadyCordoned.Because("The node is cordoned for %s", words.List(record.Alerts()))
	case had && guard.CordonOnce.On():
		return alreadyLifted.Because("This firing has had its cordon, or has ended")
	case node.Spec.Unschedulable && !shared:
		return foreignCordon.Because("Someone else has cordoned the node, and must lift that cordon")
	case inUpdate(node) && guard.Updating.On():
		return updating.Because("The node is being updated, and its update ends with an uncordon")
	case len(rule.otherNodes(c, node)) >= rule.MaxNodes && guard.MaxNodes.On():
		return tooManyNodes.Because("Rule %s has cordoned %s, and its maxNodes is %d", rule.Name, words.Some(rule.otherNodes(c, node)), rule.MaxNodes)
	case !shared && !hasSpare(c, node) && guard.LastNode.On():
		return lastNode.Because("No other Ready, schedulable node could take this one's pods")
	}
	return plan.Outcome{}
}

func inUpdate(node *corev1.Node) bool {
	u := nodes.UpdateOf(node)
	return u.Assigned() || u.AwaitsDrain()
}

// otherNodes lists those that the rule has taken out of service, or is about to.
func (rule Rule) otherNodes(c plan.Cluster, node *corev1.Node) (names []string) {
	for _, f := range firingsKey.In(c.Ledger()).Latest {
		if f.Rule == rule.Name && f.underWay(c.Now()) {
			names = append(names, f.Node)
		}
	}
	for _, other := range c.Cordoned() {
		if record := ledger.AlertCordonOf(other); record != nil && heldForAlerts(other) &&
			slices.ContainsFunc(record.Holds, func(h ledger.Hold) bool { return h.Rule == rule.Name }) {
			names = append(names, other.Name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == node.Name })
}

// hasSpare takes candidates from the watch, and believes none of them without a live read.
func hasSpare(c plan.Cluster, node *corev1.Node) bool {
	spoken := map[string]bool{}
	for _, f := range firingsKey.In(c.Ledger()).Latest {
		spoken[f.Node] = spoken[f.Node] || f.underWay(c.Now())
	}
	usable := func(other *corev1.Node) bool {
		return other != nil && !spoken[other.Name] && couldStandIn(other, node) && !inUpdate(other)
	}
	candidates := slices.DeleteFunc(slices.Clone(c.WatchedNodes()), func(other *corev1.Node) bool { return !usable(other) })
	return slices.ContainsFunc(candidates[:min(len(candidates), maxSpares)], func(other *corev1.Node) bool { return usable(c.Node(other.Name)) })
}

// couldStandIn is false for a node with a taint that the other lacks, as a control-plane node or an arbiter has beside a worker.
func couldStandIn(spare, node *corev1.Node) bool {
	return spare.Name != node.Name && nodes.NodeReady(spare) && !spare.Spec.Unschedulable && spare.DeletionTimestamp == nil &&
		!slices.ContainsFunc(spare.Spec.Taints, func(t corev1.Taint) bool {
			// The taint of a cordon outlasts it for a moment.
			return t.Effect != corev1.TaintEffectPreferNoSchedule && t.Key != corev1.TaintNodeUnschedulable &&
				!slices.ContainsFunc(node.Spec.Taints, func(own corev1.Taint) bool { return own.MatchTaint(&t) })
		})
}
