// Package exporter refreshes each source in the background and keeps its latest metrics ready for a scrape.
package exporter

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Mode says whether a collector runs.
type Mode int

// The modes. An Auto collector is silent where its source is not there; an On one fails.
const (
	Auto Mode = iota
	On
	Off
)

// explained is a failure with series that say more about it.
type explained struct {
	error
	facts metric.Metrics
}

func (e explained) Unwrap() error { return e.error }

// Source is one collector and what it reads. It is a prometheus.Collector that never waits.
type Source struct {
	name    collectors.Name
	refresh func(context.Context) (metric.Metrics, error)
	// absent reports whether a failure, after the outcome before it, only means that the source is not there. It counts in mode Auto.
	absent func(why failure.Reason, before *outcome) bool
	pace   pace
	// asOf, if set, says when the facts of a good refresh were last known to hold, if that was before the refresh.
	asOf func() time.Time
	// current adds what is settled at each scrape to the facts of a good refresh.
	current []func() metric.Metrics
	// helpers run for as long as the source does. Under [Once], finish runs instead.
	helpers, finish []func(context.Context)
	// maxAge withdraws the facts when a refresh is stuck beyond the reach of its own deadline.
	maxAge time.Duration
	wake   chan struct{}
	log    *slog.Logger

	mode   Mode
	latest atomic.Pointer[outcome]
}

type outcome struct {
	facts metric.Metrics
	err   error
	// silent marks a failure that is not shown, since this cluster is not known to have the source.
	silent                          bool
	began, asOf, taken, lastSuccess time.Time
}

// pace says how long from now the next refresh may be put off, and for how long of that a change must not start it.
type pace func(last *outcome) (wait, rest time.Duration)

func every(interval time.Duration) pace {
	return func(last *outcome) (wait, rest time.Duration) {
		took := time.Since(last.began)
		// Resting in proportion to the work keeps a large, busy cluster from costing a whole core.
		return interval - took, min(max(20*took, 20*time.Millisecond), time.Second) - took
	}
}

func (s *Source) start(mode Mode) *Source {
	s.mode, s.log, s.wake = mode, s.log.With("collector", s.name), make(chan struct{}, 1)
	s.latest.Store(&outcome{err: failure.Errorf(failure.Starting, "not read yet"), silent: mode == Auto, taken: time.Now()})
	return s
}

// add gives the source a helper that keeps facts of its own.
func (s *Source) add(run, once func(context.Context), facts func() metric.Metrics) {
	s.helpers, s.finish, s.current = append(s.helpers, run), append(s.finish, once), append(s.current, facts)
}

// Run refreshes the source until ctx ends.
func (s *Source) Run(ctx context.Context) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	for _, helper := range s.helpers {
		helpers.Go(func() { helper(ctx) })
	}
	for ctx.Err() == nil {
		s.refreshNow(ctx)
		wait, rest := s.pace(s.latest.Load())
		due := time.After(wait)
		sleep(ctx, min(rest, wait))
		select {
		case <-ctx.Done():
		case <-due:
		case <-s.wake:
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// Once reads every source one time, all together, and returns their failures.
func Once(ctx context.Context, sources []*Source, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	failures := make([]error, len(sources))
	var reading sync.WaitGroup
	for i, s := range sources {
		reading.Go(func() { failures[i] = s.once(ctx) })
	}
	reading.Wait()
	for _, s := range sources {
		// A quick source must not go stale while a slow one is read.
		s.maxAge += timeout
	}
	return errors.Join(failures...)
}

func (s *Source) once(ctx context.Context) error {
	for s.refreshNow(ctx); !s.Ready() && ctx.Err() == nil; s.refreshNow(ctx) {
		select {
		case <-ctx.Done():
		case <-s.wake:
		}
	}
	for _, finish := range s.finish {
		finish(ctx)
	}
	if last := s.latest.Load(); last.err != nil && !last.silent {
		return fmt.Errorf("%s collector: %w", s.name, last.err)
	}
	return nil
}

// Ready reports whether the source has been tried, with whatever result.
func (s *Source) Ready() bool { return failure.ReasonOf(s.latest.Load().err) != failure.Starting }

func (s *Source) notify() { signal(s.wake) }

func (s *Source) refreshNow(ctx context.Context) {
	began := time.Now()
	facts, err := s.refresh(ctx)
	if errors.Is(ctx.Err(), context.Canceled) {
		return
	}
	previous, reason := s.latest.Load(), failure.ReasonOf(err)
	next := &outcome{err: err, began: began, taken: time.Now(), lastSuccess: previous.lastSuccess}
	if err == nil {
		next.facts, next.asOf, next.lastSuccess = facts, began, next.taken
		if s.asOf != nil {
			next.asOf = s.asOf()
		}
	}
	next.silent = err != nil && s.mode == Auto && s.absent(reason, previous)
	s.latest.Store(next)

	switch {
	case err == nil && previous.err != nil:
		s.log.Info("Collector works")
	case err == nil, reason == failure.Starting:
	case previous.err != nil && reason == failure.ReasonOf(previous.err):
	case next.silent:
		s.log.Info("Collector is silent until its source is found")
	default:
		s.log.Error("Collector failed", "reason", reason, "err", err)
	}
}

// Describe sends nothing: which metrics there are depends on the cluster.
func (*Source) Describe(chan<- *prometheus.Desc) {}

// Collect sends the latest refresh.
func (s *Source) Collect(out chan<- prometheus.Metric) {
	latest := *s.latest.Load()
	// A refusal may be left for longer than that before the next try.
	if time.Since(latest.taken) > s.maxAge && failure.ReasonOf(latest.err) != failure.NoPermission {
		latest.facts, latest.err = nil, failure.Errorf(failure.Timeout, "the refresh is stuck")
	} else if latest.silent {
		return
	}
	all := append(collectors.Health(s.name, latest.err, latest.lastSuccess), latest.facts...)
	if failed, ok := errors.AsType[explained](latest.err); ok {
		all = append(all, failed.facts...)
	}
	if latest.err == nil {
		all = append(all, collectors.Age(s.name, time.Since(latest.asOf))...)
		for _, current := range s.current {
			all = append(all, current()...)
		}
	}
	collectors.Counted(s.name, all).Collect(out)
}
