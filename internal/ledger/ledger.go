// Package ledger is the format of the ConfigMap in which the remediator keeps all its state.
package ledger

import (
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Name is the ConfigMap's name, in the remediator's namespace.
const Name = "outrigger-ledger"

// The annotations through which an admin steers the remediator. They sit on the ledger
// so that the precondition on a reservation covers them too.
const (
	PausedAnnotation  = "outrigger.local/paused"
	ApproveAnnotation = "outrigger.local/approve-update-setup"
	RetryAnnotation   = "outrigger.local/retry-setup"
)

// What the remediator records outside the ledger.
const (
	// CordonedForAnnotation stays on a node until its update ends, even after a lift, to prevent a second cordon.
	CordonedForAnnotation = "outrigger.local/cordoned-for"
	CordonedAtAnnotation  = "outrigger.local/cordoned-at"
	// TargetAnnotation names, on a Job, the alert and the labels that the ledger keeps only a hash of.
	TargetAnnotation = "outrigger.local/target"
	// ResultFinalizer keeps a Job until the ledger has its result. So a reserved Job that does not exist was never created.
	ResultFinalizer = "outrigger.local/result"
)

// Lease is how long a reservation belongs to whoever made it. By its end, that process has passed its deadline.
const Lease = 15 * time.Second

const (
	version = "1"
	// MaxBytes is half of what a ConfigMap may hold.
	MaxBytes = 512 << 10
)

// ErrFull means that a change would take the ledger past MaxBytes.
var ErrFull = errors.New("the ledger is full")

// Ledger is the decoded ConfigMap.
type Ledger struct {
	// Spent holds, per budget, when each recent action was taken.
	Spent     map[string][]time.Time
	Jobs      Jobs
	Evictions map[string]*Eviction
	Setup     *Setup
	// declared has the state that is under an action's own Key.
	declared []binding

	// These come from the annotations. Clearing an approval or a retry uses it up.
	Paused             bool
	ApprovedUID, Retry string
	Budgets            Budgets
}

// JobState is how far a Job has come.
type JobState string

// The states of a Job, in order. It has none before its turn, or after its reservation was taken back.
const (
	JobReserved  JobState = "reserved"
	JobCreated   JobState = "created"
	JobSucceeded JobState = "succeeded"
	JobFailed    JobState = "failed"
)

// Job is a Job that is about to be, or has been, created.
type Job struct {
	Name       string    `json:"name,omitempty"`
	State      JobState  `json:"state,omitempty"`
	ReservedAt time.Time `json:"reservedAt,omitzero"`
}

// InFlight reports whether the Job's result is still to come.
func (j Job) InFlight() bool { return j.State == JobReserved || j.State == JobCreated }

// Jobs is the state of the job action.
type Jobs struct {
	// Runs holds the latest run for each target, keyed by "RULE/HASH".
	Runs map[string]*Run `json:"runs,omitempty"`
	// Forgotten is the time of the newest run that was dropped to make room.
	Forgotten time.Time `json:"forgotten,omitzero"`
}

// Run is the Job that one firing of an alert led to.
type Run struct {
	Job
	AlertStart time.Time `json:"alertStart"`
	// AskedAt and Labels are kept only until the Job exists, so that a restart can create it.
	AskedAt time.Time         `json:"askedAt,omitzero"`
	Labels  map[string]string `json:"labels,omitempty"`
}

// EvictionState is how far an eviction has come.
type EvictionState string

// The states of an eviction.
const (
	EvictionReserved EvictionState = "reserved"
	EvictionBlocked  EvictionState = "blocked"
	EvictionDone     EvictionState = "evicted"
	EvictionGivenUp  EvictionState = "given-up"
)

// Eviction is the work on one ingress controller or Deployment.
type Eviction struct {
	State      EvictionState `json:"state"`
	ReservedAt time.Time     `json:"reservedAt"`
	Node       string        `json:"node"`
	Pod        string        `json:"pod"`
	PodUID     types.UID     `json:"podUID"`
	// Attempts counts the evictions that have not spread the pods.
	Attempts int `json:"attempts"`
	// Before is what the controller looked like, to recognise the replacement by.
	Before Census `json:"before"`
}

// Census counts a controller's live pods.
type Census struct {
	Ready   int         `json:"ready"`
	Unready []types.UID `json:"unready,omitempty"`
	// Pairs counts the pairs of pods that share a node. It falls whenever the spread gets more even.
	Pairs int `json:"pairs"`
}

// Phase is a stage of two-node setup.
type Phase string

// The phases. A sequence has either Form or Update in the middle.
const (
	PhaseAuth   Phase = "auth"
	PhaseForm   Phase = "setup"
	PhaseUpdate Phase = "update-setup"
	PhaseAfter  Phase = "after-setup"
)

// Member is a node. One that is replaced keeps its name at most.
type Member struct {
	Name string    `json:"name"`
	UID  types.UID `json:"uid"`
}

// Setup is the sequence for one pair of nodes.
type Setup struct {
	Pair  []Member `json:"pair"`
	Steps []Step   `json:"steps"`
	// SeenAlone is set when the control plane has shrunk to one of the pair, and has not had three nodes since.
	SeenAlone bool `json:"seenAlone,omitempty"`
	// SeenThree is set when it has had three nodes, and has not been this pair or one of it since.
	SeenThree bool `json:"seenThree,omitempty"`
	// Round counts the sequences before this one, so that a pair which comes back gets new Job names.
	Round int `json:"round,omitempty"`
}

// Step is one Job of the sequence. Node is empty where either node will do.
type Step struct {
	Job
	Phase   Phase  `json:"phase"`
	Node    string `json:"node,omitempty"`
	Retries int    `json:"retries,omitempty"`
}

func (l *Ledger) bindings() []binding {
	return append([]binding{bind("spent", &l.Spent), bind("jobs", &l.Jobs), bind("evictions", &l.Evictions), bind("setup", &l.Setup)},
		l.declared...)
}

// Empty returns a ledger in which nothing has happened, with these keys beside the shared ones.
func Empty(keys ...Section) *Ledger {
	l := &Ledger{Spent: map[string][]time.Time{}, Jobs: Jobs{Runs: map[string]*Run{}}, Evictions: map[string]*Eviction{}}
	for _, key := range keys {
		l.declared = append(l.declared, key.open())
	}
	return l
}

// Decode reads the shared keys of the ConfigMap, and these. A nil or empty one is an empty ledger.
func Decode(cm *corev1.ConfigMap, keys ...Section) (*Ledger, error) {
	if cm == nil {
		cm = &corev1.ConfigMap{}
	}
	if stored := cm.Data["version"]; stored != version && len(cm.Data) > 0 {
		return nil, fmt.Errorf("ConfigMap %s has format version %q, and this release reads %q", Name, stored, version)
	}
	pause, annotated := cm.Annotations[PausedAnnotation]
	l := Empty(keys...)
	l.Paused, l.Budgets = annotated && pause != "false", budgetsOf(cm)
	l.ApprovedUID, l.Retry = cm.Annotations[ApproveAnnotation], cm.Annotations[RetryAnnotation]
	for _, b := range l.bindings() {
		if text, ok := cm.Data[b.key]; ok {
			if err := b.decode([]byte(text)); err != nil {
				return nil, fmt.Errorf("ConfigMap %s, key %q: %w", Name, b.key, err)
			}
		}
	}
	if l.Setup != nil && (len(l.Setup.Pair) != 2 || len(l.Setup.Steps) == 0) {
		return nil, fmt.Errorf("ConfigMap %s, key %q: needs a pair of nodes and their steps", Name, "setup")
	}
	if l.Spent == nil {
		l.Spent = map[string][]time.Time{}
	}
	l.Jobs.Runs, l.Evictions = withoutNulls(l.Jobs.Runs), withoutNulls(l.Evictions)
	return l, nil
}

func withoutNulls[T any](entries map[string]*T) map[string]*T {
	kept := map[string]*T{}
	for key, entry := range entries {
		if entry != nil {
			kept[key] = entry
		}
	}
	return kept
}

// Encode writes the ledger into cm, and leaves alone what is not its own.
func (l *Ledger) Encode(cm *corev1.ConfigMap) error {
	if cm.Data == nil {
		cm.Data = map[string]string{}
	}
	cm.Data["version"] = version
	if l.ApprovedUID == "" {
		delete(cm.Annotations, ApproveAnnotation)
	}
	if l.Retry == "" {
		delete(cm.Annotations, RetryAnnotation)
	}
	if err := l.Budgets.annotate(cm); err != nil {
		return err
	}
	for _, run := range l.Jobs.Runs {
		if run.State != JobReserved {
			run.AskedAt, run.Labels = time.Time{}, nil
		}
	}
	growth, size := 0, 0
	for _, b := range l.bindings() {
		text, err := b.encode()
		if err != nil {
			return err
		}
		growth, size = growth+len(text)-len(cm.Data[b.key]), size+len(text)
		cm.Data[b.key] = string(text)
	}
	// The slack lets a full ledger still record results.
	const slack = 64
	if size > MaxBytes && growth > slack {
		return ErrFull
	}
	return nil
}

// AllJobs returns the entry of each Job, those of setup too, by the Job's name.
func (l *Ledger) AllJobs() map[string]*Job {
	jobs := make(map[string]*Job, len(l.Jobs.Runs))
	for _, run := range l.Jobs.Runs {
		jobs[run.Name] = &run.Job
	}
	if l.Setup != nil {
		for i := range l.Setup.Steps {
			jobs[l.Setup.Steps[i].Name] = &l.Setup.Steps[i].Job
		}
	}
	delete(jobs, "")
	return jobs
}

// FindJob returns the entry for the Job of this name, or nil.
func (l *Ledger) FindJob(name string) *Job {
	for _, run := range l.Jobs.Runs {
		if run.Name == name {
			return &run.Job
		}
	}
	if l.Setup != nil {
		for i := range l.Setup.Steps {
			if step := &l.Setup.Steps[i]; step.Name == name {
				return &step.Job
			}
		}
	}
	return nil
}
