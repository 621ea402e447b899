package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/prometheus/promql"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Upgrade is the move to another release that OpenShift says is running. It changes no verdict.
type Upgrade struct {
	// From is the last release that was reached in full. An installation has none.
	From    string    `json:"from"`
	To      string    `json:"to"`
	Started time.Time `json:"started,omitzero"`
	// Operators is nil unless the input has all of them.
	Operators *Progress `json:"operators,omitempty"`
	// Failing is OpenShift's reason for saying that the upgrade fails.
	Failing string `json:"failing,omitempty"`
	// Abandoned are the releases that were begun since From, and never reached.
	Abandoned []string `json:"abandoned"`
}

// Progress is how many have been updated.
type Progress struct {
	Updated int `json:"updated"`
	Total   int `json:"total"`
}

// Rollout is a pool that is updating its nodes, or that holds them back while an upgrade or another rollout runs.
type Rollout struct {
	Pool   string `json:"pool"`
	Paused bool   `json:"paused"`
	// Nodes is nil until the pool is behind. Before that it counts every node as updated.
	Nodes *Progress `json:"nodes,omitempty"`
	// Draining are the nodes that wait for their drain, and DrainStuck those whose wait OpenShift has called a failure.
	Draining   []string `json:"draining"`
	DrainStuck []string `json:"drainStuck"`
}

// readBack reads facts from their series, so that a live cluster and a metrics page show what saved objects do.
type readBack func(expr string) promql.Vector

func (in *input) addUpgrade(ctx context.Context, result *eval.Result) (err error) {
	read := readBack(func(expr string) promql.Vector {
		found, queryErr := result.Query(ctx, expr, in.clock())
		err = errors.Join(err, queryErr)
		sortSamples(found)
		return found
	})
	allOperators := !slices.ContainsFunc(in.gaps, func(g gap) bool { return g.evidence == verdict.OperatorList })
	in.report.Upgrade = read.upgrade(allOperators)
	if in.report.Upgrade != nil || len(read(`outrigger:pool_activity{activity="rollout"}`)) > 0 {
		in.report.Rollouts = read.rollouts()
	}
	return err
}

func (read readBack) values(label, expr string) []string {
	values := []string{}
	for _, s := range read("group by (" + label + ") (" + expr + ")") {
		values = append(values, s.Metric.Get(label))
	}
	return values
}

func (read readBack) progress(updated, total string) *Progress {
	done, all := read("min("+updated+")"), read("max("+total+")")
	if len(done) == 0 || len(all) == 0 {
		return nil
	}
	return &Progress{int(done[0].F), int(all[0].F)}
}

func (read readBack) upgrade(allOperators bool) *Upgrade {
	running := read("topk(1, outrigger_cluster_upgrade_start_timestamp_seconds)")
	if len(running) == 0 {
		return nil
	}
	u := &Upgrade{From: running[0].Metric.Get("from"), To: running[0].Metric.Get("to"), Abandoned: read.values("version", "outrigger_cluster_upgrade_abandoned")}
	if running[0].F > 0 {
		u.Started = time.Unix(int64(running[0].F), 0).UTC()
	}
	if allOperators {
		u.Operators = read.progress("outrigger_cluster_upgrade_updated_operators", "outrigger_operators")
	}
	for _, cause := range read.values("cause", "outrigger_cluster_upgrade_failing") {
		u.Failing = cmp.Or(cause, "Other")
	}
	return u
}

func (read readBack) rollouts() []Rollout {
	rollouts := []Rollout{}
	behind, paused := read.values("pool", "outrigger:pool_activity"), read.values("pool", "outrigger_pool_paused == 1 and outrigger_pool_machines > 0")
	for _, pool := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(behind, paused)))) {
		state := func(name string) string {
			return fmt.Sprintf("outrigger_pool_node_state{pool=%q, state=%q}", pool, name)
		}
		r := Rollout{
			Pool: pool, Paused: slices.Contains(paused, pool),
			Draining:   read.values("node", state("draining")+" unless on (node) "+state("degraded")),
			DrainStuck: read.values("node", state("draining")+" and on (node) "+state("degraded")),
		}
		if slices.Contains(behind, pool) {
			r.Nodes = read.progress(fmt.Sprintf(`outrigger_pool_status_machines{pool=%q, status="updated"}`, pool), fmt.Sprintf("outrigger_pool_machines{pool=%q}", pool))
		}
		rollouts = append(rollouts, r)
	}
	return rollouts
}

// running is a sentence for the summary, which it follows with a space between.
func (u *Upgrade) running() string {
	switch {
	case u == nil:
		return ""
	case u.From == "":
		return " The installation of " + u.To + " is not complete."
	case u.Failing != "":
		return " An upgrade from " + u.From + " to " + u.To + " is running, and failing."
	default:
		return " An upgrade from " + u.From + " to " + u.To + " is running."
	}
}

func (u *Upgrade) print(p *printer, now moment) {
	if p.line(0, terminal.Bold, "OpenShift is updating to %s.", u.To); !u.Started.IsZero() && !u.Started.After(now.Time) {
		p.line(1, terminal.Plain, "It began at %s.", moment{Time: u.Started}.until(now))
	}
	if u.Operators != nil {
		p.line(1, terminal.Plain, "Operators updated: %d of %d.", u.Operators.Updated, u.Operators.Total)
	}
	if u.Failing != "" {
		p.line(1, terminal.Yellow, "OpenShift says that it is failing, for the reason %s. Read its message: oc adm upgrade", u.Failing)
	}
	if len(u.Abandoned) > 0 {
		p.line(1, terminal.Yellow, "The earlier update to %s never completed.", words.List(u.Abandoned))
	}
}

func (r Rollout) print(p *printer) {
	if r.Paused {
		p.line(0, terminal.Yellow, "Pool %s is paused, and starts no node's update until it is unpaused.", r.Pool)
	} else {
		p.line(0, terminal.Bold, "Pool %s is rolling out.", r.Pool)
	}
	if r.Nodes != nil {
		p.line(1, terminal.Plain, "Nodes updated: %d of %d.", r.Nodes.Updated, r.Nodes.Total)
	}
	if len(r.DrainStuck) > 0 {
		p.line(1, terminal.Yellow, "The drain is stuck on %s. %s", words.List(r.DrainStuck), verdict.FirstStep("OutriggerPoolDrainStuck").Line(nil))
	}
	if len(r.Draining) > 0 {
		p.line(1, terminal.Plain, "The drain has not finished on %s.", words.List(r.Draining))
	}
}
