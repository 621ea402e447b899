package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// BenchmarkChurn counts the scrapes that have no forecast, in clusters that give cause for a new one again and again.
func BenchmarkChurn(b *testing.B) {
	installTools(b, "lab")
	heading("The forecast of a cluster that keeps changing")
	b.Run("rule", func(b *testing.B) {
		c := generate.RunningCIB(4, 300)
		c.Constraints = append(c.Constraints, `<rsc_location id="office" rsc="service-0"><rule id="open" score="100">
			<date_expression id="hours" operation="date_spec"><date_spec id="nine-to-five" hours="9-16" weekdays="1-5"/></date_expression></rule></rsc_location>`)
		scrapeThroughChurn(b, "4 x 300 with a business-hours rule", func(int) string { return c.XML() })
	})
	b.Run("score", func(b *testing.B) {
		c := generate.RunningCIB(2, 200)
		c.Resources = append(c.Resources, generate.Clone("db", "promotable=true"))
		c.Nodes[0].Attributes, c.Nodes[1].Attributes = []string{"master-db=100000"}, []string{"master-db=12345"}
		promoted, err := os.ReadFile(stack.SaveCluster(b, c.XML(), 2).CIB)
		stack.Must(b, err)
		scrapeThroughChurn(b, "2 x 200 with a promotion score that changes every 10 s", func(n int) string {
			return strings.Replace(string(promoted), `value="12345"`, fmt.Sprintf(`value="%d"`, 1000+n), 1)
		})
	})
}

// scrapeThroughChurn has Pacemaker's tools read a file, which gets the next CIB every 10 s. It counts from the exporter's first forecast.
func scrapeThroughChurn(b *testing.B, name string, cib func(n int) string) {
	const changes, every, scrapesEach = 12, 10 * time.Second, 40
	dir := stack.Dir(b, "churn")
	path := stack.WriteFile(b, dir, "cib.xml", cib(0))
	exporter := stack.StartExporter(b, "--pacemaker.command=env 'CIB_file="+path+"' crm_mon --one-shot --inactive --output-as=xml",
		"--no-pacemaker.watch", "--no-collector.corosync", "--no-collector.sbd")
	const hasForecast = "outrigger_pacemaker_forecast_success 1"
	ours := local(exporter.Address)
	ours.await(b, "the first forecast", func(p page) bool { return p.has(hasForecast) })

	cpu, p, gaps := cpuTime(b, exporter.PID()), ours.mustScrape(b), 0
	runs := simulationsOn(b, p)
	ticker := time.NewTicker(every / scrapesEach)
	defer ticker.Stop()
	for n := range changes {
		stack.WriteFile(b, dir, "cib.xml", cib(n+1))
		for range scrapesEach {
			<-ticker.C
			if p = ours.mustScrape(b); !p.has(hasForecast) {
				gaps++
			}
		}
	}
	limit(fmt.Sprintf("%s: scrapes of %d with no forecast", name, changes*scrapesEach), gaps, changes*scrapesEach/100)
	detail("simulations", simulationsOn(b, p)-runs)
	detail("CPU, with the scrapes, against the time", cpuTime(b, exporter.PID())-cpu, changes*every)
}
