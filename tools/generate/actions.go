package main

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/plan"
)

// chartAction is what the chart's templates know of an action.
type chartAction struct {
	// Value is its switch under remediator.actions.
	Value       string       `json:"value"`
	Alerts      []string     `json:"alerts,omitempty"`
	Urgent      []string     `json:"urgent,omitempty"`
	TriggerList string       `json:"triggerList,omitempty"`
	Requires    string       `json:"requires,omitempty"`
	Rights      []plan.Right `json:"rights,omitempty"`
}

var wordBreak = regexp.MustCompile(`-.`)

// writeActions writes actions.yaml, and brings the lists of actions and of their alerts up to date in the files that users read.
func writeActions() error {
	var declared []chartAction
	var switches, types, all, routine, forPeople []string
	for _, a := range actions.Defaults().Actions() {
		value := wordBreak.ReplaceAllStringFunc(a.Name, func(s string) string { return strings.ToUpper(s[1:]) })
		entry := chartAction{Value: value, TriggerList: a.TriggerList, Requires: a.Requires, Rights: a.Rights}
		for _, t := range a.Triggers {
			short := strings.TrimPrefix(t.Alert, "Outrigger")
			entry.Alerts, all = append(entry.Alerts, t.Alert), append(all, short)
			if t.Urgent {
				entry.Urgent = append(entry.Urgent, t.Alert)
			}
			if t.Routine {
				routine = append(routine, short)
			} else {
				forPeople = append(forPeople, short)
			}
		}
		declared = append(declared, entry)
		switches, types = append(switches, value+": false"), append(types, `"`+value+`": {"type": "boolean"}`)
	}
	slices.Sort(switches)
	slices.Sort(types)
	const (
		kubePrometheus = "deploy/monitoring/kube-prometheus-stack.yaml"
		openShift      = "deploy/monitoring/openshift-alertmanager.yaml"
		withHeartbeat  = `Outrigger\(([\w|]+)\|Heartbeat\)`
		withExample    = `Outrigger\(([\w|]+)\|PacemakerFailureLimitReached\)`
	)
	return errors.Join(
		writeChartFile("actions.yaml", "remediator/actions", declared),
		fillIn("deploy/chart/values.yaml", `\n  actions:\n    (.+(?:\n    .+)*)`, strings.Join(switches, "\n    ")),
		fillIn("deploy/chart/values.schema.json", `"actions": {[^{]+{\s+(".+(?:,\s+".+)*})`, strings.Join(types, ",\n            ")),
		fillIn("deploy/outside/alertmanager.yml", withHeartbeat, strings.Join(all, "|")),
		fillIn(kubePrometheus, `!~"`+withHeartbeat, strings.Join(all, "|")),
		fillIn(kubePrometheus, `InfoInhibitor\|`+withHeartbeat, strings.Join(routine, "|")),
		fillIn(kubePrometheus, withExample, strings.Join(forPeople, "|")),
		fillIn(openShift, withHeartbeat, strings.Join(routine, "|")),
		fillIn(openShift, withExample, strings.Join(forPeople, "|")),
	)
}
