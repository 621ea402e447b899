package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/table"
)

// organize is the options of Grafana's transformation of that name.
type organize struct {
	Exclude map[string]bool   `json:"excludeByName"`
	Order   map[string]int    `json:"indexByName"`
	Rename  map[string]string `json:"renameByName"`
	labels  []string
	// widths are in pixels, by the column's title. Other columns share the rest.
	widths map[string]int
}

// labelWidths is for labels whose values are much longer or shorter than others.
var labelWidths = map[string]int{"cluster": 110, "alertname": 320, "workload": 280, "because": 480, "severity": 90, "name": 120, "certain": 70, "event": 100}

func columns(labels ...string) organize {
	o := organize{Exclude: map[string]bool{"Time": true}, Order: map[string]int{"cluster": 0}, Rename: map[string]string{}, labels: labels, widths: map[string]int{}}
	for _, label := range labels {
		o.Order[label] = len(o.Order)
	}
	for label, width := range labelWidths {
		if _, shown := o.Order[label]; shown {
			o.widths[label] = width
		}
	}
	return o
}

func (o organize) value(field, title string) organize {
	o.Order[field], o.Rename[field] = len(o.Order), title
	return o
}

func (o organize) heading(label, title string, width int) organize {
	o.Rename[label], o.widths[title] = title, width
	return o
}

func (o organize) titleOf(field string) string { return cmp.Or(o.Rename[field], field) }

func (o organize) transformation() dashboard.DataTransformerConfig {
	return dashboard.DataTransformerConfig{Id: "organize", Options: o}
}

func rows(expr string) *prometheus.DataqueryBuilder {
	return query(expr).Instant().Format(prometheus.PromQueryFormatTable).LegendFormat("__auto")
}

// tablePanel links each cluster's name to its dashboards.
func tablePanel(title, description string) *table.PanelBuilder {
	type link struct {
		Title string `json:"title"`
		URL   string `json:"url"`
	}
	to := func(title, board string) link {
		return link{title, fmt.Sprintf("/d/%s?${datasource:queryparam}&var-cluster=${__value.text:percentencode}&${__url_time_range}", uid(board))}
	}
	links := []link{to("Pacemaker", "pacemaker"), to("Pools and rollouts", "pools"), to("Routers and remediation", "routers"), to("Workloads", "workloads")}
	return table.NewPanelBuilder().Title(title).Description(description).Datasource(datasource).Span(12).Height(panelHeight).
		Filterable(true).Footer(common.NewTableFooterOptionsBuilder().Show(false).Reducer([]string{})).ColorScheme(neutral()).
		OverrideByName("cluster", []dashboard.DynamicConfigValue{{Id: "links", Value: links}})
}

// listPanel shows labels, and no value.
func listPanel(title, description, whenEmpty, expr string, labels ...string) *table.PanelBuilder {
	shown := columns(labels...)
	shown.Exclude["Value"] = true
	return labelTable(title, description, shown).Unit("string").NoValue(whenEmpty).WithTarget(rows(by("group", expr, labels...)))
}

// labelTable keeps the text for an empty table out of its rows, where Grafana would put it for each label that one lacks.
func labelTable(title, description string, shown organize) *table.PanelBuilder {
	titles := []string{"cluster"}
	for _, label := range shown.labels {
		titles = append(titles, shown.titleOf(label))
	}
	t := tablePanel(title, description).WithTransformation(shown.transformation()).
		OverrideByRegexp("/^("+strings.Join(titles, "|")+")$/", []dashboard.DynamicConfigValue{{Id: "noValue", Value: "-"}})
	for _, column := range slices.Sorted(maps.Keys(shown.widths)) {
		t.OverrideByName(column, []dashboard.DynamicConfigValue{{Id: "custom.width", Value: shown.widths[column]}})
	}
	return t
}

// valuePanel shows labels and a value, which has the given properties. The first is its unit or its states.
func valuePanel(title, description, column string, properties []dashboard.DynamicConfigValue, expr string, labels ...string) *table.PanelBuilder {
	return labelTable(title, description, columns(labels...).value("Value", column)).WithTarget(rows(by("max", expr, labels...))).OverrideByName(column, properties)
}

func unit(name string) []dashboard.DynamicConfigValue {
	return []dashboard.DynamicConfigValue{{Id: "unit", Value: name}}
}

// stateCells colours a column by its states.
func stateCells(states []state) []dashboard.DynamicConfigValue {
	return colouredCells(mappings(states))
}

// wordCells colours a label that holds a state's text.
func wordCells(states ...state) []dashboard.DynamicConfigValue {
	options := map[string]dashboard.ValueMappingResult{}
	for _, s := range states {
		options[s.text] = dashboard.ValueMappingResult{Color: new(s.color)}
	}
	return colouredCells(valueMappings(options))
}

func colouredCells(colours []dashboard.ValueMapping) []dashboard.DynamicConfigValue {
	return []dashboard.DynamicConfigValue{
		{Id: "mappings", Value: colours},
		{Id: "custom.cellOptions", Value: map[string]string{"type": "color-background"}},
	}
}
