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

// errSilent marks an error that only means: this cluster is not known to have the source.
var errSilent = errors.New("no such source here")

// explained is a failure with series that say more about it.
type explained struct {
	error
	facts metric.Metrics
}

func (e explained) Unwrap() error { return e.error }

// Source is one collector and what it reads. It is a prometheus.Collector that never waits.
type Source struct {
	name     collectors.Name
	refresh  func(context.Context) (metric.Metrics, error)
	interval time.Duration
	// wait, if set, replaces interval. It says how long from now the next refresh may be put off.
	wait func() time.Duration
	// rest, if set, replaces the pause after a refresh that took so long, before a change may start the next.
	rest func(took time.Duration) time.Duration
	// asOf, if set, says when the facts of a good refresh were last known to hold, if that was before the refresh.
	asOf func() time.Time
	// current, if set, adds what is settled at each scrape to the facts of a good refresh.
	current func() metric.Metrics
	// helpers run for as long as the source does. Under [Once], finish runs instead.
	helpers []func(context.Context)
	finish  func(context.Context) error
	// Shortfall is why the source worked only in part, under [Once].
	Shortfall error
	// maxAge withdraws the facts when a refresh is stuck beyond the reach of its own deadline.
	maxAge time.Duration
	wake   chan struct{}
	log    *slog.Logger

	latest atomic.Pointer[outcome]
}

type outcome struct {
	facts                    metric.Metrics
	err                      error
	asOf, taken, lastSuccess time.Time
}

func (s *Source) start(mode Mode) *Source {
	err := failure.Errorf(failure.Starting, "not read yet")
	if mode == Auto {
		err = errors.Join(errSilent, err)
	}
	s.log, s.wake = s.log.With("collector", s.name), make(chan struct{}, 1)
	s.latest.Store(&outcome{err: err, taken: time.Now()})
	return s
}

// Run refreshes the source until ctx ends.
func (s *Source) Run(ctx context.Context) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	for _, helper := range s.helpers {
		helpers.Go(func() { helper(ctx) })
	}
	for {
		started := time.Now()
		s.refreshNow(ctx)
		took := time.Since(started)
		// Resting in proportion to the work keeps a large, busy cluster from costing a whole core.
		wait, rest := s.interval-took, min(max(20*took, 20*time.Millisecond), time.Second)-took
		if s.wait != nil {
			wait = s.wait()
		}
		if s.rest != nil {
			rest = s.rest(took)
		}
		sleep(ctx, min(rest, wait))
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait - max(min(rest, wait), 0)):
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
	if s.finish != nil {
		s.Shortfall = s.finish(ctx)
	}
	if err := s.latest.Load().err; err != nil && !errors.Is(err, errSilent) {
		return fmt.Errorf("%s collector: %w", s.name, err)
	}
	return nil
}

// Ready reports whether the source has been tried, with whatever result.
func (s *Source) Ready() bool { return failure.ReasonOf(s.latest.Load().err) != failure.Starting }

func (s *Source) notify() { signal(s.wake) }

func (s *Source) refreshNow(ctx context.Context) {
	asOf := time.Now()
	facts, err := s.refresh(ctx)
	if errors.Is(ctx.Err(), context.Canceled) {
		return
	}
	previous := s.latest.Load()
	next := &outcome{err: err, taken: time.Now(), lastSuccess: previous.lastSuccess}
	if err == nil {
		if s.asOf != nil {
			asOf = s.asOf()
		}
		next.facts, next.asOf, next.lastSuccess = facts, asOf, next.taken
	}
	s.latest.Store(next)

	switch reason := failure.ReasonOf(err); {
	case err == nil && previous.err != nil:
		s.log.Info("Collector works")
	case err == nil, reason == failure.Starting:
	case previous.err != nil && reason == failure.ReasonOf(previous.err):
	case errors.Is(err, errSilent):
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
	if time.Since(latest.taken) > s.maxAge {
		latest.facts, latest.err = nil, failure.Errorf(failure.Timeout, "the refresh is stuck")
	}
	if errors.Is(latest.err, errSilent) {
		return
	}
	all := append(collectors.Health(s.name, latest.err, latest.lastSuccess), latest.facts...)
	if failed, ok := errors.AsType[explained](latest.err); ok {
		all = append(all, failed.facts...)
	}
	if latest.err == nil {
		all = append(all, collectors.Age(s.name, time.Since(latest.asOf))...)
	}
	if latest.err == nil && s.current != nil {
		all = append(all, s.current()...)
	}
	collectors.Counted(s.name, all).Collect(out)
}
