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

	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/rules"
)

// The state is replayed for this long, which outlasts every wait inside a recording rule. An alert's own wait is waived.
const (
	replayFor = 32 * time.Minute
	// Any step under five minutes, for which a sample stays current, keeps the series unbroken.
	replayStep = 4 * time.Minute
)

var shippedRules = sync.OnceValues(func() ([]*eval.Rule, error) {
	all, err := eval.Load(rules.FS, "*.yaml")
	return slices.DeleteFunc(all, func(r *eval.Rule) bool { return verdict.NeedsHistory(r.Alert) }), err
})

var recordingRules = sync.OnceValues(func() ([]*eval.Rule, error) {
	all, err := shippedRules()
	return slices.DeleteFunc(slices.Clone(all), func(r *eval.Rule) bool { return r.Alert != "" }), err
})

// Read reads the files, folders and archives at paths.
func Read(ctx context.Context, opts Options, paths []string, stdin io.Reader) *dump.Set {
	return dump.Read(ctx, dump.Options{Limits: opts.Limits, Cluster: opts.Cluster, Stdin: stdin, FS: opts.FS, Progress: opts.Progress}, paths)
}

// Paths judges what is at paths.
func Paths(ctx context.Context, opts Options, paths []string, stdin io.Reader) (*Report, error) {
	return Judge(ctx, opts, Read(ctx, opts, paths, stdin))
}

// Judge judges saved state as one cluster, and can do so again. There is a report even with an error.
func Judge(ctx context.Context, opts Options, saved *dump.Set) (*Report, error) {
	opts.Progress.Show("judging")
	in := newInput(opts)
	switch err := in.collect(ctx, saved); {
	case err != nil:
		return in.report, err
	case len(in.targets) > 0, slices.ContainsFunc(in.gaps, func(g gap) bool { return g.unusable }):
		return in.report, in.judge(ctx)
	case len(in.report.Errors) > 0:
		return in.report, nil
	default:
		for _, g := range in.gaps {
			in.report.note("Nothing is judged: %s.", g.why)
		}
		in.report.Notes = slices.Compact(in.report.Notes)
		return in.report, errors.New("found no dump to judge; " + dump.SaveAny)
	}
}

func (in *input) judge(ctx context.Context) error {
	shipped, err := shippedRules()
	if err != nil {
		return err
	}
	targets, now := in.currentTargets(), in.clock()
	in.report.At, in.report.ZoneUnknown = now.UTC(), in.At.IsZero() && in.momentAt(now).zoneUnknown
	for _, t := range targets {
		if t.Source == savedObjects || t.Source == "" {
			continue
		}
		in.report.read(t.Source)
		if age := in.newest.Sub(t.Taken); !t.Taken.IsZero() && age > outdated {
			in.report.note("%s is %s older than the newest input.", t.Source, model.Duration(age.Round(time.Minute)))
		}
	}
	in.addForecast(targets)
	in.report.basis.targets, in.report.basis.Notes = targets, slices.Clone(in.report.Notes)
	result, err := in.evaluate(ctx, shipped, targets)
	if err != nil {
		return err
	}
	err = errors.Join(in.addAlerts(ctx, result, now), in.addWorkloads(ctx, result), in.addUpgrade(ctx, result), in.addSetAside(ctx))
	in.addRisks(targets)
	in.report.Summary = in.summary()
	return err
}

// evaluate runs rules on the targets, and adds the conditions to the report.
func (in *input) evaluate(ctx context.Context, rules []*eval.Rule, targets []target) (*eval.Result, error) {
	var store eval.Store
	in.replay(&store, "", targets...)
	result, err := eval.Evaluate(ctx, rules, &store, in.schedule())
	if err != nil {
		return nil, fmt.Errorf("the rules cannot judge this input: %w", err)
	}
	return result, in.addConditions(ctx, result)
}

func (in *input) schedule() eval.Schedule {
	return eval.Schedule{Start: in.clock().Add(-replayFor), End: in.clock(), Step: replayStep}
}

// replay scrapes each target at every step.
func (in *input) replay(store *eval.Store, cluster string, targets ...target) {
	for i, t := range targets {
		for _, sample := range t.Samples {
			instance := fmt.Sprint(i, " ", sample.Labels.Get(model.InstanceLabel))
			store.Repeat(labels.NewBuilder(sample.Labels).Set("cluster", cluster).Set(model.InstanceLabel, instance).Labels(), in.schedule(), sample.Value)
		}
	}
}

func sortSamples(v promql.Vector) {
	slices.SortFunc(v, func(a, b promql.Sample) int { return labels.Compare(a.Metric, b.Metric) })
}

func faultOf(s promql.Sample) Fault {
	return Fault{s.Metric.Get("reason"), labels.NewBuilder(s.Metric).Del(model.MetricNameLabel, "cluster", "name", "condition", "reason").Labels().Map()}
}

func readCondition(id conditionID, conditions, faults promql.Vector) Condition {
	c := Condition{Name: id.name, Condition: id.condition, Status: Unknown, Reasons: []string{}, Faults: []Fault{}, Missing: []verdict.EvidenceName{}}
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
	sortSamples(faults)
	for _, s := range faults {
		if about(s) {
			c.Faults = append(c.Faults, faultOf(s))
		}
	}
	return c
}

// places fills in what a runbook's commands need beyond an alert's labels.
func (in *input) places() map[string]string {
	return map[string]string{"routers": in.Cluster.Routers.Namespace, "namespace": in.Cluster.Namespace}
}

func (in *input) addAlerts(ctx context.Context, result *eval.Result, now time.Time) error {
	in.report.places = in.places()
	parked, err := result.Query(ctx, `outrigger:fault_held{reason="StoppedInStandby"}`, now)
	if err != nil {
		return err
	}
	for _, s := range parked {
		in.report.stoppedInStandby = append(in.report.stoppedInStandby, s.Metric.Get("node"))
	}
	for _, a := range result.Alerts(now) {
		annotations, err := result.Annotations(ctx, a)
		if err != nil {
			return err
		}
		in.report.Alerts = append(in.report.Alerts, Alert{
			Name: a.Rule.Alert, Labels: labels.NewBuilder(a.Labels).Del(model.AlertNameLabel).Labels().Map(),
			Summary: annotations.Get("summary"), Description: annotations.Get("description"),
			FirstStep: verdict.FirstStepFor(a.Rule.Alert, a.Labels.Get("cause")).For(a.Labels.Map()).For(in.places()).String(), Runbook: annotations.Get("runbook_url"),
		})
	}
	urgency := func(a Alert) int { return slices.Index([]string{"info", "warning", "critical"}, a.Labels["severity"]) }
	slices.SortStableFunc(in.report.Alerts, func(a, b Alert) int {
		return cmp.Or(urgency(b)-urgency(a), strings.Compare(a.Name, b.Name))
	})
	return nil
}
