package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

const usersRepairs = `
cordons:
  - {name: disk, alert: DiskFailing}
  - {name: fan, alert: FanFailing, maxDuration: 10s}
evictDuplicate: {namespaces: [store]}
`

// A new user has only the chart's values: no image, rights or routes of their own.
func TestUsersRepairsThroughTheChart(t *testing.T) {
	t.Parallel()
	masters := []string{stack.Master0, stack.Master1}
	c := chartCluster(t, "restricted")
	for _, node := range masters {
		c.AddNode(node, stack.ControlPlane)
	}
	c.SetTopology(nodes.HighlyAvailable)
	c.MachineConfig()
	c.StartKubelet(stack.KubeletOptions{ReadyFor: time.Minute})
	site := new(story.Stage).NewSite(t, "store")
	site.Cluster = c
	till := site.AddApplication(story.Application{Namespace: "store", Name: "till", Spread: true}, masters...)
	unlisted := site.AddApplication(story.Application{Namespace: "office", Name: "mail", Spread: true}, masters...)
	release := chart.Install(t, c, chartQuickScrapes, "--set=clusterName=store,remediator.actions.cordon=true,remediator.actions.evictDuplicate=true",
		"--set-file=remediator.config="+stack.WriteFile(t, t.TempDir(), "config.yaml", usersRepairs))
	exporter, remediator := release.Run(release.OnlyPod("exporter")), release.Run(release.OnlyPod("remediator"))
	am := release.Merge(chart.KubePrometheusBase(t), remediator).Faster(t, stack.DefaultSpeedup).Start(t)
	p := release.StartPrometheus(chart.PrometheusOptions{Alertmanager: am, Servers: []*chart.Server{exporter, remediator}, Speedup: stack.DefaultSpeedup})
	site.Prometheus = p
	decided := func(reason string) stack.Check {
		return p.Has(fmt.Sprintf("outrigger_remediator_decisions_total{reason=%q} > 0", reason))
	}
	stack.Eventually(t, "only the listed namespace is spread", stack.All(till.Placed(1, 1), decided("NamespaceNotListed"), unlisted.Placed(2, 0)))

	alert := func(name string, lasts time.Duration) {
		now := time.Now()
		chart.Post(t, am, "alerts", fmt.Sprintf(`[{"labels": {"alertname": %q, "node": %q, "namespace": %q, "cluster": "store"}, "startsAt": %q, "endsAt": %q}]`,
			name, stack.Master0, stack.Namespace, now.Format(time.RFC3339Nano), now.Add(lasts).Format(time.RFC3339Nano)))
	}
	const hour = time.Hour
	alert("DiskFailing", hour)
	stack.Eventually(t, "the node is cordoned, and the upgrade verdict says why", stack.All(c.Cordoned(stack.Master0, true),
		p.Has(`outrigger:fault{reason="RolloutWouldStall", node="master-0", alert="DiskFailing"}`)))
	checked, _ := runOutrigger(t, 1, "check", "--kubeconfig="+c.Kubeconfig, "--require=Upgradeable")
	requireText(t, checked, "the remediator has cordoned master-0 for the alert DiskFailing")
	listed, _ := runOutrigger(t, 0, "remediations", "--kubeconfig="+c.Kubeconfig)
	requireText(t, listed, "cordon/disk", "DiskFailing", "node/master-0")
	alert("DiskFailing", 0)
	stack.Eventually(t, "the alert's end lifts the cordon", stack.All(c.Cordoned(stack.Master0, false), decided("UncordonedAfterAlert")))

	// A silence is no recovery, so this cordon lasts until its limit, and a person is told.
	alert("FanFailing", hour)
	stack.Eventually(t, "the node is cordoned again", c.Cordoned(stack.Master0, true))
	chart.Post(t, am, "silences", fmt.Sprintf(`{"matchers": [{"name": "alertname", "value": "FanFailing", "isRegex": false}], "startsAt": %q, "endsAt": %q,
		"createdBy": "admin", "comment": "known"}`, time.Now().Format(time.RFC3339), time.Now().Add(hour).Format(time.RFC3339)))
	stack.Eventually(t, "the cordon expires", stack.All(c.Cordoned(stack.Master0, false),
		chart.Delivers(am, "alertname=OutriggerCordonExpired", chart.People+" OutriggerCordonExpired")))
	chartLackedNoRight(t, c)
	account := "--kubeconfig=" + c.ServiceAccountKubeconfig(stack.Namespace, "outrigger-remediator")
	for namespace, want := range map[string]bool{"store": true, "office": false, "default": false} {
		if _, err := c.TryKubectl("", "auth", "can-i", "create", "pods", "--subresource=eviction", "--namespace="+namespace, account); (err == nil) != want {
			t.Errorf("that it may evict in %s is %t", namespace, !want)
		}
	}

	// Uninstalling lifts a cordon that no remediator is left to lift.
	alert("DiskFailing", hour)
	stack.Eventually(t, "a new firing gets a new cordon", c.Cordoned(stack.Master0, true))
	remediator.Stop()
	release.Uninstall()
	if node := c.Node(stack.Master0); node.Spec.Unschedulable || node.Annotations["outrigger.local/alert-cordon"] != "" {
		t.Errorf("uninstalling left %v and %v", node.Spec, node.Annotations)
	}
}
