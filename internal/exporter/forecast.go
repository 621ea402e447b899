package exporter

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// DefaultForecastMaxLag is the age up to which a forecast is served though the cluster has changed.
const DefaultForecastMaxLag = 30 * time.Second

const (
	// maxCIBAge bounds how long a change goes unseen that neither shows in the status nor is announced.
	maxCIBAge = time.Minute
	// Where nothing is announced, reading the CIB may take one part of the time in readShare.
	readShare = 50
)

var errStale = failure.Errorf(failure.Stale, "the cluster has changed since the last forecast")

// forecaster keeps the forecast current, apart from the refresh so that it can hold up no other fact.
//
// The refresh hands it each reading (observe), and a loop of its own reads the CIB and simulates (run). A scrape (metrics)
// gets the forecast while that is current. After an ordinary change it still does, up to the age maxLag, and after an upheaval it does not.
type forecaster struct {
	readCIB  func(context.Context) (_ *pacemaker.CIB, asOf time.Time, _ error)
	simulate func(context.Context, forecast.Input) (forecast.Forecast, error)
	// commands lists those that the two run, for the log.
	commands string
	// saved means that the status or the CIB is a file.
	saved bool
	// retry is the pause after a failure.
	retry, maxLag time.Duration
	log           *slog.Logger

	wake        chan struct{}
	simulations atomic.Uint64
	budget      budget

	mu     sync.Mutex
	latest observation
	// offered is a CIB that came with the latest observation, and has yet to be used.
	offered  *basis
	lastRead cibRead
	// abandon ends the update that is under way.
	abandon context.CancelFunc
	// Only the goroutine that updates writes made, so it may read that without the lock.
	made  madeForecast
	proof proof
}

// observation is the cluster as the refresh has seen it. The zero value has no status.
type observation struct {
	*pacemaker.Status
	// announced is when Pacemaker had last announced a change, and zero if it could not.
	announced time.Time
	// version counts from 1 the signs of any change, and era the upheavals.
	version, era uint64
}

// basis is a CIB that was read after an observation, and so has all of that in it.
type basis struct {
	observation
	cib  *pacemaker.CIB
	asOf time.Time
}

type cibRead struct {
	began time.Time
	took  time.Duration
}

type madeForecast struct {
	facts metric.Metrics
	err   error
	// digest is that of the CIB that was simulated, and zone the node's.
	digest [sha256.Size]byte
	zone   string
	// until is when a time-based rule may outdate it, or when to try again after a failure. Zero is never.
	until time.Time
}

func (m madeForecast) expired() bool { return !m.until.IsZero() && !time.Now().Before(m.until) }

// proof says that the forecast fitted the cluster at asOf. Its version is 0 once the CIB is known to have changed.
type proof struct {
	version, era uint64
	asOf         time.Time
}

// observe takes each good refresh.
func (f *forecaster) observe(reading pacemaker.Cluster, announced drawing) {
	f.mu.Lock()
	defer f.mu.Unlock()
	last := f.latest
	f.latest.Status, f.latest.announced = reading.Status, announced.at
	if last.Status == nil || !last.SameState(reading.Status) || last.TZ() != reading.TZ() || !last.announced.Equal(announced.at) {
		f.latest.version++
		f.offered = nil
	}
	if last.Status == nil || upheaval(last.Status, reading.Status) {
		if f.latest.era++; f.abandon != nil {
			f.abandon()
		}
	}
	if reading.CIB != nil && announced.at.Before(reading.AsOf) {
		f.offered = &basis{f.latest, reading.CIB, reading.AsOf}
	}
	readEvery := min(maxCIBAge, readShare*f.lastRead.took)
	if !announced.at.IsZero() && !f.saved {
		readEvery = maxCIBAge
		// Pacemaker has answered, and has announced nothing, so its CIB is still the one that was read.
		if f.current() && announced.lastBefore(reading.AsOf) {
			f.proof.asOf = reading.AsOf
		}
	}
	if !f.current() || f.offered != nil || time.Since(f.lastRead.began) > readEvery {
		signal(f.wake)
	}
}

// current reports whether there has been no sign of a change since the proof.
func (f *forecaster) current() bool {
	return f.proof.version != 0 && f.proof.version == f.latest.version && !f.made.expired()
}

func (f *forecaster) metrics() metric.Metrics {
	f.mu.Lock()
	defer f.mu.Unlock()
	runs, age := collectors.Simulations(f.simulations.Load()), time.Since(f.proof.asOf)
	switch {
	case f.made.err != nil:
		return slices.Concat(f.made.facts, runs)
	case f.current(), f.proof.era == f.latest.era && age < f.maxLag:
		return slices.Concat(f.made.facts, collectors.ForecastAge(age), runs)
	default:
		return slices.Concat(collectors.Forecast(nil, errStale), runs)
	}
}

func (f *forecaster) run(ctx context.Context) {
	for ctx.Err() == nil {
		var expiry <-chan time.Time
		if !f.made.until.IsZero() {
			expiry = time.After(time.Until(f.made.until))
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
		}
	}
}

// once takes the place of run for a single reading.
func (f *forecaster) once(ctx context.Context) {
	if f.latest.Status != nil {
		f.update(ctx)
	}
}

// update reads the CIB, simulates it unless that has been done, and renews the proof. Only an upheaval cuts it short,
// or a busy cluster would never have a forecast.
func (f *forecaster) update(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	f.mu.Lock()
	f.abandon = cancel
	f.mu.Unlock()

	made := f.made
	b, err := f.read(ctx)
	switch {
	case err != nil:
		made = f.failed(fmt.Errorf("reading the whole CIB: %w", err))
	case f.outdatedBy(b):
		// Resting comes before the read that is simulated, where it does not add to the forecast's age.
		if rest := f.budget.owed(); rest > 0 {
			sleep(ctx, rest)
			signal(f.wake)
			return
		}
		made = f.make(ctx, b)
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return
	}
	f.logChange(made.err)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.made, f.proof = made, proof{b.version, b.era, b.asOf}
}

func (f *forecaster) read(ctx context.Context) (b basis, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.offered != nil {
		b, f.offered = *f.offered, nil
		f.lastRead.began = b.asOf
		return b, nil
	}
	// The observation is taken first, because only a CIB that is read after it proves anything about it.
	b.observation, f.lastRead.began = f.latest, time.Now()
	f.mu.Unlock()
	b.cib, b.asOf, err = f.readCIB(ctx)
	f.mu.Lock()
	f.lastRead.took = time.Since(f.lastRead.began)
	return b, err
}

// outdatedBy reports whether the forecast must be made again, and if so stops it from counting as current.
func (f *forecaster) outdatedBy(b basis) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	// Two files may fail to match and then match, with no change to the CIB.
	if b.cib.Digest == f.made.digest && b.TZ() == f.made.zone && !f.made.expired() && (!f.saved || b.version == f.proof.version) {
		return false
	}
	f.proof.version = 0
	return true
}

func (f *forecaster) make(ctx context.Context, b basis) madeForecast {
	defer f.budget.charge(time.Now())
	made := madeForecast{until: b.cib.HoldsUntil(time.Now(), b.Zone())}
	if result, err := f.simulate(ctx, forecast.Input{CIB: b.cib, Status: b.Status, Saved: f.saved}); err != nil {
		made = f.failed(err)
	} else {
		made.facts = collectors.Forecast(result, nil)
	}
	made.digest, made.zone = b.cib.Digest, b.TZ()
	return made
}

func (f *forecaster) failed(err error) madeForecast {
	return madeForecast{facts: collectors.Forecast(nil, err), err: err, until: time.Now().Add(f.retry)}
}

func (f *forecaster) logChange(err error) {
	switch reason := failure.ReasonOf(err); {
	case err == nil && f.made.err != nil:
		f.log.Info("The forecast works")
	case err == nil, f.made.err != nil && reason == failure.ReasonOf(f.made.err):
	case reason == failure.NoPermission:
		f.log.Warn("No forecast, so FailoverReady cannot be True. Allow these commands", "commands", f.commands, "err", err)
	default:
		f.log.Warn("No forecast, so FailoverReady cannot be True", "reason", reason, "err", err)
	}
}
