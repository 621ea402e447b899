package main

import (
	"fmt"
	"strings"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

// writeCauses gives the runbook the forecast's own words for each cause.
func writeCauses() error {
	var rows strings.Builder
	for _, e := range forecast.Explanations() {
		fmt.Fprintf(&rows, "| `%s` | %s | %s |\n", e.Cause, strings.ReplaceAll(e.Says, "{}", "OBJECT"), e.Remedy)
	}
	return fillIn("rules/runbooks/OutriggerWorkloadWouldStop.md", `\| Cause \|.*\n.*\n((?:\|.*\n)*)`, rows.String())
}
