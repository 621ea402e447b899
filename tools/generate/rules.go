package main

import (
	"errors"
	"os"
	"path/filepath"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/rules"
)

// writeRules reads the folder and not rules.FS, which was embedded before conditions.yaml is written.
func writeRules(repository string) error {
	dir, chart := filepath.Join(repository, "rules"), filepath.Join(repository, chartFiles)
	return errors.Join(
		writeConditions(dir),
		writeRuleSpec(dir, "*.yaml", "rules/", filepath.Join(chart, "rules.yaml")),
		writeRuleSpec(dir, "optional/heartbeat.yaml", "rules/optional/heartbeat.yaml", filepath.Join(chart, "heartbeat.yaml")),
	)
}

// writeConditions keeps rules/*.yaml a set of files that Prometheus can load as they are.
func writeConditions(dir string) error {
	text, err := rules.Join(os.DirFS(dir), "conditions/*.yaml")
	if err != nil {
		return err
	}
	const header = "# Generated from rules/conditions/ by `make generate`. DO NOT EDIT.\n"
	return os.WriteFile(filepath.Join(dir, "conditions.yaml"), append([]byte(header), text...), 0o644)
}

// writeRuleSpec fails on a field that a PrometheusRule would drop.
func writeRuleSpec(dir, pattern, source, path string) error {
	text, err := rules.Join(os.DirFS(dir), pattern)
	if err != nil {
		return err
	}
	var spec monitoringv1.PrometheusRuleSpec
	if err := yaml.UnmarshalStrict(text, &spec); err != nil {
		return err
	}
	return writeYAML(path, source, spec)
}
