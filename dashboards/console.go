package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"k8s.io/utils/ptr"
)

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

type consoleRow struct {
	ShowTitle bool           `json:"showTitle"`
	Panels    []consolePanel `json:"panels"`
}

// renderForConsole gives the board on one line. It has no variable: a console sees one cluster.
func (b board) renderForConsole() ([]byte, error) {
	built, err := b.build()
	if err != nil {
		return nil, err
	}
	var row consoleRow
	for _, p := range built.Panels {
		converted, err := forConsole(p.Panel)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", *p.Panel.Title, err)
		}
		row.Panels = append(row.Panels, converted)
	}
	text, err := json.Marshal(struct {
		Title string       `json:"title"`
		Tags  []string     `json:"tags"`
		Rows  []consoleRow `json:"rows"`
	}{*built.Title, built.Tags, []consoleRow{row}})
	return append(text, '\n'), err
}

// The console would expand $__interval within $__interval_ms. Its shortest interval is 5 minutes.
var oneCluster = strings.NewReplacer(`cluster=~"$cluster", `, "", `{cluster=~"$cluster"}`, "", "{{cluster}} ", "", "$__interval_ms / 1000", "5 * 60")

func forConsole(p *dashboard.Panel) (consolePanel, error) {
	c := consolePanel{ID: int(*p.Id), Title: *p.Title, Span: int(p.GridPos.W / 2)}
	for _, target := range p.Targets {
		q := target.(prometheus.Dataquery)
		c.Targets = append(c.Targets, consoleTarget{*q.RefId, oneCluster.Replace(q.Expr), strings.TrimSpace(oneCluster.Replace(*q.LegendFormat))})
	}
	first, defaults := &c.Targets[0], p.FieldConfig.Defaults
	switch p.Type {
	case "stat":
		c.Type, c.Decimals, first.LegendFormat = "singlestat", new(0), ""
		c.ValueMaps = []valueMap{{"=", "null", *defaults.NoValue}}
		for i, s := range statesIn(defaults.Mappings) {
			c.ValueMaps = append(c.ValueMaps, valueMap{"=", strconv.Itoa(i), s.text})
			c.colorFrom(float64(i), s.color)
		}
		for _, step := range ptr.Deref(defaults.Thresholds, dashboard.ThresholdsConfig{}).Steps {
			c.colorFrom(ptr.Deref(step.Value, 0), step.Color)
		}
	case "timeseries":
		c.Type, c.Legend.Show, c.Axes = "graph", true, []axis{{consoleUnit(*defaults.Unit)}}
	case "state-timeline":
		// Each thing is a band of height 1, which changes its colour with its state.
		c.Type, c.Legend.Show, c.Axes, c.Stack = "graph", true, []axis{{consoleUnit("")}}, true
		first.Expr = stateAsLabel(first.Expr, statesIn(defaults.Mappings))
		first.LegendFormat = strings.TrimSpace(first.LegendFormat + " {{state}}")
	case "table":
		c.Type, first.LegendFormat = "table", ""
		c.addColumns(p)
	default:
		return c, fmt.Errorf("the console has nothing for a %s", p.Type)
	}
	return c, nil
}

// colorFrom allows for a value having to exceed its threshold. A colour that the console does not know, such as our grey, is drawn plain.
func (c *consolePanel) colorFrom(value float64, color string) {
	c.Options.FieldOptions.Thresholds = append(c.Options.FieldOptions.Thresholds, threshold{value - 0.5, color})
}

// addColumns allows for a table of the console mapping no value to text.
func (c *consolePanel) addColumns(p *dashboard.Panel) {
	first := &c.Targets[0]
	for _, column := range columnsOf(p) {
		style := columnStyle{Pattern: column.field, Alias: column.title, Type: "string"}
		switch {
		case column.field == "cluster":
			continue
		case column.states != nil:
			first.Expr, style.Pattern = stateAsLabel(first.Expr, column.states), "state"
		case column.isValue():
			style.Pattern, style.Type, style.Unit, style.Decimals = "Value #"+first.RefID, "number", consoleUnit(column.unit), new(0)
		}
		c.Styles = append(c.Styles, style)
	}
}

func consoleUnit(unit string) string {
	if unit == "percentunit" || unit == "s" {
		return unit
	}
	return "short"
}
