package exporter

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/test/samples"
)

const captures = "../../test/captures/"

func pacemakerFrom(mode Mode, status, config pacemaker.Source) Pacemaker {
	return Pacemaker{
		Mode: mode, Interval: 5 * time.Second, Layers: Layers{Corosync: Off, SBD: Off},
		Reader: &pacemaker.Reader{Status: status, Config: config, Limits: exec.Limits{Timeout: time.Minute, MaxBytes: pacemaker.DefaultMaxBytes}},
	}
}

func TestFailedRefreshWithdrawsTheFacts(t *testing.T) {
	file := filepath.Join(t.TempDir(), "status.xml")
	show := func(name string) {
		text, err := os.ReadFile(captures + name)
		if err == nil {
			err = os.WriteFile(file, text, 0o600)
		}
		if err != nil {
			t.Error(err)
		}
	}
	synctest.Test(t, func(t *testing.T) {
		after := run(t, pacemakerFrom(Auto, pacemaker.Source{File: file}, pacemaker.Source{}).Sources(quiet))
		after(time.Second, `collector_failure{collector="pacemaker",reason="not_installed"} 1`, `no collector_last_success`)

		// The test's clock starts at 946684800.
		const lastSuccess = `collector_last_success_timestamp_seconds{collector="pacemaker"} 9.46684805e+08`
		show("healthy.xml")
		after(5*time.Second, `collector_success{collector="pacemaker"} 1`, `pacemaker_quorate 1`, lastSuccess)
		show("error-pacemaker-down.crm_mon.xml")
		after(5*time.Second, `collector_success{collector="pacemaker"} 0`, `collector_failure{collector="pacemaker",reason="not_running"} 1`, `no pacemaker_`, lastSuccess)
		show("healthy.xml")
		after(5*time.Second, `pacemaker_quorate 1`, `no collector_failure`)
	})
}

func TestScrapeDoesNotWaitForAStuckRefresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var facts metric.Set
		facts.Put(new(metric.Catalog).Gauge("outrigger_fact", "A fact."), 1)
		stuck := false
		refresh := func(ctx context.Context) (metric.Metrics, error) {
			if stuck {
				<-ctx.Done()
			}
			stuck = true
			return facts.Metrics(), nil
		}
		after := run(t, []*Source{(&Source{name: "x", refresh: refresh, pace: every(time.Second), maxAge: time.Minute, log: quiet}).start(On)})
		after(59*time.Second, `fact 1`)
		after(2*time.Second, `no fact`, `collector_failure{collector="x",reason="timeout"} 1`)
	})
}

func TestFactsAreAsOldAsTheStartOfTheirRefresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := func(ctx context.Context) (metric.Metrics, error) {
			sleep(ctx, 3*time.Second)
			return nil, nil
		}
		after := run(t, []*Source{(&Source{name: "x", refresh: slow, pace: every(time.Minute), maxAge: time.Hour, log: quiet}).start(On)})
		after(time.Second, `no collector_age`)
		after(9*time.Second, `collector_age_seconds{collector="x"} 10`)
	})
}

func TestARefusalKeepsItsReasonUntilTheNextTry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pacemakerFrom(Off, pacemaker.Source{Command: exec.Line{"sudo", "-n", "crm_mon"}}, pacemaker.Source{})
		tries := 0
		s := &Source{name: "corosync", log: quiet, refresh: func(context.Context) (metric.Metrics, error) {
			tries++
			return nil, failure.Errorf(failure.NoPermission, "sudo refuses")
		}}
		after := run(t, []*Source{p.startLayer(s, Auto, CorosyncInterval, time.Second)})
		if after(refusedRetry-time.Second, `collector_failure{collector="corosync",reason="no_permission"} 1`); tries != 1 {
			t.Errorf("sudo was asked %d times", tries)
		}
	})
}

func TestALayerThatIsThereAndRefusesUsFails(t *testing.T) {
	for script, want := range map[string]string{
		"echo CS_ERR_ACCESS >&2; exit 1":  `collector_success{collector="corosync"} 0`,
		"echo CS_ERR_LIBRARY >&2; exit 1": `no collector`,
		"exit 127":                        `no collector`,
		// With udp or udpu there are no links to list.
		`case $1$2 in corosync-cmapctl-m) exit 1 ;; corosync-quorumtool*) cat ` + captures + `corosync/two-node.txt ;; esac`: `corosync_quorate 1`,
	} {
		p := pacemakerFrom(Off, pacemaker.Source{Command: exec.Line{"sh", "-c", script, "sh", "crm_mon"}}, pacemaker.Source{})
		p.Corosync = Auto
		sources := p.Sources(quiet)
		if err := Once(t.Context(), sources, time.Minute); (err != nil) != strings.HasSuffix(want, " 0") {
			t.Errorf("%s: got error %v", script, err)
		}
		samples.Of(t, sources[0]).Expect(t, want)
	}
}

func TestPacemakerThatIsNotInstalledFailsOnlyIfAskedFor(t *testing.T) {
	missing := pacemaker.Source{Command: exec.Line{"outrigger-no-such-program"}}
	for mode, want := range map[Mode]string{Auto: `no collector`, On: `collector_failure{collector="pacemaker",reason="not_installed"} 1`} {
		sources := pacemakerFrom(mode, missing, pacemaker.Source{}).Sources(quiet)
		if err := Once(t.Context(), sources, time.Minute); (err != nil) != (mode == On) {
			t.Errorf("mode %d: got error %v", mode, err)
		}
		samples.Of(t, sources[0]).Expect(t, want)
	}
}

func TestCredentialsReachNoLog(t *testing.T) {
	for script, want := range map[string]string{
		"cat shapes.cib":                   "1",
		"cat shapes.cib; exit 1":           "0",
		"cat shapes.cib >&2; exit 1":       "0",
		"cat shapes.cib; echo '<hunter2>'": "0",
	} {
		var log bytes.Buffer
		config := pacemaker.Source{Command: exec.Line{"sh", "-c", "cd " + captures + "; " + script, "hunter2"}}
		sources := pacemakerFrom(On, pacemaker.Source{File: captures + "shapes.xml"}, config).Sources(slog.New(slog.NewTextHandler(&log, nil)))
		if err := Once(t.Context(), sources, time.Minute); err != nil {
			t.Fatal(err)
		}
		got := samples.Of(t, sources[0])
		got.Expect(t, "pacemaker_config_success "+want)
		if all := log.String() + strings.Join(got, "\n"); strings.Contains(all, "hunter2") || strings.Contains(all, "level=ERROR") != (want == "0") {
			t.Errorf("%s: want no password, and an error just for a failure:\n%s", script, all)
		}
	}
}
