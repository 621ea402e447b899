package ledger

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"
)

// AlertCordonAnnotation holds an AlertCordon. It is written with the cordon, so that a lift at the time limit needs no ledger.
const AlertCordonAnnotation = "outrigger.local/alert-cordon"

// AlertCordon is a cordon that was made for alerts.
type AlertCordon struct {
	At time.Time `json:"at"`
	// Holds are the firings that keep it, the oldest first. There is always one.
	Holds []Hold `json:"holds"`
	// Pods is how many pods a drain would then have evicted.
	Pods  int       `json:"pods"`
	Ended CordonEnd `json:"ended,omitempty"`
}

// Hold is one firing of an alert.
type Hold struct {
	Rule  string `json:"rule"`
	Alert string `json:"alert"`
	// ID is a digest of the rule and the alert's labels.
	ID          string         `json:"id"`
	StartsAt    time.Time      `json:"startsAt"`
	MaxDuration model.Duration `json:"maxDuration"`
}

// CordonEnd is an end that a person must hear of. The record stays on the node until they have acted.
type CordonEnd string

// The ends.
const (
	// Expired is a cordon that was lifted at its time limit.
	Expired CordonEnd = "expired"
	// Drained is one that was left to whoever drained the node.
	Drained CordonEnd = "drained"
)

// AlertCordonOf is nil for a node whose annotation is missing or cannot be read.
func AlertCordonOf(node *corev1.Node) *AlertCordon {
	text, annotated := node.Annotations[AlertCordonAnnotation]
	if !annotated {
		return nil
	}
	var c AlertCordon
	if json.Unmarshal([]byte(text), &c) != nil || len(c.Holds) == 0 {
		return nil
	}
	return &c
}

// Annotation is nil for no cordon.
func (c *AlertCordon) Annotation() *string {
	if c == nil {
		return nil
	}
	text, _ := json.Marshal(c) // only a year beyond 9999 fails, and a time has been read from JSON or from the clock
	return new(string(text))
}

// Alerts names each alert once.
func (c *AlertCordon) Alerts() (names []string) {
	for _, h := range c.Holds {
		if !slices.Contains(names, h.Alert) {
			names = append(names, h.Alert)
		}
	}
	return names
}

// Limit is the longest that any of its rules allows.
func (c *AlertCordon) Limit() (limit time.Duration) {
	for _, h := range c.Holds {
		limit = max(limit, time.Duration(h.MaxDuration))
	}
	return limit
}
