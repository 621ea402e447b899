package status

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict/tuning"
)

const (
	step = 30 * time.Second
	day  = 24 * time.Hour
)

var now = time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)

// hub runs the real queries and a hub's real rules on Prometheus's engine. Nothing that it receives has a staleness marker.
type hub struct {
	t        *testing.T
	store    eval.Store
	warnings []string
}

// receive stores series from one age to another. Each is written without "outrigger:", and with its value after a space.
func (h *hub) receive(cluster string, from, until time.Duration, series ...string) {
	for _, line := range series {
		set, values, err := eval.Parser.ParseSeriesDesc("outrigger:" + line)
		if err != nil {
			h.t.Fatal(line, err)
		}
		h.store.Repeat(labels.NewBuilder(set).Set("cluster", cluster).Labels(), eval.Schedule{Start: now.Add(-from), End: now.Add(-until), Step: step}, values[0].Value)
	}
}

// run evaluates the rules from one age to another, but only the groups whose names have the text.
func (h *hub) run(values string, from, until time.Duration, groups string) {
	h.t.Helper()
	var text strings.Builder
	v, err := tuning.ParseValues([]byte(values))
	h.must(err)
	file, err := v.Hub()
	h.must(err)
	h.must(file.Write(&text))
	all, err := eval.Load(fstest.MapFS{"hub.yaml": {Data: []byte(text.String())}}, "hub.yaml")
	h.must(err)
	var chosen []*eval.Rule
	for _, rule := range all {
		if strings.Contains(rule.Group, groups) {
			chosen = append(chosen, rule)
		}
	}
	_, err = eval.Evaluate(h.t.Context(), chosen, &h.store, eval.Schedule{Start: now.Add(-from), End: now.Add(-until), Step: step})
	h.must(err)
}

func (h *hub) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *hub) status(clusters ...string) *Report {
	h.t.Helper()
	report, err := Read(h.t.Context(), h, clusters)
	h.must(err)
	return report
}

func (*hub) Now(context.Context) (time.Time, error) { return now, nil }
func (h *hub) TakeWarnings() []string               { return h.warnings }

func (h *hub) Instant(ctx context.Context, expr string, at time.Time) (found model.Vector, _ error) {
	query, err := eval.NewEngine(step).NewInstantQuery(ctx, &h.store, nil, expr, at)
	if err != nil {
		return nil, err
	}
	defer query.Close()
	samples, err := query.Exec(ctx).Vector()
	for _, s := range samples {
		metric := model.Metric{}
		s.Metric.Range(func(l labels.Label) { metric[model.LabelName(l.Name)] = model.LabelValue(l.Value) })
		found = append(found, &model.Sample{Metric: metric, Value: model.SampleValue(s.F)})
	}
	return found, err
}
