package timeline

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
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
		"Timeline entries by what became of their Event: posted, already_posted, too_old, dropped for want of room in the queue, or rejected.", "result")
)

// Timeline logs what happens and, given a cluster, posts it as Events.
type Timeline struct {
	// Both are set before use, or it only logs. Nodes puts each Event on its node however Kubernetes spells the name.
	Events kube.Resource[*corev1.Event]
	Nodes  kube.Resource[*corev1.Node]

	log     *slog.Logger
	queue   chan entry
	results *prometheus.CounterVec

	// seen holds the actions already logged; unhealthy, each subject's last known health.
	seen      map[string]sighting
	unhealthy map[string]bool
}

type sighting struct {
	time time.Time
	// waiting marks an action that found the queue full. It waits in Pacemaker's history.
	waiting bool
}

// New returns a timeline.
func New(registry prometheus.Registerer, log *slog.Logger) *Timeline {
	t := &Timeline{
		log: log, queue: make(chan entry, queueSize), results: entriesTotal.NewCounter(),
		seen: map[string]sighting{}, unhealthy: map[string]bool{},
	}
	for _, result := range []string{"posted", "already_posted", "too_old", "dropped", "rejected"} {
		t.results.WithLabelValues(result)
	}
	registry.MustRegister(t.results)
	return t
}

// Observe records what is new in a reading. It does not block, and is not safe for concurrent use.
func (t *Timeline) Observe(c pacemaker.Cluster) {
	listed := map[string]bool{}
	for _, e := range actions(c.Status) {
		listed[e.id] = true
		before, seen := t.seen[e.id]
		if !seen {
			t.write(e)
		}
		if !seen || before.waiting {
			t.seen[e.id] = sighting{e.time, !t.enqueue(e)}
		}
	}
	for id, action := range t.seen {
		switch {
		case listed[id]:
		case action.waiting:
			t.results.WithLabelValues("dropped").Inc()
			t.seen[id] = sighting{time: action.time}
		case time.Since(action.time) > maxAge:
			delete(t.seen, id)
		}
	}

	// A node that has not joined a quorate partition knows nothing of the others' health.
	if c.Quorate != nil && !*c.Quorate {
		return
	}
	at := c.Updated
	if at.IsZero() {
		at = time.Now().Truncate(time.Second)
	}
	for _, e := range healths(c, at) {
		was, known := t.unhealthy[e.id]
		t.unhealthy[e.id], e.initial = e.bad, !known
		if known && was == e.bad {
			continue
		}
		if e.initial {
			e.message += " (seen at start-up)"
		}
		if e.bad || !e.initial {
			t.write(e)
		}
		if !t.enqueue(e) {
			t.results.WithLabelValues("dropped").Inc()
		}
	}
}

func (t *Timeline) write(e entry) {
	t.log.Info("Timeline", "at", e.time.UTC(), "reason", e.reason, "node", e.node, "message", e.message)
}

// enqueue returns false if the queue is full. The start of an outage explains the rest, so the newest entry gives way.
func (t *Timeline) enqueue(e entry) bool {
	switch {
	case t.Events == nil:
	case tooOld(e):
		t.results.WithLabelValues("too_old").Inc()
	default:
		select {
		case t.queue <- e:
		default:
			return false
		}
	}
	return true
}

func tooOld(e entry) bool { return time.Since(e.time) > maxAge }

// Run posts the queue in order, waiting out an API server that is down, until ctx ends.
func (t *Timeline) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case e := <-t.queue:
			// Finding a subject healthy at start-up is news only if its last Event says otherwise.
			if result := t.deliver(ctx, e); result == "posted" || e.bad || !e.initial {
				t.results.WithLabelValues(result).Inc()
			}
		}
	}
}

func (t *Timeline) deliver(ctx context.Context, e entry) (result string) {
	for attempt := 0; !tooOld(e); attempt++ {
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
