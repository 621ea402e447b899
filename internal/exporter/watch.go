package exporter

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
)

// watch keeps a crm_mon running for as long as Pacemaker can be read, and calls changed when that draws.
type watch struct {
	line    exec.Line
	changed func()
	log     *slog.Logger
	// readable tells run that a refresh has worked.
	readable chan struct{}

	mu sync.Mutex
	// drawn is when the running crm_mon last drew. It is zero while there is none, or it has not yet shown that it can.
	drawn time.Time
	stop  context.CancelFunc
}

const (
	// drawingTime is enough for the many writes of one drawing, which should start only one refresh.
	drawingTime = 25 * time.Millisecond
	// holdBack is how long after one drawing crm_mon may still owe another: up to 2 s in which it notes a change, 2 s of waiting, and a margin.
	holdBack = 5 * time.Second
)

// drawing is crm_mon's latest. Its time is zero unless the watch is working.
type drawing struct{ at time.Time }

// lastBefore reports whether the cluster is known not to have changed between the drawing and t.
func (d drawing) lastBefore(t time.Time) bool { return !d.at.IsZero() && t.Sub(d.at) > holdBack }

// A route that refuses the command, as sudo may, is not asked often.
const (
	firstWatchRetry = time.Minute
	lastWatchRetry  = time.Hour
)

func (w *watch) run(ctx context.Context) {
	for retry := firstWatchRetry; ; {
		select {
		case <-ctx.Done():
			return
		case <-w.readable:
		}
		following, stop := context.WithCancel(ctx)
		w.set(time.Time{}, stop)
		began := time.Now()
		var begun atomic.Bool
		err := w.line.Follow(following, func() {
			if w.set(time.Now(), stop); !begun.Swap(true) {
				time.AfterFunc(drawingTime, func() {
					begun.Store(false)
					w.changed()
				})
			}
		})
		stopped := following.Err() != nil
		stop()
		w.set(time.Time{}, nil)
		// The refresh may be in a long wait that relied on us.
		w.changed()
		if stopped || time.Since(began) > lastWatchRetry {
			retry = firstWatchRetry
			continue
		}
		if retry == firstWatchRetry {
			w.log.Info("Polling Pacemaker, because crm_mon cannot be kept running by this route", "err", err)
		}
		sleep(ctx, retry)
		retry = min(2*retry, lastWatchRetry)
	}
}

func (w *watch) set(drawn time.Time, stop context.CancelFunc) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.drawn, w.stop = drawn, stop
}

// refreshed starts the watch after a good refresh, and ends it after a bad one: a new one is sure to be connected.
func (w *watch) refreshed(good bool) {
	if good {
		signal(w.readable)
		return
	}
	select {
	case <-w.readable:
	default:
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stop != nil {
		w.stop()
	}
}

func (w *watch) lastDrawn() drawing {
	w.mu.Lock()
	defer w.mu.Unlock()
	return drawing{w.drawn}
}

// silentSince reports whether the cluster is known not to have changed since t.
func (w *watch) silentSince(t time.Time) bool {
	last := w.lastDrawn()
	return last.at.Before(t) && last.lastBefore(time.Now())
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
