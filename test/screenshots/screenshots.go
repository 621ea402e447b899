// Package screenshots draws the Perses boards in Chromium, from a Prometheus that has watched the demo. `make screenshots` runs it.
package screenshots

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/test/stack"
)

// Each board but the first has the name of the collector that it shows.
var boards = []string{"fleet", "pacemaker", "pools", "routers", "workloads"}

// panel is what the board's source says of one.
type panel struct {
	Title       string
	FieldConfig struct{ Defaults struct{ NoValue string } }
}

// drawing is what the browser has seen.
type drawing struct {
	Errors []string
	Panels []struct {
		Text   string
		Failed bool
	}
}

// Draw writes a picture of every board in every scene into dir, and fails for each that is wrong.
func Draw(t stack.T, p *stack.Prometheus, began time.Time, dir string) {
	stack.Must(t, os.RemoveAll(dir))
	server, browser := startServer(t, p), startBrowser(t)
	scenes := findScenes(t, p, began)
	if !slices.ContainsFunc(scenes, func(s scene) bool { return s.name == healthy }) || !slices.ContainsFunc(scenes, func(s scene) bool { return s.name != healthy }) {
		t.Fatalf("the scenes are %v, and must show health and faults", scenes)
	}
	for _, s := range scenes {
		t.Logf("%s: %s", s.site, s.name)
		for _, board := range boards {
			var source struct{ Panels []panel }
			stack.Must(t, json.Unmarshal([]byte(stack.ReadFile(t, "dashboards/"+board+".json")), &source))
			url := fmt.Sprintf("%s/%s?end=%d&start=%d&var-cluster=%s", server.URL, board, s.at.UnixMilli(), s.since.UnixMilli(), s.site)
			if board == boards[0] {
				url = fmt.Sprintf("%s/%s?end=%d&start=%d", server.URL, board, s.at.UnixMilli(), began.UnixMilli())
			}
			file := filepath.Join(dir, s.id(), board+".png")
			drawn := browser(url, file, len(source.Panels))
			for _, fault := range s.faultsOf(board, source.Panels, drawn, server.take()) {
				t.Errorf("%s: %s", file, fault)
			}
		}
	}
	t.Logf("%d pictures are in %s", len(scenes)*len(boards), dir)
}

func startBrowser(t stack.T) func(url, file string, panels int) drawing {
	chromium, err := exec.LookPath("chromium")
	stack.Must(t, err)
	node := exec.CommandContext(t.Context(), "node", stack.Path(t, ".tools/viewer/draw.js"), chromium)
	node.Stderr = os.Stderr
	requests, err := node.StdinPipe()
	stack.Must(t, err)
	output, err := node.StdoutPipe()
	stack.Must(t, err)
	stack.Must(t, node.Start())
	t.Cleanup(func() {
		requests.Close()
		_ = node.Wait() // it has said why, if it failed
	})
	answers := json.NewDecoder(bufio.NewReader(output))
	return func(url, file string, panels int) (d drawing) {
		_, err := fmt.Fprintf(requests, `{"url": %q, "file": %q, "panels": %d}`+"\n", url, file, panels)
		stack.Must(t, err)
		stack.Must(t, answers.Decode(&d))
		return d
	}
}

// faultsOf lets a panel be empty only if it has words for that, or if the site lacks the board's collector.
func (s scene) faultsOf(board string, panels []panel, drawn drawing, answers map[string][]model.Metric) []string {
	faults := drawn.Errors
	if len(drawn.Panels) != len(panels) {
		return append(faults, fmt.Sprintf("%d of %d panels were drawn", len(drawn.Panels), len(panels)))
	}
	for i, p := range panels {
		series := answers[fmt.Sprintf("p%02d", i+1)]
		hasWords := p.FieldConfig.Defaults.NoValue != "" && p.FieldConfig.Defaults.NoValue != "No data"
		isData := func(m model.Metric) bool { return !strings.Contains(m.String(), "No data") }
		switch {
		case drawn.Panels[i].Failed:
			faults = append(faults, fmt.Sprintf("the panel failed: %q", drawn.Panels[i].Text))
		case !hasWords && !slices.ContainsFunc(series, isData) && (board == boards[0] || slices.Contains(s.collectors, board)):
			faults = append(faults, p.Title+" has no data")
		case p.Title == "What is wrong":
			faults = append(faults, s.unsaid(series, drawn.Panels[i].Text, board == boards[0])...)
		}
	}
	return faults
}

// unsaid compares the table with what `outrigger check` would say. A long table has drawn only its first rows.
func (s scene) unsaid(rows []model.Metric, text string, otherSites bool) (faults []string) {
	var want []string
	for _, f := range s.faults {
		want = append(want, f.Sentence())
	}
	if len(want) == 0 && !otherSites {
		want = []string{"No known fault"}
	}
	for _, sentence := range want {
		if !slices.ContainsFunc(rows, func(m model.Metric) bool { return string(m["what"]) == sentence }) {
			faults = append(faults, fmt.Sprintf("no row says %q: %v", sentence, rows))
		}
	}
	if !slices.ContainsFunc(rows, func(m model.Metric) bool { return strings.Contains(text, string(m["what"])) }) {
		faults = append(faults, fmt.Sprintf("none of the rows was drawn: %q", text))
	}
	return faults
}
