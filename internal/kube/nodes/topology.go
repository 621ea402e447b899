package nodes

import (
	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
)

// InfrastructureName is the name of OpenShift's one Infrastructure object.
const InfrastructureName = "cluster"

// Topology is the shape of the control plane, in OpenShift's words. Empty is unknown.
type Topology string

// The topologies.
const (
	SingleReplica          = Topology(configv1.SingleReplicaTopologyMode)
	DualReplica            = Topology(configv1.DualReplicaTopologyMode)
	HighlyAvailable        = Topology(configv1.HighlyAvailableTopologyMode)
	HighlyAvailableArbiter = Topology(configv1.HighlyAvailableArbiterMode)
	External               = Topology(configv1.ExternalTopologyMode)
)

// Topologies lists the names that a user may choose from.
func Topologies() []string {
	return []string{string(SingleReplica), string(DualReplica), string(HighlyAvailable), string(HighlyAvailableArbiter), string(External)}
}

// TopologyOf prefers what OpenShift says, if infra is not nil, to what the user configured.
func TopologyOf(infra *configv1.Infrastructure, configured Topology) Topology {
	if infra != nil && infra.Status.ControlPlaneTopology != "" {
		return Topology(infra.Status.ControlPlaneTopology)
	}
	return configured
}

// ExpectedNodes returns the usual size of the control plane, without an arbiter. The highly available topologies may be larger.
func (t Topology) ExpectedNodes() (count int, known bool) {
	switch t {
	case SingleReplica:
		return 1, true
	case DualReplica, HighlyAvailableArbiter:
		return 2, true
	case HighlyAvailable:
		return 3, true
	case External:
		return 0, true
	default:
		return 0, false
	}
}

// FilledBy reports whether the nodes make up the usual control plane of a known topology, with its arbiter.
func (t Topology) FilledBy(nodes []*corev1.Node) bool {
	expected, known := t.ExpectedNodes()
	return known && len(ControlPlane(nodes)) >= expected && (t != HighlyAvailableArbiter || len(Voters(nodes, t)) > expected)
}

// SingleNode returns the only node of a single-node cluster, or nil. A single control-plane node with
// workers is not one, and nor is the first node of a larger cluster that is still being installed.
func SingleNode(nodes []*corev1.Node, topology Topology) *corev1.Node {
	if len(nodes) != 1 {
		return nil
	}
	// The machine config daemon goes by the annotation.
	annotated := Topology(nodes[0].Annotations[topologyAnnotation])
	agrees := func(t Topology) bool { return t == "" || t == SingleReplica }
	if !agrees(annotated) || !agrees(topology) || annotated == "" && topology == "" {
		return nil
	}
	return nodes[0]
}
