package remediations

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
)

// Status is the command's output. Its arrays are never null.
type Status struct {
	Paused bool `json:"paused"`
	// PauseCommand ends the pause if there is one, and otherwise begins one.
	PauseCommand     string     `json:"pauseCommand"`
	Budgets          []Budget   `json:"budgets"`
	InFlight         []Work     `json:"inFlight"`
	Results          []Work     `json:"results"`
	Decisions        []Decision `json:"decisions"`
	GivenUp          []Request  `json:"givenUp"`
	AwaitingApproval []Request  `json:"awaitingApproval"`
}

// Budget is what an action, or a rule of the job action, has left.
type Budget struct {
	Name string `json:"name"`
	ledger.Budget
	Left int `json:"left"`
}

// Work is a cordon, an eviction or a Job.
type Work struct {
	Action  string    `json:"action"`
	Target  string    `json:"target"`
	Object  string    `json:"object"`
	State   string    `json:"state"`
	Started time.Time `json:"started"`
}

// Decision is one of the remediator's Events, which the cluster keeps for an hour or so.
type Decision struct {
	Time    time.Time `json:"time"`
	Action  string    `json:"action"`
	Reason  string    `json:"reason"`
	Message string    `json:"message"`
}

// Request is something that waits for a person, and the command that lets it go on.
type Request struct {
	Action  string `json:"action"`
	Why     string `json:"why"`
	Command string `json:"command"`
}

const setupAction = "two-node-setup"

// Status keeps the last so many results and decisions.
func (o Objects) Status(now time.Time, last int) Status {
	l := o.Ledger
	s := Status{
		Paused: l.Paused, PauseCommand: o.annotate(ledger.PausedAnnotation + "=true"),
		Budgets: []Budget{}, InFlight: []Work{}, Results: []Work{}, Decisions: []Decision{}, GivenUp: []Request{}, AwaitingApproval: []Request{},
	}
	if l.Paused {
		s.PauseCommand = o.annotate(ledger.PausedAnnotation + "-")
	}
	for _, name := range slices.Sorted(maps.Keys(l.Budgets.Accounts)) {
		b := l.Budgets.Accounts[name]
		s.Budgets = append(s.Budgets, Budget{name, b, max(0, b.Max-len(l.Drawn(name, b, now, time.Time{})))})
	}
	o.addCordons(&s)
	o.addEvictions(&s)
	o.addJobs(&s, now)
	o.addSetup(&s)
	for _, e := range o.Events {
		s.Decisions = append(s.Decisions, Decision{e.LastTimestamp.UTC(), e.Action, e.Reason, e.Message})
	}
	oldestFirst := func(a, b Work) int { return cmp.Or(a.Started.Compare(b.Started), strings.Compare(a.Object, b.Object)) }
	slices.SortFunc(s.InFlight, oldestFirst)
	slices.SortFunc(s.Results, oldestFirst)
	slices.SortStableFunc(s.Decisions, func(a, b Decision) int { return a.Time.Compare(b.Time) })
	s.Results, s.Decisions = s.Results[max(0, len(s.Results)-last):], s.Decisions[max(0, len(s.Decisions)-last):]
	return s
}

func (o Objects) addCordons(s *Status) {
	for _, node := range o.Nodes {
		if slices.Equal(nodes.CordonOwners(node), []string{nodes.Remediator}) {
			// A time that cannot be read stays zero.
			since, _ := time.Parse(time.RFC3339, node.Annotations[ledger.CordonedAtAnnotation])
			s.InFlight = append(s.InFlight, Work{"cordon", node.Annotations[ledger.CordonedForAnnotation], "node/" + node.Name, "cordoned", since})
		}
	}
}

func (o Objects) addEvictions(s *Status) {
	const action = "evict-duplicate"
	for _, controller := range slices.Sorted(maps.Keys(o.Ledger.Evictions)) {
		e := o.Ledger.Evictions[controller]
		if e.State != ledger.EvictionGivenUp {
			s.InFlight = append(s.InFlight, Work{action, fmt.Sprintf("{ingresscontroller=%q, node=%q}", controller, e.Node), "pod/" + e.Pod, string(e.State), e.ReservedAt})
			continue
		}
		s.GivenUp = append(s.GivenUp, Request{
			action, fmt.Sprintf("%d evictions did not move a pod of ingress controller %s off node %s.", e.Attempts, controller, e.Node),
			o.forgetEviction(controller),
		})
	}
}

func (o Objects) addJobs(s *Status, now time.Time) {
	jobs := map[string]*batchv1.Job{}
	for _, job := range o.Jobs {
		jobs[job.Name] = job
	}
	add := func(action, target string, entry ledger.Job) {
		w := Work{action, target, "job/" + entry.Name, string(entry.State), entry.ReservedAt}
		if job := jobs[entry.Name]; job != nil {
			w.Target = cmp.Or(job.Annotations[ledger.TargetAnnotation], target)
			if obstacle := twonode.JobObstacleOf(job, now); obstacle != "" && entry.InFlight() {
				w.State = "stuck: " + string(obstacle)
			}
		}
		if entry.InFlight() {
			s.InFlight = append(s.InFlight, w)
		} else if entry.State != "" {
			s.Results = append(s.Results, w)
		}
	}
	for key, run := range o.Ledger.Jobs.Runs {
		// Once a Job is gone, only its rule is known.
		rule, _, _ := strings.Cut(key, "/")
		add("job", "rule "+rule, run.Job)
	}
	if o.Ledger.Setup != nil {
		for _, step := range o.Ledger.Setup.Steps {
			add(setupAction, "phase "+string(step.Phase), step.Job)
		}
	}
}

func (o Objects) addSetup(s *Status) {
	switch setup := o.Ledger.Setup; twonode.SetupStateOf(o.Ledger, nodes.ControlPlane(o.Nodes)) {
	case twonode.SetupFailed:
		failed := setup.Steps[slices.IndexFunc(setup.Steps, func(step ledger.Step) bool { return step.State == ledger.JobFailed })]
		why := fmt.Sprintf("Job %s of phase %s failed.", failed.Name, failed.Phase)
		if failed.Phase == ledger.PhaseUpdate {
			why += fmt.Sprintf(" A retry makes the copy of etcd on node %s the only one, so first see that it is still the current one, and back it up.", failed.Node)
		}
		s.GivenUp = append(s.GivenUp, Request{setupAction, why, o.annotate(ledger.RetryAnnotation + "=" + failed.Name)})
	case twonode.SetupAwaitingApproval:
		newcomer := twonode.Newcomer(setup)
		s.AwaitingApproval = append(s.AwaitingApproval, Request{
			setupAction, fmt.Sprintf("update-setup would bring in node %s, and make the other node's copy of etcd the only one. "+
				"First back that up, and see that the replaced machine is off for good.", newcomer.Name),
			o.annotate(ledger.ApproveAnnotation + "=" + string(newcomer.UID)),
		})
	}
}
