package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/rules"
)

func alertsPage(w io.Writer) error {
	all, err := eval.Load(rules.FS, "*.yaml", "optional/*.yaml")
	if err != nil {
		return err
	}
	fmt.Fprint(w, "# Alerts and conditions\n\n## Alerts\n\nEach name links to its runbook. Every alert also keeps the label `cluster`.\n\n",
		"| alert | severity | wait | labels | summary |\n|---|---|---|---|---|\n")
	var reasons []verdict.Reason
	for _, r := range all {
		if r.Alert != "" {
			fmt.Fprintf(w, "| %s | %s | %s | %s | %s |\n", runbook(r.Alert, r.Alert), r.Labels["severity"], r.For, list(labelsOf(r)), r.Annotations["summary"])
		}
	}

	fmt.Fprint(w, "\n## Conditions\n\nA condition is good with none of its reasons, and all of its evidence that applies to the cluster.\n\n",
		"| name | condition | reasons | evidence |\n|---|---|---|---|\n")
	for _, c := range verdict.Components() {
		for _, condition := range c.Conditions {
			its := valuesOf("reason", all, c.Name, condition)
			fmt.Fprintf(w, "| `%s` | %s | %s | %s |\n", c.Name, condition, list(its), list(valuesOf("evidence", all, c.Name, condition)))
			for _, name := range its {
				reasons = append(reasons, verdict.Fault{Component: c.Name, Reason: name}.Declared())
			}
		}
	}

	fmt.Fprint(w, "\n## Reasons\n\nThe lowest rank is the most urgent.\n\n| reason | rank | sentence |\n|---|---|---|\n")
	slices.SortFunc(reasons, func(a, b verdict.Reason) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.ID(), b.ID())) })
	for _, r := range slices.CompactFunc(reasons, func(a, b verdict.Reason) bool { return a.ID() == b.ID() }) {
		if r.RepeatsDegraded {
			r.Says = []string{"The component is Degraded"}
		}
		if r.Rank > 0 {
			fmt.Fprintf(w, "| %s | %d | %s. |\n", runbook(r.ID(), r.Alert), r.Rank, r.Says[0])
		}
	}

	fmt.Fprint(w, "\n## Evidence\n\n| evidence | is | save it with |\n|---|---|---|\n")
	for _, e := range verdict.AllEvidence() {
		fmt.Fprintf(w, "| `%s` | %s | %s |\n", e.Name, e.Is, e.Save)
	}
	return nil
}

func runbook(text, alert string) string {
	return "[" + text + "](../../rules/runbooks/" + alert + ".md)"
}

func list(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

// labelsOf returns what an alert's outermost aggregations keep.
func labelsOf(alert *eval.Rule) (names []string) {
	expr, _ := eval.Parser.ParseExpr(alert.Expr) // Load has parsed it
	aggregates := func(n parser.Node) bool { _, is := n.(*parser.AggregateExpr); return is }
	parser.Inspect(expr, func(n parser.Node, path []parser.Node) error {
		if aggregates(n) && !slices.ContainsFunc(path, aggregates) {
			names = append(names, n.(*parser.AggregateExpr).Grouping...)
		}
		return nil
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "cluster" })
}

// valuesOf returns the values that a condition's rules give the label, themselves or by selecting what another rule gives.
func valuesOf(label string, all []*eval.Rule, name, condition string) (values []string) {
	for _, r := range all {
		if r.Labels["name"] != name || r.Labels["condition"] != condition {
			continue
		}
		if own := r.Labels[label]; own != "" {
			values = append(values, own)
			continue
		}
		expr, _ := eval.Parser.ParseExpr(r.Expr)
		for _, selector := range parser.ExtractSelectors(expr) {
			for _, source := range all {
				// Each finding of a condition is also a fault.
				refuses := func(m *labels.Matcher) bool {
					if m.Name == model.MetricNameLabel {
						return strings.Replace(m.Value, ":fault", ":finding", 1) != source.Record
					}
					return !m.Matches(source.Labels[m.Name])
				}
				if source.Labels[label] != "" && (label != "reason" || source.Labels["condition"] != "") && !slices.ContainsFunc(selector, refuses) {
					values = append(values, source.Labels[label])
				}
			}
		}
	}
	return values
}
