package remediator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	// maxLabelBytes is for one alert. Decoded, short labels take ten times their text.
	maxLabelBytes = 64 << 10

	firing   = "firing"
	resolved = "resolved"
)

// notification is the part of Alertmanager's payload that is used. Newer releases add fields.
type notification struct {
	Version   string `json:"version"`
	Truncated uint32 `json:"truncatedAlerts"`
	// Alerts stay text, which takes the least memory.
	Alerts json.RawMessage `json:"alerts"`
}

type alert struct {
	plan.Alert
	Status string `json:"status"`
	// labelBytes is the size of the labels' text. Over maxLabelBytes they are left out.
	labelBytes int
}

// decodeNotification reads every alert once, so that nothing is done for a body that turns out to be bad.
func decodeNotification(body []byte) (*notification, error) {
	var n notification
	if err := json.Unmarshal(body, &n); err != nil {
		return nil, fmt.Errorf("the body is not an Alertmanager notification: %w", err)
	}
	if n.Version != "4" {
		return nil, fmt.Errorf(`version is %.20q, and must be "4"`, n.Version)
	}
	return &n, n.eachAlert(func(*alert) {})
}

func (n *notification) eachAlert(take func(*alert)) error {
	list := json.NewDecoder(bytes.NewReader(n.Alerts))
	if start, _ := list.Token(); start != json.Delim('[') {
		return errors.New("alerts is missing, or is not a list")
	}
	for i := 0; list.More(); i++ {
		a, err := nextAlert(list)
		if err != nil {
			return fmt.Errorf("alerts[%d] is not an alert: %w", i, err)
		}
		if a.Status != firing && a.Status != resolved {
			return fmt.Errorf("alerts[%d].status is %.20q, and must be firing or resolved", i, a.Status)
		}
		take(a)
	}
	return nil
}

func nextAlert(list *json.Decoder) (*alert, error) {
	var text struct {
		alert
		Labels json.RawMessage `json:"labels"`
	}
	err := list.Decode(&text)
	a := new(text.alert)
	a.Resolved, a.labelBytes = a.Status == resolved, len(text.Labels)
	if err == nil && a.labelBytes > 0 && a.labelBytes <= maxLabelBytes {
		err = json.Unmarshal(text.Labels, &a.Labels)
	}
	return a, err
}
