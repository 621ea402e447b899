// Package setup runs the sequence of Jobs that makes two control-plane nodes a Pacemaker cluster.
package setup

import (
	"fmt"
	"slices"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/launch"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	alertName = "OutriggerTwoNodeSetupNeeded"
	action    = twonode.Action
	envPrefix = "OUTRIGGER_"
)

var (
	notConfigured    = plan.Refused.Reason("NotConfigured")
	notTwoNode       = plan.Refused.Reason("NotTwoNode")
	operatorManaged  = plan.Refused.Reason("OperatorManaged")
	tooFewNodes      = plan.Refused.Reason("TooFewNodes")
	tooManyNodes     = plan.Refused.Reason("TooManyNodes")
	pairRefused      = plan.Refused.Reason("PairRefused")
	noEvidence       = plan.Refused.Warning("NoEvidence")
	setupFailed      = plan.Refused.Reason("SetupFailed")
	alreadyDone      = plan.Refused.Reason("AlreadyDone")
	awaitingApproval = plan.Waiting.Reason("AwaitingApproval")

	controlPlane = plan.Target{Key: "control-plane", Name: alertName}
)

// Config is the action's block of the config file.
type Config struct {
	// Image is Outrigger's own, for the init container.
	Image     string        `json:"image"`
	Templates Templates     `json:"templates"`
	Budget    config.Budget `json:"budget"`

	fault error
}

// Templates has a Job for each phase.
type Templates struct {
	Auth        config.Template `json:"auth"`
	Setup       config.Template `json:"setup"`
	UpdateSetup config.Template `json:"updateSetup"`
	AfterSetup  config.Template `json:"afterSetup"`
}

// UnmarshalJSON starts from the defaults.
func (c *Config) UnmarshalJSON(text []byte) error {
	type fields Config
	*c = Config{Budget: config.Hourly(20)}
	c.fault = config.Decode(text, (*fields)(c))
	return nil
}

func (c *Config) validate(f *config.Faults) {
	if c.fault != nil {
		f.Add("twoNodeSetup", c.fault)
		return
	}
	f.Require(c.Image != "", "twoNodeSetup.image", "is required: it is Outrigger's own image, which checks the nodes again in each Job")
	f.Budget("twoNodeSetup.budget", c.Budget)
	f.Template("twoNodeSetup.templates.auth", &c.Templates.Auth, envPrefix)
	f.Template("twoNodeSetup.templates.setup", &c.Templates.Setup, envPrefix)
	f.Template("twoNodeSetup.templates.updateSetup", &c.Templates.UpdateSetup, envPrefix)
	f.Template("twoNodeSetup.templates.afterSetup", &c.Templates.AfterSetup, envPrefix)
}

// Planner is the two-node-setup action. Its config may be nil.
type Planner struct{ Config *Config }

// Describe is part of plan.Planner.
func (p Planner) Describe() plan.Action {
	a := plan.Action{
		Name: action, Triggers: []config.Trigger{{Alert: alertName}}, Requires: "twoNodeSetup",
		Rights: []plan.Right{
			{Role: "remediator-setup", Scope: plan.WholeCluster, Verb: "get", DryRun: true,
				Group: "config.openshift.io", Resource: "clusteroperators", Names: []string{twonode.EtcdClusterOperator}},
			{Role: "remediator-setup", Scope: plan.WholeCluster, Verb: "get", DryRun: true,
				Resource: "namespaces", Names: []string{twonode.EtcdNamespace, twonode.EtcdOperatorNamespace}},
			launch.Right,
			// Each setup Job counts the nodes again.
			{Role: "jobs", Scope: plan.WholeCluster, Verb: "list", Resource: "nodes", ForJobs: true},
		},
		Reasons: []plan.Reason{
			launch.Created, launch.Succeeded, launch.Failed, plan.NodeNotReady, plan.InProgress, notConfigured, notTwoNode, operatorManaged,
			tooFewNodes, tooManyNodes, pairRefused, noEvidence, setupFailed, alreadyDone, awaitingApproval,
		},
		Status: status,
	}
	if p.Config != nil {
		a.Triggers[0].Budget, a.Validate = p.Config.Budget, p.Config.validate
	}
	return a
}

func status(stored plan.Stored) (s plan.Status) {
	sequence := stored.Ledger.Setup
	if sequence == nil {
		return s
	}
	for _, step := range sequence.Steps {
		launch.Show(&s, stored, "phase "+string(step.Phase), step.Job)
	}
	switch twonode.SetupStateOf(stored.Ledger, nodes.ControlPlane(stored.Nodes)) {
	case twonode.SetupFailed:
		failed := failedStep(sequence)
		why := fmt.Sprintf("Job %s of phase %s failed.", failed.Name, failed.Phase)
		if failed.Phase == ledger.PhaseUpdate {
			why += fmt.Sprintf(" A retry makes the copy of etcd on node %s the only one, "+
				"so first see that it is still the current one, and back it up.", failed.Node)
		}
		s.GivenUp = []plan.Appeal{{Why: why, Kubectl: plan.AnnotateLedger(ledger.RetryAnnotation + "=" + failed.Name)}}
	case twonode.SetupAwaitingApproval:
		newcomer := twonode.Newcomer(sequence)
		why := fmt.Sprintf("update-setup would bring in node %s, and make the other node's copy of etcd the only one. "+
			"First back that up, and see that the replaced machine is off for good.", newcomer.Name)
		s.AwaitingApproval = []plan.Appeal{{Why: why, Kubectl: plan.AnnotateLedger(ledger.ApproveAnnotation + "=" + string(newcomer.UID))}}
	}
	return s
}

func failedStep(s *ledger.Setup) ledger.Step {
	return s.Steps[slices.IndexFunc(s.Steps, func(step ledger.Step) bool { return step.State == ledger.JobFailed })]
}
