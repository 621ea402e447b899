package verdict

import "slices"

// EvidenceName is a value of the label evidence. The rules say which conditions need it.
type EvidenceName string

// The evidence. Where it is simply what a collector reports, it has that collector's name.
const (
	Status        EvidenceName = "pacemaker"
	Configuration EvidenceName = "configuration"
	Forecast      EvidenceName = "forecast"
	Fencing       EvidenceName = "fencing"
	Votes         EvidenceName = "corosync"
	ThirdVote     EvidenceName = "third_vote"
	SBDDisks      EvidenceName = "sbd"
	Watchdog      EvidenceName = "watchdog"
	ControlNodes  EvidenceName = "nodes"
	AllNodes      EvidenceName = "all_nodes"
	Setup         EvidenceName = "setup"
	Pools         EvidenceName = "pools"
	PoolNodes     EvidenceName = "pool_nodes"
	Routers       EvidenceName = "routers"
	OperatorList  EvidenceName = "operators"
	Version       EvidenceName = "cluster_version"
	EtcdMembers   EvidenceName = "etcd_members"
	WorkloadList  EvidenceName = "workloads"
	Losses        EvidenceName = "workload_losses"
	Drains        EvidenceName = "workload_drains"
)

// Evidence is something that a good verdict rests on, in words.
type Evidence struct {
	Name EvidenceName
	// Is completes "it lacks ...", and Save completes "add ...".
	Is, Save string
	// Tried selects a series that is there wherever something has tried to read it. It is empty for what a source may just not show.
	Tried string
}

func collector(name string) string { return `outrigger_collector_success{collector="` + name + `"}` }

// AllEvidence lists it in the order in which to ask for it.
func AllEvidence() []Evidence {
	return []Evidence{
		{Status, "Pacemaker's status", "`crm_mon --one-shot --inactive --output-as=xml`", collector("pacemaker")},
		{Configuration, "the CIB, which gives the forecast, the fence devices' targets, and the etcd recovery attributes", "`cibadmin --query`", "outrigger_pacemaker_config_success"},
		{Forecast, "a forecast, which takes a CIB with its status section", "`cibadmin --query`", "outrigger_pacemaker_forecast_success"},
		{Fencing, "proof of quorum, and of a device that can fence each member", "", ""},
		{Votes, "Corosync's votes for each member", "`corosync-quorumtool -s`, or corosync.conf", collector("corosync")},
		{ThirdVote, "the quorum device's vote, without which two nodes cannot be fenced by a watchdog", "`corosync-quorumtool -s`", ""},
		{SBDDisks, "SBD's disks, on which fencing rests", "SBD's settings file, and `sbd -d DEVICE dump` for each device", collector("sbd")},
		{Watchdog, "the settings of SBD's watchdog, on which fencing rests, and of any quorum device", "SBD's settings file, and corosync.conf", ""},
		{ControlNodes, "the control-plane nodes", "`oc get nodes,infrastructures -o yaml`", collector("nodes")},
		{EtcdMembers, "a sign of where etcd runs, on which the loss of one of two control-plane nodes depends", "`oc get infrastructure cluster -o yaml`, or give --control-plane.topology", ""},
		{AllNodes, "every node, with its pool and its kubelet's version", "`oc get nodes,machineconfigpools -o yaml`", ""},
		{Setup, "the state of two-node setup", "`oc get jobs -n openshift-etcd -o yaml`", collector("setup")},
		{Pools, "the state of every machine config pool", "`oc get machineconfigpools -o yaml`", collector("pools")},
		{PoolNodes, "the nodes of every pool", "`oc get nodes,machineconfigpools -o yaml`", collector("pools")},
		{Routers, "the routers", "`oc get deployments,pods -n openshift-ingress -o yaml`", collector("routers")},
		{
			OperatorList, "the state of every cluster operator", "`oc get clusteroperators,clusterversions -o yaml`",
			// A ClusterVersion that was saved alone is no attempt at the operators.
			"outrigger_operators or on (instance) " + collector("operators") + " unless on (instance) outrigger_cluster_versions",
		},
		{
			Version, "the state of the ClusterVersion, where a missing acknowledgement or an override shows", "`oc get clusterversion version -o yaml`",
			`outrigger_cluster_versions or outrigger_collector_permission_missing{resource="clusterversions"} or outrigger_collector_failure{collector="operators"}`,
		},
		{
			WorkloadList, "the workloads",
			"`kubectl get nodes,namespaces,pods,replicasets,deployments,statefulsets,poddisruptionbudgets,persistentvolumeclaims,persistentvolumes," +
				"csidrivers,csinodes,mutatingwebhookconfigurations,validatingwebhookconfigurations,services,priorityclasses -A -o yaml`",
			collector("workloads"),
		},
		{Losses, "what a node's loss would do to every workload", "", collector("workloads")},
		{Drains, "whether any workload would hold a drain", "", collector("workloads")},
	}
}

// Explained returns the words for a name. One from a later release stands for itself.
func (name EvidenceName) Explained() Evidence {
	all := AllEvidence()
	if i := slices.IndexFunc(all, func(e Evidence) bool { return e.Name == name }); i >= 0 {
		return all[i]
	}
	return Evidence{Name: name, Is: string(name)}
}
