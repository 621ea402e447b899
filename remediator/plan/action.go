package plan

import (
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
)

// Action declares all that is known of an action before it decides anything. Either function may be nil.
type Action struct {
	// Name is what --act takes. The chart's switch is the same in camel case.
	Name string
	// Triggers are the alerts that it takes, each with the budget that its changes are charged to.
	Triggers []config.Trigger
	// TriggerList is the field of the config file, if any, in which users list triggers of their own.
	TriggerList string
	// Requires is the field of the config file, if any, without which it cannot act.
	Requires string
	Validate func(*config.Faults)
	// Rights are those that it needs beyond reading nodes and Jobs, and keeping the ledger.
	Rights []Right
	// LedgerKeys hold the state that no other code reads.
	LedgerKeys []ledger.Section
	// Reasons lists its own outcomes, so that each counter can start at zero.
	Reasons []Reason
	Status  func(Stored) Status
}

// Right is one rule of a role in the chart.
type Right struct {
	// Role is the role's name after "outrigger-". Rights that agree in it and in Scope make one role.
	Role     string   `json:"role"`
	Scope    Scope    `json:"scope"`
	Group    string   `json:"group"`
	Resource string   `json:"resource"`
	Names    []string `json:"names,omitempty"`
	Verb     string   `json:"verb"`
	// For, if set, grants it only while that scope has a namespace.
	For Scope `json:"for,omitempty"`
	// DryRun grants it while the action is off too, since a dry run reads what the action would.
	DryRun bool `json:"dryRun,omitempty"`
	// ForJobs grants it to the Jobs' ServiceAccount, and not to the remediator's.
	ForJobs bool `json:"forJobs,omitempty"`
}

// Scope is where a Right holds.
type Scope string

// The scopes.
const (
	WholeCluster    Scope = "cluster"
	OwnNamespace    Scope = "release"
	RouterNamespace Scope = "routers"
	// ListedNamespaces are those of evictDuplicate.namespaces.
	ListedNamespaces Scope = "listed"
)

// Stored is what the remediator has left in the cluster, as `outrigger remediations` reads it.
type Stored struct {
	Now    time.Time
	Ledger *ledger.Ledger
	// ConfigMap is what Ledger was decoded from.
	ConfigMap *corev1.ConfigMap
	Nodes     []*corev1.Node
	Jobs      map[string]*batchv1.Job
}

// Status is an action's part of `outrigger remediations`.
type Status struct {
	InFlight, Results         []Work
	GivenUp, AwaitingApproval []Appeal
}

// Work is a cordon, an eviction or a Job.
type Work struct {
	Target  string    `json:"target"`
	Object  string    `json:"object"`
	State   string    `json:"state"`
	Started time.Time `json:"started"`
}

// Appeal is something that waits for a person, with the arguments to kubectl that let it go on.
type Appeal struct {
	Why     string
	Kubectl []string
}

// AnnotateLedger returns the arguments to kubectl for that.
func AnnotateLedger(annotation string) []string {
	return []string{"annotate", "--overwrite", "configmap", ledger.Name, annotation}
}
