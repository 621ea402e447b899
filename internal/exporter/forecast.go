package exporter

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// forecaster keeps the forecast current, apart from the refresh so that it can hold up no other fact.
type forecaster struct {
	cib       *pacemaker.CIBReader
	scheduler *pacemaker.Scheduler
	// saved means that the status or the CIB is a file.
	saved     bool
	nodeLocal *regexp.Regexp
	// retry is the pause after a failure.
	retry time.Duration
	log   *slog.Logger

	// checked tells observe that verified may have changed.
	wake, checked chan struct{}
	simulations   atomic.Uint64
	// budget is when the simulations so far will have been paid for. It is zero where they need not be.
	budget time.Time

	mu sync.Mutex
	// status is the latest, and verified the latest that the CIB was read after.
	status, verified *pacemaker.Status
	// shown is the one that scrapes get. It is behind status while observe waits.
	shown *pacemaker.Status
	// readAt is when the latest read of the CIB began. asOf is the time of that CIB, and verifiedAt of the latest that the forecast fits.
	readAt, asOf, verifiedAt time.Time
	readTook                 time.Duration
	made                     madeForecast
}

type madeForecast struct {
	facts metric.Metrics
	err   error
	of    [sha256.Size]byte
	// until is when a time-based rule may outdate it, or when to try again after a failure. Zero is never.
	until time.Time
}

func (m madeForecast) expired() bool { return !m.until.IsZero() && !time.Now().Before(m.until) }

var errStale = failure.Errorf(failure.Stale, "the cluster has changed since the last forecast")

const (
	// Simulations may run for cpuBurst at full speed, and after that for one part of the time in cpuShare.
	cpuBurst = 2 * time.Second
	cpuShare = 4
	// maxCIBAge bounds how long a change goes unseen that neither shows in the status nor is announced.
	maxCIBAge = time.Minute
	// maxHold bounds how long a refresh that brings no news waits for a read of the CIB.
	maxHold = time.Second
)

// observe takes each good refresh. announced is when Pacemaker last announced a change, and zero if it cannot.
//
// An agent that stores a counter changes the status at every monitor. Such a refresh is held back until the CIB has
// been read, so that a scrape meanwhile gets the last status with its forecast, and not the new one with none.
func (f *forecaster) observe(status *pacemaker.Status, announced time.Time) {
	f.take(status, announced)
	for limit, late := time.After(maxHold), false; !late && f.holds(); {
		select {
		case <-f.checked:
		case <-limit:
			late = true
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.shown = f.status
}

func (f *forecaster) holds() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.verified != nil && f.verified == f.shown && f.verified != f.status && f.made.err == nil && f.readTook < maxHold &&
		reflect.DeepEqual(news(f.shown), news(f.status))
}

// news is the part of a status that must never wait.
func news(s *pacemaker.Status) pacemaker.Status {
	nodes := slices.Clone(s.Nodes)
	for i := range nodes {
		nodes[i].Attributes = nil
	}
	return pacemaker.Status{
		Coordinator: s.Coordinator, Quorate: s.Quorate, Options: s.Options, Nodes: nodes, Instances: s.Instances,
		Failures: s.Failures, Histories: s.Histories, FenceEvents: s.FenceEvents, Bans: s.Bans, Tickets: s.Tickets,
	}
}

func (f *forecaster) take(status *pacemaker.Status, announced time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.status == nil || !f.status.SameState(status) {
		f.status = status
	}
	age := time.Since(f.readAt)
	// Only reading the CIB proves a forecast current, so that is done as often as takes a fiftieth of the time.
	if f.status != f.verified || announced.After(f.readAt) || age > min(maxCIBAge, 50*f.readTook) || f.made.expired() {
		signal(f.wake)
	}
}

func (f *forecaster) metrics() metric.Metrics {
	f.mu.Lock()
	defer f.mu.Unlock()
	facts := f.made.facts
	switch {
	case f.made.err != nil:
	case f.verified == nil || f.verified != f.status && f.verified != f.shown || f.made.expired():
		facts = collectors.Forecast(nil, errStale)
	default:
		facts = slices.Concat(facts, collectors.ForecastAge(time.Since(f.verifiedAt)))
	}
	return slices.Concat(facts, collectors.Simulations(f.simulations.Load()))
}

func (f *forecaster) run(ctx context.Context) {
	f.budget = time.Now().Add(-cpuShare * cpuBurst)
	for {
		var expiry <-chan time.Time
		if until := f.made.until; time.Until(until) > 0 {
			expiry = time.After(time.Until(until))
		}
		select {
		case <-ctx.Done():
			return
		case <-f.wake:
		case <-expiry:
		}
		f.update(ctx)
		if reason := failure.ReasonOf(f.made.err); reason == failure.NoPermission || reason == failure.NotInstalled || reason == failure.TooLarge {
			sleep(ctx, time.Until(f.made.until))
			signal(f.wake)
		}
	}
}

// update reads the CIB, and forecasts unless that has been done for it.
func (f *forecaster) update(ctx context.Context) {
	cib, status, err := f.read(ctx)
	asOf := f.asOf
	if status == nil {
		return
	}
	next := f.made
	// Two files may fail to match and then match, with no change to the CIB.
	if err != nil || cib.Digest != next.of || next.expired() || f.saved && status != f.verified {
		next = f.forecast(ctx, cib, status, err)
	}
	if errors.Is(next.err, errStale) || errors.Is(ctx.Err(), context.Canceled) {
		signal(f.wake)
		return
	}
	f.report(next.err, status)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.made, f.verified, f.verifiedAt = next, status, asOf
	signal(f.checked)
}

func (f *forecaster) once(ctx context.Context) error {
	f.update(ctx)
	return f.made.err
}

func (f *forecaster) read(ctx context.Context) (*pacemaker.CIB, *pacemaker.Status, error) {
	f.mu.Lock()
	status, began := f.status, time.Now()
	f.readAt = began
	f.mu.Unlock()
	if status == nil {
		return nil, nil, nil
	}
	cib, asOf, err := f.cib.Read(ctx)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.asOf, f.readTook = asOf, time.Since(began)
	if err != nil {
		return nil, status, fmt.Errorf("reading the whole CIB: %w", err)
	}
	return cib, status, nil
}

func (f *forecaster) forecast(ctx context.Context, cib *pacemaker.CIB, status *pacemaker.Status, err error) (made madeForecast) {
	var result forecast.Forecast
	if err == nil {
		f.mu.Lock()
		f.verified = nil
		f.mu.Unlock()
		signal(f.checked)
		made.of, made.until = cib.Digest, cib.HoldsUntil(time.Now())
		result, err = forecast.Run(ctx, pacedScheduler{f, cib}, forecast.Input{CIB: cib, Status: status, Saved: f.saved, NodeLocal: f.nodeLocal})
	}
	if made.facts, made.err = collectors.Forecast(result, err), err; err != nil {
		made.until = time.Now().Add(f.retry)
	}
	return made
}

func (f *forecaster) report(err error, status *pacemaker.Status) {
	switch reason := failure.ReasonOf(err); {
	case err == nil && f.made.err != nil:
		f.log.Info("The forecast works")
	case err == nil, f.made.err != nil && reason == failure.ReasonOf(f.made.err):
	case reason == failure.NoPermission:
		f.log.Warn("No forecast, so FailoverReady cannot be True. Allow these commands", "commands", f.needs(status), "err", err)
	default:
		f.log.Warn("No forecast, so FailoverReady cannot be True", "reason", reason, "err", err)
	}
}

// needs lists the forecast's commands as a sudo rule would, without the wrappers, whose arguments may hold credentials.
func (f *forecaster) needs(status *pacemaker.Status) string {
	var bare pacemaker.Scheduler
	lines := []string{"cibadmin --query", strings.Join(bare.Command(""), " ")}
	if _, program := f.cib.Command.RouteTo("pcs"); program != "" {
		lines[0] = "pcs cluster cib"
	}
	for _, member := range status.Members() {
		lines = append(lines, strings.Join(bare.Command(member.Name), " "))
	}
	return strings.Join(lines, ", ")
}

// pacedScheduler rests between simulations, and gives up a long forecast that the cluster has overtaken.
type pacedScheduler struct {
	*forecaster
	of *pacemaker.CIB
}

func (p pacedScheduler) Step(ctx context.Context, cib *pacemaker.CIB, failed *pacemaker.Node) (pacemaker.Transition, error) {
	if rest := time.Until(p.budget); rest > 0 {
		sleep(ctx, rest)
		select {
		case <-p.wake:
			signal(p.wake)
			if now, _, err := p.read(ctx); err != nil || now.Digest != p.of.Digest {
				return pacemaker.Transition{}, errStale
			}
		default:
		}
	}
	began := time.Now()
	p.simulations.Add(1)
	t, err := p.scheduler.Step(ctx, cib, failed)
	if !p.budget.IsZero() {
		p.budget = slices.MaxFunc([]time.Time{p.budget, began.Add(-cpuShare * cpuBurst)}, time.Time.Compare).Add(cpuShare * time.Since(began))
	}
	return t, err
}
