// Package routing says where an Alertmanager's configuration sends an alert.
//
// Alertmanager's own config package would link every cloud's SDK, and refuses the redacted text that its API returns.
package routing

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/prometheus/alertmanager/pkg/labels"
	"github.com/prometheus/common/model"
	"sigs.k8s.io/yaml"
)

// Config is the routing in an Alertmanager's configuration.
type Config struct {
	root        route
	receivers   map[string]Receiver
	inhibitions []inhibition
}

// Receiver is where a route ends.
type Receiver struct {
	Name string
	// Integrations are such as "email" and "webhook". With none, the receiver drops what it gets.
	Integrations []string
	// WebhookURLs read "<secret>" from Alertmanager 0.26 on.
	WebhookURLs []string
}

// selector holds the three ways to write matchers, two of which are deprecated and still common.
type selector struct {
	equal, regex map[string]string
	matchers     []string
}

func (s selector) parse() (all labels.Matchers, err error) {
	for kind, pairs := range map[labels.MatchType]map[string]string{labels.MatchEqual: s.equal, labels.MatchRegexp: s.regex} {
		for name, value := range pairs {
			matcher, err := labels.NewMatcher(kind, name, value)
			if err != nil {
				return nil, err
			}
			all = append(all, matcher)
		}
	}
	for _, text := range s.matchers {
		parsed, err := labels.ParseMatchers(text)
		if err != nil {
			return nil, err
		}
		all = append(all, parsed...)
	}
	return all, nil
}

type route struct {
	Receiver string            `json:"receiver"`
	Continue bool              `json:"continue"`
	Routes   []route           `json:"routes"`
	Match    map[string]string `json:"match"`
	MatchRE  map[string]string `json:"match_re"`
	Matchers []string          `json:"matchers"`

	parsed labels.Matchers
}

func (r *route) prepare(parentsReceiver string) (err error) {
	r.Receiver = cmp.Or(r.Receiver, parentsReceiver)
	r.parsed, err = selector{r.Match, r.MatchRE, r.Matchers}.parse()
	for i := 0; i < len(r.Routes) && err == nil; i++ {
		err = r.Routes[i].prepare(r.Receiver)
	}
	return err
}

// walk returns the receivers of the deepest routes that match.
func (r *route) walk(alert model.LabelSet) (receivers []string) {
	if !r.parsed.Matches(alert) {
		return nil
	}
	for _, child := range r.Routes {
		found := child.walk(alert)
		if receivers = append(receivers, found...); found != nil && !child.Continue {
			break
		}
	}
	if receivers == nil {
		return []string{r.Receiver}
	}
	return receivers
}

type inhibition struct {
	SourceMatch    map[string]string `json:"source_match"`
	SourceMatchRE  map[string]string `json:"source_match_re"`
	SourceMatchers []string          `json:"source_matchers"`
	TargetMatch    map[string]string `json:"target_match"`
	TargetMatchRE  map[string]string `json:"target_match_re"`
	TargetMatchers []string          `json:"target_matchers"`
	Equal          []model.LabelName `json:"equal"`

	source, target labels.Matchers
}

func (i *inhibition) prepare() (err error) {
	if i.source, err = (selector{i.SourceMatch, i.SourceMatchRE, i.SourceMatchers}).parse(); err == nil {
		i.target, err = selector{i.TargetMatch, i.TargetMatchRE, i.TargetMatchers}.parse()
	}
	return err
}

// UnmarshalJSON knows an integration by its key, so that it knows those of later Alertmanagers too.
func (r *Receiver) UnmarshalJSON(text []byte) error {
	var keys map[string]json.RawMessage
	var known struct {
		Name     string                 `json:"name"`
		Webhooks []struct{ URL string } `json:"webhook_configs"`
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
	}
	return nil
}

// Parse reads the text of a configuration.
func Parse(text string) (*Config, error) {
	var file struct {
		Route       route        `json:"route"`
		Receivers   []Receiver   `json:"receivers"`
		Inhibitions []inhibition `json:"inhibit_rules"`
	}
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	c := &Config{root: file.Route, receivers: map[string]Receiver{}, inhibitions: file.Inhibitions}
	if err := c.root.prepare(""); err != nil {
		return nil, fmt.Errorf("route: %w", err)
	}
	for i := range c.inhibitions {
		if err := c.inhibitions[i].prepare(); err != nil {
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
	for _, name := range c.root.walk(alert) {
		receivers = append(receivers, c.receivers[name])
	}
	return receivers
}

// Inhibits reports whether one alert, while it fires, mutes another.
func (c *Config) Inhibits(source, target model.LabelSet) bool {
	return slices.ContainsFunc(c.inhibitions, func(i inhibition) bool {
		return i.source.Matches(source) && i.target.Matches(target) &&
			!slices.ContainsFunc(i.Equal, func(name model.LabelName) bool { return source[name] != target[name] })
	})
}
