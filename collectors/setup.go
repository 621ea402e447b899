package collectors

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var setupSource = Source{
	Name: SetupName, RunsWhen: "the topology is DualReplica",
	Needs: []*snapshot.Need{
		infrastructure.Need, allNodes.Need, etcdOperator.Need, etcdNamespace.Need, etcdOperatorNamespace.Need,
		operatorJobs.Need, ownJobs.Need, storedLedger.Need,
	},
	Catalogs: []*metric.Catalog{setupCatalog},
	Collect:  collectSetup, Gaps: setupGaps,
}

var (
	etcdOperator = clusterOperators.Named(twonode.EtcdClusterOperator)

	namespaces = snapshot.Declare[*corev1.Namespace](snapshot.Need{
		Resource: corev1.SchemeGroupVersion.WithResource("namespaces"), List: &corev1.NamespaceList{},
	}, nil)
	etcdNamespace, etcdOperatorNamespace = namespaces.Named(twonode.EtcdNamespace), namespaces.Named(twonode.EtcdOperatorNamespace)

	operatorJobs = setupJobsIn(snapshot.Fixed(snapshot.Selection{
		Namespace: twonode.EtcdNamespace, Labels: twonode.JobNameLabel, Marks: twonode.OperatorJobMarks(),
	}), snapshot.Evidence(SetupName))
	ownJobs = setupJobsIn(func(c snapshot.Cluster) snapshot.Selection {
		return snapshot.Selection{Namespace: c.Namespace, Labels: twonode.ActionLabel + "=" + twonode.Action, Marks: []string{twonode.ActionLabel}}
	})

	storedLedger = snapshot.Declare[*corev1.ConfigMap](snapshot.Need{
		Resource: corev1.SchemeGroupVersion.WithResource("configmaps"), List: &corev1.ConfigMapList{},
		Select: func(c snapshot.Cluster) snapshot.Selection {
			return snapshot.Selection{Namespace: c.Namespace, Name: ledger.Name, Marks: []string{ledger.Name}}
		},
		Evidence: []snapshot.Evidence{snapshot.Evidence(SetupName)},
		Fields: snapshot.Fields{
			"metadata": snapshot.Metadata.With("annotations", snapshot.Keep(ledger.PausedAnnotation, ledger.ApproveAnnotation, ledger.RetryAnnotation)),
			"data":     nil,
		},
	}, nil)
)

func setupJobsIn(selection func(snapshot.Cluster) snapshot.Selection, evidence ...snapshot.Evidence) snapshot.Of[*batchv1.Job] {
	return snapshot.Declare[*batchv1.Job](snapshot.Need{
		Resource: batchv1.SchemeGroupVersion.WithResource("jobs"), List: &batchv1.JobList{}, Select: selection, Evidence: evidence,
		Fields: snapshot.Fields{
			"metadata": snapshot.Metadata.With("labels", snapshot.Keep(twonode.JobNameLabel, twonode.JobComponentLabel, twonode.ActionLabel)),
			"status":   {"conditions": snapshot.Conditions},
		},
	}, nil)
}

var (
	setupCatalog = &metric.Catalog{Title: "Two-node setup"}

	setupState = setupCatalog.Gauge("outrigger_two_node_setup_state",
		"1 for the state of setup for the current control plane, else 0: operator_managed, too_few_nodes, too_many_nodes, not_started, node_replaced, pair_refused, running, awaiting_approval, failed, done.",
		"state")
	setupJobs = setupCatalog.Gauge("outrigger_two_node_setup_jobs",
		"The sequence's Jobs, ours or the etcd operator's, by state: waiting, reserved, created, succeeded, failed. Zeros are left out.", "phase", "state")
)

func collectSetup(s snapshot.Snapshot) (metric.Metrics, error) {
	if s.Saved && hasOperatorJobs(s) {
		return OperatorSetup(operatorJobs.From(s).Items), nil
	}
	if topologyOf(s) != nodes.DualReplica || s.Saved && !viewNodes(s).hasControlPlane() {
		return nil, ErrAbsent
	}
	switch managed, err := operatorManaged(s); {
	case err != nil:
		return nil, err
	case managed:
		return OperatorSetup(operatorJobs.From(s).Items), nil
	}
	all, jobs, stored := allNodes.From(s), ownJobs.From(s), storedLedger.From(s)
	if stored.Missing() {
		return nil, ErrAbsent
	}
	l, err := ledger.Decode(stored.Only())
	if err != nil {
		return nil, fmt.Errorf("the remediator's ledger cannot be read: %w", err)
	}
	return Setup(l, all.Items, jobs.Items), nil
}

func hasOperatorJobs(s snapshot.Snapshot) bool {
	return slices.ContainsFunc(operatorJobs.From(s).Items, func(job *batchv1.Job) bool { return twonode.IsOperatorJob(job.Labels) })
}

// operatorManaged fails until the watches have answered, so that none is started to which this kind of cluster gives no right.
func operatorManaged(s snapshot.Snapshot) (bool, error) {
	return twonode.EtcdOperatorPresent(func(sign twonode.Sign) (bool, error) {
		need := map[string]*snapshot.Need{
			twonode.EtcdClusterOperator: etcdOperator.Need, twonode.EtcdNamespace: etcdNamespace.Need, twonode.EtcdOperatorNamespace: etcdOperatorNamespace.Need,
		}[sign.Name]
		found := s.List(need)
		if !s.Saved && !found.Whole && !found.NotServed {
			return false, ErrAbsent
		}
		return len(found.Items) > 0, nil
	})
}

func setupGaps(s snapshot.Snapshot) []Gap {
	switch _, err := collectSetup(s); {
	case hasOperatorJobs(s) && allNodes.From(s).Missing():
		return lacks("the input has setup Jobs but no nodes", s.Save(allNodes.Need), controlPlaneEvidence)
	case errors.Is(err, ErrAbsent) && !ownJobs.From(s).Missing():
		return lacks("the remediator's setup Jobs count only beside its ledger, the nodes and the topology",
			s.Save(allNodes.Need, infrastructure.Need, storedLedger.Need), controlPlaneEvidence)
	default:
		return nil
	}
}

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
