package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestCommittedJSONIsCurrent(t *testing.T) {
	if files, _ := filepath.Glob("*.json"); len(files) != len(boards) {
		t.Errorf("there are %d dashboards, and the files %v", len(boards), files)
	}
	for _, b := range boards {
		committed, err := os.ReadFile(b.file())
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(committed, rendered(t, b)) {
			t.Errorf("%s is out of date: run go generate ./dashboards", b.file())
		}
	}
}

func rendered(t *testing.T, b board) []byte {
	t.Helper()
	text, err := b.render()
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestPanelsFollowTheConventions(t *testing.T) {
	type source struct{ UID string }
	type rectangle struct{ X, Y, W, H int }
	for _, b := range boards {
		var model struct {
			Panels []struct {
				Type, Title, Description string
				Datasource               source
				GridPos                  rectangle
				FieldConfig              struct{ Defaults struct{ Unit string } }
				Targets                  []struct {
					RefID          string
					Instant, Range bool
					Datasource     source
				}
			}
		}
		if err := json.Unmarshal(rendered(t, b), &model); err != nil {
			t.Fatal(err)
		}
		var placed []rectangle
		for _, p := range model.Panels {
			name, at := b.name+"/"+p.Title, p.GridPos
			if p.Title == "" || p.Description == "" || len(p.Targets) == 0 || p.Datasource.UID != "${datasource}" {
				t.Errorf("%s lacks a title, description, query or the data source variable", name)
			}
			if p.Type == "timeseries" && p.FieldConfig.Defaults.Unit == "" {
				t.Errorf("%s has no unit", name)
			}
			if at.X+at.W > 24 || slices.ContainsFunc(placed, func(o rectangle) bool {
				return at.X < o.X+o.W && o.X < at.X+at.W && at.Y < o.Y+o.H && o.Y < at.Y+at.H
			}) {
				t.Errorf("%s at %+v overlaps a panel or the edge", name, at)
			}
			placed = append(placed, at)
			refs := map[string]bool{}
			for _, q := range p.Targets {
				// A stat over a range would go on showing the last value of a source that has died.
				instant := p.Type == "stat" || p.Type == "table"
				if refs[q.RefID] || q.Instant != instant || q.Range == instant || q.Datasource != p.Datasource {
					t.Errorf("%s has the query %+v", name, q)
				}
				refs[q.RefID] = true
			}
		}
	}
}

func TestLinksLeadToOurDashboards(t *testing.T) {
	for _, b := range boards {
		links := regexp.MustCompile(`"/d/([^?"]+)`).FindAllSubmatch(rendered(t, b), -1)
		if len(links) == 0 {
			t.Errorf("%s has no links", b.name)
		}
		for _, link := range links {
			if !slices.ContainsFunc(boards, func(o board) bool { return uid(o.name) == string(link[1]) }) {
				t.Errorf("%s links to %s", b.name, link[1])
			}
		}
	}
}

func TestSiteBoardsOpenWithTheAnswers(t *testing.T) {
	type grafanaPanel struct {
		Title       string
		FieldConfig struct {
			Defaults  struct{ NoValue string }
			Overrides []struct {
				Matcher    struct{ Options string }
				Properties []struct{ ID string }
			}
		}
		Transformations []struct{ Options organize }
	}
	for _, b := range siteBoards {
		var model struct{ Panels []grafanaPanel }
		if err := json.Unmarshal(rendered(t, b), &model); err != nil {
			t.Fatal(err)
		}
		for i, want := range []string{"Can lose a node", "Degraded", "May upgrade", "What is wrong"} {
			if got := model.Panels[i].Title; got != want {
				t.Errorf("panel %d of %s is %q, want %q", i, b.name, got, want)
			}
		}
		// A fault's row lacks most labels, and must not read "No known fault" there.
		why, dashes := model.Panels[3], ""
		for _, o := range why.FieldConfig.Overrides {
			if o.Properties[0].ID == "noValue" {
				dashes = strings.Trim(o.Matcher.Options, "/")
			}
		}
		layout := why.Transformations[0].Options
		for column := range layout.Order {
			if column != "Value" && (dashes == "" || !regexp.MustCompile(dashes).MatchString(layout.titleOf(column))) {
				t.Errorf("an empty %s on %s reads %q", column, b.name, why.FieldConfig.Defaults.NoValue)
			}
		}
	}
}

func TestAnEmptyPanelDoesNotSayThatAllIsWell(t *testing.T) {
	admitsDoubt := regexp.MustCompile(`^$|No data|reported|read|forecast|known|watched|No remediator`)
	for _, b := range boards {
		var model struct {
			Panels []struct {
				Title       string
				FieldConfig struct{ Defaults struct{ NoValue string } }
				Targets     []struct{ Expr string }
			}
		}
		if err := json.Unmarshal(rendered(t, b), &model); err != nil {
			t.Fatal(err)
		}
		for _, p := range model.Panels {
			// Prometheus's own series are there even while no exporter answers.
			if text := p.FieldConfig.Defaults.NoValue; strings.Contains(p.Targets[0].Expr, "outrigger_") && !admitsDoubt.MatchString(text) {
				t.Errorf("%s/%s reads %q while its exporter is down", b.name, p.Title, text)
			}
		}
	}
}
