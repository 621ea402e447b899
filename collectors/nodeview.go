package collectors

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
)

const (
	controlPlaneEvidence                   = snapshot.Evidence(NodesName)
	allNodesEvidence     snapshot.Evidence = "all_nodes"
)

var (
	allNodes = snapshot.Declare(snapshot.Need{
		Resource: corev1.SchemeGroupVersion.WithResource("nodes"), List: &corev1.NodeList{},
		Evidence: []snapshot.Evidence{controlPlaneEvidence, allNodesEvidence, poolNodesEvidence},
		Fields: snapshot.Fields{
			"metadata": snapshot.Metadata.With("uid", nil).With("labels", nil).With("annotations", snapshot.Keep(nodes.NodeAnnotations()...)).
				With("managedFields", snapshot.Keep("time", "manager", "subresource")),
			"spec":   snapshot.Keep("unschedulable").With("taints", snapshot.Keep("key", "value", "effect")),
			"status": {"allocatable": nil, "conditions": snapshot.Conditions, "nodeInfo": snapshot.Keep("kubeletVersion")},
		},
	}, nodes.NodeTrimmer())

	infrastructure = snapshot.Declare[*configv1.Infrastructure](snapshot.Need{
		Resource: configv1.GroupVersion.WithResource("infrastructures"), List: &configv1.InfrastructureList{}, Custom: true,
		Evidence: []snapshot.Evidence{controlPlaneEvidence},
		Fields:   snapshot.Fields{"metadata": snapshot.Metadata.With("uid", nil), "status": snapshot.Keep("controlPlaneTopology", "infrastructureTopology")},
	}, nil).Named(nodes.InfrastructureName)

	// A Machine can only explain a fault away. They are first read when a node is down, which is no time to lose sight of the nodes.
	machines = snapshot.Declare(snapshot.Need{
		Resource: machinev1.GroupVersion.WithResource("machines"), List: &machinev1.MachineList{}, Custom: true, Optional: true,
		Select:   snapshot.Fixed(snapshot.Selection{Namespace: nodes.MachineNamespace}),
		Evidence: []snapshot.Evidence{allNodesEvidence},
		Fields:   snapshot.Fields{"metadata": snapshot.Metadata, "status": snapshot.Keep("lastUpdated").With("conditions", snapshot.ConditionTimes)},
	}, nodes.TrimMachine)
)

// nodeView is the nodes, and what it takes to judge them.
type nodeView struct {
	snapshot.List[*corev1.Node]
	topology nodes.Topology
	deleted  nodes.Machines
}

func topologyOf(s snapshot.Snapshot) nodes.Topology {
	return nodes.TopologyOf(infrastructure.From(s).Only(), s.Topology)
}

func viewNodes(s snapshot.Snapshot) nodeView {
	v := nodeView{List: allNodes.From(s), topology: topologyOf(s)}
	s.ChangesAt(nodes.TransitionDeadlines(v.Items)...)
	// A cluster has a Machine for each node, so they are not watched before one matters.
	if s.Saved || nodes.NeedsMachines(v.Items, s.Now) {
		v.deleted = nodes.DeletedMachines(machines.From(s).Items)
	}
	return v
}

func (v nodeView) single() bool { return nodes.SingleNode(v.Items, v.topology) != nil }

// hasControlPlane reports whether saved nodes are likely to be all of the control plane.
func (v nodeView) hasControlPlane() bool {
	count := len(nodes.ControlPlane(v.Items))
	_, known := v.topology.ExpectedNodes()
	return count > 0 && (v.Whole && !v.Damaged || v.topology.FilledBy(v.Items) || !known && count > 1) || v.single()
}
