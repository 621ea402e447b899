package timeline

import (
	"context"
	"log/slog"
	"maps"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/metric"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

const (
	// The API server forgets an Event after an hour by default. Posting an older entry could bring one back.
	maxAge     = 50 * time.Minute
	queueSize  = 1000
	retryPause = 2 * time.Second
)

var (
	// Catalog describes the timeline's metrics.
	Catalog = &metric.Catalog{Title: "Timeline"}

	entriesTotal = Catalog.Counter("outrigger_timeline_entries_total",
		"Timeline entries by what became of their Event: posted, already_posted, too_old, dropped from a full queue, or rejected. All are logged.", "result")
)

// Timeline logs what happens and, given a cluster, posts it as Events.
type Timeline struct {
	log     *slog.Logger
	events  kube.Resource[*corev1.Event]
	queue   chan entry
	results *prometheus.CounterVec
	now     func() time.Time

	// seen holds the actions already recorded; unhealthy, each subject's last known health.
	seen      map[string]time.Time
	unhealthy map[string]bool
}

// New returns a timeline. With nil events it only logs.
func New(events kube.Resource[*corev1.Event], registry prometheus.Registerer, log *slog.Logger) *Timeline {
	t := &Timeline{
		log: log, events: events, queue: make(chan entry, queueSize), results: entriesTotal.NewCounter(), now: time.Now,
		seen: map[string]time.Time{}, unhealthy: map[string]bool{},
	}
	registry.MustRegister(t.results)
	return t
}

// Observe records what is new in a reading. It does not block, and is not safe for concurrent use.
func (t *Timeline) Observe(c pacemaker.Cluster) {
	listed := map[string]bool{}
	for _, e := range actions(c.Status) {
		listed[e.id] = true
		if _, seen := t.seen[e.id]; !seen {
			t.seen[e.id] = e.time
			t.record(e)
		}
	}
	maps.DeleteFunc(t.seen, func(id string, at time.Time) bool { return !listed[id] && t.now().Sub(at) > maxAge })

	// A node that has not joined a quorate partition knows nothing of the others' health.
	if c.Quorate != nil && !*c.Quorate {
		return
	}
	at := c.Updated
	if at.IsZero() {
		at = t.now().Truncate(time.Second)
	}
	for _, e := range healths(c, at) {
		was, known := t.unhealthy[e.id]
		t.unhealthy[e.id], e.initial = e.bad, !known
		if !known || was != e.bad {
			t.record(e)
		}
	}
}

func (t *Timeline) record(e entry) {
	if !e.initial || e.bad {
		t.log.Info("Timeline", "at", e.time.UTC(), "reason", e.reason, "node", e.node, "message", e.message)
	}
	switch {
	case t.events == nil:
	case t.tooOld(e):
		t.results.WithLabelValues("too_old").Inc()
	default:
		select {
		case t.queue <- e:
		default:
			// The start of an outage explains the rest, so it is the newest entry that gives way.
			t.results.WithLabelValues("dropped").Inc()
		}
	}
}

func (t *Timeline) tooOld(e entry) bool { return t.now().Sub(e.time) > maxAge }

// Run posts the queue in order, waiting out an API server that is down, until ctx ends.
func (t *Timeline) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case e := <-t.queue:
			t.results.WithLabelValues(t.deliver(ctx, e)).Inc()
		}
	}
}

func (t *Timeline) deliver(ctx context.Context, e entry) (result string) {
	for attempt := 0; !t.tooOld(e); attempt++ {
		posted, err := t.post(ctx, e)
		switch {
		case err == nil && posted:
			return "posted"
		case err == nil, apierrors.IsAlreadyExists(err):
			return "already_posted"
		case apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
			t.log.Error("The API server rejected a timeline Event", "err", err)
			return "rejected"
		case attempt == 0:
			t.log.Warn("Cannot post a timeline Event; will keep trying", "err", err)
		}
		select {
		case <-ctx.Done():
			return "dropped"
		case <-time.After(retryPause):
		}
	}
	return "too_old"
}
