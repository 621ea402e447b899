package chaos

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

const (
	clusterName = "here"
	// falseFiring marks the alerts for which no Job may be made.
	falseFiring = "false"
)

func newAlert(name string, labels stack.Labels) stack.Alert {
	labels["cluster"] = clusterName
	return stack.Firing(name, labels)
}

// alertSource is the worst Alertmanager that still delivers each firing alert in the end.
type alertSource struct {
	t    *testing.T
	dice *dice
	// delivered counts the notifications that got an answer.
	delivered atomic.Int64

	mu        sync.Mutex
	receivers []*stack.Server
	current   []fault
	past      []stack.Alert
	// answered is when the latest whole notification that got 200 was put together.
	answered time.Time
}

func startAlertSource(t *testing.T, receivers ...*stack.Server) *alertSource {
	a := &alertSource{t: t, dice: newDice(1), receivers: receivers}
	var sending sync.WaitGroup
	for range 3 {
		sending.Go(func() {
			for t.Context().Err() == nil {
				a.send()
				a.dice.dawdle(time.Second)
			}
		})
	}
	t.Cleanup(sending.Wait)
	return a
}

func (a *alertSource) locked(f func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	f()
}

func (a *alertSource) fire(faults ...fault) {
	a.locked(func() { a.current = append(a.current, faults...) })
}

func (a *alertSource) resolve(f fault) {
	a.locked(func() {
		a.current = slices.DeleteFunc(a.current, func(other fault) bool { return other.alert.StartsAt.Equal(f.alert.StartsAt) })
		a.past = append(a.past, f.alert)
	})
}

func (a *alertSource) firing() (faults []fault) {
	a.locked(func() { faults = slices.Clone(a.current) })
	return faults
}

func (a *alertSource) sendTo(receivers ...*stack.Server) {
	a.locked(func() { a.receivers = receivers })
}

// awaitAnswers returns once a remediator has decided on every firing alert, having read the cluster as it is now.
func (a *alertSource) awaitAnswers() {
	since := time.Now()
	stack.Eventually(a.t, "a remediator answers", func() (err error) {
		a.locked(func() {
			if a.answered.Before(since) {
				err = fmt.Errorf("the last answer was at %v", a.answered)
			}
		})
		return err
	})
}

func (a *alertSource) send() {
	var (
		receivers []*stack.Server
		alerts    []stack.Alert
		began     time.Time
	)
	a.locked(func() { receivers, alerts, began = a.receivers, a.compose(), time.Now() })
	if !a.dice.oneIn(3) {
		receivers = receivers[a.dice.below(len(receivers)):][:1]
	}
	dropped := 0
	if a.dice.oneIn(8) {
		dropped = a.dice.below(len(alerts))
	}
	body, err := json.Marshal(struct {
		Version   string        `json:"version"`
		Truncated int           `json:"truncatedAlerts"`
		Alerts    []stack.Alert `json:"alerts"`
	}{"4", dropped, alerts[dropped:]})
	if err != nil {
		a.t.Error(err)
	}
	cut := a.dice.oneIn(10)
	if cut {
		body = body[:a.dice.below(len(body))]
	}
	var posting sync.WaitGroup
	for _, receiver := range receivers {
		posting.Go(func() {
			status, err := receiver.Post(stack.Token, string(body))
			if err != nil {
				return // The remediator is down.
			}
			switch a.delivered.Add(1); {
			case status == http.StatusOK && cut:
				a.t.Errorf("a body that was cut short got 200: %s", body)
			case status == http.StatusOK && dropped == 0:
				a.locked(func() { a.answered = slices.MaxFunc([]time.Time{a.answered, began}, time.Time.Compare) })
			}
		})
	}
	posting.Wait()
}

// compose mixes the firing alerts with their duplicates, late ones and false ones.
func (a *alertSource) compose() []stack.Alert {
	alerts := []stack.Alert{newAlert("Unheard", stack.Labels{})}
	for _, f := range a.current {
		alerts = append(alerts, f.alert)
		if a.dice.oneIn(3) {
			fromOtherPrometheus := f.alert
			fromOtherPrometheus.StartsAt = f.alert.StartsAt.Add(-time.Microsecond)
			alerts = append(alerts, fromOtherPrometheus)
		}
	}
	for range min(len(a.past), 3) {
		alerts = append(alerts, a.past[a.dice.below(len(a.past))])
	}
	for range 2 {
		alerts = append(alerts, a.falsify(alerts[a.dice.below(len(alerts))]))
	}
	shuffle(a.dice, alerts)
	return alerts
}

func (a *alertSource) falsify(alert stack.Alert) stack.Alert {
	alert.Labels, alert.StartsAt = maps.Clone(alert.Labels), time.Now()
	alert.Labels["firing"], alert.Labels["resource"] = falseFiring, falseFiring
	switch a.dice.below(3) {
	case 0:
		alert.Labels["cluster"] = "elsewhere"
	case 1:
		alert.Labels["node"] = "no-such-node"
	default:
		alert.Status = "resolved"
	}
	return alert
}
