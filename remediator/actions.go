package remediator

import (
	"maps"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/cordon"
	"github.com/outrigger/outrigger/remediator/internal/evict"
	"github.com/outrigger/outrigger/remediator/internal/job"
	"github.com/outrigger/outrigger/remediator/internal/setup"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Action names a kind of repair.
type Action string

// The actions.
const (
	cordonAction Action = "cordon"
	evictAction  Action = "evict-duplicate"
	setupAction  Action = "two-node-setup"
	jobAction    Action = "job"
	// noAction labels what belongs to none of them.
	noAction Action = "none"
)

type row struct {
	name    Action
	planner plan.Planner
}

// table has a row for each action. A new one needs that, its planner, and its rights in the chart.
func table(o Options) []row {
	return []row{
		{cordonAction, cordon.Planner{CordonConfig: o.Config.Cordon, Watch: o.WatchNode}},
		{evictAction, evict.Planner{EvictConfig: o.Config.EvictDuplicate}},
		{setupAction, setup.Planner{Config: o.Config.TwoNodeSetup}},
		{jobAction, job.New(o.Config.Jobs)},
	}
}

// Actions lists what --act accepts.
func Actions() (names []string) {
	for _, row := range table(Options{}) {
		names = append(names, string(row.name))
	}
	return names
}

// action is a row as the options have set it up.
type action struct {
	row
	plan.Description
	dry bool
}

// actionsOf ends with the ledger's keeper, which takes no alert.
func actionsOf(o Options, started time.Time) (actions []*action) {
	all := ledger.Budgets{Since: started, Accounts: map[string]ledger.Budget{}}
	for _, row := range table(o) {
		a := &action{row, row.planner.Describe(), !o.acts(row.name)}
		for account, budget := range a.Budgets {
			budget.Dry = budget.Dry || a.dry
			a.Budgets[account], all.Accounts[account] = budget, budget
		}
		actions = append(actions, a)
	}
	return append(actions, &action{row: row{noAction, keeper{all}}, dry: len(o.Act) == 0})
}

func (o Options) acts(a Action) bool { return slices.Contains(o.Act, string(a)) }

// keeper writes the budgets on the ledger. That creates it too, so that there is always something to pause.
type keeper struct{ budgets ledger.Budgets }

func (keeper) Describe() plan.Description       { return plan.Description{} }
func (keeper) Targets(plan.Alert) []plan.Target { return nil }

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
