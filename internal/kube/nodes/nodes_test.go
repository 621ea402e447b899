package nodes

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/test/nodetest"
)

func TestRoles(t *testing.T) {
	for labels, want := range map[string][]string{
		"":                     {"none"},
		"master":               {"control-plane"},
		"control-plane":        {"control-plane"},
		"master control-plane": {"control-plane"},
		"master worker":        {"control-plane", "worker"},
		"arbiter":              {"arbiter"},
	} {
		n := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: nodetest.Pairs("node-role.kubernetes.io/", labels)}}
		nodetest.Same(t, labels, slices.Sorted(slices.Values(Roles(n))), want)
		nodetest.Same(t, labels+" is in the control plane", len(ControlPlane([]*corev1.Node{n})) == 1, want[0] == "control-plane")
	}
}

func TestSingleNode(t *testing.T) {
	plain, single, larger := nodetest.Ready("a", ""), nodetest.Ready("a", "", nodetest.Annotated("controlPlaneTopology=SingleReplica")), nodetest.Ready("a", "", nodetest.Annotated("controlPlaneTopology=HighlyAvailable"))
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
		nodetest.Same(t, name, SingleNode(c.nodes, c.topology) != nil, c.want)
	}
}
