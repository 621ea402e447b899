package chart

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/test/stack"
)

var (
	hostIntervals = regexp.MustCompile(`(?m)^(  (?:scrape|evaluation)_interval: ).*`)
	hostTargets   = regexp.MustCompile(`\["node-1\.example\.com:9790".*\]`)
)

// Host is how fast a Prometheus for plain hosts runs.
type Host struct {
	Speedup stack.Speedup
	// AsShipped names the rule files that keep their real durations.
	AsShipped []string
}

// HostConfig is [Host.Config] at the default speed.
func HostConfig(t stack.T, file string, exporters []*stack.Server, alertmanagers ...*stack.Alertmanager) string {
	t.Helper()
	return Host{Speedup: stack.DefaultSpeedup}.Config(t, file, exporters, alertmanagers...)
}

// Config is a shipped prometheus.yml with an admin's edits.
func (h Host) Config(t stack.T, file string, exporters []*stack.Server, alertmanagers ...*stack.Alertmanager) string {
	t.Helper()
	dir := stack.Dir(t, "rules")
	for _, rules := range stack.RuleFiles(t) {
		name := filepath.Base(rules)
		text := stack.ReadFile(t, "rules/"+name)
		if !slices.Contains(h.AsShipped, name) {
			text = h.Speedup.Rules(text)
		}
		stack.WriteFile(t, dir, name, text)
	}
	heartbeat := stack.WriteFile(t, dir, "heartbeat.yml", stack.ReadFile(t, "rules/optional/heartbeat.yaml"))
	var scraped, notified []string
	for _, exporter := range exporters {
		scraped = append(scraped, exporter.Address)
	}
	for _, am := range alertmanagers {
		notified = append(notified, am.Address)
	}
	config := stack.ReadFile(t, file)
	if h.Speedup > 1 {
		config = hostIntervals.ReplaceAllString(config, "${1}"+model.Duration(time.Second).String())
	}
	return strings.NewReplacer("/usr/share/outrigger/rules.yaml", dir+"/*.yaml", "/usr/share/outrigger/heartbeat.yaml", heartbeat,
		`["localhost:9093"]`, toJSON(t, notified)).Replace(hostTargets.ReplaceAllLiteralString(config, toJSON(t, scraped)))
}

// Reconfigure has a Prometheus or an Alertmanager reload a new configuration.
func Reconfigure(t stack.T, server *stack.Process, config string) {
	t.Helper()
	stack.Must(t, os.WriteFile(strings.TrimPrefix(server.Args[0], "--config.file="), []byte(config), 0o600))
	server.Signal(syscall.SIGHUP)
}

// Apply has a running Alertmanager take this configuration.
func (b Base) Apply(t stack.T, am *stack.Alertmanager) {
	t.Helper()
	Reconfigure(t, am.Process, toJSON(t, b))
}
