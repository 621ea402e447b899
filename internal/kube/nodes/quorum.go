package nodes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// etcdLabel is on each node where k3s or RKE runs a member of etcd, whether or not it runs an API server too.
const etcdLabel = rolePrefix + "etcd"

// Plane is the nodes that a working API rests on. It needs one server, and a majority of the members.
type Plane struct {
	Servers, Members []*corev1.Node
	// Presumed means that nothing shows where etcd runs, so the servers are taken for its members.
	Presumed bool
}

// PlaneOf finds the control plane among all of a cluster's nodes. Members is empty where etcd is known to run elsewhere.
func PlaneOf(all []*corev1.Node, topology Topology) Plane {
	p := Plane{Servers: ControlPlane(all)}
	for _, node := range all {
		if _, member := node.Labels[etcdLabel]; member {
			p.Members = append(p.Members, node)
		}
	}
	labelsItsMembers := func(n *corev1.Node) bool { return strings.Contains(n.Status.NodeInfo.KubeletVersion, "+k3s") }
	switch {
	case topology != "" && (len(p.Members) == 0 || slices.ContainsFunc(all, Managed)):
		p.Members = Voters(all, topology)
	case len(p.Members) == 0 && !slices.ContainsFunc(p.Servers, labelsItsMembers):
		p.Members, p.Presumed = Voters(all, topology), true
	}
	return p
}

// ShownBy ends the presumption if each member has kubeadm's static pod of etcd. Without those, etcd may still be a service of the host.
func (p Plane) ShownBy(pods []*corev1.Pod) Plane {
	p.Presumed = p.Presumed && slices.ContainsFunc(p.Members, func(n *corev1.Node) bool {
		return !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
			return pod.Namespace == metav1.NamespaceSystem && pod.Spec.NodeName == n.Name && pod.Name == "etcd-"+n.Name
		})
	})
	return p
}

// HasFailover reports whether the cluster has a control plane of its own that is meant to outlive a node.
func HasFailover(all []*corev1.Node, topology Topology) bool {
	switch topology {
	case SingleReplica, External:
		return false
	case "":
		return len(all) > 1 && len(PlaneOf(all, topology).Nodes()) > 0
	default:
		return true
	}
}

// Nodes lists the servers, and then the other members.
func (p Plane) Nodes() []*corev1.Node {
	others := slices.DeleteFunc(slices.Clone(p.Members), func(n *corev1.Node) bool { return slices.Contains(p.Servers, n) })
	return slices.Concat(p.Servers, others)
}

// Survives reports whether the API would go on without the node. That is not known if only a presumed majority would be lost.
func (p Plane) Survives(lost *corev1.Node) (survives, known bool) {
	left := func(of []*corev1.Node) (count int) {
		for _, n := range of {
			if n != lost && NodeReady(n) {
				count++
			}
		}
		return count
	}
	// k3s can run its servers with no kubelet, and then only the members are nodes.
	if len(p.Servers) > 0 && left(p.Servers) == 0 {
		return false, true
	}
	survives = len(p.Members) == 0 || left(p.Members) > len(p.Members)/2
	return survives, survives || !p.Presumed
}
