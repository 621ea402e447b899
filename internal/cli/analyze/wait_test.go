package analyze

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
)

// hub answers for the series of whole sites, which only a wait asks of a server.
type hub struct{ *fakeServer }

func (h hub) Instant(ctx context.Context, expr string, at time.Time) (found model.Vector, _ error) {
	if !strings.Contains(expr, "outrigger:site_") {
		return h.fakeServer.Instant(ctx, expr, at)
	}
	for _, s := range h.data {
		if strings.Contains(expr, string(s.Metric[model.MetricNameLabel])+")") && !timeOf(s.Values[0]).After(at) {
			found = append(found, &model.Sample{Metric: s.Metric})
		}
	}
	return found, nil
}

// waited looks once at each step from 2 to 7, and returns how the wait stood and the step of its last look.
func waited(t *testing.T, server *fakeServer, opts WaitOptions, before func(step int) error) (Standing, int) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	at := 1
	server.now = func() (time.Time, error) {
		if at == 7 {
			cancel()
			return time.Time{}, ctx.Err()
		}
		at++
		return stepAt(at).Add(time.Second), before(at)
	}
	standing := Wait(ctx, hub{server}, opts, func(Standing) {})
	return standing, at
}

func TestWait(t *testing.T) {
	upgradeable := func(name, samples string, labels ...string) *model.SampleStream {
		return condition(name, Upgradeable, "Why", samples, labels...)
	}
	good := upgradeable("ingress", "11111111")
	for name, tc := range map[string]struct {
		data     model.Matrix
		opts     WaitOptions
		want     Outcome
		lastLook int
		obstacle string
	}{
		"at once":             {model.Matrix{good}, WaitOptions{}, Passed, 2, ""},
		"when all agree":      {model.Matrix{good, upgradeable("pacemaker", "00001111")}, WaitOptions{}, Passed, 4, ""},
		"never":               {model.Matrix{good, upgradeable("pacemaker", "00000000")}, WaitOptions{}, Failed, 7, "pacemaker Upgradeable is False: Why"},
		"a reason that ended": {model.Matrix{condition("pacemaker", Upgradeable, "Old", "000"), upgradeable("pacemaker", "...00000")}, WaitOptions{}, Failed, 7, "is False: Why"},
		"one fell silent":     {model.Matrix{good, upgradeable("pacemaker", "11......")}, WaitOptions{}, Inconclusive, 7, "pacemaker Upgradeable is Unknown"},
		"one never worked":    {model.Matrix{good, series("outrigger_collector_success", "0", "collector=pools")}, WaitOptions{}, Inconclusive, 7, "machine-config Upgradeable is Unknown"},
		"one never came up":   {model.Matrix{good, series("outrigger:collector_exporters", "00000000", "collector=pacemaker")}, WaitOptions{}, Inconclusive, 7, "pacemaker Upgradeable is Unknown"},
		"nothing reports":     {nil, WaitOptions{}, Inconclusive, 7, "no collector has been seen"},
		"an absent cluster":   {model.Matrix{good}, WaitOptions{Clusters: []string{"b"}}, Inconclusive, 7, "cluster b: no collector"},
		"no Pacemaker":        {model.Matrix{good}, WaitOptions{Goals: []Goal{"FailoverReady"}}, Inconclusive, 7, "no collector that can report FailoverReady"},
		"settled needs more":  {model.Matrix{good}, WaitOptions{Goals: []Goal{"Settled"}}, Inconclusive, 7, "ingress Degraded is Unknown"},

		"a site that is long silent": {model.Matrix{good, series("outrigger:site_expected", "1", "cluster=b")}, WaitOptions{}, Inconclusive, 7, "cluster b: no collector"},
		"until it is retired": {
			model.Matrix{good, upgradeable("ingress", "1", "cluster=b"), series("outrigger:site_retired", ".....1", "cluster=b")}, WaitOptions{}, Passed, 5, "",
		},

		"earlier calm does not count": {model.Matrix{good}, WaitOptions{StableFor: time.Minute}, Passed, 4, ""},
		"a relapse starts again":      {model.Matrix{upgradeable("ingress", "11101111")}, WaitOptions{StableFor: time.Minute}, Passed, 6, ""},
		"so does a gap":               {model.Matrix{upgradeable("ingress", "111.1111")}, WaitOptions{StableFor: time.Minute}, Passed, 6, ""},
	} {
		tc.opts.Goals = append(tc.opts.Goals, "Upgradeable")
		got, lastLook := waited(t, &fakeServer{data: tc.data}, tc.opts, func(int) error { return nil })
		if got.Outcome != tc.want || lastLook != tc.lastLook || !strings.Contains(strings.Join(got.Obstacles, "\n"), tc.obstacle) {
			t.Errorf("%s: got %+v at step %d, want %s at step %d with %q", name, got, lastLook, tc.want, tc.lastLook, tc.obstacle)
		}
	}
}

func TestFailoverReadyTakesEveryNameThatHasOne(t *testing.T) {
	ready := func(name, samples string) *model.SampleStream { return condition(name, FailoverReady, "Why", samples) }
	exempt := func(name, samples string) *model.SampleStream {
		return series(exemptMetric, samples, "name="+name, "condition=FailoverReady")
	}
	const always = "11111111"
	kubernetes := model.Matrix{series("outrigger_collector_success", always, "collector=nodes"), series("outrigger_collector_success", always, "collector=workloads")}
	for name, tc := range map[string]struct {
		data model.Matrix
		want Outcome
		says string
	}{
		"all agree":              {model.Matrix{ready("pacemaker", always), ready("control-plane", always), ready("workloads", always)}, Passed, "control-plane, pacemaker, workloads"},
		"a workload would stop":  {model.Matrix{ready("pacemaker", always), ready("control-plane", always), ready("workloads", "00000000")}, Failed, "workloads FailoverReady is False: Why"},
		"a workload is unjudged": {model.Matrix{ready("pacemaker", always), ready("control-plane", always)}, Inconclusive, "workloads FailoverReady is Unknown"},
		"a hosted control plane": {model.Matrix{exempt("control-plane", always), ready("workloads", always)}, Passed, "workloads"},
		"no longer exempt":       {model.Matrix{exempt("control-plane", "11......"), ready("workloads", always)}, Inconclusive, "control-plane FailoverReady is Unknown"},
		"a single node":          {model.Matrix{exempt("control-plane", always), exempt("workloads", always)}, Inconclusive, "nothing here has FailoverReady, as on a single node"},
	} {
		got, _ := waited(t, &fakeServer{data: append(tc.data, kubernetes...)}, WaitOptions{Goals: []Goal{"FailoverReady"}}, func(int) error { return nil })
		if got.Outcome != tc.want || strings.Join(append(got.Obstacles, got.Layers...), "\n") != tc.says {
			t.Errorf("%s: got %+v, want %s with %q", name, got, tc.want, tc.says)
		}
	}
}

func TestWaitPassesOnlyOnFactsFromAfterItBegan(t *testing.T) {
	for name, c := range map[string]struct {
		samples        string
		lag, stableFor time.Duration
		want           Outcome
		lastLook       int
		obstacle       string
	}{
		"the cluster is well":              {"11111111", 45 * time.Second, 0, Passed, 4, ""},
		"a fault has yet to show":          {"11110000", 45 * time.Second, 0, Failed, 7, "is False"},
		"the whole stable time is covered": {"11111111", 45 * time.Second, time.Minute, Passed, 6, ""},
		"the facts stay old":               {"11111111", time.Hour, 0, Inconclusive, 7, "is True, but its data was read before"},
		"their age is not stated":          {"11111111", time.Duration(stepAt(8).Unix()) * time.Second, 0, Inconclusive, 7, "the age of its data is not known"},
	} {
		server := &fakeServer{data: model.Matrix{condition("ingress", Upgradeable, "Why", c.samples)}, lag: c.lag}
		got, lastLook := waited(t, server, WaitOptions{Goals: []Goal{"Upgradeable"}, StableFor: c.stableFor}, func(int) error { return nil })
		if got.Outcome != c.want || lastLook != c.lastLook || !strings.Contains(strings.Join(got.Obstacles, "\n"), c.obstacle) {
			t.Errorf("%s: got %+v at step %d, want %s at step %d with %q", name, got, lastLook, c.want, c.lastLook, c.obstacle)
		}
	}
}

func TestWaitNamesTheEvidenceThatIsMissing(t *testing.T) {
	server := &fakeServer{data: model.Matrix{condition("pacemaker", Upgradeable, "AsExpected", "11111111")}}
	for _, evidence := range []model.LabelValue{"sbd", "corosync"} {
		server.lacking = append(server.lacking, &model.Sample{Metric: model.Metric{"name": "pacemaker", "condition": "FailoverReady", "evidence": evidence}})
	}
	got, _ := waited(t, server, WaitOptions{Goals: []Goal{"FailoverReady"}}, func(int) error { return nil })
	if want := "pacemaker FailoverReady is Unknown, because this evidence is missing: corosync, sbd"; strings.Join(got.Obstacles, "\n") != want {
		t.Errorf("got %+v, want %q", got, want)
	}
}

func TestWaitRemembersWhatARestartedPrometheusForgets(t *testing.T) {
	good := condition("ingress", Upgradeable, "AsExpected", "11111111")
	server := &fakeServer{data: model.Matrix{good, condition("pacemaker", Upgradeable, "PacemakerDegraded", "000")}}
	got, _ := waited(t, server, WaitOptions{Goals: []Goal{"Upgradeable"}}, func(step int) error {
		if step != 3 {
			return nil
		}
		server.data = model.Matrix{good}
		return errors.New("connection refused")
	})
	if want := "pacemaker Upgradeable is Unknown"; got.Outcome != Inconclusive || strings.Join(got.Obstacles, "\n") != want {
		t.Errorf("got %+v, want %q", got, want)
	}
}
