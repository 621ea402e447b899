package check

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/verdict"
)

const (
	degraded      = verdict.Degraded
	upgradeable   = verdict.Upgradeable
	failoverReady = verdict.FailoverReady
	progressing   = verdict.Progressing
)

type conditionID struct{ name, condition string }

// Report is the result of a check. No slice in it is nil.
type Report struct {
	// At is where the clock stood. It is zero if nothing was judged.
	At time.Time `json:"at,omitzero"`
	// ZoneUnknown means that At is only what a node's own clock read, though JSON gives it a Z.
	ZoneUnknown bool `json:"zoneUnknown,omitempty"`
	// Summary is the answer, in up to three lines.
	Summary    []string    `json:"summary"`
	Conditions []Condition `json:"conditions"`
	// NotJudged are the conditions that the input does not cover.
	NotJudged []Condition `json:"notJudged"`
	// SetAside are the faults that only replaced input has, the most urgent first.
	SetAside []SetAside `json:"setAside"`
	Alerts   []Alert    `json:"alerts"`
	// Risks are those that are not accepted, the worst first.
	Risks         []Risk `json:"risks"`
	AcceptedRisks []Risk `json:"acceptedRisks"`
	// Forecast has an entry for each node whose failure or drain was simulated.
	Forecast []Failover `json:"forecast"`
	// Pending is what Pacemaker is about to do. It is nil at rest, and without the CIB.
	Pending *effects.Plan `json:"pending,omitempty"`
	// Upgrade is nil unless one is running.
	Upgrade  *Upgrade  `json:"upgrade,omitempty"`
	Rollouts []Rollout `json:"rollouts"`
	// Sources are what the verdicts rest on.
	Sources []string `json:"sources"`
	// Notes say what was left out or assumed.
	Notes []string `json:"notes"`
	// Errors are about files that could not be read: those that were named, and damaged dumps.
	Errors []string `json:"errors"`
	// Skipped are the files in folders and archives that looked of use and could not be read.
	Skipped []Skipped `json:"skipped"`

	basis Basis
	// places fills in the commands of JUnit's first steps.
	places map[string]string
	// stoppedInStandby names the nodes that are offline for planned work.
	stoppedInStandby []string
	// exempt are the conditions that this cluster does not have, and layers the components whose FailoverReady it is known to have.
	exempt []conditionID
	layers []string
	// readyNodes counts the nodes that have a forecast of workloads, and partial means that the input may lack some of those.
	readyNodes int
	partial    bool
	// audited means that a configuration was, and partlyAudited that Pacemaker's may have risks which the input does not show.
	strict, audited, partlyAudited bool
}

// Skipped is a file that lay in a folder or an archive.
type Skipped struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// Status is the state of a condition.
type Status string

// The states.
const (
	True    Status = "True"
	False   Status = "False"
	Unknown Status = "Unknown"
)

// Condition is one verdict.
type Condition struct {
	Name      string   `json:"name"`
	Condition string   `json:"condition"`
	Status    Status   `json:"status"`
	Reasons   []string `json:"reasons"`
	Faults    []Fault  `json:"faults"`
	// Missing is the evidence for lack of which there is no verdict.
	Missing []verdict.EvidenceName `json:"missing"`

	leftOut bool
}

// Fault names an object behind a reason. It has no labels if the whole cluster is at fault.
type Fault struct {
	Reason string            `json:"reason"`
	Labels map[string]string `json:"labels"`
}

// Alert is one that would fire if the state lasted.
type Alert struct {
	Name        string            `json:"name"`
	Labels      map[string]string `json:"labels"`
	Summary     string            `json:"summary"`
	Description string            `json:"description"`
	FirstStep   string            `json:"firstStep"`
	Runbook     string            `json:"runbook"`
}

func newReport() *Report {
	return &Report{
		Summary: []string{}, Conditions: []Condition{}, NotJudged: []Condition{}, SetAside: []SetAside{}, Alerts: []Alert{}, Forecast: []Failover{},
		Risks: []Risk{}, AcceptedRisks: []Risk{}, Rollouts: []Rollout{}, Sources: []string{}, Notes: []string{}, Errors: []string{}, Skipped: []Skipped{},
	}
}

// Bad reports whether the condition shows a fault. A rollout is none.
func (c Condition) Bad() bool {
	return c.Condition != progressing && c.Status == badStatus(c.Condition)
}

func (c Condition) explained(f Fault) verdict.Fault {
	return verdict.Fault{Component: c.Name, Reason: f.Reason, Object: f.Labels}
}

// Has reports whether the fault is among the condition's.
func (c Condition) Has(f Fault) bool {
	return slices.ContainsFunc(c.Faults, func(own Fault) bool { return own.Reason == f.Reason && maps.Equal(own.Labels, f.Labels) })
}

// Condition is Unknown if the report has no verdict on it.
func (r *Report) Condition(name, condition string) Condition {
	for _, c := range r.Conditions {
		if c.Name == name && c.Condition == condition {
			return c
		}
	}
	return Condition{Name: name, Condition: condition, Status: Unknown}
}

func (c Condition) rollout() bool { return c.Condition == progressing && c.Status == True }

func badStatus(condition string) Status {
	if condition == degraded {
		return True
	}
	return False
}

// Bad reports whether any condition is.
func (r *Report) Bad() bool { return slices.ContainsFunc(r.Conditions, Condition.Bad) }

// TooRisky reports whether there is a risk, and risks count.
func (r *Report) TooRisky() bool { return r.strict && len(r.Risks) > 0 }

// answersNothing is false for an audit that was asked for, which is an answer by itself.
func (r *Report) answersNothing() bool { return len(r.Conditions) == 0 && (!r.strict || !r.audited) }

// Incomplete reports whether anything that was asked about has no verdict.
func (r *Report) Incomplete() bool {
	return len(r.Errors) > 0 || r.answersNothing() || r.strict && r.partlyAudited ||
		slices.ContainsFunc(r.Conditions, func(c Condition) bool { return c.Status == Unknown })
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Report) read(source string) {
	if i, known := slices.BinarySearch(r.Sources, source); !known {
		r.Sources = slices.Insert(r.Sources, i, source)
	}
}
