package remediator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/reference"
	"k8s.io/utils/lru"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	// eventQueue holds several batches of a thousand.
	eventQueue = 8192
	// The same words about the same object make one Event in this time, whichever replica says them.
	eventPeriod = 10 * time.Minute
	// flushTime is what the last Events get, once the work in hand has ended.
	flushTime = 15 * time.Second
)

// reporter gives each outcome a log line, a count and an Event.
type reporter struct {
	client    *kube.Client
	scheme    *runtime.Scheme
	logger    *slog.Logger
	ledger    func() plan.Object
	decisions *prometheus.CounterVec
	alerts    map[string]prometheus.Counter
	lost      prometheus.Counter
	damper    *damper
	// Events are posted in the background: none is worth delaying an action for.
	events chan *corev1.Event
}

func newReporter(client *kube.Client, actions []*action, ledger func() plan.Object, registry prometheus.Registerer, log *slog.Logger) *reporter {
	received := receivedTotal.NewCounter()
	r := &reporter{
		client: client, scheme: kube.Scheme(), logger: log, ledger: ledger, events: make(chan *corev1.Event, eventQueue),
		decisions: decisionsTotal.NewCounter(), lost: eventsLostTotal.NewCounter().WithLabelValues(), damper: newDamper(registry),
		alerts: map[string]prometheus.Counter{heartbeat: received.WithLabelValues(heartbeat)},
	}
	for _, a := range actions {
		for _, why := range a.reasons() {
			r.decisions.WithLabelValues(a.Name, string(why.Result), why.Name)
		}
		for _, t := range a.Triggers {
			r.alerts[t.Alert] = received.WithLabelValues(t.Alert)
		}
	}
	registry.MustRegister(r.decisions, r.lost, received)
	return r
}

func (r *reporter) received(alert string) {
	if counter, known := r.alerts[alert]; known {
		counter.Inc()
	}
}

// log is all the record that an alert gets if it is not for this remediator. In a flood only changes, which the budgets bound, are sure of a line.
func (r *reporter) log(action, target string, o plan.Outcome) (logged bool) {
	r.decisions.WithLabelValues(action, string(o.Result), o.Name).Inc()
	if o.Result != plan.Acted && o.Result != plan.Completed && !r.damper.allows(action+" "+o.Name) {
		return false
	}
	level := slog.LevelInfo
	if o.Result == plan.Failed {
		level = slog.LevelError
	} else if o.Warning {
		level = slog.LevelWarn
	}
	r.logger.Log(context.Background(), level, "Decided", "action", action, "target", cut(target), "result", o.Result, "reason", o.Name, "detail", cut(o.Message))
	return true
}

// warn is for what any request can cause.
func (r *reporter) warn(message string, details ...any) {
	if r.damper.allows(message) {
		r.logger.Warn(message, details...)
	}
}

// cut bounds what an alert's labels can put in a record.
func cut(text string) string { return fmt.Sprintf("%.1000s", text) }

func (r *reporter) report(action, target string, o plan.Outcome) {
	if !r.log(action, target, o) {
		return
	}
	if o.Object == nil {
		o.Object = r.ledger()
	}
	ref, err := reference.GetReference(r.scheme, o.Object)
	if err != nil {
		r.lose(o.Name, err)
		return
	}
	select {
	case r.events <- eventOf(ref, action, cut(target)+": "+cut(o.Message), o.Reason):
	default:
		r.lose(o.Name, errors.New("too many are waiting"))
	}
}

func (r *reporter) lose(reason string, err error) {
	r.lost.Inc()
	r.warn("Cannot post an Event", "reason", reason, "err", err)
}

func eventOf(ref *corev1.ObjectReference, action, message string, why plan.Reason) *corev1.Event {
	now := metav1.Now()
	kind, reason, period := corev1.EventTypeNormal, why.Name, now.Truncate(eventPeriod)
	if why.Warning || why.Result == plan.Failed {
		kind = corev1.EventTypeWarning
	}
	switch why.Result {
	case plan.DryRun:
		reason = "DryRun"
	case plan.Acted:
		period = now.Time
	}
	return &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: cmp.Or(ref.Namespace, metav1.NamespaceDefault),
			Name:      "outrigger-" + plan.Digest(ref.Name, string(ref.UID), reason, message, strconv.FormatInt(period.UnixNano(), 10)),
		},
		InvolvedObject: *ref, Type: kind, Reason: reason, Message: message, Action: action,
		Source: corev1.EventSource{Component: plan.Manager}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}
}

// postEvents returns once no more will come and the queue is empty. After ctx has ended, what is left in it is lost.
func (r *reporter) postEvents(ctx context.Context, finished <-chan struct{}) {
	// posted spares a request for each repeat.
	posted := lru.New(eventQueue)
	for {
		var event *corev1.Event
		select {
		case event = <-r.events:
		case <-finished:
			if len(r.events) == 0 {
				return
			}
			continue
		}
		if _, repeat := posted.Get(event.Name); repeat {
			continue
		}
		request, cancel := context.WithTimeout(ctx, deadline)
		_, err := r.client.Events(event.Namespace).Create(request, event, metav1.CreateOptions{})
		cancel()
		if err == nil || apierrors.IsAlreadyExists(err) {
			posted.Add(event.Name, nil)
		} else {
			r.lose(event.Reason, err)
		}
	}
}
