package nodes

import (
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

// planeNodes makes a node of each word, from its traits: roles, k3s, openshift and down.
func planeNodes(words string) (all []*corev1.Node) {
	for i, word := range strings.Fields(words) {
		n := &corev1.Node{}
		n.Name, n.Labels = strconv.Itoa(i), map[string]string{}
		n.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		for trait := range strings.SplitSeq(word, "+") {
			switch trait {
			case "k3s":
				n.Status.NodeInfo.KubeletVersion = "v1.34.1+k3s1"
			case "openshift":
				n.Annotations = map[string]string{currentConfigAnnotation: "rendered-master-1"}
			case "down":
				n.Status.Conditions = nil
			default:
				n.Labels[rolePrefix+trait] = ""
			}
		}
		all = append(all, n)
	}
	return all
}

func TestWhichNodesTheControlPlaneSurvives(t *testing.T) {
	for name, c := range map[string]struct {
		nodes    string
		topology Topology
		// want has y, n or ? for each node of the plane, and nothing where there is no failover.
		want string
	}{
		"a single node":                {"master", "", ""},
		"a single node with workers":   {"master worker", SingleReplica, ""},
		"a managed cluster":            {"worker worker", "", ""},
		"a hosted control plane":       {"master worker", External, ""},
		"one server with workers":      {"master worker", "", "n"},
		"three, wherever etcd is":      {"master master master", "", "yyy"},
		"two, wherever etcd is":        {"master master", "", "??"},
		"two of OpenShift":             {"master master", DualReplica, "nn"},
		"two with an arbiter":          {"master master arbiter", HighlyAvailableArbiter, "yyy"},
		"the arbiter is gone":          {"master master", HighlyAvailableArbiter, "nn"},
		"one of three is gone":         {"master master", HighlyAvailable, "nn"},
		"a stray label on OpenShift":   {"master+openshift+etcd master+openshift master+openshift", HighlyAvailable, "yyy"},
		"k3s with embedded etcd":       {"master+etcd+k3s master+etcd+k3s", "", "nn"},
		"k3s with a database":          {"master+k3s master+k3s", "", "yy"},
		"k3s with a third member":      {"master+etcd+k3s master+etcd+k3s etcd+k3s", "", "yyy"},
		"k3s whose third is down":      {"master+etcd+k3s master+etcd+k3s etcd+k3s+down", "", "nny"},
		"three servers and one member": {"master+k3s master+k3s master+k3s etcd+k3s", "", "yyyn"},
		"three members and one server": {"master+k3s etcd+k3s etcd+k3s etcd+k3s", "", "nyyy"},
	} {
		all, got := planeNodes(c.nodes), ""
		if plane := PlaneOf(all, c.topology); HasFailover(all, c.topology) {
			for _, node := range plane.Nodes() {
				survives, known := plane.Survives(node)
				got += map[[2]bool]string{{true, true}: "y", {false, true}: "n", {false, false}: "?"}[[2]bool{survives, known}]
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestStaticPodsShowWhereEtcdRuns(t *testing.T) {
	plane := PlaneOf(planeNodes("master master"), "")
	etcd := func(namespace, node string) *corev1.Pod {
		pod := &corev1.Pod{Spec: corev1.PodSpec{NodeName: node}}
		pod.Namespace, pod.Name = namespace, "etcd-"+node
		return pod
	}
	if got := plane.ShownBy([]*corev1.Pod{etcd("shop", "0"), etcd("shop", "1")}); !got.Presumed {
		t.Error("an application's etcd was taken for the cluster's")
	}
	shown := plane.ShownBy([]*corev1.Pod{etcd("kube-system", "0"), etcd("kube-system", "1")})
	if survives, known := shown.Survives(plane.Servers[0]); survives || !known {
		t.Errorf("survives: %t, known: %t", survives, known)
	}
}
