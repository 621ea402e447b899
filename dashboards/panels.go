package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/statetimeline"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"
)

// minStep makes $__rate_interval at least 2 minutes, which holds a sample even of rules that run once a minute.
const minStep = "30s"

const (
	noData = "No data"
	// noneReported is for a panel that is also empty while its collector fails, and so cannot say that there is nothing.
	noneReported = "None is reported"
	panelHeight  = 7
)

func query(expr string, labels ...string) *prometheus.DataqueryBuilder {
	// A label that a series lacks is left empty in the legend. The last space keeps Grafana from replacing an empty legend.
	legend := "{{" + strings.Join(append([]string{"cluster"}, labels...), "}} {{") + "}} "
	return prometheus.NewDataqueryBuilder().Datasource(datasource).RefId("A").
		EditorMode(prometheus.QueryEditorModeCode).Expr(expr).LegendFormat(legend).Interval(minStep)
}

func mappings(states []state) []dashboard.ValueMapping {
	options := map[string]dashboard.ValueMappingResult{}
	for i, s := range states {
		options[strconv.Itoa(i)] = dashboard.ValueMappingResult{Text: new(s.text), Color: new(s.color), Index: new(int32(i))}
	}
	return valueMappings(options)
}

// wordMappings shows each value, of pairs, as its text.
func wordMappings(pairs ...string) []dashboard.ValueMapping {
	options := map[string]dashboard.ValueMappingResult{}
	for pair := range slices.Chunk(pairs, 2) {
		options[pair[0]] = dashboard.ValueMappingResult{Text: new(pair[1])}
	}
	return valueMappings(options)
}

func valueMappings(options map[string]dashboard.ValueMappingResult) []dashboard.ValueMapping {
	return []dashboard.ValueMapping{{ValueMap: &dashboard.ValueMap{Type: dashboard.MappingTypeValueToText, Options: options}}}
}

// neutral replaces Grafana's default colour, green, for whatever no mapping covers.
func neutral() *dashboard.FieldColorBuilder {
	return dashboard.NewFieldColorBuilder().Mode(dashboard.FieldColorModeIdFixed).FixedColor(unknown)
}

func statPanel(title, description string) *stat.PanelBuilder {
	return stat.NewPanelBuilder().Title(title).Description(description).Datasource(datasource).Height(3).NoValue(noData).
		Orientation(common.VizOrientationAuto).GraphMode(common.BigValueGraphModeNone).ColorMode(common.BigValueColorModeBackground).
		ReduceOptions(common.NewReduceDataOptionsBuilder().Calcs([]string{"last"}))
}

// stateStat shows the worst state among the chosen clusters.
func stateStat(title, description string, states []state) *stat.PanelBuilder {
	return indexStat(title, description, "max("+worst(states)+")", states)
}

func indexStat(title, description, expr string, states []state) *stat.PanelBuilder {
	return statPanel(title, description).Span(8).ColorScheme(neutral()).Mappings(mappings(states)).TextMode(common.BigValueTextModeValue).WithTarget(query(expr).Instant())
}

// countStat is grey at zero, and takes a colour above.
func countStat(title, description, color, expr string) *stat.PanelBuilder {
	return statPanel(title, description).Unit("none").Decimals(0).TextMode(common.BigValueTextModeValue).WithTarget(query(expr).Instant()).
		ColorScheme(dashboard.NewFieldColorBuilder().Mode(dashboard.FieldColorModeIdThresholds)).
		Thresholds(dashboard.NewThresholdsConfigBuilder().Mode(dashboard.ThresholdsModeAbsolute).
			Steps([]dashboard.Threshold{{Color: unknown}, {Value: new(1.0), Color: color}}))
}

func legend() *common.VizLegendOptionsBuilder {
	return common.NewVizLegendOptionsBuilder().ShowLegend(true).DisplayMode(common.LegendDisplayModeList).Placement(common.LegendPlacementBottom)
}

func tooltip() *common.VizTooltipOptionsBuilder {
	return common.NewVizTooltipOptionsBuilder().Mode(common.TooltipDisplayModeSingle).Sort(common.SortOrderNone)
}

// timelinePanel has a lane for each combination of the labels. States go from best to worst.
// Its colour scheme must not be thresholds, which Grafana would show in place of the mappings.
func timelinePanel(title, description string, states []state, labels ...string) *statetimeline.PanelBuilder {
	return statetimeline.NewPanelBuilder().Title(title).Description(description).Datasource(datasource).Span(12).Height(panelHeight).
		ColorScheme(neutral()).Mappings(mappings(states)).MergeValues(true).NeverSpanNulls().Legend(legend()).Tooltip(tooltip()).
		WithTarget(query(worst(states, labels...), labels...).Range())
}

func graphPanel(title, description, unit string) *timeseries.PanelBuilder {
	return timeseries.NewPanelBuilder().Title(title).Description(description).Datasource(datasource).Span(12).Height(panelHeight).
		Unit(unit).Min(0).Legend(legend()).Tooltip(tooltip()).LineInterpolation(common.LineInterpolationStepAfter)
}

// gauge plots a gauge that several exporters may report.
func gauge(selector string, labels ...string) *prometheus.DataqueryBuilder {
	return query(by("max", fresh(selector), labels...), labels...).Range()
}
