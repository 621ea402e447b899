package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

func TestFleetAllowlistsAgree(t *testing.T) {
	t.Parallel()
	allowlist := func(file string) string {
		return regexp.MustCompile(`regex: .+`).FindString(stack.ReadFile(t, "deploy/fleet/"+file))
	}
	for _, file := range []string{"site-openshift.yaml", "site-kube-prometheus-stack.yaml"} {
		if got, want := allowlist(file), allowlist("site-prometheus.yml"); got != want {
			t.Errorf("%s has %q, want %q", file, got, want)
		}
	}
}

// The hub is a Prometheus that takes remote write. It merges no replicas, which is the harder case.
func TestFleetHub(t *testing.T) {
	t.Parallel()
	const speedup = stack.DefaultSpeedup
	am := stack.StartAlertmanager(t, stack.AlertmanagerOptions{Config: stack.ReadFile(t, "deploy/host/alertmanager.yml")})
	hub := stack.StartPrometheus(t, stack.PrometheusOptions{
		Alertmanager: am, RuleFiles: []string{stack.Path(t, "rules/fleet.yaml")}, Args: []string{"--web.enable-remote-write-receiver"},
	})

	dir := stack.Dir(t, "rules")
	for i, file := range stack.RuleFiles(t) {
		stack.WriteFile(t, dir, fmt.Sprint(i, ".yaml"), speedup.Rules(stack.ReadFile(t, strings.TrimPrefix(file, stack.Path(t, "")))))
	}
	// The default batch waits 5 s, which is long at this speed.
	remoteWrite := strings.Replace(stack.ReadFile(t, "deploy/fleet/site-prometheus.yml"), "https://hub.example.com/api/v1/receive",
		hub.URL+"/api/v1/write\n    queue_config: {batch_send_deadline: 200ms}", 1)
	replicas := func(site, capture string) (pair []*stack.Prometheus) {
		exporter := stack.StartExporter(t, "--pacemaker.file="+stack.Path(t, "test/captures/"+capture))
		for replica := range 2 {
			pair = append(pair, chart.StartPlainPrometheus(t, fmt.Sprintf(`
global: {scrape_interval: 1s, evaluation_interval: 1s, external_labels: {prometheus: monitoring/k8s, prometheus_replica: k8s-%d}}
rule_files: ["%s/*.yaml"]
alerting:
  alertmanagers: [{static_configs: [{targets: [%q]}]}]
  alert_relabel_configs: [{action: labeldrop, regex: prometheus_replica}]
scrape_configs: [{job_name: outrigger-pacemaker, static_configs: [{targets: [%q], labels: {cluster: %s}}]}]
%s`, replica, dir, am.Address, exporter.Address, site, remoteWrite), speedup))
		}
		return pair
	}
	well, ill := replicas("well", "healthy.xml"), replicas("ill", "fencing-failed.xml")

	stack.Eventually(t, "the hub has both replicas of both sites", stack.All(
		hub.Has(`count(outrigger:condition{cluster="well", name="pacemaker", condition="Degraded"} == 0) == 2`),
		hub.Has(`count(outrigger:fault{cluster="ill", condition="Degraded", reason="FencingFailed", node!=""}) == 2`),
		hub.Has(`count(outrigger:collector_seen == 1) == 2`),
	))
	stack.Must(t, hub.Lacks(`{__name__=~".+", __name__!~"outrigger:(condition|condition_confirmed_timestamp_seconds|condition_exempt|fault|collector_exporters)", prometheus_replica!=""}`)())
	series, err := hub.Query(`{cluster="well", prometheus_replica="k8s-0"}`)
	stack.Must(t, err)
	t.Logf("a healthy Pacemaker site sends %d series from each replica", len(series))

	stack.Eventually(t, "analyze names the node at fault, without the labels of its Prometheus", func() error {
		report, err := stack.Exec(t, stack.Binary(t, "outrigger"), "analyze", "--prometheus", hub.URL, "--cluster", "ill").CombinedOutput()
		if err == nil && strings.Contains(string(report), "FencingFailed (node=master-1)") {
			return nil
		}
		return errors.Join(err, fmt.Errorf("the report is:\n%s", report))
	})

	// The site that loses one replica does so first, so it has had longer to be taken for silent.
	ill[0].Kill()
	well[0].Kill()
	well[1].Kill()
	stack.Eventually(t, "the fault and the silence each page once", chart.Delivers(am, "severity=critical",
		"people OutriggerPacemakerFencingFailed", "people OutriggerSiteSilent"))
	stack.Eventually(t, "only the silent site is Unknown", stack.All(
		hub.Has(`ALERTS{alertname="OutriggerSiteSilent", cluster="well"}`), hub.Lacks(`ALERTS{cluster!="well"}`),
		hub.Lacks(`outrigger:condition{cluster="well"}`), hub.Has(`outrigger:condition{cluster="ill"}`),
	))
}
