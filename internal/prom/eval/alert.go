package eval

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql"
	"github.com/prometheus/prometheus/template"
)

// Alert is a pending or firing alert at one step.
type Alert struct {
	Rule *Rule
	// Labels include alertname.
	Labels   labels.Labels
	ActiveAt time.Time
	Firing   bool

	// sample is the latest that the expression gave, and goneAt the first step after it.
	sample promql.Sample
	goneAt time.Time
}

// Alerts returns the alerts that were active at the last step up to t.
func (r *Result) Alerts(t time.Time) []Alert {
	if t.Before(r.schedule.Start) {
		return nil
	}
	var alerts []Alert
	for _, rule := range r.states {
		if n := len(rule.alerts); n > 0 {
			alerts = append(alerts, rule.alerts[min(int(t.Sub(r.schedule.Start)/r.schedule.Step), n-1)]...)
		}
	}
	return alerts
}

// Annotations expands an alert's annotations.
func (r *Result) Annotations(ctx context.Context, a Alert) (labels.Labels, error) {
	b := labels.NewBuilder(labels.EmptyLabels())
	err := r.expand(ctx, b, a.Rule.Annotations, a.sample)
	return b.Labels(), err
}

func (r *Result) expand(ctx context.Context, into *labels.Builder, templates map[string]string, sample promql.Sample) (err error) {
	const variables = "{{$labels := .Labels}}{{$externalLabels := .ExternalLabels}}{{$externalURL := .ExternalURL}}{{$value := .Value}}"
	for name, text := range templates {
		if strings.Contains(text, "{{") {
			data := template.AlertTemplateData(sample.Metric.Map(), nil, "", sample)
			text, err = template.NewTemplateExpander(ctx, variables+text, name, data, model.Time(sample.T), r.Query, &url.URL{}, nil).Expand()
			if err != nil {
				return err
			}
		}
		into.Set(name, text)
	}
	return nil
}

// advanceAlerts moves a rule's alerts on by one step, given its expression's result. It returns their ALERTS series.
func (r *Result) advanceAlerts(ctx context.Context, rule *ruleState, t time.Time, vector promql.Vector) (promql.Vector, error) {
	var active []Alert
	index := map[uint64]int{}
	for _, sample := range vector {
		sample.T = t.UnixMilli()
		b := labels.NewBuilder(sample.Metric).Del(nameLabel)
		if err := r.expand(ctx, b, rule.Labels, sample); err != nil {
			return nil, err
		}
		set := b.Set(labels.AlertName, rule.Alert).Labels()
		if _, twice := index[set.Hash()]; twice {
			return nil, fmt.Errorf("two alerts are both %s once the rule's labels are applied", set)
		}
		index[set.Hash()] = len(active)
		active = append(active, Alert{Rule: rule.Rule, Labels: set, ActiveAt: t, sample: sample})
	}
	if n := len(rule.alerts); n > 0 {
		for _, old := range rule.alerts[n-1] {
			if i, still := index[old.Labels.Hash()]; still {
				active[i].ActiveAt = old.ActiveAt
				continue
			}
			if old.goneAt.IsZero() {
				old.goneAt = t
			}
			if old.Firing && t.Sub(old.goneAt) < time.Duration(rule.KeepFiringFor) {
				active = append(active, old)
			}
		}
	}
	slices.SortFunc(active, func(a, b Alert) int { return labels.Compare(a.Labels, b.Labels) })
	series := make(promql.Vector, len(active))
	for i := range active {
		a, state := &active[i], "pending"
		if a.Firing = t.Sub(a.ActiveAt) >= time.Duration(rule.For); a.Firing {
			state = "firing"
		}
		series[i] = promql.Sample{Metric: labels.NewBuilder(a.Labels).Set(nameLabel, "ALERTS").Set("alertstate", state).Labels(), F: 1}
	}
	rule.alerts = append(rule.alerts, active)
	return series, nil
}
