package collectors

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/test/samples"
)

func object[T any](t *testing.T, format string, args ...any) *T {
	t.Helper()
	o := new(T)
	if err := yaml.UnmarshalStrict(fmt.Appendf(nil, format, args...), o); err != nil {
		t.Fatal(err)
	}
	return o
}

func node(t *testing.T, name, role, ready, desiredConfig string) *corev1.Node {
	t.Helper()
	return object[corev1.Node](t, `{metadata: {name: %s, labels: {node-role.kubernetes.io/%s: ""}, annotations: {
  machineconfiguration.openshift.io/currentConfig: old, machineconfiguration.openshift.io/desiredConfig: %s}},
  status: {conditions: [{type: Ready, status: %q}]}}`, name, role, desiredConfig, ready)
}

func TestNodes(t *testing.T) {
	all := []*corev1.Node{node(t, "a", "master", "True", "old"), node(t, "b", "control-plane", "Unknown", "old"), node(t, "c", "worker", "False", "old")}
	samples.Of(t, Nodes(all, nodes.DualReplica)).Expect(t,
		`nodes{role="control-plane"} 2`, `nodes_ready{role="control-plane"} 1`, `nodes{role="worker"} 1`, `nodes_ready{role="worker"} 0`,
		`no nodes{role="master"}`, `control_plane_node_ready{node="b"} 0`, `no control_plane_node_ready{node="c"}`,
		`control_plane_topology_info{topology="DualReplica"} 1`, `control_plane_nodes_expected 2`)
	samples.Of(t, Nodes(nil, "")).Expect(t, `nodes{role="control-plane"} 0`, `no control_plane`)
}

func workerPool(t *testing.T, maxUnavailable string) []*mcfgv1.MachineConfigPool {
	t.Helper()
	return []*mcfgv1.MachineConfigPool{object[mcfgv1.MachineConfigPool](t, `{metadata: {name: worker, generation: 3},
  spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/worker: ""}}, maxUnavailable: %s, configuration: {name: new}},
  status: {observedGeneration: 2, configuration: {name: old}, machineCount: 19, updatedMachineCount: 4, readyMachineCount: 3, unavailableMachineCount: 2, degradedMachineCount: 1,
    conditions: [{type: Updating, status: "True"}, {type: Degraded, status: Unknown}]}}`, maxUnavailable)}
}

func TestPools(t *testing.T) {
	all := []*corev1.Node{node(t, "busy", "worker", "True", "new")}
	alone := samples.Of(t, Pools(workerPool(t, "null"), all, nodes.SingleReplica))
	alone.Expect(t,
		`pool_condition{condition="Updating",pool="worker",status="true"} 1`, `pool_condition{condition="Updating",pool="worker",status="false"} 0`,
		`pool_condition{condition="Degraded",pool="worker",status="unknown"} 1`, `pool_condition{condition="Degraded",pool="worker",status="false"} 0`,
		`pool_machines{pool="worker"} 19`, `pool_status_machines{pool="worker",status="updated"} 4`, `pool_status_machines{pool="worker",status="ready"} 3`,
		`pool_status_machines{pool="worker",status="unavailable"} 2`, `pool_status_machines{pool="worker",status="degraded"} 1`,
		`pool_status_lagging{aspect="generation",pool="worker"} 1`, `pool_status_lagging{aspect="configuration",pool="worker"} 1`,
		`pool_paused{pool="worker"} 0`, `pool_activity{activity="rollout",pool="worker"} 1`, `pool_activity{activity="node_joining",pool="worker"} 0`,
		`pool_node_state{node="busy",pool="worker",state="updating"} 1`, `single_node_updating{node="busy"} 1`)

	for i := range 50 {
		all = append(all, node(t, fmt.Sprint("settled-", i), "worker", "True", "old"))
	}
	if large := samples.Of(t, Pools(workerPool(t, "null"), all, nodes.SingleReplica)); !slices.Equal(large, alone.Starting("pool")) {
		t.Errorf("settled nodes must add no series, and end the single-node one; got\n%s", strings.Join(large, "\n"))
	}
	for setting, want := range map[string]string{"null": "1", "0": "1", "3": "3", "20%": "3", "1%": "1"} {
		samples.Of(t, Pools(workerPool(t, setting), nil, "")).Expect(t, `pool_max_unavailable_machines{pool="worker"} `+want)
	}
}

func TestRouters(t *testing.T) {
	var pods []*corev1.Pod
	for i, placed := range []string{"piled a", "piled a", "even a", "even a", "even b", "single a", "pending "} {
		controller, nodeName, _ := strings.Cut(placed, " ")
		pods = append(pods, object[corev1.Pod](t, `{metadata: {name: p%d, labels: {app: %s}}, spec: {nodeName: %q},
  status: {conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T12:00:00Z"}]}}`, i, controller, nodeName))
	}
	controllers, now := workloads.Routers{GroupLabel: "app"}.Controllers(pods), time.Date(2026, 1, 1, 12, 1, 0, 0, time.UTC)
	nodes := []*corev1.Node{node(t, "a", "worker", "True", "old"), node(t, "b", "worker", "True", "old")}
	samples.Of(t, Routers(controllers, nodes, now)).Expect(t,
		`router_pods{ingresscontroller="piled",node="a"} 2`, `router_nodes{ingresscontroller="piled"} 1`, `router_spare_node_available{ingresscontroller="piled"} 1`,
		`router_duplicate_pods{ingresscontroller="piled",node="a"} 1`, `router_duplicate_movable{ingresscontroller="piled",node="a"} 1`,
		`router_duplicate_movable{ingresscontroller="even",node="a"} 0`, `router_spare_node_available{ingresscontroller="even"} 0`,
		`no router_duplicate_pods{ingresscontroller="single"`, `router_nodes{ingresscontroller="pending"} 0`, `no router_pods{ingresscontroller="pending"`)
	samples.Of(t, Routers(controllers, nodes[:1], now)).Expect(t, `router_duplicate_movable{ingresscontroller="piled",node="a"} 0`)
}

func TestSetupShowsAFailureThatTheLedgerHasYetToRecord(t *testing.T) {
	nodes := []*corev1.Node{node(t, "a", "master", "True", "old"), node(t, "b", "master", "True", "old")}
	plan, _ := twonode.PlanSetup(nil, twonode.MembersOf(nodes))
	plan.Steps[0].Job = ledger.Job{Name: "auth-a", State: ledger.JobCreated}
	l := &ledger.Ledger{Setup: plan}
	failed := object[batchv1.Job](t, `{metadata: {name: auth-a, labels: {app.kubernetes.io/name: tnf-auth-job}}, status: {conditions: [{type: Failed, status: "True"}]}}`)

	samples.Of(t, Setup(l, nodes, []*batchv1.Job{failed})).Expect(t, `two_node_setup_state{state="failed"} 1`, `two_node_setup_jobs{phase="auth",state="failed"} 1`)
	samples.Of(t, Setup(l, nodes, nil)).Expect(t, `two_node_setup_state{state="running"} 1`, `two_node_setup_jobs{phase="after-setup",state="waiting"} 2`)
	samples.Of(t, OperatorSetup([]*batchv1.Job{failed})).Expect(t, `two_node_setup_state{state="operator_managed"} 1`, `two_node_setup_jobs{phase="auth",state="failed"} 1`)
}

func TestNamesFollowTheConventions(t *testing.T) {
	// Scraping overwrites these labels.
	reserved := []string{"namespace", "pod", "job", "instance", "service", "container", "endpoint", "cluster"}
	named := map[string]bool{}
	for _, catalog := range Catalogs() {
		for _, f := range catalog.Families {
			if named[f.Name] || !regexp.MustCompile(`^outrigger(_[a-z]+)+$`).MatchString(f.Name) || strings.HasSuffix(f.Name, "_total") != (f.Type == "counter") {
				t.Errorf("%s is declared twice, or is no name for a %s", f.Name, f.Type)
			}
			named[f.Name] = true
			if slices.ContainsFunc(f.Labels, func(label string) bool { return slices.Contains(reserved, label) }) {
				t.Errorf("%s has a reserved label: %s", f.Name, f.Labels)
			}
		}
	}
}
