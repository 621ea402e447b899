package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
)

// The console's boards and those of Perses are made from Grafana's panels, which this file reads back.

// column is one of a table's. Its field is a label, or "Value" with the name of its query if there are several.
type column struct {
	field, title, unit string
	width, decimals    int
	// states is set where the value is an index of them. Other mappings are in words.
	states []state
	words  map[string]dashboard.ValueMappingResult
}

func (c column) isValue() bool { return strings.HasPrefix(c.field, "Value") }

func layoutOf(p *dashboard.Panel) organize {
	return p.Transformations[len(p.Transformations)-1].Options.(organize)
}

func columnsOf(p *dashboard.Panel) (all []column) {
	layout := layoutOf(p)
	for _, field := range slices.SortedFunc(maps.Keys(layout.Order), func(a, b string) int { return layout.Order[a] - layout.Order[b] }) {
		c := column{field: field, title: layout.titleOf(field)}
		for _, override := range p.FieldConfig.Overrides {
			if *override.Matcher.Options.(*string) == c.title {
				c.take(override.Properties)
			}
		}
		all = append(all, c)
	}
	return all
}

func (c *column) take(properties []dashboard.DynamicConfigValue) {
	for _, property := range properties {
		switch property.Id {
		case "unit":
			c.unit = property.Value.(string)
		case "custom.width":
			c.width = property.Value.(int)
		case "decimals":
			c.decimals = property.Value.(int)
		case "mappings":
			if mapped := property.Value.([]dashboard.ValueMapping); c.isValue() && c.unit == "" {
				c.states = statesIn(mapped)
			} else {
				c.words = mapped[0].ValueMap.Options
			}
		}
	}
}

// statesIn is the reverse of mappings.
func statesIn(mapped []dashboard.ValueMapping) (states []state) {
	for _, m := range mapped {
		for i := range len(m.ValueMap.Options) {
			s := m.ValueMap.Options[strconv.Itoa(i)]
			states = append(states, state{text: *s.Text, color: *s.Color})
		}
	}
	return states
}

// stateAsLabel turns a state's index into its text, in the label state.
func stateAsLabel(expr string, states []state) string { return nameStates(indexAsLabel(expr), states) }

// indexAsLabel avoids `by`, with which Prometheus 2.42 can lose a label after the first step of a range.
func indexAsLabel(expr string) string { return `count_values without () ("state", ` + expr + ")" }

func nameStates(expr string, states []state) string {
	for i, s := range states {
		expr = fmt.Sprintf(`label_replace(%s, "state", %q, "state", "%d")`, expr, s.text, i)
	}
	return expr
}
