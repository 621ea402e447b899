package exporter

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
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

	// last gave either facts or err.
	last  *reading
	facts metric.Metrics
	err   error
	// restsUntil is when a change may next make a slow collector run.
	restsUntil time.Time
	runs       atomic.Uint64
}

// A slow collector rests restFactor times as long as it ran, so that a cluster which never stops changing does not cost a core.
const (
	restFactor  = 10
	longestRest = time.Minute
)

func (k *kubernetesReader) read() (metric.Metrics, error) {
	if now := time.Now(); k.last == nil || !k.last.confirm(now) && (!now.Before(k.restsUntil) || k.last.failedSince()) {
		k.collect(now)
	}
	return k.facts, k.err
}

func (k *kubernetesReader) collect(now time.Time) {
	r := &reading{
		watches: k.watches, needs: k.Needs, now: now, asOf: now,
		listed: map[*kube.Cache[kube.Object]]kube.Version{}, refused: map[string]error{},
	}
	k.runs.Add(1)
	facts, err := k.Collect(snapshot.Snapshot{Store: r, Cluster: k.watches.cluster, Now: now, Expected: k.expected})
	worked, resources := k.last != nil && k.err == nil, slices.Sorted(maps.Keys(r.refused))
	refused := collectors.MissingPermissions(k.Name, resources)
	switch reason := failure.ReasonOf(r.err); {
	case worked && reason == failure.Starting:
		// A watch that was needed only now has yet to list. It fails if that takes long.
		return
	case !worked && r.unanswered && reason == failure.NoPermission:
		// A single reading would otherwise name only the rights that were refused first.
		err = failure.Errorf(failure.Starting, "not read yet")
	case reason == failure.NoPermission && len(resources) > 1:
		err = explained{fmt.Errorf("it may not list and watch %s; the first refusal is for %w", strings.Join(resources, ", "), r.err), refused}
	case r.err != nil:
		err = explained{r.err, refused}
	case errors.Is(err, collectors.ErrAbsent):
		err = failure.Errorf(failure.NotInstalled, "%w", err)
	case err != nil && failure.ReasonOf(err) != failure.TooLarge:
		err = failure.Errorf(failure.BadData, "%w", err)
	}
	if err != nil {
		k.last, k.facts, k.err, k.restsUntil = r, nil, err, time.Time{}
		return
	}
	for resource, refusal := range r.refused {
		if !worked || k.last.refused[resource] == nil {
			k.log.Warn("Collector lacks a right", "collector", k.Name, "resource", resource, "err", refusal)
		}
	}
	if k.Slow {
		k.restsUntil = time.Now().Add(min(restFactor*time.Since(now), longestRest))
	}
	k.last, k.facts, k.err, k.expected = r, append(facts, refused...), nil, true
}

func (k *kubernetesReader) current() metric.Metrics { return collectors.Runs(k.Name, k.runs.Load()) }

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

func (r *reading) Failed() bool { return r.err != nil }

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

// failedSince reports whether some cache has failed since it was listed, or has recovered.
func (r *reading) failedSince() bool {
	for cache, version := range r.listed {
		if cache.Version().Failure != version.Failure {
			return true
		}
	}
	return false
}

func earlier(a, b time.Time) time.Time { return slices.MinFunc([]time.Time{a, b}, time.Time.Compare) }
