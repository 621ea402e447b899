package remediator

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/reference"

	"github.com/outrigger/outrigger/internal/kube"
)

const (
	eventQueue = 256
	// The same words about the same object make one Event in this time, whichever replica says them.
	eventPeriod = 10 * time.Minute
)

// reporter gives each outcome a log line, a count and, if it concerns an object, an Event.
type reporter struct {
	client    *kube.Client
	scheme    *runtime.Scheme
	log       *slog.Logger
	decisions *prometheus.CounterVec
	requests  *prometheus.CounterVec
	duration  *prometheus.HistogramVec
	truncated prometheus.Counter
	// Events are posted in the background: none is worth delaying an action for.
	events chan *corev1.Event
}

func newReporter(client *kube.Client, registry prometheus.Registerer, log *slog.Logger) *reporter {
	r := &reporter{
		client: client, scheme: kube.Scheme(), log: log, events: make(chan *corev1.Event, eventQueue),
		decisions: decisionsTotal.NewCounter(), requests: requestsTotal.NewCounter(), duration: requestDuration.NewHistogram(),
		truncated: truncatedTotal.NewCounter().WithLabelValues(),
	}
	for _, action := range append(Actions(), string(noAction)) {
		for _, why := range reasonsOf(Action(action)) {
			r.decisions.WithLabelValues(action, string(why.result), why.name)
		}
	}
	for _, code := range []string{"200", "400", "401", "413", "503"} {
		r.requests.WithLabelValues(code)
	}
	r.duration.WithLabelValues()
	registry.MustRegister(r.decisions, r.requests, r.duration, r.truncated)
	return r
}

func (r *reporter) report(action Action, target string, o outcome) {
	r.decisions.WithLabelValues(string(action), string(o.result), o.name).Inc()
	level := slog.LevelInfo
	if o.result == failed {
		level = slog.LevelError
	}
	r.log.Log(context.Background(), level, "Decided", "action", action, "target", target, "result", o.result, "reason", o.name, "detail", o.message)
	if o.object == nil || reflect.ValueOf(o.object).IsNil() {
		return
	}
	ref, err := reference.GetReference(r.scheme, o.object)
	if err != nil {
		r.log.Warn("Cannot refer to an object in an Event", "err", err)
		return
	}
	select {
	case r.events <- eventOf(ref, action, o):
	default:
		r.log.Debug("Dropped an Event because the queue is full", "reason", o.name)
	}
}

func eventOf(ref *corev1.ObjectReference, action Action, o outcome) *corev1.Event {
	now := metav1.Now()
	kind, why, period := corev1.EventTypeNormal, o.name, now.Truncate(eventPeriod)
	switch {
	case o.result == dryRun:
		why = "DryRun"
	case o.result == acted:
		period = now.Time
	case o.result == failed, o.reason == gaveUp, o.reason == overBudget, o.reason == disruptionBudget:
		kind = corev1.EventTypeWarning
	}
	return &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: cmp.Or(ref.Namespace, metav1.NamespaceDefault),
			Name:      "outrigger-" + digest(ref.Name, string(ref.UID), why, o.message, strconv.FormatInt(period.UnixNano(), 10)),
		},
		InvolvedObject: *ref, Type: kind, Reason: why, Message: o.message, Action: string(action),
		Source: corev1.EventSource{Component: fieldManager}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}
}

func (r *reporter) postEvents(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-r.events:
			request, cancel := context.WithTimeout(ctx, deadline)
			_, err := r.client.Events(event.Namespace).Create(request, event, metav1.CreateOptions{})
			cancel()
			if err != nil && !apierrors.IsAlreadyExists(err) && ctx.Err() == nil {
				r.log.Warn("Cannot post an Event", "reason", event.Reason, "err", err)
			}
		}
	}
}

// digest is part of the names of stored Jobs and ledger entries, so it must never change.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}
