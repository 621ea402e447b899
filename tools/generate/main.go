// Command generate fills deploy/chart/files, because a chart can read nothing outside itself.
package main

//go:generate go run . ../..

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/rules"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate REPOSITORY")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(repository string) error {
	spec, rulesErr := ruleSpec("*.yaml")
	heartbeat, heartbeatErr := ruleSpec("optional/heartbeat.yaml")
	inhibitions, inhibitionsErr := inhibitRules(filepath.Join(repository, "deploy/host/alertmanager.yml"))
	if err := errors.Join(rulesErr, heartbeatErr, inhibitionsErr); err != nil {
		return err
	}
	files := filepath.Join(repository, "deploy/chart/files")
	return errors.Join(
		writeYAML(filepath.Join(files, "rules.yaml"), "rules/", spec),
		writeYAML(filepath.Join(files, "heartbeat.yaml"), "rules/optional/heartbeat.yaml", heartbeat),
		writeYAML(filepath.Join(files, "inhibit-rules.yaml"), "deploy/host/alertmanager.yml", inhibitions),
		writeConfigSchema(filepath.Join(files, "remediator-config.schema.json")),
	)
}

// ruleSpec joins the rule files. It fails on a field that a PrometheusRule would drop.
func ruleSpec(pattern string) (monitoringv1.PrometheusRuleSpec, error) {
	var all monitoringv1.PrometheusRuleSpec
	names, err := fs.Glob(rules.FS, pattern)
	if err != nil {
		return all, err
	}
	for _, name := range names {
		text, err := rules.FS.ReadFile(name)
		if err != nil {
			return all, err
		}
		var spec monitoringv1.PrometheusRuleSpec
		if err := yaml.UnmarshalStrict(text, &spec); err != nil {
			return all, fmt.Errorf("rules/%s: %w", name, err)
		}
		all.Groups = append(all.Groups, spec.Groups...)
	}
	return all, nil
}

// inhibitRule and matcher are an AlertmanagerConfig's.
type inhibitRule struct {
	SourceMatch []matcher `json:"sourceMatch"`
	TargetMatch []matcher `json:"targetMatch"`
	Equal       []string  `json:"equal"`
}

type matcher struct {
	Name      string `json:"name"`
	MatchType string `json:"matchType"`
	Value     string `json:"value"`
}

func inhibitRules(alertmanagerConfig string) ([]inhibitRule, error) {
	text, err := os.ReadFile(alertmanagerConfig)
	if err != nil {
		return nil, err
	}
	var config struct {
		InhibitRules []struct {
			Source []string `json:"source_matchers"`
			Target []string `json:"target_matchers"`
			Equal  []string `json:"equal"`
		} `json:"inhibit_rules"`
	}
	if err := yaml.Unmarshal(text, &config); err != nil {
		return nil, fmt.Errorf("%s: %w", alertmanagerConfig, err)
	}
	var converted []inhibitRule
	for _, rule := range config.InhibitRules {
		source, sourceErr := parseMatchers(rule.Source)
		target, targetErr := parseMatchers(rule.Target)
		if err := errors.Join(sourceErr, targetErr); err != nil {
			return nil, fmt.Errorf("%s: %w", alertmanagerConfig, err)
		}
		converted = append(converted, inhibitRule{source, target, rule.Equal})
	}
	return converted, nil
}

var matcherSyntax = regexp.MustCompile(`^(\w+)(=|!=|=~|!~)"([^"\\]*)"$`)

func parseMatchers(texts []string) ([]matcher, error) {
	var matchers []matcher
	for _, text := range texts {
		parts := matcherSyntax.FindStringSubmatch(text)
		if parts == nil {
			return nil, fmt.Errorf(`write the matcher %s as name="value", with no spaces or escapes`, text)
		}
		matchers = append(matchers, matcher{parts[1], parts[2], parts[3]})
	}
	return matchers, nil
}

func writeYAML(path, source string, value any) error {
	text, err := yaml.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, fmt.Appendf(nil, "# Generated from %s by `make generate`. DO NOT EDIT.\n%s", source, text), 0o644)
}
