package actions

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const jobConfig = `
jobs:
  - name: fix
    alert: Broken
    nodeLabel: node
    cooldown: 10m
    template: {spec: {template: {spec: {containers: [{name: fix, image: fix}]}}}}
`

func TestABadConfigNamesItsField(t *testing.T) {
	job := func(old, replacement string) string { return strings.Replace(jobConfig, old, replacement, 1) }
	for config, want := range map[string]string{
		"cordn: {}":                                       `unknown field "cordn"`,
		"cordon: {maxDuration: 30}":                       "cordon.maxDuration: 30 is not a duration",
		"cordon: {budget: {max: 0}}":                      "cordon.budget.max: must be from 1",
		"cordon: {budget: {max: many}}":                   "cordon.budget.max",
		"evictDuplicate: {retryAfter: 0s}":                "evictDuplicate.retryAfter",
		"evictDuplicate: {maxAttempts: -1}":               "evictDuplicate.maxAttempts",
		"cordon: {}\ncordon: {}":                          `key "cordon" already set`,
		"cordon: {}\n---\njobs: []":                       "more than one YAML document",
		"evictDuplicate: {namespaces: [Shop]}":            `evictDuplicate.namespaces: "Shop" is not`,
		"cordons: [{name: disk}]":                         "cordons[0].alert: is required",
		"cordons: [{name: a, alert: A, maxNodes: 0}]":     "cordons[0].maxNodes",
		"cordons: [{name: a, alert: A, maxDuration: 0s}]": "cordons[0].maxDuration",
		"cordons: [{name: a, alert: A, nodeLabel: ''}]":   "cordons[0].nodeLabel",
		"cordons: [{name: a, alert: A, drain: true}]":     `cordons[0]: unknown field "drain"`,
		"cordons: [{name: a, alert: A}, {name: a}]":       "cordons[1].name: is used by an earlier entry",
		"twoNodeSetup: {}":                                "twoNodeSetup.image: is required",
		"twoNodeSetup: {image: x}":                        "twoNodeSetup.templates.auth.spec.template.spec.containers: is required",
		jobConfig + job("jobs:", ""):                      "jobs[1].name: is used by an earlier entry",
		job("name: fix", "name: Fix"):                     "jobs[0].name",
		job("alert: Broken", "alarm: Broken"):             `jobs[0]: unknown field "alarm"`,
		job("cooldown: 10m", `matchers: ['a=~"("']`):      "jobs[0].matchers",
		job("cooldown: 10m", "matchers: [severity]"):      `jobs[0].matchers: "severity"`,
		job("cooldown: 10m", "dryRun: maybe"):             "dryRun",
		job("10m", "soon"):                                "jobs[0].cooldown",
		job("image: fix", "imag: fix"):                    `jobs[0].template: unknown field "spec.template.spec.containers[0].imag"`,
		job("image: fix", "args: ['echo $(ALERT_NODE)']"): "jobs[0].template.spec.template.spec.containers[0].args: must not use $(ALERT_NAME)",
		job("containers:", "nodeName: a, containers:"):    "jobs[0].nodeLabel",
	} {
		file := filepath.Join(t.TempDir(), "config.yaml")
		if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %s", config, err, want)
		}
	}
}

func TestExamplesLoadHoweverTheyAreSaved(t *testing.T) {
	examples, err := filepath.Glob("../../examples/remediator/*.yaml")
	if len(examples) == 0 {
		t.Fatalf("found no examples: %v", err)
	}
	for _, example := range examples {
		want, err := Load(example)
		if err != nil || reflect.DeepEqual(want, Defaults()) {
			t.Fatalf("%s configures nothing: %v", example, err)
		}
		text, err := os.ReadFile(example)
		if err != nil {
			t.Fatal(err)
		}
		saved := filepath.Join(t.TempDir(), "config.yaml")
		if err := os.WriteFile(saved, []byte("\ufeff---\r\n"+strings.ReplaceAll(string(text), "\n", "\r\n")+"---\r\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Load(saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s differs with CRLF, a byte-order mark and document markers: %v", example, err)
		}
	}
}

// The routes in deploy take each name to start with Outrigger, and a misspelt one would leave its action idle for ever.
func TestEachBuiltInTriggerIsAShippedAlert(t *testing.T) {
	for _, action := range Defaults().Actions() {
		for _, trigger := range action.Triggers {
			if _, err := os.Stat("../../rules/runbooks/" + trigger.Alert + ".md"); err != nil {
				t.Errorf("%s waits for an alert that has no runbook: %v", action.Name, err)
			}
		}
	}
}
