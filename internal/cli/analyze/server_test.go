package analyze

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/prom/eval"
)

const step = 30 * time.Second

var epoch = time.Date(2026, 1, 31, 9, 0, 0, 0, time.UTC)

func stepAt(n int) time.Time { return epoch.Add(time.Duration(n) * step) }

// series has a sample each step from the epoch: a digit is its value, and a dot a missing one.
func series(name, samples string, labels ...string) *model.SampleStream {
	s := &model.SampleStream{Metric: model.Metric{model.MetricNameLabel: model.LabelValue(name)}}
	for _, label := range labels {
		key, value, _ := strings.Cut(label, "=")
		s.Metric[model.LabelName(key)] = model.LabelValue(value)
	}
	for i, digit := range samples {
		if digit != '.' {
			s.Values = append(s.Values, model.SamplePair{Timestamp: model.TimeFromUnixNano(stepAt(i).UnixNano()), Value: model.SampleValue(digit - '0')})
		}
	}
	return s
}

func condition(name string, c Condition, reason, samples string, labels ...string) *model.SampleStream {
	return series("outrigger:condition", samples, append(labels, "name="+name, "condition="+string(c), "reason="+reason)...)
}

// drawn shows a track with one letter a step: T, F, or a dot for Unknown.
func drawn(t Track) string {
	var out strings.Builder
	for _, i := range t.Intervals {
		out.WriteString(strings.Repeat(map[Status]string{True: "T", False: "F", Unknown: "."}[i.Status], int(i.Duration()/step)))
	}
	return out.String()
}

// fakeServer answers by metric name alone. The end-to-end tests cover the queries themselves.
type fakeServer struct {
	// Server is nil, and stands for what only a ranking alone asks.
	Server
	data     model.Matrix
	warnings []string
	// lag is how old the facts of every verdict are.
	lag     time.Duration
	lacking model.Vector
	// now is asked once for each look.
	now func() (time.Time, error)
}

func stoppedAt(n int) func() (time.Time, error) {
	return func() (time.Time, error) { return stepAt(n), nil }
}

func (*fakeServer) Address() string                          { return "fake" }
func (f *fakeServer) Now(context.Context) (time.Time, error) { return f.now() }
func (f *fakeServer) TakeWarnings() []string                 { return f.warnings }

func (f *fakeServer) Samples(_ context.Context, expr client.Template, from, to time.Time) (found model.Matrix, _ error) {
	selectors, err := eval.Parser.ParseExpr(expr("1h"))
	reads, readsErr := eval.Parser.ParseMetricSelector(Reads)
	if err := errors.Join(err, readsErr); err != nil {
		return nil, err
	}
	for _, matchers := range parser.ExtractSelectors(selectors) {
		if name := matchers[len(matchers)-1].Value; !reads[0].Matches(name) {
			return nil, fmt.Errorf("a data folder would be opened without %s: add it to Reads", name)
		}
	}
	for _, s := range f.data {
		part := &model.SampleStream{Metric: s.Metric}
		for _, sample := range s.Values {
			if at := timeOf(sample); at.After(from) && !at.After(to) {
				part.Values = append(part.Values, sample)
			}
		}
		if len(part.Values) > 0 && strings.Contains(expr("1h"), fmt.Sprint(s.Metric[model.MetricNameLabel], "{")) {
			found = append(found, part)
		}
	}
	return found, nil
}

func (f *fakeServer) LabelSets(ctx context.Context, expr client.Template, from, to time.Time) (sets []model.Metric, _ error) {
	found, err := f.Samples(ctx, expr, from, to)
	for _, s := range found {
		sets = append(sets, s.Metric)
	}
	return sets, err
}

// Instant treats a missing sample as a staleness marker.
func (f *fakeServer) Instant(ctx context.Context, expr string, at time.Time) (current model.Vector, _ error) {
	if strings.Contains(expr, "outrigger:condition_evidence") {
		return f.lacking, nil
	}
	found, err := f.Samples(ctx, func(string) string { return strings.Replace(expr, confirmedMetric, "outrigger:condition", 1) }, at.Add(-step), at)
	for _, s := range found {
		value := s.Values[0].Value
		if strings.HasPrefix(expr, confirmedMetric) {
			value = model.SampleValue(at.Add(-f.lag).Unix())
		}
		current = append(current, &model.Sample{Metric: s.Metric, Value: value})
	}
	return current, err
}
