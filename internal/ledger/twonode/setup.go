// Package twonode says how far the setup of a two-node cluster is, and what comes next, from the ledger and the nodes.
package twonode

import (
	"cmp"
	"maps"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/ledger"
)

// Where OpenShift's etcd operator is installed, it sets up a two-node cluster itself.
// Its ClusterOperator and its namespaces all exist before its first Job does.
const (
	EtcdClusterOperator   = "etcd"
	EtcdNamespace         = "openshift-etcd"
	EtcdOperatorNamespace = "openshift-etcd-operator"
	// JobNameLabel is on every Job of that operator. IsOperatorJob tells which of them do the setup.
	JobNameLabel = "app.kubernetes.io/name"
	// JobComponentLabel is on its setup Jobs only from OpenShift 4.22 on.
	JobComponentLabel = "app.kubernetes.io/component"

	setupComponent = "two-node-fencing-setup"
)

var operatorJobPhases = map[string]ledger.Phase{
	"tnf-auth-job": ledger.PhaseAuth, "tnf-setup-job": ledger.PhaseForm, "tnf-fencing-job": "fencing",
	"tnf-update-setup-job": ledger.PhaseUpdate, "tnf-after-setup-job": ledger.PhaseAfter,
}

// IsOperatorJob reports whether a Job in EtcdNamespace with these labels is part of the etcd operator's setup.
func IsOperatorJob(labels map[string]string) bool {
	return operatorJobPhases[labels[JobNameLabel]] != "" || labels[JobComponentLabel] == setupComponent
}

// OperatorJobMarks are the label values of which each such Job has one.
func OperatorJobMarks() []string {
	return slices.AppendSeq([]string{setupComponent}, maps.Keys(operatorJobPhases))
}

// ActionLabel marks each Job that the remediator made, with the action's name.
const ActionLabel = "outrigger.local/action"

// Action is the name of the action that sets a pair up.
const Action = "two-node-setup"

// OperatorJobPhase returns the phase that one of the etcd operator's Jobs belongs to.
func OperatorJobPhase(job *batchv1.Job) ledger.Phase {
	return cmp.Or(operatorJobPhases[job.Labels[JobNameLabel]], "other")
}

// JobStateOf reads a Job's result. One that is deleted before it has any has failed.
func JobStateOf(job *batchv1.Job) ledger.JobState {
	holds := func(condition batchv1.JobConditionType) bool {
		return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
			return c.Type == condition && c.Status == corev1.ConditionTrue
		})
	}
	switch {
	case holds(batchv1.JobComplete):
		return ledger.JobSucceeded
	case holds(batchv1.JobFailed), job.DeletionTimestamp != nil:
		return ledger.JobFailed
	default:
		return ledger.JobCreated
	}
}

// JobObstacle is why a Job that has no result will not get one by itself.
type JobObstacle string

// The obstacles. A Job outlasts its deadline when its pod cannot be stopped, as on a dead node.
const (
	JobSuspended    JobObstacle = "Suspended"
	JobPastDeadline JobObstacle = "PastDeadline"
)

// JobObstacleOf returns "" for a Job that has ended or is on its way.
func JobObstacleOf(job *batchv1.Job, now time.Time) JobObstacle {
	// Kubernetes counts the deadline from the start, which a resumed Job gets anew.
	started, limit := cmp.Or(job.Status.StartTime, &job.CreationTimestamp), job.Spec.ActiveDeadlineSeconds
	switch {
	case JobStateOf(job) != ledger.JobCreated:
		return ""
	case job.Spec.Suspend != nil && *job.Spec.Suspend:
		return JobSuspended
	case limit != nil && now.Sub(started.Time).Seconds() > float64(*limit):
		return JobPastDeadline
	default:
		return ""
	}
}

// SetupState is how far two-node setup is for the current control plane.
type SetupState string

// The states.
const (
	SetupOperatorManaged  SetupState = "operator_managed"
	SetupTooFewNodes      SetupState = "too_few_nodes"
	SetupTooManyNodes     SetupState = "too_many_nodes"
	SetupNotStarted       SetupState = "not_started"
	SetupNodeReplaced     SetupState = "node_replaced"
	SetupPairRefused      SetupState = "pair_refused"
	SetupRunning          SetupState = "running"
	SetupAwaitingApproval SetupState = "awaiting_approval"
	SetupFailed           SetupState = "failed"
	SetupDone             SetupState = "done"
)

// SetupStates lists them all.
func SetupStates() []SetupState {
	return []SetupState{
		SetupOperatorManaged, SetupTooFewNodes, SetupTooManyNodes, SetupNotStarted, SetupNodeReplaced,
		SetupPairRefused, SetupRunning, SetupAwaitingApproval, SetupFailed, SetupDone,
	}
}

// MembersOf identifies nodes.
func MembersOf(nodes []*corev1.Node) []ledger.Member {
	members := make([]ledger.Member, len(nodes))
	for i, n := range nodes {
		members[i] = ledger.Member{Name: n.Name, UID: n.UID}
	}
	return members
}

// SetupStateOf compares the ledger with the result of ControlPlane.
func SetupStateOf(l *ledger.Ledger, controlPlane []*corev1.Node) SetupState {
	pair := MembersOf(controlPlane)
	switch {
	case len(pair) < 2:
		return SetupTooFewNodes
	case len(pair) > 2:
		return SetupTooManyNodes
	case l.Setup == nil:
		return SetupNotStarted
	case !slices.Equal(l.Setup.Pair, pair):
		switch next, ok := PlanSetup(l.Setup, pair); {
		case !ok:
			return SetupPairRefused
		case MiddleStep(next).Phase == ledger.PhaseForm:
			// The earlier pair never formed a cluster, so this is a first setup, and needs the same evidence.
			return SetupNotStarted
		default:
			return SetupNodeReplaced
		}
	}
	if slices.ContainsFunc(l.Setup.Steps, func(s ledger.Step) bool { return s.State == ledger.JobFailed }) {
		return SetupFailed
	}
	switch next := CurrentSteps(l.Setup); {
	case len(next) == 0:
		return SetupDone
	case next[0].Phase == ledger.PhaseUpdate && next[0].State == "" && l.ApprovedUID != string(Newcomer(l.Setup).UID):
		return SetupAwaitingApproval
	default:
		return SetupRunning
	}
}

// CurrentSteps returns the unfinished steps of the first phase that has any.
func CurrentSteps(s *ledger.Setup) []*ledger.Step {
	var steps []*ledger.Step
	for i := range s.Steps {
		if step := &s.Steps[i]; step.State != ledger.JobSucceeded && (len(steps) == 0 || steps[0].Phase == step.Phase) {
			steps = append(steps, step)
		}
	}
	return steps
}

// Newcomer returns the node that an update-setup sequence brings in.
func Newcomer(s *ledger.Setup) ledger.Member {
	if MiddleStep(s).Node == s.Pair[0].Name {
		return s.Pair[1]
	}
	return s.Pair[0]
}

// MiddleStep returns the step that forms or changes the cluster, and so says what kind of sequence s is.
func MiddleStep(s *ledger.Setup) ledger.Step {
	for _, step := range s.Steps {
		if step.Phase == ledger.PhaseForm || step.Phase == ledger.PhaseUpdate {
			return step
		}
	}
	return ledger.Step{}
}

// PlanSetup returns the sequence for a pair that follows previous, which may be nil. It refuses
// a pair in which no node is known to hold the cluster's data, or that was not reached by a safe way.
func PlanSetup(previous *ledger.Setup, pair []ledger.Member) (plan *ledger.Setup, ok bool) {
	middle := ledger.Step{Phase: ledger.PhaseForm}
	if holders := dataHolders(previous); len(holders) > 0 {
		survivor := slices.IndexFunc(pair, func(m ledger.Member) bool { return slices.Contains(holders, m) })
		inPlace := pair[0].Name == previous.Pair[0].Name && pair[1].Name == previous.Pair[1].Name
		if survivor < 0 || previous.SeenThree || !inPlace && !previous.SeenAlone {
			return nil, false
		}
		middle = ledger.Step{Phase: ledger.PhaseUpdate, Node: pair[survivor].Name}
	}
	round := 0
	if previous != nil {
		round = previous.Round + 1
	}
	return &ledger.Setup{Pair: pair, Round: round, Steps: []ledger.Step{
		{Phase: ledger.PhaseAuth, Node: pair[0].Name}, {Phase: ledger.PhaseAuth, Node: pair[1].Name},
		middle,
		{Phase: ledger.PhaseAfter, Node: pair[0].Name}, {Phase: ledger.PhaseAfter, Node: pair[1].Name},
	}}, true
}

// dataHolders returns the nodes that may be members of a Pacemaker cluster that s made or joined.
func dataHolders(s *ledger.Setup) []ledger.Member {
	if s == nil {
		return nil
	}
	switch middle := MiddleStep(s); {
	case middle.Phase == ledger.PhaseForm && middle.State == "" && middle.Retries == 0:
		return nil
	case middle.Phase == ledger.PhaseUpdate && middle.State != ledger.JobSucceeded:
		return slices.DeleteFunc(slices.Clone(s.Pair), func(m ledger.Member) bool { return m.Name != middle.Node })
	default:
		return s.Pair
	}
}
