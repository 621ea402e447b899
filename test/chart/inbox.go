package chart

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/test/stack"
)

// Message is one notification, as its receiver got it.
type Message struct {
	Receiver, Status  string
	Alerts            []stack.Alert
	CommonAnnotations struct{ Summary string }
	At                time.Time `json:"-"`
}

// Inbox stands for the people and services behind an Alertmanager's receivers.
type Inbox struct {
	URL string

	t        stack.T
	mu       sync.Mutex
	messages []Message
}

// StartInbox starts an empty one.
func StartInbox(t stack.T) *Inbox {
	inbox := &Inbox{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		message := Message{At: time.Now()}
		if err := json.NewDecoder(r.Body).Decode(&message); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		inbox.mu.Lock()
		defer inbox.mu.Unlock()
		inbox.messages = append(inbox.messages, message)
	}))
	t.Cleanup(server.Close)
	inbox.URL = server.URL
	return inbox
}

// Behind returns the base with a webhook to the inbox in each of those receivers, where an admin would add a pager.
func (i *Inbox) Behind(base Base, receivers ...string) Base {
	i.t.Helper()
	base.Receivers = slices.Clone(base.Receivers)
	for _, name := range receivers {
		at := slices.IndexFunc(base.Receivers, func(r Receiver) bool { return path.Base(r.Name) == name })
		if at < 0 {
			i.t.Fatalf("there is no receiver %s", name)
		}
		base.Receivers[at].Webhooks = Webhooks(i.t, fmt.Sprintf("{url: %q}", i.URL))
	}
	return base
}

// Messages returns those that the receivers have got, oldest first.
func (i *Inbox) Messages(receivers ...string) []Message {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(i.messages), func(m Message) bool { return !slices.Contains(receivers, path.Base(m.Receiver)) })
}

// Got holds once a receiver has been told that an alert fires.
func (i *Inbox) Got(receiver, alert string) stack.Check {
	return func() error {
		messages := i.Messages(receiver)
		for _, message := range messages {
			if slices.ContainsFunc(message.Alerts, func(a stack.Alert) bool { return a.Status == "firing" && a.Labels[model.AlertNameLabel] == alert }) {
				return nil
			}
		}
		return fmt.Errorf("%s has got %+v", receiver, messages)
	}
}

// Faster returns the base with its timers shortened as the rules' are.
func (b Base) Faster(t stack.T, speedup stack.Speedup) Base {
	t.Helper()
	b.Route = b.Route.faster(t, speedup)
	return b
}

func (r nativeRoute) faster(t stack.T, speedup stack.Speedup) nativeRoute {
	t.Helper()
	for _, timer := range []*string{&r.GroupWait, &r.GroupInterval, &r.RepeatInterval} {
		if *timer != "" {
			length, err := model.ParseDuration(*timer)
			stack.Must(t, err)
			*timer = model.Duration(speedup.Of(time.Duration(length))).String()
		}
	}
	r.Routes = slices.Clone(r.Routes)
	for i, child := range r.Routes {
		r.Routes[i] = child.faster(t, speedup)
	}
	return r
}
