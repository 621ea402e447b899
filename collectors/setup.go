package collectors

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	setupCatalog = &metric.Catalog{Title: "Two-node setup"}

	setupState = setupCatalog.Gauge("outrigger_two_node_setup_state",
		"1 for the state of setup for the current control plane, else 0: operator_managed, too_few_nodes, too_many_nodes, not_started, node_replaced, pair_refused, running, awaiting_approval, failed, done.",
		"state")
	setupJobs = setupCatalog.Gauge("outrigger_two_node_setup_jobs",
		"The sequence's Jobs, ours or the etcd operator's, by state: waiting, reserved, created, succeeded, failed. Zeros are left out.", "phase", "state")
)

// Setup reports the remediator's own sequence. Jobs are the remediator's; they show a result that it has yet to record.
func Setup(l *ledger.Ledger, all []*corev1.Node, jobs []*batchv1.Job) metric.Metrics {
	var out metric.Set
	current := *l
	if l.Setup != nil {
		setup := *l.Setup
		setup.Steps = slices.Clone(setup.Steps)
		current.Setup = &setup
		for i := range setup.Steps {
			step := &setup.Steps[i]
			if at := slices.IndexFunc(jobs, func(j *batchv1.Job) bool { return j.Name == step.Name }); at >= 0 && step.InFlight() {
				step.State = twonode.JobStateOf(jobs[at])
			}
			out.Add(setupJobs, 1, string(step.Phase), string(cmp.Or(step.State, "waiting")))
		}
	}
	putSetupState(&out, twonode.SetupStateOf(&current, nodes.ControlPlane(all)))
	return out.Metrics()
}

// OperatorSetup reports the Jobs of OpenShift's etcd operator, where that does the setup.
func OperatorSetup(jobs []*batchv1.Job) metric.Metrics {
	var out metric.Set
	putSetupState(&out, twonode.SetupOperatorManaged)
	for _, job := range jobs {
		// The operator deletes a Job in order to run it again.
		if twonode.IsOperatorJob(job.Labels) && job.DeletionTimestamp == nil {
			out.Add(setupJobs, 1, string(twonode.OperatorJobPhase(job)), string(twonode.JobStateOf(job)))
		}
	}
	return out.Metrics()
}

func putSetupState(out *metric.Set, current twonode.SetupState) {
	for _, state := range twonode.SetupStates() {
		out.PutBool(setupState, state == current, string(state))
	}
}
