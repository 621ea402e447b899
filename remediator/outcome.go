package remediator

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/kube"
)

// result is the kind of an outcome.
type result string

const (
	acted     result = "acted"
	completed result = "completed"
	dryRun    result = "dry_run"
	refused   result = "refused"
	waiting   result = "waiting"
	failed    result = "failed"
)

// reason is an enumerated outcome.
type reason struct {
	result result
	name   string
}

var (
	noSuchAction = reason{refused, "NoAction"}

	otherCluster   = reason{refused, "OtherCluster"}
	notFiring      = reason{refused, "NotFiring"}
	paused         = reason{refused, "Paused"}
	overBudget     = reason{refused, "OverBudget"}
	apiError       = reason{failed, "APIError"}
	rejected       = reason{failed, "Rejected"}
	ledgerUnusable = reason{failed, "LedgerUnusable"}

	nodeNotFound = reason{refused, "NodeNotFound"}
	nodeNotReady = reason{refused, "NodeNotReady"}
	inProgress   = reason{waiting, "InProgress"}

	cordoned           = reason{acted, "Cordoned"}
	cordonAcknowledged = reason{acted, "CordonAcknowledged"}
	liftedAfterUpdate  = reason{acted, "UncordonedAfterUpdate"}
	liftedAfterFailure = reason{acted, "UncordonedAfterFailure"}
	liftedAfterLimit   = reason{acted, "UncordonedAfterTimeLimit"}
	recordCleared      = reason{completed, "RecordCleared"}
	notSingleNode      = reason{refused, "NotSingleNode"}
	notMidUpdate       = reason{refused, "NotMidUpdate"}
	alreadyCordoned    = reason{refused, "AlreadyCordoned"}
	foreignCordon      = reason{refused, "ForeignCordon"}
	alreadyLifted      = reason{refused, "AlreadyLifted"}
	rebootWon          = reason{refused, "RebootWon"}

	evicted             = reason{acted, "Evicted"}
	spread              = reason{completed, "Spread"}
	notDuplicate        = reason{refused, "NotDuplicate"}
	lastReadyPod        = reason{refused, "LastReadyPod"}
	notReplaceable      = reason{refused, "NotReplaceable"}
	noDestination       = reason{refused, "NoDestination"}
	noRoom              = reason{refused, "NoRoom"}
	gaveUp              = reason{refused, "GaveUp"}
	disruptionBudget    = reason{waiting, "DisruptionBudget"}
	awaitingReplacement = reason{waiting, "AwaitingReplacement"}

	jobCreated   = reason{acted, "JobCreated"}
	jobSucceeded = reason{completed, "JobSucceeded"}
	jobFailed    = reason{failed, "JobFailed"}
	badAlert     = reason{refused, "BadAlert"}
	alreadyRan   = reason{refused, "AlreadyRan"}
	coolingDown  = reason{refused, "Cooldown"}
	tooManyRuns  = reason{refused, "TooManyTargets"}

	notConfigured    = reason{refused, "NotConfigured"}
	notTwoNode       = reason{refused, "NotTwoNode"}
	operatorManaged  = reason{refused, "OperatorManaged"}
	tooFewNodes      = reason{refused, "TooFewNodes"}
	tooManyNodes     = reason{refused, "TooManyNodes"}
	pairRefused      = reason{refused, "PairRefused"}
	setupFailed      = reason{refused, "SetupFailed"}
	alreadyDone      = reason{refused, "AlreadyDone"}
	awaitingApproval = reason{waiting, "AwaitingApproval"}
)

// reasonsOf lists all that an action can report, so that each counter can start at zero.
func reasonsOf(a Action) []reason {
	chain := []reason{otherCluster, notFiring, paused, overBudget, apiError, rejected, ledgerUnusable}
	switch a {
	case cordonAction:
		return append(chain, nodeNotFound, cordoned, cordonAcknowledged, liftedAfterUpdate, liftedAfterFailure, liftedAfterLimit, recordCleared,
			notSingleNode, notMidUpdate, alreadyCordoned, foreignCordon, alreadyLifted, rebootWon, cordoned.asDryRun(), cordonAcknowledged.asDryRun())
	case evictAction:
		return append(chain, inProgress, evicted, spread, notDuplicate, lastReadyPod, notReplaceable, noDestination, noRoom, gaveUp,
			disruptionBudget, awaitingReplacement, evicted.asDryRun())
	case jobAction:
		return append(chain, nodeNotFound, nodeNotReady, inProgress, jobCreated, jobSucceeded, jobFailed, badAlert, alreadyRan, coolingDown,
			tooManyRuns, jobCreated.asDryRun())
	case setupAction:
		return append(chain, nodeNotReady, inProgress, jobCreated, jobSucceeded, jobFailed, notConfigured, notTwoNode, operatorManaged,
			tooFewNodes, tooManyNodes, pairRefused, setupFailed, alreadyDone, awaitingApproval, jobCreated.asDryRun())
	default:
		return []reason{noSuchAction, apiError, rejected}
	}
}

func (r reason) asDryRun() reason { return reason{dryRun, r.name} }

// outcome is one decision.
type outcome struct {
	reason
	message string
	// object, if not nil, gets an Event.
	object kube.Object
}

func (r reason) because(format string, args ...any) outcome {
	return outcome{reason: r, message: fmt.Sprintf(format, args...)}
}

func (o outcome) about(object kube.Object) outcome {
	o.object = object
	return o
}

func (o outcome) asDryRun() outcome {
	return outcome{o.reason.asDryRun(), "Dry run, nothing changed: " + o.message, o.object}
}

func failureOf(err error) outcome {
	switch {
	case errors.Is(err, errLedger):
		return ledgerUnusable.because("%v", err)
	case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err), apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
		return rejected.because("%v", err)
	default:
		return apiError.because("%v", err)
	}
}
