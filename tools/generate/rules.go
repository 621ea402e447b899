package main

import (
	"errors"
	"os"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/rules"
)

// ruleFiles is the folder and not rules.FS, which was embedded before conditions.yaml is written.
var ruleFiles = os.DirFS("rules")

func writeRules() error {
	// Joining the conditions keeps rules/*.yaml a set of files that Prometheus can load as they are.
	conditions, err := rules.Join(ruleFiles, "conditions/*.yaml")
	if err != nil {
		return err
	}
	return errors.Join(
		writeGenerated("rules/conditions.yaml", "rules/conditions/", conditions),
		writeRuleSpec("rules.yaml", "rules/", "*.yaml"),
		writeRuleSpec("heartbeat.yaml", "rules/optional/heartbeat.yaml", "optional/heartbeat.yaml"),
	)
}

// writeRuleSpec fails on a field that a PrometheusRule would drop.
func writeRuleSpec(name, source, pattern string) error {
	text, err := rules.Join(ruleFiles, pattern)
	if err != nil {
		return err
	}
	var spec monitoringv1.PrometheusRuleSpec
	if err := yaml.UnmarshalStrict(text, &spec); err != nil {
		return err
	}
	return writeChartFile(name, source, spec)
}
