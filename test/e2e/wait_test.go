package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// runningWait is an `outrigger wait` in the background.
type runningWait struct {
	t    *testing.T
	log  string
	read int
	exit chan error
}

func startWait(t *testing.T, args ...string) *runningWait {
	t.Helper()
	log, err := os.CreateTemp(t.TempDir(), "wait")
	stack.Must(t, err)
	defer log.Close()
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), append([]string{"wait", "--interval=200ms", "--timeout=10m"}, args...)...)
	cmd.Stdout, cmd.Stderr = log, log
	stack.Must(t, cmd.Start())
	w := &runningWait{t: t, log: log.Name(), exit: make(chan error, 1)}
	go func() { w.exit <- cmd.Wait() }()
	return w
}

// says waits for text that comes after the last such text, and requires that the command still runs.
func (w *runningWait) says(text string) {
	w.t.Helper()
	stack.Eventually(w.t, "wait says "+text, func() error {
		log, err := os.ReadFile(w.log)
		stack.Must(w.t, err)
		if at := strings.Index(string(log[w.read:]), text); at >= 0 {
			w.read += at + len(text)
			return nil
		}
		if len(w.exit) > 0 {
			w.t.Fatalf("wait ended before it said %q:\n%s", text, log)
		}
		return fmt.Errorf("it said:\n%s", log)
	})
}

func TestWaitOutlastsPrometheusAndNeverPassesUnknown(t *testing.T) {
	t.Parallel()
	p := stack.StartPrometheus(t, stack.PrometheusOptions{})
	w := startWait(t, "--prometheus", p.URL, "--for=FailoverReady", "--for=Settled")
	w.says("no collector has been seen")

	pacemaker := startCapturePlayer(t, "node-standby")
	p.Scrape(pacemaker.Target(nil))
	w.says("pacemaker FailoverReady is False: NodeOutOfService")

	p.Stop()
	w.says("connection refused")
	pacemaker.show("error-pacemaker-down.crm_mon")
	stack.Eventually(t, "the collector fails", pacemaker.Shows("outrigger_collector_success", stack.Labels{"collector": "pacemaker"}, 0))
	p.StartEmpty()
	w.says("pacemaker FailoverReady is Unknown")
	_, stderr := runOutrigger(t, 2, "wait", "--prometheus", p.URL, "--for=FailoverReady", "--timeout=1s")
	requireText(t, stderr, "timed out after 1s")

	pacemaker.show("healthy")
	w.says("\nFailoverReady and Settled\n")
	stack.Must(t, <-w.exit)

	began := time.Now()
	runOutrigger(t, 0, "wait", "--prometheus", p.URL, "--for=Upgradeable", "--stable-for=2s", "--timeout=2m", "--interval=200ms", "--max-gap=20s")
	if took := time.Since(began); took < 2*time.Second {
		t.Errorf("--stable-for=2s passed after %v", took)
	}
	startWait(t, "--prometheus", p.URL, "--for=Upgradeable", "--cluster=elsewhere").says("cluster elsewhere: no collector")
}

func TestWaitDoesNotPassOnWhatWasSoBeforeItBegan(t *testing.T) {
	t.Parallel()
	lab := stack.StartLab(t)
	// Scrapes are far enough apart for the verdict to outlast the change.
	p := stack.StartPrometheus(t, stack.PrometheusOptions{Speedup: 10})
	for _, node := range labNodes {
		p.Scrape(stack.StartExporter(t, lab.ExporterArgs(node)...).Target(nil))
	}
	args := []string{"--prometheus", p.URL, "--for=FailoverReady"}
	stack.Must(t, <-startWait(t, args...).exit)

	lab.Exec(stack.Master0, "crm_standby", "--node="+stack.Master1, "--update=on")
	w := startWait(t, args...)
	w.says("pacemaker FailoverReady is False: NodeOutOfService")

	lab.Exec(stack.Master0, "crm_standby", "--node="+stack.Master1, "--delete")
	stack.Must(t, <-w.exit)
}

func TestWaitAndAnalyzeExpectAPacemakerThatHasNeverReported(t *testing.T) {
	t.Parallel()
	stage := story.NewStage(t)
	p, site := stage.Prometheus, stage.NewSite(t, "new")
	site.StartCluster(stack.ClusterOptions{}).AddNode(stack.Master0, stack.ControlPlane)
	site.StartExporter()
	args := []string{"--prometheus", p.URL, "--cluster=new", "--for=Upgradeable"}
	stack.Must(t, <-startWait(t, args...).exit)

	pacemaker := startCapturePlayer(t, "healthy")
	pacemaker.Stop()
	site.Scrape(pacemaker.Server)
	p.Scrape(stack.Target{Job: "outrigger-pacemaker", Address: stack.FreeAddress(t), Labels: stack.Labels{"cluster": "dark"}})
	site.Await("both sites alert", site.Firing("OutriggerExporterMissing", `collector="pacemaker"`), site.OnlyAlerts("OutriggerExporterMissing"),
		p.Has(`ALERTS{alertname="OutriggerSiteSilent", alertstate="firing", cluster="dark"}`))
	w := startWait(t, args...)
	w.says("cluster new: pacemaker Upgradeable is Unknown, because this evidence is missing: pacemaker")
	stdout, _ := runOutrigger(t, 2, "analyze", "--prometheus", p.URL, "--cluster=new", "--always=Upgradeable")
	if strings.Contains(stdout, "no gaps") || !strings.Contains(stdout, "pacemaker") {
		t.Errorf("analyze says:\n%s", stdout)
	}

	pacemaker.Start()
	stack.Must(t, <-w.exit)
}
