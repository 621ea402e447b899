package rules_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/remediator"
	"github.com/outrigger/outrigger/rules"
)

func shippedRules(t *testing.T) (all, alerts []*eval.Rule) {
	t.Helper()
	for _, pattern := range []string{"*.yaml", "optional/*.yaml"} {
		loaded, err := eval.Load(rules.FS, pattern)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, loaded...)
	}
	return all, slices.DeleteFunc(slices.Clone(all), func(r *eval.Rule) bool { return r.Alert == "" })
}

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// eachNode visits every node of the expression that is an N.
func eachNode[N parser.Node](t *testing.T, expr string, visit func(N)) {
	t.Helper()
	parsed, err := eval.Parser.ParseExpr(expr)
	if err != nil {
		t.Fatalf("%s: %v", expr, err)
	}
	parser.Inspect(parsed, func(node parser.Node, _ []parser.Node) error {
		if n, ok := node.(N); ok {
			visit(n)
		}
		return nil
	})
}

func TestAlertsFollowOpenShiftsConventions(t *testing.T) {
	_, alerts := shippedRules(t)
	name := regexp.MustCompile(`^Outrigger(SBD|[A-Z][a-z]+)+$`)
	for _, a := range alerts {
		if !name.MatchString(a.Alert) {
			t.Errorf("%s: the name is not Outrigger followed by CamelCase", a.Alert)
		}
		if severity := a.Labels["severity"]; !slices.Contains([]string{"critical", "warning", "info"}, severity) {
			t.Errorf("%s: severity %q", a.Alert, severity)
		}
		if summary := a.Annotations["summary"]; summary == "" || strings.Contains(summary, "{{") {
			t.Errorf("%s: summary %q is not fixed text", a.Alert, summary)
		}
		if a.Annotations["description"] == "" {
			t.Errorf("%s: no description", a.Alert)
		}
		if got, want := a.Annotations["runbook_url"], rules.RunbookBase+a.Alert+".md"; got != want {
			t.Errorf("%s: runbook_url %q, want %q", a.Alert, got, want)
		}
	}
}

func TestEveryAlertHasACompleteRunbook(t *testing.T) {
	_, alerts := shippedRules(t)
	shape := regexp.MustCompile("(?s)^(?:---\n.+?\n---\n)?# (\\w+)\n\n## Meaning\n\n(?:[^#]|md#)+\n## Impact\n\n(?:[^#]|md#)+\n## Diagnosis\n\n[^\n]+\n\n *```.+\n## Mitigation\n\n.+")
	link := regexp.MustCompile(`\]\(([^):#]+)[#)]`)
	unused, _ := fs.Glob(rules.FS, "runbooks/*")
	for _, a := range alerts {
		name := "runbooks/" + a.Alert + ".md"
		unused = slices.DeleteFunc(unused, func(other string) bool { return other == name })
		text := readText(t, name)
		if match := shape.FindStringSubmatch(text); match == nil || match[1] != a.Alert {
			t.Errorf("%s needs its title, the four sections, and a command in its first step", name)
		}
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join("runbooks", match[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	if len(unused) > 0 {
		t.Errorf("no alert links to %v", unused)
	}
}

func TestEveryAlertIsTestedSilentFiringAndCleared(t *testing.T) {
	names, _ := filepath.Glob("tests/*.yaml")
	clusterLabel := regexp.MustCompile(`\bcluster="[^"]+"`)
	tested := map[string]bool{}
	for _, name := range names {
		file, _, err := loadPromtoolFile(".", []byte(readText(t, name)))
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range file.Tests {
			clusters := map[string]bool{}
			for _, in := range c.InputSeries {
				clusters[clusterLabel.FindString(in.Series)] = true
			}
			firing := map[string][]bool{}
			for _, e := range c.Alerts {
				firing[e.Alertname] = append(firing[e.Alertname], len(e.Alerts) > 0)
			}
			for alert, states := range firing {
				if len(clusters) > 1 && slices.Equal(slices.Compact(states), []bool{false, true, false}) {
					tested[alert] = true
				}
			}
		}
	}
	_, alerts := shippedRules(t)
	for _, a := range alerts {
		if !tested[a.Alert] {
			t.Errorf("%s: no test shows it silent, firing and cleared beside a second cluster", a.Alert)
		}
	}
}

func TestRulesKeepTheClusterLabel(t *testing.T) {
	all, _ := shippedRules(t)
	for _, r := range all {
		eachNode(t, r.Expr, func(n *parser.AggregateExpr) {
			if n.Without == slices.Contains(n.Grouping, "cluster") {
				t.Errorf("%s: aggregates, but not by cluster: %s", r.Name(), n)
			}
		})
		eachNode(t, r.Expr, func(n *parser.BinaryExpr) {
			if m := n.VectorMatching; m != nil && m.On != slices.Contains(m.MatchingLabels, "cluster") {
				t.Errorf("%s: matches across clusters: %s", r.Name(), n)
			}
		})
	}
}

func TestQueriesUseOnlyMetricsAndLabelsThatExist(t *testing.T) {
	all, _ := shippedRules(t)
	labelsOf := map[string][]string{"ALERTS": {"alertname", "alertstate", "severity", "collector", "resource"}, "up": {"job"}, "outrigger_exporter_build_info": {"version"}}
	for _, catalog := range append(collectors.Catalogs(), remediator.Catalog) {
		for _, family := range catalog.Families {
			labelsOf[family.Name] = family.Labels
		}
	}
	var queries []string
	for _, r := range all {
		queries = append(queries, r.Expr)
		if r.Record == "" {
			continue
		}
		for label := range r.Labels {
			labelsOf[r.Record] = append(labelsOf[r.Record], label)
		}
		eachNode(t, r.Expr, func(n *parser.AggregateExpr) {
			kept := n.Grouping
			if n.Without {
				kept = nil
				eachNode(t, n.Expr.String(), func(read *parser.VectorSelector) {
					if read.Name == "outrigger:finding" {
						kept = slices.DeleteFunc(slices.Clone(labelsOf[read.Name]), func(label string) bool { return slices.Contains(n.Grouping, label) })
					}
				})
			}
			labelsOf[r.Record] = append(labelsOf[r.Record], kept...)
		})
	}
	pages, _ := filepath.Glob("runbooks/*.md")
	block := regexp.MustCompile("(?s)```promql\n(.*?)```")
	for _, page := range pages {
		for _, match := range block.FindAllStringSubmatch(readText(t, page), -1) {
			queries = append(queries, match[1])
		}
	}
	for _, query := range queries {
		eachNode(t, query, func(n *parser.VectorSelector) {
			known, exists := labelsOf[n.Name]
			if !exists && !strings.HasPrefix(n.Name, "prometheus_") {
				t.Errorf("nothing exports or records %s", n)
			}
			for _, m := range n.LabelMatchers {
				if m.Name != model.MetricNameLabel && !slices.Contains(known, m.Name) {
					t.Errorf("%s has no label %s", n.Name, m.Name)
				}
			}
		})
	}
}

// The test stack speeds the rules up by rewriting their durations. It knows a number of seconds only as N * 60.
func TestSecondsAreWrittenAsMinutesTimesSixty(t *testing.T) {
	all, _ := shippedRules(t)
	minutes := regexp.MustCompile(`\b\d+ \* 60\b`)
	for _, r := range all {
		eachNode(t, minutes.ReplaceAllString(r.Expr, "0"), func(n *parser.NumberLiteral) {
			const largestCount = 3
			if n.Duration || n.Val > largestCount {
				t.Errorf("%s: write %s as N * 60 if it is a duration", r.Name(), n)
			}
		})
	}
}

func TestFleetRulesNeedOnlyWhatACentralPrometheusReceives(t *testing.T) {
	fleet, err := eval.Load(rules.FS, "fleet.yaml")
	if err != nil {
		t.Fatal(err)
	}
	allowlist := regexp.MustCompile(`regex: (.+)`).FindStringSubmatch(readText(t, "../deploy/fleet/site-prometheus.yml"))
	received := regexp.MustCompile("^(?:" + allowlist[1] + ")$")
	for _, r := range fleet {
		if received.MatchString(r.Record) {
			t.Errorf("both the hub and its sites would write %s there", r.Record)
		}
		eachNode(t, r.Expr, func(n *parser.VectorSelector) {
			const ofEarlierHubs = "outrigger:collector_exporters:max1d"
			if n.Name != ofEarlierHubs && !received.MatchString(n.Name) && !slices.ContainsFunc(fleet, func(other *eval.Rule) bool { return other.Record == n.Name }) {
				t.Errorf("%s reads %s", r.Name(), n.Name)
			}
		})
	}
	// The hub's own alerts must not be mixed with copies of the sites'.
	if received.MatchString("ALERTS") {
		t.Error("the sites send ALERTS")
	}
}
