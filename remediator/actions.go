package remediator

import (
	"maps"
	"path"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/plan"
)

// noAction labels what belongs to none of them.
const noAction = "none"

// Actions lists what --act accepts.
func Actions() (names []string) {
	for _, a := range actions.Defaults().Actions() {
		names = append(names, a.Name)
	}
	return names
}

// action is a declaration as the options have set it up.
type action struct {
	plan.Action
	planner plan.Planner
	budgets map[string]ledger.Budget
	dry     bool
}

func (o Options) actions() (all []*action) {
	o.Config.Cordon.Watch = o.WatchNode
	for _, planner := range o.Config.Planners() {
		a := &action{Action: planner.Describe(), planner: planner, budgets: map[string]ledger.Budget{}}
		a.dry = !o.acts(a.Name)
		for _, t := range a.Triggers {
			// A trigger has no budget while its action lacks its config.
			if b := t.Budget; b.Max > 0 {
				account := path.Join(a.Name, t.Name)
				a.budgets[account] = ledger.Budget{Max: b.Max, Window: model.Duration(b.Window.Duration), Dry: t.DryRun || a.dry}
			}
		}
		all = append(all, a)
	}
	return all
}

func (o Options) acts(action string) bool { return slices.Contains(o.Act, action) }

// withKeeper adds the ledger's keeper, which takes no alert.
func withKeeper(o Options, started time.Time) []*action {
	all, k := o.actions(), keeper{ledger.Budgets{Since: started, Accounts: map[string]ledger.Budget{}}}
	for _, a := range all {
		maps.Copy(k.budgets.Accounts, a.budgets)
	}
	return append(all, &action{Action: k.Describe(), planner: k, dry: len(o.Act) == 0})
}

// keeper writes the budgets on the ledger. That creates it too, so that there is always something to pause.
type keeper struct{ budgets ledger.Budgets }

func (keeper) Describe() plan.Action                         { return plan.Action{Name: noAction} }
func (keeper) Target(config.Trigger, plan.Alert) plan.Target { return plan.Target{} }

func (k keeper) outdated(l *ledger.Ledger) bool {
	return !l.Budgets.Since.After(k.budgets.Since) && !maps.Equal(l.Budgets.Accounts, k.budgets.Accounts)
}

func (k keeper) Unfinished(w plan.Watched) []plan.Task {
	if w.Ledger == nil || !k.outdated(w.Ledger) {
		return nil
	}
	return []plan.Task{{Target: plan.Target{Name: ledger.Name}}}
}

func (k keeper) Plan(c plan.Cluster, _ plan.Request) (d plan.Decision) {
	if k.outdated(c.Ledger()) {
		d.Record = func(l *ledger.Ledger) { l.Budgets = k.budgets }
	}
	return d
}
