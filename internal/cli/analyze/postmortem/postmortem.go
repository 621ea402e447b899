// Package postmortem turns the inputs that Pacemaker's scheduler keeps into a history of conditions and fencings.
//
// The coordinator saves one whenever it has something to react to, and none when that has worked. So each input gives
// up to two states: its own, and the one that its transition led to.
package postmortem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/verdict"
)

var subjects = []analyze.Subject{
	{Source: analyze.Outrigger, Name: verdict.Pacemaker, Condition: analyze.Degraded},
	{Source: analyze.Outrigger, Name: verdict.Pacemaker, Condition: analyze.Upgradeable},
}

var limits = []string{
	"Pacemaker saves a scheduler input only when it has something to react to. Each state is taken to last until the next input, " +
		"so the times to fence and to recover are upper limits.",
	"Scheduler inputs do not show failed fencings, a fencing that an admin ordered, or a time in which the cluster had no coordinator (DC).",
}

const openEnd = "The scheduler inputs do not show what happened after the last one. " +
	"To see that, save the output of `cibadmin --query` and give it with another --scheduler-inputs."

// state is the cluster at one moment.
type state struct {
	at          time.Time
	nodes       []pacemaker.Node
	verdicts    map[analyze.Subject]analyze.Verdict
	services    []analyze.ServiceState
	maintenance bool
	// fences means that the scheduler orders the fencing of a node that is unclean.
	fences      bool
	coordinator string
	beforeGap   bool
}

// step is what one input shows. It has no states if it could not be read.
type step struct {
	*input
	states []state
	err    error
}

// Read judges the inputs at the paths, from the last before start up to end.
func Read(ctx context.Context, opts check.Options, paths []string, stdin io.Reader, start, end analyze.Moment) (analyze.Snapshots, error) {
	history := analyze.Snapshots{Address: strings.Join(paths, ", "), Subjects: subjects}
	inputs, warnings, err := readInputs(ctx, dump.Options{Limits: opts.Limits, Stdin: stdin, Progress: opts.Progress}, paths)
	if err != nil {
		return history, err
	}
	if len(inputs) == 0 {
		return history, fmt.Errorf("found no scheduler input; give a node's /var/lib/pacemaker/pengine, a crm_report or a sosreport%s", strings.Join(append([]string{""}, warnings...), "\n"))
	}
	history.Now = inputs[len(inputs)-1].Executed.Add(time.Second)
	history.OpenEnded = !inputs[len(inputs)-1].present
	from, to := start.Resolve(history.Now, time.Time{}), end.Resolve(history.Now, history.Now)
	for len(inputs) > 1 && !inputs[1].Executed.After(from) {
		inputs = inputs[1:]
	}
	for len(inputs) > 1 && inputs[len(inputs)-2].Executed.After(to) {
		inputs = inputs[:len(inputs)-1]
	}

	steps, err := judgeAll(ctx, opts, inputs)
	if err != nil {
		return history, err
	}
	var states []state
	var first step
	for _, s := range steps {
		switch {
		case s.err != nil:
			warnings = append(warnings, fmt.Sprintf("%s: %s", s.name, s.err))
			states = append(states, state{at: s.Executed})
		case first.input == nil:
			first = s
		case !slices.ContainsFunc(s.states[0].nodes, func(n pacemaker.Node) bool { _, known := first.states[0].node(n.Name); return known }):
			return history, dump.SeveralClusters(first.name, s.name, "their nodes' names")
		}
		states = append(states, s.states...)
	}
	if first.input == nil {
		return history, fmt.Errorf("%s: %w", steps[0].name, steps[0].err)
	}
	history.All, history.Warnings, history.Notes = snapshotsOf(states), warnings, append(slices.Clone(limits), absentCoordinators(states)...)
	markPlanned(history.All, states)
	if history.OpenEnded {
		history.Notes = append(history.Notes, openEnd)
	}
	return history, nil
}

func judgeAll(ctx context.Context, opts check.Options, inputs []*input) ([]step, error) {
	idle, err := findIdle(ctx, inputs, opts.Progress)
	if err != nil {
		return nil, err
	}
	steps := make([]step, len(inputs))
	err = inParallel(ctx, inputs, opts.Progress, "judged", func(ctx context.Context, i int) error {
		if idle[i] {
			return nil
		}
		states, err := judge(ctx, opts, inputs[i], inputs[i+1:])
		if steps[i] = (step{inputs[i], states, err}); errors.Is(err, pacemaker.ErrNoTools) {
			return err
		}
		return nil
	})
	return slices.DeleteFunc(steps, func(s step) bool { return s.input == nil }), err
}

// inParallel does something for the index of each input, and stops at the first error.
func inParallel(ctx context.Context, inputs []*input, progress *terminal.Progress, did string, do func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range inputs {
		progress.Show("%s %d of %d scheduler inputs", did, i, len(inputs))
		group.Go(func() error {
			if err := context.Cause(ctx); err != nil {
				return err
			}
			return cmp.Or(do(ctx, i), context.Cause(ctx))
		})
	}
	return group.Wait()
}

func judge(ctx context.Context, opts check.Options, in *input, rest []*input) ([]state, error) {
	cib, err := in.cib()
	if err != nil {
		return nil, err
	}
	before, err := stateOf(ctx, opts, cib, in.Executed)
	if err != nil {
		return nil, err
	}
	if before.beforeGap = in.beforeGap; in.beforeGap || len(rest) == 0 || before.verdicts[subjects[0]].Status != analyze.True {
		return []state{before}, nil
	}
	// What follows only shortens a fault, so if any of it fails, the fault stands until the next input.
	if after, known := outcome(ctx, opts, cib, before, rest[0]); known {
		return []state{before, after}, nil
	}
	return []state{before}, nil
}

// outcome is the state that an input's transition led to. An action that fails makes the scheduler run again at once,
// so a transition whose last action ended well before the next input has done all that it set out to do.
func outcome(ctx context.Context, opts check.Options, cib *pacemaker.CIB, before state, next *input) (_ state, known bool) {
	const atOnce = 3 * time.Second
	later, err := next.cib()
	if err != nil {
		return state{}, false
	}
	var finished time.Time
	for _, a := range later.Actions {
		if !a.Alarm && !a.Start.Before(before.at) && a.End.After(finished) {
			finished = a.End
		}
	}
	if finished.IsZero() || next.Executed.Sub(finished) < atOnce {
		return state{}, false
	}
	// A fencing is no action in the CIB, and may take long to fail.
	if slices.ContainsFunc(before.nodes, func(n pacemaker.Node) bool { return n.Unclean }) {
		status, err := later.Rebuild(ctx, opts.ToolLimits(), next.Executed)
		if err != nil || slices.ContainsFunc(status.Nodes, func(n pacemaker.Node) bool { was, _ := before.node(n.Name); return n.Unclean && was.Unclean }) {
			return state{}, false
		}
	}
	if cib, err = cib.At(before.at); err != nil {
		return state{}, false
	}
	plan, err := (&pacemaker.Scheduler{Limits: opts.ToolLimits()}).Plan(ctx, cib)
	if err != nil {
		return state{}, false
	}
	if cib, err = plan.CarryOut(); err != nil {
		return state{}, false
	}
	// A CIB keeps only the second in which an action began.
	after, err := stateOf(ctx, opts, cib, finished.Truncate(time.Second).Add(time.Second))
	// The times in it are those of the simulation.
	for i := range after.services {
		after.services[i].ServiceTimes = pacemaker.ServiceTimes{}
	}
	return after, err == nil
}

func stateOf(ctx context.Context, opts check.Options, cib *pacemaker.CIB, at time.Time) (state, error) {
	status, err := cib.Rebuild(ctx, opts.ToolLimits(), at)
	if err != nil {
		return state{}, err
	}
	cluster := pacemaker.Cluster{Status: status, Config: cib.Config}
	conditions, err := check.Conditions(ctx, cluster, opts.Profile)
	s := state{at: at, nodes: status.Nodes, coordinator: status.Coordinator, verdicts: map[analyze.Subject]analyze.Verdict{}}
	s.services, s.maintenance = servicesOf(cluster), status.Options.Maintenance != nil && *status.Options.Maintenance
	enabled, quorate := status.Options.FencingEnabled, status.Quorate
	s.fences = enabled != nil && *enabled && (quorate != nil && *quorate || status.Options.NoQuorumPolicy == "ignore")
	for _, c := range conditions {
		verdict := analyze.Verdict{Status: analyze.Status(c.Status)}
		for _, f := range c.Faults {
			verdict.Faults = append(verdict.Faults, analyze.Fault{Reason: f.Reason, Object: f.Labels})
		}
		if c.Status != check.Unknown {
			s.verdicts[analyze.Subject{Source: analyze.Outrigger, Name: c.Name, Condition: analyze.Condition(c.Condition)}] = verdict
		}
	}
	return s, err
}

func (s state) node(name string) (_ pacemaker.Node, known bool) {
	return (&pacemaker.Status{Nodes: s.nodes}).Node(name)
}
