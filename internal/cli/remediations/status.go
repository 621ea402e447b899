package remediations

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/outrigger/outrigger/internal/cli/output/shell"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/plan"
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
	Action string `json:"action"`
	plan.Work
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

// Status keeps the last so many results and decisions.
func (o Objects) Status(now time.Time, last int) Status {
	l := o.Ledger
	s := Status{
		Paused: l.Paused, PauseCommand: o.kubectl(plan.AnnotateLedger(ledger.PausedAnnotation + "=true")),
		Budgets: []Budget{}, InFlight: []Work{}, Results: []Work{}, Decisions: []Decision{}, GivenUp: []Request{}, AwaitingApproval: []Request{},
	}
	if l.Paused {
		s.PauseCommand = o.kubectl(plan.AnnotateLedger(ledger.PausedAnnotation + "-"))
	}
	for _, name := range slices.Sorted(maps.Keys(l.Budgets.Accounts)) {
		b := l.Budgets.Accounts[name]
		s.Budgets = append(s.Budgets, Budget{name, b, max(0, b.Max-len(l.Drawn(name, b, now, time.Time{})))})
	}
	stored := plan.Stored{Now: now, Ledger: l, ConfigMap: o.Stored, Nodes: o.Nodes, Jobs: map[string]*batchv1.Job{}}
	for _, job := range o.Jobs {
		stored.Jobs[job.Name] = job
	}
	for _, a := range actions.Defaults().Actions() {
		if a.Status != nil {
			o.add(&s, a.Name, a.Status(stored))
		}
	}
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

func (o Objects) add(s *Status, action string, part plan.Status) {
	for _, w := range part.InFlight {
		s.InFlight = append(s.InFlight, Work{action, w})
	}
	for _, w := range part.Results {
		s.Results = append(s.Results, Work{action, w})
	}
	for _, a := range part.GivenUp {
		s.GivenUp = append(s.GivenUp, Request{action, a.Why, o.kubectl(a.Kubectl)})
	}
	for _, a := range part.AwaitingApproval {
		s.AwaitingApproval = append(s.AwaitingApproval, Request{action, a.Why, o.kubectl(a.Kubectl)})
	}
}

func (o Objects) kubectl(args []string) string {
	return shell.Line(append([]string{"kubectl", "-n", o.Namespace}, args...)...)
}
