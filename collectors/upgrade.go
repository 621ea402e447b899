package collectors

import (
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	upgradeCatalog = &metric.Catalog{Title: "What stands in an upgrade's way"}

	controlPlaneTransition = upgradeCatalog.Gauge("outrigger_control_plane_node_transition",
		"1 for a control-plane node or an arbiter that is joining, updating or leaving.", "node", "transition")
	kubeletBehind = upgradeCatalog.Gauge("outrigger_kubelet_minors_behind",
		"Minor releases by which the kubelet trails the control plane. Zeros and nodes in transition are left out. The pool is that of the node's config.",
		"pool", "node")
	kubeletMaxSkew = upgradeCatalog.Gauge("outrigger_kubelet_next_release_max_skew_minors",
		"Minor releases by which a kubelet may trail the next minor release. Absent when a version cannot be read.")
	poolNodeUnavailable = upgradeCatalog.Gauge("outrigger_pool_node_unavailable",
		"1 for each cause for which a node that is not joining, updating or leaving counts against maxUnavailable: cordoned, not_ready, disk_pressure, network_unavailable.",
		"pool", "node", "cause")
	poolNodeCordonedFor = upgradeCatalog.Gauge("outrigger_pool_node_cordoned_for",
		"1 for each alert for which the remediator keeps such a node cordoned.", "pool", "node", "alert")
)

// Transitions states which control-plane nodes are going through a planned change. It belongs to the nodes collector.
func Transitions(all []*corev1.Node, topology nodes.Topology, deleted nodes.Machines, now time.Time) metric.Metrics {
	var out metric.Set
	transitionOf := nodes.TransitionOf
	if slices.ContainsFunc(all, nodes.Managed) {
		transitionOf = nodes.MemberTransition
	}
	for _, node := range nodes.Voters(all, topology) {
		if transition := transitionOf(node, deleted, now); transition != "" {
			out.Put(controlPlaneTransition, 1, node.Name, string(transition))
		}
	}
	return out.Metrics()
}

// Kubelets states how far the kubelets trail the control plane, whose release is the newest among its kubelets
// and apiServer. That may be empty. It belongs to the nodes collector.
func Kubelets(all []*corev1.Node, apiServer string, deleted nodes.Machines, now time.Time) metric.Metrics {
	var out metric.Set
	controlPlane := nodes.ControlPlane(all)
	current, known := nodes.Minor(apiServer)
	known = known || len(controlPlane) > 0
	for _, node := range controlPlane {
		minor, _ := nodes.Minor(node.Status.NodeInfo.KubeletVersion)
		current = max(current, minor)
	}
	for _, node := range all {
		version := node.Status.NodeInfo.KubeletVersion
		switch minor, ok := nodes.Minor(version); {
		case version == "": // no kubelet has reported for it
		case !ok, current == 0:
			known = false
		case minor < current && nodes.TransitionOf(node, deleted, now) == "":
			out.Put(kubeletBehind, float64(current-minor), nodes.ConfigPool(node), node.Name)
		}
	}
	if known {
		out.Put(kubeletMaxSkew, float64(nodes.MaxSkew(current+1, slices.ContainsFunc(all, nodes.Managed))))
	}
	return out.Metrics()
}

// Obstructions states which nodes use up a pool's maxUnavailable for good. It belongs to the pools collector.
func Obstructions(pools []*mcfgv1.MachineConfigPool, all []*corev1.Node, deleted nodes.Machines, now time.Time) metric.Metrics {
	var out metric.Set
	var unavailable []*corev1.Node
	for _, node := range all {
		if len(nodes.Unavailability(node)) > 0 {
			unavailable = append(unavailable, node)
		}
	}
	for pool, members := range openshift.PoolMembers(pools, unavailable) {
		for _, node := range members {
			for _, cause := range nodes.Obstruction(node, deleted, now) {
				out.Put(poolNodeUnavailable, 1, pool, node.Name, string(cause))
				if record := ledger.AlertCordonOf(node); cause == nodes.CauseCordoned && record != nil && record.Ended == "" {
					for _, alert := range record.Alerts() {
						out.Put(poolNodeCordonedFor, 1, pool, node.Name, alert)
					}
				}
			}
		}
	}
	return out.Metrics()
}
