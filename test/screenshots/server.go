package screenshots

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/test/stack"
)

const page = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/page.css">
<main style="height: 100vh; display: flex"></main><script type="module" src="/page.js"></script>`

// server has the page, the boards and Prometheus's API at one address, and notes what each panel is told.
type server struct {
	*httptest.Server
	prometheus *stack.Prometheus

	mu sync.Mutex
	// series has the labels of the answers to each panel since the last call of take.
	series map[string][]model.Metric
}

var (
	panelOrQuery = regexp.MustCompile(`"p\d\d":\{|"query":"`)
	panelMark    = regexp.MustCompile(`\A# (p\d\d)\n`)
)

func startServer(t stack.T, p *stack.Prometheus) *server {
	s, mux := &server{prometheus: p, series: map[string][]model.Metric{}}, http.NewServeMux()
	for _, name := range boards {
		spec := s.adapt(stack.ReadFile(t, "deploy/chart/files/perses/"+name+".json"))
		mux.HandleFunc("/"+name, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })
		mux.HandleFunc("/"+name+".json", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, spec) })
	}
	mux.Handle("/", http.FileServer(http.Dir(stack.Path(t, ".tools/viewer/bundle"))))
	mux.HandleFunc("/api/", s.forward)
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

// adapt speeds the queries up as the rules are, and begins each with a comment that names its panel.
func (s *server) adapt(spec string) string {
	panel := ""
	spec = panelOrQuery.ReplaceAllStringFunc(spec, func(match string) string {
		if match != `"query":"` {
			panel = match[1:4]
			return match
		}
		return match + "# " + panel + `\n`
	})
	return strings.NewReplacer(`"minStep":"30s"`, `"minStep":"1s"`, `"minStep":"5s"`, `"minStep":"1s"`, `"minStep":"2m"`, `"minStep":"2s"`,
		"[33ms:1s]", "[1s:1s]").Replace(s.prometheus.Speedup.Rules(spec))
}

func (s *server) forward(w http.ResponseWriter, r *http.Request) {
	mark := panelMark.FindStringSubmatch(r.FormValue("query"))
	response, err := http.Get(s.prometheus.URL + r.URL.Path + "?" + r.Form.Encode())
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer response.Body.Close()
	var body bytes.Buffer
	var answer struct {
		Data struct {
			Result []struct{ Metric model.Metric }
		}
	}
	if json.NewDecoder(io.TeeReader(response.Body, &body)).Decode(&answer) == nil && mark != nil {
		s.mu.Lock()
		for _, series := range answer.Data.Result {
			s.series[mark[1]] = append(s.series[mark[1]], series.Metric)
		}
		s.mu.Unlock()
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(response.StatusCode)
	_, _ = io.Copy(w, io.MultiReader(&body, response.Body)) // the page reports a cut answer
}

func (s *server) take() map[string][]model.Metric {
	s.mu.Lock()
	defer s.mu.Unlock()
	series := s.series
	s.series = map[string][]model.Metric{}
	return series
}
