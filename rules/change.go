package rules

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
