package eval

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
	// result is that of the latest query, and inputs what the query read.
	result promql.Vector
	inputs inputs
	// written holds every series of the rule, with the time of its latest value.
	written map[*promql.Series]int64
	// previous holds the series of the step before, which go stale unless they are written again.
	previous []*promql.Series
	// alerts holds the active alerts at each step so far.
	alerts [][]Alert
}

// NewEngine returns an engine with a server's defaults. The interval is the step of a subquery that names none.
func NewEngine(interval time.Duration) *promql.Engine {
	return promql.NewEngine(promql.EngineOpts{
		MaxSamples: 50_000_000, Timeout: time.Hour, LookbackDelta: lookback,
		EnableAtModifier: true, EnableNegativeOffset: true, Parser: Parser,
		NoStepSubqueryIntervalFn: func(int64) int64 { return interval.Milliseconds() },
	})
}

// Evaluate runs the rules in order at each step, and adds what they record to store.
func Evaluate(ctx context.Context, rules []*Rule, store *Store, s Schedule) (*Result, error) {
	if s.Step < time.Millisecond || s.End.Before(s.Start) {
		return nil, errors.New("the schedule has no steps")
	}
	r := &Result{store: store, schedule: s, engine: NewEngine(s.Step)}
	for _, rule := range rules {
		r.states = append(r.states, &ruleState{Rule: rule, written: map[*promql.Series]int64{}})
	}
	for t := s.Start; !t.After(s.End); t = t.Add(s.Step) {
		for _, rule := range r.states {
			if err := r.run(ctx, rule, t); err != nil {
				return nil, fmt.Errorf("after %s: rule %s in group %s: %w", t.Sub(s.Start), rule.Name(), rule.Group, err)
			}
		}
	}
	return r, nil
}

func (r *Result) run(ctx context.Context, rule *ruleState, t time.Time) (err error) {
	if !rule.inputs.unchanged(rule.Rule, r.store, t.UnixMilli()) {
		if rule.result, err = r.Query(ctx, rule.Expr, t); err != nil {
			return err
		}
		if rule.Record != "" {
			for i := range rule.result {
				rule.result[i].Metric = rule.recorded(rule.result[i].Metric)
			}
		}
	}
	vector := rule.result
	if rule.Alert != "" {
		if vector, err = r.advanceAlerts(ctx, rule, t, vector); err != nil {
			return err
		}
	}
	return r.write(rule, t.UnixMilli(), vector)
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
