package tuning

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/promql/parser"
	"go.yaml.in/yaml/v3"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/rules"
)

// File is a Prometheus rule file, with the fields that the shipped ones use.
type File struct {
	Groups []Group `yaml:"groups"`
}

// Group is a group of rules.
type Group struct {
	Name     string `yaml:"name"`
	Interval string `yaml:"interval,omitempty"`
	Rules    []Rule `yaml:"rules"`
}

// Rule is a recording or an alerting rule.
type Rule struct {
	Record        string            `yaml:"record,omitempty"`
	Alert         string            `yaml:"alert,omitempty"`
	Expr          string            `yaml:"expr"`
	For           string            `yaml:"for,omitempty"`
	KeepFiringFor string            `yaml:"keep_firing_for,omitempty"`
	Labels        map[string]string `yaml:"labels,omitempty"`
	Annotations   map[string]string `yaml:"annotations,omitempty"`
}

const (
	// hubAlert is raised by a fleet's hub, for a site that has one.
	hubAlert = "OutriggerSiteSilent"
	// heartbeatAlert always fires, so it is there only if the values ask for it.
	heartbeatAlert = "OutriggerHeartbeat"
)

// Site returns all the rules, tuned.
func (v Values) Site() (File, error) { return v.tuned(v.siteFiles()...) }

func (v Values) siteFiles() []string {
	if v.beats() {
		return []string{"*.yaml", "optional/heartbeat.yaml"}
	}
	return []string{"*.yaml"}
}

// Hub returns the rules that a fleet's hub runs, tuned. It takes the same values as its sites.
func (v Values) Hub() (File, error) {
	v.Monitoring.Hub = false
	return v.tuned("fleet.yaml")
}

func (v Values) tuned(patterns ...string) (File, error) {
	all, allErr := shipped(v.siteFiles()...)
	chosen, chosenErr := shipped(patterns...)
	alerts, reserved, namesErr := all.names()
	if err := errors.Join(allErr, chosenErr, namesErr, v.check(alerts, reserved)); err != nil {
		return File{}, err
	}
	var out File
	for _, group := range chosen.Groups {
		if group.Rules = slices.DeleteFunc(group.Rules, v.drops); len(group.Rules) == 0 {
			continue
		}
		for i, rule := range group.Rules {
			if rule.Alert != "" {
				v.tune(&group.Rules[i])
			}
		}
		out.Groups = append(out.Groups, group)
	}
	return out, nil
}

func (v Values) drops(r Rule) bool {
	if enabled := v.Rules.Alerts[r.Alert].Enabled; enabled != nil {
		return !*enabled
	}
	return v.Monitoring.Hub && r.Alert == hubAlert
}

func (v Values) tune(r *Rule) {
	own := v.Rules.Alerts[r.Alert]
	r.For, r.KeepFiringFor = cmp.Or(own.For, r.For), cmp.Or(own.KeepFiringFor, r.KeepFiringFor)
	r.Labels["severity"] = cmp.Or(own.Severity, r.Labels["severity"])
	maps.Copy(r.Labels, v.Rules.Labels)
	maps.Copy(r.Labels, own.Labels)
	maps.DeleteFunc(r.Labels, func(_, value string) bool { return value == "" })
	if base := v.Monitoring.RunbookBaseURL; base != "" {
		r.Annotations["runbook_url"] = strings.TrimSuffix(base, "/") + "/" + r.Alert + ".md"
	}
}

// shipped fails on a field that File would drop.
func shipped(patterns ...string) (File, error) {
	var file File
	text, err := rules.Join(rules.FS, patterns...)
	if err != nil {
		return file, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err = decoder.Decode(&file)
	return file, err
}

// names returns the alerts, and the labels that they set. Overwriting one would merge alerts, or aim the remediator at another node.
func (f File) names() (alerts, labels []string, err error) {
	labels = []string{model.AlertNameLabel, "alertstate", "severity"}
	for _, group := range f.Groups {
		for _, rule := range group.Rules {
			if rule.Alert == "" {
				continue
			}
			expr, err := eval.Parser.ParseExpr(rule.Expr)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", rule.Alert, err)
			}
			alerts = append(alerts, rule.Alert)
			parser.Inspect(expr, func(node parser.Node, _ []parser.Node) error {
				if aggregate, ok := node.(*parser.AggregateExpr); ok {
					labels = append(labels, aggregate.Grouping...)
				}
				return nil
			})
		}
	}
	return alerts, labels, nil
}

// Write prints the file in one piece.
func (f File) Write(w io.Writer) error {
	text := bytes.NewBufferString("# Printed by `outrigger rules`. Print it again after an upgrade, and to change it.\n")
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(f), encoder.Close()); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}
