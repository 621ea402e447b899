package exporter

import (
	"errors"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// reading is one pass of a collector over the caches. It notes all that its facts depend on.
type reading struct {
	now time.Time
	// changed and confirmed have a function for each cache that was listed.
	changed   []func() bool
	confirmed []func() time.Time
	// asOf is the latest time at which all of those were known to hold what was listed.
	asOf time.Time
	// until is the first time at which the facts change by themselves, or zero.
	until time.Time
	// denied holds the refusal for each resource that the collector did without.
	denied map[string]error
}

type reader func(*reading) (metric.Metrics, error)

func list[T kube.Object](r *reading, c *kube.Cache[T]) ([]T, error) {
	r.confirmed, r.asOf = append(r.confirmed, c.Confirmed), earlier(r.asOf, c.Confirmed())
	version := c.Version()
	r.changed = append(r.changed, func() bool { return c.Version() != version })
	return c.List()
}

// listIfAllowed is for a resource that the first release's chart gave no right to.
func listIfAllowed[T kube.Object](r *reading, resource string, c *kube.Cache[T]) (objects []T, allowed bool, err error) {
	switch objects, err = list(r, c); {
	case errors.Is(err, kube.ErrAbsent):
		return nil, true, nil
	case failure.ReasonOf(err) == failure.NoPermission:
		r.denied[resource] = err
		return nil, false, nil
	default:
		return objects, true, err
	}
}

func (r *reading) expiresAt(deadlines ...time.Time) {
	for _, at := range deadlines {
		if at.After(r.now) && (r.until.IsZero() || at.Before(r.until)) {
			r.until = at
		}
	}
}

func earlier(a, b time.Time) time.Time { return slices.MinFunc([]time.Time{a, b}, time.Time.Compare) }

// confirm reports whether the reading still holds, and if so brings its time up to date.
func (r *reading) confirm(now time.Time) bool {
	asOf := now
	for _, confirmed := range r.confirmed {
		asOf = earlier(asOf, confirmed())
	}
	if !r.until.IsZero() && !now.Before(r.until) || slices.ContainsFunc(r.changed, func(changed func() bool) bool { return changed() }) {
		return false
	}
	r.asOf = asOf
	return true
}

// onChange reads again only when a cache that the last reading listed has changed, or at that reading's deadline.
type onChange struct {
	read  reader
	last  *reading
	facts metric.Metrics
}

func (o *onChange) refresh() (metric.Metrics, error) {
	now := time.Now()
	if o.last != nil && o.last.confirm(now) {
		return o.facts, nil
	}
	next := &reading{now: now, asOf: now, denied: map[string]error{}}
	switch fresh, err := o.read(next); {
	case err == nil:
		o.last, o.facts = next, fresh
	case o.last != nil && failure.ReasonOf(err) == failure.Starting:
		// A watch that was needed only now has yet to list. It fails if that takes long.
	default:
		o.last, o.facts = nil, nil
		return nil, err
	}
	return o.facts, nil
}

func (o *onChange) asOf() time.Time { return o.last.asOf }
