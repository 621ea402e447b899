package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"sigs.k8s.io/yaml"
)

func writeInhibitions(repository string) error {
	inhibitions, err := inhibitRules(filepath.Join(repository, "deploy/host/alertmanager.yml"))
	if err != nil {
		return err
	}
	return writeYAML(filepath.Join(repository, chartFiles, "inhibit-rules.yaml"), "deploy/host/alertmanager.yml", inhibitions)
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
