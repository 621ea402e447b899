package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/api"
	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/test/stack"
)

// dashboardQueries is what the committed dashboards ask, by "dashboard/panel/refId". A second panel of one title has a "+" after it.
type dashboardQueries struct {
	panels    map[string]dashboardTarget
	variables []string
}

type dashboardTarget struct {
	RefID, Expr, LegendFormat string
	Range                     bool
	// Console marks a query of OpenShift's console.
	Console bool
}

func readDashboards(t *testing.T) dashboardQueries {
	t.Helper()
	files, err := filepath.Glob(stack.Path(t, "dashboards/*.json"))
	if len(files) == 0 {
		t.Fatalf("found no dashboards: %v", err)
	}
	queries := dashboardQueries{panels: map[string]dashboardTarget{}}
	for _, file := range files {
		var board struct {
			Templating struct {
				List []struct{ Type, Query string }
			}
			Panels []struct {
				Title   string
				Targets []dashboardTarget
			}
		}
		text, err := os.ReadFile(file)
		stack.Must(t, err)
		stack.Must(t, json.Unmarshal(text, &board))
		for _, variable := range board.Templating.List {
			if variable.Type == "query" {
				queries.variables = append(queries.variables, variable.Query)
			}
		}
		for _, panel := range board.Panels {
			for _, target := range panel.Targets {
				name := strings.TrimSuffix(filepath.Base(file), ".json") + "/" + panel.Title + "/" + target.RefID
				for queries.panels[name].Expr != "" {
					name += "+"
				}
				queries.panels[name] = target
			}
		}
	}
	readConsoleBoards(t, queries)
	return queries
}

// readConsoleBoards adds their queries as "console/dashboard/panel/refId".
func readConsoleBoards(t *testing.T, queries dashboardQueries) {
	t.Helper()
	files, _ := filepath.Glob(stack.Path(t, "deploy/chart/files/console/*.json"))
	for _, file := range files {
		var board struct {
			Rows []struct {
				Panels []struct {
					Title, Type string
					Targets     []dashboardTarget
				}
			}
		}
		text, err := os.ReadFile(file)
		stack.Must(t, err)
		stack.Must(t, json.Unmarshal(text, &board))
		for _, panel := range board.Rows[0].Panels {
			for _, target := range panel.Targets {
				target.Console, target.Range = true, panel.Type == "graph"
				target.Expr = strings.ReplaceAll(target.Expr, "$__rate_interval", "5m")
				queries.panels["console/"+strings.TrimSuffix(filepath.Base(file), ".json")+"/"+panel.Title+"/"+target.RefID] = target
			}
		}
	}
}

// grafana stands in for Grafana: it fills in the variables and sends the queries.
type grafana struct {
	dashboardQueries
	t          *testing.T
	prometheus *stack.Prometheus
	api        v1.API
	// cluster is the label's value, or empty where there is none.
	cluster string
	began   time.Time
}

func newGrafana(t *testing.T, cluster string) *grafana {
	return grafanaOn(t, stack.StartPrometheus(t, stack.PrometheusOptions{}), cluster)
}

func grafanaOn(t *testing.T, p *stack.Prometheus, cluster string) *grafana {
	client, err := api.NewClient(api.Config{Address: p.URL})
	stack.Must(t, err)
	return &grafana{readDashboards(t), t, p, v1.NewAPI(client), cluster, time.Now()}
}

// fill speeds up the query as the rules are sped up. Without a label, the cluster variable stands at All.
func (g *grafana) fill(expr string) string {
	cluster := g.cluster
	if cluster == "" {
		cluster = ".*"
	}
	return g.prometheus.Speedup.Rules(strings.NewReplacer("$cluster", cluster, "$__rate_interval", "2m", "$__range_s", "(360 * 60)", "$__range", "6h", "$__interval_ms", "1000").Replace(expr))
}

// ask returns the series that have a number, as a panel would show them at a time or up to it.
func (g *grafana) ask(target dashboardTarget, at time.Time) model.Vector {
	g.t.Helper()
	var shown model.Vector
	if target.Range {
		result, _, _, err := g.api.QueryRange(g.t.Context(), g.fill(target.Expr), v1.Range{Start: g.began, End: at, Step: time.Second})
		stack.Must(g.t, err)
		for _, series := range result.(model.Matrix) {
			for _, sample := range series.Values {
				shown = append(shown, &model.Sample{Metric: series.Metric, Value: sample.Value})
			}
		}
	} else {
		result, _, _, err := g.api.Query(g.t.Context(), g.fill(target.Expr), at)
		stack.Must(g.t, err)
		shown = result.(model.Vector)
	}
	return slices.DeleteFunc(shown, func(s *model.Sample) bool { return math.IsNaN(float64(s.Value)) })
}

// shows holds when a panel now has this value, and no other.
func (g *grafana) shows(panel string, want float64) stack.Check {
	return func() error {
		shown := g.ask(dashboardTarget{Expr: g.panels[panel].Expr}, time.Now())
		if len(shown) != 1 || float64(shown[0].Value) != want {
			return fmt.Errorf("%s of cluster %q shows %v, want %v", panel, g.cluster, shown, want)
		}
		return nil
	}
}

// lists holds when a table's rows have just these values in some columns, joined by spaces.
func (g *grafana) lists(panel string, columns []model.LabelName, want ...string) stack.Check {
	return func() error {
		var got []string
		for _, row := range g.ask(g.panels[panel], time.Now()) {
			var cells []string
			for _, column := range columns {
				cells = append(cells, string(row.Metric[column]))
			}
			got = append(got, strings.Join(cells, " "))
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), want) {
			return fmt.Errorf("%s lists %q, want %q", panel, got, want)
		}
		return nil
	}
}

var (
	selectorPattern = regexp.MustCompile(`([\w:]+)\{[^{}]*\}`)
	legendPattern   = regexp.MustCompile(`\{\{(\w+)\}\}`)
)

// ofNamedSites are series that a site without a name never has. TestFleetHub shows them on the board.
var ofNamedSites = []string{"outrigger:site_remembered", "outrigger:site_retired", "outrigger:site_silent_since_timestamp_seconds"}

// requireData requires that each query has data at one of the times, and that each selector in it has matched something.
func (g *grafana) requireData(times []time.Time) {
	selectors := map[string]bool{}
	for name, target := range g.panels {
		var shown model.Vector
		for _, at := range slices.Backward(times) {
			if shown = g.ask(target, at); len(shown) > 0 {
				break
			}
		}
		if len(shown) == 0 {
			g.t.Errorf("%s of cluster %q never had data", name, g.cluster)
			continue
		}
		for _, label := range legendPattern.FindAllStringSubmatch(target.LegendFormat, -1) {
			if shown[0].Metric[model.LabelName(label[1])] == "" && label[1] != "cluster" {
				g.t.Errorf("%s lacks the label %s of its legend: %v", name, label[1], shown[0])
			}
		}
		if target.Console {
			if state := string(shown[0].Metric["state"]); state != "" && strings.Trim(state, "0123456789") == "" {
				g.t.Errorf("%s shows a state as the number %s", name, state)
			}
			continue
		}
		for _, match := range selectorPattern.FindAllStringSubmatch(target.Expr, -1) {
			if !slices.Contains(ofNamedSites, match[1]) {
				selectors[match[0]] = true
			}
			if !strings.Contains(strings.ToLower(match[0]), "outrigger") || !strings.Contains(match[0], `cluster=~"$cluster"`) {
				g.t.Errorf("%s: %s is not ours, or ignores the cluster variable", name, match[0])
			}
		}
	}
	// The slowest rule group may not have run yet.
	for selector := range selectors {
		stack.Eventually(g.t, fmt.Sprintf("%s of cluster %q has matched a series", selector, g.cluster), func() error {
			if len(g.ask(dashboardTarget{Expr: "last_over_time(" + selector + "[$__range])"}, time.Now())) == 0 {
				return errors.New("no series has a number")
			}
			return nil
		})
	}
	for _, query := range g.variables {
		parts := regexp.MustCompile(`^label_values\((.+), (\w+)\)$`).FindStringSubmatch(query)
		values, _, _, err := g.api.LabelValues(g.t.Context(), parts[2], []string{parts[1]}, g.began, time.Now())
		if want := "[" + g.cluster + "]"; err != nil || fmt.Sprint([]model.LabelValue(values)) != want {
			g.t.Errorf("%s gives %v, %v; want %s", query, values, err, want)
		}
	}
}
