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

const (
	// maxCIBAge bounds how long a change goes unseen that neither shows in the status nor is announced.
	maxCIBAge = time.Minute
	// Within that bound, reading the CIB may take one part of the time in readShare.
	readShare = 50
	// maxHold bounds how long a refresh that brings no news waits for a read of the CIB.
	maxHold = time.Second
)

var errStale = failure.Errorf(failure.Stale, "the cluster has changed since the last forecast")

// forecaster keeps the forecast current, apart from the refresh so that it can hold up no other fact.
//
// The refresh hands it each status (observe), a loop of its own reads the CIB and simulates (run), and a scrape gets
// the forecast only with proof that it is current (metrics). The proof is a CIB that was read after the status, and is
// the one that was simulated.
type forecaster struct {
	cib       *pacemaker.CIBReader
	scheduler *pacemaker.Scheduler
	// saved means that the status or the CIB is a file.
	saved     bool
	nodeLocal *regexp.Regexp
	// retry is the pause after a failure.
	retry time.Duration
	log   *slog.Logger

	// wake has run update the forecast, and proofChanged has observe look again.
	wake, proofChanged chan struct{}
	simulations        atomic.Uint64
	// readAgain means that a refresh has found a reason to, since the last read of the CIB began.
	readAgain atomic.Bool
	// paidAt is when the simulations so far will have been paid for, which counts unless they are unpaced.
	paidAt  time.Time
	unpaced bool

	// Only the goroutine that updates writes made and proof, so it may read them without the lock.
	mu sync.Mutex
	// shown is the status that scrapes get. It is behind latest while observe waits.
	latest, shown versionedStatus
	lastRead      cibRead
	made          madeForecast
	proof         proof
}

// versionedStatus has a version that counts the changes of state from 1. The zero value is no status.
type versionedStatus struct {
	*pacemaker.Status
	version uint64
}

type cibRead struct {
	began time.Time
	took  time.Duration
}

type madeForecast struct {
	facts metric.Metrics
	err   error
	// digest is that of the CIB that was simulated.
	digest [sha256.Size]byte
	// until is when a time-based rule may outdate it, or when to try again after a failure. Zero is never.
	until time.Time
}

func (m madeForecast) expired() bool { return !m.until.IsZero() && !time.Now().Before(m.until) }

// proof says that the forecast fitted the CIB of asOf, which was read after that version of the status. The zero value proves nothing.
type proof struct {
	version uint64
	asOf    time.Time
}

func (p proof) covers(s versionedStatus) bool { return p.version != 0 && p.version == s.version }

// observe takes each good refresh. announced is when Pacemaker last announced a change, and zero if it cannot.
func (f *forecaster) observe(status *pacemaker.Status, announced time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.latest.Status == nil || !f.latest.SameState(status) {
		f.latest = versionedStatus{status, f.latest.version + 1}
	}
	changeAnnounced := announced.After(f.lastRead.began)
	readDue := time.Since(f.lastRead.began) > min(maxCIBAge, readShare*f.lastRead.took)
	if !f.proof.covers(f.latest) || changeAnnounced || readDue || f.made.expired() {
		f.readAgain.Store(true)
		signal(f.wake)
	}
	for limit, late := time.After(maxHold), false; !late && f.worthHolding(); {
		f.mu.Unlock()
		select {
		case <-f.proofChanged:
		case <-limit:
			late = true
		}
		f.mu.Lock()
	}
	f.shown = f.latest
}

// worthHolding is true for a status that should wait for its proof. An agent that stores a counter changes the status
// at every monitor, and a scrape meanwhile should get the last status with its forecast, not the new one with none.
func (f *forecaster) worthHolding() bool {
	wouldLoseForecast := f.made.err == nil && f.proof.covers(f.shown) && !f.proof.covers(f.latest)
	return wouldLoseForecast && f.lastRead.took < maxHold && reflect.DeepEqual(news(f.shown.Status), news(f.latest.Status))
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

func (f *forecaster) metrics() metric.Metrics {
	f.mu.Lock()
	defer f.mu.Unlock()
	runs := collectors.Simulations(f.simulations.Load())
	proved := f.proof.covers(f.latest) || f.proof.covers(f.shown)
	switch {
	case f.made.err != nil:
		return slices.Concat(f.made.facts, runs)
	case !proved || f.made.expired():
		return slices.Concat(collectors.Forecast(nil, errStale), runs)
	default:
		return slices.Concat(f.made.facts, collectors.ForecastAge(time.Since(f.proof.asOf)), runs)
	}
}

func (f *forecaster) run(ctx context.Context) {
	for {
		var expiry <-chan time.Time
		if left := time.Until(f.made.until); left > 0 {
			expiry = time.After(left)
		}
		select {
		case <-ctx.Done():
			return
		case <-f.wake:
		case <-expiry:
		}
		f.update(ctx)
		// No change in the cluster mends these, so none brings the next try forward.
		if reason := failure.ReasonOf(f.made.err); reason == failure.NoPermission || reason == failure.NotInstalled || reason == failure.TooLarge {
			sleep(ctx, time.Until(f.made.until))
			signal(f.wake)
		}
	}
}

// once takes the place of run for a single reading, which need not spare the CPU.
func (f *forecaster) once(ctx context.Context) error {
	f.unpaced = true
	f.update(ctx)
	return f.made.err
}

// update reads the CIB, simulates it unless that has been done, and renews the proof.
func (f *forecaster) update(ctx context.Context) {
	// The status is taken first, because only a CIB that is read after it proves anything about it.
	f.mu.Lock()
	status := f.latest
	f.mu.Unlock()
	if status.Status == nil {
		return
	}
	made := f.made
	cib, asOf, err := f.readCIB(ctx)
	switch {
	case err != nil:
		made = f.failed(fmt.Errorf("reading the whole CIB: %w", err))
	// Two files may fail to match and then match, with no change to the CIB.
	case cib.Digest != made.digest, made.expired(), f.saved && !f.proof.covers(status):
		f.publish(made, proof{})
		made = f.simulate(ctx, cib, status.Status)
	}
	if errors.Is(made.err, errStale) || errors.Is(ctx.Err(), context.Canceled) {
		signal(f.wake)
		return
	}
	f.logChange(made.err)
	f.publish(made, proof{status.version, asOf})
}

func (f *forecaster) readCIB(ctx context.Context) (_ *pacemaker.CIB, asOf time.Time, _ error) {
	began := time.Now()
	f.mu.Lock()
	f.lastRead.began = began
	f.readAgain.Store(false)
	f.mu.Unlock()
	cib, asOf, err := f.cib.Read(ctx)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lastRead.took = time.Since(began)
	return cib, asOf, err
}

func (f *forecaster) simulate(ctx context.Context, cib *pacemaker.CIB, status *pacemaker.Status) madeForecast {
	made := madeForecast{until: cib.HoldsUntil(time.Now(), nil)}
	input := forecast.Input{CIB: cib, Status: status, Saved: f.saved, NodeLocal: f.nodeLocal}
	if result, err := forecast.Run(ctx, f.paced(cib), input); err != nil {
		made = f.failed(err)
	} else {
		made.facts = collectors.Forecast(result, nil)
	}
	made.digest = cib.Digest
	return made
}

func (f *forecaster) failed(err error) madeForecast {
	return madeForecast{facts: collectors.Forecast(nil, err), err: err, until: time.Now().Add(f.retry)}
}

func (f *forecaster) publish(made madeForecast, p proof) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.made, f.proof = made, p
	signal(f.proofChanged)
}

func (f *forecaster) logChange(err error) {
	switch reason := failure.ReasonOf(err); {
	case err == nil && f.made.err != nil:
		f.log.Info("The forecast works")
	case err == nil, f.made.err != nil && reason == failure.ReasonOf(f.made.err):
	case reason == failure.NoPermission:
		f.log.Warn("No forecast, so FailoverReady cannot be True. Allow these commands", "commands", f.needs(), "err", err)
	default:
		f.log.Warn("No forecast, so FailoverReady cannot be True", "reason", reason, "err", err)
	}
}

// needs lists the forecast's commands as a sudo rule would, without the wrappers, whose arguments may hold credentials.
func (f *forecaster) needs() string {
	var bare pacemaker.Scheduler
	lines := []string{"cibadmin --query", strings.Join(bare.Command(), " ")}
	if _, program := f.cib.Command.RouteTo("pcs"); program != "" {
		lines[0] = "pcs cluster cib"
	}
	return strings.Join(lines, ", ")
}
