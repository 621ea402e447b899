// Package whatif says what one event would do to Pacemaker's services and Kubernetes' workloads.
package whatif

import (
	"context"
	"fmt"
	"slices"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// Event is a kind of question.
type Event string

// The events, by the names of their flags.
const (
	Stop        Event = "stop"
	Fail        Event = "fail"
	Return      Event = "return"
	Reconfigure Event = "cib"
)

// Question is an event and its subject.
type Question struct {
	Event Event
	// Subject is the node's name, or that of the file that holds the configuration.
	Subject       string
	Configuration []byte
}

// Answer is what would happen. No slice in it is nil.
type Answer struct {
	Safe    check.Status `json:"safe"`
	Summary string       `json:"summary"`
	effects.Plan
	// Faults are what would be wrong with the cluster as a whole.
	Faults []Fault `json:"faults"`
	// Risks are those that a new configuration adds.
	Risks []check.Risk `json:"risks"`
	// Doubts say why the answer cannot be True.
	Doubts []string `json:"doubts"`
	Notes  []string `json:"notes"`
	Errors []string `json:"errors"`
}

// Fault is one that the event brings about, or runs into.
type Fault struct {
	Name       string            `json:"name"`
	Reason     string            `json:"reason"`
	Labels     map[string]string `json:"labels"`
	Conditions []string          `json:"conditions"`
	// Description is a sentence with no full stop.
	Description string `json:"description"`
	// Decisive is false if its conditions are bad already, or if it may not come about.
	Decisive bool `json:"decisive"`
}

// inquiry is an answer in the making.
type inquiry struct {
	Question
	*check.Basis
	report *check.Report
	answer *Answer
	// leftOut is a note, if the cluster has a layer that the input does not show.
	leftOut string
}

// Ask answers a question on a cluster that was judged with [check.Options.SkipFailovers]. A failure is in the answer's errors.
func Ask(ctx context.Context, q Question, report *check.Report) *Answer {
	in := inquiry{Question: q, Basis: report.Basis(), report: report, answer: &Answer{
		Plan: effects.New(), Faults: []Fault{}, Risks: []check.Risk{}, Doubts: []string{},
		Notes: append([]string{}, report.Basis().Notes...), Errors: slices.Clone(report.Errors),
	}}
	var err error
	switch {
	case !in.ShowsPacemaker && !in.ShowsKubernetes:
		in.answer.Notes = report.Notes
		in.doubt("the input shows no cluster")
	case q.Event == Reconfigure:
		err = in.reconfigure(ctx)
	default:
		err = in.aboutNode(ctx)
	}
	if err != nil {
		in.answer.Errors = append(in.answer.Errors, err.Error())
	}
	in.conclude()
	return in.answer
}

// doubt takes what follows a colon, with no full stop.
func (in *inquiry) doubt(causes ...string) {
	for _, cause := range causes {
		if !slices.Contains(in.answer.Doubts, cause) {
			in.answer.Doubts = append(in.answer.Doubts, cause)
		}
	}
}

func (in *inquiry) note(format string, args ...any) {
	in.answer.Notes = append(in.answer.Notes, fmt.Sprintf(format, args...))
}

// fault adds one that is about losing a node.
func (in *inquiry) fault(name, reason, node, description string) {
	in.answer.Faults = append(in.answer.Faults, Fault{name, reason, map[string]string{"node": node}, []string{}, description, true})
}

func (in *inquiry) conclude() {
	a := in.answer
	event := fmt.Sprintf(map[Event]string{Stop: "stopping %s", Fail: "the loss of %s", Return: "the return of %s", Reconfigure: "applying %s"}[in.Event], in.Subject)
	lines := a.Lines()
	harmful := slices.DeleteFunc(slices.Clone(lines), func(l effects.Line) bool { return !l.Harm })
	decisive := slices.IndexFunc(a.Faults, func(f Fault) bool { return f.Decisive })
	switch {
	case len(harmful) > 0:
		a.Safe, a.Summary = check.False, fmt.Sprintf("Not safe: %s would %s.", event, effects.Gist(harmful))
	case decisive >= 0 && in.Event == Reconfigure:
		f := a.Faults[decisive]
		a.Safe, a.Summary = check.False, fmt.Sprintf("Not safe: %s would make %s %s.", event, f.Name, f.states())
	case decisive >= 0:
		a.Safe, a.Summary = check.False, "Not safe: "+a.Faults[decisive].Description+"."
	case len(a.Risks) > 0 && in.Strict():
		a.Safe, a.Summary = check.False, fmt.Sprintf("Not safe: %s would add %s.", event, a.riskNames())
	case len(a.Doubts)+len(a.Errors) > 0:
		a.Safe, a.Summary = check.Unknown, fmt.Sprintf("Cannot tell whether %s is safe.", event)
	default:
		a.Safe, a.Summary = check.True, fmt.Sprintf("Safe%s: %s would %s.", words.Either(in.leftOut != "", " for Pacemaker", ""), event, harmless(lines))
		if len(a.Risks) > 0 && a.Risks[0].Level == audit.Warning {
			a.Summary += " It adds " + a.riskNames() + "."
		}
	}
	if in.leftOut != "" {
		in.note("%s", in.leftOut)
	}
}

func (a *Answer) riskNames() string {
	var checks []string
	for _, r := range a.Risks {
		if !slices.Contains(checks, r.Check) {
			checks = append(checks, r.Check)
		}
	}
	return words.Either(len(checks) == 1, "the risk ", "the risks ") + words.List(checks)
}

// harmless completes "it would".
func harmless(lines []effects.Line) string {
	stops := words.Either(len(lines) > 0 && lines[0].Worst == forecast.Stops, "stop only what is node-local", "stop no service")
	others := slices.DeleteFunc(slices.Clone(lines), func(l effects.Line) bool { return l.Worst == forecast.Stops || l.Worst == forecast.Shrinks })
	switch {
	case len(lines) == 0:
		return "change no service"
	case len(others) == 0:
		return stops
	default:
		return stops + ". It would " + effects.Gist(others)
	}
}
