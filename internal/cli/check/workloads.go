package check

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/prometheus/prometheus/promql"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Event is what the loss or the drain of one node would do to the workloads.
type Event struct {
	// Safe is whether no workload would stop in a loss, and whether a drain would end.
	Safe Status `json:"safe"`
	// Fenced means that the out-of-service taint follows the loss.
	Fenced bool `json:"fenced"`
	// Workloads are those that are named, the worst first.
	Workloads []Effect `json:"workloads"`
	// Unnamed counts the others by their outcome.
	Unnamed map[forecast.Outcome]int `json:"unnamed"`
}

// Effect is one outcome of one workload.
type Effect struct {
	Workload string           `json:"workload"`
	Outcome  forecast.Outcome `json:"outcome"`
	// Certain is false if the outcome depends on what the scheduler chooses.
	Certain     bool           `json:"certain"`
	Cause       forecast.Cause `json:"cause"`
	Object      string         `json:"object"`
	Budget      string         `json:"budget"`
	Description string         `json:"description"`
	Remedy      string         `json:"remedy"`
	// ReturnSeconds is about how long after a loss a workload that returns starts again.
	ReturnSeconds float64 `json:"returnSeconds,omitempty"`
}

func (e *Event) having(outcome forecast.Outcome) []Effect {
	return slices.DeleteFunc(slices.Clone(e.Workloads), func(w Effect) bool { return w.Outcome != outcome })
}

func (e *Event) count(outcome forecast.Outcome) int {
	if e == nil {
		return 0
	}
	return len(e.having(outcome)) + e.Unnamed[outcome]
}

// workloadSeries are read back from the rules' own input, so that a metrics page or a live cluster shows what saved objects do.
type workloadSeries struct {
	nodes, counts, outcomes, returns promql.Vector
	// fenced and inquorate are the nodes whose loss the taint follows, and whose loss stops the API.
	fenced, inquorate promql.Vector
	controlPlane      promql.Vector
}

func (in *input) readWorkloads(ctx context.Context, result *eval.Result) (all workloadSeries, err error) {
	query := func(expr string) promql.Vector {
		found, queryErr := result.Query(ctx, expr, in.clock())
		err = errors.Join(err, queryErr)
		sortSamples(found)
		return found
	}
	facts := func(name, by string) promql.Vector {
		return query("max by (" + by + ") (outrigger_workload_forecast_" + name + ` unless on (instance) outrigger:collector_ignored{collector="workloads"})`)
	}
	all = workloadSeries{
		nodes: facts("nodes", "event"), counts: facts("node_workloads", "event, node, outcome"), returns: facts("return_seconds", "event, node, workload"),
		outcomes:     facts("outcome", "event, node, workload, outcome, cause, object, budget, certain"),
		fenced:       query(`outrigger:workload_forecast_unused{event="loss"}`),
		inquorate:    query("outrigger_control_plane_quorate_without == 0 unless on () outrigger:etcd_rests_on_pacemaker or outrigger_workload_etcd_needs_node"),
		controlPlane: query("max by (node) (outrigger_control_plane_node_ready)"),
	}
	return all, err
}

type eventKey struct {
	event forecast.Event
	node  string
}

func eventOf(s promql.Sample) eventKey {
	return eventKey{forecast.Event(s.Metric.Get("event")), s.Metric.Get("node")}
}

func nodesOf(all promql.Vector) (names []string) {
	for _, s := range all {
		names = append(names, s.Metric.Get("node"))
	}
	return names
}

// events has an entry for each event and node that any series names.
func (all workloadSeries) events() map[eventKey]*Event {
	events := map[eventKey]*Event{}
	for _, s := range slices.Concat(all.counts, all.outcomes) {
		if events[eventOf(s)] == nil {
			events[eventOf(s)] = newEvent()
		}
	}
	type effectKey struct {
		eventKey
		workload string
	}
	after := map[effectKey]float64{}
	for _, s := range all.returns {
		after[effectKey{eventOf(s), s.Metric.Get("workload")}] = s.F
	}
	for _, s := range all.outcomes {
		label, e := s.Metric.Get, events[eventOf(s)]
		words := forecast.Reason{Cause: forecast.Cause(label("cause")), Object: label("object")}.Explain()
		e.Workloads = append(e.Workloads, Effect{
			Workload: label("workload"), Outcome: forecast.Outcome(label("outcome")), Certain: label("certain") == "true",
			Cause: words.Cause, Object: label("object"), Budget: label("budget"), Description: words.Says, Remedy: words.Remedy,
			ReturnSeconds: after[effectKey{eventOf(s), label("workload")}],
		})
	}
	for _, s := range all.counts {
		e, outcome := events[eventOf(s)], forecast.Outcome(s.Metric.Get("outcome"))
		if rest := int(s.F) - len(e.having(outcome)); rest > 0 {
			e.Unnamed[outcome] = rest
		}
	}
	for _, e := range events {
		slices.SortFunc(e.Workloads, func(a, b Effect) int {
			return cmp.Or(a.Outcome.Compare(b.Outcome), cmp.Compare(a.Workload, b.Workload))
		})
	}
	return events
}

func newEvent() *Event { return &Event{Workloads: []Effect{}, Unnamed: map[forecast.Outcome]int{}} }

// addWorkloads adds each node's loss and drain to Pacemaker's forecast for the same machine.
func (in *input) addWorkloads(ctx context.Context, result *eval.Result) error {
	series, err := in.readWorkloads(ctx, result)
	r, events, forecastFor := in.report, series.events(), map[forecast.Event]bool{}
	b := &r.basis
	b.ControlPlane, b.StopsAPI, b.Tainted = nodesOf(series.controlPlane), nodesOf(series.inquorate), nodesOf(series.fenced)
	for _, s := range series.nodes {
		forecastFor[eventOf(s).event], r.readyNodes = s.F > 0, max(r.readyNodes, int(s.F))
	}
	r.partial = in.hasGap(verdict.WorkloadList)
	judge := func(key eventKey, fault forecast.Outcome) *Event {
		if !forecastFor[key.event] {
			return nil
		}
		// On a large cluster, a node with nothing amiss has no series.
		e := cmp.Or(events[key], newEvent())
		switch e.Fenced = key.event == forecast.FencedLoss; {
		case e.count(fault) > 0, key.event != forecast.Drain && e.count(forecast.Returns) > 0 && slices.Contains(b.StopsAPI, key.node):
			e.Safe = False
		case e.count(forecast.Unjudged) > 0 || r.partial:
			e.Safe = Unknown
		default:
			e.Safe = True
		}
		return e
	}

	named := map[string]bool{}
	for key := range events {
		named[key.node] = true
	}
	names, members := slices.Sorted(maps.Keys(named)), []string{}
	for _, f := range r.Forecast {
		members = append(members, f.Node)
	}
	taintMatters := false
	for _, name := range names {
		at := slices.Index(members, nodes.SameMachine(name, names, members))
		if at < 0 {
			at, r.Forecast = len(r.Forecast), append(r.Forecast, Failover{Node: name, Layers: []string{}, Moves: []Move{}, Stops: []Stop{}})
		}
		f, loss := &r.Forecast[at], forecast.Loss
		if slices.Contains(b.Tainted, name) {
			loss = forecast.FencedLoss
		}
		f.KubernetesNode, f.Layers, f.StopsAPI = name, append(f.Layers, verdict.Workloads), slices.Contains(b.StopsAPI, name)
		f.Loss, f.Drain = judge(eventKey{loss, name}, forecast.Stops), judge(eventKey{forecast.Drain, name}, forecast.Blocks)
		if fenced := events[eventKey{forecast.FencedLoss, name}]; fenced != nil && !f.has(verdict.Pacemaker) {
			taintMatters = taintMatters || fenced.count(forecast.Stops) < f.Loss.count(forecast.Stops)
		}
	}
	if taintMatters && slices.Contains(r.layers, verdict.Pacemaker) {
		r.note("Fewer workloads stop if Pacemaker taints a fenced node out-of-service. To tell, add `pcs status xml` and `cibadmin --query`.")
	}
	slices.SortStableFunc(r.Forecast, func(a, b Failover) int { return cmp.Compare(a.Node, b.Node) })
	return err
}

// effectOf finds what the forecast has of a fault of the workloads.
func (r *Report) effectOf(fault verdict.Fault) (_ Effect, found bool) {
	for _, f := range r.Forecast {
		e, outcome := f.Loss, forecast.Stops
		if fault.Reason == "DrainWouldBlock" {
			e, outcome = f.Drain, forecast.Blocks
		}
		if fault.Component != verdict.Workloads || e == nil || f.KubernetesNode != fault.Object["node"] {
			continue
		}
		for _, w := range e.having(outcome) {
			if w.Workload == fault.Object["workload"] {
				return w, true
			}
		}
	}
	return Effect{}, false
}
