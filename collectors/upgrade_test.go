package collectors

import (
	"fmt"
	"strings"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/samples"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func TestObstructions(t *testing.T) {
	const prefix = "machineconfiguration.openshift.io/"
	daemonWrote := func(when time.Duration) func(*corev1.Node) {
		return func(n *corev1.Node) {
			n.Status.Conditions[0].LastTransitionTime = metav1.NewTime(noon.Add(-time.Hour))
			n.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: "machine-config-daemon", Time: new(metav1.NewTime(noon.Add(when)))}}
		}
	}
	changes := map[string]func(*corev1.Node){
		"cordoned": func(n *corev1.Node) { n.Spec.Unschedulable = true },
		"lost":     func(n *corev1.Node) { n.Status.Conditions[0].Status = corev1.ConditionUnknown },
		"full": func(n *corev1.Node) {
			n.Status.Conditions = append(n.Status.Conditions, corev1.NodeCondition{Type: corev1.NodeDiskPressure, Status: corev1.ConditionTrue})
		},
		"unplugged": func(n *corev1.Node) {
			n.Status.Conditions = append(n.Status.Conditions, corev1.NodeCondition{Type: corev1.NodeNetworkUnavailable, Status: corev1.ConditionTrue})
		},
		"assigned":      func(n *corev1.Node) { n.Annotations[prefix+"desiredConfig"] = "new" },
		"failed":        func(n *corev1.Node) { n.Annotations[prefix+"state"] = "Degraded" },
		"unconfigured":  func(n *corev1.Node) { n.Annotations = nil },
		"new":           func(n *corev1.Node) { n.CreationTimestamp = metav1.NewTime(noon.Add(time.Second - nodes.JoinFor)) },
		"done-since":    daemonWrote(time.Second - nodes.StartFor),
		"done-long-ago": daemonWrote(-nodes.StartFor),
		"done-before":   daemonWrote(-time.Hour),
		"deleted":       func(n *corev1.Node) { n.Annotations["machine.openshift.io/machine"] = "machines/deleted" },
		"kept":          func(n *corev1.Node) { n.Annotations["machine.openshift.io/machine"] = "machines/kept" },
	}
	for state, want := range map[string]string{
		"": "", "cordoned": "cordoned", "lost cordoned": "cordoned not_ready", "full": "disk_pressure", "unplugged": "network_unavailable",
		"cordoned lost assigned": "", "cordoned assigned failed": "cordoned",
		"lost unconfigured new": "", "lost unconfigured": "not_ready", "cordoned new": "cordoned",
		"lost done-since": "", "lost done-long-ago": "not_ready", "lost done-before": "not_ready", "cordoned done-since": "cordoned", "lost done-since failed": "not_ready",
		"cordoned deleted": "", "cordoned kept": "cordoned",
	} {
		n := node(t, "w", "worker", "True", "old")
		n.CreationTimestamp = metav1.NewTime(noon.Add(-nodes.JoinFor))
		for _, change := range strings.Fields(state) {
			changes[change](n)
		}
		var lines []string
		for _, cause := range strings.Fields(want) {
			lines = append(lines, fmt.Sprintf(`pool_node_unavailable{cause=%q,node="w",pool="worker"} 1`, cause))
		}
		for range 2 {
			got := samples.Of(t, Obstructions(workerPool(t, "1"), []*corev1.Node{n}, nodes.Machines{"machines/deleted": true}, noon))
			if len(got) != len(lines) || len(got.Unmet(lines...)) > 0 {
				t.Errorf("%q: got %q, want the causes %q", state, got, want)
			}
			nodes.TrimNode(n)
		}
	}
}

func TestACordonIsPutDownToAnAlertOnlyWhileTheRemediatorKeepsIt(t *testing.T) {
	const named = `pool_node_cordoned_for{alert="DiskFailing",node="w",pool="worker"}`
	for _, c := range []struct {
		cordoned bool
		ended    ledger.CordonEnd
		want     string
	}{{true, "", named + " 1"}, {false, "", "no " + named}, {true, ledger.Expired, "no " + named}, {true, ledger.Drained, "no " + named}} {
		n, record := node(t, "w", "worker", "True", "old"), ledger.AlertCordon{Holds: []ledger.Hold{{Alert: "DiskFailing"}}, Ended: c.ended}
		n.Spec.Unschedulable, n.Annotations[ledger.AlertCordonAnnotation] = c.cordoned, *record.Annotation()
		nodes.TrimNode(n)
		if got := samples.Of(t, Obstructions(workerPool(t, "1"), []*corev1.Node{n}, nil, noon)); len(got.Unmet(c.want)) > 0 {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestKubelets(t *testing.T) {
	const limit, behind = "kubelet_next_release_max_skew_minors", `kubelet_minors_behind{node="w",pool=""}`
	for _, c := range []struct {
		apiServer, master, worker string
		openshift                 bool
		want                      []string
	}{
		{"", "v1.33.5", "v1.33.0", false, []string{limit + " 3", "no kubelet_minors"}},
		{"", "v1.26.0", "v1.24.9", false, []string{limit + " 2", behind + " 2"}},
		{"v1.33.1-eks-1", "", "v1.30.2-eks-1", false, []string{limit + " 3", behind + " 3"}},
		{"", "v1.33.5", "latest", false, []string{"no kubelet"}},
		{"", "", "v1.33.5", false, []string{"no kubelet"}},
		// OpenShift 4.19, 4.20 and 4.22, then 5.0 to 5.2.
		{"", "v1.32.4+a1b2c3", "v1.31.8", true, []string{limit + " 2", behind + " 1"}},
		{"", "v1.33.5", "v1.33.5", true, []string{limit + " 1"}},
		{"", "v1.35.0", "v1.35.0", true, []string{limit + " 1"}},
		{"", "v1.36.0", "v1.36.0", true, []string{limit + " 2"}},
		{"", "v1.37.0", "v1.37.0", true, []string{limit + " 3"}},
		{"", "v1.38.0", "v1.38.0", true, []string{limit + " 1"}},
	} {
		var nodes []*corev1.Node
		for role, version := range map[string]string{"master": c.master, "worker": c.worker} {
			n := node(t, role[:1], role, "True", "old")
			if n.Status.NodeInfo.KubeletVersion = version; !c.openshift {
				n.Annotations = nil
			}
			if version != "" {
				nodes = append(nodes, n)
			}
		}
		if got := samples.Of(t, Kubelets(nodes, c.apiServer, nil, noon)); len(got.Unmet(c.want...)) > 0 {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestOperators(t *testing.T) {
	operator := func(name, conditions string) *configv1.ClusterOperator {
		return object[configv1.ClusterOperator](t, `{metadata: {name: %s}, status: {conditions: [%s]}}`, name, conditions)
	}
	const available, sound = `{type: Available, status: "True"},`, `{type: Degraded, status: "False"},`
	got := samples.Of(t, Operators([]*configv1.ClusterOperator{
		operator("well", available+sound+`{type: Progressing, status: "True"}, {type: Upgradeable, status: Unknown}`),
		operator("degraded", available+`{type: Degraded, status: "True", reason: "pod 7 of 9 is down"}`),
		operator("held", available+sound+`{type: Upgradeable, status: "False", reason: DegradedPool}`),
		operator("mute", `{type: Available, status: "False"}`),
	}))
	got.Expect(t, `operators 4`,
		`operator_adverse_condition{cause="Other",condition="Degraded",operator="degraded",status="true"} 1`,
		`operator_adverse_condition{cause="DegradedPool",condition="Upgradeable",operator="held",status="false"} 1`,
		`operator_adverse_condition{cause="",condition="Available",operator="mute",status="false"} 1`,
		`operator_adverse_condition{cause="",condition="Degraded",operator="mute",status="unknown"} 1`)
	if len(got) != 5 {
		t.Errorf("a healthy operator must have no series: %q", got)
	}
}

func TestRouterHealth(t *testing.T) {
	const series = `{ingresscontroller="default"} `
	waiting := func(cause string) string {
		return fmt.Sprintf(`router_pods_waiting{cause=%q,ingresscontroller="default"} 1`, cause)
	}
	ago := func(minutes int) string { return noon.Add(time.Duration(-minutes) * time.Minute).Format(time.RFC3339) }
	pod := func(generation, nodeName, ready string, minutes int) *corev1.Pod {
		return object[corev1.Pod](t, `{metadata: {name: p%[4]d, creationTimestamp: %[5]q, labels: {app: default, pod-template-hash: %[1]s}}, spec: {nodeName: %[2]q},
  status: {conditions: [{type: Ready, status: %[3]q, lastTransitionTime: %[5]q}]}}`, generation, nodeName, ready, minutes, ago(minutes))
	}
	serving, routers := pod("old", "a", "True", 900), workloads.Routers{GroupLabel: "app"}
	for name, c := range map[string]struct {
		replicas   int
		conditions string
		pods       []*corev1.Pod
		want       []string
	}{
		"no pod at all":            {2, "", nil, []string{"router_pods_wanted" + series + "2", "router_pods_ready" + series + "0"}},
		"scaled to zero":           {0, "", []*corev1.Pod{pod("old", "", "False", 60)}, []string{"router_pods_wanted" + series + "0", "no router_pods_waiting"}},
		"starting":                 {2, "", []*corev1.Pod{serving, pod("old", "", "False", 4)}, []string{"router_pods_ready" + series + "1", "no router_pods_waiting"}},
		"without a node":           {2, "", []*corev1.Pod{serving, pod("old", "", "False", 5)}, []string{waiting("node")}},
		"never Ready":              {2, "", []*corev1.Pod{serving, pod("old", "b", "False", 5)}, []string{waiting("readiness")}},
		"a rollout that moves":     {3, "", []*corev1.Pod{serving, pod("new", "", "False", 20), pod("new", "b", "True", 4)}, []string{"no router_pods_waiting"}},
		"a rollout that has stuck": {3, "", []*corev1.Pod{serving, pod("new", "", "False", 20), pod("new", "b", "True", 5)}, []string{waiting("node")}},
		"refused by a quota":       {2, fmt.Sprintf(`{type: ReplicaFailure, status: "True", lastTransitionTime: %q}`, ago(5)), []*corev1.Pod{serving}, []string{waiting("creation")}},
	} {
		deployment := object[appsv1.Deployment](t, `{spec: {replicas: %d, template: {metadata: {labels: {app: default}}}}, status: {conditions: [%s]}}`, c.replicas, c.conditions)
		got := samples.Of(t, RouterHealth(routers.Controllers(c.pods), routers.Demands([]*appsv1.Deployment{deployment}, nil), noon))
		if unmet := got.Unmet(c.want...); len(unmet) > 0 {
			t.Errorf("%s: want %q, got %q", name, unmet, got)
		}
	}
	samples.Of(t, RouterHealth(nil, nil, noon)).Expect(t, "no router_controllers")
}
