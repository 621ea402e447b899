// Package routing says where an Alertmanager's configuration sends an alert.
//
// Only the matchers are Alertmanager's own types: its config package would link every cloud's SDK,
// and refuses the redacted text that its API returns.
package routing

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/prometheus/alertmanager/config/common"
	"github.com/prometheus/alertmanager/pkg/labels"
	"github.com/prometheus/common/model"
	"sigs.k8s.io/yaml"
)

// Config is the routing in an Alertmanager's configuration.
type Config struct {
	root        route
	receivers   map[string]Receiver
	inhibitions []common.InhibitRule
}

// Receiver is where a route ends.
type Receiver struct {
	Name string
	// Integrations are such as "email" and "webhook". With none, the receiver drops what it gets.
	Integrations []string
	// WebhookURLs read "<secret>" from Alertmanager 0.26 on.
	WebhookURLs []string
	// DropsResolved means that a webhook is not told of an alert's end.
	DropsResolved bool
}

// matches takes the three ways to write matchers, two of which are deprecated and still common.
func matches(alert model.LabelSet, equal map[string]string, patterns common.MatchRegexps, matchers common.Matchers) bool {
	for name, value := range equal {
		if string(alert[model.LabelName(name)]) != value {
			return false
		}
	}
	for name, pattern := range patterns {
		if !pattern.MatchString(string(alert[model.LabelName(name)])) {
			return false
		}
	}
	return labels.Matchers(matchers).Matches(alert)
}

type route struct {
	Receiver string              `json:"receiver"`
	Continue bool                `json:"continue"`
	Routes   []route             `json:"routes"`
	Match    map[string]string   `json:"match"`
	MatchRE  common.MatchRegexps `json:"match_re"`
	Matchers common.Matchers     `json:"matchers"`
}

// walk returns the receivers of the deepest routes that match.
func (r route) walk(alert model.LabelSet, parentsReceiver string) (receivers []string) {
	if !matches(alert, r.Match, r.MatchRE, r.Matchers) {
		return nil
	}
	own := cmp.Or(r.Receiver, parentsReceiver)
	for _, child := range r.Routes {
		found := child.walk(alert, own)
		if receivers = append(receivers, found...); found != nil && !child.Continue {
			break
		}
	}
	if receivers == nil {
		return []string{own}
	}
	return receivers
}

// UnmarshalJSON knows an integration by its key, so that it knows those of later Alertmanagers too.
func (r *Receiver) UnmarshalJSON(text []byte) error {
	var keys map[string]json.RawMessage
	var known struct {
		Name     string `json:"name"`
		Webhooks []struct {
			URL          string
			SendResolved *bool `json:"send_resolved"`
		} `json:"webhook_configs"`
	}
	if err := cmp.Or(json.Unmarshal(text, &keys), json.Unmarshal(text, &known)); err != nil {
		return err
	}
	r.Name = known.Name
	for key, list := range keys {
		if integration, ok := strings.CutSuffix(key, "_configs"); ok && strings.HasPrefix(string(list), "[{") {
			r.Integrations = append(r.Integrations, integration)
		}
	}
	slices.Sort(r.Integrations)
	for _, webhook := range known.Webhooks {
		r.WebhookURLs = append(r.WebhookURLs, webhook.URL)
		r.DropsResolved = r.DropsResolved || webhook.SendResolved != nil && !*webhook.SendResolved
	}
	return nil
}

// Parse reads the text of a configuration.
func Parse(text string) (*Config, error) {
	// A matcher's error does not say where it stands, so each part is decoded by itself.
	var file struct {
		Route       json.RawMessage   `json:"route"`
		Receivers   []Receiver        `json:"receivers"`
		Inhibitions []json.RawMessage `json:"inhibit_rules"`
	}
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	c := &Config{receivers: map[string]Receiver{}, inhibitions: make([]common.InhibitRule, len(file.Inhibitions))}
	if err := yaml.Unmarshal(file.Route, &c.root); err != nil {
		return nil, fmt.Errorf("route: %w", err)
	}
	for i, rule := range file.Inhibitions {
		if err := yaml.Unmarshal(rule, &c.inhibitions[i]); err != nil {
			return nil, fmt.Errorf("inhibit_rules[%d]: %w", i, err)
		}
	}
	for _, receiver := range file.Receivers {
		c.receivers[receiver.Name] = receiver
	}
	return c, nil
}

// Receivers returns those that get an alert, in the order of their routes.
func (c *Config) Receivers(alert model.LabelSet) (receivers []Receiver) {
	for _, name := range c.root.walk(alert, "") {
		receivers = append(receivers, c.receivers[name])
	}
	return receivers
}

// Inhibits reports whether one alert, while it fires, mutes another.
func (c *Config) Inhibits(source, target model.LabelSet) bool {
	differs := func(name string) bool { return source[model.LabelName(name)] != target[model.LabelName(name)] }
	return slices.ContainsFunc(c.inhibitions, func(i common.InhibitRule) bool {
		return matches(source, i.SourceMatch, i.SourceMatchRE, i.SourceMatchers) &&
			matches(target, i.TargetMatch, i.TargetMatchRE, i.TargetMatchers) && !slices.ContainsFunc(i.Equal, differs)
	})
}
