package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/rules"
)

func writeRules(repository string) error {
	spec, rulesErr := ruleSpec("*.yaml")
	heartbeat, heartbeatErr := ruleSpec("optional/heartbeat.yaml")
	if err := errors.Join(rulesErr, heartbeatErr); err != nil {
		return err
	}
	return errors.Join(
		writeYAML(filepath.Join(repository, chartFiles, "rules.yaml"), "rules/", spec),
		writeYAML(filepath.Join(repository, chartFiles, "heartbeat.yaml"), "rules/optional/heartbeat.yaml", heartbeat),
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
