// Package rules embeds the Prometheus rule files and their runbooks.
package rules

import "embed"

// FS holds the rule files, *.yaml, those that a user must ask for, optional/*.yaml, and one runbook for each alert,
// runbooks/ALERTNAME.md.
//
//go:embed *.yaml optional/*.yaml runbooks/*.md
var FS embed.FS

// RunbookBase starts every runbook_url in the rule files. ALERTNAME.md follows it.
const RunbookBase = "https://github.com/outrigger/outrigger/blob/main/rules/runbooks/"

// JudgesChange reports whether an alert is about how a state moves over time, or about what stays away, which one saved state cannot show.
func JudgesChange(alert string) bool {
	switch alert {
	case "OutriggerPacemakerResourceFlapping", "OutriggerPacemakerNodeFencedRepeatedly", "OutriggerPoolRolloutStalled", "OutriggerPoolDrainStuck",
		"OutriggerCorosyncLinkFlapping", "OutriggerExporterGone", "OutriggerSiteSilent", "OutriggerRemediatorFailing", "OutriggerRemediationFailed",
		"OutriggerExporterMissing", "OutriggerEvidenceMissing":
		return true
	default:
		return false
	}
}
