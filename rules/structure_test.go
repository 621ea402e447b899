package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/model/rulefmt"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/rules"
)

const conditionsGroup = "outrigger-conditions.rules"

// Every other test reads the joined file, and would pass on an edit that never reached it.
func TestConditionsAreJoinedFromTheirParts(t *testing.T) {
	joined, err := rules.Join(os.DirFS("."), "conditions/*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if _, generated, _ := strings.Cut(readText(t, "conditions.yaml"), "\n"); generated != string(joined) {
		t.Error("conditions.yaml is out of date: run `make generate`")
	}
}

// mayRead reports whether the selector can match a series of the rule, going by the labels that the rule fixes or drops.
func mayRead(t *testing.T, selector *parser.VectorSelector, r *eval.Rule) bool {
	t.Helper()
	return selector.Name == r.Record && !slices.ContainsFunc(selector.LabelMatchers, func(m *labels.Matcher) bool {
		value, fixed := r.Labels[m.Name]
		return m.Name != model.MetricNameLabel && (fixed || !keeps(t, r, m.Name)) && !m.Matches(value)
	})
}

// memories span days, and do not mind being one evaluation old.
var memories = []string{"outrigger:collector_seen", "outrigger:collector_exporters:max1d", "outrigger:site_archived", "outrigger:site_silent_since_timestamp_seconds", "outrigger:site_retired"}

// misordered lists each rule that reads a later one. A rule may read its own earlier value.
func misordered(t *testing.T, ordered []*eval.Rule) (found []string) {
	t.Helper()
	for i, r := range ordered {
		eachNode(t, r.Expr, func(n *parser.VectorSelector) {
			if slices.Contains(memories, n.Name) {
				return
			}
			for _, later := range ordered[i+1:] {
				if mayRead(t, n, later) {
					found = append(found, r.Name()+" reads "+n.String()+", which "+later.Group+" records later")
				}
			}
		})
	}
	return found
}

// Prometheus orders only the rules of a group. The tests' order of the groups shows that none waits on another in a circle.
func TestRulesComeAfterWhatTheyRead(t *testing.T) {
	names, _ := filepath.Glob("tests/*.yaml")
	for _, name := range names {
		if t.Failed() {
			break
		}
		file, ordered, err := loadPromtoolFile(".", []byte(readText(t, name)))
		if err != nil {
			t.Fatal(err)
		}
		for _, mistake := range misordered(t, ordered) {
			t.Errorf("in the order of %s: %s", name, mistake)
		}
		if slices.Reverse(ordered); len(file.GroupEvalOrder) > 0 && len(misordered(t, ordered)) == 0 {
			t.Errorf("%s: the reverse order passes too", name)
		}
	}
}

// Another group's series may be half written, which could read as health.
func TestVerdictsAreReachedInOneGroup(t *testing.T) {
	all, _ := shippedRules(t)
	for _, r := range all {
		if slices.Contains([]string{"outrigger:finding", "outrigger:fault", "outrigger:evidence", "outrigger:condition_evidence", "outrigger:condition"}, r.Record) && r.Group != conditionsGroup {
			t.Errorf("%s is recorded in %s", r.Record, r.Group)
		}
	}
}

func grouping(t *testing.T, r *eval.Rule) (names []string) {
	t.Helper()
	eachNode(t, r.Expr, func(n *parser.AggregateExpr) { names = append(names, n.Grouping...) })
	return names
}

// keeps reports whether one of the rule's aggregations lets the label through.
func keeps(t *testing.T, r *eval.Rule, label string) (kept bool) {
	t.Helper()
	eachNode(t, r.Expr, func(n *parser.AggregateExpr) { kept = kept || n.Without != slices.Contains(n.Grouping, label) })
	return kept
}

// A fault has the labels of its finding, so a finding must name them, and not pass on those of a scrape.
func TestFindingsNameTheirLabelsAndTheirCollector(t *testing.T) {
	all, _ := shippedRules(t)
	for _, r := range all {
		if r.Record != "outrigger:finding" {
			continue
		}
		if r.Labels["collector"] == "" && !keeps(t, r, "collector") {
			t.Errorf("the finding %v names no collector, so no report could be ignored for it", r.Labels)
		}
		if !strings.HasPrefix(r.Expr, "group by (") {
			t.Errorf("the finding %v does not start with `group by`", r.Labels)
		}
	}
}

// A reason that nobody has weighed would leave FailoverReady True.
func TestEachPacemakerFaultIsWeighedForFailover(t *testing.T) {
	all, _ := shippedRules(t)
	// Without a status FailoverReady is Unknown, and PacemakerDegraded only repeats the other reasons.
	leftOut := []string{"StatusStale", "PacemakerDegraded"}
	failover := all[slices.IndexFunc(all, func(r *eval.Rule) bool {
		return r.Record == "outrigger:fault" && r.Labels["condition"] == "FailoverReady"
	})]
	for _, r := range all {
		if r.Record != "outrigger:finding" || r.Labels["name"] != "pacemaker" || r.Labels["condition"] == "" || r.Labels["condition"] == "FailoverReady" {
			continue
		}
		counts := false
		eachNode(t, failover.Expr, func(n *parser.VectorSelector) {
			counts = counts || mayRead(t, n, &eval.Rule{Rule: rulefmt.Rule{Record: "outrigger:fault", Expr: r.Expr, Labels: r.Labels}})
		})
		if reason := r.Labels["reason"]; counts == slices.Contains(leftOut, reason) {
			t.Errorf("%s must be either among FailoverReady's reasons in conditions/80-faults.yaml, or left out here", reason)
		}
	}
}

func TestComponentsListTheConditionsThatTheRulesRecord(t *testing.T) {
	all, _ := shippedRules(t)
	var recorded, listed []string
	for _, r := range all {
		if r.Record == "outrigger:condition_evidence" {
			recorded = append(recorded, r.Labels["name"]+"/"+r.Labels["condition"])
		}
	}
	for _, c := range verdict.Components() {
		for _, condition := range c.Conditions {
			listed = append(listed, c.Name+"/"+condition)
		}
	}
	if err := sameLines(listed, recorded); err != nil {
		t.Error(err)
	}
}

// The pattern is written by hand, and must move on with each minor release.
func TestOutdatedMeansBeforeTheChartsMinorRelease(t *testing.T) {
	var major, minor int
	_, version, _ := strings.Cut(readText(t, "../deploy/chart/Chart.yaml"), "\nversion: ")
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
		t.Fatal(err)
	}
	_, alerts := shippedRules(t)
	alert := alerts[slices.IndexFunc(alerts, func(r *eval.Rule) bool { return r.Alert == "OutriggerExporterOutdated" })]
	for other := range minor + 2 {
		release, outdated := fmt.Sprintf("%d.%d.3", major, other), false
		eachNode(t, alert.Expr, func(n *parser.VectorSelector) {
			outdated = slices.ContainsFunc(n.LabelMatchers, func(m *labels.Matcher) bool { return m.Name == "version" && m.Matches(release) })
		})
		if outdated != (other < minor) {
			t.Errorf("the chart is %d.%d, and %s is outdated: %t", major, minor, release, outdated)
		}
	}
}

func TestOneRuleGivesEveryGoodVerdict(t *testing.T) {
	all, _ := shippedRules(t)
	if good := slices.DeleteFunc(all, func(r *eval.Rule) bool { return r.Labels["reason"] != "AsExpected" }); len(good) != 1 {
		t.Errorf("%d rules say AsExpected; a condition declares its evidence in outrigger:condition_evidence instead", len(good))
	}
}

func TestAllEvidenceIsNeededAndExplained(t *testing.T) {
	all, _ := shippedRules(t)
	var recorded, explained []string
	for _, r := range all {
		if r.Record != "outrigger:evidence" {
			continue
		}
		recorded = append(recorded, r.Labels["evidence"])
		needed := false
		for _, declaration := range all {
			eachNode(t, declaration.Expr, func(n *parser.VectorSelector) {
				needed = needed || declaration.Record == "outrigger:condition_evidence" && mayRead(t, n, r)
			})
		}
		if !needed {
			t.Errorf("no condition needs the evidence %s", r.Labels["evidence"])
		}
		if page := "runbooks/OutriggerEvidenceMissing.md"; !strings.Contains(readText(t, page), "`"+r.Labels["evidence"]+"`") {
			t.Errorf("%s does not name the evidence %s", page, r.Labels["evidence"])
		}
	}
	for _, e := range verdict.AllEvidence() {
		explained = append(explained, string(e.Name))
	}
	if err := sameLines(explained, recorded); err != nil {
		t.Error(err)
	}
}
