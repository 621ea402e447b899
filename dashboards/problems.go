package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/table"

	"github.com/outrigger/outrigger/internal/verdict"
)

const forAtLeast = "For at least"

// The states of a row. By the alphabet, the worse comes first.
var (
	workloadDown = state{text: "Application down", color: bad}
	degradedRow  = state{text: "Degraded", color: bad}
	noFailover   = state{text: "No failover", color: bad}
	noUpgrade    = state{text: "No upgrade", color: warning}
	notKnown     = state{text: "Unknown", color: unknown}
)

// problemsTable is for someone who has just been paged.
func problemsTable() *table.PanelBuilder {
	shown := columns("state", "what", "step").value("Value", forAtLeast).heading("state", "State", 130).heading("what", "What is wrong", 520).heading("step", "First step", 500)
	shown.Order["step"], shown.Order["Value"], shown.widths[forAtLeast] = shown.Order["Value"], shown.Order["step"], 100
	return labelTable("What is wrong", "Each fault, its age, and the command with which its runbook begins. A site with older rules sends a hub only the reason.", shown).
		NoValue("No known fault").Span(24).Height(6).SortBy(sortedBy("State", false)).
		WithTarget(rows(by("max", inWords(problems()), shown.labels...))).
		OverrideByName("State", wordCells(workloadDown, degradedRow, noFailover, noUpgrade, notKnown)).
		OverrideByName(forAtLeast, append(unit("s"), dashboard.DynamicConfigValue{Id: "mappings", Value: wordMappings("0", "-")}))
}

// ages has each fault's, in seconds. That is never 0, which stands for an age that is not known.
func ages(matchers ...string) string {
	return "clamp_min(time() - " + fresh(series("outrigger:fault_since_timestamp_seconds", matchers...)) + ", 1)"
}

func silences() string {
	return "(" + or("clamp_min(time() - "+series("outrigger:site_silent_since_timestamp_seconds")+" >= 0, 1) and on (cluster) "+silentSites, "on (cluster) 0 * "+silentSites) + ")"
}

// problems has each fault once, under the worst condition that it makes bad, with its age.
func problems() string {
	var echoes, faults []string
	for _, r := range verdict.Shipped().Reasons() {
		if r.RepeatsDegraded {
			echoes = append(echoes, r.Name)
		}
	}
	for _, c := range []struct {
		condition
		means state
	}{{degraded(), degradedRow}, {failoverReady, noFailover}, {upgradeable(), noUpgrade}} {
		name := fmt.Sprintf("condition=%q", c.name)
		bare := fmt.Sprintf("0 * (%s == %d)", fresh(series("outrigger:condition", name)), c.abnormal)
		faults = append(faults, labelled(ages(name)+" or on (cluster, name, reason) "+bare, "state", c.means.text))
	}
	lacking := fmt.Sprintf("%s == 0 unless on (cluster, name, condition) %s", fresh(series("outrigger:condition_evidence")), fresh(series("outrigger:condition")))
	return or(
		labelled(labelled("clamp_min(time() - "+fresh(series("outrigger:workload_down_since_timestamp_seconds"))+", 1)", "reason", "WorkloadDown"), "state", workloadDown.text),
		"("+strings.Join(faults, " or ignoring (condition, state, precision) ")+") unless on (reason) "+series("outrigger:condition", fmt.Sprintf("reason=~%q", strings.Join(echoes, "|"))),
		labelled(or(labelled(lacking, "reason", "EvidenceMissing"), labelled(silences(), "reason", "SiteSilent")), "state", notKnown.text),
	)
}

// wording is one sentence for a reason, and a command. Both have labels in braces.
type wording struct{ reason, component, says, command string }

// wordings has the one that is preferred last.
func wordings() (all []wording) {
	command := func(step verdict.Step) string {
		first, _, _ := strings.Cut(step.Commands[0], "    #")
		for _, label := range verdict.ObjectLabels {
			first = strings.ReplaceAll(first, strings.ToUpper(label), "{"+label+"}")
		}
		return verdict.InAnyNamespace(first)
	}
	for _, r := range verdict.Shipped().Reasons() {
		for _, says := range slices.Backward(r.Says) {
			if r.Rank > 0 {
				all = append(all, wording{r.Name, r.Component, says, command(verdict.Fault{Component: r.Component, Reason: r.Name}.Step())})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b wording) int { return min(len(a.component), 1) - min(len(b.component), 1) })
	return append(all,
		wording{"WorkloadDown", "", "Workload {workload} stopped with {node}", command(verdict.FirstStep("OutriggerWorkloadDown"))},
		wording{"EvidenceMissing", "", "Evidence is missing: {evidence}", "outrigger check"},
		wording{"SiteSilent", "", "No exporter reports", "outrigger doctor"},
	)
}

// keyLabels follow the reason in a row's key.
var keyLabels = slices.Concat(verdict.ObjectLabels, []string{"evidence", "name"})

// inWords adds the labels what and step. It is done in the query because the console has no other way to show words.
// A row's key is in k. Its labels are in w, until a wording puts =SENTENCE;COMMAND there.
func inWords(expr string) string {
	join := func(expr, into, separator string, labels []string) string {
		return fmt.Sprintf(`label_join(%s, %q, %q, "%s")`, expr, into, separator, strings.Join(labels, `", "`))
	}
	key := append([]string{"reason"}, keyLabels...)
	expr = join(join(expr, "k", ";", key), "w", " ", key)
	for _, w := range wordings() {
		pattern, replacement := w.rewrite()
		expr = fmt.Sprintf(`label_replace(%s,"w",%q,"k",%q)`, expr, replacement, pattern)
	}
	return fmt.Sprintf(`label_replace(label_replace(%s, "what", "$1", "w", "=?([^;]*).*"), "step", "$1", "w", "=.*;(.*)")`, expr)
}

// rewrite matches a key that has all the labels that the wording names. One that goes into a command must be a plain name.
func (w wording) rewrite() (pattern, replacement string) {
	pattern, replacement = w.reason+";", "="+w.says+";"+w.command
	groups, skipped := 0, 0
	for _, label := range keyLabels {
		blank, field := "{"+label+"}", "([^;]+)"
		switch {
		case label == "name" && w.component != "":
			field = w.component
		case !strings.Contains(replacement, blank):
			skipped++
			continue
		case strings.Contains(w.command, blank):
			field = `(\w[\w.-]*)`
		}
		if skipped > 0 {
			pattern += fmt.Sprintf("(?:[^;]*;){%d}", skipped)
		}
		if groups, skipped, pattern = groups+1, 0, pattern+field; label != "name" {
			pattern += ";"
		}
		replacement = strings.ReplaceAll(replacement, blank, fmt.Sprint("$", groups))
	}
	return pattern + ".*", replacement
}

func alertsTable() *table.PanelBuilder {
	own := fresh(series("ALERTS", `alertname=~"Outrigger.+"`, `alertname!="OutriggerHeartbeat"`, `alertstate="firing"`))
	return listPanel("Firing alerts", "Outrigger's alerts: those that this data source raises, and those that the sites have sent to people themselves. Each has a runbook of its name.", "None",
		or(labelled(own, "raised", "here"), "on (cluster, alertname) "+labelled(fresh(series("outrigger:site_alerts")), "raised", "at the site")), "severity", "alertname", "raised")
}
