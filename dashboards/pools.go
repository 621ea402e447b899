package main

import "github.com/outrigger/outrigger/internal/verdict"

func poolsBoard() board {
	activity := byLabel("outrigger_pool_activity", "activity")
	node := byLabel("outrigger_pool_node_state", "state")
	machines := series("outrigger_pool_machines")
	updated := series("outrigger_pool_status_machines", `status="updated"`)

	return board{"pools", "Pools and rollouts", "What each machine config pool is really doing, and the nodes behind it.", afterAnswers(
		stateStat("Pools upgradeable", "False for a degraded pool or an interrupted build, never for an update or a joining node.", upgradeable(verdict.MachineConfig).now()),
		stateStat("Pools degraded", "The Degraded condition of machine-config.", degraded(verdict.MachineConfig).now()),
		stateStat("Rolling out", "The Progressing condition of machine-config: a new configuration is going out.", progressing.now()),

		stateStat("Control plane upgradeable", "False while it is Degraded for a cause that no update or scaling explains.", upgradeable(verdict.ControlPlane).now()),
		stateStat("Nodes upgradeable", "False when unavailable nodes would stall a rollout, or a kubelet is too old for the next release.", upgradeable(verdict.Nodes).now()),
		stateStat("Operators upgradeable", "False for a ClusterOperator that is Degraded, unavailable or not Upgradeable, and when the ClusterVersion refuses a minor upgrade.", upgradeable(verdict.Operators).now()).NoValue("Not watched"),

		timelinePanel("Upgradeable over time", "The Upgradeable conditions of this dashboard.", upgradeable(verdict.MachineConfig, verdict.ControlPlane, verdict.Nodes, verdict.Operators).overTime(), "name").Span(24),

		timelinePanel("Pools", "A pool says Updating for a joining or cordoned node too. This tells those from a rollout.", []state{
			{"Settled", good, highest(machines)},
			{"Node joining", "light-blue", everSet(activity("node_joining"))},
			{"Node cordoned", notice, everSet(activity("node_cordoned"))},
			{"Node not ready", warning, everSet(activity("node_not_ready"))},
			{"Rollout", busy, everSet(activity("rollout"))},
			{"Paused while behind", "purple", everSet(activity("paused_behind"))},
			{"Degraded", bad, everSet(series("outrigger_pool_condition", `condition="Degraded"`, `status="true"`))},
		}, "pool"),
		timelinePanel("Unsettled nodes", "A settled node is not drawn.", []state{
			{"Cordoned", notice, highest(node("cordoned"))},
			{"Not ready", warning, highest(node("not_ready"))},
			{"Joining", "light-blue", highest(node("joining"))},
			{"Updating", busy, highest(node("updating"))},
			{"Draining", "dark-blue", highest(node("draining"))},
			{"Rebooting", "purple", highest(node("rebooting"))},
			{"Degraded", bad, highest(node("degraded"))},
		}, "pool", "node").NoValue(noneReported),

		graphPanel("Rollout progress", "The share of each pool's machines that have its newest configuration.", "percentunit").Max(1).
			WithTarget(query(by("max", fresh(updated), "pool")+" / "+by("max", fresh(machines)+" > 0", "pool"), "pool").Range()),
		graphPanel("Machines", "Machines that each pool counts as updated, ready, unavailable or degraded.", "none").Decimals(0).
			WithTarget(gauge(series("outrigger_pool_status_machines"), "pool", "status")),

		graphPanel("Nodes", "Nodes by role, and how many of them are Ready.", "none").Decimals(0).
			WithTarget(gauge(series("outrigger_nodes"), "role")).
			WithTarget(gauge(series("outrigger_nodes_ready"), "role").RefId("B").LegendFormat("{{cluster}} {{role}} ready")),
		timelinePanel("Control plane degraded", "The Degraded condition of control-plane.", degraded(verdict.ControlPlane).overTime()),
	)}
}
