package remediator

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/remediator/plan"
)

// The engine's own reasons.
var (
	noSuchAction    = plan.Refused.Reason("NoAction")
	readOnly        = plan.Refused.Reason("LedgerReadOnly")
	ledgerRecreated = plan.Completed.Warning("LedgerRecreated")

	otherCluster   = plan.Refused.Reason("OtherCluster")
	notFiring      = plan.Refused.Reason("NotFiring")
	paused         = plan.Refused.Reason("Paused")
	overBudget     = plan.Refused.Warning("OverBudget")
	apiError       = plan.Failed.Reason("APIError")
	rejected       = plan.Failed.Reason("Rejected")
	wouldReject    = plan.DryRun.Warning("Rejected")
	ledgerUnusable = plan.Failed.Reason("LedgerUnusable")
)

var errLedger = errors.New("the ledger is unusable")

// reasons lists all that an action can report.
func (a *action) reasons() []plan.Reason {
	all := []plan.Reason{apiError, rejected, ledgerUnusable}
	if a.Name == noAction {
		return append(all, noSuchAction, plan.BadAlert, readOnly, ledgerRecreated)
	}
	for _, r := range a.Reasons {
		all = append(all, r)
		if r.Result == plan.Acted {
			all = append(all, plan.DryRun.Reason(r.Name))
		}
	}
	return append(all, otherCluster, notFiring, paused, overBudget, wouldReject)
}

// failureOf gives rejected only where the API server has certainly not done what was asked.
func failureOf(err error) plan.Reason {
	switch {
	case errors.Is(err, errLedger):
		return ledgerUnusable
	case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err), apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
		return rejected
	default:
		return apiError
	}
}
