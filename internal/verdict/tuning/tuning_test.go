package tuning

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/rules"
)

// printed returns the rules as Prometheus would load them from the output.
func printed(t *testing.T, values string, choose func(Values) (File, error)) ([]*eval.Rule, error) {
	t.Helper()
	v, err := ParseValues([]byte(values))
	if err != nil {
		return nil, err
	}
	file, err := choose(v)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	if err := file.Write(&text); err != nil {
		t.Fatal(err)
	}
	loaded, err := eval.Load(fstest.MapFS{"rules.yaml": {Data: text.Bytes()}}, "rules.yaml")
	if err != nil {
		t.Fatalf("Prometheus would refuse the output: %v", err)
	}
	return loaded, nil
}

func named(all []*eval.Rule, name string) []*eval.Rule {
	return slices.DeleteFunc(slices.Clone(all), func(r *eval.Rule) bool { return r.Name() != name })
}

func TestUntunedRulesAreTheShippedOnes(t *testing.T) {
	want, err := eval.Load(rules.FS, "*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, values := range []string{"", "# nothing\n", "---\nrules:\n---\n", "rules: {labels: {}, alerts: {OutriggerSiteSilent: }}", "image: {tag: a}\nmonitoring: {labels: {a: b}}"} {
		got, err := printed(t, values, Values.Site)
		if err != nil || !slices.EqualFunc(got, want, func(a, b *eval.Rule) bool { return a.Group == b.Group && reflect.DeepEqual(a.Rule, b.Rule) }) {
			t.Errorf("%q gives %d rules, which are not the %d shipped: %v", values, len(got), len(want), err)
		}
	}
}

func TestTuning(t *testing.T) {
	const values = `
monitoring: {runbookBaseURL: "https://wiki.example.com/outrigger/", hub: true}
rules:
  labels: {team: edge, note: "a: b # 'c'"}
  alerts:
    OutriggerPacemakerNodeOffline: &patient {for: 1h30m, keepFiringFor: 5m, severity: warning, labels: {team: storage}}
    OutriggerPacemakerFailureLimitReached: {<<: *patient, for: 0s}
    OutriggerUpgradePrecheckFailed: {labels: {openShiftUpdatePrecheck: "", note: ""}}
    OutriggerSingleNodeRebootPending: {enabled: false}
`
	all, err := printed(t, values, Values.Site)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string][]string{
		"OutriggerPacemakerNodeOffline":         {"1h30m 5m warning storage a: b # 'c' "},
		"OutriggerPacemakerFailureLimitReached": {"0s 5m warning storage a: b # 'c' ", "0s 5m warning storage a: b # 'c' "},
		"OutriggerPacemakerNoQuorum":            {"1m 0s critical edge a: b # 'c' "},
		"OutriggerUpgradePrecheckFailed":        {"2m 0s info edge  "},
		"OutriggerSingleNodeRebootPending":      nil,
		"OutriggerSiteSilent":                   nil,
		"outrigger:planned_outage":              {"0s 0s    "},
	} {
		var got []string
		for _, r := range named(all, name) {
			got = append(got, strings.Join([]string{
				r.For.String(), r.KeepFiringFor.String(), r.Labels["severity"], r.Labels["team"], r.Labels["note"], r.Labels["openShiftUpdatePrecheck"],
			}, " "))
			if url := r.Annotations["runbook_url"]; r.Alert != "" && url != "https://wiki.example.com/outrigger/"+name+".md" {
				t.Errorf("%s links to %s", name, url)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}

	hub, err := printed(t, values, Values.Hub)
	if silent := named(hub, hubAlert); err != nil || len(silent) != 1 || silent[0].Labels["team"] != "edge" || len(named(hub, "outrigger:condition")) > 0 {
		t.Errorf("the hub's rules are wrong: %v, %v", hub, err)
	}
}

func TestTheHeartbeatIsThereWhenAskedFor(t *testing.T) {
	const tuned = "\nrules: {alerts: {OutriggerHeartbeat: {labels: {team: edge}}}}"
	for _, asks := range []string{"monitoring: {heartbeat: true}", "monitoring: {heartbeatSecret: ping}"} {
		if v, err := ParseValues([]byte(asks)); err != nil || !v.Tunes() {
			t.Errorf("%s is said to change no rule: %v", asks, err)
		}
		site, err := printed(t, asks+tuned, Values.Site)
		if beats := named(site, heartbeatAlert); err != nil || len(beats) != 1 || beats[0].Labels["team"] != "edge" {
			t.Errorf("%s: a site gets %v, %v", asks, beats, err)
		}
		if hub, err := printed(t, asks+tuned, Values.Hub); err != nil || len(named(hub, heartbeatAlert)) > 0 {
			t.Errorf("%s: a hub gets %v, %v", asks, named(hub, heartbeatAlert), err)
		}
	}
	if _, err := printed(t, tuned, Values.Site); err == nil || !strings.Contains(err.Error(), "without monitoring.heartbeat") {
		t.Errorf("tuning a heartbeat that is off gives %v", err)
	}
}

func TestBadValuesNameTheirFault(t *testing.T) {
	alert := func(fields string) string { return "rules: {alerts: {OutriggerPoolDegraded: {" + fields + "}}}" }
	for values, want := range map[string]string{
		"rules: {alerts: {PoolDegraded: {}}}":               "rules.alerts.PoolDegraded: there is no such alert",
		"rules: {alerts: {'outrigger:fault': {}}}":          "no such alert",
		"rules: {alerts: {'': {enabled: false}}}":           "no such alert",
		alert("for: 10 minutes"):                            `OutriggerPoolDegraded.for: "10 minutes" is not a duration`,
		alert("keepFiringFor: 5"):                           "keepFiringFor",
		alert("wait: 5m"):                                   "line 1: field wait not found",
		alert("severity: Critical"):                         "not critical, warning or info",
		alert("labels: {pool: a}"):                          "labels.pool: the alerts set this label themselves",
		"rules: {labels: {node: a}}":                        "rules.labels.node: the alerts set",
		"rules: {labels: {severity: a}}":                    "rules.labels.severity: the alerts set",
		"rules: {labels: {my-team: a}}":                     "no name for a label",
		"rules: {labels: {__name__: a}}":                    "no name for a label",
		"rules: {labels: {team: '{{ x }}'}}":                "template",
		"rules: {labels: {team: a, team: b}}":               "already defined",
		"monitoring: {runbookBaseURL: wiki}":                "not an http or https URL",
		"alerts: {OutriggerPoolDegraded: {enabled: false}}": "alerts is not read there",
		"OutriggerPoolDegraded: {enabled: false}":           "is not read there",
		"monitoring: {rules: {labels: {a: b}}}":             "rules is not read there",
		"labels: {team: a}":                                 "put it under rules",
		"image: {}\n---\nrules: {labels: {a: b}}":           "more than one YAML document",
	} {
		if _, err := printed(t, values, Values.Site); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", values, err, want)
		}
	}
}
