package eval

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/model/value"
)

func minute(n int) time.Time { return time.Unix(int64(n)*60, 0) }

func minutes(n int) Schedule { return Schedule{Start: minute(0), End: minute(n), Step: time.Minute} }

func mustParse(t *testing.T, rules ...string) []*Rule {
	t.Helper()
	parsed, err := parse([]byte("groups: [{name: g, rules: [" + strings.Join(rules, ",") + "]}]"))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func mustLoad(t *testing.T, descriptions ...string) *Store {
	t.Helper()
	var s Store
	for _, d := range descriptions {
		series, values, err := Parser.ParseSeriesDesc(d)
		if err != nil {
			t.Fatal(err)
		}
		for i, v := range values {
			if !v.Omitted {
				s.Add(series, minute(i), v.Value)
			}
		}
	}
	return &s
}

// history prints an expression's values at each step, with _ for none.
func history(t *testing.T, r *Result, expr string) string {
	t.Helper()
	var steps []string
	for at := r.schedule.Start; !at.After(r.schedule.End); at = at.Add(r.schedule.Step) {
		vector, err := r.Query(t.Context(), expr, at)
		if err != nil {
			t.Fatal(err)
		}
		step := "_"
		for _, s := range vector {
			step = strings.TrimPrefix(step, "_") + fmt.Sprint(s.F)
		}
		steps = append(steps, step)
	}
	return strings.Join(steps, " ")
}

func TestEvaluate(t *testing.T) {
	for _, c := range []struct {
		name        string
		rules       []string
		input       string
		query, want string
	}{
		{"a result that ends goes stale at once", []string{`{record: b, expr: a > 0}`}, "a 1 0 2 stale", "b", "1 _ 2 _"},
		{"a sample lasts under five minutes", []string{`{record: b, expr: a}`}, "a 1", "b", "1 1 1 1 1 _"},
		{"a later rule sees this step", []string{`{record: b, expr: a}`, `{record: c, expr: b}`}, "a 1 2 3", "c", "1 2 3"},
		{"an earlier rule sees the step before", []string{`{record: c, expr: b}`, `{record: b, expr: a}`}, "a 1 2 3", "c", "_ 1 2"},
		{"a rule sees its own past", []string{`{record: b, expr: b + 1 or a}`}, "a 5", "b", "5 6 7"},
		{"a stale marker hides a later rule's value", []string{`{record: b, expr: a == 1}`, `{record: b, expr: a == 2}`}, "a 1 2 2", "b", "1 _ 2"},
		{"for", []string{`{alert: A, expr: a > 0, for: 2m}`}, "a 1 1 0 1 1 1 0", `ALERTS{alertstate="firing"}`, "_ _ _ _ _ 1 _"},
		{"pending", []string{`{alert: A, expr: a > 0, for: 2m}`}, "a 1 1 1", `ALERTS{alertstate="pending"}`, "1 1 _"},
		{"keep_firing_for starts anew", []string{`{alert: A, expr: a > 0, keep_firing_for: 2m}`}, "a 1 0 1 0 0 0", "ALERTS", "1 1 1 1 1 _"},
		{"a pending alert is not kept", []string{`{alert: A, expr: a > 0, for: 2m, keep_firing_for: 5m}`}, "a 1 0", "ALERTS", "1 _"},
		{"label templates", []string{`{alert: A, expr: a, labels: {l: "{{ $labels.n }}-{{ $value }}"}}`}, `a{n="x"} 1 2`, `ALERTS{l="x-2"}`, "_ 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := Evaluate(t.Context(), mustParse(t, c.rules...), mustLoad(t, c.input), minutes(strings.Count(c.want, " ")))
			if err != nil {
				t.Fatal(err)
			}
			if got := history(t, r, c.query); got != c.want {
				t.Errorf("%s is %s, want %s", c.query, got, c.want)
			}
		})
	}
}

func TestErrorsNameTheRuleAndStep(t *testing.T) {
	for _, rule := range []string{`{record: R, expr: a, labels: {n: z}}`, `{alert: R, expr: a, labels: {n: z}}`, `{record: R, expr: "a + on () a"}`} {
		_, err := Evaluate(t.Context(), mustParse(t, rule), mustLoad(t, `a{n="x"} 1x3`, `a{n="y"} _ _ 1`), minutes(3))
		if err == nil || !strings.HasPrefix(err.Error(), "after 2m0s: rule R in group g: ") {
			t.Errorf("%s: error is %v", rule, err)
		}
	}
}

func TestSkippingQueriesChangesNothing(t *testing.T) {
	rules := mustParse(t,
		`{record: b, expr: "max_over_time(a[3m]) > 1"}`,
		`{record: c, expr: "count(b) or absent(a) * 7"}`,
		`{record: d, expr: "a offset 2m"}`,
		`{record: e, expr: "timestamp(b)"}`,
		`{record: f, expr: "b * time()"}`,
		`{record: g, expr: "min_over_time(c[4m:])"}`,
		`{record: h, expr: "(h or a == 3) unless a == 0"}`,
		`{record: i, expr: "absent(nothing) * time() > 300"}`,
		`{record: j, expr: "vector(time()) > 300"}`,
		`{record: k, expr: "time()"}`,
		`{record: l, expr: "minute() > 3"}`,
		`{alert: A, expr: "a > 1", for: 1m, keep_firing_for: 2m}`,
		`{record: m, expr: "count by (alertstate) (ALERTS)"}`)
	var unskipped []*Rule
	for _, r := range rules {
		unskipped = append(unskipped, &Rule{Rule: r.Rule, dependencies: dependencies{timed: true, spontaneous: true}})
	}
	for seed := range uint64(10) {
		evaluate := func(rules []*Rule) string {
			random := rand.New(rand.NewPCG(seed, 0))
			var input Store
			for range 12 {
				v := []float64{0, 1, 2, 3, math.Float64frombits(value.StaleNaN)}[random.IntN(5)]
				input.Add(labels.FromStrings(nameLabel, "a", "n", fmt.Sprint(random.IntN(3))), time.Unix(30*random.Int64N(40), 0), v)
			}
			r, err := Evaluate(t.Context(), rules, &input, minutes(26))
			if err != nil {
				t.Fatal(err)
			}
			return history(t, r, `{__name__=~".+"}`)
		}
		if got, want := evaluate(rules), evaluate(unskipped); got != want {
			t.Errorf("seed %d: with skipping\n%s\nwithout\n%s", seed, got, want)
		}
	}
}
