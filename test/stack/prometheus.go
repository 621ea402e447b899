package stack

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/prometheus/common/model"
)

// Target is something to scrape.
type Target struct {
	Job, Address string
	Labels       Labels
}

// PrometheusOptions may be left empty.
type PrometheusOptions struct {
	// Speedup is DefaultSpeedup unless set. At 1 the rules keep their real durations.
	Speedup Speedup
	// ScrapeInterval is 30 s, sped up, unless set.
	ScrapeInterval time.Duration
	Alertmanager   *Alertmanager
	// RuleFiles are the paths of files to load in place of rules/*.yaml. They are sped up too.
	RuleFiles []string
	// Path is another Prometheus than the oldest that the rules support.
	Path string
	Args []string
}

// Prometheus evaluates the shipped rules.
type Prometheus struct {
	*Process
	URL     string
	Speedup Speedup

	dir     string
	mu      sync.Mutex
	targets []targetGroup
}

type targetGroup struct {
	Targets []string `json:"targets"`
	Labels  Labels   `json:"labels"`
}

const prometheusConfig = `
global: {scrape_interval: %[1]s, scrape_timeout: %[1]s, evaluation_interval: %[2]s}
rule_files: ["rules-*.yaml"]
alerting: {alertmanagers: [{static_configs: [{targets: [%[3]s]}]}]}
scrape_configs:
  - job_name: outrigger
    file_sd_configs: [{files: [targets.json], refresh_interval: 2s}]
`

// StartPrometheus starts a Prometheus with no targets.
func StartPrometheus(t T, options PrometheusOptions) *Prometheus {
	t.Helper()
	address := FreeAddress(t)
	p := &Prometheus{URL: "http://" + address, Speedup: cmp.Or(options.Speedup, DefaultSpeedup), dir: Dir(t, "prometheus-data")}
	p.writeRules(t, options.RuleFiles)
	var alertmanager string
	if options.Alertmanager != nil {
		alertmanager = `"` + options.Alertmanager.Address + `"`
	}
	interval := p.Speedup.interval(30 * time.Second)
	config := fmt.Sprintf(prometheusConfig, model.Duration(cmp.Or(options.ScrapeInterval, interval)), model.Duration(interval), alertmanager)
	if options.Path == "" {
		options.Path = Tool(t, "prometheus")
	}
	p.Process = Start(t, Command{
		Path: options.Path,
		Args: append([]string{
			"--config.file=" + WriteFile(t, p.dir, "prometheus.yml", config), "--storage.tsdb.path=" + p.Storage(),
			"--web.listen-address=" + address, "--rules.alert.resend-delay=5s",
			"--query.lookback-delta=" + model.Duration(p.Speedup.Of(5*time.Minute)).String(),
		}, options.Args...),
		Ready: Answers(p.URL + "/-/ready"),
	})
	return p
}

func (p *Prometheus) writeRules(t T, files []string) {
	t.Helper()
	if files == nil {
		files = RuleFiles(t)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		Must(t, err)
		WriteFile(t, p.dir, "rules-"+filepath.Base(file), p.Speedup.Rules(string(text)))
	}
}

// RuleFiles returns the paths of the shipped rule files.
func RuleFiles(t T) []string {
	t.Helper()
	files, err := filepath.Glob(Path(t, "rules/*.yaml"))
	if len(files) == 0 {
		t.Fatalf("found no rule files: %v", err)
	}
	return files
}

// Storage is the data folder.
func (p *Prometheus) Storage() string { return filepath.Join(p.dir, "data") }

// Scrape adds targets. Prometheus takes up to 5 s to notice them.
func (p *Prometheus) Scrape(targets ...Target) {
	p.t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, target := range targets {
		p.targets = append(p.targets, targetGroup{[]string{target.Address}, with(target.Labels, model.JobLabel, target.Job)})
	}
	WriteFile(p.t, p.dir, "targets.json", toJSON(p.t, p.targets))
}

// StartEmpty starts a stopped Prometheus with all its data lost.
func (p *Prometheus) StartEmpty() {
	p.t.Helper()
	Must(p.t, os.RemoveAll(p.Storage()))
	p.Start()
}

// Query evaluates an expression now.
func (p *Prometheus) Query(expr string) (model.Vector, error) {
	var response struct{ Data struct{ Result model.Vector } }
	err := getJSON(p.URL+"/api/v1/query?query="+url.QueryEscape(expr), &response)
	return response.Data.Result, err
}

// Samples returns the raw samples of a selector's series, from a time until now.
func (p *Prometheus) Samples(selector string, since time.Time) (model.Matrix, error) {
	now := time.Now().Truncate(time.Millisecond)
	query := url.Values{
		"query": {fmt.Sprintf("%s[%dms]", selector, max(1, now.Sub(since).Milliseconds()))}, "time": {now.Format(time.RFC3339Nano)},
	}
	var response struct{ Data struct{ Result model.Matrix } }
	err := getJSON(p.URL+"/api/v1/query?"+query.Encode(), &response)
	return response.Data.Result, err
}

// Has holds when the expression has a result.
func (p *Prometheus) Has(expr string) Check {
	return func() error {
		result, err := p.Query(expr)
		if err == nil && len(result) == 0 {
			// The verdicts are the best clue to why not.
			verdicts, _ := p.Query(`{__name__=~"outrigger:condition|ALERTS"} or up == 0`)
			err = fmt.Errorf("no result for %s; there is:\n%v", expr, verdicts)
		}
		return err
	}
}

// Lacks holds when the expression has no result.
func (p *Prometheus) Lacks(expr string) Check {
	return func() error {
		result, err := p.Query(expr)
		if err == nil && len(result) > 0 {
			err = fmt.Errorf("%s gives:\n%v", expr, result)
		}
		return err
	}
}
