package exporter

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// kubernetesReader runs a collector again only when a cache that it listed has changed, or at a deadline that it set.
type kubernetesReader struct {
	collectors.Source
	watches *watches
	// expected means that the source was asked for, or has been seen.
	expected bool
	log      *slog.Logger

	last  *reading
	facts metric.Metrics
}

func (k *kubernetesReader) read() (metric.Metrics, error) {
	now := time.Now()
	if k.last != nil && k.last.confirm(now) {
		return k.facts, nil
	}
	r := &reading{
		watches: k.watches, needs: k.Needs, now: now, asOf: now,
		listed: map[*kube.Cache[kube.Object]]kube.Version{}, refused: map[string]error{},
	}
	facts, err := k.Collect(snapshot.Snapshot{Store: r, Cluster: k.watches.cluster, Now: now, Expected: k.expected})
	refused := collectors.MissingPermissions(k.Name, slices.Collect(maps.Keys(r.refused)))
	switch {
	case k.last != nil && failure.ReasonOf(r.err) == failure.Starting:
		// A watch that was needed only now has yet to list. It fails if that takes long.
		return k.facts, nil
	case k.last == nil && r.unanswered && failure.ReasonOf(r.err) == failure.NoPermission:
		// A single reading would otherwise name only the rights that were refused first.
		err = failure.Errorf(failure.Starting, "not read yet")
	case r.err != nil:
		err = explained{r.err, refused}
	case errors.Is(err, collectors.ErrAbsent):
		err = failure.Errorf(failure.NotInstalled, "%w", err)
	case err != nil && failure.ReasonOf(err) != failure.TooLarge:
		err = failure.Errorf(failure.BadData, "%w", err)
	}
	if err != nil {
		k.last, k.facts = nil, nil
		return nil, err
	}
	for resource, refusal := range r.refused {
		if k.last == nil || k.last.refused[resource] == nil {
			k.log.Warn("Collector lacks a right", "collector", k.Name, "resource", resource, "err", refusal)
		}
	}
	k.last, k.facts, k.expected = r, append(facts, refused...), true
	return k.facts, nil
}

func (k *kubernetesReader) asOf() time.Time { return k.last.asOf }

// reading is the store of one pass of a collector over the caches. It notes all that the facts depend on.
type reading struct {
	watches *watches
	needs   []*snapshot.Need
	now     time.Time

	listed map[*kube.Cache[kube.Object]]kube.Version
	// asOf is the latest time at which all of those were known to hold what was listed.
	asOf time.Time
	// until is the first time at which the facts change by themselves, or zero.
	until time.Time
	// err is why the facts cannot be trusted, and refused has the API server's refusal for each resource.
	err     error
	refused map[string]error
	// unanswered means that some watch has yet to list or fail.
	unanswered bool
}

func (r *reading) List(need *snapshot.Need) snapshot.List[kube.Object] {
	// The chart grants only what is declared.
	if !slices.Contains(r.needs, need) {
		r.err = fmt.Errorf("the collector reads %s, which are not among its needs", need.Resource.Resource)
		return snapshot.List[kube.Object]{}
	}
	cache := r.watches.cache(need)
	if _, again := r.listed[cache]; !again {
		r.listed[cache], r.asOf = cache.Version(), earlier(r.asOf, cache.Confirmed())
	}
	objects, err := cache.List()
	r.unanswered = r.unanswered || failure.ReasonOf(err) == failure.Starting
	refused := failure.ReasonOf(err) == failure.NoPermission
	if refused {
		r.refused[need.Resource.Resource] = err
	}
	switch {
	case err == nil, errors.Is(err, kube.ErrAbsent), refused && need.Optional:
	// A failure says more than a watch that has yet to list.
	case r.err == nil, failure.ReasonOf(r.err) == failure.Starting:
		r.err = fmt.Errorf("%s: %w", need.Resource.Resource, err)
	}
	return snapshot.List[kube.Object]{Items: objects, Whole: err == nil, NotServed: errors.Is(err, kube.ErrAbsent)}
}

func (r *reading) APIServerVersion() string {
	if r.err != nil {
		return ""
	}
	version, until := r.watches.apiServerVersion(r.now)
	r.ChangesAt(until)
	return version
}

func (r *reading) ChangesAt(deadlines ...time.Time) {
	for _, at := range deadlines {
		if at.After(r.now) && (r.until.IsZero() || at.Before(r.until)) {
			r.until = at
		}
	}
}

// confirm reports whether the reading still holds, and if so brings its time up to date.
func (r *reading) confirm(now time.Time) bool {
	if !r.until.IsZero() && !now.Before(r.until) {
		return false
	}
	asOf := now
	for cache, version := range r.listed {
		if asOf = earlier(asOf, cache.Confirmed()); cache.Version() != version {
			return false
		}
	}
	r.asOf = asOf
	return true
}

func earlier(a, b time.Time) time.Time { return slices.MinFunc([]time.Time{a, b}, time.Time.Compare) }
