package main

import (
	"fmt"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/table"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

const (
	losses = `event=~"loss|fenced_loss"`
	drains = `event="drain"`
)

func outcomes(of ...forecast.Outcome) string {
	var each []string
	for _, outcome := range of {
		each = append(each, string(outcome))
	}
	return fmt.Sprintf("outcome=~%q", strings.Join(each, "|"))
}

// inUse leaves out the one of a node's two forecasts of a loss that the rules do not go by.
func inUse(read func(string) string, metric string, matchers ...string) string {
	return fmt.Sprintf("(%s unless on (cluster, event, node) %s)",
		read(series("outrigger_workload_forecast_"+metric, matchers...)), series("outrigger:workload_forecast_unused"))
}

func workloadsBoard() board {
	named := func(matchers ...string) string { return inUse(fresh, "outcome", matchers...) }
	everHas := func(event string, of ...forecast.Outcome) string {
		return inUse(highest, "node_workloads", event, outcomes(of...)) + " > 0"
	}
	// Every node that has a forecast has a count of what stops, unless there are over a hundred.
	forecasted := func(event string) string { return inUse(highest, "node_workloads", event) }
	const capped = " Only the 100 worst workloads are named, on at most 5 nodes each."

	return board{"workloads", "Workloads", "What the loss and the drain of each node would do to the workloads, and why.", afterAnswers(
		timelinePanel("If this node fails", "The worst that the node's sudden loss would do to a workload.", []state{
			{"Nothing stops", good, forecasted(losses)},
			{"Down for a while", "light-green", everHas(losses, forecast.Returns)},
			{"Stops, as accepted", busy, everHas(losses, forecast.Accepted)},
			{"Not judged", unknown, everHas(losses, forecast.Unjudged)},
			{"Stops", bad, everHas(losses, forecast.Stops)},
		}, "node").NoValue("No loss is forecast"),
		timelinePanel("If this node is drained", "Whether the node's drain would end, and what would be down.", []state{
			{"Ends", good, forecasted(drains)},
			{"Ends, with an outage", notice, everHas(drains, forecast.Waits, forecast.Accepted, forecast.Returns)},
			{"Ends, and a workload stays down", warning, everHas(drains, forecast.Stops)},
			{"Not judged", unknown, everHas(drains, forecast.Unjudged)},
			{"Never ends", bad, everHas(drains, forecast.Blocks)},
		}, "node").NoValue("No drain is forecast"),

		causesTable("Would stop", "Workloads that would have no Ready pod after the node's loss, until a person acts."+capped,
			named(losses, outcomes(forecast.Stops)), "certain"),
		causesTable("Would block a drain", "Workloads whose eviction would be refused for good."+capped,
			named(drains, outcomes(forecast.Blocks)), "budget", "certain"),
		causesTable("Not judged", "Workloads whose fate cannot be told. Each keeps its condition Unknown."+capped,
			named(outcomes(forecast.Unjudged)), "event"),
		causesTable("Down, and no fault", "Workloads that are accepted as node-local, or that a drain which ends would leave down."+capped,
			or(named(outcomes(forecast.Accepted, forecast.Waits)), named(drains, outcomes(forecast.Stops))), "event", "outcome"),

		valuePanel("Would return", "Workloads that would lose their last Ready pod with the node, and about when one would start elsewhere."+capped,
			"After", unit("s"), inUse(fresh, "return_seconds"), "node", "workload").NoValue(noneReported),
		valuePanel("Counts", "Every workload, named or not, by what would happen to it.",
			"Workloads", unit("none"), inUse(fresh, "node_workloads")+" > 0", "node", "event", "outcome").NoValue(noneReported),

		timelinePanel("Pods that share a node", "Deployments with the annotation outrigger.local/spread that have more than one pod on a node.",
			doubledUp("outrigger_workload_duplicate_movable", "outrigger_remediator_workload_eviction_given_up"), "workload", "node").Span(24).NoValue(noneReported),
	)}
}

// causesTable lists outcomes with their cause, by the name that the runbook has for it and in the forecast's words.
func causesTable(title, description, expr string, more ...string) *table.PanelBuilder {
	return listPanel(title, description, noneReported, explained(expr), append([]string{"node", "workload", "cause", "because"}, more...)...).Span(24).Height(5)
}

// explained adds the label because.
func explained(expr string) string {
	expr = fmt.Sprintf(`label_join(%s, "because", " ", "cause", "object")`, expr)
	for _, e := range forecast.Explanations() {
		expr = fmt.Sprintf(`label_replace(%s,"because",%q,"because","%s (.*)")`, expr, strings.ReplaceAll(e.Says, "{}", "$1"), e.Cause)
	}
	return expr
}
