package main

import (
	"fmt"

	"github.com/grafana/grafana-foundation-sdk/go/common"

	"github.com/outrigger/outrigger/internal/verdict"
)

const noRemediator = "No remediator"

// doubledUp is the states of pods that share a node, from the names of two metrics.
func doubledUp(movable, givenUp string) []state {
	return []state{
		{"Doubled up, nowhere better", notice, highest(series(movable)) + " == 0"},
		{"Could be spread", warning, highest(series(movable)) + " == 1"},
		{"Remediator gave up", bad, highest(series(givenUp))},
	}
}

func routersBoard() board {
	var (
		paused    = fresh(series("outrigger_remediator_paused"))
		ledger    = fresh(series("outrigger_remediator_ledger_success"))
		enabled   = fresh(series("outrigger_remediator_action_enabled"))
		decisions = series("outrigger_remediator_decisions_total")
	)
	modes := []state{{"Dry run", unknown, enabled + " == 0"}, {"Acts", busy, enabled + " == 1"}}
	setup := func(states string) string {
		return everSet(series("outrigger_two_node_setup_state", fmt.Sprintf("state=~%q", states)))
	}
	cordons := func(state string) string {
		return highest(byLabel("outrigger_remediator_alert_cordon", "state")(state))
	}
	// A pair of Prometheus servers stores each remediator's counters twice.
	total := func(function, selector, window string, labels ...string) string {
		return by("sum", fmt.Sprintf("max without (prometheus_replica, replica) (%s(%s[%s]))", function, selector, window), labels...)
	}

	return board{"routers", "Routers and remediation", "Where the router pods are, and what the remediator decided.", afterAnswers(
		stateStat("Ingress degraded", "No router is Ready, one is not coming up, or pods share a node although they could be spread.", degraded(verdict.Ingress).now()),
		stateStat("Remediator", "Whether the remediator is free to act. It starts nothing while paused, or without its ledger or its token.", []state{
			{"Running", good, paused + " == 0"},
			{"Paused", warning, paused + " == 1"},
			{"No token", bad, fresh(series("outrigger_remediator_token_success")) + " == 0"},
			{"Ledger unusable", bad, ledger + " == 0"},
			{"Down", bad, fresh(series("outrigger:remediator_gone"))},
		}).NoValue(noRemediator),
		countStat("Actions taken", "Cordons, evictions, Jobs and the like in the time range.", busy,
			"round(sum("+total("increase", series("outrigger_remediator_decisions_total", `result="acted"`), "$__range")+"))").Span(8).NoValue(noRemediator),

		graphPanel("Ready routers", "Each ingress controller's Ready pods, and how many it wants.", "none").Span(24).Decimals(0).
			WithTarget(gauge(series("outrigger_router_pods_ready"), "ingresscontroller")).
			WithTarget(gauge(series("outrigger_router_pods_wanted"), "ingresscontroller").RefId("B").LegendFormat("{{cluster}} {{ingresscontroller}} wanted")),

		graphPanel("Router pods", "Live pods of each ingress controller on each node.", "none").Decimals(0).
			WithTarget(gauge(series("outrigger_router_pods"), "ingresscontroller", "node")),
		timelinePanel("Placement", "Whether a controller has more than one pod on a node, and whether one could move.", append(
			[]state{{"Spread", good, highest(series("outrigger_router_nodes")) + " > 0"}},
			doubledUp("outrigger_router_duplicate_movable", "outrigger_remediator_eviction_given_up")...), "ingresscontroller"),

		graphPanel("Decisions", "Decisions a minute, by action and result.", "opm").DrawStyle(common.GraphDrawStyleBars).FillOpacity(80).NoValue(noneReported).
			WithTarget(query("60 * "+total("rate", decisions, "$__rate_interval", "action", "result")+" > 0", "action", "result").Range()),
		valuePanel("Reasons", "Decisions in the time range, and why they were taken.", "Decisions", unit("none"),
			"round("+total("increase", decisions, "$__range", "action", "result", "reason")+") > 0", "action", "result", "reason").NoValue(noneReported),

		valuePanel("Actions", "An action that --act does not name decides and reports, and changes nothing.", "Mode", stateCells(modes),
			worst(modes, "action"), "action").NoValue(noRemediator),
		timelinePanel("Two-node setup", "The setup sequence of the current pair of control-plane nodes.", []state{
			{"Done", good, setup("done")},
			{"Left to the etcd operator", "light-green", setup("operator_managed")},
			{"Waiting for nodes", unknown, setup("too_few_nodes")},
			{"Running", busy, setup("running")},
			{"Needed", notice, setup("not_started|node_replaced")},
			{"Needs an admin", warning, setup("awaiting_approval|pair_refused|too_many_nodes")},
			{"Failed", bad, setup("failed")},
		}).NoValue(noneReported),

		listPanel("Stuck", "What will not mend without a person. The command outrigger remediations says more.", "Nothing",
			fresh(series("ALERTS", `alertname=~"Outrigger(Remediat.+|Cordon.+|.+LeftCordoned|.+EvictionGivenUp)"`, `alertstate="firing"`)),
			"alertname", "action", "reason", "node", "workload"),
		timelinePanel("Cordons for alerts", "Nodes that the remediator has cordoned for an alert of yours.", []state{
			{"Cordoned", busy, cordons("standing")},
			{"Left to whoever drained it", warning, cordons("drained")},
			{"Lifted at its time limit", bad, cordons("expired")},
		}, "node", "alert").NoValue(noneReported),
		graphPanel("Alerts received", "Alerts for this cluster that reach the remediator. The heartbeat should never fall to zero.", "opm").NoValue(noRemediator).
			WithTarget(query("60 * "+total("rate", series("outrigger_remediator_alerts_received_total"), "$__rate_interval", "alert"), "alert").Range()),

		graphPanel("Webhook requests", "Alertmanager's requests by status code. 401 means that the tokens differ.", "reqps").NoValue(noRemediator).
			WithTarget(query(total("rate", series("outrigger_remediator_webhook_requests_total"), "$__rate_interval", "code"), "code").Range()),
		graphPanel("Webhook latency", "The 99th percentile of the time to decide, act and answer.", "s").Span(24).NoValue(noneReported).
			WithTarget(query("histogram_quantile(0.99, "+total("rate", series("outrigger_remediator_webhook_duration_seconds_bucket"), "$__rate_interval", "le")+")").
				Range().LegendFormat("{{cluster}} p99")),
	)}
}
