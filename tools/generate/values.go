package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// chartValues returns the rows of a table.
func chartValues() (string, error) {
	text, err := os.ReadFile("deploy/chart/values.yaml")
	if err != nil {
		return "", err
	}
	var values yaml.Node
	if err := yaml.Unmarshal(text, &values); err != nil {
		return "", err
	}
	var rows strings.Builder
	err = writeValues(&rows, "", values.Content[0])
	return rows.String(), err
}

// writeValues gives each value a row. A map with a comment inside it is a section, and any other map is one value.
func writeValues(page io.Writer, prefix string, section *yaml.Node) error {
	for pair := range slices.Chunk(section.Content, 2) {
		name, value := prefix+pair[0].Value, pair[1]
		meaning := strings.Join(strings.Fields(strings.ReplaceAll("\n"+pair[0].HeadComment, "\n#", " ")), " ")
		if slices.ContainsFunc(value.Content, func(n *yaml.Node) bool { return n.HeadComment != "" }) {
			fmt.Fprintf(page, "| **%s** | | %s |\n", name, meaning)
			if err := writeValues(page, name+".", value); err != nil {
				return err
			}
			continue
		}
		var decoded any
		if err := value.Decode(&decoded); err != nil {
			return err
		}
		shown, _ := json.Marshal(decoded) // the chart's schema makes every value JSON
		fmt.Fprintf(page, "| `%s` | `%s` | %s |\n", name, shown, meaning)
	}
	return nil
}
