package analyze

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/verdict"
)

// readRanking reads only what a ranking needs, in time and memory that a month of a fleet allows.
func readRanking(ctx context.Context, server Server, opts Options, bounds Span) (*recording, error) {
	r, rec := &reader{server: server, clusters: client.OneOf("cluster", opts.Clusters)}, newRecording(opts.Clusters)
	var served []string
	for _, k := range kubernetesServices {
		served = append(served, k.component)
	}
	ranked := func(s Subject) bool {
		return s.Condition == FailoverReady || s.Condition == Degraded && slices.Contains(served, s.Name)
	}
	failover, serving := []string{`condition="FailoverReady"`}, []string{`condition="Degraded"`, client.OneOf("name", served)}

	// All but a service's series have one value, since the reason is a label.
	const count, sum = "count_over_time", "sum_over_time"
	var conditions, faults [2][]trace
	var up, excused, work []trace
	// The first round has samples throughout, so it learns the cadences that the second needs.
	for _, round := range [][]skimming{
		{{&conditions[0], count, conditionMetrics[Outrigger], failover}, {&conditions[1], count, conditionMetrics[Outrigger], serving}, {&up, sum, upMetric, nil}},
		{{&faults[0], count, faultMetric, failover}, {&faults[1], count, faultMetric, serving}, {&excused, count, excusedMetric, nil}, {&work, count, workMetric, nil}},
	} {
		if err := r.skimAll(ctx, round, opts.padded(bounds), rec.usual); err != nil {
			return nil, err
		}
	}
	subject := func(t trace) siteSubject { return Outrigger.siteSubjectOf(t.labels) }
	cluster := func(t trace) string { return clusterOf(t.labels) }
	rec.conditions, rec.faults = grouped(slices.Concat(conditions[:]...), subject), grouped(slices.Concat(faults[:]...), subject)
	rec.up, rec.excused, rec.work = grouped(up, cluster), grouped(excused, cluster), grouped(work, cluster)

	for key := range rec.conditions {
		rec.roster.add(key.cluster, Outrigger, key.Name, key.Condition)
	}
	for cluster := range rec.up {
		rec.roster.add(cluster, Outrigger, verdict.Pacemaker)
	}
	// A layer that never gave a verdict shows in its other series. A few looks find those, at a fraction of the cost of reading them.
	const spaces = 8
	var looks []Span
	for n := range spaces + 1 {
		end := bounds.Start.Add(bounds.Duration() / spaces * time.Duration(n))
		looks = append(looks, Span{end.Add(-margin), end})
		rec.roster.learn(ctx, r, Outrigger, looks[n], looks[n])
	}
	r.amendRoster(ctx, rec, looks...)
	for _, subjects := range rec.roster {
		maps.DeleteFunc(subjects, func(s Subject, _ bool) bool { return !ranked(s) })
	}
	return rec, r.err
}

// skimming is a selector to skim, and where its traces go.
type skimming struct {
	into             *[]trace
	function, metric string
	matchers         []string
}

// skimAll lets the server work on all at once, and adds to the cadences those of clusters that it lacks.
func (r *reader) skimAll(ctx context.Context, all []skimming, span Span, cadences map[string]cadence) error {
	span.Start = span.Start.Truncate(time.Millisecond)
	group, ctx := errgroup.WithContext(ctx)
	var skimmers []*skimmer
	for _, one := range all {
		s := &skimmer{server: r.server, function: one.function, cadences: maps.Clone(cadences), selector: func(clusters string) string {
			return (&reader{clusters: clusters}).selector(one.metric, one.matchers...)
		}}
		skimmers = append(skimmers, s)
		group.Go(func() (err error) {
			*one.into, err = s.skim(ctx, r.clusters, span)
			return err
		})
	}
	err := group.Wait()
	for _, s := range skimmers {
		for cluster, every := range s.cadences {
			if _, known := cadences[cluster]; !known {
				cadences[cluster] = every
			}
		}
	}
	return err
}
