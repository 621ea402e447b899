package main

import (
	"encoding/json"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"
)

// writeDefaults copies values.yaml, which Helm does not let a template read, without its comments.
func writeDefaults(repository string) error {
	text, err := os.ReadFile(filepath.Join(repository, "deploy/chart/values.yaml"))
	if err == nil {
		text, err = yaml.YAMLToJSON(text)
	}
	if err != nil {
		return err
	}
	return writeYAML(filepath.Join(repository, chartFiles, "defaults.yaml"), "values.yaml", json.RawMessage(text))
}
