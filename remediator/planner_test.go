package remediator

import (
	"testing"

	"github.com/outrigger/outrigger/remediator/plan"
)

// terse is a planner whose decisions have a change and none of the functions that may go with one.
type terse struct{ plan.Planner }

func (p terse) Plan(c plan.Cluster, r plan.Request) plan.Decision {
	d := p.Planner.Plan(c, r)
	if evict, ok := d.Change.(plan.Evict); ok {
		evict.Recheck = nil
		d.Change, d.Record, d.Confirm = evict, nil, nil
	}
	return d
}

func TestAChangeWithNothingToRecordIsMadeAndPaidFor(t *testing.T) {
	onCrowdedSite(t, func(s *site, a alert) {
		for _, action := range s.remediator.engine.actions {
			action.planner = terse{action.planner}
		}
		s.expect(a, "acted/Evicted")
		s.wantRouters("young")
		if spent := s.remediator.engine.look(s.t.Context()).ledger.Spent["evict-duplicate"]; len(spent) != 1 {
			s.t.Errorf("the budget was drawn on at %v, want once", spent)
		}
	})
}
