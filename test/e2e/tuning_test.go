package e2e

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/outrigger/outrigger/internal/verdict/tuning"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const tuningValues = `
openshift: true
monitoring: {runbookBaseURL: "https://wiki.example.com/outrigger/", hub: true}
rules:
  sites: {expected: [other], retired: {old: 2026-03-31}}
  labels: {team: edge, note: "a: b # 'c'"}
  alerts:
    OutriggerPacemakerNodeOutOfService: {for: 0s, keepFiringFor: 1h30m, severity: critical, labels: {team: storage, note: ""}}
    OutriggerPacemakerFailureLimitReached: {for: 20m}
    OutriggerUpgradePrecheckFailed: {labels: {openShiftUpdatePrecheck: ""}}
    OutriggerPoolDegraded: {enabled: true}
    OutriggerSingleNodeRebootPending: {enabled: false}
`

func manySites() string {
	values := "rules:\n  sites:\n    expected:\n"
	for i := range 250 {
		values += fmt.Sprintln("      - store", i)
	}
	return values
}

func TestChartAndCommandTuneAlike(t *testing.T) {
	t.Parallel()
	for _, values := range []string{
		"{}", tuningValues, "{monitoring: {hub: true}, rules: {alerts: {OutriggerSiteSilent: {enabled: true}}}}",
		"{monitoring: {heartbeat: true, runbookBaseURL: 'https://wiki.example.com'}, rules: {labels: {team: edge}, alerts: {OutriggerHeartbeat: {for: 1m}}}}",
		`rules: {sites: {expected: [b, a, b, "$1 \"é\" \\ {{ x }}\n\e"], retired: {old: 2026-03-31, "007": "2026-03-31T12:00:00+02:00"}}}`, manySites(),
		"{monitoring: {heartbeatSecret: ping}}", "{monitoring: {heartbeat: true}, rules: {alerts: {OutriggerHeartbeat: {enabled: false}}}}",
		stack.ReadFile(t, "deploy/values/openshift-single-node.yaml"), stack.ReadFile(t, "deploy/values/openshift-two-node.yaml"),
		stack.ReadFile(t, "deploy/values/kube-prometheus-stack.yaml"),
	} {
		file := stack.WriteFile(t, t.TempDir(), "values.yaml", values)
		var byCommand, byChart tuning.File
		printed, _ := runOutrigger(t, 0, "rules", "--values="+file)
		stack.Must(t, yaml.Unmarshal([]byte(printed), &byCommand))
		rendered := chart.All[struct{ Spec json.RawMessage }](chart.Render(t, "--values="+file), "PrometheusRule")[0]
		stack.Must(t, yaml.Unmarshal(rendered.Spec, &byChart))
		if len(byChart.Groups) != len(byCommand.Groups) || len(byChart.Groups) == 0 {
			t.Fatalf("%s: the chart has %d groups and the command %d", values, len(byChart.Groups), len(byCommand.Groups))
		}
		for i, group := range byCommand.Groups {
			for _, rule := range group.Rules {
				if rule.Alert != "" {
					rule.Labels["namespace"] = stack.Namespace
				}
			}
			if !reflect.DeepEqual(group, byChart.Groups[i]) {
				t.Errorf("%s: the command gives\n%v\nand the chart\n%v", values, group, byChart.Groups[i])
			}
		}
	}
}

func TestChartAndCommandRefuseAlike(t *testing.T) {
	t.Parallel()
	for rules, want := range map[string]string{
		"alerts: {OutriggerPoolDegarded: {for: 1m}}":              "rules.alerts.OutriggerPoolDegarded: there is no such alert",
		"alerts: {OutriggerHeartbeat: {for: 1m}}":                 "no such alert without monitoring.heartbeat",
		"alerts: {OutriggerPoolDegraded: {for: 30m1h}}":           "30m1h",
		"alerts: {OutriggerPoolDegraded: {wait: 1m}}":             "wait",
		"alerts: {OutriggerPoolDegraded: {severity: page}}":       "severity",
		"alerts: {OutriggerPoolDegraded: {labels: {node: mine}}}": "OutriggerPoolDegraded.labels.node: the alerts set this label themselves",
		"sites: {expected: [a], retired: {a: 2026-03-31}}":        `"a" is both expected and retired`,
		"sites: {retired: {a: 2026-02-30}}":                       `"2026-02-30" of "a" is not a day`,
		"sites: {retired: [a]}":                                   "retired",
		"sites: {expected: ['']}":                                 "is no name for a site",
		"sites: {expect: [a]}":                                    "expect",
		"labels: {cluster: mine}":                                 "rules.labels.cluster: the alerts set this label themselves",
		"labels: {my-team: a}":                                    "rules.labels.my-team: that is no name for a label",
		"labels: {team: '{{ a'}":                                  "as a template",
	} {
		file := stack.WriteFile(t, t.TempDir(), "values.yaml", "rules: {"+rules+"}")
		printed, byCommand := runOutrigger(t, 2, "rules", "--values="+file)
		_, byChart := chart.Template(t, "--values="+file)
		if printed != "" || !strings.Contains(byCommand, want) || byChart == nil || !strings.Contains(byChart.Error(), want) {
			t.Errorf("with %s the command says %q and the chart %v, want %q", rules, byCommand, byChart, want)
		}
	}
}

func TestChartWarnsOfAnActionWithoutItsAlert(t *testing.T) {
	t.Parallel()
	for watchNode, warned := range map[string]bool{"false": true, "true": false} {
		out, err := chart.Helm(t, "install", "outrigger", stack.Path(t, "deploy/chart"), "--dry-run=client", "--set=image.repository=a,topology=SingleReplica",
			"--set=remediator.actions.cordon=true,rules.alerts.OutriggerSingleNodeRebootPending.enabled=false,remediator.watchNode="+watchNode)
		stack.Must(t, err)
		if strings.Contains(out, "remediator.actions.cordon cannot act on the alert") != warned {
			t.Errorf("with watchNode=%s, want a warning: %t", watchNode, warned)
		}
	}
}

func TestPrometheusRaisesATunedAlert(t *testing.T) {
	t.Parallel()
	printed, _ := runOutrigger(t, 0, "rules", "--values="+stack.WriteFile(t, t.TempDir(), "values.yaml", tuningValues))
	p := stack.StartPrometheus(t, stack.PrometheusOptions{RuleFiles: []string{stack.WriteFile(t, t.TempDir(), "rules.yaml", printed)}})
	p.Scrape(startCapturePlayer(t, "node-standby").Target(nil))
	const alert = `ALERTS{alertname="OutriggerPacemakerNodeOutOfService", severity="critical", team="storage", note="", node="master-1", alertstate=`
	stack.Eventually(t, "the alert fires", p.Has(alert+`"firing"}`))
	stack.Must(t, p.Lacks("last_over_time("+alert+`"pending"}[1h])`)())
}
