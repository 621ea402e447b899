// Command generate fills deploy/chart/files, because a chart can read nothing outside itself.
package main

//go:generate go run . ../..

// Helm does not let a template read values.yaml, and the warnings need the defaults.
//go:generate cp ../../deploy/chart/values.yaml ../../deploy/chart/files/defaults.yaml

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"
)

const chartFiles = "deploy/chart/files"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate REPOSITORY")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(repository string) error {
	return errors.Join(
		writeRules(repository),
		writeInhibitions(repository),
		writeActions(repository),
		writeExporterRights(repository),
		writeConfigSchema(filepath.Join(repository, chartFiles, "remediator-config.schema.json")),
	)
}

func writeYAML(path, source string, value any) error {
	text, err := yaml.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, fmt.Appendf(nil, "# Generated from %s by `make generate`. DO NOT EDIT.\n%s", source, text), 0o644)
}
