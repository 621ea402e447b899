package ruleeval

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/model/value"
	"github.com/prometheus/prometheus/promql"
)

// Schedule says when rules run. As in promtool, every group runs at every step, whatever its own interval.
type Schedule struct {
	Start, End time.Time
	Step       time.Duration
}

// Result is the input, and all that the rules made of it.
type Result struct {
	store    *Store
	engine   *promql.Engine
	schedule Schedule
	states   []*ruleState
}

// ruleState is what a rule carries from one step to the next.
type ruleState struct {
	*Rule
	// written holds every series of the rule, with the time of its latest value.
	written map[*promql.Series]int64
	// previous holds the series of the step before, which go stale unless they are written again.
	previous []*promql.Series
	// alerts holds the active alerts at each step so far.
	alerts [][]Alert
}

// Evaluate runs the rules in order at each step, and leaves input as it was.
//
// One range query for each rule gives the same result as an instant query for each rule and step, far sooner,
// unless a rule reads what it or a later rule writes. Only then, or to find the step of an error, does it go step by step.
func Evaluate(ctx context.Context, rules []*Rule, input *Store, s Schedule) (*Result, error) {
	if s.Step < time.Millisecond || s.End.Before(s.Start) {
		return nil, errors.New("the schedule has no steps")
	}
	if r := newResult(rules, input, s); r.run(ctx, s.Start, s.End) == nil && !r.feedsBack() {
		return r, nil
	}
	return stepByStep(ctx, rules, input, s)
}

func stepByStep(ctx context.Context, rules []*Rule, input *Store, s Schedule) (*Result, error) {
	r := newResult(rules, input, s)
	for t := s.Start; !t.After(s.End); t = t.Add(s.Step) {
		if err := r.run(ctx, t, t); err != nil {
			return nil, fmt.Errorf("after %s: %w", t.Sub(s.Start), err)
		}
	}
	return r, nil
}

func newResult(rules []*Rule, input *Store, s Schedule) *Result {
	r := &Result{store: input.clone(), schedule: s, engine: promql.NewEngine(promql.EngineOpts{
		MaxSamples: 50_000_000, Timeout: 10 * time.Minute, EnableAtModifier: true, EnableNegativeOffset: true, Parser: Parser,
		NoStepSubqueryIntervalFn: func(int64) int64 { return s.Step.Milliseconds() },
	})}
	for _, rule := range rules {
		r.states = append(r.states, &ruleState{Rule: rule, written: map[*promql.Series]int64{}})
	}
	return r
}

func (r *Result) feedsBack() bool {
	for i, writer := range r.states {
		for series := range writer.written {
			if slices.ContainsFunc(r.states[:i+1], func(reader *ruleState) bool { return reader.reads(series.Metric) }) {
				return true
			}
		}
	}
	return false
}

func (r *Result) run(ctx context.Context, start, end time.Time) error {
	for _, rule := range r.states {
		if err := r.runRule(ctx, rule, start, end); err != nil {
			return fmt.Errorf("rule %s in group %s: %w", rule.Name(), rule.Group, err)
		}
	}
	return nil
}

func (r *Result) runRule(ctx context.Context, rule *ruleState, start, end time.Time) error {
	step := r.schedule.Step
	query, err := r.engine.NewRangeQuery(ctx, r.store, nil, rule.Expr, start, end, step)
	if err != nil {
		return err
	}
	defer query.Close()
	matrix, err := query.Exec(ctx).Matrix()
	if err != nil {
		return err
	}
	vectors := make([]promql.Vector, end.Sub(start)/step+1)
	for _, series := range matrix {
		if rule.Record != "" {
			series.Metric = rule.recorded(series.Metric)
		}
		for _, p := range series.Floats {
			i := (p.T - start.UnixMilli()) / step.Milliseconds()
			vectors[i] = append(vectors[i], promql.Sample{Metric: series.Metric, T: p.T, F: p.F})
		}
	}
	for i, vector := range vectors {
		t := start.Add(time.Duration(i) * step)
		if rule.Alert != "" {
			if vector, err = r.advanceAlerts(ctx, rule, t, vector); err != nil {
				return err
			}
		}
		if err := r.write(rule, t.UnixMilli(), vector); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rule) recorded(series labels.Labels) labels.Labels {
	b := labels.NewBuilder(series).Set(nameLabel, r.Record)
	for name, text := range r.Labels {
		b.Set(name, text)
	}
	return b.Labels()
}

func (r *Result) write(rule *ruleState, t int64, vector promql.Vector) error {
	current := make([]*promql.Series, len(vector))
	for i, sample := range vector {
		series := r.store.series(sample.Metric)
		if last, ok := rule.written[series]; ok && last == t {
			return fmt.Errorf("two series are both %s once the rule's labels are applied", sample.Metric)
		}
		insert(series, t, sample.F)
		current[i], rule.written[series] = series, t
	}
	for _, series := range rule.previous {
		if rule.written[series] != t {
			insert(series, t, math.Float64frombits(value.StaleNaN))
		}
	}
	rule.previous = current
	return nil
}

// Query evaluates an expression at one time. A scalar becomes a sample with no labels.
func (r *Result) Query(ctx context.Context, expr string, t time.Time) (promql.Vector, error) {
	query, err := r.engine.NewInstantQuery(ctx, r.store, nil, expr, t)
	if err != nil {
		return nil, err
	}
	defer query.Close()
	result := query.Exec(ctx)
	if scalar, ok := result.Value.(promql.Scalar); ok {
		return promql.Vector{{T: scalar.T, F: scalar.V}}, nil
	}
	vector, err := result.Vector()
	return slices.Clone(vector), err
}
