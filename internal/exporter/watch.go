package exporter

import (
	"context"
	"log/slog"
	"sync"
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
		err := w.line.Follow(following, func() {
			w.set(time.Now(), stop)
			w.changed()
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

// lastDrawn is zero unless the watch is working.
func (w *watch) lastDrawn() time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.drawn
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
