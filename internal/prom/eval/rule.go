// Package eval runs Prometheus rule files over samples in memory, with Prometheus's own PromQL engine.
//
// It stands in for Prometheus's rules package, which needs a database on disk and links service discovery.
package eval

import (
	"errors"
	"io/fs"

	"github.com/prometheus/common/model"
	"github.com/prometheus/common/promslog"
	"github.com/prometheus/prometheus/model/rulefmt"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/rules"
)

const nameLabel = model.MetricNameLabel

// Parser reads PromQL as a Prometheus with no feature flags does.
var Parser = parser.NewParser(parser.Options{})

// Rule is a recording or alerting rule.
type Rule struct {
	rulefmt.Rule
	Group string
	// Parsed is Expr as a tree, which must not be changed.
	Parsed parser.Expr

	dependencies
}

// Name is the name of the alert or of the recorded metric.
func (r *Rule) Name() string { return r.Record + r.Alert }

// Load reads the rule files that match the patterns, and returns their rules in order.
func Load(files fs.FS, patterns ...string) ([]*Rule, error) {
	text, err := rules.Join(files, patterns...)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

func parse(text []byte) ([]*Rule, error) {
	file, errs := rulefmt.Parse(text, false, model.UTF8Validation, Parser, promslog.NewNopLogger())
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	var all []*Rule
	for _, group := range file.Groups {
		for _, rule := range group.Rules {
			expr, err := Parser.ParseExpr(rule.Expr)
			if err != nil {
				return nil, err
			}
			all = append(all, &Rule{Rule: rule, Group: group.Name, Parsed: expr, dependencies: dependenciesOf(expr)})
		}
	}
	return all, nil
}
