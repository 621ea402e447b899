// Command dashboards writes the boards of Grafana, of Perses and of OpenShift's console into the chart. The JSON files here are links to the first.
package main

//go:generate go run .

import (
	"encoding/json"
	"errors"
	"log"
	"os"

	"github.com/grafana/grafana-foundation-sdk/go/cog"
	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
)

const (
	tag           = "outrigger"
	clusterSeries = "outrigger:site_expected"
	clusterHint   = "Leave this at All where series have no cluster label."
)

var (
	siteBoards = []board{pacemakerBoard(), poolsBoard(), routersBoard(), workloadsBoard()}
	boards     = append([]board{fleetBoard()}, siteBoards...)

	datasource = common.DataSourceRef{Type: new("prometheus"), Uid: new("${datasource}")}
)

type panel = cog.Builder[dashboard.Panel]

// board is a dashboard. Its panels fill lines of 24 columns from the left.
type board struct {
	name, title, description string
	panels                   []panel
}

func uid(name string) string { return "outrigger-" + name }

func (b board) file() string { return b.name + ".json" }

//nolint:staticcheck // Older Grafanas load only the classic model.
func (b board) build() (dashboard.Dashboard, error) {
	builder := dashboard.NewDashboardBuilder("Outrigger / " + b.title)
	builder.Uid(uid(b.name)).Description(b.description).Tags([]string{tag}).Readonly().
		Time("now-6h", "now").Refresh("1m").Tooltip(dashboard.DashboardCursorSyncCrosshair).
		WithVariable(dashboard.NewDatasourceVariableBuilder("datasource").Label("Data source").Type("prometheus")).
		WithVariable(clusterVariable()).
		Link(dashboard.NewDashboardLinkBuilder("Outrigger").
			Type(dashboard.DashboardLinkTypeDashboards).Tags([]string{tag}).IncludeVars(true).KeepTime(true))
	for _, p := range b.panels {
		builder.WithPanel(p)
	}
	built, err := builder.Build()
	if err != nil {
		return built, err
	}
	built.Links[0].Placement = nil // The builder's default hides the links in a menu.
	for i, p := range built.Panels {
		p.Panel.Id = new(uint32(i + 1))
	}
	return built, nil
}

func (b board) render() ([]byte, error) {
	built, buildErr := b.build()
	text, err := json.MarshalIndent(built, "", "  ")
	return append(text, '\n'), errors.Join(buildErr, err)
}

// clusterVariable's All is a pattern that also matches series with no cluster label.
func clusterVariable() *dashboard.QueryVariableBuilder {
	const query = "label_values(" + clusterSeries + ", cluster)"
	return dashboard.NewQueryVariableBuilder("cluster").Label("Cluster").
		Description(clusterHint).
		Datasource(datasource).Query(dashboard.StringOrMap{String: new(query)}).Definition(query).
		Refresh(dashboard.VariableRefreshOnTimeRangeChanged).Sort(dashboard.VariableSortAlphabeticalAsc).
		Multi(true).IncludeAll(true).AllValue(".*").
		Current(dashboard.VariableOption{
			Text:  dashboard.StringOrArrayOfString{String: new("All")},
			Value: dashboard.StringOrArrayOfString{String: new("$__all")},
		})
}

const grafanaDir, persesDir, consoleDir = "../deploy/chart/files/dashboards/", "../deploy/chart/files/perses/", "../deploy/chart/files/console/"

func main() {
	for _, b := range boards {
		write(grafanaDir+b.file(), b.render)
		write(persesDir+b.file(), b.renderForPerses)
	}
	for _, b := range siteBoards {
		write(consoleDir+b.file(), b.renderForConsole)
	}
}

func write(path string, render func() ([]byte, error)) {
	text, err := render()
	if err == nil {
		err = os.WriteFile(path, text, 0o644)
	}
	if err != nil {
		log.Fatalf("%s: %v", path, err)
	}
}
