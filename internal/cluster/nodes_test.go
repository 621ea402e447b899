package cluster

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// pairs reads "key=value key=value".
func pairs(prefix, text string) map[string]string {
	m := map[string]string{}
	for _, pair := range strings.Fields(text) {
		key, value, _ := strings.Cut(pair, "=")
		m[prefix+key] = value
	}
	return m
}

func readyNode(name, labels string, changes ...func(*corev1.Node)) *corev1.Node {
	n := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: pairs("", corev1.LabelHostname+"="+name+" "+labels)},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	}
	for _, change := range changes {
		change(n)
	}
	return n
}

func notReady(n *corev1.Node) { n.Status.Conditions[0].Status = corev1.ConditionUnknown }
func cordoned(n *corev1.Node) { n.Spec.Unschedulable = true }

func annotated(text string) func(*corev1.Node) {
	return func(n *corev1.Node) { n.Annotations = pairs("machineconfiguration.openshift.io/", text) }
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestRoles(t *testing.T) {
	for labels, want := range map[string][]string{
		"":                     {"none"},
		"master":               {"control-plane"},
		"control-plane":        {"control-plane"},
		"master control-plane": {"control-plane"},
		"master worker":        {"control-plane", "worker"},
		"arbiter":              {"arbiter"},
	} {
		n := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: pairs("node-role.kubernetes.io/", labels)}}
		same(t, labels, slices.Sorted(slices.Values(Roles(n))), want)
		same(t, labels+" is in the control plane", len(ControlPlane([]*corev1.Node{n})) == 1, want[0] == "control-plane")
	}
}

func TestSingleNode(t *testing.T) {
	plain, single, larger := readyNode("a", ""), readyNode("a", "", annotated("controlPlaneTopology=SingleReplica")), readyNode("a", "", annotated("controlPlaneTopology=HighlyAvailable"))
	for name, c := range map[string]struct {
		nodes    []*corev1.Node
		topology Topology
		want     bool
	}{
		"by annotation":           {[]*corev1.Node{single}, "", true},
		"by topology":             {[]*corev1.Node{plain}, SingleReplica, true},
		"nobody says so":          {[]*corev1.Node{plain}, "", false},
		"the first of two":        {[]*corev1.Node{single}, DualReplica, false},
		"the daemon says not":     {[]*corev1.Node{larger}, SingleReplica, false},
		"with a worker beside it": {[]*corev1.Node{single, plain}, SingleReplica, false},
	} {
		same(t, name, SingleNode(c.nodes, c.topology) != nil, c.want)
	}
}
