package chart

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/test/stack"
)

// PrometheusOptions says what a release's Prometheus is like.
type PrometheusOptions struct {
	Alertmanager *stack.Alertmanager
	Servers      []*Server
	// Discover takes the place of Servers, for pods that really run.
	Discover func() ([]*Server, error)
	// Speedup shortens the rules' durations. The scrape intervals are the chart's.
	Speedup stack.Speedup
	// UserWorkload has the operator enforce the label namespace, as OpenShift's user-workload monitoring does.
	UserWorkload bool
}

// StartPrometheus starts a Prometheus on what the operator makes of the cluster's ServiceMonitors and PrometheusRules.
func (r *Release) StartPrometheus(options PrometheusOptions) *stack.Prometheus {
	t := r.t
	t.Helper()
	spec := fmt.Sprintf(`version: v2.42.0, evaluationInterval: %s, additionalAlertManagerConfigs: {name: settings, key: prometheus.yaml},
		ruleSelector: {}, ruleNamespaceSelector: {}, serviceMonitorSelector: {}, serviceMonitorNamespaceSelector: {}`, model.Duration(options.Speedup.Of(30*time.Second)))
	if options.UserWorkload {
		spec += ", enforcedNamespaceLabel: namespace"
	}
	generated := []byte(r.generate("Prometheus", spec, fmt.Sprintf("[{static_configs: [{targets: [%q]}]}]", options.Alertmanager.Address)))
	var config map[string]json.RawMessage
	var parts struct {
		RuleFiles []string                     `json:"rule_files"`
		Jobs      []map[string]json.RawMessage `json:"scrape_configs"`
	}
	stack.Must(t, yaml.Unmarshal(generated, &config))
	stack.Must(t, yaml.Unmarshal(generated, &parts))
	for _, pattern := range parts.RuleFiles {
		files, err := filepath.Glob(pattern)
		stack.Must(t, err)
		for _, file := range files {
			speedUp(t, file, options.Speedup)
		}
	}
	if options.Discover == nil {
		options.Discover = func() ([]*Server, error) { return options.Servers, nil }
	}
	discovery := fmt.Appendf(nil, `[{"url": %q, "refresh_interval": "5s"}]`, r.startDiscovery(options.Discover))
	for _, job := range parts.Jobs {
		delete(job, "kubernetes_sd_configs")
		job["http_sd_configs"] = discovery
	}
	config["scrape_configs"] = json.RawMessage(toJSON(t, parts.Jobs))
	return StartPlainPrometheus(t, toJSON(t, config), options.Speedup)
}

// StartPlainPrometheus starts a Prometheus from the text of its config.
func StartPlainPrometheus(t stack.T, config string, speedup stack.Speedup, args ...string) *stack.Prometheus {
	t.Helper()
	dir, address := stack.Dir(t, "prometheus-data"), stack.FreeAddress(t)
	p := &stack.Prometheus{URL: "http://" + address, Speedup: speedup}
	p.Process = stack.Start(t, stack.Command{
		Path: stack.Tool(t, "prometheus"),
		Args: append([]string{
			"--config.file=" + stack.WriteFile(t, dir, "prometheus.yml", config), "--storage.tsdb.path=" + filepath.Join(dir, "data"),
			"--web.listen-address=" + address, "--query.lookback-delta=" + model.Duration(speedup.Of(5*time.Minute)).String(),
			"--rules.alert.resend-delay=5s",
		}, args...),
		Ready: stack.Answers(p.URL + "/-/ready"),
	})
	return p
}

// Rules returns the release's rule groups.
func (r *Release) Rules() monitoringv1.PrometheusRuleSpec {
	r.t.Helper()
	return Get[monitoringv1.PrometheusRule](r, "PrometheusRule", "outrigger-rules").Spec
}

// speedUp goes field by field, because YAML output may fold a line in the middle of a duration.
func speedUp(t stack.T, file string, speedup stack.Speedup) {
	t.Helper()
	text, err := os.ReadFile(file)
	stack.Must(t, err)
	var spec monitoringv1.PrometheusRuleSpec
	stack.Must(t, yaml.UnmarshalStrict(text, &spec))
	for _, group := range spec.Groups {
		scale(speedup, "interval: ", group.Interval)
		for i, rule := range group.Rules {
			scale(speedup, "for: ", rule.For)
			scale(speedup, "for: ", rule.KeepFiringFor)
			group.Rules[i].Expr = intstr.FromString(speedup.Rules(rule.Expr.String()))
		}
	}
	stack.Must(t, os.WriteFile(file, []byte(toJSON(t, spec)), 0o600))
}

func scale[D ~string](speedup stack.Speedup, key string, duration *D) {
	if duration != nil {
		*duration = D(strings.TrimPrefix(speedup.Rules(key+string(*duration)), key))
	}
}
