// Package tuning applies a user's waits, severities, labels and sites to the shipped rules, as the chart does from the same values.
package tuning

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	"go.yaml.in/yaml/v3"
)

// MaxBytes is the size of the largest values file.
const MaxBytes = 1 << 20

// Values is the part of the chart's values that bears on the rules. The zero value changes nothing.
type Values struct {
	Rules struct {
		Labels map[string]string `yaml:"labels"`
		Alerts map[string]Alert  `yaml:"alerts"`
		Sites  Sites             `yaml:"sites"`
	} `yaml:"rules"`
	Monitoring struct {
		RunbookBaseURL  string               `yaml:"runbookBaseURL"`
		Hub             bool                 `yaml:"hub"`
		Heartbeat       bool                 `yaml:"heartbeat"`
		HeartbeatSecret string               `yaml:"heartbeatSecret"`
		Others          map[string]yaml.Node `yaml:",inline"`
	} `yaml:"monitoring"`
	Others map[string]yaml.Node `yaml:",inline"`
}

// Alert is what to change in every rule of one alert. An empty field keeps the shipped value.
type Alert struct {
	Enabled       *bool             `yaml:"enabled"`
	For           string            `yaml:"for"`
	KeepFiringFor string            `yaml:"keepFiringFor"`
	Severity      string            `yaml:"severity"`
	Labels        map[string]string `yaml:"labels"`
}

// ParseValues reads a values file, and passes over the chart's other values.
func ParseValues(text []byte) (Values, error) {
	var v Values
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	for found := false; ; {
		var next *Values
		switch err := decoder.Decode(&next); {
		case errors.Is(err, io.EOF):
			return v, v.misplaced()
		case err != nil:
			return v, err
		case next != nil && found:
			return v, errors.New("there is more than one YAML document")
		case next != nil:
			v, found = *next, true
		}
	}
}

// misplaced finds tuning that would be passed over as one of the chart's other values.
func (v Values) misplaced() error {
	for _, others := range []map[string]yaml.Node{v.Others, v.Monitoring.Others} {
		for key := range others {
			if lower := strings.ToLower(key); slices.Contains([]string{"rule", "rules", "alerts"}, lower) || strings.HasPrefix(lower, "outrigger") {
				return fmt.Errorf("%s is not read there: tune an alert under rules.alerts.NAME, with rules at the top", key)
			}
			if slices.Contains([]string{"sites", "expected", "retired"}, strings.ToLower(key)) {
				return fmt.Errorf("%s is not read there: name sites under rules.sites.expected and rules.sites.retired", key)
			}
		}
	}
	if _, found := v.Others["labels"]; found {
		return errors.New("labels is not read there: put it under rules")
	}
	return nil
}

// Tunes reports whether the values change any rule.
func (v Values) Tunes() bool {
	return len(v.Rules.Labels)+len(v.Rules.Alerts)+len(v.Rules.Sites.Expected)+len(v.Rules.Sites.Retired) > 0 ||
		v.Monitoring.RunbookBaseURL != "" || v.Monitoring.Hub || v.beats()
}

func (v Values) beats() bool { return v.Monitoring.Heartbeat || v.Monitoring.HeartbeatSecret != "" }

var runbookBase = regexp.MustCompile(`^(https?://[^\s{}]+)?$`)

// check lists every fault. Reserved are the labels that tell one alert from another.
func (v Values) check(alerts, reserved []string) error {
	var faults []error
	require := func(holds bool, path, format string, args ...any) {
		if !holds {
			faults = append(faults, fmt.Errorf("%s: %s", path, fmt.Sprintf(format, args...)))
		}
	}
	checkLabels := func(parent string, labels map[string]string) {
		for _, name := range slices.Sorted(maps.Keys(labels)) {
			path := parent + ".labels." + name
			require(model.LegacyValidation.IsValidLabelName(name) && !strings.HasPrefix(name, model.ReservedLabelPrefix), path, "that is no name for a label")
			require(!slices.Contains(reserved, name), path, "the alerts set this label themselves")
			require(!strings.Contains(labels[name], "{{"), path, "Prometheus would run {{ as a template")
		}
	}
	checkWait := func(path, wait string) {
		_, err := model.ParseDuration(wait)
		require(wait == "" || err == nil, path, "%q is not a duration such as 0s, 10m or 1h30m", wait)
	}
	require(runbookBase.MatchString(v.Monitoring.RunbookBaseURL), "monitoring.runbookBaseURL", "%q is not an http or https URL", v.Monitoring.RunbookBaseURL)
	checkLabels("rules", v.Rules.Labels)
	for _, name := range slices.Sorted(maps.Keys(v.Rules.Alerts)) {
		a, path := v.Rules.Alerts[name], "rules.alerts."+name
		if name == heartbeatAlert {
			require(v.beats(), path, "there is no such alert without monitoring.heartbeat")
		} else {
			require(slices.Contains(alerts, name), path, "there is no such alert; docs/reference/alerts.md lists them")
		}
		require(slices.Contains([]string{"", "critical", "warning", "info"}, a.Severity), path+".severity", "%q is not critical, warning or info", a.Severity)
		checkWait(path+".for", a.For)
		checkWait(path+".keepFiringFor", a.KeepFiringFor)
		checkLabels(path, a.Labels)
	}
	return errors.Join(faults...)
}
