package routing

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/model"
)

const example = `
route:
  receiver: default
  routes:
    - {match: {team: db}, receiver: db, continue: true}
    - match_re: {alertname: Disk.*}
      receiver: disks
      routes:
        - {matchers: ['severity="critical"', 'node!~"test-.*"'], receiver: pager}
        - {matchers: ['{severity="info", team=""}']}
    - {matchers: [severity = critical], receiver: pager}
receivers:
  - {name: default, email_configs: []}
  - {name: db, slack_configs: [{api_url: <secret>}], email_configs: [{to: db}]}
  - {name: disks}
  - {name: pager, webhook_configs: [{url: <secret>}]}
inhibit_rules:
  - {source_match: {alertname: Down}, target_matchers: ['severity!="critical"'], equal: [node]}
`

func labelsOf(text string) model.LabelSet {
	set := model.LabelSet{}
	for pair := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(pair, "=")
		set[model.LabelName(name)] = model.LabelValue(value)
	}
	return set
}

func parseExample(t *testing.T) *Config {
	t.Helper()
	config, err := Parse(example)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func TestReceivers(t *testing.T) {
	config := parseExample(t)
	for alert, want := range map[string][]string{
		"alertname=Other":                                  {"default"},
		"alertname=Other team=db":                          {"db"},
		"alertname=Other team=db severity=critical":        {"db", "pager"},
		"alertname=DiskFull severity=critical":             {"pager"},
		"alertname=DiskFull severity=critical node=test-1": {"disks"},
		"alertname=DiskFull severity=info":                 {"disks"},
		"alertname=MyDisk severity=info":                   {"default"},
	} {
		var got []string
		for _, receiver := range config.Receivers(labelsOf(alert)) {
			got = append(got, receiver.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s goes to %v, want %v", alert, got, want)
		}
	}
	got := slices.Concat(config.Receivers(labelsOf("team=db severity=critical")), config.Receivers(nil))
	if want := []Receiver{{"db", []string{"email", "slack"}, nil, false}, {"pager", []string{"webhook"}, []string{"<secret>"}, false}, {Name: "default"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("the receivers are %v, want %v", got, want)
	}
}

func TestInhibits(t *testing.T) {
	config := parseExample(t)
	for target, want := range map[string]bool{"node=a": true, "node=b": false, "node=a severity=critical": false} {
		if got := config.Inhibits(labelsOf("alertname=Down node=a"), labelsOf(target)); got != want {
			t.Errorf("muting %s is %v", target, got)
		}
	}
}

func TestParseNamesABadMatcher(t *testing.T) {
	for text, want := range map[string]string{
		`route: {routes: [{match_re: {a: "("}}]}`:    "route:",
		`inhibit_rules: [{target_matchers: ["=="]}]`: "inhibit_rules[0]:",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
