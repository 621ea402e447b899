// Package analyze rebuilds the history of conditions from stored samples, and judges it.
package analyze

import "github.com/outrigger/outrigger/internal/verdict"

// Report is what happened in a range of time.
type Report struct {
	// Prometheus is the server's address, or the path of the files.
	Prometheus string `json:"prometheus"`
	Span
	// Ranking has every cluster, the worst first.
	Ranking []Site `json:"ranking"`
	// Clusters are in order of name. With RankingOnly there are none.
	Clusters    []*Cluster `json:"clusters"`
	RankingOnly bool       `json:"rankingOnly,omitempty"`
	Assertions  []Result   `json:"assertions"`
	// Warnings say that the data may be partial, so no assertion passes.
	Warnings []string `json:"warnings"`
	// Notes say what this kind of data cannot show.
	Notes []string `json:"notes"`
	// OpenEnded means that the range ends with a scheduler input, whose result is not known.
	OpenEnded bool `json:"openEnded,omitempty"`
}

// Cluster is the history of one value of the cluster label, which may be empty.
type Cluster struct {
	Name        string      `json:"name"`
	Incidents   []*Incident `json:"incidents"`
	Services    []*Service  `json:"services"`
	PlannedWork []Work      `json:"plannedWork"`
	Conditions  []Track     `json:"conditions"`
	Events      []Event     `json:"events"`
	Nodes       []NodeCount `json:"nodes"`

	// troubles are the faults of all conditions, with what is planned told from what is not.
	troubles []trouble
}

// Work is a time in which somebody had taken a node out of service. Maintenance mode has no node.
type Work struct {
	Span
	Node string `json:"node"`
}

// Source is who reports a condition.
type Source string

// The sources.
const (
	Outrigger Source = "outrigger"
	OpenShift Source = "openshift"
)

// Condition is a type of condition.
type Condition string

// The conditions that are read.
const (
	Available     Condition = "Available"
	Degraded      Condition = "Degraded"
	Failing       Condition = "Failing"
	FailoverReady Condition = "FailoverReady"
	Progressing   Condition = "Progressing"
	Upgradeable   Condition = "Upgradeable"
)

var conditions = []Condition{Available, Degraded, Failing, FailoverReady, Progressing, Upgradeable}

// Normal is the condition's status in a healthy cluster at rest.
func (c Condition) Normal() Status {
	if c == Available || c == FailoverReady || c == Upgradeable {
		return True
	}
	return False
}

// Status is a condition's value.
type Status string

// The statuses. Unknown is the absence of samples.
const (
	True    Status = "True"
	False   Status = "False"
	Unknown Status = "Unknown"
)

// Subject names one condition of one component.
type Subject struct {
	Source    Source    `json:"source"`
	Name      string    `json:"name"`
	Condition Condition `json:"condition"`
}

// Component is the name, marked if it is an OpenShift operator's: both sources have a machine-config and an ingress.
func (s Subject) Component() string {
	if s.Source == OpenShift {
		return "co/" + s.Name
	}
	return s.Name
}

// Track is a subject's history. Its intervals cover the range, and neighbours differ in status.
type Track struct {
	Subject
	Intervals []Interval `json:"intervals"`
}

// Uneventful reports whether the status was normal throughout.
func (t Track) Uneventful() bool {
	return len(t.Intervals) == 1 && t.Intervals[0].Status == t.Condition.Normal()
}

// Interval is an unbroken spell of one status, through any changes of reason.
type Interval struct {
	Span
	Seconds float64 `json:"seconds"`
	Status  Status  `json:"status"`
	// Reasons are in order of appearance.
	Reasons []string `json:"reasons"`
	Faults  []Fault  `json:"faults"`
	// Phases cover the interval. There is always one.
	Phases []Phase `json:"phases"`
}

// Fault is an object behind a reason, and when it was.
type Fault struct {
	Span
	Reason string `json:"reason"`
	Object Labels `json:"object"`
}

// Labels are a series' labels, whatever their names.
type Labels map[string]string

func (l Labels) String() string { return verdict.Labels(l) }

// EventKind tells events apart.
type EventKind string

// The kinds of event.
const (
	Alert       EventKind = "alert"
	Fencing     EventKind = "fencing"
	Remediation EventKind = "remediation"
)

// Event is a firing alert, a fencing, or a decision of the remediator.
type Event struct {
	Kind EventKind `json:"kind"`
	// Name is the alert, the fenced node or the action.
	Name string `json:"name"`
	Span
	// Status is the alert's severity, the fencing's status or the decision's result.
	Status string `json:"status"`
	Labels Labels `json:"labels"`
	Count  int    `json:"count"`
	// OrEarlier marks an event that the data shows only afterwards, such as a decision already counted when the data began.
	OrEarlier bool `json:"orEarlier"`
}

// NodeCount is how many nodes had a role, or had it and were ready.
type NodeCount struct {
	Role   string  `json:"role"`
	Ready  bool    `json:"ready"`
	Levels []Level `json:"levels"`
}

// Level is a count that held for a while.
type Level struct {
	Span
	Count int `json:"count"`
}
