// Package rules embeds the Prometheus rule files and their runbooks.
package rules

import "embed"

// FS holds the rule files, *.yaml, those that a user must ask for, optional/*.yaml, and one runbook for each alert,
// runbooks/ALERTNAME.md. Of these, conditions.yaml is generated from conditions/*.yaml.
//
//go:embed *.yaml optional/*.yaml runbooks/*.md
var FS embed.FS

// RunbookBase starts every runbook_url in the rule files. ALERTNAME.md follows it.
const RunbookBase = "https://github.com/outrigger/outrigger/blob/main/rules/runbooks/"
