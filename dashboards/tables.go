package main

import (
	"fmt"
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
}

func columns(labels ...string) organize {
	o := organize{Exclude: map[string]bool{"Time": true}, Order: map[string]int{"cluster": 0}, Rename: map[string]string{}, labels: labels}
	for _, label := range labels {
		o.Order[label] = len(o.Order)
	}
	return o
}

func (o organize) value(field, title string) organize {
	o.Order[field], o.Rename[field] = len(o.Order), title
	return o
}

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
	return table.NewPanelBuilder().Title(title).Description(description).Datasource(datasource).Span(12).Height(8).
		Filterable(true).Footer(common.NewTableFooterOptionsBuilder().Show(false).Reducer([]string{})).ColorScheme(neutral()).
		OverrideByName("cluster", []dashboard.DynamicConfigValue{{Id: "links", Value: links}})
}

// listPanel shows labels, and no value.
func listPanel(title, description, whenEmpty, expr string, labels ...string) *table.PanelBuilder {
	shown := columns(labels...)
	shown.Exclude["Value"] = true
	return labelTable(title, description, labels).NoValue(whenEmpty).
		WithTarget(rows(by("group", expr, labels...))).WithTransformation(shown.transformation())
}

// labelTable keeps the text for an empty table out of its rows, where Grafana would put it for each label that one lacks.
func labelTable(title, description string, labels []string) *table.PanelBuilder {
	return tablePanel(title, description).OverrideByRegexp("/^("+strings.Join(append([]string{"cluster"}, labels...), "|")+")$/",
		[]dashboard.DynamicConfigValue{{Id: "noValue", Value: "-"}})
}

// valuePanel shows labels and a value, which has the given properties. The first is its unit or its states.
func valuePanel(title, description, column string, properties []dashboard.DynamicConfigValue, expr string, labels ...string) *table.PanelBuilder {
	return labelTable(title, description, labels).WithTarget(rows(by("max", expr, labels...))).
		WithTransformation(columns(labels...).value("Value", column).transformation()).OverrideByName(column, properties)
}

func unit(name string) []dashboard.DynamicConfigValue {
	return []dashboard.DynamicConfigValue{{Id: "unit", Value: name}}
}

// stateCells colours a column by its states.
func stateCells(states []state) []dashboard.DynamicConfigValue {
	return []dashboard.DynamicConfigValue{
		{Id: "mappings", Value: mappings(states)},
		{Id: "custom.cellOptions", Value: map[string]string{"type": "color-background"}},
	}
}
