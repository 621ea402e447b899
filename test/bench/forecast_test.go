package bench

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// cpuOf runs a command to its end, and counts its children too.
func cpuOf(b *testing.B, cmd *exec.Cmd) (string, time.Duration) {
	b.Helper()
	out, err := cmd.Output()
	stack.Must(b, err)
	return string(out), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// BenchmarkForecast makes whole forecasts under the default limits, of clusters with the probe history of real ones.
func BenchmarkForecast(b *testing.B) {
	installTools(b, "lab")
	heading("A whole forecast, by Pacemaker's scheduler")
	for _, c := range []struct {
		nodes, resources int
		most             time.Duration
	}{{2, 200, time.Second}, {32, 1000, 40 * time.Second}} {
		b.Run(fmt.Sprintf("%dx%d", c.nodes, c.resources), func(b *testing.B) {
			saved := stack.SaveCluster(b, generate.RunningCIB(c.nodes, c.resources).XML(), 0)
			began := time.Now()
			exporter := stack.StartExporter(b, saved.ExporterArgs()...)
			var p page
			for p = local(exporter.Address).mustScrape(b); !p.has("outrigger_pacemaker_forecast_success 1"); p = local(exporter.Address).mustScrape(b) {
				if !p.has(`outrigger_pacemaker_forecast_failure{reason="stale"} 1`) {
					b.Fatalf("the forecast has failed:\n%s", p.text)
				}
				time.Sleep(max(time.Since(began)/10, 100*time.Millisecond))
			}
			took, cpu := time.Since(began), cpuTime(b, exporter.PID())
			if moves := p.count("outrigger_pacemaker_forecast_resource_moves{"); moves < c.resources {
				b.Fatalf("only %d resources would move", moves)
			}
			limit(fmt.Sprintf("%d nodes x %d resources: the exporter's CPU from its start", c.nodes, c.resources), cpu, c.most)
			detail("the time, under its bound on CPU", took)
			detail("its peak RSS", memoryOf(b, exporter.PID()).peak)
			detail("simulations", simulationsOn(b, p))
		})
	}
	b.Run("16x500", func(b *testing.B) {
		saved := stack.SaveCluster(b, generate.RunningCIB(16, 500).XML(), 0)
		_, peer := cpuOf(b, stack.Exec(b, stack.SystemTool(b, "crm_simulate"), "--simulate", "--node-fail=node-1", "--xml-file="+saved.CIB))
		report, ours := cpuOf(b, stack.Exec(b, stack.Binary(b, "outrigger"), "check", "--require=FailoverReady", saved.Dir))
		if moves := strings.Count(report, " moves to "); moves < 500 {
			b.Fatalf("only %d resources would move", moves)
		}
		ratio("CPU of check at 16 x 500, against one crm_simulate --simulate --node-fail", ours, peer, 1.5)
		_, ours = cpuOf(b, stack.Exec(b, stack.Binary(b, "outrigger"), "what-if", "--stop=node-1", saved.Dir))
		detail("the same for what-if --stop", ours, peer)
	})
}
