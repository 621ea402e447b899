package main

import (
	"strings"
	"testing"
	"time"

	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

// wordsFor runs the table's own query on one fault.
func wordsFor(t *testing.T, f verdict.Fault) (what, step string) {
	t.Helper()
	row := rewritten(t, inWords, labels.NewBuilder(labels.FromMap(f.Object)).Set("name", f.Component).Set("reason", f.Reason))
	return row.Get("what"), row.Get("step")
}

// rewritten gives the labels that a query puts on one series.
func rewritten(t *testing.T, query func(expr string) string, row *labels.Builder) labels.Labels {
	t.Helper()
	var store eval.Store
	now := eval.Schedule{Start: time.Unix(0, 0), End: time.Unix(0, 0), Step: time.Second}
	store.Repeat(row.Set("__name__", "row").Labels(), now, 1)
	result, err := eval.Evaluate(t.Context(), nil, &store, now)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := result.Query(t.Context(), query("row"), now.End)
	if err != nil || len(rows) != 1 {
		t.Fatalf("%v gives %v, %v", row.Labels(), rows, err)
	}
	return rows[0].Metric
}

func TestTheBoardsWordAFaultAsCheckDoes(t *testing.T) {
	whole := map[string]string{}
	for _, label := range verdict.ObjectLabels {
		whole[label] = "the-" + label
	}
	for _, r := range verdict.Shipped().Reasons() {
		for _, object := range []map[string]string{whole, {"node": "a.example.com", "resource": "db", "pool": "worker", "operator": "dns", "ingresscontroller": "default"}} {
			f := verdict.Fault{Component: r.Component, Reason: r.Name, Object: object}
			if r.Rank == 0 || f.Echo() {
				continue
			}
			command := verdict.InAnyNamespace(f.Step().For(object).Commands[0])
			if what, step := wordsFor(t, f); what != f.Sentence() || step == "" || !strings.HasPrefix(command, step) {
				t.Errorf("%v reads %q, with the step %q", f, what, step)
			}
		}
	}
}

func TestAFaultWithNoWordsKeepsItsNameAndGetsNoCommand(t *testing.T) {
	for want, f := range map[string]verdict.Fault{
		"FromALaterRelease a":    {Reason: "FromALaterRelease", Object: map[string]string{"node": "a"}},
		"NodeNotReady $(reboot)": {Reason: "NodeNotReady", Object: map[string]string{"node": "$(reboot)"}},
		"Other a":                {Reason: "Other", Object: map[string]string{"node": "a;reboot"}},
	} {
		if what, step := wordsFor(t, f); strings.TrimSpace(what) != want || step != "" {
			t.Errorf("%v reads %q, with the step %q", f, what, step)
		}
	}
}
