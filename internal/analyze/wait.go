package analyze

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/prometheus/common/model"
)

// Goal is a state to wait for.
type Goal string

// Each goal is the normal status of these conditions.
var goals = map[Goal][]Condition{
	"Upgradeable":   {Upgradeable},
	"FailoverReady": {FailoverReady},
	"Settled":       {Upgradeable, Degraded, Progressing},
}

// Goals lists the goals.
func Goals() []string {
	var names []string
	for _, goal := range slices.Sorted(maps.Keys(goals)) {
		names = append(names, string(goal))
	}
	return names
}

// WaitOptions says what to wait for.
type WaitOptions struct {
	Goals    []Goal
	Clusters []string
	// StableFor is how long the goals must hold. Time before the wait began does not count.
	StableFor time.Duration
	MaxGap    time.Duration
	Interval  time.Duration
}

// Standing is how a wait stands after one look.
type Standing struct {
	Outcome Outcome
	// Obstacles say what stands in the way.
	Obstacles []string
}

func (s *Standing) block(outcome Outcome, cluster, format string, args ...any) {
	obstacle := fmt.Sprintf(format, args...)
	if cluster != "" {
		obstacle = "cluster " + cluster + ": " + obstacle
	}
	s.Outcome, s.Obstacles = s.Outcome.and(outcome), append(s.Obstacles, obstacle)
}

// Wait looks until the goals are met or ctx ends, and returns the last standing. It calls changed when the obstacles change.
// No error ends it: during an upgrade, Prometheus and the proxy that checks tokens both go away for a while.
func Wait(ctx context.Context, server Server, opts WaitOptions, changed func(Standing)) Standing {
	w := waiter{server: server, opts: opts, roster: newRoster(opts.Clusters)}
	var last Standing
	for {
		standing, err := w.look(ctx)
		if err != nil && ctx.Err() != nil && last.Outcome != "" {
			return last
		}
		if err != nil {
			standing = Standing{Inconclusive, []string{err.Error()}}
		}
		if standing.Outcome == Passed {
			return standing
		}
		if !slices.Equal(standing.Obstacles, last.Obstacles) {
			changed(standing)
		}
		last = standing
		select {
		case <-ctx.Done():
			return last
		case <-time.After(opts.Interval):
		}
	}
}

type waiter struct {
	server Server
	opts   WaitOptions
	// The roster only grows, so a Prometheus that comes back empty cannot make us forget a component.
	roster roster
	// Both are by the server's clock.
	began, learned time.Time
}

func (w *waiter) look(ctx context.Context) (Standing, error) {
	now, err := w.server.Now(ctx)
	if err != nil {
		return Standing{}, err
	}
	if w.began.IsZero() {
		w.began, w.learned = now, now.Add(margin-memory)
	}
	if err := w.roster.learn(ctx, w.server, Outrigger, w.opts.Clusters, Span{w.learned.Add(-margin), now}); err != nil {
		return Standing{}, err
	}
	selector := Outrigger.selector(w.opts.Clusters)
	recent := Span{now.Add(-w.opts.StableFor - max(margin, w.opts.MaxGap)), now}
	history, err := w.server.Samples(ctx, rangeOf(selector), recent.Start, recent.End)
	if err != nil {
		return Standing{}, err
	}
	// History shows a series that stopped arriving. Only an instant query shows at once one that was withdrawn.
	current, err := w.server.Instant(ctx, selector, now)
	if err != nil {
		return Standing{}, err
	}
	if warnings := w.server.TakeWarnings(); len(warnings) > 0 {
		return Standing{}, fmt.Errorf("the answer may be partial: %s", warnings[0])
	}
	w.learned = now
	return w.judge(history, current, recent), nil
}

func (w *waiter) judge(history model.Matrix, current model.Vector, recent Span) Standing {
	series, usual := groupBy(history, Outrigger.siteSubjectOf), cadenceOf(history, assumedCadence)
	live := map[siteSubject]bool{}
	for _, sample := range current {
		live[Outrigger.siteSubjectOf(sample.Metric)] = true
	}
	standing, since := Standing{Outcome: Passed}, w.began
	if len(w.roster) == 0 {
		standing.block(Inconclusive, "", "no collector has been seen in the last day")
	}
	for _, cluster := range slices.Sorted(maps.Keys(w.roster)) {
		subjects := w.roster.subjects(cluster)
		var wanted []Condition
		for _, goal := range w.opts.Goals {
			wanted = append(wanted, goals[goal]...)
			if !slices.ContainsFunc(subjects, func(s Subject) bool { return slices.Contains(goals[goal], s.Condition) }) {
				standing.block(Inconclusive, cluster, "no collector that can report %s has been seen in the last day", goal)
			}
		}
		for _, subject := range subjects {
			if !slices.Contains(wanted, subject.Condition) {
				continue
			}
			key := siteSubject{cluster, subject}
			every := cadenceOf(series[key], usual)
			intervals := newTrack(subject, series[key], nil, recent, every, w.opts.MaxGap).Intervals
			switch last := intervals[len(intervals)-1]; {
			case last.Status == Unknown || !live[key]:
				standing.block(Inconclusive, cluster, "%s %s is Unknown", subject.Name, subject.Condition)
			case last.Status != subject.Condition.Normal():
				standing.block(Failed, cluster, "%s %s is %s: %s", subject.Name, subject.Condition, last.Status, last.Phases[len(last.Phases)-1].Why())
			default:
				since = later(since, last.Start)
			}
		}
	}
	if until := since.Add(w.opts.StableFor); standing.Outcome == Passed && w.opts.StableFor > 0 && recent.End.Before(until) {
		standing.block(Failed, "", "the goal is met, and must hold until %s", until.Format(time.RFC3339))
	}
	return standing
}
