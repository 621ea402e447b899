package remediator

import (
	"context"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
)

// setupTarget runs the sequence of Jobs that makes two control-plane nodes a Pacemaker cluster.
type setupTarget struct{}

func (setupTarget) String() string { return "control-plane" }
func (setupTarget) action() Action { return setupAction }

func (r *Remediator) unfinishedSetup(l *ledger.Ledger, nodes []*corev1.Node, jobs []*batchv1.Job, now time.Time) []target {
	if l.Setup == nil || !r.opts.acts(setupAction) {
		return nil
	}
	controlPlane := cluster.ControlPlane(nodes)
	due := slices.ContainsFunc(l.Setup.Steps, func(s ledger.Step) bool { return needsLook(s.Job, jobs, now) }) ||
		cluster.SetupStateOf(l, controlPlane) == cluster.SetupRunning && firstUnready(controlPlane) == nil && nextStep(l.Setup) != nil ||
		noteChanges(l, controlPlane) // This changes only the loop's own copy.
	if !due {
		return nil
	}
	return []target{setupTarget{}}
}

func firstUnready(nodes []*corev1.Node) *corev1.Node {
	if i := slices.IndexFunc(nodes, func(n *corev1.Node) bool { return !cluster.NodeReady(n) }); i >= 0 {
		return nodes[i]
	}
	return nil
}

func nextStep(s *ledger.Setup) *ledger.Step {
	for _, step := range cluster.CurrentSteps(s) {
		if step.State == "" {
			return step
		}
	}
	return nil
}

// noteChanges records the way by which the control plane leaves its pair, and uses up an admin's annotations.
func noteChanges(l *ledger.Ledger, controlPlane []*corev1.Node) (changed bool) {
	s, members := l.Setup, cluster.MembersOf(controlPlane)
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
		case step.Phase == ledger.PhaseUpdate && step.State == ledger.JobSucceeded && l.ApprovedUID == string(cluster.Newcomer(s).UID):
			l.ApprovedUID, changed = "", true
		}
	}
	return changed
}

func (t setupTarget) reconcile(ctx context.Context, p *pass) error {
	if p.opts.Config.TwoNodeSetup == nil {
		p.report(notConfigured.because("The config has no twoNodeSetup"))
		return nil
	}
	l, err := p.readLedger(ctx)
	if err != nil {
		return err
	}
	controlPlane, err := readControlPlane(ctx, p.client)
	if err != nil {
		return err
	}
	if err := t.catchUp(ctx, p, l, controlPlane); err != nil {
		return err
	}
	if refusal, err := p.notOursToSetUp(ctx); err != nil || refusal != nil {
		if refusal != nil {
			p.report(*refusal)
		}
		return err
	}
	// One Job at a time, each on the ledger as the one before left it. A later ledger
	// may know of later nodes than these, so only the first turn may begin a sequence.
	for first := true; ; first = false {
		plan, stop := planOf(l, controlPlane, p.alerted && first)
		if plan == nil {
			if first && (p.alerted || stop.reason == awaitingApproval) {
				p.report(stop.about(p.reads.stored))
			}
			return nil
		}
		step := nextStep(plan)
		job := p.setupJob(plan, step, controlPlane)
		r := reservation{
			intent:  jobCreated.because("Created Job %s for phase %s on node %s", job.Name, step.Phase, job.Spec.Template.Spec.NodeName).about(p.reads.stored),
			account: string(setupAction), budget: p.opts.Config.TwoNodeSetup.Budget,
		}
		if created, err := p.launch(ctx, l, job, r, func(entry ledger.Job) { l.Setup, step.Job = plan, entry }); !created || err != nil {
			return err
		}
		if l, err = p.readLedger(ctx); err != nil {
			return err
		}
	}
}

// catchUp records what has happened since the last look, whether or not anything may start.
func (setupTarget) catchUp(ctx context.Context, p *pass, l *ledger.Ledger, controlPlane []*corev1.Node) error {
	if l.Setup == nil {
		return nil
	}
	changed := false
	for i := range l.Setup.Steps {
		step := &l.Setup.Steps[i]
		abandoned, err := p.follow(ctx, &step.Job)
		if err != nil {
			return err
		}
		if abandoned {
			l.Spent[string(setupAction)] = refund(l.Spent[string(setupAction)], step.ReservedAt)
			step.Job, changed = ledger.Job{}, true
		}
	}
	if noteChanges(l, controlPlane) || changed {
		return p.save(ctx)
	}
	return nil
}

// planOf returns a sequence that has a step to start now, or nil and the reason.
func planOf(l *ledger.Ledger, controlPlane []*corev1.Node, mayBegin bool) (*ledger.Setup, outcome) {
	plan, busy := l.Setup, inProgress.because("A setup Job has not finished")
	switch cluster.SetupStateOf(l, controlPlane) {
	case cluster.SetupTooFewNodes:
		return nil, tooFewNodes.because("Setup needs two control-plane nodes and finds %d", len(controlPlane))
	case cluster.SetupTooManyNodes:
		return nil, tooManyNodes.because("Setup needs two control-plane nodes and finds %d", len(controlPlane))
	case cluster.SetupPairRefused:
		return nil, pairRefused.because("This pair was not reached safely: go down to one node of the recorded pair, then up to two")
	case cluster.SetupFailed:
		at := slices.IndexFunc(plan.Steps, func(s ledger.Step) bool { return s.State == ledger.JobFailed })
		return nil, setupFailed.because("To retry, annotate the ledger with %s=%s", ledger.RetryAnnotation, plan.Steps[at].Name)
	case cluster.SetupAwaitingApproval:
		newcomer := cluster.Newcomer(plan)
		return nil, awaitingApproval.because("To let update-setup bring in node %s, annotate the ledger with %s=%s", newcomer.Name, ledger.ApproveAnnotation, newcomer.UID)
	case cluster.SetupDone:
		return nil, alreadyDone.because("Setup is done for this pair")
	case cluster.SetupNotStarted, cluster.SetupNodeReplaced:
		if !mayBegin || plan != nil && slices.ContainsFunc(plan.Steps, func(s ledger.Step) bool { return s.InFlight() }) {
			return nil, busy
		}
		plan, _ = cluster.PlanSetup(plan, cluster.MembersOf(controlPlane))
	}
	if nextStep(plan) == nil {
		return nil, busy
	}
	if node := firstUnready(controlPlane); node != nil {
		return nil, nodeNotReady.because("Node %s is not Ready", node.Name)
	}
	return plan, outcome{}
}

func readControlPlane(ctx context.Context, client *kube.Client) ([]*corev1.Node, error) {
	nodes, err := kube.List(ctx, client.Nodes, kube.Query[*corev1.Node]{Trim: func(node *corev1.Node) {
		addresses := node.Status.Addresses
		cluster.TrimNode(node)
		node.Status.Addresses = addresses
	}})
	if err != nil {
		return nil, fmt.Errorf("reading the nodes: %w", err)
	}
	return cluster.ControlPlane(nodes), nil
}

// notOursToSetUp fails if it cannot tell whether OpenShift's etcd operator is there.
func (p *pass) notOursToSetUp(ctx context.Context) (*outcome, error) {
	topology, err := p.readTopology(ctx)
	if err != nil {
		return nil, err
	}
	if topology != cluster.DualReplica {
		return new(notTwoNode.because("The topology is %q, not %s", topology, cluster.DualReplica)), nil
	}
	managed := new(operatorManaged.because("OpenShift's etcd operator sets this cluster up"))
	for _, name := range []string{cluster.EtcdNamespace, cluster.EtcdOperatorNamespace} {
		if namespace, err := kube.Find(ctx, p.client.Namespaces, name); err != nil {
			return nil, fmt.Errorf("looking for the etcd operator: %w", err)
		} else if namespace != nil {
			return managed, nil
		}
	}
	switch operator, err := kube.Find(ctx, p.client.ClusterOperators, cluster.EtcdClusterOperator); {
	case operator != nil:
		return managed, nil
	case err != nil && !p.client.Lacks(ctx, kube.ClusterOperatorResource, err):
		return nil, fmt.Errorf("looking for the etcd operator: %w", err)
	default:
		return nil, nil
	}
}
