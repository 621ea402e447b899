package main

import "fmt"

func poolsBoard() board {
	activity := func(name string) string {
		return highest(series("outrigger_pool_activity", fmt.Sprintf("activity=%q", name))) + " == 1"
	}
	node := func(state string) string {
		return highest(series("outrigger_pool_node_state", fmt.Sprintf("state=%q", state)))
	}
	machines := series("outrigger_pool_machines")
	updated := series("outrigger_pool_status_machines", `status="updated"`)

	return board{"pools", "Pools and rollouts", "What each machine config pool is really doing, and the nodes behind it.", afterAnswers(
		stateStat("Pools upgradeable", "False for a degraded pool or an interrupted build, never for an update or a joining node.", upgradeable(machineConfig).now()),
		stateStat("Pools degraded", "The Degraded condition of machine-config.", degraded(machineConfig).now()),
		stateStat("Rolling out", "The Progressing condition of machine-config: a new configuration is going out.", progressing.now()),

		stateStat("Control plane upgradeable", "False while it is Degraded for a cause that no update or scaling explains.", upgradeable(controlPlane).now()),
		stateStat("Nodes upgradeable", "False when unavailable nodes would stall a rollout, or a kubelet is too old for the next release.", upgradeable(nodes).now()),
		stateStat("Operators upgradeable", "False for a ClusterOperator that is Degraded, unavailable or not Upgradeable, and when the ClusterVersion refuses a minor upgrade.", upgradeable(operators).now()),

		timelinePanel("Upgradeable over time", "The Upgradeable conditions of this dashboard.", upgradeable(machineConfig, controlPlane, nodes, operators).overTime(), "name").Span(24),

		timelinePanel("Pools", "A pool says Updating for a joining or cordoned node too. This tells those from a rollout.", []state{
			{"Settled", good, highest(machines)},
			{"Node joining", "light-blue", activity("node_joining")},
			{"Node cordoned", notice, activity("node_cordoned")},
			{"Node not ready", warning, activity("node_not_ready")},
			{"Rollout", busy, activity("rollout")},
			{"Paused while behind", "purple", activity("paused_behind")},
			{"Degraded", bad, highest(series("outrigger_pool_condition", `condition="Degraded"`, `status="true"`)) + " == 1"},
		}, "pool"),
		timelinePanel("Unsettled nodes", "A settled node is not drawn.", []state{
			{"Cordoned", notice, node("cordoned")},
			{"Not ready", warning, node("not_ready")},
			{"Joining", "light-blue", node("joining")},
			{"Updating", busy, node("updating")},
			{"Draining", "dark-blue", node("draining")},
			{"Rebooting", "purple", node("rebooting")},
			{"Degraded", bad, node("degraded")},
		}, "pool", "node").NoValue("No unsettled node"),

		graphPanel("Rollout progress", "The share of each pool's machines that have its newest configuration.", "percentunit").Max(1).
			WithTarget(query(by("max", fresh(updated), "pool")+" / "+by("max", fresh(machines)+" > 0", "pool"), "pool").Range()),
		graphPanel("Machines", "Machines that each pool counts as updated, ready, unavailable or degraded.", "none").Decimals(0).
			WithTarget(gauge(series("outrigger_pool_status_machines"), "pool", "status")),

		graphPanel("Nodes", "Nodes by role, and how many of them are Ready.", "none").Decimals(0).
			WithTarget(gauge(series("outrigger_nodes"), "role")).
			WithTarget(gauge(series("outrigger_nodes_ready"), "role").RefId("B").LegendFormat("{{cluster}} {{role}} ready")),
		timelinePanel("Control plane degraded", "The Degraded condition of control-plane.", degraded(controlPlane).overTime()),
	)}
}
