package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// Each link is broken in turn, from the last to the first, and most stay broken: doctor must name the first.
func TestDoctorOnPlainHosts(t *testing.T) {
	t.Parallel()
	dir := stack.Dir(t, "status")
	crmMon := stack.WriteFile(t, dir, "crm_mon", "cat "+stack.Path(t, "test/captures/healthy.xml"))
	var exporters []*stack.Server
	for range 2 {
		exporters = append(exporters, stack.StartExporter(t, "--pacemaker.command=sh "+crmMon, "--pacemaker.interval=1s", "--no-pacemaker.forecast",
			"--pacemaker.config-file="+stack.Path(t, "test/captures/healthy.cib")))
	}
	inbox, shipped := chart.StartInbox(t), chart.HostBase(t).Faster(t, stack.DefaultSpeedup)
	am := inbox.Behind(shipped, chart.People, "tickets", "heartbeat").Start(t)
	config := chart.HostConfig(t, "deploy/host/prometheus.yml", exporters, am)
	p := chart.StartPlainPrometheus(t, config, stack.DefaultSpeedup)
	edit := func(pattern, with string) {
		edited := regexp.MustCompile(pattern).ReplaceAllLiteralString(config, with)
		if edited == config {
			t.Fatalf("the config has no %s", pattern)
		}
		chart.Reconfigure(t, p.Process, edited)
	}
	doctor := chart.Doctor{T: t, Args: []string{"--prometheus=" + p.URL}}

	doctor.Await("", "targets up: 2", "sends critical alerts to people", "there is no remediator")
	showsTruly(t, guide, "## Install", "PROMETHEUS="+p.URL)
	stack.Must(t, doctor.With("--exporter="+strings.Replace(exporters[0].URL, "127.0.0.1", "localhost", 1)).Finds("")())
	stack.Must(t, doctor.With("--cluster=other").Finds("scraped broken", "--cluster")())
	stack.Must(t, chart.Doctor{T: t, Args: []string{"--prometheus=" + am.URL}}.Finds("scraped unknown", "--prometheus")())
	if text, _ := runOutrigger(t, 1, "doctor", "--prometheus="+p.URL, "--exporter="+am.URL); !strings.Contains(text, "is not Outrigger's exporter") {
		t.Errorf("with Alertmanager for an exporter, doctor prints:\n%s", text)
	}

	stack.Must(t, doctor.With("--alertmanager="+shipped.Start(t).URL).Finds("routed broken", "OutriggerHeartbeat", "does not have")())
	inbox.Behind(shipped, chart.People).Apply(t, am)
	doctor.Await("", "warnings that go to nobody", "nothing will page when the monitoring itself stops")
	// This is OpenShift's default.
	muting := inbox.Behind(shipped, chart.People)
	muting.InhibitRules = chart.ReadBase(t, `inhibit_rules:
- {source_matchers: [severity = critical], target_matchers: ["severity =~ warning|info"], equal: [namespace, alertname]}`).InhibitRules
	muting.Apply(t, am)
	doctor.Await("", "a critical OutriggerPacemakerFailureLimitReached for one resource mutes")
	shipped.Apply(t, am)
	doctor.Await("routed broken", `Add your pager to the receiver "people"`)
	am.Kill()
	doctor.Await("routed unknown", "Start Alertmanager")
	edit(`(?s)alerting:.*?\n\n`, "")
	doctor.Await("routed broken", "no Alertmanager")

	edit(`\*\.yaml`, "pacemaker.yaml")
	doctor.Await("rules broken", "which no rule records")
	edit(`\*\.yaml`, "missing.yaml")
	doctor.Await("rules broken", "loaded none of", "promtool check config")

	unscraped := stack.StartExporter(t, "--pacemaker.file="+stack.Path(t, "test/captures/healthy.xml"))
	stack.Must(t, doctor.With("--exporter="+unscraped.URL).Finds("scraped broken", "does not scrape the exporter at "+unscraped.URL)())
	edit(`    static_configs:\n      #`, "    metrics_path: /wrong\n    static_configs:\n      #")
	doctor.Await("scraped broken", "404")
	edit(`,"`+exporters[1].Address+`"`, "")
	doctor.Await("scraped broken", "has 2 members, and 1 of them are scraped")

	// Pacemaker's tools exit with 4 for a user who lacks the right.
	stack.WriteFile(t, dir, "crm_mon", "exit 4")
	doctor.Await("permitted broken", "no_permission", "haclient", "docs/exporter.md")

	exporters[0].Kill()
	doctor.Await("running broken", exporters[0].Address, "systemctl enable --now")

	// With no Prometheus, an exporter that is named still speaks for its own links.
	p.Kill()
	stack.Must(t, doctor.With("--exporter="+exporters[0].URL).Finds("running broken", "nothing listens")())
	stack.Must(t, doctor.With("--exporter="+exporters[1].URL).Finds("permitted broken", "no_permission")())
}
