// Command generate writes what follows from the declarations of rules, sources and actions: docs/reference, and deploy/chart/files,
// because a chart can read nothing outside itself. It runs in the root of the repository.
package main

//go:generate go -C ../.. run ./tools/generate

// Helm does not let a template read values.yaml, and the warnings need the defaults.
//go:generate cp ../../deploy/chart/values.yaml ../../deploy/chart/files/defaults.yaml

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"

	"sigs.k8s.io/yaml"
)

const chartFiles = "deploy/chart/files/"

func main() {
	// The reference is last, since it reads the rules and values that the others write.
	for _, write := range []func() error{writeRules, writeCauses, writeInhibitions, writeActions, writeExporterRights, writeConfigSchema, writeReference} {
		if err := write(); err != nil {
			log.Fatal(err)
		}
	}
}

func writeGenerated(path, source string, text []byte) error {
	return os.WriteFile(path, fmt.Appendf(nil, "# Generated from %s by `make generate`. DO NOT EDIT.\n%s", source, text), 0o644)
}

func writeChartFile(name, source string, value any) error {
	text, err := yaml.Marshal(value)
	if err != nil {
		return err
	}
	return writeGenerated(chartFiles+name, source, text)
}

// fillIn replaces what the pattern's group matches, in a file that is otherwise written by hand.
func fillIn(path, pattern, list string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	at := regexp.MustCompile(pattern).FindAllSubmatchIndex(text, -1)
	if len(at) != 1 {
		return fmt.Errorf("%s must match %s once, and does so %d times", path, pattern, len(at))
	}
	return os.WriteFile(path, slices.Replace(text, at[0][2], at[0][3], []byte(list)...), 0o644)
}
