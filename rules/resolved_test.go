package rules_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

// What mutes an alert must keep it from beginning, and must not end it. People would take that for a recovery.
func TestWhatMutesAnAlertDoesNotResolveIt(t *testing.T) {
	all, alerts := shippedRules(t)
	const fired, end, step = 40 * time.Minute, 50 * time.Minute, 2 * time.Minute
	held := func(r verdict.Reason) labels.Labels {
		return labels.FromStrings("__name__", "outrigger:fault_held", "name", r.Component, "reason", r.Name, "node", "m1", "resource", "etcd", "pool", "master", "ingresscontroller", "default")
	}
	// fires reports whether the alert fires in the end, given its own faults throughout and the muting series from some time on.
	fires := func(alert *eval.Rule, muting labels.Labels, from time.Duration) bool {
		var store eval.Store
		schedule := eval.Schedule{Start: sinceEpoch(time.Duration(0)), End: sinceEpoch(end), Step: step}
		for _, own := range verdict.Shipped().Runbooks[alert.Alert].Reasons {
			if own.Name != "StoppedInStandby" {
				store.Repeat(held(own), schedule, 1)
			}
		}
		store.Repeat(muting, eval.Schedule{Start: sinceEpoch(from), End: schedule.End, Step: step}, 1)
		group := slices.DeleteFunc(slices.Clone(all), func(r *eval.Rule) bool { return r != alert && (r.Group != alert.Group || r.Alert != "") })
		result, err := eval.Evaluate(t.Context(), group, &store, schedule)
		if err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(result.Alerts(schedule.End), func(a eval.Alert) bool { return a.Firing })
	}
	tried := map[string]bool{}
	for _, alert := range alerts {
		runbook := verdict.Shipped().Runbooks[alert.Alert]
		if len(runbook.Reasons) == 0 || alert.Labels["severity"] == "info" {
			continue
		}
		muters := []labels.Labels{labels.FromStrings("__name__", "outrigger:planned_outage", "node", "m1")}
		for _, cause := range runbook.Causes {
			for _, id := range cause.Reasons {
				muters = append(muters, held(verdict.Shipped().Reason(id)))
			}
		}
		for _, muting := range muters {
			if !fires(alert, muting, end+step) || fires(alert, muting, 0) {
				continue
			}
			if tried[fmt.Sprint(alert.Alert, muting)] = true; !fires(alert, muting, fired) {
				t.Errorf("%s is resolved by %s", alert.Alert, muting)
			}
		}
	}
	if len(tried) < 40 {
		t.Errorf("only %d pairs of an alert and what mutes it were tried", len(tried))
	}
}
