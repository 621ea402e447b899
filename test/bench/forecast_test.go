package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// BenchmarkForecast times an exporter's first forecast, with the bound on CPU that it has in service.
func BenchmarkForecast(b *testing.B) {
	installTools(b, "lab")
	heading("A whole forecast, by Pacemaker's scheduler")
	for _, c := range []struct{ nodes, resources int }{{2, 50}, {32, 1000}} {
		b.Run(fmt.Sprintf("%dx%d", c.nodes, c.resources), func(b *testing.B) {
			cib := generate.NewCIB(c.nodes)
			cib.Properties = []string{"enable-startup-probes=false"}
			// With none, each failure would reshuffle half of all resources.
			cib.Defaults = []string{"resource-stickiness=1"}
			for n := range c.resources {
				cib.Resources = append(cib.Resources, generate.Primitive(fmt.Sprint("service-", n)))
			}
			saved := stack.SaveCluster(b, cib.XML(), 1)
			began := time.Now()
			exporter := stack.StartExporter(b, saved.ExporterArgs()...)
			var p page
			for p = local(exporter.Address).mustScrape(b); !p.has("outrigger_pacemaker_forecast_success 1"); p = local(exporter.Address).mustScrape(b) {
				if !p.has(`outrigger_pacemaker_forecast_failure{reason="stale"} 1`) {
					b.Fatalf("the forecast has failed:\n%s", p.text)
				}
				time.Sleep(max(time.Since(began)/20, 10*time.Millisecond))
			}
			took, cpu := time.Since(began), cpuTime(b, exporter.PID())
			if moves := p.count("outrigger_pacemaker_forecast_resource_moves{"); moves < c.resources {
				b.Fatalf("only %d resources would move", moves)
			}
			detail(fmt.Sprintf("%d nodes x %d resources, from start-up", c.nodes, c.resources), took)
			detail("its CPU, against that time", cpu, took)
			detail("simulations", simulationsOn(b, p))
		})
	}
}
