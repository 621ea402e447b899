package rules_test

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"go.yaml.in/yaml/v2"

	"github.com/outrigger/outrigger/internal/prom/eval"
)

// promtoolFile is the part of promtool's test format that is supported. Any other field is an error.
type promtoolFile struct {
	RuleFiles          []string       `yaml:"rule_files"`
	EvaluationInterval model.Duration `yaml:"evaluation_interval"`
	GroupEvalOrder     []string       `yaml:"group_eval_order"`
	Tests              []promtoolCase `yaml:"tests"`
}

type promtoolCase struct {
	Name        string         `yaml:"name"`
	Interval    model.Duration `yaml:"interval"`
	InputSeries []struct {
		Series string `yaml:"series"`
		Values string `yaml:"values"`
	} `yaml:"input_series"`
	Alerts []alertExpectation `yaml:"alert_rule_test"`
	Exprs  []exprExpectation  `yaml:"promql_expr_test"`
}

type alertExpectation struct {
	EvalTime  model.Duration `yaml:"eval_time"`
	Alertname string         `yaml:"alertname"`
	Alerts    []struct {
		Labels      map[string]string `yaml:"exp_labels"`
		Annotations map[string]string `yaml:"exp_annotations"`
	} `yaml:"exp_alerts"`
}

type exprExpectation struct {
	EvalTime model.Duration `yaml:"eval_time"`
	Expr     string         `yaml:"expr"`
	Samples  []struct {
		Labels string  `yaml:"labels"`
		Value  float64 `yaml:"value"`
	} `yaml:"exp_samples"`
}

func sinceEpoch[D ~int64](d D) time.Time { return time.Unix(0, int64(d)) }

// TestPromtoolFiles runs tests/*.yaml as `promtool test rules` does, with nothing but Go.
func TestPromtoolFiles(t *testing.T) {
	names, err := filepath.Glob("tests/*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatalf("no test files: %v", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			file, rules, err := loadPromtoolFile(".", text)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range file.Tests {
				t.Run(c.Name, func(t *testing.T) {
					for _, err := range c.run(t.Context(), rules, time.Duration(file.EvaluationInterval)) {
						t.Error(err)
					}
				})
			}
		})
	}
}

var loadedRules sync.Map

// loadPromtoolFile reads a file that lies in root/tests, and the rules that it names.
func loadPromtoolFile(root string, text []byte) (promtoolFile, []*eval.Rule, error) {
	file := promtoolFile{EvaluationInterval: model.Duration(time.Minute)}
	if err := yaml.UnmarshalStrict(text, &file); err != nil {
		return file, nil, err
	}
	var rules []*eval.Rule
	for _, pattern := range file.RuleFiles {
		load, _ := loadedRules.LoadOrStore([2]string{root, pattern}, sync.OnceValues(func() ([]*eval.Rule, error) {
			return eval.Load(os.DirFS(root), path.Join("tests", pattern))
		}))
		loaded, err := load.(func() ([]*eval.Rule, error))()
		if err != nil {
			return file, nil, err
		}
		rules = append(rules, loaded...)
	}
	rank := func(r *eval.Rule) int { return max(slices.Index(file.GroupEvalOrder, r.Group), 0) }
	slices.SortStableFunc(rules, func(a, b *eval.Rule) int { return rank(a) - rank(b) })
	return file, rules, nil
}

func (c promtoolCase) run(ctx context.Context, rules []*eval.Rule, step time.Duration) []error {
	var last model.Duration
	for _, e := range c.Alerts {
		last = max(last, e.EvalTime)
	}
	for _, e := range c.Exprs {
		last = max(last, e.EvalTime)
	}
	if len(c.Alerts)+len(c.Exprs) == 0 {
		return []error{fmt.Errorf("test %q expects nothing", c.Name)}
	}
	end := time.Duration(last).Truncate(step)
	input, err := c.input(step, end)
	if err != nil {
		return []error{err}
	}
	result, err := eval.Evaluate(ctx, rules, input, eval.Schedule{Start: time.Unix(0, 0), End: sinceEpoch(end), Step: step})
	if err != nil {
		return []error{err}
	}
	var errs []error
	for _, e := range c.Alerts {
		if err := e.check(ctx, rules, result); err != nil {
			errs = append(errs, fmt.Errorf("%s at %s: %w", e.Alertname, e.EvalTime, err))
		}
	}
	for _, e := range c.Exprs {
		if err := e.check(ctx, result); err != nil {
			errs = append(errs, fmt.Errorf("%s at %s: %w", e.Expr, e.EvalTime, err))
		}
	}
	return errs
}

func (c promtoolCase) input(interval, end time.Duration) (*eval.Store, error) {
	if c.Interval != 0 {
		interval = time.Duration(c.Interval)
	}
	var store eval.Store
	for _, in := range c.InputSeries {
		series, values, err := eval.Parser.ParseSeriesDesc(in.Series + " " + in.Values)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", in.Series, err)
		}
		for i, v := range values {
			if at := time.Duration(i) * interval; at <= end && !v.Omitted {
				store.Add(series, sinceEpoch(at), v.Value)
			}
		}
	}
	return &store, nil
}

func (e alertExpectation) check(ctx context.Context, rules []*eval.Rule, result *eval.Result) error {
	// Stricter than promtool, where a misspelt alert is silent and so passes.
	if !slices.ContainsFunc(rules, func(r *eval.Rule) bool { return r.Alert == e.Alertname }) {
		return fmt.Errorf("no rule has that name")
	}
	var want, got []string
	for _, a := range e.Alerts {
		set := labels.NewBuilder(labels.FromMap(a.Labels)).Set(labels.AlertName, e.Alertname).Labels()
		want = append(want, fmt.Sprint(set, " ", labels.FromMap(a.Annotations)))
	}
	for _, a := range result.Alerts(sinceEpoch(e.EvalTime)) {
		if a.Firing && a.Rule.Alert == e.Alertname {
			annotations, err := result.Annotations(ctx, a)
			if err != nil {
				return err
			}
			got = append(got, fmt.Sprint(a.Labels, " ", annotations))
		}
	}
	return sameLines(want, got)
}

func (e exprExpectation) check(ctx context.Context, result *eval.Result) error {
	vector, err := result.Query(ctx, e.Expr, sinceEpoch(e.EvalTime))
	if err != nil {
		return err
	}
	var want, got []string
	for _, s := range e.Samples {
		set, err := eval.Parser.ParseMetric(s.Labels)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Labels, err)
		}
		want = append(want, fmt.Sprint(set, " ", s.Value))
	}
	for _, s := range vector {
		got = append(got, fmt.Sprint(s.Metric, " ", s.F+0))
	}
	return sameLines(want, got)
}

func sameLines(want, got []string) error {
	slices.Sort(want)
	slices.Sort(got)
	if slices.Equal(want, got) {
		return nil
	}
	return fmt.Errorf("\nwant:\n\t%s\ngot:\n\t%s", strings.Join(want, "\n\t"), strings.Join(got, "\n\t"))
}

func TestPromtoolRunnerCatchesEachKindOfMistake(t *testing.T) {
	root := t.TempDir()
	const ruleFile = `
groups:
- name: g
  rules:
  - {record: "job:up", expr: sum by (job) (up)}
  - {alert: Down, expr: "job:up == 0", for: 2m, labels: {severity: warning}, annotations: {summary: "{{ $labels.job }} is down"}}
`
	const passing = `
rule_files: [../r.yaml]
tests:
- input_series: [{series: 'up{job="a"}', values: 1 0 0 0 stale}]
  alert_rule_test:
  - {eval_time: 2m59s, alertname: Down}
  - {eval_time: 3m, alertname: Down, exp_alerts: [{exp_labels: {job: a, severity: warning}, exp_annotations: {summary: a is down}}]}
  promql_expr_test:
  - {eval_time: 0, expr: "job:up", exp_samples: [{labels: 'job:up{job="a"}', value: 1}]}
  - {eval_time: 4m, expr: "job:up"}
`
	if err := os.WriteFile(filepath.Join(root, "r.yaml"), []byte(ruleFile), 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(text string) []error {
		file, rules, err := loadPromtoolFile(root, []byte(text))
		if err != nil {
			return []error{err}
		}
		return file.Tests[0].run(t.Context(), rules, time.Minute)
	}
	if errs := run(passing); len(errs) > 0 {
		t.Fatal(errs)
	}
	for right, wrong := range map[string]string{
		"2m59s": "3m", "eval_time: 3m,": "eval_time: 2m,", "severity: warning": "severity: info", "a is down": "b is down",
		"value: 1": "value: 2", "'job:up{": "'{", " stale": "", "alertname: Down}": "alertname: Dwon}",
		"exp_annotations": "annotations", "r.yaml": "s.yaml",
	} {
		if len(run(strings.Replace(passing, right, wrong, 1))) == 0 {
			t.Errorf("passes with %q in place of %q", wrong, right)
		}
	}
}
