package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql"

	"github.com/outrigger/outrigger/internal/component"
	"github.com/outrigger/outrigger/internal/dump"
	"github.com/outrigger/outrigger/internal/explain"
	"github.com/outrigger/outrigger/internal/ruleeval"
	"github.com/outrigger/outrigger/rules"
)

// The state is replayed for this long, which outlasts every wait inside a recording rule. An alert's own wait is waived.
const (
	replayFor = 32 * time.Minute
	// Any step under five minutes, for which a sample stays current, keeps the series unbroken.
	replayStep = 4 * time.Minute
)

var shippedRules = sync.OnceValues(func() ([]*ruleeval.Rule, error) {
	all, err := ruleeval.Load(rules.FS, "*.yaml")
	return slices.DeleteFunc(all, func(r *ruleeval.Rule) bool { return rules.JudgesChange(r.Alert) }), err
})

var recordingRules = sync.OnceValues(func() ([]*ruleeval.Rule, error) {
	all, err := shippedRules()
	return slices.DeleteFunc(slices.Clone(all), func(r *ruleeval.Rule) bool { return r.Alert != "" }), err
})

// Paths judges the files, folders and archives at paths as one cluster. There is a report even with an error.
func Paths(ctx context.Context, opts Options, paths []string, stdin io.Reader) (*Report, error) {
	in := newInput(opts)
	switch err := in.collect(ctx, paths, stdin); {
	case err != nil:
		return in.report, err
	case len(in.targets) > 0:
		return in.report, in.judge(ctx)
	case len(in.report.Errors) > 0:
		return in.report, nil
	default:
		return in.report, errors.New("found no dump to judge; " + dump.SaveAny)
	}
}

func (in *input) clock() time.Time {
	if in.At.IsZero() {
		return in.newest.Truncate(time.Millisecond)
	}
	return in.At.Truncate(time.Millisecond)
}

func (in *input) judge(ctx context.Context) error {
	shipped, err := shippedRules()
	if err != nil {
		return err
	}
	targets, err := in.currentTargets()
	if err != nil {
		return err
	}
	now := in.clock()
	in.report.At = now.UTC()
	for _, t := range targets {
		if t.Source == savedObjects {
			continue
		}
		in.report.read(t.Source)
		if age := in.newest.Sub(t.Taken); !t.Taken.IsZero() && age > time.Hour {
			in.report.note("%s is %s older than the newest input.", t.Source, model.Duration(age.Round(time.Minute)))
		}
	}
	in.addForecast(targets)
	result, err := in.evaluate(ctx, shipped, targets)
	if err != nil {
		return err
	}
	unmarked, markErr := result.Query(ctx, `outrigger_pacemaker_info{profile="two-node"} unless on () outrigger_pacemaker_config_success`, now)
	if len(unmarked) > 0 {
		in.report.note("A status alone cannot show etcd's learner and standalone marks, so they count as unset. To judge them, add the output of `cibadmin --query`.")
	}
	err = errors.Join(markErr, in.addAlerts(ctx, result, now))
	in.report.Summary = in.summary()
	return err
}

// evaluate runs rules on the targets, and adds the conditions to the report.
func (in *input) evaluate(ctx context.Context, rules []*ruleeval.Rule, targets []target) (*ruleeval.Result, error) {
	now := in.clock()
	schedule := ruleeval.Schedule{Start: now.Add(-replayFor), End: now, Step: replayStep}
	result, err := ruleeval.Evaluate(ctx, rules, replay(targets, schedule), schedule)
	if err != nil {
		return nil, fmt.Errorf("the rules cannot judge this input: %w", err)
	}
	conditions, conditionErr := result.Query(ctx, "outrigger:condition", now)
	faults, faultErr := result.Query(ctx, "outrigger:fault", now)
	in.addConditions(targets, conditions, faults)
	return result, errors.Join(conditionErr, faultErr)
}

// replay scrapes each target at every step.
func replay(targets []target, s ruleeval.Schedule) *ruleeval.Store {
	var store ruleeval.Store
	for i, t := range targets {
		for _, sample := range t.Samples {
			instance := fmt.Sprint(i, " ", sample.Labels.Get(model.InstanceLabel))
			series := labels.NewBuilder(sample.Labels).Del("cluster").Set(model.InstanceLabel, instance).Labels()
			store.Repeat(series, s, sample.Value)
		}
	}
	return &store
}

func (in *input) addConditions(targets []target, conditions, faults promql.Vector) {
	var present, working []string
	for _, t := range targets {
		all, ok := t.Collectors()
		present, working = append(present, all...), append(working, ok...)
	}
	for _, part := range component.All() {
		collector := string(part.Collectors[0])
		for _, condition := range part.Conditions {
			id := conditionID{part.Name, condition}
			c := readCondition(id, conditions, faults)
			switch {
			case c.Bad(), c.Status == True && condition == progressing:
			case in.partial[id] && (c.Status != Unknown || part.Name == ingress), !slices.Contains(present, collector):
				continue
			// These need more than a working collector, so their absence only means that the input does not cover them.
			case c.Status == Unknown && (condition == failoverReady || condition == progressing || part.Recent):
				if slices.Contains(working, collector) && !in.partial[id] {
					in.noteLeftOut(id)
				}
				continue
			}
			in.report.Conditions = append(in.report.Conditions, c)
		}
	}
}

func (in *input) noteLeftOut(id conditionID) {
	switch {
	case id.condition == failoverReady:
		in.report.note("%s is left out: %s.", id.condition, in.unproven())
	case id.name == component.Nodes:
		in.report.note("%s is left out: the input does not show the pools and every kubelet's version.", id.name)
	}
}

func readCondition(id conditionID, conditions, faults promql.Vector) Condition {
	c := Condition{Name: id.name, Condition: id.condition, Status: Unknown, Reasons: []string{}, Faults: []Fault{}}
	about := func(s promql.Sample) bool {
		return s.Metric.Get("name") == id.name && s.Metric.Get("condition") == id.condition
	}
	for _, s := range conditions {
		if about(s) {
			if c.Status = False; s.F == 1 {
				c.Status = True
			}
			c.Reasons = append(c.Reasons, s.Metric.Get("reason"))
		}
	}
	slices.Sort(c.Reasons)
	slices.SortFunc(faults, func(a, b promql.Sample) int { return labels.Compare(a.Metric, b.Metric) })
	for _, s := range faults {
		if about(s) {
			object := labels.NewBuilder(s.Metric).Del(model.MetricNameLabel, "name", "condition", "reason").Labels()
			c.Faults = append(c.Faults, Fault{Reason: s.Metric.Get("reason"), Labels: object.Map()})
		}
	}
	return c
}

// places fills in what a runbook's commands need beyond an alert's labels.
func (in *input) places() map[string]string {
	return map[string]string{"routers": in.Cluster.Routers.Namespace, "namespace": in.Cluster.Namespace}
}

func (in *input) addAlerts(ctx context.Context, result *ruleeval.Result, now time.Time) error {
	in.report.places = in.places()
	for _, a := range result.Alerts(now) {
		annotations, err := result.Annotations(ctx, a)
		if err != nil {
			return err
		}
		in.report.Alerts = append(in.report.Alerts, Alert{
			Name: a.Rule.Alert, Labels: labels.NewBuilder(a.Labels).Del(model.AlertNameLabel).Labels().Map(),
			Summary: annotations.Get("summary"), Description: annotations.Get("description"),
			FirstStep: explain.FirstStep(a.Rule.Alert).For(a.Labels.Map()).For(in.places()).String(), Runbook: annotations.Get("runbook_url"),
		})
	}
	urgency := func(a Alert) int { return slices.Index([]string{"info", "warning", "critical"}, a.Labels["severity"]) }
	slices.SortStableFunc(in.report.Alerts, func(a, b Alert) int {
		return cmp.Or(urgency(b)-urgency(a), strings.Compare(a.Name, b.Name))
	})
	return nil
}
