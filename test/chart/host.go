package chart

import (
	"os"
	"path/filepath"
	"regexp"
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

// HostConfig is a shipped prometheus.yml with an admin's edits, and the rules and intervals at the default speed.
func HostConfig(t stack.T, file string, exporters []*stack.Server, alertmanagers ...*stack.Alertmanager) string {
	t.Helper()
	dir := stack.Dir(t, "rules")
	for _, rules := range stack.RuleFiles(t) {
		stack.WriteFile(t, dir, filepath.Base(rules), stack.DefaultSpeedup.Rules(stack.ReadFile(t, "rules/"+filepath.Base(rules))))
	}
	heartbeat := stack.WriteFile(t, dir, "heartbeat.yml", stack.ReadFile(t, "rules/optional/heartbeat.yaml"))
	var scraped, notified []string
	for _, exporter := range exporters {
		scraped = append(scraped, exporter.Address)
	}
	for _, am := range alertmanagers {
		notified = append(notified, am.Address)
	}
	config := hostIntervals.ReplaceAllString(stack.ReadFile(t, file), "${1}"+model.Duration(time.Second).String())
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
