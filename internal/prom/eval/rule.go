// Package eval runs Prometheus rule files over samples in memory, with Prometheus's own PromQL engine.
//
// It stands in for Prometheus's rules package, which needs a database on disk and links service discovery.
package eval

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"

	"github.com/prometheus/common/model"
	"github.com/prometheus/common/promslog"
	"github.com/prometheus/prometheus/model/rulefmt"
	"github.com/prometheus/prometheus/promql/parser"
)

const nameLabel = model.MetricNameLabel

// Parser reads PromQL as a Prometheus with no feature flags does.
var Parser = parser.NewParser(parser.Options{})

// Rule is a recording or alerting rule. Its labels include its group's.
type Rule struct {
	rulefmt.Rule
	Group string

	dependencies
}

// Name is the name of the alert or of the recorded metric.
func (r *Rule) Name() string { return r.Record + r.Alert }

// Load reads the rule files that match the patterns, and returns their rules in order.
func Load(files fs.FS, patterns ...string) ([]*Rule, error) {
	var rules []*Rule
	for _, pattern := range patterns {
		names, err := fs.Glob(files, pattern)
		if err != nil || len(names) == 0 {
			return nil, errors.Join(fmt.Errorf("no rule file matches %s", pattern), err)
		}
		for _, name := range names {
			text, err := fs.ReadFile(files, name)
			if err != nil {
				return nil, err
			}
			parsed, err := parse(text)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			rules = append(rules, parsed...)
		}
	}
	return rules, nil
}

func parse(text []byte) ([]*Rule, error) {
	file, errs := rulefmt.Parse(text, false, model.UTF8Validation, Parser, promslog.NewNopLogger())
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	var rules []*Rule
	for _, group := range file.Groups {
		if group.QueryOffset != nil || group.Limit != 0 {
			return nil, fmt.Errorf("group %s: query_offset and limit are not supported", group.Name)
		}
		for _, rule := range group.Rules {
			expr, err := Parser.ParseExpr(rule.Expr)
			if err != nil {
				return nil, err
			}
			merged := map[string]string{}
			maps.Copy(merged, group.Labels)
			maps.Copy(merged, rule.Labels)
			rule.Labels = merged
			rules = append(rules, &Rule{Rule: rule, Group: group.Name, dependencies: dependenciesOf(expr)})
		}
	}
	return rules, nil
}
