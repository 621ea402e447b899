package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/test/stack"
)

// dashboardSite is one site that two data sources watch: one with a cluster label, and one without.
type dashboardSite struct {
	t        *testing.T
	cluster  *stack.Cluster
	grafanas []*grafana
	// times are when a scene stood.
	times []time.Time
}

func (s *dashboardSite) await(what string, check func(*grafana) stack.Check) {
	s.t.Helper()
	for _, g := range s.grafanas {
		stack.Eventually(s.t, what, check(g))
	}
	s.times = append(s.times, time.Now())
}

func (s *dashboardSite) sees(exprs ...string) {
	s.t.Helper()
	for _, expr := range exprs {
		s.await(expr, func(g *grafana) stack.Check { return g.prometheus.Has(expr) })
	}
}

// The values that the condition panels map to text.
const (
	panelNormal   = 0
	panelUnknown  = 1
	panelAbnormal = 2
)

func (s *dashboardSite) shows(panel string, want float64) {
	s.t.Helper()
	s.await(fmt.Sprint(panel, " shows ", want), func(g *grafana) stack.Check { return g.shows(panel, want) })
}

// recordSetup writes what a remediator would have: one setup Job in this state, and evictions that it has given up.
func (s *dashboardSite) recordSetup(state ledger.JobState) {
	before := ledger.Census{Ready: 2, Pairs: 1}
	l := &ledger.Ledger{
		Setup: &ledger.Setup{
			Pair:  twonode.MembersOf([]*corev1.Node{s.cluster.Node(stack.Master0), s.cluster.Node(stack.Master1)}),
			Steps: []ledger.Step{{Phase: ledger.PhaseForm, Job: ledger.Job{Name: "setup", State: state}}},
		},
		Evictions: map[string]*ledger.Eviction{
			"default":                     {State: ledger.EvictionGivenUp, Node: stack.Master0, Before: before},
			"outrigger/Deployment/spread": {State: ledger.EvictionGivenUp, ReservedAt: time.Now(), Node: stack.Master0, Before: before},
		},
	}
	stored := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: ledger.Name}}
	stack.Must(s.t, l.Encode(stored))
	_, err := s.cluster.ConfigMaps(stack.Namespace).Update(s.t.Context(), stored, metav1.UpdateOptions{})
	stack.Must(s.t, err)
}

// showForecastAndLayers has three exporters, by which a service would stop, is excused, and would move.
func (s *dashboardSite) showForecastAndLayers() {
	ban, cleared := stack.NewReplay(s.t, "ban"), stack.NewReplay(s.t, "cleared")
	stack.WriteFile(s.t, ban.Dir, "disk.txt", "Timeout (watchdog) : 5\nTimeout (msgwait) : 10\n0 master-1 test master-0\n")
	settings := "--sbd.config-file=" + stack.WriteFile(s.t, ban.Dir, "sbd", "SBD_DEVICE=/dev/disk")
	withSBD := append(slices.DeleteFunc(ban.ExporterArgs(), func(arg string) bool { return arg == "--no-collector.sbd" }), settings)
	accept := "--pacemaker.accept-file=" + stack.WriteFile(s.t, ban.Dir, "accept.yaml", "risks: [{check: NotMonitored}]")
	for _, args := range [][]string{withSBD, append(ban.ExporterArgs(), "--pacemaker.node-local=web", accept), cleared.ExporterArgs()} {
		exporter := stack.StartExporter(s.t, args...)
		defer exporter.Kill()
		for _, g := range s.grafanas {
			g.prometheus.Scrape(exporter.Target(stack.Labels{"cluster": g.cluster}))
		}
	}
	s.sees("outrigger_pacemaker_forecast_stop_cause", "outrigger_pacemaker_forecast_resource_excused", "outrigger_pacemaker_forecast_resource_moves",
		"outrigger_corosync_link_latency_seconds", "outrigger_sbd_slot_message", "outrigger_pacemaker_risk", "outrigger_pacemaker_risk_accepted")
	s.await("the table has a row for each outcome", func(g *grafana) stack.Check {
		return g.prometheus.Has("count(count by (outcome) (" + g.fill(g.panels["pacemaker/If this node fails/A"].Expr) + ")) == 3")
	})
	cleared.ShowCapture("shapes")
	s.sees("outrigger:service_excused")
}

func setupState(state twonode.SetupState) string {
	return fmt.Sprintf("outrigger_two_node_setup_state{state=%q} == 1", state)
}

const dashboardRouter = `
apiVersion: v1
kind: Pod
metadata: {name: router-%d, namespace: openshift-ingress, labels: {ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default}}
spec: {nodeName: master-0, containers: [{name: router, image: router}]}
---`

// dashboardWorkloads has every outcome on master-1.
const dashboardWorkloads = `
{apiVersion: v1, kind: List, items: [
  {apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: &spec {nodeName: master-1, containers: [{name: app, image: app}]}},
  {apiVersion: v1, kind: Pod, metadata: {name: local, annotations: {outrigger.local/node-local: "true"}}, spec: *spec},
  {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web}, spec: {replicas: 1, selector: &web {matchLabels: {app: web}},
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}},
  {apiVersion: v1, kind: Pod, spec: *spec,
    metadata: {name: web, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: any, controller: true}]}},
  {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: *web}},
  {apiVersion: v1, kind: Pod, spec: *spec,
    metadata: {name: queue, labels: {app: queue}, ownerReferences: &queue [{apiVersion: example.com/v1, kind: Queue, name: queue, uid: any, controller: true}]}},
  {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: queue, ownerReferences: *queue}, spec: {minAvailable: 1, selector: {matchLabels: {app: queue}}}}]}`

// showWorkloads leaves the cluster as it found it.
func (s *dashboardSite) showWorkloads() {
	s.cluster.Apply(dashboardWorkloads, "--namespace="+stack.Namespace)
	s.shows("workloads/Can lose a node/A", panelAbnormal)
	s.shows("console/workloads/May upgrade/A", panelAbnormal)
	// Each workload has one row, though the loss of its node has two forecasts.
	for _, table := range []string{"Would stop", "Would block a drain"} {
		s.shows("workloads/"+table+"/A", 1)
	}
	s.sees(`outrigger_workload_forecast_outcome{event="drain", outcome="unjudged"}`, "outrigger_workload_forecast_return_seconds")
	s.cluster.Kubectl("delete", "--namespace="+stack.Namespace, "pods", "bare", "web", "--force")
	s.shows("workloads/Can lose a node/A", panelUnknown)
	s.cluster.Kubectl("delete", "--namespace="+stack.Namespace, "pods,replicasets,poddisruptionbudgets", "--all", "--force")

	// A hosted control plane has no FailoverReady, which is not the same as an Unknown one.
	s.cluster.SetTopology(nodes.External)
	s.sees("outrigger:condition_exempt")
	s.shows("workloads/Can lose a node/A", panelNormal)
	s.cluster.SetTopology(nodes.DualReplica)
}

const dashboardSpread = `
{apiVersion: v1, kind: List, items: [
  {apiVersion: apps/v1, kind: Deployment, metadata: {name: spread, annotations: {outrigger.local/spread: "true"}},
    spec: &spec {replicas: 2, selector: {matchLabels: &app {app: spread}}, template: {metadata: {labels: *app}, spec: {containers: &main [{name: app, image: app}]}}}},
  {apiVersion: apps/v1, kind: ReplicaSet, spec: *spec,
    metadata: {name: spread, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: spread, uid: any, controller: true}]}},
  {apiVersion: v1, kind: Pod, spec: &pod {nodeName: lost, containers: *main},
    metadata: {name: spread-0, labels: *app, ownerReferences: &set [{apiVersion: apps/v1, kind: ReplicaSet, name: spread, uid: any, controller: true}]}},
  {apiVersion: v1, kind: Pod, spec: *pod, metadata: {name: spread-1, labels: *app, ownerReferences: *set}}]}`

// showRepairs has a Deployment whose pods share a node and stop with it, and a cordon for an alert in each of its states.
func (s *dashboardSite) showRepairs() {
	s.cluster.AddNode("lost", stack.Worker)
	s.cluster.Apply(dashboardSpread, "--namespace="+stack.Namespace)
	for node, ended := range map[string]ledger.CordonEnd{"standing": "", "expired": ledger.Expired, "drained": ledger.Drained} {
		record := ledger.AlertCordon{At: time.Now(), Holds: []ledger.Hold{{Alert: "DiskFailing", MaxDuration: model.Duration(time.Hour)}}, Ended: ended}
		s.cluster.AddNode(node, stack.Worker)
		s.cluster.PatchNode(node, nodes.AlertCordoner, fmt.Sprintf(`{"metadata": {"annotations": {%q: %q}}, "spec": {"unschedulable": %t}}`,
			ledger.AlertCordonAnnotation, *record.Annotation(), ended != ledger.Expired))
	}
	s.recordSetup(ledger.JobSucceeded)
	s.sees("outrigger_workload_duplicate_movable", "outrigger_remediator_workload_eviction_given_up", "count(outrigger_remediator_alert_cordon) == 3")
	s.cluster.SetNodeReady("lost", false)
	s.await("the first screen names the workload", func(g *grafana) stack.Check {
		return g.prometheus.Has(g.fill(g.panels["console/workloads/What is wrong/A"].Expr) +
			` and on (what) label_replace(vector(1), "what", "Workload outrigger/Deployment/spread stopped with lost", "", "")`)
	})
}

func TestDashboards(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	s := &dashboardSite{t: t, cluster: c, grafanas: []*grafana{newGrafana(t, ""), newGrafana(t, "edge")}}
	c.SetTopology(nodes.DualReplica)
	c.AddNode(stack.Master0, stack.ControlPlane)
	c.AddNode(stack.Master1, stack.ControlPlane)
	c.AddNode("worker-0", stack.Worker)
	c.SetOperator("dns")
	operator := c.MachineConfig()
	c.StartKubelet(stack.KubeletOptions{ReadyFor: time.Hour})
	pacemaker := startCapturePlayer(t, "healthy")
	exporter := stack.StartExporter(t, "--kubeconfig="+c.Kubeconfig)
	remediator := stack.StartRemediator(t, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig, Act: []string{"evict-duplicate"}})
	for _, g := range s.grafanas {
		for _, server := range []*stack.Server{pacemaker.Server, exporter, remediator} {
			g.prometheus.Scrape(server.Target(stack.Labels{"cluster": g.cluster}))
		}
	}
	s.sees(setupState(twonode.SetupNotStarted), "outrigger_remediator_ledger_success")
	s.shows("pacemaker/Can lose a node/A", panelNormal)
	s.shows("console/pools/Can lose a node/A", panelNormal)
	s.shows("console/pools/Degraded/A", panelNormal)
	s.shows("fleet/Clusters/B", panelNormal)
	s.shows("fleet/Unknown/A", 0)
	s.showWorkloads()

	c.AddNamespace("openshift-ingress")
	c.Apply(fmt.Sprintf(dashboardRouter+dashboardRouter, 0, 1))
	c.AddNode("worker-1", stack.Worker, stack.NotReady)
	c.SetNodeReady(stack.Master1, false)
	operator.Render("worker")
	operator.Assign("worker-0")
	operator.Drain("worker-0")
	operator.Reboot("worker-0")
	operator.Render("master")
	operator.Assign(stack.Master0)
	operator.Request(stack.Master0, "drain")
	pacemaker.show("etcd-start-failed-infinity")
	s.sees(`outrigger_pool_node_state{state="draining"}`, `outrigger:fault_held{reason="FailureLimitReached"}`)
	s.shows("pools/Rolling out/A", panelAbnormal)
	s.shows("pools/Pools upgradeable/A", panelNormal)
	s.shows("fleet/Cannot lose a node/A", 1)
	for _, answer := range []string{"Can lose a node", "Degraded", "May upgrade"} {
		s.shows("console/routers/"+answer+"/A", panelAbnormal)
	}

	c.SetNodeReady(stack.Master1, true)
	operator.Degrade("worker-0", "disk full")
	pacemaker.show("fencing-pending")
	s.shows("routers/Ingress degraded/A", panelAbnormal)
	s.shows("pools/Pools upgradeable/A", panelAbnormal)
	s.sees(`outrigger_pacemaker_fence_events{status="pending"}`)
	for state, shown := range map[ledger.JobState]twonode.SetupState{
		"": twonode.SetupRunning, ledger.JobFailed: twonode.SetupFailed, ledger.JobSucceeded: twonode.SetupDone,
	} {
		s.recordSetup(state)
		decides(t, remediator, stack.Firing("Other", nil), "NoAction")
		s.sees(setupState(shown), "outrigger_remediator_eviction_given_up")
	}

	s.sees(`ALERTS{alertname="OutriggerRouterEvictionGivenUp", alertstate="firing"}`)
	s.showRepairs()

	// The timeline shows a fencing at its own time, so the capture's becomes now.
	pacemaker.showWithFencingsAt("fencing-failed", time.Now())
	s.sees(`outrigger_pacemaker_last_fence_timestamp_seconds{status="failed"}`, `ALERTS{alertstate="firing"}`)
	pacemaker.show("fenced-offline")
	s.sees(`outrigger_pacemaker_last_fence_timestamp_seconds{status="success"}`)

	pacemaker.Kill()
	s.showForecastAndLayers()
	exporter.Kill()
	remediator.Kill()
	s.sees("outrigger:remediator_gone")
	s.shows("fleet/Clusters/B", panelUnknown)
	s.shows("fleet/Unknown/A", 1)
	for _, g := range s.grafanas {
		g.requireData(s.times)
	}
}
