package check

import (
	"context"
	"slices"
	"strconv"

	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Later input replaces earlier input, and does not make its faults untrue. Nothing may show that it is of another site.

// SetAside is a fault of a state that later input has replaced.
type SetAside struct {
	Source string `json:"source"`
	Name   string `json:"name"`
	Fault
}

func (s SetAside) explained() verdict.Fault {
	return verdict.Fault{Component: s.Name, Reason: s.Reason, Object: s.Labels}
}

// setAsideObjects keeps each earlier list of objects as a moment of its own.
func (in *input) setAsideObjects(moments []dump.Objects) {
	for _, objects := range moments {
		then := newInput(in.Options)
		then.objects = objects
		for _, o := range objects {
			if o.Source == objects[0].Source && !o.Need.Incidental {
				then.saw(o.Newest)
			}
		}
		then.collectKubernetes(nil)
		for _, t := range then.targets {
			t.Source = objects[0].Source
			in.aside = append(in.aside, t)
		}
	}
}

// addSetAside judges each replaced state as a cluster of its own, and reports the faults that the present does not have.
func (in *input) addSetAside(ctx context.Context) error {
	if len(in.aside) == 0 {
		return nil
	}
	recording, err := recordingRules()
	if err != nil {
		return err
	}
	var store eval.Store
	for i, t := range in.aside {
		in.replay(&store, strconv.Itoa(i), t)
	}
	result, err := eval.Evaluate(ctx, recording, &store, in.schedule())
	if err != nil {
		return err
	}
	faults, err := result.Query(ctx, "outrigger:fault", in.clock())
	known := map[string]bool{}
	for _, p := range in.report.faults() {
		known[p.String()] = true
	}
	sortSamples(faults)
	for _, s := range faults {
		moment, _ := strconv.Atoi(s.Metric.Get("cluster"))
		found := SetAside{in.aside[moment].Source, s.Metric.Get("name"), faultOf(s)}
		if f := found.explained(); !f.Echo() && !known[f.String()] {
			known[f.String()], in.report.SetAside = true, append(in.report.SetAside, found)
		}
	}
	slices.SortStableFunc(in.report.SetAside, func(a, b SetAside) int { return verdict.Compare(a.explained(), b.explained()) })
	return err
}
