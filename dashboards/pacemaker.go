package main

import (
	"fmt"
	"slices"

	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
)

func pacemakerBoard() board {
	const lastFence = "outrigger_pacemaker_last_fence_timestamp_seconds"
	const lately = " > time() - 2 * 60 - $__interval_ms / 1000"
	var (
		node      = byLabel("outrigger_pacemaker_node_status", "status")
		health    = byLabel("outrigger_pacemaker_node_health", "health")
		option    = byLabel("outrigger_pacemaker_option_enabled", "option")
		instances = byLabel("outrigger_pacemaker_resource_instances", "state")
		fenced    = byLabel(lastFence, "status")
		quorate   = lowest(series("outrigger_pacemaker_quorate"))
		forecast  = highest(series("outrigger_pacemaker_forecast_success"))
		running   = lowest(series("outrigger_pacemaker_resource_running"))
		devices   = lowest(series("outrigger_pacemaker_fence_devices"))
		healthy   = lowest(series("outrigger_pacemaker_fence_devices_healthy"))
		serviceUp = lowest(series("outrigger:service_up"))
		failCount = series("outrigger_pacemaker_resource_fail_count")
		collector = lowest(series("outrigger_collector_success", `collector="pacemaker"`))
	)

	return board{"pacemaker", "Pacemaker", "Services, the forecast, nodes, resources, fencing, Corosync and SBD. An empty stretch of a timeline has no data.", slices.Concat(afterAnswers(
		timelinePanel("Could lose a node", "The FailoverReady condition over time.", failoverReady.overTime()).Span(24).Height(5),

		timelinePanel("Services", "Whether each service has an instance that serves, or a promoted one. One that is meant to be stopped is excused.", []state{
			{"Up", good, serviceUp + " == 1"},
			{"Excused", notice, highest(series("outrigger:service_excused"))},
			{"Down", bad, serviceUp + " == 0"},
		}, "resource"),
		timelinePanel("Where services run", "The nodes on which each service serves. A move shows as one bar that ends and one that begins.", trusted([]state{
			{"Serving", good, highest(series("outrigger_pacemaker_service_serving")) + " > 0"},
		}), "resource", "node"),

		forecastTable(),
		timelinePanel("Forecast", "Whether each node's exporter had a forecast for the current state.", []state{
			{"Current", good, forecast + " == 1"},
			{"None for a while", warning, forecast + " == 0"},
		}, "instance"),
		timelinePanel("Node health", "What the health attributes make of each node. With no node-health-strategy it is always green.", trusted([]state{
			{"Green", good, everSet(health("green"))},
			{"Yellow", notice, everSet(health("yellow"))},
			{"Red", bad, everSet(health("red"))},
		}), "node"),

		listPanel("Configuration risks", "Settings that work today, and will fail the cluster when it is needed. `outrigger check` gives the remedies.", noneReported,
			fresh(series("outrigger_pacemaker_risk")), "level", "check", "object", "cause", "detail"),
		listPanel("Accepted risks", "Risks that the accept file says are meant.", noneReported,
			fresh(series("outrigger_pacemaker_risk_accepted")), "level", "check", "object", "cause", "detail"),

		timelinePanel("Nodes", "The worst that any trusted view says of each node.", trusted([]state{
			{"Online", good, everSet(node("online"))},
			{"Standby", notice, everSet(node("standby"))},
			{"Maintenance", busy, everSet(node("maintenance"))},
			{"Offline", warning, everUnset(node("online"))},
			{"Pending", "purple", everSet(node("pending"))},
			{"Unclean", bad, everSet(node("unclean"))},
		}), "node"),
		timelinePanel("Cluster", "Quorum, and the options that keep Pacemaker from recovering.", trusted([]state{
			{"Quorate", good, quorate + " == 1"},
			{"Maintenance mode", busy, everSet(option("maintenance_mode"))},
			{"Fencing disabled", warning, everUnset(option("fencing"))},
			{"No quorum", bad, quorate + " == 0"},
		})),

		timelinePanel("Resources", "The worst state among each resource's instances. Lost means that its node died.", trusted([]state{
			{"Running", good, highest(instances("running")) + " > 0"},
			{"Starting", busy, highest(instances("starting")) + " > 0"},
			{"Stopped", notice, highest(instances("stopped")) + " > 0"},
			{"Lost", warning, highest(instances("lost")) + " > 0"},
			{"Failed", bad, highest(instances("failed")) + " > 0"},
		}), "resource").Height(10),
		timelinePanel("Where resources run", "Only the two-node profile's kubelet and etcd are shown where they do not run.", trusted([]state{
			{"Running", good, running + " > 0"},
			{"Not running", bad, running + " == 0"},
		}), "resource", "node").Height(10),

		timelinePanel("Fence devices", "The devices that are known to be able to fence each member.", trusted([]state{
			{"All healthy", good, healthy},
			{"Some unhealthy", warning, healthy + " < " + devices},
			{"None known to work", bad, healthy + " == 0"},
		}), "node"),
		timelinePanel("Fencings", "A finished fencing is drawn for about two minutes.", []state{
			{"Pending", notice, highest(series("outrigger_pacemaker_fence_events", `status="pending"`)) + " > 0"},
			{"Fenced", warning, highest(fenced("success")) + lately},
			{"Fencing failed", bad, highest(fenced("failed")) + lately},
		}, "target").NoValue(noneReported),

		timelinePanel("Failures", "Resources with a fail count. At its limit, a resource is barred from the node until it is cleaned up.", []state{
			{"Has failed", notice, highest(failCount)},
			{"Limit reached", bad, highest(series("outrigger:fault_held", `reason="FailureLimitReached"`))},
		}, "resource", "node").NoValue(noneReported),
		timelinePanel("Exporters", "Whether each node's exporter could read Pacemaker.", []state{
			{"Reading", good, collector + " == 1"},
			{"Failing", bad, collector + " == 0"},
		}, "instance"),

		valuePanel("Fail counts", "Failures since the last clean-up.", "Failures", append(unit("none"), dashboard.DynamicConfigValue{Id: "mappings", Value: wordMappings(pacemakerInfinity, "INFINITY")}),
			fmt.Sprintf("clamp_max(%s, %s)", fresh(failCount), pacemakerInfinity), "resource", "node").NoValue(noneReported),
		valuePanel("Last fencings", "The newest fencing of each node that Pacemaker still lists.", "Ago", unit("s"),
			"time() - "+fresh(series(lastFence)), "target", "status").NoValue(noneReported),
	), layerPanels())}
}

// trusted keeps the views that the rules believe: a node that is cut off calls its peers unclean.
func trusted(states []state) []state {
	for i := range states {
		states[i].when += " and on (cluster, instance) " + highest(series("outrigger:collector_view", `collector="pacemaker"`))
	}
	return states
}

const pacemakerInfinity = "1000000"
