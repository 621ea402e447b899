package main

import "fmt"

var (
	// sites should report. Should the rules stop, they stay for as long as the dashboard's range reaches back to them.
	sites = by("group", or(series("outrigger:site_expected"),
		fmt.Sprintf("last_over_time(%s[$__range]) unless on (cluster) last_over_time(%s[$__range])", series("outrigger:site_remembered"), series("outrigger:site_retired"))))

	silentSites = "(" + sites + " unless on (cluster) " + fresh(series("outrigger:site_collectors")) + " > 0)"

	// shrunkSites have lost a collector in the last day, and run rules that are too old to say which.
	shrunkSites = by("group", fmt.Sprintf("%[1]s < max_over_time(%[1]s[1d]) unless on (cluster) (%[2]s or %[1]s == 0)",
		series("outrigger:site_collectors"), series("outrigger:site_good_seconds")))
)
