package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// grafanaPanel is what the console's boards are made from.
type grafanaPanel struct {
	ID          int
	Type, Title string
	GridPos     struct{ W int }
	Targets     []consoleTarget
	FieldConfig struct {
		Defaults struct {
			Unit, NoValue string
			Mappings      []valueMapping
			Thresholds    struct{ Steps []threshold }
		}
		Overrides []struct {
			Matcher    struct{ Options string }
			Properties []struct {
				ID    string
				Value json.RawMessage
			}
		}
	}
	Transformations []struct{ Options organize }
}

// valueMapping holds states under their indexes.
type valueMapping struct {
	Options map[string]struct{ Text, Color string }
}

// consolePanel is a panel of OpenShift's console, which draws a few of Grafana's oldest types and skips the rest.
type consolePanel struct {
	ID      int             `json:"id"`
	Title   string          `json:"title"`
	Type    string          `json:"type"`
	Span    int             `json:"span"`
	Targets []consoleTarget `json:"targets"`

	Stack  bool   `json:"stack,omitempty"`
	Axes   []axis `json:"yaxes,omitempty"`
	Legend struct {
		Show bool `json:"show"`
	} `json:"legend,omitzero"`

	Decimals  *int       `json:"decimals,omitempty"`
	ValueMaps []valueMap `json:"valueMaps,omitempty"`
	Options   struct {
		FieldOptions struct {
			Thresholds []threshold `json:"thresholds"`
		} `json:"fieldOptions"`
	} `json:"options,omitzero"`

	Styles []columnStyle `json:"styles,omitempty"`
}

type consoleTarget struct {
	RefID        string `json:"refId"`
	Expr         string `json:"expr"`
	LegendFormat string `json:"legendFormat,omitempty"`
}

type axis struct {
	Format string `json:"format"`
}

type valueMap struct {
	Op    string `json:"op"`
	Value string `json:"value"`
	Text  string `json:"text"`
}

type threshold struct {
	Value float64 `json:"value"`
	Color string  `json:"color"`
}

type columnStyle struct {
	Pattern  string `json:"pattern"`
	Alias    string `json:"alias"`
	Type     string `json:"type"`
	Unit     string `json:"unit,omitempty"`
	Decimals *int   `json:"decimals,omitempty"`
}

// renderForConsole gives the board on one line. It has no variable: a console sees one cluster.
func (b board) renderForConsole() ([]byte, error) {
	text, err := b.render()
	if err != nil {
		return nil, err
	}
	var source struct {
		Title  string
		Panels []grafanaPanel
	}
	if err := json.Unmarshal(text, &source); err != nil {
		return nil, err
	}
	type row struct {
		ShowTitle bool           `json:"showTitle"`
		Panels    []consolePanel `json:"panels"`
	}
	var only row
	for _, p := range source.Panels {
		converted, err := p.forConsole()
		if err != nil {
			return nil, fmt.Errorf("%s/%s: %w", b.name, p.Title, err)
		}
		only.Panels = append(only.Panels, converted)
	}
	text, err = json.Marshal(struct {
		Title string   `json:"title"`
		Tags  []string `json:"tags"`
		Rows  []row    `json:"rows"`
	}{source.Title, []string{tag}, []row{only}})
	return append(text, '\n'), err
}

// The console would expand $__interval within $__interval_ms. Its shortest interval is 5 minutes.
var oneCluster = strings.NewReplacer(`cluster=~"$cluster", `, "", `{cluster=~"$cluster"}`, "", "{{cluster}} ", "", "$__interval_ms / 1000", "5 * 60")

var legendLabel = regexp.MustCompile(`\{\{(\w+)\}\}`)

func (p grafanaPanel) forConsole() (consolePanel, error) {
	c := consolePanel{ID: p.ID, Title: p.Title, Span: p.GridPos.W / 2}
	for _, t := range p.Targets {
		c.Targets = append(c.Targets, consoleTarget{t.RefID, oneCluster.Replace(t.Expr), strings.TrimSpace(oneCluster.Replace(t.LegendFormat))})
	}
	first, defaults := &c.Targets[0], p.FieldConfig.Defaults
	switch p.Type {
	case "stat":
		c.Type, c.Decimals, first.LegendFormat = "singlestat", new(0), ""
		c.ValueMaps = []valueMap{{"=", "null", defaults.NoValue}}
		steps := defaults.Thresholds.Steps
		for i, s := range statesIn(defaults.Mappings) {
			c.ValueMaps, steps = append(c.ValueMaps, valueMap{"=", strconv.Itoa(i), s.text}), append(steps, threshold{float64(i), s.color})
		}
		// A value must exceed its threshold. A colour that the console does not know, such as our grey, is drawn plain.
		for _, step := range steps {
			c.Options.FieldOptions.Thresholds = append(c.Options.FieldOptions.Thresholds, threshold{step.Value - 0.5, step.Color})
		}
	case "timeseries":
		c.Type, c.Legend.Show, c.Axes = "graph", true, []axis{{consoleUnit(defaults.Unit)}}
	case "state-timeline":
		// Each thing is a band of height 1, which changes its colour with its state.
		var labels []string
		for _, match := range legendLabel.FindAllStringSubmatch(first.LegendFormat, -1) {
			labels = append(labels, match[1])
		}
		c.Type, c.Legend.Show, c.Axes, c.Stack = "graph", true, []axis{{consoleUnit("")}}, true
		first.Expr, first.LegendFormat = stateAsLabel(first.Expr, statesIn(defaults.Mappings), labels), strings.TrimSpace(first.LegendFormat+" {{state}}")
	case "table":
		c.Type, first.LegendFormat = "table", ""
		return c, p.addColumns(&c)
	default:
		return c, fmt.Errorf("the console has nothing for a %s", p.Type)
	}
	return c, nil
}

func (p grafanaPanel) addColumns(c *consolePanel) error {
	layout, first := p.Transformations[0].Options, &c.Targets[0]
	labels := slices.SortedFunc(maps.Keys(layout.Order), func(a, b string) int { return cmp.Compare(layout.Order[a], layout.Order[b]) })
	labels = slices.DeleteFunc(labels, func(name string) bool { return name == "cluster" || name == "Value" })
	for _, label := range labels {
		c.Styles = append(c.Styles, columnStyle{Pattern: label, Alias: label, Type: "string"})
	}
	title, hasValue := layout.Rename["Value"]
	if !hasValue {
		return nil
	}
	var unit string
	var mapped []valueMapping
	for _, override := range p.FieldConfig.Overrides {
		for _, property := range override.Properties {
			var err error
			switch {
			case override.Matcher.Options != title:
			case property.ID == "unit":
				err = json.Unmarshal(property.Value, &unit)
			case property.ID == "mappings":
				err = json.Unmarshal(property.Value, &mapped)
			}
			if err != nil {
				return err
			}
		}
	}
	// A table of the console maps no value to text, and shows no date.
	value := columnStyle{Pattern: "Value #" + first.RefID, Alias: title, Type: "number", Unit: consoleUnit(unit), Decimals: new(0)}
	if states := statesIn(mapped); len(states) > 0 {
		first.Expr, value = stateAsLabel(first.Expr, states, labels), columnStyle{Pattern: "state", Alias: title, Type: "string"}
	} else if unit == "dateTimeAsIso" {
		first.Expr, value.Alias, value.Unit = "time() - "+first.Expr+" / 1000", "Time since", "s"
	}
	c.Styles = append(c.Styles, value)
	return nil
}

func statesIn(mappings []valueMapping) (states []state) {
	for _, m := range mappings {
		for s, found := m.Options["0"]; found; s, found = m.Options[strconv.Itoa(len(states))] {
			states = append(states, state{text: s.Text, color: s.Color})
		}
	}
	return states
}

// stateAsLabel turns a state's index into its text, in the label state.
func stateAsLabel(expr string, states []state, labels []string) string {
	expr = by("count_values", `"state", `+expr, labels...)
	for i, s := range states {
		expr = fmt.Sprintf(`label_replace(%s, "state", %q, "state", "%d")`, expr, s.text, i)
	}
	return expr
}

func consoleUnit(unit string) string {
	if unit == "percentunit" || unit == "s" {
		return unit
	}
	return "short"
}
