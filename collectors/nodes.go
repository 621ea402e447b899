package collectors

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	nodesCatalog = &metric.Catalog{Title: "Nodes"}

	nodeCount = nodesCatalog.Gauge("outrigger_nodes",
		"Nodes with the role. The master and control-plane labels are both control-plane, which an arbiter is not; no role label is none.", "role")
	nodesReady = nodesCatalog.Gauge("outrigger_nodes_ready",
		"Ready nodes with the role.", "role")
	controlPlaneReady = nodesCatalog.Gauge("outrigger_control_plane_node_ready",
		"Whether the control-plane node, or the arbiter, is Ready.", "node")
	topologyInfo = nodesCatalog.Gauge("outrigger_control_plane_topology_info",
		"Always 1. Absent when neither OpenShift nor a flag gives the topology.", "topology")
	nodesExpected = nodesCatalog.Gauge("outrigger_control_plane_nodes_expected",
		"Control-plane nodes that the topology calls for: exactly for SingleReplica and DualReplica, otherwise at least. An arbiter is not counted.")
)

// Nodes counts nodes by role.
func Nodes(all []*corev1.Node, topology nodes.Topology) metric.Metrics {
	var out metric.Set
	out.Add(nodeCount, 0, nodes.ControlPlaneRole)
	out.Add(nodesReady, 0, nodes.ControlPlaneRole)
	for _, node := range all {
		for _, role := range nodes.Roles(node) {
			out.Add(nodeCount, 1, role)
			out.Add(nodesReady, metric.Bool(nodes.NodeReady(node)), role)
		}
	}
	var names []string
	for _, node := range nodes.Voters(all, topology) {
		out.PutBool(controlPlaneReady, nodes.NodeReady(node), node.Name)
		names = append(names, node.Name)
	}
	putAliases(&out, NodesName, names)
	if topology != "" {
		out.Put(topologyInfo, 1, string(topology))
	}
	if expected, known := topology.ExpectedNodes(); known {
		out.Put(nodesExpected, float64(expected))
	}
	return out.Metrics()
}
