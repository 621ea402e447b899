package tuning

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/rulefmt"
	"github.com/prometheus/prometheus/promql/parser"
	"go.yaml.in/yaml/v3"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/rules"
)

// File is a Prometheus rule file.
type File rulefmt.RuleGroups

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
	all, loadErr := eval.Load(rules.FS, v.siteFiles()...)
	text, joinErr := rules.Join(rules.FS, patterns...)
	sites, sitesErr := v.Rules.Sites.rules()
	// The hub expects the fleet. A site that shares its values must not expect the others.
	if v.Monitoring.Hub {
		delete(sites, listedSeries)
	}
	var chosen File
	if err := errors.Join(loadErr, joinErr, sitesErr, yaml.Unmarshal(text, &chosen), v.check(names(all))); err != nil {
		return File{}, err
	}
	var out File
	for _, group := range chosen.Groups {
		var kept []rulefmt.Rule
		for _, rule := range slices.DeleteFunc(group.Rules, v.drops) {
			if rule.Alert != "" {
				v.tune(&rule)
			}
			if parts := sites[rule.Record]; len(parts) > 0 {
				kept = append(kept, parts...)
			} else {
				kept = append(kept, rule)
			}
		}
		if group.Rules = kept; len(kept) > 0 {
			out.Groups = append(out.Groups, group)
		}
	}
	return out, nil
}

func (v Values) drops(r rulefmt.Rule) bool {
	if enabled := v.Rules.Alerts[r.Alert].Enabled; enabled != nil {
		return !*enabled
	}
	return v.Monitoring.Hub && r.Alert == hubAlert
}

func (v Values) tune(r *rulefmt.Rule) {
	own := v.Rules.Alerts[r.Alert]
	if wait, err := model.ParseDuration(own.For); err == nil {
		r.For = wait
	}
	if wait, err := model.ParseDuration(own.KeepFiringFor); err == nil {
		r.KeepFiringFor = wait
	}
	r.Labels["severity"] = cmp.Or(own.Severity, r.Labels["severity"])
	maps.Copy(r.Labels, v.Rules.Labels)
	maps.Copy(r.Labels, own.Labels)
	maps.DeleteFunc(r.Labels, func(_, value string) bool { return value == "" })
	if base := v.Monitoring.RunbookBaseURL; base != "" {
		r.Annotations["runbook_url"] = strings.TrimSuffix(base, "/") + "/" + r.Alert + ".md"
	}
}

// names returns the alerts, and the labels that they set. Overwriting one would merge alerts, or aim the remediator at another node.
func names(all []*eval.Rule) (alerts, labels []string) {
	labels = []string{model.AlertNameLabel, "alertstate", "severity"}
	for _, rule := range all {
		if rule.Alert == "" {
			continue
		}
		alerts = append(alerts, rule.Alert)
		parser.Inspect(rule.Parsed, func(node parser.Node, _ []parser.Node) error {
			if aggregate, ok := node.(*parser.AggregateExpr); ok {
				labels = append(labels, aggregate.Grouping...)
			}
			return nil
		})
	}
	return alerts, labels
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
