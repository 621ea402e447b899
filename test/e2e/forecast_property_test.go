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

// The long way has crm_simulate carry out every transition on the whole CIB, and reads the operations that it records there.
func TestForecastAgreesWithTheLongWay(t *testing.T) {
	t.Parallel()
	kinds := map[string]int{}
	for seed := range *generatedClusters {
		c := generate.RandomCIB(seed).Vary(seed)
		saved := stack.SaveCluster(t, c.XML(), 0)
		// Every fourth cluster has started nothing yet, and is judged by where it is heading.
		if seed%4 > 0 && simulateToRest(t, saved.CIB) == nil {
			stack.WriteFile(t, saved.Dir, "cib.xml", c.XML())
		}
		saved.Render(t)
		page := forecastOf(t, saved.ExporterArgs()...)

		before := simulateToRest(t, saved.CIB)
		settled, err := os.ReadFile(saved.CIB)
		stack.Must(t, err)
		var stops, moves []string
		finishes := before != nil
		for _, node := range c.Nodes {
			after := simulateToRest(t, stack.WriteFile(t, saved.Dir, "failed.xml", string(settled)), "--node-fail="+node.Name)
			finishes = finishes && after != nil
			for s, was := range before {
				if len(after[s]) == 0 {
					stops = append(stops, stopSeries(node.Name, s.resource, s.role))
				}
				for _, to := range after[s] {
					if !slices.Contains(was, to) {
						moves = append(moves, fmt.Sprintf(`pacemaker_forecast_resource_moves{node=%q,resource=%q,role=%q,survivor=%q} 1`, node.Name, s.resource, s.role, to))
					}
				}
			}
		}
		if !finishes {
			page.Expect(t, "pacemaker_forecast_success 0")
			t.Logf("seed %d does not come to rest", seed)
			continue
		}
		page.Expect(t, "pacemaker_forecast_success 1")
		want := slices.Compact(slices.Sorted(slices.Values(slices.Concat(moves, stops))))
		if got := slices.Concat(page.Starting("pacemaker_forecast_resource_moves"), page.Starting("pacemaker_forecast_resource_stops")); !slices.Equal(got, want) {
			t.Errorf("seed %d:\n got %q\nwant %q\n%s", seed, got, want, c.XML())
		}
		kinds[map[bool]string{true: "lose a service", false: "lose none"}[len(stops) > 0]]++
		// A failure that is carried out takes at least two plans.
		_, runs, _ := strings.Cut(page.Starting("pacemaker_forecast_simulations_total")[0], " ")
		if n, _ := strconv.Atoi(runs); n <= 2*len(c.Nodes) {
			kinds["have a failure that took one plan"]++
		}
	}
	t.Log(kinds)
	if len(kinds) < 3 || slices.Min(slices.Collect(maps.Values(kinds))) < int(*generatedClusters)/10 {
		t.Error("the generator makes too few of one kind")
	}
}

type serviceInRole struct{ resource, role string }

// simulateToRest returns nil if a transition cannot finish, or the scheduler goes on moving resources.
func simulateToRest(t *testing.T, cib string, event ...string) map[serviceInRole][]string {
	t.Helper()
	// The scheduler can go on restarting a clone's instance where it is, which moves nothing.
	var last string
	for range 10 {
		out, err := stack.Exec(t, stack.SystemTool(t, "crm_simulate"), append(event, "--simulate", "--xml-file="+cib, "--save-output="+cib)...).CombinedOutput()
		if strings.Contains(string(out), "invalid transition") {
			return nil
		}
		stack.Must(t, err)
		_, transition, _ := strings.Cut(string(out), "Executing Cluster Transition")
		if event = nil; !strings.Contains(transition, "Resource action") || transition == last {
			return runningByHistory(t, cib)
		}
		last = transition
	}
	return nil
}

// runningByHistory gives the nodes of each service.
func runningByHistory(t *testing.T, cib string) map[serviceInRole][]string {
	t.Helper()
	doc := etree.NewDocument()
	stack.Must(t, doc.ReadFromFile(cib))
	running := map[serviceInRole][]string{}
	for _, resource := range doc.FindElements("//node_state[@in_ccm='true']//lrm_resource[@class='ocf']") {
		byCall := map[int]string{}
		for _, op := range resource.FindElements("lrm_rsc_op[@interval='0']") {
			call, err := strconv.Atoi(op.SelectAttrValue("call-id", ""))
			stack.Must(t, err)
			byCall[call] = op.SelectAttrValue("operation", "")
		}
		id, _, _ := strings.Cut(resource.SelectAttrValue("id", ""), ":")
		node := resource.Parent().Parent().Parent().SelectAttrValue("uname", "")
		add := func(role string) { running[serviceInRole{id, role}] = append(running[serviceInRole{id, role}], node) }
		switch byCall[slices.Max(slices.Collect(maps.Keys(byCall)))] {
		case "promote":
			add("promoted")
			fallthrough
		case "start", "demote":
			add("started")
		}
	}
	return running
}
