package job

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/remediator/plan"
)

const rules = `
  - name: fix
    alert: Broken
    matchers: ['severity =~ "critical|warning"', '{site != lab, resource != "kubelet"}']
    targetLabels: [resource]
    nodeLabel: node
    cooldown: 10m
    template: {spec: {template: {spec: {containers: [{name: fix, image: fix}]}}}}
`

// situation is an alert that has just begun, for the node master-0.
type situation struct {
	*plantest.Cluster
	planner Planner
	alert   *plan.Alert
	key     string
	dry     bool
}

func newSituation(t *testing.T) *situation {
	s := &situation{Cluster: plantest.New(nodes.DualReplica, "master-0")}
	if err := yaml.Unmarshal([]byte(rules), &s.planner.Rules); err != nil {
		t.Fatal(err)
	}
	s.alert = &plan.Alert{StartsAt: s.Time, Labels: map[string]string{"alertname": "Broken", "severity": "critical", "resource": "etcd", "node": "master-0"}}
	s.key = s.planner.Target(s.planner.Rules[0].Trigger, *s.alert).Key
	return s
}

func label(name, value string) func(*situation) {
	return func(s *situation) { s.alert.Labels[name] = value }
}

func run(state ledger.JobState, age time.Duration) func(*situation) {
	return func(s *situation) {
		then := s.Time.Add(-age)
		s.Book.Jobs.Runs[s.key] = &ledger.Run{Job: ledger.Job{Name: "earlier", State: state, ReservedAt: then}, AlertStart: then, AskedAt: then, Labels: s.alert.Labels}
	}
}

func job(how batchv1.JobConditionType) func(*situation) {
	return func(s *situation) {
		s.Jobs["earlier"] = plantest.EndedJob("earlier", how)
		s.Jobs["earlier"].ObjectMeta = metav1.ObjectMeta{Labels: map[string]string{twonode.ActionLabel: action}, Finalizers: []string{ledger.ResultFinalizer}}
	}
}

func noAlert(s *situation)  { s.alert = nil }
func dry(s *situation)      { s.dry = true }
func noRule(s *situation)   { s.planner = Planner{} }
func nodeDown(s *situation) { s.Nodes[0].Status.Conditions = nil }

func TestPlan(t *testing.T) {
	type given = []func(*situation)
	const creates = "JobCreated record change"
	running, abandoned := job("Running"), run(ledger.JobReserved, time.Minute)
	for name, c := range map[string]struct {
		given given
		want  string
	}{
		"an alert":                       {nil, creates},
		"the other severity":             {given{label("severity", "warning")}, creates},
		"a severity that only begins so": {given{label("severity", "critical-ish")}, "idle"},
		"no severity":                    {given{label("severity", "")}, "idle"},
		"the lab":                        {given{label("site", "lab")}, "idle"},
		"the excepted resource":          {given{label("resource", "kubelet")}, "idle"},
		"no target label":                {given{label("resource", "")}, "BadAlert"},
		"no such node":                   {given{label("node", "master-1")}, "NodeNotFound"},
		"a name that two nodes share":    {given{label("node", "MASTER-0"), func(s *situation) { s.Nodes = append(s.Nodes, plantest.NewNode("master-0.other")) }}, "NodeNotFound"},
		"a node that is down":            {given{nodeDown}, "NodeNotReady"},
		"the same firing":                {given{run(ledger.JobFailed, 0)}, "AlreadyRan"},
		"an earlier firing's Job":        {given{run(ledger.JobCreated, time.Hour)}, "InProgress"},
		"a recent Job":                   {given{run(ledger.JobSucceeded, time.Minute)}, "Cooldown"},
		"an old Job":                     {given{run(ledger.JobSucceeded, time.Hour)}, creates},
		"older than the memory":          {given{func(s *situation) { s.Book.Jobs.Forgotten = s.Time }}, "AlreadyRan"},
		"a Job that runs":                {given{run(ledger.JobCreated, 0), running, noAlert}, "idle"},
		"a Job that succeeded":           {given{run(ledger.JobCreated, 0), job(batchv1.JobComplete), noAlert}, "JobSucceeded record"},
		"succeeded, with no rule":        {given{run(ledger.JobCreated, 0), job(batchv1.JobComplete), noAlert, noRule, dry}, "JobSucceeded record"},
		"a Job that vanished":            {given{run(ledger.JobCreated, 0), noAlert}, "JobFailed record"},
		"a result that is recorded":      {given{run(ledger.JobFailed, 0), job(batchv1.JobFailed), noAlert, dry}, "change"},
		"another's reservation":          {given{run(ledger.JobReserved, time.Second), noAlert}, "idle"},
		"abandoned":                      {given{abandoned, noAlert}, creates},
		"abandoned once created":         {given{abandoned, running, noAlert}, "record"},
		"abandoned long ago":             {given{run(ledger.JobReserved, time.Hour), noAlert}, "record"},
		"abandoned, in a dry run":        {given{abandoned, noAlert, dry}, "record"},
		"abandoned, with no rule":        {given{abandoned, noAlert, noRule}, "record"},
		"abandoned, the node down":       {given{abandoned, noAlert, nodeDown}, "NodeNotReady record"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSituation(t)
			for _, change := range c.given {
				change(s)
			}
			s.Want(t, s.planner, s.alert, s.dry, c.want)
		})
	}
}

func TestAJobRunsOnTheNodeThatTheAlertMeans(t *testing.T) {
	s := newSituation(t)
	s.alert.Labels["node"] = "master-0.example.com"
	job := s.Want(t, s.planner, s.alert, false, "JobCreated record change").Change.(plan.CreateJob).Job
	if node, target := job.Spec.Template.Spec.NodeName, job.Annotations[ledger.TargetAnnotation]; node != "master-0" || target != `Broken{node="master-0.example.com", resource="etcd"}` {
		t.Errorf("the Job for %s runs on %s", target, node)
	}
}
