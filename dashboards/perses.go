package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/table"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"
	"k8s.io/utils/ptr"

	"github.com/outrigger/outrigger/internal/sys/words"
)

// persesColors stand for Grafana's names. White text can be read on each, and each on white.
var persesColors = map[string]string{
	good: "#2e7d32", busy: "#1f60c4", notice: "#a67c00", warning: "#d35f00", bad: "#c62828", unknown: "#757575",
	"light-green": "#5a9e4b", "light-blue": "#4a8fd4", "dark-blue": "#143d80", "purple": "#8f3bb8", "light-grey": "#d9d9d9",
}

const (
	// Perses draws a timeline as cells with white borders, of which a few hundred leave nothing to see.
	persesRange, cellLength = "3h", "2m"
	// It rounds the present down to a step.
	instantStep = "5s"
)

var persesUnits = map[string]string{"s": "seconds", "percentunit": "percent-decimal", "reqps": "requests/sec"}

// renderForPerses gives the board's spec on one line. It names no data source, so the project's default is used.
func (b board) renderForPerses() ([]byte, error) {
	built, err := b.build()
	if err != nil {
		return nil, err
	}
	cluster := listVariable{
		Name: "cluster", Display: display{"Cluster", clusterHint}, DefaultValue: "$__all", AllowAllValue: true, AllowMultiple: true, CustomAllValue: ".*",
		Plugin: plugin[labelValues]{"PrometheusLabelValuesVariable", labelValues{"cluster", []string{clusterSeries}}},
	}
	out := persesBoard{
		Display: display{*built.Title, b.description}, Duration: persesRange, RefreshInterval: *built.Refresh,
		Variables: []plugin[listVariable]{{"ListVariable", cluster}}, Panels: map[string]plugin[*persesPanel]{},
	}
	var layout grid
	for _, p := range built.Panels {
		converted, err := forPerses(p.Panel)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", *p.Panel.Title, err)
		}
		key, at := fmt.Sprintf("p%02d", *p.Panel.Id), p.Panel.GridPos
		item := gridItem{X: at.X, Y: at.Y, Width: at.W, Height: at.H}
		item.Content.Ref = "#/spec/panels/" + key
		out.Panels[key], layout.Items = plugin[*persesPanel]{"Panel", converted}, append(layout.Items, item)
	}
	out.Layouts = []plugin[grid]{{"Grid", layout}}
	text, err := json.Marshal(out)
	return append(text, '\n'), err
}

func forPerses(p *dashboard.Panel) (*persesPanel, error) {
	c := &persesPanel{Display: display{*p.Title, *p.Description}}
	for _, target := range p.Targets {
		q := target.(prometheus.Dataquery)
		spec := promQuery{Query: q.Expr, MinStep: instantStep}
		if *q.Range {
			spec.SeriesNameFormat, spec.MinStep = strings.TrimSpace(*q.LegendFormat), minStep
		}
		c.Queries = append(c.Queries, plugin[persesQuery]{"TimeSeriesQuery", persesQuery{plugin[promQuery]{"PrometheusTimeSeriesQuery", spec}}})
	}
	switch p.Type {
	case "stat":
		c.asStat(p.FieldConfig.Defaults)
	case "timeseries":
		c.asGraph(p.FieldConfig.Defaults)
	case "state-timeline":
		c.asHistory(p.FieldConfig.Defaults)
	case "table":
		c.asTable(p)
	default:
		return nil, fmt.Errorf("Perses has nothing for a %s", p.Type) //nolint:staticcheck // It is a name.
	}
	return c, nil
}

func (c *persesPanel) query(i int) *promQuery { return &c.Queries[i].Spec.Plugin.Spec }

// orElse makes up for Perses having no text for an empty panel.
func (c *persesPanel) orElse(value, label, text string) {
	c.query(0).Query = "(" + c.query(0).Query + ") or on () " + labelled("vector("+value+")", label, text)
}

func unitOf(grafanas string) string { return cmp.Or(persesUnits[grafanas], "decimal") }

func persesStates(states []state) (mapped []plugin[persesState]) {
	for i, s := range states {
		m := persesState{Value: strconv.Itoa(i)}
		m.Result.Value, m.Result.Color = s.text, persesColors[s.color]
		mapped = append(mapped, plugin[persesState]{"Value", m})
	}
	return mapped
}

func (c *persesPanel) asStat(field dashboard.FieldConfig) {
	spec := chart{
		Calculation: "last", ValueFontSize: 36, Format: format{unitOf(""), new(0)},
		Thresholds: persesThresholds{DefaultColor: persesColors[unknown]}, Mappings: persesStates(statesIn(field.Mappings)),
	}
	for _, step := range ptr.Deref(field.Thresholds, dashboard.ThresholdsConfig{}).Steps {
		spec.Thresholds.Steps = append(spec.Thresholds.Steps, threshold{ptr.Deref(step.Value, 0), persesColors[step.Color]})
	}
	empty := persesState{Value: "-1"}
	empty.Result.Value, empty.Result.Color = *field.NoValue, persesColors[unknown]
	spec.Mappings = append(spec.Mappings, plugin[persesState]{"Value", empty})
	c.orElse(empty.Value, "state", empty.Result.Value)
	// Perses asks for the whole range, and would go on showing the last value of a source that has died.
	c.query(0).Query = "last_over_time((" + c.query(0).Query + ")[1s:1s] @ end())"
	c.Plugin = plugin[chart]{"StatChart", spec}
}

func (c *persesPanel) asGraph(field dashboard.FieldConfig) {
	var spec chart
	spec.Legend.Position = "bottom"
	spec.YAxis.Format, spec.YAxis.Min, spec.YAxis.Max = format{Unit: unitOf(*field.Unit)}, field.Min, field.Max
	if ptr.Deref(field.Custom.(*timeseries.FieldConfig).DrawStyle, "") == common.GraphDrawStyleBars {
		spec.Visual.Display = "bar"
	}
	c.Plugin = plugin[chart]{"TimeSeriesChart", spec}
}

// asHistory gives each state of a thing a lane with its name, since Perses writes no text on the bars.
func (c *persesPanel) asHistory(field dashboard.FieldConfig) {
	q, states := c.query(0), statesIn(field.Mappings)
	// The lane's value is still its state's index, which gives the colour.
	lanes := indexAsLabel(q.Query) + " * on (state) group_left () (" + indexes(len(states)) + ")"
	lanes = `label_replace(` + nameStates(lanes, states) + `, "state", "· $1", "state", "(.*)")`
	*q = promQuery{strings.ReplaceAll(lanes, "$__rate_interval", "$__interval"), q.SeriesNameFormat + " {{state}}", cellLength}
	empty := state{text: ptr.Deref(field.NoValue, noData), color: "light-grey"}
	c.orElse(strconv.Itoa(len(states)), "state", empty.text)
	c.Plugin = plugin[chart]{"StatusHistoryChart", chart{Mappings: persesStates(append(states, empty))}}
}

func indexes(count int) string {
	each := make([]string, count)
	for i := range each {
		each[i] = labelled(fmt.Sprintf("vector(%d)", i), "state", strconv.Itoa(i))
	}
	return or(each...)
}

func (c *persesPanel) asTable(p *dashboard.Panel) {
	spec, several := chart{Density: "compact"}, len(c.Queries) > 1
	hide := func(name string) {
		spec.ColumnSettings = append(spec.ColumnSettings, columnSetting{Name: name, Hide: true})
	}
	columns, asked := columnsOf(p), 0
	for _, column := range columns {
		setting := columnSetting{Name: column.field, Header: column.title, Width: column.width, EnableSorting: true}
		if column.isValue() {
			// Perses numbers the fields of a table that has several queries.
			suffix := ""
			if asked++; several {
				suffix = fmt.Sprint(" #", asked)
			}
			setting.Name, setting.Format = "value"+suffix, format{unitOf(column.unit), new(column.decimals)}
			if q := c.query(asked - 1); column.states != nil {
				hide(setting.Name)
				q.Query, setting.Name, setting.Format = stateAsLabel(q.Query, column.states), "state"+suffix, format{}
			}
		}
		for _, order := range p.Options.(*table.Options).SortBy {
			if order.DisplayName == column.title {
				setting.Sort = words.Either(*order.Desc, "desc", "asc")
			}
		}
		spec.ColumnSettings = append(spec.ColumnSettings, setting)
		spec.addCells(column)
	}
	if hide("timestamp"); asked == 0 {
		hide("value")
	}
	if several {
		spec.Transforms = []plugin[transform]{{"MergeIndexedColumns", transform{Column: "cluster"}}, {"JoinByColumnValue", transform{Columns: []string{"cluster"}}}}
	} else {
		widest := slices.MaxFunc(columns[1:len(layoutOf(p).labels)+1], func(a, b column) int { return cmp.Compare(a.width, b.width) })
		c.orElse("NaN", widest.field, *p.FieldConfig.Defaults.NoValue)
		spec.CellSettings = append(spec.CellSettings, cellSetting{Condition: plugin[cellValue]{"Misc", cellValue{"NaN"}}, Text: "-"})
	}
	c.Plugin = plugin[chart]{"Table", spec}
}

// addCells relies on a text meaning the same in every column of a table.
func (spec *chart) addCells(c column) {
	words := map[string]dashboard.ValueMappingResult{}
	maps.Copy(words, c.words)
	for _, s := range c.states {
		words[s.text] = dashboard.ValueMappingResult{Color: new(s.color)}
	}
	for _, value := range slices.Sorted(maps.Keys(words)) {
		cell := cellSetting{Condition: plugin[cellValue]{"Value", cellValue{value}}, Text: ptr.Deref(words[value].Text, "")}
		if color := words[value].Color; color != nil {
			cell.TextColor, cell.BackgroundColor = "#ffffff", persesColors[*color]
		}
		spec.CellSettings = append(spec.CellSettings, cell)
	}
}
