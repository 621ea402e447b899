package e2e

import (
	"flag"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/common/model"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

var onThanos = flag.Bool("thanos", false, "Make the fleet's hub of real Thanos, and not of one Prometheus.")

const (
	fleetSpeedup = stack.DefaultSpeedup
	// shortMemory stands for all but the longest of the hub's ranges, so that an outage of a few seconds outlasts them.
	shortMemory = 2 * time.Minute
)

// fleetHub takes remote write, runs the hub's rules and answers queries.
type fleetHub struct {
	*stack.Prometheus
	t        *testing.T
	rules    string
	am       *stack.Alertmanager
	writeURL string
	// parts end with the one that runs the rules.
	parts []*stack.Process
	// mergesReplicas is false for Prometheus, which is the harder case.
	mergesReplicas bool
}

func startHub(t *testing.T, sites string) *fleetHub {
	h := &fleetHub{t: t, rules: stack.Dir(t, "hub-rules")}
	h.am = stack.StartAlertmanager(t, stack.AlertmanagerOptions{Config: stack.ReadFile(t, "deploy/host/alertmanager.yml")})
	if h.writeRules(sites); *onThanos {
		h.startThanos()
		return h
	}
	h.Prometheus = chart.StartPlainPrometheus(t, fmt.Sprintf(
		`{global: {evaluation_interval: 1s}, rule_files: ["%s/*.yaml"], alerting: {alertmanagers: [{static_configs: [{targets: [%q]}]}]}}`, h.rules, h.am.Address),
		fleetSpeedup, "--web.enable-remote-write-receiver")
	h.writeURL, h.parts = h.URL+"/api/v1/write", []*stack.Process{h.Process}
	return h
}

// startThanos runs the shipped example's commands, with addresses on loopback and shorter times.
func (h *fleetHub) startThanos() {
	t := h.t
	var example struct {
		Services map[string]struct{ Command []string }
	}
	stack.Must(t, yaml.Unmarshal([]byte(stack.ReadFile(t, "deploy/fleet/hub-thanos.compose.yaml")), &example))
	remoteWrite, grpc, web := stack.FreeAddress(t), map[string]string{}, map[string]string{}
	services := []string{"receive", "query", "rule"}
	for _, name := range services {
		grpc[name], web[name] = stack.FreeAddress(t), stack.FreeAddress(t)
	}
	more := map[string][]string{
		"receive": {"--remote-write.address=" + remoteWrite, "--receive.capnproto-address=" + stack.FreeAddress(t)},
		"query":   {"--query.lookback-delta=" + model.Duration(fleetSpeedup.Of(5*time.Minute)).String()},
		"rule":    {"--resend-delay=5s"},
	}
	for _, name := range services {
		local := strings.NewReplacer("receive:10901", grpc["receive"], "rule:10901", grpc["rule"], "query:10902", web["query"], "alertmanager:9093", h.am.Address,
			"=/data", "="+stack.Dir(t, name), "/etc/outrigger", h.rules, "interval=30s", "interval=1s")
		var args []string
		for _, arg := range example.Services[name].Command {
			args = append(args, local.Replace(arg))
		}
		h.parts = append(h.parts, stack.Start(t, stack.Command{
			Path: stack.Tool(t, "thanos"), Args: append(append(args, more[name]...), "--grpc-address="+grpc[name], "--http-address="+web[name]),
			Ready: stack.Answers("http://" + web[name] + "/-/ready"),
		}))
	}
	h.Prometheus = &stack.Prometheus{Process: h.parts[1], URL: "http://" + web["query"], Speedup: fleetSpeedup}
	h.writeURL, h.mergesReplicas = "http://"+remoteWrite+"/api/v1/receive", true
}

func (h *fleetHub) stop() {
	for _, part := range h.parts {
		part.Stop()
	}
}

func (h *fleetHub) start() {
	for _, part := range h.parts {
		part.Start()
	}
}

func (h *fleetHub) reload(sites string) {
	h.writeRules(sites)
	h.parts[len(h.parts)-1].Signal(syscall.SIGHUP)
}

func (h *fleetHub) writeRules(sites string) {
	printed, _ := runOutrigger(h.t, 0, "rules", "--hub", "--values="+stack.WriteFile(h.t, h.t.TempDir(), "values.yaml", "rules: {sites: "+sites+"}"))
	short := "[" + model.Duration(shortMemory).String() + "]"
	printed = strings.NewReplacer("[1h]", short, "[15m]", short, "interval: 10m", "interval: 1m").Replace(printed)
	stack.WriteFile(h.t, h.rules, "hub.yaml", fleetSpeedup.Rules(printed))
}
