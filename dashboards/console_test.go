package main

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The rules are those of OpenShift's monitoring plugin, which drops without a word what breaks them.
func TestConsoleDrawsEveryPanel(t *testing.T) {
	units := []string{"percentunit", "bytes", "Bytes", "bps", "Bps", "pps", "ms", "s", "short"}
	variable := regexp.MustCompile(`\$[^\d]\w*`)
	for _, b := range siteBoards {
		text, err := b.renderForConsole()
		if err != nil {
			t.Fatal(err)
		}
		var model struct {
			Title string
			Rows  []struct{ Panels []consolePanel }
		}
		if err := json.Unmarshal(text, &model); err != nil {
			t.Fatal(err)
		}
		if model.Title == "" || len(model.Rows[0].Panels) != len(b.panels) || strings.Contains(string(text), `"datasource"`) {
			t.Errorf("%s lacks its title or a panel, or names a data source", b.name)
		}
		ids := map[int]bool{}
		for _, p := range model.Rows[0].Panels {
			require := func(holds bool, rule string) {
				if !holds {
					t.Errorf("%s/%s: %s", b.name, p.Title, rule)
				}
			}
			require(!ids[p.ID] && p.Title != "" && p.Span >= 1 && p.Span <= 12, "it needs an id of its own, a title, and a span from 1 to 12")
			ids[p.ID] = true
			for _, q := range p.Targets {
				for _, name := range variable.FindAllString(q.Expr, -1) {
					require(name == "$__range" || name == "$__rate_interval", name+" would not be expanded, or would match no cluster")
				}
				// OpenShift's router takes 24 KiB of headers, cookies included.
				require(len(url.QueryEscape(q.Expr)) < 18<<10, "the query is too long for a URL")
				require(!strings.Contains(q.LegendFormat, "cluster"), "the legend names a label that may be absent")
			}
			switch p.Type {
			case "graph":
				require(len(p.Axes) > 0 && slices.Contains(units, p.Axes[0].Format), "its unit is unknown")
			case "singlestat":
				steps := p.Options.FieldOptions.Thresholds
				require(len(p.Targets) == 1 && p.ValueMaps[0].Value == "null" && p.ValueMaps[0].Text != "", "it shows one query, and must say when that is empty")
				for i, step := range steps {
					require(step.Value == float64(i)-0.5, "each whole number must exceed its own threshold and no other")
				}
				require(len(steps) > 1, "it has no colours")
			case "table":
				require(len(p.Styles) > 0, "a table needs styles")
				for _, s := range p.Styles {
					require(s.Alias != "" && !strings.HasPrefix(s.Pattern, "/"), s.Pattern+" would be dropped")
					require(s.Type == "string" || s.Pattern == "Value #A" && slices.Contains(units, s.Unit) && s.Decimals != nil, s.Pattern+" is neither a label nor a value")
				}
			default:
				require(false, "the console skips a "+p.Type)
			}
		}
	}
}
