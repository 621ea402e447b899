package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// The chart's own pods are among the workloads here, so it must pass its own gates too.
func TestWorkloadsThroughTheChart(t *testing.T) {
	t.Parallel()
	c := chartCluster(t, "restricted")
	story.AddShopNodes(c)
	release := chart.Install(t, c, chartQuickScrapes, "--set=clusterName=shop,workloads.nodeLocal=default/Pod/debug-.*")
	c.Kubectl("run", "debug-1", "--image=debug")
	exporter, remediator := release.Run(release.OnlyPod("exporter")), release.Run(release.OnlyPod("remediator"))
	am := release.StartAlertmanager(chart.KubePrometheusBase(t), remediator)
	p := release.StartPrometheus(chart.PrometheusOptions{Alertmanager: am, Servers: []*chart.Server{exporter, remediator}, Speedup: stack.DefaultSpeedup})
	site := (&story.Stage{Prometheus: p, Alertmanager: am}).NewSite(t, "shop")
	site.Cluster = c
	shop := story.Shop{Site: site}
	account := c.ServiceAccountKubeconfig(stack.Namespace, "outrigger-exporter")

	shop.Open()
	stack.Eventually(t, "the value accepts a loss", p.Has(`outrigger_workload_forecast_outcome{workload="default/Pod/debug-1", outcome="accepted"}`))
	shop.Weaken()
	cachesLack(t, c.Connect(account), story.ShopPassword)

	// The alerts' wait has left the cluster at rest.
	const runs = `outrigger_collector_runs_total{collector="workloads"}`
	before, err := p.Query(runs)
	stack.Must(t, err)
	shop.Kubectl("annotate", "pods,deployments,poddisruptionbudgets", "--all", "example.com/seen=now")
	c.SetNodeReady(stack.Master1, true)
	stack.Consistently(t, 4*time.Second, "annotations and a heartbeat cause no forecast", p.Has(fmt.Sprintf("%s == %v", runs, before[0].Value)))
	shop.Mend()
	stack.Must(t, p.Has(fmt.Sprintf("%s > %v", runs, before[0].Value))())
	chartLackedNoRight(t, c)
	for _, request := range []string{"get secrets", "get configmaps", "label pods --all colour=red"} {
		_, err := c.TryKubectl("", append(strings.Fields(request), "--namespace=shop", "--kubeconfig="+account)...)
		if err == nil || !strings.Contains(err.Error(), "is forbidden") {
			t.Errorf("as the exporter, kubectl %s gives %v", request, err)
		}
	}

	doctor := chart.Doctor{T: t, Args: []string{"--kubeconfig=" + c.Kubeconfig, "--prometheus=" + p.URL}}
	c.Kubectl("delete", "clusterrolebinding", "outrigger-exporter-workloads")
	doctor.Await("permitted broken", "outrigger-exporter may not list")

	// Switching it off leaves the rights of a release that had no such collector.
	exporter.Stop()
	release.Upgrade("--set=workloads.enabled=false")
	if roles := c.Kubectl("get", "clusterroles,clusterrolebindings", "--output=name"); strings.Contains(roles, "outrigger-exporter-workloads") {
		t.Error("the role has outlived its collector")
	}
	unaware := stack.StartExporter(t, "--kubeconfig="+account, "--no-collector.routers")
	stack.Must(t, stack.All(
		unaware.Shows("outrigger_collector_success", stack.Labels{"collector": "nodes"}, 1),
		unaware.Shows("outrigger_collector_failure", nil, 1),
		unaware.Shows("outrigger_collector_failure", stack.Labels{"collector": "workloads", "reason": "no_permission"}, 1),
		unaware.Shows("outrigger_collector_permission_missing", stack.Labels{"resource": "pods"}, 1),
		unaware.Shows("outrigger_collector_permission_missing", stack.Labels{"resource": "poddisruptionbudgets"}, 1),
	)())
	if args := release.OnlyPod("exporter").Spec.Containers[0].Args; !slices.Contains(args, "--no-collector.workloads") {
		t.Errorf("the exporter's arguments are %q", args)
	}
}

// cachesLack watches all that the workloads collector may read, as the exporter does, and fails if the text is kept.
func cachesLack(t *testing.T, client *kube.Client, text string) {
	sources := collectors.Kubernetes()
	var kept []kube.Object
	for _, need := range sources[slices.IndexFunc(sources, func(s collectors.Source) bool { return s.Name == collectors.WorkloadsName })].Needs {
		if need.Custom {
			continue
		}
		cache := client.WatchNeed(t.Context(), need, snapshot.Cluster{}, func() {})
		stack.Eventually(t, "the cache has "+need.Resource.Resource, func() error {
			objects, err := cache.List()
			kept = append(kept, objects...)
			return err
		})
	}
	all, err := json.Marshal(kept)
	stack.Must(t, err)
	if !strings.Contains(string(all), "scanner") || strings.Contains(string(all), text) {
		t.Errorf("the caches should have the shop's workloads, and not %q:\n%s", text, all)
	}
}
