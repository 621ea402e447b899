package main

import "fmt"

var (
	// sites should report. Should the rules stop, they stay for as long as the dashboard's range reaches back to them.
	sites = by("group", or(series("outrigger:site_expected"),
		fmt.Sprintf("last_over_time(%s[$__range]) unless on (cluster) last_over_time(%s[$__range])", series("outrigger:site_remembered"), series("outrigger:site_retired"))))

	silentSites = "(" + sites + " unless on (cluster) " + fresh(series("outrigger:site_collectors")) + " > 0)"

	// shrunkSites list fewer collectors than reported in the last day. Their rules are too old to remember one, or their Prometheus has lost its data.
	shrunkSites = by("count", by("group", series("outrigger:collector_exporters"), "collector")) +
		" < " + by("max", "max_over_time("+series("outrigger:site_collectors")+"[1d])")
)
