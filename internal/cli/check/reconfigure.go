package check

import (
	"context"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
)

// Reconfiguration is what a new configuration would do.
type Reconfiguration struct {
	Effects []forecast.Effect
	// Before and After are the conditions at rest, under the old configuration and under the new one.
	Before, After *Report
	// Risks are those that it adds.
	Risks []Risk
}

// Reconfigure tries a configuration on the current status. It takes a heading.
func (b *Basis) Reconfigure(ctx context.Context, configuration []byte) (c Reconfiguration, _ error) {
	old := b.Pacemaker
	cib, changes, err := old.cib.WithConfiguration(configuration)
	if err != nil {
		return c, err
	}
	next := Pacemaker{cib: cib, at: old.at, scheduler: old.scheduler}
	if next.Status, err = cib.Rebuild(ctx, b.in.ToolLimits(), old.at); err != nil {
		return c, err
	}
	if _, err = b.in.head(ctx, &next, false); err != nil {
		return c, err
	}
	c.Effects, c.Risks = next.Heading.Replaces(old.Heading, changes), b.in.addedRisks(cib.Config)
	if c.Before, err = b.judgeAtRest(ctx, old.Heading); err != nil {
		return c, err
	}
	c.After, err = b.judgeAtRest(ctx, next.Heading)
	return c, err
}

// judgeAtRest gives the conditions with Pacemaker where it is heading, and all else as it is.
func (b *Basis) judgeAtRest(ctx context.Context, h *forecast.Heading) (*Report, error) {
	status, err := h.CIB().Rebuild(ctx, b.in.ToolLimits(), b.Pacemaker.at)
	if err != nil {
		return nil, err
	}
	facts, err := failovers(ctx, h)
	if err != nil {
		return nil, err
	}
	recording, err := recordingRules()
	if err != nil {
		return nil, err
	}
	in := newInput(b.in.Options)
	in.newest, in.gaps, status.FenceEvents = b.in.newest, b.in.gaps, b.Pacemaker.FenceEvents
	for _, t := range b.targets {
		t.Samples = slices.DeleteFunc(slices.Clone(t.Samples), func(s sample) bool {
			return strings.HasPrefix(s.Name(), dump.MetricPrefix+"pacemaker_") || s.Labels.Get("collector") == string(collectors.PacemakerName)
		})
		in.targets = append(in.targets, t)
	}
	in.report.basis.Pacemaker = &Pacemaker{Cluster: pacemaker.Cluster{Status: status, Config: h.CIB().Config}}
	in.targets = append(in.targets, in.targetOf(view{Status: dump.Status{Status: status}, cib: dump.CIB{Config: h.CIB().Config}}, facts))
	in.addForecast(in.targets)
	_, err = in.evaluate(ctx, recording, in.targets)
	return in.report, err
}

// Sentence words a fault of one of the report's conditions.
func (r *Report) Sentence(c Condition, f Fault) string { return r.problemOf(c.explained(f)).sentence() }
