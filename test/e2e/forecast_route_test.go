package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// pinnedCluster loses web with node-0. Its fence device has the password hunter2.
func pinnedCluster(t *testing.T) stack.SavedCluster {
	c := generate.NewCIB(2)
	c.Resources = append(c.Resources, generate.Primitive("web"))
	c.Constrain("rsc_location", `rsc="web" node="node-1" score="-INFINITY"`)
	return stack.SaveCluster(t, c.XML(), 1)
}

// wrapped returns the flag for a route on which the real tools read the saved CIB, after a script has had its say.
func wrapped(t *testing.T, saved stack.SavedCluster, name, script string) string {
	path := stack.WriteFile(t, stack.Dir(t, "route"), name, "#!/bin/sh\n"+script+"\n"+
		`case "$*" in *--xml-file=*) ;; *) export CIB_file='`+saved.CIB+"' ;; esac\n"+`exec "$@"`)
	stack.Must(t, os.Chmod(path, 0o755))
	return "--pacemaker.command=" + path + " crm_mon --one-shot --inactive --output-as=xml"
}

func TestForecastKeepsPasswordsOffDisksLogsAndArguments(t *testing.T) {
	t.Parallel()
	saved, dir := pinnedCluster(t), stack.Dir(t, "trace")
	trace := filepath.Join(dir, "trace")
	cmd := stack.Exec(t, stack.SystemTool(t, "strace"), "--follow-forks", "--seccomp-bpf", "--decode-fds=path", "--string-limit=1000000", "--no-abbrev",
		"--trace=execve,write,pwrite64,writev,sendto,sendmsg", "--output-separately", "--output="+trace,
		stack.Binary(t, "exporter"), "--once", "--log.level=debug", wrapped(t, saved, "route", ""))
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), stopSeries("node-0", "web", "started")) || strings.Contains(string(out), "hunter2") {
		t.Fatalf("got %v, want a forecast and no password in:\n%s", err, out)
	}
	traces, err := filepath.Glob(trace + ".*")
	stack.Must(t, err)
	inMemory, toMemory := 0, regexp.MustCompile(`\Ap?write(64)?\(\d+<(/memfd:|pipe:)`)
	for _, path := range traces {
		calls, err := os.ReadFile(path)
		stack.Must(t, err)
		for call := range strings.Lines(string(calls)) {
			switch {
			case !strings.Contains(call, "hunter2"):
			case toMemory.MatchString(call):
				inMemory++
			default:
				t.Errorf("the password is in: %.200s", call)
			}
		}
	}
	if inMemory == 0 {
		t.Error("the trace does not show the password at all, so it proves nothing")
	}
}

// piping is a route like ssh, or sudo with log_input: it passes standard input on through a pipe, and keeps a copy.
func piping(log string) string {
	return `case "$1" in crm_simulate) tee -a '` + log + `' | "$@"; exit ;; esac`
}

func TestForecastByARouteThatPipesItsInput(t *testing.T) {
	t.Parallel()
	c := generate.NewCIB(2)
	// It is more than a pipe holds.
	c.Resources = append(c.Resources, generate.Primitive("web", generate.Pairs("meta_attributes", "filler", "filler="+strings.Repeat("x", 100_000))))
	saved := stack.SaveCluster(t, c.XML(), 1)
	log := filepath.Join(saved.Dir, "log")
	route := wrapped(t, saved, "sudo", piping(log))
	forecastOf(t, route).Expect(t, "pacemaker_forecast_success 1", "no pacemaker_forecast_resource_stops",
		`pacemaker_forecast_resource_moves{node="node-1",resource="web",role="started",survivor="node-0"} 1`)

	// As on a machine that reaches the nodes by ssh, and has none of Pacemaker's tools.
	cmd := stack.Exec(t, stack.Binary(t, "exporter"), "--once", "--no-collector.corosync", wrapped(t, saved, "ssh", "PATH=/usr/sbin:/usr/bin:/bin\n"+piping(log)))
	cmd.Env = []string{"PATH=" + t.TempDir()}
	out, err := cmd.CombinedOutput()
	stack.Must(t, err)
	requireText(t, string(out), `outrigger_pacemaker_forecast_failure{reason="not_installed"} 1`, "pipes standard input; install it on this machine")
}

func TestTheSchedulerGetsNoSecretAndRestartsNothingForThat(t *testing.T) {
	t.Parallel()
	c := generate.NewCIB(2)
	c.Resources = append(c.Resources, generate.Primitive("web", generate.Pairs("instance_attributes", "web-parameters", "url=https://u:hunter2@h"),
		`<operations><op id="m" name="monitor" interval="10s" timeout="30s"/></operations>`))
	saved := stack.SaveCluster(t, c.XML(), 1)
	log := filepath.Join(saved.Dir, "log")
	route := wrapped(t, saved, "route", `case "$*" in crm_simulate*) cat /proc/self/fd/0 >>'`+log+`' ;; esac
case "$*" in crm_simulate*) grep -q 'in_ccm="false"' /proc/self/fd/0 || { "$@" | tee -a '`+log+`'; exit; } ;; esac`)
	forecastOf(t, route).Expect(t, "pacemaker_forecast_success 1")
	text, err := os.ReadFile(log)
	stack.Must(t, err)
	if got := string(text); !strings.Contains(got, `<primitive id="web"`) || strings.Contains(got, "hunter2") || strings.Contains(got, "<rsc_action") {
		t.Errorf("want the resource, no password, and no action while no node fails, in\n%s", got)
	}
}

// The scheduler forgives a failure once the resource's parameters have changed, as they seem to when they are taken out.
func TestForecastKeepsTheFailureOfAResourceWithParameters(t *testing.T) {
	t.Parallel()
	c := generate.NewCIB(2)
	c.Resources = append(c.Resources, generate.Primitive("web", generate.Pairs("instance_attributes", "web-parameters", "port=80")))
	c.Constrain("rsc_location", `rsc="web" node="node-1" score="10"`)
	saved := stack.SaveCluster(t, c.XML(), 0)
	stack.Simulate(t, saved.CIB, "--op-fail=web_start_0@node-1=1")
	stack.Simulate(t, saved.CIB, "--quiet")
	stack.Simulate(t, saved.CIB, "--quiet")
	cib, err := os.ReadFile(saved.CIB)
	stack.Must(t, err)
	// A real controller counts a failed start as INFINITY, and a simulation as 1.
	stack.WriteFile(t, saved.Dir, "cib.xml", regexp.MustCompile(`(name="fail-count-web#start_0" value=")1`).ReplaceAllString(string(cib), "${1}INFINITY"))
	stack.Simulate(t, saved.CIB, "--quiet")
	saved.Render(t)
	forecastOf(t, saved.ExporterArgs()...).Expect(t, stopSeries("node-0", "web", "started"))
}

func TestForecastWithACrmSimulateThatKnowsNoXML(t *testing.T) {
	t.Parallel()
	forecastOf(t, wrapped(t, pinnedCluster(t), "route", `case "$*" in crm_simulate*--output-as*) exit 64 ;; esac`)).Expect(t,
		"pacemaker_forecast_success 1", stopSeries("node-0", "web", "started"), `pacemaker_forecast_lost_resources{node="node-1"} 0`)
}

func TestForecastThatIsRefusedOrHangsWithdrawsNothingElse(t *testing.T) {
	t.Parallel()
	saved := pinnedCluster(t)
	allowed, hang := filepath.Join(saved.Dir, "allowed"), filepath.Join(saved.Dir, "hang")
	route := wrapped(t, saved, "sudo", fmt.Sprintf(`case "$*" in
"crm_mon --one-shot --inactive --output-as=xml" | "cibadmin --query --scope configuration") ;;
*) grep -sqxF -- "$*" '%s' || { echo "sudo: a password is required" >&2; exit 1; } ;;
esac
[ "$1" != crm_simulate ] || [ ! -e '%s' ] || exec sleep 600`, allowed, hang))
	exporter := stack.StartExporter(t, route, "--pacemaker.interval=200ms", "--pacemaker.forecast-timeout=3s", "--pacemaker.forecast-max-lag=1s", "--no-collector.sbd")
	fails := func(reason string) stack.Check {
		return stack.All(
			exporter.Shows("outrigger_pacemaker_forecast_failure", stack.Labels{"reason": reason}, 1), exporter.Shows("outrigger_pacemaker_forecast_success", nil, 0),
			exporter.Shows("outrigger_collector_success", stack.Labels{"collector": "pacemaker"}, 1), exporter.Shows("outrigger_pacemaker_config_success", nil, 1))
	}
	stack.Eventually(t, "the forecast and Corosync fail for lack of rights, and Pacemaker's status does not", stack.All(
		fails("no_permission"), exporter.Shows("outrigger_collector_failure", stack.Labels{"collector": "corosync", "reason": "no_permission"}, 1)))

	advice := regexp.MustCompile(`commands="([^"]*)"`).FindStringSubmatch(exporter.Log())
	if advice == nil {
		t.Fatalf("the log does not say what to allow:\n%s", exporter.Log())
	}
	stack.WriteFile(t, saved.Dir, "allowed", strings.ReplaceAll(advice[1], ", ", "\n"))
	works := stack.All(exporter.Shows("outrigger_pacemaker_forecast_success", nil, 1), exporter.Shows("outrigger_pacemaker_forecast_resource_stops", nil, 1))
	stack.Eventually(t, "the commands in the log are enough", works)
	runs, err := exporter.Sum("outrigger_pacemaker_forecast_simulations_total", nil)
	stack.Must(t, err)
	stack.Consistently(t, 2*time.Second, "a steady cluster is not simulated", stack.All(works, exporter.Shows("outrigger_pacemaker_forecast_simulations_total", nil, runs)))

	stack.WriteFile(t, saved.Dir, "hang", "")
	cib, err := os.ReadFile(saved.CIB)
	stack.Must(t, err)
	stack.WriteFile(t, saved.Dir, "cib.xml", strings.Replace(string(cib), `score="-INFINITY"`, `score="5"`, 1))
	stack.Eventually(t, "the old forecast is withdrawn", fails("stale"))
	stack.Eventually(t, "the simulation is given up", fails("timeout"))
	stack.Must(t, os.Remove(hang))
	stack.Eventually(t, "the new forecast has no loss", exporter.Shows("outrigger_pacemaker_forecast_lost_resources", nil, 0))
}
