package analyze

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
)

// analyzed covers the first 8 steps.
func analyzed(t *testing.T, server *fakeServer, opts Options) *Report {
	t.Helper()
	server.now = stoppedAt(8)
	opts.Start, opts.Sources, opts.ReplicaLabels = Moment{given: true, at: epoch}, []Source{Outrigger, OpenShift}, []string{"replica"}
	report, err := Run(t.Context(), server, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAssertions(t *testing.T) {
	calm := condition("ingress", Degraded, "AsExpected", "00000000")
	spell := model.Matrix{condition("ingress", Degraded, "AsExpected", "00...000"), condition("ingress", Degraded, "RoutersColocated", "..111...")}
	gap := condition("pacemaker", Degraded, "AsExpected", "000.0000")
	operator := series("cluster_operator_conditions", "00010000", "name=ingress", "condition=Degraded")
	for name, tc := range map[string]struct {
		server fakeServer
		never  string
		want   Outcome
	}{
		"calm":                               {fakeServer{data: model.Matrix{calm}}, "Degraded", Passed},
		"a spell":                            {fakeServer{data: spell}, "degraded", Failed},
		"a spell as long as the grace":       {fakeServer{data: spell}, "Degraded:90s", Passed},
		"a spell past the grace":             {fakeServer{data: spell}, "Degraded:89s", Failed},
		"a gap within the grace":             {fakeServer{data: model.Matrix{gap}}, "Degraded:5m", Inconclusive},
		"a spell and a gap":                  {fakeServer{data: append(model.Matrix{gap}, spell...)}, "Degraded", Failed},
		"another component's gap":            {fakeServer{data: model.Matrix{calm, gap}}, "ingress/Degraded", Passed},
		"a misspelt name":                    {fakeServer{data: model.Matrix{calm}}, "ingres/Degraded", Inconclusive},
		"a name covers both sources":         {fakeServer{data: model.Matrix{calm, operator}}, "ingress/Degraded", Failed},
		"co/ leaves ours out":                {fakeServer{data: spell}, "co/ingress/Degraded", Inconclusive},
		"a collector that never worked":      {fakeServer{data: model.Matrix{calm, series("outrigger_collector_success", "00000000", "collector=pools")}}, "Degraded", Inconclusive},
		"a server that warns":                {fakeServer{data: model.Matrix{calm}, warnings: []string{"a store is down"}}, "Degraded", Inconclusive},
		"no data":                            {fakeServer{}, "Degraded", Inconclusive},
		"one cluster does not cover another": {fakeServer{data: model.Matrix{calm, condition("ingress", Degraded, "AsExpected", "0000....", "cluster=b")}}, "Degraded", Inconclusive},
	} {
		assertion, err := ParseAssertion(tc.never, False)
		if err != nil {
			t.Fatal(err)
		}
		if report := analyzed(t, &tc.server, Options{Assertions: []Assertion{assertion}}); report.Outcome() != tc.want {
			t.Errorf("%s: got %+v, want %s", name, report.Assertions, tc.want)
		}
	}
}

func TestBadAssertionsAreQuoted(t *testing.T) {
	for _, text := range []string{"", "Healthy", "/Degraded", "pacemaker/", "Degraded:5", "Degraded:-5m"} {
		if _, err := ParseAssertion(text, True); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", text)) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestEventsCountOnceAcrossNodesAndReplicas(t *testing.T) {
	fenced := func(instance string, at time.Time) *model.SampleStream {
		s := series("outrigger_pacemaker_last_fence_timestamp_seconds", "...00000", "target=b", "status=success", "instance="+instance)
		for i := range s.Values {
			s.Values[i].Value = model.SampleValue(at.Unix())
		}
		return s
	}
	jobs := func(samples, replica string) *model.SampleStream {
		return series("outrigger_remediator_decisions_total", samples, "action=job", "result=acted", "reason=JobCreated", "replica="+replica)
	}
	report := analyzed(t, &fakeServer{data: model.Matrix{
		condition("ingress", Degraded, "AsExpected", "00000000"),
		series("ALERTS", ".11.....", "alertname=Down", "replica=1"), series("ALERTS", "..11....", "alertname=Down", "replica=2"),
		fenced("a", stepAt(2)), fenced("b", stepAt(2).Add(time.Second)), fenced("c", epoch.Add(-time.Hour)),
		// The counter starts again when the remediator does.
		jobs("00002211", "1"), jobs(".....211", "2"),
		series("outrigger_remediator_decisions_total", "00000011", "action=job", "result=refused", "reason=NotFiring"),
	}}, Options{})
	var got []string
	for _, e := range report.Clusters[0].Events {
		got = append(got, fmt.Sprintf("%s %s at %s for %s x%d", e.Kind, e.Name, e.Start.Sub(epoch), e.Duration(), e.Count))
	}
	want := []string{"alert Down at 30s for 1m30s x1", "fencing b at 1m0s for 0s x1", "remediation job at 2m0s for 0s x2", "remediation job at 3m0s for 0s x1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMoments(t *testing.T) {
	now := epoch.Add(90 * time.Minute)
	for text, want := range map[string]time.Time{
		"2026-01-31T09:00:00Z": epoch, "2026-01-31 10:00:00+01:00": epoch, "1769850000": epoch,
		"90m": epoch, "-1h30m": epoch, "now-90m": epoch, "now": now,
	} {
		var m Moment
		if err := m.Set(text); err != nil || !m.Resolve(now, time.Time{}).Equal(want) {
			t.Errorf("%s: got %s, %v", text, m.Resolve(now, time.Time{}), err)
		}
	}
	for _, text := range []string{"", "2026", "20260131", "1769850000000", "2026-01-31T09:00:00", "NaN"} {
		if new(Moment).Set(text) == nil {
			t.Errorf("%q was taken for a time", text)
		}
	}
}

func TestAFaultHasOnlyItsObjectsLabels(t *testing.T) {
	offline := func(samples string, added ...string) *model.SampleStream {
		return series("outrigger:fault", samples, append(added, "name=pacemaker", "condition=Degraded", "reason=NodeOffline", "node=b")...)
	}
	report := analyzed(t, &fakeServer{data: model.Matrix{
		condition("pacemaker", Degraded, "NodeOffline", "11111111"),
		offline("1111....", "namespace=outrigger"), offline("....1111", "namespace=outrigger", "region=north"),
	}}, Options{})
	if faults := report.Clusters[0].Conditions[0].Intervals[0].Faults; len(faults) != 1 || faults[0].Object.String() != "node=b" {
		t.Errorf("got %v, want one fault of node=b", faults)
	}
}

// crowded has too many samples of OpenShift's conditions, which no ranking reads, and nothing else.
type crowded struct{ *fakeServer }

func (crowded) Samples(_ context.Context, expr client.Template, _, _ time.Time) (model.Matrix, error) {
	if strings.Contains(expr("1h"), conditionMetrics[OpenShift]) {
		return nil, client.ErrTooMany
	}
	return nil, nil
}

func (crowded) FewSamples(context.Context, client.Template, time.Time, time.Time) (model.Matrix, error) {
	return nil, nil
}

func (crowded) Windows(context.Context, client.Template, time.Time, time.Duration, int) (model.Matrix, error) {
	return nil, nil
}

func TestTooManySamplesAreNotTakenForNone(t *testing.T) {
	opts := Options{Start: Moment{given: true, at: epoch}, Sources: []Source{Outrigger, OpenShift}, Extent: FullOrRanking}
	if report, err := Run(t.Context(), crowded{&fakeServer{now: stoppedAt(8)}}, opts); !errors.Is(err, client.ErrTooMany) {
		t.Errorf("got %+v and %v, want a refusal", report, err)
	}
}
