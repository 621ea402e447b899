package verdict

// reason is what can be said of one value of the reason label.
type reason struct {
	name string
	// of narrows a reason that two components have.
	of string
	// says holds sentences, of which the first is used whose {labels} the fault has.
	says []string
	// alert has the runbook.
	alert string
	// It causes these reasons on the same object, and those anywhere in the cluster.
	there, anywhere []string
	// echo marks a reason that only repeats that its component is Degraded.
	echo bool
}

var (
	onALostNode      = []string{"ResourceUnhealthy", "NodeNotReady", "RolloutWouldStall"}
	withoutANode     = []string{"NoQuorum", "EtcdRecovering", "ResourceWouldStop", "QuorumWouldBeLost", "RoutersPending"}
	withoutAMajority = []string{"ResourceUnhealthy", "EtcdRecovering", "ResourceWouldStop", "QuorumWouldBeLost"}
)

// reasons is in order of urgency, and a cause comes before its consequences.
var reasons = []reason{
	{name: "StatusStale", alert: "OutriggerPacemakerStatusStale", says: []string{"Pacemaker's status cannot be read"}},
	{
		name: "SplitBrain", alert: "OutriggerPacemakerSplitBrain", says: []string{"Two nodes each act as Pacemaker's coordinator"},
		anywhere: append([]string{"NodeUnclean", "NodeOffline", "NoQuorum"}, withoutAMajority...),
	},
	{
		name: "FencingFailed", alert: "OutriggerPacemakerFencingFailed", says: []string{"Fencing of {node} failed"},
		there: []string{"NodeUnclean", "NodeOffline"},
	},
	{
		name: "NodeUnclean", alert: "OutriggerPacemakerNodeUnclean", says: []string{"Node {node} is lost, and not yet fenced"},
		there: onALostNode, anywhere: withoutANode,
	},
	{
		name: "NodeOffline", alert: "OutriggerPacemakerNodeOffline", says: []string{"Node {node} is offline in Pacemaker"},
		there: append([]string{"NodeOutOfService"}, onALostNode...), anywhere: withoutANode,
	},
	{name: "NoQuorum", alert: "OutriggerPacemakerNoQuorum", says: []string{"Pacemaker has no quorum"}, anywhere: withoutAMajority},
	{
		name: "InMaintenance", alert: "OutriggerPacemakerInMaintenance", says: []string{"Pacemaker is in maintenance mode, and recovers nothing"},
		anywhere: []string{"NodeOutOfService", "ResourceWouldStop"},
	},
	{
		name: "NodeOutOfService", alert: "OutriggerPacemakerNodeOutOfService", says: []string{"Node {node} is in standby or maintenance, or is joining or leaving"},
		there: onALostNode, anywhere: []string{"EtcdRecovering", "ResourceWouldStop"},
	},
	{
		name: "NodeCountMismatch", of: Pacemaker, alert: "OutriggerPacemakerNodeCountMismatch",
		says: []string{"Pacemaker has the wrong number of members"},
	},
	{name: "FencingUnavailable", alert: "OutriggerPacemakerFencingUnavailable", says: []string{"Node {node} cannot be fenced", "Fencing is off, or has no device"}},
	{
		name: "ResourceUnhealthy", alert: "OutriggerPacemakerResourceUnhealthy",
		says:  []string{"Resource {resource} is not healthy on {node}", "Resource {resource} is not healthy"},
		there: []string{"ResourceWouldStop", "EtcdRecovering"},
	},
	{name: "EtcdRecovering", alert: "OutriggerPacemakerEtcdRecovering", says: []string{"The etcd member on {node} is still recovering", "An etcd member is still recovering"}},
	{name: "QuorumWouldBeLost", alert: "OutriggerCorosyncQuorumWouldBeLost", says: []string{"Quorum would be lost with {node}", "Quorum would be lost with one node"}},
	{name: "ResourceWouldStop", alert: "OutriggerPacemakerResourceWouldStop", says: []string{"Resource {resource} would stop if {node} failed"}},

	{
		name: "NodeNotReady", alert: "OutriggerControlPlaneNodeNotReady", says: []string{"Control-plane node {node} is not Ready"},
		there: []string{"RolloutWouldStall"}, anywhere: []string{"RoutersPending"},
	},
	{
		name: "NodeCountMismatch", of: ControlPlane, alert: "OutriggerControlPlaneNodeCountMismatch",
		says: []string{"The control plane has the wrong number of nodes"},
	},
	{name: "SetupFailed", alert: "OutriggerTwoNodeSetupFailed", says: []string{"Two-node setup failed in its {phase} phase", "Two-node setup failed"}},
	{name: "DegradedPool", alert: "OutriggerPoolDegraded", says: []string{"Pool {pool} is degraded"}, there: []string{"RolloutWouldStall"}},
	{name: "RoutersUnavailable", alert: "OutriggerRoutersUnavailable", says: []string{"Ingress controller {ingresscontroller} has no Ready router"}},
	{name: "RoutersPending", alert: "OutriggerRoutersPending", says: []string{"A router of ingress controller {ingresscontroller} does not become Ready"}},
	{name: "RoutersColocated", alert: "OutriggerRouterPodsColocated", says: []string{"Routers of ingress controller {ingresscontroller} share node {node}"}},
	{name: "OperatorUnavailable", alert: notUpgradeable, says: []string{"Operator {operator} is not Available"}, there: []string{"OperatorDegraded", "OperatorNotUpgradeable"}},
	{name: "OperatorDegraded", alert: notUpgradeable, says: []string{"Operator {operator} is Degraded"}, there: []string{"OperatorNotUpgradeable"}},
	{name: "InterruptedBuild", alert: notUpgradeable, says: []string{"The image build of pool {pool} was interrupted"}},
	{name: "RolloutWouldStall", alert: notUpgradeable, says: []string{"An update of pool {pool} would stall, because {node} is unavailable"}},
	{name: "KubeletSkew", alert: notUpgradeable, says: []string{"The kubelet on {node} is too old for the next release"}},
	{name: "OperatorNotUpgradeable", alert: notUpgradeable, says: []string{"Operator {operator} forbids an upgrade"}},
	{
		name: "ClusterVersionNotUpgradeable", alert: notUpgradeable,
		says: []string{"OpenShift refuses a minor upgrade, for the reason {cause}", "OpenShift refuses a minor upgrade"},
	},

	{name: "PacemakerDegraded", alert: notUpgradeable, echo: true},
	{name: "ControlPlaneDegraded", alert: notUpgradeable, echo: true},
	{name: "IngressDegraded", alert: notUpgradeable, echo: true},
}

const notUpgradeable = "OutriggerClusterNotUpgradeable"
