package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/sys/words"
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

// startSite returns replicas of a Prometheus that judge one exporter, page for it, and write to the hub.
func (h *fleetHub) startSite(name string, exporter *stack.Server, count int) (replicas []*stack.Prometheus) {
	t, dir := h.t, stack.Dir(h.t, "rules")
	for i, file := range stack.RuleFiles(t) {
		stack.WriteFile(t, dir, fmt.Sprint(i, ".yaml"), fleetSpeedup.Rules(stack.ReadFile(t, strings.TrimPrefix(file, stack.Path(t, "")))))
	}
	// The default batch waits 5 s, which is long at this speed.
	remoteWrite := strings.Replace(stack.ReadFile(t, "deploy/fleet/site-prometheus.yml"), "https://hub.example.com/api/v1/receive",
		h.writeURL+"\n    queue_config: {batch_send_deadline: 200ms, max_backoff: 500ms}", 1)
	for replica := range count {
		replicas = append(replicas, chart.StartPlainPrometheus(t, fmt.Sprintf(`
global: {scrape_interval: 1s, evaluation_interval: 1s, external_labels: {prometheus: monitoring/k8s, prometheus_replica: k8s-%d}}
rule_files: ["%s/*.yaml"]
alerting:
  alertmanagers: [{static_configs: [{targets: [%q]}]}]
  alert_relabel_configs: [{action: labeldrop, regex: prometheus_replica}]
scrape_configs: [{job_name: outrigger-pacemaker, static_configs: [{targets: [%q], labels: {cluster: %s}}]}]
%s`, replica, dir, h.am.Address, exporter.Address, name, remoteWrite), fleetSpeedup))
	}
	return replicas
}

// alertsFor holds when the hub raises OutriggerSiteSilent for just these sites, and nothing else.
func (h *fleetHub) alertsFor(sites ...string) stack.Check {
	silent := fmt.Sprintf(`ALERTS{alertname="OutriggerSiteSilent", alertstate="firing", cluster=~%q}`, strings.Join(sites, "|"))
	return stack.All(h.Has(fmt.Sprintf("(count(%s) or vector(0)) == %d", silent, len(sites))), h.Lacks("ALERTS unless "+silent))
}

// statusIs holds when `outrigger status` has this exit code, and a line that matches each pattern, in order, with single spaces.
func statusIs(t *testing.T, p *stack.Prometheus, code int, lines ...string) stack.Check {
	return func() error {
		cmd := stack.Exec(t, stack.Binary(t, "outrigger"), "status", "--prometheus", p.URL)
		out, err := cmd.CombinedOutput()
		want := regexp.MustCompile(`\ASITE .*\n` + strings.Join(lines, `\n`) + `\n\d+ sites?: .*\n\z`)
		if cmd.ProcessState.ExitCode() != code || !want.MatchString(padding.ReplaceAllString(string(out), " ")) {
			return errors.Join(err, fmt.Errorf("want exit code %d and %q, got:\n%s", code, lines, out))
		}
		return nil
	}
}

func TestFleetHub(t *testing.T) {
	t.Parallel()
	const (
		failed  = `oslo yes no no \w+ ago Fencing of master-1 failed.*`
		silent  = `leeds unknown unknown unknown at least \w+ ago No exporter reports.*`
		unheard = `porto unknown unknown unknown - The site is expected, and does not report`
	)
	hub := startHub(t, "{expected: [porto]}")
	board, cluster := grafanaOn(t, hub.Prometheus, ""), []model.LabelName{"cluster"}
	osloExporter := startCapturePlayer(t, "healthy")
	leeds, oslo := hub.startSite("leeds", startCapturePlayer(t, "healthy").Server, 2), hub.startSite("oslo", osloExporter.Server, 2)

	stack.Eventually(t, "the hub has both replicas of both sites",
		hub.Has(`count(outrigger:site_good_seconds{condition="FailoverReady"} > 0) == `+words.Either(hub.mergesReplicas, "2", "4")))
	stack.Eventually(t, "a site that never reported keeps the fleet from being good", statusIs(t, hub.Prometheus, 2, unheard, "leeds no yes yes - -", "oslo no yes yes - -"))
	stack.Eventually(t, "a site's own Prometheus answers for it", statusIs(t, leeds[0], 0, "leeds no yes yes - -"))
	series, err := hub.Query(`{cluster="leeds", prometheus_replica="k8s-0"}`)
	stack.Must(t, err)
	t.Logf("a healthy Pacemaker site sends %d series from each replica", len(series))

	osloExporter.show("fencing-failed")
	stack.Eventually(t, "the fault has its cause and an exact time", statusIs(t, hub.Prometheus, 1, failed, unheard, "leeds no yes yes - -"))
	showsTruly(t, "docs/fleet.md", "## See how the sites stand", "HUB="+hub.URL)
	stack.Eventually(t, "analyze names the node at fault, without the labels of its Prometheus", func() error {
		report, err := stack.Exec(t, stack.Binary(t, "outrigger"), "analyze", "--prometheus", hub.URL, "--cluster", "oslo").CombinedOutput()
		if err == nil && strings.Contains(string(report), "FencingFailed (node=master-1)") {
			return nil
		}
		return errors.Join(err, fmt.Errorf("the report is:\n%s", report))
	})

	// The site that loses one replica does so first, so it has had longer to be taken for silent.
	oslo[0].Kill()
	leeds[0].Kill()
	leeds[1].Kill()
	stack.Eventually(t, "the fault and each silence page once", stack.All(hub.alertsFor("leeds", "porto"), chart.Delivers(hub.am, "severity=critical",
		"people OutriggerPacemakerFencingFailed", "people OutriggerSiteSilent", "people OutriggerSiteSilent")))
	stack.Eventually(t, "the board tells the site's alert from the hub's",
		board.lists("fleet/Firing alerts/A", []model.LabelName{"cluster", "raised"}, "leeds here", "oslo at the site", "porto here"))
	stack.Must(t, board.lists("fleet/Clusters/D", cluster, "leeds", "oslo")())
	stack.Must(t, hub.Has(board.fill(board.panels["fleet/Availability/B"].Expr)+` > 0 < 0.1 and on (cluster) outrigger:site_silent{cluster="leeds"}`)())

	// The replica that is left restarts too, after longer than the rules keep a fault's time.
	hub.stop()
	oslo[1].Stop()
	stack.Consistently(t, fleetSpeedup.Of(2*shortMemory), "a hub that is down gives no verdict", func() error {
		runOutrigger(t, 2, "status", "--prometheus", hub.URL)
		return nil
	})
	restarted := time.Now()
	hub.start()
	oslo[1].Start()
	stack.Eventually(t, "the hub restates the silent site from before its outage", hub.Has(fmt.Sprintf(
		`timestamp(outrigger:site_remembered{cluster="leeds"}) > %[1]d and outrigger:site_remembered < %[1]d - %v`, restarted.Unix(), fleetSpeedup.Of(2*shortMemory).Seconds())))
	failedUnseen := strings.Replace(failed, `\w+ ago`, `at least \w+ ago`, 1)
	stack.Eventually(t, "the silent sites alert again, and the fault's time is only a bound",
		stack.All(hub.alertsFor("leeds", "porto"), statusIs(t, hub.Prometheus, 1, failedUnseen, silent, unheard)))
	stack.Must(t, board.lists("fleet/Unknown components/A", cluster, "leeds", "porto")())
	osloExporter.show("healthy")
	wait := startWait(t, "--prometheus", hub.URL, "--for=Upgradeable")
	wait.says("cluster porto: no collector")

	hub.reload("{retired: {porto: 2020-01-01, leeds: " + time.Now().UTC().Format(time.RFC3339) + "}}")
	stack.Eventually(t, "a retirement ends the alert, and the site leaves the lists", stack.All(hub.alertsFor(), chart.Delivers(hub.am, "alertname=OutriggerSiteSilent"),
		statusIs(t, hub.Prometheus, 0, "oslo no yes yes - -"), board.lists("fleet/Clusters/B", cluster, "oslo")))
	wait.says("\nUpgradeable\n")

	leeds[0].Start()
	stack.Eventually(t, "a retired site that reports is expected again", hub.Has(`outrigger:site_expected{cluster="leeds"}`))
	leeds[0].Kill()
	stack.Eventually(t, "so is its silence", hub.Has(`ALERTS{cluster="leeds"}`))
}
