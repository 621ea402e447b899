package analyze

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	sites "github.com/outrigger/outrigger/internal/cli/status/roster"
	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/verdict"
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
	// Layers has, once the goals hold, each set of names by which some cluster is FailoverReady.
	Layers []string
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
			standing = Standing{Outcome: Inconclusive, Obstacles: []string{err.Error()}}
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

const confirmedMetric = "outrigger:condition_confirmed_timestamp_seconds"

// sight is what one look has fetched.
type sight struct {
	recent                              Span
	series                              map[siteSubject]model.Matrix
	usual                               cadence
	current, confirmed, lacking, exempt map[siteSubject]model.Vector
}

// readAt is when the facts of a good verdict were read. It is zero if nothing says.
func (s sight) readAt(key siteSubject) (latest time.Time) {
	for _, replica := range s.confirmed[key] {
		if replica.Value > 1 {
			latest = later(latest, time.UnixMilli(int64(replica.Value*1000)))
		}
	}
	return latest
}

func (s sight) lacks(key siteSubject) string {
	var missing []string
	for _, e := range verdict.AllEvidence() {
		if slices.ContainsFunc(s.lacking[key], func(s *model.Sample) bool { return string(s.Metric["evidence"]) == string(e.Name) }) {
			missing = append(missing, string(e.Name))
		}
	}
	if len(missing) == 0 {
		return ""
	}
	return ", because this evidence is missing: " + strings.Join(missing, ", ")
}

type waiter struct {
	server Server
	opts   WaitOptions
	// Only a retirement shrinks the roster, so a Prometheus that comes back empty cannot make us forget a component.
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
	r := &reader{server: w.server, clusters: client.OneOf("cluster", w.opts.Clusters)}
	w.roster.learn(ctx, r, Outrigger, Span{w.learned.Add(-margin), now}, Span{w.began.Add(-sites.MaxAge), now})
	if r.err == nil && len(w.opts.Clusters) == 0 {
		r.err = w.followFleet(ctx, now)
	}
	s := sight{recent: Span{now.Add(-w.opts.StableFor - max(margin, w.opts.MaxGap)), now}}
	history := r.samples(ctx, rangeOf(r.conditions(Outrigger)), s.recent)
	// History shows a series that stopped arriving. Only an instant query shows at once one that was withdrawn.
	s.current = r.instant(ctx, r.conditions(Outrigger), now)
	s.confirmed = r.instant(ctx, r.selector(confirmedMetric), now)
	s.lacking = r.instant(ctx, r.selector("outrigger:condition_evidence")+" == 0", now)
	s.exempt = r.instant(ctx, r.selector(exemptMetric), now)
	if r.err != nil {
		return Standing{}, r.err
	}
	if warnings := w.server.TakeWarnings(); len(warnings) > 0 {
		return Standing{}, fmt.Errorf("the answer may be partial: %s", warnings[0])
	}
	w.learned = now
	s.series, s.usual = groupBy(history, Outrigger.siteSubjectOf), cadenceOf(history, assumedCadence)
	return w.judge(s), nil
}

// followFleet adds the sites that have been silent for too long to have left a trace, and drops the retired ones.
func (w *waiter) followFleet(ctx context.Context, now time.Time) error {
	fleet, err := sites.Read(ctx, w.server, now)
	for cluster := range fleet.Expected {
		if w.roster[cluster] == nil {
			w.roster[cluster] = map[Subject]bool{}
		}
	}
	maps.DeleteFunc(w.roster, func(cluster string, _ map[Subject]bool) bool { return fleet.Retired[cluster] })
	return err
}

func (w *waiter) judge(s sight) Standing {
	standing, since := Standing{Outcome: Passed}, w.began
	if len(w.roster) == 0 {
		standing.block(Inconclusive, "", "no collector has been seen in the last day")
	}
	var good []siteSubject
	for _, cluster := range slices.Sorted(maps.Keys(w.roster)) {
		// Only the present counts: a single node may have been joined by a second.
		subjects := slices.DeleteFunc(w.roster.subjects(cluster), func(subject Subject) bool { return s.exempt[siteSubject{cluster, subject}] != nil })
		var wanted []Condition
		for _, goal := range w.opts.Goals {
			wanted = append(wanted, goals[goal]...)
			switch answers := func(s Subject) bool { return slices.Contains(goals[goal], s.Condition) }; {
			case slices.ContainsFunc(subjects, answers):
			case slices.ContainsFunc(w.roster.subjects(cluster), answers):
				standing.block(Inconclusive, cluster, "nothing here has %s, as on a single node", goal)
			default:
				standing.block(Inconclusive, cluster, "no collector that can report %s has been seen in the last day", goal)
			}
		}
		for _, subject := range subjects {
			if !slices.Contains(wanted, subject.Condition) {
				continue
			}
			key := siteSubject{cluster, subject}
			intervals := newTrack(subject, s.series[key], nil, s.recent, cadenceOf(s.series[key], s.usual), w.opts.MaxGap).Intervals
			switch last := intervals[len(intervals)-1]; {
			case last.Status == Unknown || len(s.current[key]) == 0:
				standing.block(Inconclusive, cluster, "%s %s is Unknown%s", subject.Name, subject.Condition, s.lacks(key))
			case last.Status != subject.Condition.Normal():
				standing.block(Failed, cluster, "%s %s is %s: %s", subject.Name, subject.Condition, last.Status, last.Phases[len(last.Phases)-1].Why())
			default:
				since, good = later(since, last.Start), append(good, key)
			}
		}
	}
	if standing.Outcome != Passed {
		return standing
	}
	until := w.began
	if w.opts.StableFor > 0 {
		until = since.Add(w.opts.StableFor)
	}
	if s.recent.End.Before(until) {
		standing.block(Failed, "", "the goal is met, but --stable-for requires it to hold until %s", until.Format(time.RFC3339))
		return standing
	}
	// A verdict lags the cluster by a refresh, a scrape and an evaluation. What was done just before the wait may not show yet.
	for _, key := range good {
		switch read := s.readAt(key); {
		case read.IsZero():
			standing.block(Inconclusive, key.cluster, "%s %s is %s, but the age of its data is not known: "+
				"upgrade the exporters and the rules, and have remote write forward %s if this is a central Prometheus",
				key.Name, key.Condition, key.Condition.Normal(), confirmedMetric)
		case read.Before(until):
			standing.block(Inconclusive, key.cluster, "%s %s is %s, but its data was read before %s, and newer data must confirm it",
				key.Name, key.Condition, key.Condition.Normal(), until.Format(time.RFC3339))
		}
	}
	standing.Layers = layersOf(good)
	return standing
}

func layersOf(good []siteSubject) (layers []string) {
	names := map[string][]string{}
	for _, key := range good {
		if key.Condition == FailoverReady {
			names[key.cluster] = append(names[key.cluster], key.Name)
		}
	}
	for _, of := range names {
		layers = append(layers, strings.Join(of, ", "))
	}
	slices.Sort(layers)
	return slices.Compact(layers)
}
