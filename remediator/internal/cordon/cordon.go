// Package cordon keeps new pods off a node: one that a user's alert names, or a single node that is about to reboot.
// The two kinds of cordon have different field managers, so the API server keeps each from being taken for the other.
package cordon

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

const name = "cordon"

var (
	cordoned        = plan.Acted.Reason("Cordoned")
	recordCleared   = plan.Completed.Reason("RecordCleared")
	alreadyCordoned = plan.Refused.Reason("AlreadyCordoned")
	foreignCordon   = plan.Refused.Reason("ForeignCordon")
	alreadyLifted   = plan.Refused.Reason("AlreadyLifted")
)

// Planner is the cordon action. A target's key is the node's name.
type Planner struct {
	Config
	Rules []Rule
}

// Describe is part of plan.Planner.
func (p Planner) Describe() plan.Action {
	// This alert races a reboot, and comes with every update.
	reboot := config.Trigger{Alert: alertName, NodeLabel: "node", Budget: p.Budget, Urgent: true, Routine: true}
	return plan.Action{
		Name: name, Triggers: append([]config.Trigger{reboot}, p.ruleTriggers()...), TriggerList: "cordons", Validate: p.validate,
		Rights: []plan.Right{
			{Role: name, Scope: plan.WholeCluster, Verb: "patch", Resource: "nodes"},
			// These show whether a node has been drained.
			{Role: name, Scope: plan.WholeCluster, Verb: "list", Resource: "pods"},
			{Role: name, Scope: plan.WholeCluster, Verb: "list", Group: "policy", Resource: "poddisruptionbudgets"},
		},
		LedgerKeys: []ledger.Section{ledgerKey, firingsKey},
		Reasons: []plan.Reason{
			cordoned, recordCleared, plan.NodeNotFound, alreadyCordoned, foreignCordon, alreadyLifted,
			acknowledged, liftedOnRequest, liftedAfterUpdate, liftedAfterFailure, liftedAfterLimit, notSingleNode, notMidUpdate, rebootWon,
			joined, liftedOnResolve, liftedUnmended, liftedAsLast, leftToDrainer, stillHeld, plan.BadAlert, lastNode, tooManyNodes, updating,
		},
		Status: status,
	}
}

var states = map[ledger.CordonEnd]string{"": "cordoned", ledger.Expired: "lifted at its time limit", ledger.Drained: "left to whoever drained it"}

func status(stored plan.Stored) (s plan.Status) {
	for _, node := range stored.Nodes {
		work := plan.Work{Object: "node/" + node.Name, State: states[""]}
		switch record := ledger.AlertCordonOf(node); {
		case ownsReboot(node):
			work.Target, work.Started = node.Annotations[ledger.CordonedForAnnotation], cordonedAt(node)
		case record != nil && (record.Ended != "" || stands(node)):
			work.Target, work.State, work.Started = words.List(record.Alerts()), states[record.Ended], record.At
		default:
			continue
		}
		s.InFlight = append(s.InFlight, work)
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
		step := string(occasionOf(w, node))
		if step == "" {
			step = p.rebootStep(w, node)
		}
		if step != "" {
			target := plan.Target{Key: node.Name, Name: fmt.Sprintf("{node=%q}", node.Name)}
			tasks = append(tasks, plan.Task{Target: target, Step: fmt.Sprint(step, nodes.UpdateOf(node), node.Spec.Unschedulable, node.Annotations[ledger.AlertCordonAnnotation])})
		}
	}
	return tasks
}

func occasionOf(w plan.Watched, node *corev1.Node) occasion {
	return occasionFor(node, w.Nodes, w.Now, func() *ledger.Ledger { return w.Ledger })
}

// Plan is part of plan.Planner.
func (p Planner) Plan(c plan.Cluster, r plan.Request) plan.Decision {
	node, notFound := plan.FindNode(c, r.Key)
	if node == nil {
		return plan.Say(notFound)
	}
	if r.Alert != nil && r.Alert.Resolved {
		if d := resolve(c, r, node); d.Record != nil || d.Message != "" {
			return d
		}
		return release(c, node)
	}
	switch d := release(c, node); {
	case d.Change != nil:
		return d
	case r.Trigger.Name == "":
		return p.planReboot(c, r, node)
	default:
		return p.ruleOf(r.Trigger).hold(c, r, node)
	}
}

// Overdue reports whether a node has a cordon of ours, and whether that should have been lifted by now.
func (p Planner) Overdue(w plan.Watched, node *corev1.Node) (ours, overdue bool) {
	if stands(node) {
		return true, occasionOf(w, node) != ""
	}
	return ownsReboot(node), liftOf(node, w.Now, p.MaxDuration.Duration).Change != nil
}

// Undo returns a change that takes something of ours off a node, or nil. It is for a remediator that has stopped for good.
func Undo(c plan.Cluster, node *corev1.Node) plan.Change {
	switch ours := ownsReboot(node); {
	case ledger.AlertCordonOf(node) != nil:
		return plan.Release{Node: node, Uncordon: stands(node) && !drained(c, node)}
	case ours || hasRebootRecord(node):
		return plan.Lift{Node: node, Uncordon: ours}
	default:
		return nil
	}
}

// ownedBy reports whether the node is cordoned, and this field manager, and no other, owns spec.unschedulable.
func ownedBy(node *corev1.Node, manager string) bool {
	if !guard.Ownership.On() {
		return node.Spec.Unschedulable
	}
	return slices.Equal(nodes.CordonOwners(node), []string{manager})
}

// Trimmer returns what trims a stream of nodes, but for those whose cordon or record must be judged.
func Trimmer() func(*corev1.Node) {
	trim := nodes.NodeTrimmer()
	return func(node *corev1.Node) {
		if !node.Spec.Unschedulable && !hasRebootRecord(node) {
			trim(node)
		}
	}
}

// Config is the block cordon of the config file, which is for the single node.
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
