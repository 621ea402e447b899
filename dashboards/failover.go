package main

import (
	"fmt"

	"github.com/grafana/grafana-foundation-sdk/go/table"
)

func forecastTable() *table.PanelBuilder {
	outcome := func(metric, text string) string {
		return fmt.Sprintf(`label_replace(%s, "outcome", %q, "", "")`, fresh(series("outrigger_pacemaker_forecast_"+metric)), text)
	}
	// A loss has a row for each cause, or one row if none is known.
	stops := outcome("stop_cause", "STOPS") + " or on (cluster, node, resource, role) " + outcome("resource_stops", "STOPS")
	return listPanel("If this node fails", "What Pacemaker's scheduler would do.", "Nothing would move or stop, or there is no forecast",
		or("("+stops+")", outcome("resource_excused", "stops, as expected"), outcome("resource_moves", "moves")),
		"node", "resource", "role", "outcome", "survivor", "cause", "object").Span(24)
}

// layerPanels show Corosync and SBD, as each node sees them.
func layerPanels() []panel {
	device := byLabel("outrigger_corosync_quorum_device_status", "status")
	link, readable := lowest(series("outrigger_corosync_link_connected")), lowest(series("outrigger_sbd_device_readable"))
	return []panel{
		timelinePanel("Corosync links", "Each link from an exporter's node to a peer.", []state{
			{"Up", good, link + " == 1"},
			{"Went down briefly", warning, "increase(" + series("outrigger_corosync_link_downs_total") + "[$__rate_interval]) > 0"},
			{"Down", bad, link + " == 0"},
		}, "instance", "node", "link").NoValue("No Corosync links are read"),
		graphPanel("Link latency", "The average that Corosync measures on each link that is up.", "s").
			WithTarget(gauge(series("outrigger_corosync_link_latency_seconds"), "node", "link")),

		graphPanel("Votes", "Quorum holds while the total is at least what is needed.", "none").
			WithTarget(gauge(series("outrigger_corosync_votes"), "type")),
		timelinePanel("Quorum device", "Whether each exporter's node has the device's vote.", []state{
			{"Voting", good, lowest(device("voting")) + " == 1"},
			{"No vote", bad, everUnset(device("voting"))},
			{"Not running here", "purple", everUnset(device("alive"))},
		}, "instance").NoValue(noneReported),

		timelinePanel("SBD devices", "Whether each exporter's node can read each device. Fencing needs more than half of them.", []state{
			{"Readable", good, readable + " == 1"},
			{"Message waiting", warning, highest(series("outrigger_sbd_slot_message"))},
			{"Unreadable", bad, readable + " == 0"},
		}, "instance", "device").NoValue(noneReported),
		valuePanel("SBD timeouts", "The timeouts in each device's header.", "Timeout", unit("s"),
			fresh(series("outrigger_sbd_device_timeout_seconds")), "device", "type").NoValue(noneReported),
	}
}
