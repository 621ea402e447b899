package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

// ruleSet answers the questions of the page of alerts.
type ruleSet []*eval.Rule

func loadRules() (ruleSet, error) { return eval.Load(ruleFiles, "*.yaml", "optional/*.yaml") }

// Reasons returns those of every condition, the most urgent first.
func (all ruleSet) Reasons() (reasons []verdict.Reason) {
	for _, c := range verdict.Components() {
		for _, condition := range c.Conditions {
			for _, name := range all.Values("reason", c.Name, condition) {
				reasons = append(reasons, verdict.Fault{Component: c.Name, Reason: name}.Declared())
			}
		}
	}
	slices.SortFunc(reasons, func(a, b verdict.Reason) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.ID(), b.ID())) })
	return slices.CompactFunc(reasons, func(a, b verdict.Reason) bool { return a.ID() == b.ID() })
}

// labelsOf returns what an alert's outermost aggregations keep.
func labelsOf(alert *eval.Rule) (names []string) {
	aggregates := func(n parser.Node) bool { _, is := n.(*parser.AggregateExpr); return is }
	parser.Inspect(alert.Parsed, func(n parser.Node, path []parser.Node) error {
		if aggregates(n) && !slices.ContainsFunc(path, aggregates) {
			names = append(names, n.(*parser.AggregateExpr).Grouping...)
		}
		return nil
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "cluster" })
}

// Values returns the values that a condition's rules give the label, themselves or by selecting what another rule gives.
func (all ruleSet) Values(label, name, condition string) (values []string) {
	for _, r := range all {
		if r.Labels["name"] != name || r.Labels["condition"] != condition {
			continue
		}
		if own := r.Labels[label]; own != "" {
			values = append(values, own)
			continue
		}
		for _, selector := range parser.ExtractSelectors(r.Parsed) {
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
