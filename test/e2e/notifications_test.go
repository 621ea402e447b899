package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// notifiedLayout is one of the shipped Alertmanager files, with an inbox behind the receivers that people read.
type notifiedLayout struct {
	name string
	base chart.Base
	// warnings is the receiver of those.
	warnings string
	inbox    *chart.Inbox
}

func notifiedLayouts(t *testing.T) []notifiedLayout {
	release := chart.InstallAlone(t, chart.Values(t, "openshift-two-node"))
	layouts := []notifiedLayout{
		{name: "host", base: chart.HostBase(t), warnings: "tickets"},
		{name: "OpenShift", base: release.Merge(chart.OpenShiftBase(t), nil), warnings: chart.People},
		{name: "kube-prometheus-stack", base: release.Merge(chart.KubePrometheusBase(t), nil), warnings: chart.People},
	}
	for i := range layouts {
		l := &layouts[i]
		l.inbox = chart.StartInbox(t)
		l.base = l.inbox.Behind(l.base, chart.People, l.warnings, "heartbeat")
	}
	return layouts
}

// notice is a message that must come, as "SEVERITY STATUS ALERT [NODE or INSTANCE]", no sooner than after a wait in rule time.
type notice struct {
	text  string
	after time.Duration
}

// read returns the messages about faults, each in the form of a notice. It fails on one that would be hard to read at night.
func (l notifiedLayout) read(t *testing.T) (texts []string, times []time.Time) {
	t.Helper()
	for _, message := range l.inbox.Messages(chart.People, l.warnings) {
		labels := message.Alerts[0].Labels
		if len(message.Alerts) != 1 || message.CommonAnnotations.Summary == "" || labels["alertname"] == "OutriggerHeartbeat" ||
			(labels["severity"] == "warning" && message.Receiver != l.warnings) || (labels["severity"] == "critical" && message.Receiver != chart.People) {
			t.Fatalf("%s sent %+v", l.name, message)
		}
		if labels["severity"] != "info" {
			words := []string{labels["severity"], message.Status, strings.TrimPrefix(labels["alertname"], "Outrigger"), labels["node"] + labels["instance"]}
			texts, times = append(texts, strings.TrimSpace(strings.Join(words, " "))), append(times, message.At)
		}
	}
	return texts, times
}

// Rules and Alertmanager's timers both run at the default speed.
func TestNotificationsFollowASite(t *testing.T) {
	t.Parallel()
	dir := stack.Dir(t, "status")
	// The fencing is recent, and its failed attempts are long past.
	fenced := regexp.MustCompile(`(status="success".* completed=")[^"]+`)
	recently := "${1}" + time.Now().UTC().Format("2006-01-02 15:04:05Z")
	lastChange, lastWritten := regexp.MustCompile(`last_change time="([^"]+)`), regexp.MustCompile(`(cib-last-written=")[^"]+`)
	show := func(capture string, edits ...string) {
		status := strings.NewReplacer(edits...).Replace(fenced.ReplaceAllString(stack.ReadFile(t, "test/captures/"+capture), recently))
		// The exporter refuses a CIB from before the status's last change.
		if stamp := lastChange.FindStringSubmatch(status); stamp != nil {
			stack.WriteFile(t, dir, "cib.xml", lastWritten.ReplaceAllString(stack.ReadFile(t, "test/captures/healthy.cib"), "${1}"+stamp[1]))
		}
		stack.WriteFile(t, dir, "status.xml", status)
	}
	show("healthy.xml")
	var exporters []*stack.Server
	for range 2 {
		exporters = append(exporters, stack.StartExporter(t, "--pacemaker.file="+filepath.Join(dir, "status.xml"), "--pacemaker.interval=1s",
			"--pacemaker.config-file="+filepath.Join(dir, "cib.xml")))
	}
	survivor, peer := exporters[0], exporters[1]

	layouts := notifiedLayouts(t)
	var alertmanagers []*stack.Alertmanager
	for _, l := range layouts {
		alertmanagers = append(alertmanagers, l.base.Faster(t, stack.DefaultSpeedup).Start(t))
	}
	config := chart.HostConfig(t, "deploy/host/prometheus.yml", exporters, alertmanagers...)
	p := chart.StartPlainPrometheus(t, strings.Replace(config, "global:\n", "global:\n  external_labels: {namespace: outrigger}\n", 1), stack.DefaultSpeedup)
	stack.Eventually(t, "both exporters are known", p.Has(`outrigger:collector_seen{collector="pacemaker"} == 2`))
	for _, l := range layouts {
		stack.Eventually(t, "the heartbeat beats", l.inbox.Got("heartbeat", "OutriggerHeartbeat"))
	}

	var sent []string
	exactlySent := func() error {
		for _, l := range layouts {
			got, _ := l.read(t)
			if len(got) > len(sent) {
				t.Fatalf("%s sent\n%s\nwant\n%s", l.name, strings.Join(got, "\n"), strings.Join(sent, "\n"))
			}
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(sent))) {
				return fmt.Errorf("%s sent\n%s\nwant\n%s", l.name, strings.Join(got, "\n"), strings.Join(sent, "\n"))
			}
		}
		return nil
	}
	step := func(what string, change func(), notices ...notice) {
		t.Helper()
		began, before := time.Now(), len(sent)
		change()
		for _, n := range notices {
			sent = append(sent, n.text)
		}
		stack.Eventually(t, what, exactlySent)
		for _, l := range layouts {
			texts, times := l.read(t)
			for _, n := range notices {
				took := times[before+slices.Index(texts[before:], n.text)].Sub(began) * time.Duration(stack.DefaultSpeedup)
				if t.Logf("%s: %s sent %q after %v of rule time", what, l.name, n.text, took.Round(time.Second)); took < n.after {
					t.Errorf("that is sooner than %v", n.after)
				}
			}
		}
	}
	const (
		offline = "PacemakerNodeOffline master-1"
		wait    = 5 * time.Minute
	)

	step("master-1 is fenced", func() { peer.Kill(); show("fenced-offline.xml") },
		notice{text: "warning firing PacemakerNodeFenced master-1"}, notice{"critical firing " + offline, wait})
	step("it rejoins", func() { show("rejoined.xml"); peer.Start() }, notice{text: "critical resolved " + offline})

	step("maintenance begins", func() { show("rejoined.xml", `maintenance-mode="false"`, `maintenance-mode="true"`) },
		notice{"warning firing PacemakerInMaintenance", wait})
	step("it ends", func() { show("rejoined.xml") }, notice{text: "warning resolved PacemakerInMaintenance"})

	step("one exporter is lost", peer.Kill, notice{"warning firing ExporterGone " + peer.Address, wait})
	step("it is back", peer.Start, notice{text: "warning resolved ExporterGone " + peer.Address})

	// From here on, each loss of sight brings its own alert and ends none.
	step("master-1 is down again", func() { peer.Kill(); show("fenced-offline.xml") }, notice{"critical firing " + offline, wait})
	step("the survivor's Pacemaker cannot be read", func() { show("error-pacemaker-down.crm_mon.xml") },
		notice{"critical firing PacemakerStatusStale", wait - time.Minute})
	step("the last exporter is lost", survivor.Kill, notice{"critical firing SiteSilent", wait})
	stack.Consistently(t, stack.DefaultSpeedup.Of(wait), "nothing is said to have ended", exactlySent)
	step("it is back, and master-1 is not", func() { show("fenced-offline.xml"); survivor.Start() },
		notice{text: "critical resolved SiteSilent"}, notice{text: "critical resolved PacemakerStatusStale"})
	step("master-1 rejoins", func() { show("rejoined.xml"); peer.Start() }, notice{text: "critical resolved " + offline})
	stack.Consistently(t, stack.DefaultSpeedup.Of(2*time.Minute), "nothing more is said", exactlySent)
}

// The timers keep their real lengths here. The times are Alertmanager's waits, which load hardly changes.
func TestACriticalAlertLeavesWithinThirtySeconds(t *testing.T) {
	t.Parallel()
	layouts := notifiedLayouts(t)
	var alertmanagers []*stack.Alertmanager
	for _, l := range layouts {
		alertmanagers = append(alertmanagers, l.base.Start(t))
	}
	// The second is of the same site, and comes just after the first has left.
	for _, name := range []string{"OutriggerPacemakerNodeOffline", "OutriggerPacemakerStatusStale"} {
		fired := time.Now()
		for _, am := range alertmanagers {
			chart.Fire(t, am, stack.Labels{"alertname": name, "severity": "critical", "cluster": "a", "namespace": stack.Namespace})
		}
		for _, l := range layouts {
			stack.Eventually(t, l.name+" has sent "+name, l.inbox.Got(chart.People, name))
			messages := l.inbox.Messages(chart.People)
			if took := messages[len(messages)-1].At.Sub(fired); took > 30*time.Second {
				t.Errorf("%s sent %s after %v", l.name, name, took)
			}
		}
	}
	// An alert that returns finds its group still there, and waits for this.
	for _, l := range layouts {
		if interval, err := time.ParseDuration(l.base.Route.GroupInterval); err != nil || interval >= 30*time.Second {
			t.Errorf("%s has the group interval %q", l.name, l.base.Route.GroupInterval)
		}
	}
}

func consoleRoutesGetTheirAlerts(t *testing.T, release *chart.Release) {
	am := release.StartAlertmanager(chart.OpenShiftBase(t).Append("console", `severity="critical"`), nil)
	for text, receivers := range map[string][]string{
		"KubeAPIDown severity=critical":                           {"console"},
		"KubePodNotReady severity=warning":                        {chart.People},
		"OutriggerPacemakerNoQuorum severity=critical":            {"console"},
		"OutriggerPacemakerFailureLimitReached severity=critical": {"remediator", chart.People, "console"},
		"OutriggerRouterPodsColocated severity=warning":           {"remediator", chart.People},
		"OutriggerUpgradePrecheckFailed severity=info":            {"outrigger-nobody"},
		"OutriggerHeartbeat severity=info":                        {"remediator", "heartbeat", "outrigger-nobody"},
	} {
		alert := inhibitionAlert(text)
		chart.Fire(t, am, alert)
		var want []string
		for _, receiver := range receivers {
			want = append(want, receiver+" "+alert["alertname"])
		}
		stack.Eventually(t, text+" is routed", chart.Delivers(am, "alertname="+alert["alertname"], want...))
	}
}
