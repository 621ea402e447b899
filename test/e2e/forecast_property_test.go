package e2e

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/samples"
	"github.com/outrigger/outrigger/test/stack"
)

var generatedClusters = flag.Uint64("clusters", 20, "How many generated clusters the forecast is checked on.")

func forecastOf(t *testing.T, args ...string) samples.Lines {
	t.Helper()
	page, err := stack.Exec(t, stack.Binary(t, "exporter"), append(args, "--once", "--no-collector.corosync", "--no-collector.sbd")...).Output()
	stack.Must(t, err)
	return samples.Parse(string(page))
}

func stopSeries(node, resource, role string) string {
	return fmt.Sprintf(`pacemaker_forecast_resource_stops{node=%q,resource=%q,role=%q} 1`, node, resource, role)
}

// The second reading takes nothing from what crm_simulate prints. It reads the operations that it records in the CIB.
func TestForecastAgreesWithTheOperationHistory(t *testing.T) {
	t.Parallel()
	losing, whole := 0, 0
	for seed := range *generatedClusters {
		c := generate.RandomCIB(seed)
		// Every fourth cluster has started nothing yet, and is judged by where it is heading.
		saved := stack.SaveCluster(t, c.XML(), int(min(seed%4, 1)))
		page := forecastOf(t, saved.ExporterArgs()...)
		page.Expect(t, "pacemaker_forecast_success 1")

		before := simulateToRest(t, saved.CIB)
		settled, err := os.ReadFile(saved.CIB)
		stack.Must(t, err)
		var want []string
		for _, node := range c.Nodes {
			after := simulateToRest(t, stack.WriteFile(t, saved.Dir, "failed.xml", string(settled)), "--node-fail="+node.Name)
			for s := range before {
				if !after[s] {
					want = append(want, stopSeries(node.Name, s.resource, s.role))
				}
			}
		}
		slices.Sort(want)
		if got := page.Starting("pacemaker_forecast_resource_stops"); !slices.Equal(got, want) {
			t.Errorf("seed %d:\n got %q\nwant %q\n%s", seed, got, want, c.XML())
		}
		if len(want) > 0 {
			losing++
		} else {
			whole++
		}
	}
	t.Logf("%d clusters lose a service, and %d do not", losing, whole)
	if min(losing, whole) < int(*generatedClusters)/5 {
		t.Error("the generator makes too few of one kind")
	}
}

type serviceInRole struct{ resource, role string }

func simulateToRest(t *testing.T, cib string, event ...string) map[serviceInRole]bool {
	t.Helper()
	for range 10 {
		_, transition, _ := strings.Cut(stack.Simulate(t, cib, event...), "Executing Cluster Transition")
		if event = nil; !strings.Contains(transition, "Resource action") {
			return runningByHistory(t, cib)
		}
	}
	t.Fatal("the scheduler does not come to rest")
	return nil
}

func runningByHistory(t *testing.T, cib string) map[serviceInRole]bool {
	t.Helper()
	doc := etree.NewDocument()
	stack.Must(t, doc.ReadFromFile(cib))
	running := map[serviceInRole]bool{}
	for _, resource := range doc.FindElements("//node_state[@in_ccm='true']//lrm_resource[@class='ocf']") {
		byCall := map[int]string{}
		for _, op := range resource.SelectElements("lrm_rsc_op") {
			call, err := strconv.Atoi(op.SelectAttrValue("call-id", ""))
			stack.Must(t, err)
			byCall[call] = op.SelectAttrValue("operation", "")
		}
		id, _, _ := strings.Cut(resource.SelectAttrValue("id", ""), ":")
		switch byCall[slices.Max(slices.Collect(maps.Keys(byCall)))] {
		case "promote":
			running[serviceInRole{id, "promoted"}] = true
			fallthrough
		case "start", "demote":
			running[serviceInRole{id, "started"}] = true
		}
	}
	return running
}
