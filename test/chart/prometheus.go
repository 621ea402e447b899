package chart

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"time"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql/parser"
	corev1 "k8s.io/api/core/v1"
	k8slabels "k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/test/stack"
)

// PrometheusOptions says what a release's Prometheus is like.
type PrometheusOptions struct {
	Alertmanager *stack.Alertmanager
	Servers      []*Server
	// Discovery, for pods that really run, is a URL that lists a Service's targets when its name is added.
	Discovery string
	// Speedup shortens the rules' durations. The scrape intervals are the chart's.
	Speedup stack.Speedup
	// UserWorkload confines every rule to the release's namespace, as OpenShift's user-workload monitoring does.
	UserWorkload bool
}

// StartPrometheus starts a Prometheus with the release's ServiceMonitors and PrometheusRule.
func (r *Release) StartPrometheus(options PrometheusOptions) *stack.Prometheus {
	r.t.Helper()
	spec := r.Rules()
	if options.UserWorkload {
		r.confine(spec)
	}
	speedUp(spec, options.Speedup)
	dir := stack.Dir(r.t, "operator")
	var jobs []string
	for _, monitor := range All[monitoringv1.ServiceMonitor](r, "ServiceMonitor") {
		jobs = append(jobs, r.scrapeConfig(monitor, options))
	}
	return StartPlainPrometheus(r.t, fmt.Sprintf(`
global: {evaluation_interval: %s}
rule_files: [%q]
alerting: {alertmanagers: [{static_configs: [{targets: [%q]}]}]}
scrape_configs: [%s]`,
		model.Duration(options.Speedup.Of(30*time.Second)), stack.WriteFile(r.t, dir, "rules.yaml", toJSON(r.t, spec)),
		options.Alertmanager.Address, strings.Join(jobs, ", ")), options.Speedup)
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
func speedUp(spec monitoringv1.PrometheusRuleSpec, speedup stack.Speedup) {
	for _, group := range spec.Groups {
		scale(speedup, "interval: ", group.Interval)
		for i, rule := range group.Rules {
			scale(speedup, "for: ", rule.For)
			scale(speedup, "for: ", rule.KeepFiringFor)
			group.Rules[i].Expr = intstr.FromString(speedup.Rules(rule.Expr.String()))
		}
	}
}

func scale[D ~string](speedup stack.Speedup, key string, duration *D) {
	if duration != nil {
		*duration = D(strings.TrimPrefix(speedup.Rules(key+string(*duration)), key))
	}
}

func (r *Release) confine(spec monitoringv1.PrometheusRuleSpec) {
	r.t.Helper()
	for _, group := range spec.Groups {
		for i := range group.Rules {
			rule := &group.Rules[i]
			expr, err := parser.NewParser(parser.Options{}).ParseExpr(rule.Expr.String())
			stack.Must(r.t, err)
			parser.Inspect(expr, func(node parser.Node, _ []parser.Node) error {
				if selector, ok := node.(*parser.VectorSelector); ok {
					selector.LabelMatchers = append(selector.LabelMatchers, labels.MustNewMatcher(labels.MatchEqual, "namespace", stack.Namespace))
				}
				return nil
			})
			confined := stack.Labels{"namespace": stack.Namespace}
			maps.Copy(confined, rule.Labels)
			rule.Expr, rule.Labels = intstr.FromString(expr.String()), confined
		}
	}
}

func (r *Release) scrapeConfig(monitor monitoringv1.ServiceMonitor, options PrometheusOptions) string {
	r.t.Helper()
	endpoint := monitor.Spec.Endpoints[0]
	var targets, discoveries, relabelings []string
	for _, service := range All[corev1.Service](r, "Service") {
		if !k8slabels.SelectorFromSet(monitor.Spec.Selector.MatchLabels).Matches(k8slabels.Set(service.Labels)) || service.Spec.Ports[0].Name != endpoint.Port {
			continue
		}
		if options.Discovery != "" {
			discoveries = append(discoveries, fmt.Sprintf("{url: %q, refresh_interval: 5s}", options.Discovery+service.Name))
		}
		for _, server := range options.Servers {
			if server.backs(service) {
				targets = append(targets, fmt.Sprintf("{targets: [%q], labels: %s}", server.Address, toJSON(r.t, stack.Labels{
					"job": service.Name, "service": service.Name, "namespace": service.Namespace, "endpoint": endpoint.Port,
					"pod": server.Pod.Name, "__meta_kubernetes_pod_node_name": server.Pod.Spec.NodeName,
				})))
			}
		}
	}
	for _, step := range endpoint.RelabelConfigs {
		relabelings = append(relabelings, fmt.Sprintf("{action: %s, source_labels: %s, target_label: %s, replacement: %q}",
			step.Action, toJSON(r.t, step.SourceLabels), step.TargetLabel, *cmp.Or(step.Replacement, new("$1"))))
	}
	tlsConfig := "{}"
	if endpoint.TLSConfig != nil {
		tlsConfig = r.tlsConfig(endpoint.TLSConfig.SafeTLSConfig)
	}
	return fmt.Sprintf("{job_name: %s, scrape_interval: %s, scheme: %s, tls_config: %s, static_configs: [%s], http_sd_configs: [%s], relabel_configs: [%s]}",
		monitor.Name, endpoint.Interval, *cmp.Or(endpoint.Scheme, new(monitoringv1.Scheme("http"))), tlsConfig,
		strings.Join(targets, ", "), strings.Join(discoveries, ", "), strings.Join(relabelings, ", "))
}

func (s *Server) backs(service corev1.Service) bool {
	return k8slabels.SelectorFromSet(service.Spec.Selector).Matches(k8slabels.Set(s.Pod.Labels)) &&
		service.Spec.Ports[0].TargetPort.StrVal == s.Pod.Spec.Containers[0].Ports[0].Name
}

func (r *Release) tlsConfig(config monitoringv1.SafeTLSConfig) string {
	r.t.Helper()
	var ca string
	if from := config.CA.ConfigMap; from != nil {
		ca = Get[corev1.ConfigMap](r, "ConfigMap", from.Name).Data[from.Key]
	} else {
		ca = r.secret(config.CA.Secret.Name, config.CA.Secret.Key)
	}
	return fmt.Sprintf("{server_name: %q, ca_file: %q}", *config.ServerName, stack.WriteFile(r.t, stack.Dir(r.t, "ca"), "ca.crt", ca))
}
