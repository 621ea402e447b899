package setup

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/launch"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Target is part of plan.Planner.
func (Planner) Target(config.Trigger, plan.Alert) plan.Target { return controlPlane }

// Unfinished is part of plan.Planner.
func (Planner) Unfinished(w plan.Watched) []plan.Task {
	if w.Ledger == nil || w.Jobs == nil {
		return nil
	}
	tasks, l := launch.Recorded(w, action), w.Ledger
	if l.Setup == nil {
		return tasks
	}
	pair, step := nodes.ControlPlane(w.Nodes), ""
	if at := slices.IndexFunc(l.Setup.Steps, func(s ledger.Step) bool { return launch.NeedsLook(s.Job, w.Jobs[s.Name], w.Now) }); at >= 0 {
		step = "follow " + l.Setup.Steps[at].Name
	} else if hasChanges(l, pair) {
		step = "note"
	} else if sequence, _ := sequenceOf(l, pair, false); sequence != nil && !w.Dry {
		step = "start " + jobName(sequence, sequence.Steps[nextStep(sequence)])
	} else {
		return tasks
	}
	return append(tasks, plan.Task{Target: controlPlane, Step: step})
}

// Plan is part of plan.Planner.
func (p Planner) Plan(c plan.Cluster, r plan.Request) plan.Decision {
	if d, found := launch.Free(c, r); found {
		return d
	}
	l := c.Ledger()
	if d := catchUp(c, l); d.Record != nil {
		return d
	}
	switch {
	case r.Alert == nil && r.Dry:
		return plan.Decision{}
	case p.Config == nil:
		return plan.Say(notConfigured.Because("The config has no twoNodeSetup"))
	case c.Topology() != nodes.DualReplica:
		return plan.Say(notTwoNode.Because("The topology is %q, not %s", c.Topology(), nodes.DualReplica))
	case c.HasEtcdOperator():
		return plan.Say(operatorManaged.Because("OpenShift's etcd operator sets this cluster up"))
	}
	pair := c.ControlPlane()
	sequence, stop := sequenceOf(l, pair, r.Alert != nil)
	switch {
	case sequence == nil && r.Alert == nil && stop.Reason != awaitingApproval:
		return plan.Decision{}
	case sequence == nil:
		return plan.Say(stop)
	case twonode.SetupStateOf(l, pair) == twonode.SetupNotStarted && !slices.Contains([]string{"", string(twonode.SetupNotStarted)}, r.Alert.Labels["state"]):
		// Only in the state not_started does the alert's rule look for evidence that there is no cluster.
		return plan.Say(noEvidence.Because("This would be a first setup, and the alert is about another sequence, so there may be a cluster already"))
	}
	at := nextStep(sequence)
	job := NewJob(p.Config, sequence, sequence.Steps[at], pair)
	intent := launch.Created.Because("Created Job %s for phase %s on node %s", job.Name, sequence.Steps[at].Phase, job.Spec.Template.Spec.NodeName)
	return launch.Start(job, intent, action, c.Now(), func(l *ledger.Ledger, entry ledger.Job) { l.Setup, sequence.Steps[at].Job = sequence, entry })
}

// catchUp records one thing that has happened since the last look, whether or not anything may start.
func catchUp(c plan.Cluster, l *ledger.Ledger) (d plan.Decision) {
	if l.Setup == nil {
		return d
	}
	for _, step := range l.Setup.Steps {
		var abandoned bool
		if d, abandoned = launch.Follow(c, step.Job); abandoned {
			d.Record = launch.Withdraw(action, step.Job)
		}
		if d.Record != nil {
			return d
		}
	}
	if pair := c.ControlPlane(); hasChanges(l, pair) {
		d.Record = func(l *ledger.Ledger) { noteChanges(l, pair) }
	}
	return d
}

func hasChanges(l *ledger.Ledger, nodes []*corev1.Node) bool {
	scratch := *l
	scratch.Setup = new(*l.Setup)
	scratch.Setup.Steps = slices.Clone(l.Setup.Steps)
	return noteChanges(&scratch, nodes)
}

// noteChanges records the way by which the control plane leaves its pair, and uses up an admin's annotations.
func noteChanges(l *ledger.Ledger, nodes []*corev1.Node) (changed bool) {
	s, members := l.Setup, twonode.MembersOf(nodes)
	alone, three := s.SeenAlone, s.SeenThree
	switch {
	case len(members) > 2:
		s.SeenAlone, s.SeenThree = false, true
	case len(members) == 1 && slices.Contains(s.Pair, members[0]):
		s.SeenAlone, s.SeenThree = true, false
	case slices.Equal(members, s.Pair):
		s.SeenAlone, s.SeenThree = false, false
	}
	changed = alone != s.SeenAlone || three != s.SeenThree
	retry := slices.ContainsFunc(s.Steps, func(step ledger.Step) bool { return step.State == ledger.JobFailed && step.Name == l.Retry })
	for i := range s.Steps {
		switch step := &s.Steps[i]; {
		case retry && step.State == ledger.JobFailed:
			step.Job, step.Retries, l.Retry, changed = ledger.Job{}, step.Retries+1, "", true
		case step.Phase == ledger.PhaseUpdate && step.State == ledger.JobSucceeded && l.ApprovedUID == string(twonode.Newcomer(s).UID):
			l.ApprovedUID, changed = "", true
		}
	}
	return changed
}

// nextStep returns the index of a step that may start, or -1.
func nextStep(s *ledger.Setup) int {
	for _, step := range twonode.CurrentSteps(s) {
		if step.State == "" {
			return slices.Index(s.Steps, *step)
		}
	}
	return -1
}

// sequenceOf returns a sequence that has a step to start now, or nil and the reason. Only an alert may begin one.
func sequenceOf(l *ledger.Ledger, all []*corev1.Node, mayBegin bool) (*ledger.Setup, plan.Outcome) {
	sequence, busy := l.Setup, plan.InProgress.Because("A setup Job has not finished")
	count := fmt.Sprintf("Setup needs two control-plane nodes and finds %d", len(all))
	switch twonode.SetupStateOf(l, all) {
	case twonode.SetupTooFewNodes:
		return nil, tooFewNodes.Because("%s", count)
	case twonode.SetupTooManyNodes:
		return nil, tooManyNodes.Because("%s", count)
	case twonode.SetupPairRefused:
		return nil, pairRefused.Because("This pair was not reached safely: go down to one node of the recorded pair, then up to two")
	case twonode.SetupFailed:
		return nil, setupFailed.Because("To retry, annotate the ledger with %s=%s", ledger.RetryAnnotation, failedStep(sequence).Name)
	case twonode.SetupAwaitingApproval:
		newcomer := twonode.Newcomer(sequence)
		return nil, awaitingApproval.Because("To let update-setup bring in node %s, annotate the ledger with %s=%s", newcomer.Name, ledger.ApproveAnnotation, newcomer.UID)
	case twonode.SetupDone:
		return nil, alreadyDone.Because("Setup is done for this pair")
	case twonode.SetupNotStarted, twonode.SetupNodeReplaced:
		if !mayBegin || sequence != nil && slices.ContainsFunc(sequence.Steps, func(s ledger.Step) bool { return s.InFlight() }) {
			return nil, busy
		}
		sequence, _ = twonode.PlanSetup(sequence, twonode.MembersOf(all))
	}
	if nextStep(sequence) < 0 {
		return nil, busy
	}
	if at := slices.IndexFunc(all, func(n *corev1.Node) bool { return !nodes.NodeReady(n) }); at >= 0 {
		return nil, plan.NodeNotReady.Because("Node %s is not Ready", all[at].Name)
	}
	return sequence, plan.Outcome{}
}
