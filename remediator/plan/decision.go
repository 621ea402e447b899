package plan

import (
	"fmt"
	"reflect"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/outrigger/outrigger/internal/ledger"
)

// Decision is one step. With only an Outcome it is a wait or a refusal, and with nothing there is nothing to do.
// Any function in it or in its Change may be nil.
type Decision struct {
	// Outcome is reported once the step has been taken.
	Outcome
	// Record is written to the ledger before the Change.
	Record func(*ledger.Ledger)
	Change Change
	// Confirm is written after it, with the reason that it came to, which is zero if it was not tried.
	// It is not called if nobody knows whether the Change was made.
	Confirm func(*ledger.Ledger, Reason)
	// Account is the budget that the Change is charged to.
	Account string
	// Replaces is the time of an earlier reservation for the same change, which came to nothing.
	Replaces time.Time
}

// Say only reports.
func Say(o Outcome) Decision { return Decision{Outcome: o} }

// Change is a write to the cluster. Its type decides which guards it meets.
type Change interface{ change() }

// The changes that start something. They meet every guard.
type (
	// Cordon makes a node unschedulable for an update.
	Cordon struct {
		Node   *corev1.Node
		Update string
	}
	// Hold makes a node unschedulable for the alerts in the record. It costs no budget if the node is so already.
	Hold struct {
		Node   *corev1.Node
		Record *ledger.AlertCordon
	}
	// CreateJob creates a Job, unless it exists.
	CreateJob struct{ Job *batchv1.Job }
	// Evict evicts a pod, unless Recheck objects to what it reads at the last moment.
	Evict struct {
		Pod     *corev1.Pod
		Recheck func(Cluster) (objection Outcome)
		// Blocked is for a disruption budget's refusal, and Gone for a pod that is no longer there.
		Blocked, Gone Outcome
	}
)

// Acknowledge answers a node's request for a cordon. It only states what is so, and costs no budget.
type Acknowledge struct {
	Node    *corev1.Node
	Request string
}

// The changes that only let go of what is ours. They ignore pause, budget and dry run.
type (
	// Release replaces the record of a Hold, or with nil removes it, and with Uncordon the cordon too.
	Release struct {
		Node     *corev1.Node
		Record   *ledger.AlertCordon
		Uncordon bool
	}
	// Lift removes a Cordon's annotations from a node, and with Uncordon the cordon too.
	Lift struct {
		Node     *corev1.Node
		Uncordon bool
		// KeepRecord leaves the annotation that denies this update a second cordon.
		KeepRecord bool
	}
	// FreeJob removes our finalizer.
	FreeJob struct{ Name string }
)

func (Hold) change()        {}
func (Release) change()     {}
func (Cordon) change()      {}
func (CreateJob) change()   {}
func (Evict) change()       {}
func (Acknowledge) change() {}
func (Lift) change()        {}
func (FreeJob) change()     {}

// Starts reports whether the decision has a change that must pass the guards.
func (d Decision) Starts() bool {
	switch d.Change.(type) {
	case nil, Release, Lift, FreeJob:
		return false
	default:
		return true
	}
}

// Free reports whether the decision's change costs no budget, though it starts something.
func (d Decision) Free() bool {
	_, acknowledges := d.Change.(Acknowledge)
	hold, holds := d.Change.(Hold)
	return acknowledges || holds && hold.Node.Spec.Unschedulable
}

// Continues reports whether the planner is asked again once the step has been taken.
func (d Decision) Continues() bool {
	switch d.Change.(type) {
	case Release, Lift:
		return true
	default:
		return d.Record != nil && d.Change == nil
	}
}

// Result is the kind of a Reason.
type Result string

// The results.
const (
	Acted     Result = "acted"
	Completed Result = "completed"
	DryRun    Result = "dry_run"
	Refused   Result = "refused"
	Waiting   Result = "waiting"
	Failed    Result = "failed"
)

// Reason is an enumerated outcome.
type Reason struct {
	Result Result
	Name   string
	// Warning marks what a person should look at, though it is no failure.
	Warning bool
}

// Reason declares one.
func (r Result) Reason(name string) Reason { return Reason{Result: r, Name: name} }

// Warning declares a reason whose Event is a warning.
func (r Result) Warning(name string) Reason { return Reason{Result: r, Name: name, Warning: true} }

// The reasons that several actions give.
var (
	NodeNotFound = Refused.Warning("NodeNotFound")
	NodeNotReady = Refused.Reason("NodeNotReady")
	BadAlert     = Refused.Warning("BadAlert")
	InProgress   = Waiting.Reason("InProgress")
)

// Outcome is what people are told of a decision. One with no message is not told.
type Outcome struct {
	Reason
	Message string
	// Object gets the Event. By default the ledger does.
	Object Object
}

// Object is a pointer to an API type.
type Object interface {
	runtime.Object
	metav1.Object
}

// Because explains a reason.
func (r Reason) Because(format string, args ...any) Outcome {
	return Outcome{Reason: r, Message: fmt.Sprintf(format, args...)}
}

// About names the object, which may be a nil pointer.
func (o Outcome) About(object Object) Outcome {
	if object != nil && !reflect.ValueOf(object).IsNil() {
		o.Object = object
	}
	return o
}
