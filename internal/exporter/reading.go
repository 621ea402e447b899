package exporter

import (
	"errors"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/metric"
)

// reading is one pass of a collector over the caches. It notes all that its facts depend on.
type reading struct {
	now time.Time
	// changed has a function for each cache that was listed.
	changed []func() bool
	// until is the first time at which the facts change by themselves, or zero.
	until time.Time
	// denied holds the refusal for each resource that the collector did without.
	denied map[string]error
}

type reader func(*reading) (metric.Metrics, error)

func list[T kube.Object](r *reading, c *kube.Cache[T]) ([]T, error) {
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

func (r *reading) current(now time.Time) bool {
	return (r.until.IsZero() || now.Before(r.until)) && !slices.ContainsFunc(r.changed, func(changed func() bool) bool { return changed() })
}

// onChange reads again only when a cache that the last reading listed has changed, or at that reading's deadline.
func onChange(read reader) func() (metric.Metrics, error) {
	var last *reading
	var facts metric.Metrics
	return func() (metric.Metrics, error) {
		now := time.Now()
		if last != nil && last.current(now) {
			return facts, nil
		}
		next := &reading{now: now, denied: map[string]error{}}
		switch fresh, err := read(next); {
		case err == nil:
			last, facts = next, fresh
		case last != nil && failure.ReasonOf(err) == failure.Starting:
			// A watch that was needed only now has yet to list. It fails if that takes long.
		default:
			last, facts = nil, nil
			return nil, err
		}
		return facts, nil
	}
}
