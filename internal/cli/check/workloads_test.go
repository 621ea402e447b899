package check

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

func wantText(t *testing.T, r *Report, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.Text(), part) {
			t.Errorf("no %q in\n%s", part, r.Text())
		}
	}
}

func TestANodesBlockSaysWhatStopsAndWhy(t *testing.T) {
	for name, parts := range map[string][]string{
		"local-volume": {
			"First step: It stays down because no other usable node can reach the volume of claim photos. If the application",
			"If node-2 fails:\n  blog/Deployment/gallery STOPS\n    because no other usable node can reach the volume of claim photos\n    If the application",
			"If node-2 is drained, the drain ends:\n  blog/Deployment/gallery is down while the node is away\n",
			"If node-0 fails:\n  kube-system/Deployment/coredns returns after about 6m\n",
			"If node-1 fails, no workload stops.\nIf node-1 is drained, the drain ends.\n",
		},
		"two-budgets":              {"the drain never ends:\n  shop/Deployment/web BLOCKS it (budget team)\n    because the budget web", "2 more faults are like it"},
		"webhook-guards-itself":    {"the drain ends:\n  policy/Deployment/injector STOPS for good"},
		"node-local-by-annotation": {"The cluster can lose any one node.", "blog/Deployment/gallery stops, and is accepted as node-local"},
		"two-etcd-servers":         {"If node-1 fails:\n  the Kubernetes API STOPS", "shop/Deployment/web returns after about 6m, if the API is up"},
		"single-node-with-budget":  {"operators and workloads. Not judged: pacemaker and ingress.\n\nFine:"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantText(t, judge(t, defaults(), captures+"workloads/"+name), parts...)
		})
	}
}

func TestAWorkloadThatCannotBeJudgedIsNamed(t *testing.T) {
	t.Parallel()
	r := judge(t, defaults(), captured(t, "one-per-node").set(t, "Pod", "coredns", "batch", "spec", "schedulerName").saved().write(t))
	wantText(t, r, "kube-system/Deployment/coredns cannot be judged\n    because it uses the scheduler batch")
	if find(r, "workloads", failoverReady).Status != Unknown || r.Forecast[0].Loss.Safe != Unknown || strings.Contains(r.Text(), "can lose") {
		t.Errorf("got\n%s", r.Text())
	}
}

func TestAWebhookWithConditionsIsNotJudged(t *testing.T) {
	t.Parallel()
	objects := strings.Replace(captured(t, "webhook-guards-itself").list(), `"failurePolicy"`, `"matchConditions":[{"name":"not-itself","expression":"true"}],"failurePolicy"`, 1)
	wantText(t, judge(t, defaults(), files{"objects": objects}.write(t)), "policy/Deployment/injector cannot be judged")
}

func TestOpenShiftsMonitoringMayStopWhereItIsNotHighlyAvailable(t *testing.T) {
	t.Parallel()
	for topology, want := range map[string]string{"HighlyAvailable": "STOPS", "SingleReplica": "stops, and is accepted"} {
		s := append(captured(t, "statefulset-of-one"), captured(t, "stock-openshift").first("Infrastructure", ""))
		objects := strings.ReplaceAll(s.set(t, "Infrastructure", "", topology, "status", "infrastructureTopology").list(), `"ci"`, `"openshift-monitoring"`)
		wantText(t, judge(t, defaults(), files{"objects": objects}.write(t)), "openshift-monitoring/StatefulSet/builder "+want)
	}
}

// pageOf is what an exporter would serve of these objects.
func pageOf(t *testing.T, dir string) (page string) {
	t.Helper()
	in := newInput(defaults())
	must(t, in.collect(t.Context(), Read(t.Context(), in.Options, []string{dir}, nil)))
	for _, s := range in.targets[0].Samples {
		page += fmt.Sprintln(s.Name()+s.Labels.DropReserved(func(name string) bool { return name == "__name__" }).String(), s.Value)
	}
	return page
}

func TestEveryFormCarriesTheForecast(t *testing.T) {
	t.Parallel()
	const dir = captures + "workloads/database-of-one"
	r := judge(t, defaults(), dir)
	if page := judge(t, defaults(), files{"page": pageOf(t, dir)}.write(t)); !reflect.DeepEqual(page.Forecast, r.Forecast) || len(r.Forecast) != 3 {
		t.Errorf("a page gives\n%s\nand the objects\n%s", page.Text(), r.Text())
	}
	text, err := json.Marshal(r)
	var cases bytes.Buffer
	must(t, err, r.JUnit(&cases))
	if bytes.Contains(text, []byte("null")) {
		t.Errorf("a null in %s", text)
	}
	remedy := forecast.Reason{Cause: forecast.Budget}.Explain().Remedy
	for _, part := range []string{`"drain":{"safe":"False"`, `"outcome":"blocks","certain":true,"cause":"budget"`, remedy} {
		wantLine(t, []string{string(text)}, part)
	}
	wantLine(t, []string{cases.String()}, remedy)
	wantLine(t, []string{cases.String()}, "the drain never ends")
}

func TestABusyClusterStaysReadable(t *testing.T) {
	for _, nodes := range []int{3, 500} {
		t.Run(fmt.Sprint(nodes, " nodes"), func(t *testing.T) {
			t.Parallel()
			items := []string{namespace("shop")}
			for i := range nodes {
				items = append(items, node(fmt.Sprintf("n%03d", i), "worker", "True", 1))
			}
			// The worst nodes sort last.
			for i := range 300 {
				items = append(items, barePod(fmt.Sprint("p", i), fmt.Sprintf("n%03d", nodes-1-i%min(nodes, 150))))
			}
			r := judge(t, defaults(), append(siteOf(t, listOf(items...)), builtIn(t)...).saved().write(t))
			_, blocks, _ := strings.Cut(r.Text(), "\nIf n")
			if lines := strings.Count(r.Text(), "\n"); lines > 120 || strings.Count(blocks, "Run it from a Deployment") != 1 {
				t.Errorf("got %d lines:\n%s", lines, r.Text())
			}
			stops := 0
			for _, f := range r.Forecast {
				stops += f.Loss.count(forecast.Stops)
			}
			if stops != 300 {
				t.Errorf("JSON accounts for %d of 300 workloads", stops)
			}
			wantText(t, r, map[int]string{3: "  92 more workloads STOP\n", 500: "Of the 492 nodes not shown, which `-o json` gives:\n  a workload stops with n358, n359, n360 and 139 more\n"}[nodes])
		})
	}
}

// pairPage is Pacemaker's side of a two-node cluster, which spells its nodes with a domain.
const pairPage = readyPage + `outrigger_pacemaker_resource_info{resource="etcd",agent="ocf:heartbeat:podman-etcd"} 1
outrigger_pacemaker_forecast_lost_resources{node="node-1.example.com"} 0
outrigger_pacemaker_forecast_lost_resources{node="node-2.example.com"} 0
outrigger_pacemaker_forecast_resource_moves{node="node-2.example.com",resource="vip",role="started",survivor="node-1.example.com"} 1
`

// pair has a StatefulSet's only pod on node-2.
func pair(t *testing.T) site {
	s := captured(t, "statefulset-of-one").set(t, "Pod", "coredns", "node-1", "spec", "nodeName").set(t, "Pod", "builder", "node-2", "spec", "nodeName")
	return append(s.without(func(o object) bool { return o.GetName() == "node-0" || strings.HasPrefix(o.GetName(), "node-agent") }), siteOf(t, listOf(dualReplica))...)
}

func TestOneBlockHasBothLayersAndAgreesWithTheRules(t *testing.T) {
	t.Parallel()
	r := judge(t, defaults(), files{"page": pairPage, "objects": pair(t).list()}.write(t))
	wantText(t, r, "If node-2.example.com (node-2) fails:\n  vip moves to node-1.example.com\n  ci/StatefulSet/builder STOPS\n")
	if r.ofWorkloads() != "True False ci/StatefulSet/builder" || len(r.Forecast) != 2 {
		t.Errorf("with no taint, got\n%s", r.Text())
	}

	wantLine(t, judge(t, defaults(), pair(t).saved().write(t)).Notes, "Fewer workloads stop if Pacemaker taints")

	r = judge(t, defaults(), files{"page": pairPage + "outrigger_pacemaker_taints_fenced_nodes 1\n", "objects": pair(t).list()}.write(t))
	wantText(t, r, "The cluster can lose any one node.",
		"If node-2.example.com (node-2) fails, and is tainted out-of-service:\n  vip moves to node-1.example.com\n  ci/StatefulSet/builder returns after")
}

func TestTheSummaryNamesTheLayersThatWereJudged(t *testing.T) {
	nodes := pair(t).without(func(o object) bool { return !ofKind("Node", "Infrastructure")(o) })
	three := captured(t, "one-per-node").without(func(o object) bool { return o.GetKind() != "Node" })
	for want, input := range map[string]files{
		"safe for Pacemaker, and was not judged for the control plane and the workloads.": {"page": pairPage},
		"safe for Pacemaker and the control plane, and was not judged for the workloads.": {"page": pairPage, "objects": nodes.list()},
		"safe for the control plane, and was not judged for the workloads.":               three.saved(),
		"the workloads, and was not judged for Pacemaker":                                 pair(t).without(func(o object) bool { return o.GetNamespace() == "ci" }).saved(),
	} {
		r := judge(t, defaults(), input.write(t))
		if wantText(t, r, want); strings.Contains(r.Text(), "can lose") || r.Bad() || r.Incomplete() {
			t.Errorf("got\n%s", r.Text())
		}
	}
}
