package setup

import (
	"slices"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/internal/launch"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	templates = `
  image: outrigger
  templates: {auth: &job {spec: {template: {spec: {containers: [{name: work, image: work}]}}}}, setup: *job, updateSetup: *job, afterSetup: *job}
`
	creates = "JobCreated record change"
)

// situation is the Ready nodes a and b, and their alert.
type situation struct {
	*plantest.Cluster
	planner Planner
	alert   *plan.Alert
	dry     bool
}

func newSituation(t *testing.T, given ...func(*situation)) *situation {
	s := &situation{
		Cluster: plantest.New(nodes.DualReplica, "a", "b"),
		alert:   &plan.Alert{Labels: map[string]string{"alertname": alertName}},
	}
	if err := yaml.Unmarshal([]byte(templates), &s.planner.Config); err != nil {
		t.Fatal(err)
	}
	for _, change := range given {
		change(s)
	}
	return s
}

// steps begins the next sequence, and gives its first steps these states.
func steps(states ...ledger.JobState) func(*situation) {
	return func(s *situation) {
		s.Book.Setup, _ = twonode.PlanSetup(s.Book.Setup, twonode.MembersOf(s.Nodes))
		for i, state := range states {
			step := &s.Book.Setup.Steps[i]
			step.Job = ledger.Job{Name: jobName(s.Book.Setup, *step), State: state, ReservedAt: s.Time.Add(-time.Minute)}
			if state == ledger.JobCreated {
				s.Jobs[step.Name] = &batchv1.Job{}
			}
		}
	}
}

func namedNodes(names ...string) func(*situation) {
	return func(s *situation) { s.Nodes = plantest.New("", names...).Nodes }
}

func state(name twonode.SetupState) func(*situation) {
	return func(s *situation) { s.alert.Labels["state"] = string(name) }
}

func firstJobEnds(s *situation) {
	name := s.Book.Setup.Steps[0].Name
	s.Jobs[name] = plantest.EndedJob(name, batchv1.JobComplete)
}

func noAlert(s *situation)     { s.alert = nil }
func dry(s *situation)         { s.dry = true }
func noConfig(s *situation)    { s.planner.Config = nil }
func replacement(s *situation) { s.Nodes[1].UID = "new" }

func TestPlan(t *testing.T) {
	type given = []func(*situation)
	const ok, running = ledger.JobSucceeded, ledger.JobCreated
	done, approve := steps(ok, ok, ok, ok, ok), func(uid string) func(*situation) { return func(s *situation) { s.Book.ApprovedUID = uid } }
	for name, c := range map[string]struct {
		given given
		want  string
	}{
		"an alert":                      {given{state(twonode.SetupNotStarted)}, creates},
		"an alert that has no state":    {nil, creates},
		"an alert from a lost ledger":   {given{state(twonode.SetupNodeReplaced)}, "NoEvidence"},
		"no alert":                      {given{noAlert}, "idle"},
		"no config":                     {given{noConfig}, "NotConfigured"},
		"an unknown topology":           {given{func(s *situation) { s.Shape = "" }}, "NotTwoNode"},
		"the etcd operator":             {given{func(s *situation) { s.EtcdOperator = true }}, "OperatorManaged"},
		"one node":                      {given{namedNodes("a")}, "TooFewNodes"},
		"three nodes":                   {given{namedNodes("a", "b", "c")}, "TooManyNodes"},
		"a node that is down":           {given{func(s *situation) { s.Nodes[1].Status.Conditions = nil }}, "NodeNotReady"},
		"half a phase":                  {given{steps(running), noAlert}, creates},
		"half a phase, in a dry run":    {given{steps(running), noAlert, dry}, "idle"},
		"a phase that runs":             {given{steps(ok, running)}, "InProgress"},
		"a result":                      {given{steps(running, running), firstJobEnds, noAlert}, "JobSucceeded record"},
		"a result, with nothing to run": {given{steps(running, running), firstJobEnds, noAlert, dry, noConfig}, "JobSucceeded record"},
		"an abandoned reservation":      {given{steps(ledger.JobReserved), noAlert}, "record"},
		"a failure":                     {given{steps(ok, ledger.JobFailed)}, "SetupFailed"},
		"a retry":                       {given{steps(ok, ledger.JobFailed), noAlert, func(s *situation) { s.Book.Retry = s.Book.Setup.Steps[1].Name }}, "record"},
		"a retry of another Job":        {given{steps(ok, ledger.JobFailed), noAlert, func(s *situation) { s.Book.Retry = "other" }}, "idle"},
		"done":                          {given{done}, "AlreadyDone"},
		"a replacement":                 {given{done, replacement, state(twonode.SetupNodeReplaced)}, creates},
		"a replacement and no alert":    {given{done, replacement, noAlert}, "idle"},
		"a replacement while Jobs run":  {given{steps(running, running), replacement}, "InProgress"},
		"a new pair before any cluster": {given{steps(ok, ok), replacement, state(twonode.SetupNotStarted)}, creates},
		"that pair, with the old alert": {given{steps(ok, ok), replacement, state(twonode.SetupRunning)}, "NoEvidence"},
		"no approval":                   {given{done, replacement, steps(ok, ok)}, "AwaitingApproval"},
		"the old node's approval":       {given{done, replacement, steps(ok, ok), approve("uid-b")}, "AwaitingApproval"},
		"approval":                      {given{done, replacement, steps(ok, ok), approve("new"), noAlert}, creates},
		"approval that has been used":   {given{done, replacement, steps(ok, ok, ok), approve("new"), noAlert}, "record"},
		"a third node":                  {given{done, namedNodes("a", "b", "c"), noAlert}, "record"},
		"another name, all at once":     {given{done, namedNodes("a", "c")}, "PairRefused"},
		"another name, by way of one":   {given{done, namedNodes("a", "c"), func(s *situation) { s.Book.Setup.SeenAlone = true }}, creates},
		"a pair with none of the data":  {given{done, namedNodes("c", "d"), func(s *situation) { s.Book.Setup.SeenAlone = true }}, "PairRefused"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSituation(t, c.given...)
			s.Want(t, s.planner, s.alert, s.dry, c.want)
		})
	}
}

func TestOneAlertRunsThePhasesInOrder(t *testing.T) {
	s := newSituation(t)
	var ran []string
	for ; len(ran) < 5; s.alert = nil {
		d := s.Want(t, s.planner, s.alert, false, creates)
		d.Record(s.Book)
		d.Confirm(s.Book, launch.Created)
		job := d.Change.(plan.CreateJob).Job
		ran, s.Jobs[job.Name] = append(ran, job.Labels["outrigger.local/phase"]+" "+job.Spec.Template.Spec.NodeName), plantest.EndedJob(job.Name, batchv1.JobComplete)
		s.Want(t, s.planner, nil, false, "JobSucceeded record").Record(s.Book)
	}
	s.Want(t, s.planner, nil, false, "idle")
	if want := []string{"auth a", "auth b", "setup a", "after-setup a", "after-setup b"}; !slices.Equal(ran, want) {
		t.Errorf("ran %q, want %q", ran, want)
	}
}

// Clusters hold these names. The digest is sha256sum's of the parts, joined with NULs.
func TestStoredNamesDoNotChange(t *testing.T) {
	sequence := &ledger.Setup{Pair: []ledger.Member{{Name: "a", UID: "uid-a"}, {Name: "b", UID: "uid-b"}}, Round: 1}
	if name := jobName(sequence, ledger.Step{Phase: ledger.PhaseAuth, Node: "b", Retries: 2}); name != "outrigger-auth-631e85676b1b" {
		t.Errorf("got setup Job %s", name)
	}
}
