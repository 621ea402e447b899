package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Pacemaker is one reading of Pacemaker.
type Pacemaker struct {
	pacemaker.Cluster
	// Heading is nil unless the scheduler has worked on a CIB that fits the status.
	Heading *forecast.Heading

	// cib is as it was read, and at is its moment.
	cib       *pacemaker.CIB
	at        time.Time
	scheduler *pacemaker.Scheduler
}

// forecast runs the installed scheduler on a view's CIB. With none, there are no facts and no error.
func (in *input) forecast(ctx context.Context, v view) (Pacemaker, metric.Metrics, error) {
	p := Pacemaker{
		Cluster: pacemaker.Cluster{Status: v.status(), Config: v.cib.Config}, cib: v.cib.Whole, scheduler: &pacemaker.Scheduler{Limits: in.ToolLimits()},
		// The CIB's own moment counts, since other input may be of a later one.
		at: cmp.Or(in.At, v.Updated, in.clock()),
	}
	if p.cib == nil {
		return p, nil, nil
	}
	p.scheduler.Limits.Zone = cmp.Or(v.TZ(), p.scheduler.Limits.Zone)
	if v.rebuilt && in.At.IsZero() {
		p.at = cmp.Or(earliestMomentOf(v.cib), p.at)
	}
	facts, err := in.head(ctx, &p, !v.rebuilt)
	return p, facts, err
}

// head gives a reading its heading, and returns the facts of its forecast.
func (in *input) head(ctx context.Context, p *Pacemaker, saved bool) (metric.Metrics, error) {
	then, err := p.cib.At(p.at)
	if err != nil {
		return nil, err
	}
	p.Heading, err = forecast.Head(ctx, p.scheduler.Plan, forecast.Input{CIB: then, Status: p.Status, Saved: saved, NodeLocal: in.NodeLocal})
	if err != nil || in.SkipFailovers {
		return nil, err
	}
	return failovers(ctx, p.Heading)
}

func failovers(ctx context.Context, h *forecast.Heading) (metric.Metrics, error) {
	result, err := h.Forecast(ctx)
	if err != nil {
		return nil, err
	}
	return collectors.Forecast(result, nil), nil
}

// adopt takes the first reading that has a heading for the cluster's. A service that is about to stop is judged as stopped.
func (in *input) adopt(p Pacemaker) {
	r := in.report
	if r.basis.Pacemaker != nil && (r.basis.Pacemaker.Heading != nil || p.Heading == nil) {
		return
	}
	if r.basis.Pacemaker = &p; p.Heading == nil {
		return
	}
	pending := p.Heading.Pending()
	if len(pending) == 0 {
		return
	}
	r.Pending = new(effects.New())
	r.Pending.AddServices(pending)
	var stopping []string
	for _, e := range r.Pending.Stops {
		stopping = append(stopping, e.Resource)
	}
	if facts := collectors.ServiceProblems(p.atRest(), in.Profile, stopping); len(facts) > 0 {
		in.addTarget("", time.Time{}, facts)
	}
}

// atRest has the resources and nodes that the cluster is heading for.
func (p *Pacemaker) atRest() pacemaker.Cluster {
	if p.Heading == nil {
		return p.Cluster
	}
	status := *p.Status
	status.Nodes, status.Instances = p.Heading.Status().Nodes, p.Heading.Status().Instances
	return pacemaker.Cluster{Status: &status, Config: p.Config}
}

// problemOf has words of its own for a node or a resource that is down by an admin's doing.
func (r *Report) problemOf(fault verdict.Fault) *problem {
	p, resource := &problem{Fault: fault}, fault.Object["resource"]
	if node := fault.Object["node"]; fault.Reason == "NodeOffline" && slices.Contains(r.stoppedInStandby, node) {
		p.says = "Node " + node + " is offline: it was put in standby, and stopped cleanly"
		p.step = "Ask whoever took it out whether the work on it is over."
	}
	if fault.Reason != "ResourceUnhealthy" || fault.Object["node"] != "" || r.basis.Pacemaker == nil {
		return p
	}
	stops := func(id string) bool {
		return r.Pending != nil && slices.ContainsFunc(r.Pending.Stops, func(e effects.Entry) bool { return e.Resource == id })
	}
	var followers []string
	cluster := r.basis.Pacemaker.atRest()
	for _, i := range cluster.Instances {
		if !i.Disabled && !slices.Contains(followers, i.Resource) && cluster.AwaitsDisabled(i) == resource {
			followers = append(followers, i.Resource)
		}
	}
	switch names := words.Some(followers); {
	case len(followers) > 0:
		p.says = fmt.Sprintf("Resource %s is disabled, %s %s", resource, words.Either(stops(followers[0]), "so Pacemaker is about to stop", "which stops"), names)
		p.step = fmt.Sprintf("Find out why %s was disabled. Enable it, or disable %s too.", resource, names)
	case stops(resource):
		p.says = "Pacemaker is about to stop " + resource
		for _, e := range r.Pending.Stops {
			if e.Resource == resource {
				p.step = cmp.Or(p.step, effects.FirstStep(e.Causes))
			}
		}
	}
	return p
}

func (r *Report) aboutTo() string {
	if r.Pending == nil {
		return ""
	}
	return "Pacemaker is about to " + effects.Gist(r.Pending.Lines()) + ". "
}

func (r *Report) printPending(p *printer) {
	if r.Pending == nil {
		return
	}
	p.line(0, terminal.Bold, "Pacemaker is not at rest. Next:")
	for _, line := range r.Pending.Lines() {
		p.line(1, terminal.Plain, "%s", line)
	}
}
