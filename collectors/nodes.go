package collectors

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var nodesSource = Source{
	Name: NodesName, RunsWhen: "there is a Kubernetes cluster", Standalone: true,
	Everywhere: func(snapshot.Cluster) bool { return true },
	Needs:      []*snapshot.Need{allNodes.Need, infrastructure.Need, machines.Need},
	Catalogs:   []*metric.Catalog{nodesCatalog, upgradeCatalog},
	Collect:    collectNodes, Gaps: nodeGaps,
}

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
	outOfService = nodesCatalog.Gauge("outrigger_node_out_of_service",
		"1 for a node that has the out-of-service taint. The label ready is true or false.", "node", "ready")
	failoverNodes = nodesCatalog.Gauge("outrigger_control_plane_failover_nodes",
		"Nodes that run an API server or a member of etcd. 0 for a control plane with no failover to judge: a single node's, or one that is hosted elsewhere.")
	quorateWithout = nodesCatalog.Gauge("outrigger_control_plane_quorate_without",
		"Whether an API server and a majority of etcd would be left without the node, if Pacemaker did nothing. Absent if that depends on where etcd runs, and nothing shows it.", "node")
)

func collectNodes(s snapshot.Snapshot) (metric.Metrics, error) {
	v := viewNodes(s)
	if v.Missing() {
		return nil, ErrAbsent
	}
	// A count of only some nodes must not be held against the topology.
	countedAgainst, quorum := v.topology, Quorum(v.Items, v.topology)
	if s.Saved && !v.hasControlPlane() {
		countedAgainst, quorum = "", nil
	}
	// A hosted control plane has no kubelet to show its release.
	var apiServer string
	if len(nodes.ControlPlane(v.Items)) == 0 {
		apiServer = s.APIServerVersion()
	}
	return slices.Concat(
		Nodes(v.Items, countedAgainst), quorum, Transitions(v.Items, v.topology, v.deleted, s.Now), Kubelets(v.Items, apiServer, v.deleted, s.Now),
	), nil
}

// nodeGaps holds that a good verdict on the control plane takes all of its nodes, and one on the nodes takes them all, with their pools.
func nodeGaps(s snapshot.Snapshot) (gaps []Gap) {
	v := viewNodes(s)
	switch {
	case v.Missing():
		return nil
	case !v.hasControlPlane():
		gaps = lacks("the input may lack control-plane nodes", s.Save(allNodes.Need), controlPlaneEvidence, allNodesEvidence)
	case !v.Whole && !v.single():
		gaps = lacks("the input may lack nodes", s.Save(allNodes.Need), allNodesEvidence)
	case !machineConfigPools.From(s).Whole && slices.ContainsFunc(v.Items, nodes.Managed):
		gaps = lacks("the input may lack pools", s.Save(machineConfigPools.Need), allNodesEvidence)
	}
	if _, known := v.topology.ExpectedNodes(); !known && v.hasControlPlane() {
		gaps = append(gaps, note("The number of control-plane nodes is not judged. "+
			"Add `oc get infrastructure cluster -o yaml`, or give --control-plane.topology.")...)
	}
	if machines.From(s).Missing() && nodes.NeedsMachines(v.Items, s.Now) {
		gaps = append(gaps, note("A node that a machine set is removing looks merely unavailable. "+
			"To tell, add `oc get machines.machine.openshift.io -n "+nodes.MachineNamespace+" -o yaml`.")...)
	}
	return gaps
}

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
		if nodes.OutOfService(node) {
			out.Put(outOfService, 1, node.Name, strconv.FormatBool(nodes.NodeReady(node)))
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

// Quorum states which nodes the control plane could do without.
func Quorum(all []*corev1.Node, topology nodes.Topology) metric.Metrics {
	if !nodes.HasFailover(all, topology) {
		return failoverNodes.Of(0)
	}
	var out metric.Set
	plane := nodes.PlaneOf(all, topology)
	for _, node := range plane.Nodes() {
		out.Add(failoverNodes, 1)
		if survives, known := plane.Survives(node); known {
			out.PutBool(quorateWithout, survives, node.Name)
		}
	}
	return out.Metrics()
}
