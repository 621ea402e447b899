package rules_test

import (
	"slices"
	"testing"

	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/internal/verdict"
)

// On a hub, status and the dashboards take any other label for that of a replica, and would merge two faults.
func TestFaultsNameTheirObjectsInDeclaredLabels(t *testing.T) {
	all, _ := shippedRules(t)
	for _, r := range all {
		if r.Record != "outrigger:finding" || r.Labels["condition"] == "" {
			continue
		}
		parser.Inspect(r.Parsed, func(node parser.Node, parents []parser.Node) error {
			outermost, ok := node.(*parser.AggregateExpr)
			if !ok || slices.ContainsFunc(parents, func(n parser.Node) bool { _, nested := n.(*parser.AggregateExpr); return nested }) {
				return nil
			}
			for _, label := range outermost.Grouping {
				if !slices.Contains(verdict.ObjectLabels, label) && !slices.Contains([]string{"cluster", "instance", "collector", "reason"}, label) {
					t.Errorf("%s has the label %s, which verdict.ObjectLabels lacks", r.Labels["reason"], label)
				}
			}
			return nil
		})
	}
}
