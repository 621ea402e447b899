package check

import (
	"maps"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/component"
	"github.com/outrigger/outrigger/internal/dump"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/metric"
)

const savedObjects = "the saved objects"

// savedCluster feeds saved objects to the collectors. Unlike the API server, a dump may hold only some of a
// kind, so each method also decides how far its collector's verdict can be trusted.
type savedCluster struct {
	*input
	all dump.Objects
	// nodesLost means that a damaged file may have held a node.
	nodesLost bool
	topology  cluster.Topology
	nodes     []*corev1.Node
	deleted   cluster.Machines
	// allNodes means that no node is likely to be missing.
	allNodes bool
	facts    []metric.Metrics
}

func (in *input) collectKubernetes(nodesLost bool) {
	all := in.objects
	c := &savedCluster{input: in, all: all, nodesLost: nodesLost, topology: in.Cluster.Topology}
	if infra, _ := dump.OfType[*configv1.Infrastructure](all); len(infra) > 0 {
		c.topology = cluster.TopologyOf(infra[0], c.topology)
	}
	machines, _ := dump.OfType[*machinev1.Machine](all)
	c.deleted = cluster.DeletedMachines(machines)
	c.collectNodes()
	c.collectSetup()
	c.collectPools()
	c.collectUpgrade(len(machines) > 0)
	c.collectRouters()
	c.collectOperators()
	if len(c.facts) > 0 {
		in.addTarget(savedObjects, slices.MaxFunc(all, func(a, b dump.Object) int { return a.Newest.Compare(b.Newest) }).Newest, c.facts...)
	}
}

func (c *savedCluster) add(name collectors.Name, facts ...metric.Metrics) {
	c.facts = append(append(c.facts, facts...), collectors.Health(name, nil, c.clock()))
}

func (c *savedCluster) collectNodes() {
	var listed bool
	if c.nodes, listed = dump.OfType[*corev1.Node](c.all); len(c.nodes) == 0 {
		return
	}
	count := len(cluster.ControlPlane(c.nodes))
	expected, known := c.topology.ExpectedNodes()
	c.allNodes = listed && count > 0 && !c.nodesLost || known && count >= expected || !known && count > 1 || cluster.SingleNode(c.nodes, c.topology) != nil
	if !c.allNodes {
		c.showFaultsOnly(controlPlane, "The input may lack control-plane nodes", "`oc get nodes -o yaml`")
		c.add(collectors.NodesName, collectors.Nodes(c.nodes, ""))
		return
	}
	if !known {
		c.report.note("The number of control-plane nodes is not judged. Add `oc get infrastructure cluster -o yaml`, or give --control-plane.topology.")
	}
	c.add(collectors.NodesName, collectors.Nodes(c.nodes, c.topology))
}

func (c *savedCluster) collectSetup() {
	jobs, _ := dump.OfType[*batchv1.Job](c.all)
	stored, _ := dump.OfType[*corev1.ConfigMap](c.all)
	operators := slices.DeleteFunc(slices.Clone(jobs), func(j *batchv1.Job) bool { return j.Namespace != cluster.EtcdNamespace })
	managed, _ := cluster.EtcdOperatorPresent(func(sign cluster.Sign) (bool, error) {
		return slices.ContainsFunc(c.all, func(o dump.Object) bool {
			return sign == cluster.Sign{Kind: o.Kind, Name: o.GetName()} || sign == cluster.Sign{Kind: cluster.NamespaceKind, Name: o.GetNamespace()}
		}), nil
	})
	switch {
	case len(operators) > 0, managed && c.allNodes && c.topology == cluster.DualReplica:
		c.add(collectors.SetupName, collectors.OperatorSetup(operators))
		if len(c.nodes) == 0 {
			c.showFaultsOnly(controlPlane, "The input has setup Jobs but no nodes", "`oc get nodes -o yaml`")
		}
	case len(stored) > 0 && c.allNodes && c.topology == cluster.DualReplica:
		l, err := ledger.Decode(stored[0])
		if err != nil {
			c.report.note("Two-node setup is not judged: %s.", err)
			return
		}
		c.add(collectors.SetupName, collectors.Setup(l, c.nodes, jobs))
	case len(jobs) > 0:
		c.showFaultsOnly(controlPlane, "The remediator's setup Jobs count only beside its ledger, the nodes and the topology",
			"`oc get nodes,infrastructures,configmaps -n "+c.Cluster.Namespace+" -o yaml`")
	}
}

func (c *savedCluster) collectPools() {
	pools, listed := dump.OfType[*mcfgv1.MachineConfigPool](c.all)
	if len(pools) == 0 {
		return
	}
	c.add(collectors.PoolsName, collectors.Pools(pools, c.nodes, c.topology), collectors.Obstructions(pools, c.nodes, c.deleted, c.clock()))
	var names, short []string
	members := cluster.PoolMembers(pools, c.nodes)
	for _, pool := range pools {
		names = append(names, pool.Name)
		if len(members[pool.Name]) < int(pool.Status.MachineCount) {
			short = append(short, pool.Name)
		}
	}
	if !listed {
		c.report.note("%s speaks only for the pools given: %s. For all of them, save `oc get machineconfigpools -o yaml`.", machineConfig, dump.Some(names))
	}
	// Only the nodes tell a rollout from a joining node.
	if len(short) > 0 {
		c.partial[conditionID{machineConfig, progressing}], c.partial[conditionID{component.Nodes, upgradeable}] = true, true
		c.report.note("The input lacks nodes of pool %s, so %s is shown only if it is True, and %s only where it is at fault. Add `oc get nodes -o yaml`.",
			dump.Some(short), progressing, component.Nodes)
	}
}

// collectUpgrade adds the rest of the nodes collector's facts. A good verdict on the nodes takes all of them, and their pools.
func (c *savedCluster) collectUpgrade(hasMachines bool) {
	if len(c.nodes) == 0 {
		return
	}
	c.facts = append(c.facts, collectors.Transitions(c.nodes, c.deleted, c.clock()), collectors.Kubelets(c.nodes, "", c.deleted, c.clock()))
	_, nodesListed := dump.OfType[*corev1.Node](c.all)
	_, poolsListed := dump.OfType[*mcfgv1.MachineConfigPool](c.all)
	switch {
	case !c.allNodes || !nodesListed && cluster.SingleNode(c.nodes, c.topology) == nil:
		c.showFaultsOnly(component.Nodes, "The input may lack nodes", "`oc get nodes -o yaml`")
	case !poolsListed && slices.ContainsFunc(c.nodes, cluster.Managed):
		c.showFaultsOnly(component.Nodes, "The input may lack pools", "`oc get machineconfigpools -o yaml`")
	}
	if !hasMachines && cluster.NeedsMachines(c.nodes, c.clock()) {
		c.report.note("A node that a machine set is removing looks merely unavailable. To tell, add `oc get machines.machine.openshift.io -n %s -o yaml`.", cluster.MachineNamespace)
	}
}

func (c *savedCluster) collectOperators() {
	operators, listed := dump.OfType[*configv1.ClusterOperator](c.all)
	if len(operators) == 0 {
		return
	}
	c.add(collectors.OperatorsName, collectors.Operators(operators))
	if !listed {
		c.showFaultsOnly(component.Operators, "The input may lack operators", "`oc get clusteroperators -o yaml`")
	}
}

func (c *savedCluster) collectRouters() {
	pods, listed := dump.OfType[*corev1.Pod](c.all)
	deployments, _ := dump.OfType[*appsv1.Deployment](c.all)
	daemonSets, _ := dump.OfType[*appsv1.DaemonSet](c.all)
	demands := c.Cluster.Routers.Demands(deployments, daemonSets)
	if len(pods)+len(demands) == 0 {
		return
	}
	now := c.clock()
	if c.At.IsZero() {
		// The newest time in the input may be the very moment at which a duplicate became Ready.
		now = now.Add(cluster.ReadyFor)
	}
	controllers := c.Cluster.Routers.Controllers(pods)
	savePods := "`oc get deployments,pods -n " + c.Cluster.Routers.Namespace + " -o yaml`"
	// A workload that reports Ready pods, of which the input has none, was saved without them.
	for name, demand := range demands {
		if demand.Ready > 0 && len(controllers[name]) == 0 {
			delete(demands, name)
			c.showFaultsOnly(ingress, "The input lacks the pods of ingress controller "+name, savePods)
		}
	}
	if len(demands) == 0 {
		demands = nil
	}
	c.add(collectors.RoutersName, collectors.Routers(controllers, c.nodes, now), collectors.RouterHealth(controllers, demands, now))

	shared, starting := map[string]bool{}, false
	for _, controller := range controllers {
		starting = starting || controller.Health(cluster.Demand{}, now).Ready < len(controller)
		for node, placed := range controller.ByNode() {
			surplus, _ := placed.Duplicates(now)
			if surplus > 0 && (!c.allNodes || !slices.ContainsFunc(c.nodes, func(n *corev1.Node) bool { return n.Name == node })) {
				shared[node] = true
			}
		}
	}
	switch {
	case len(shared) > 0:
		c.showFaultsOnly(ingress, "Router pods share "+dump.Some(slices.Sorted(maps.Keys(shared)))+", but only the nodes tell whether one could move", "`oc get nodes -o yaml`")
	case !listed && len(pods) == 1 && cluster.SingleNode(c.nodes, c.topology) == nil:
		c.showFaultsOnly(ingress, "The input has one router pod", savePods)
	case len(c.nodes) == 0 && c.At.IsZero() && starting:
		// The newest time in the input may be the pod's own, however long ago that was.
		c.showFaultsOnly(ingress, "A router is not Ready, and the input does not show for how long", "--at, or `oc get nodes -o yaml`")
	}
}

func (in *input) showFaultsOnly(name, why, command string) {
	in.partial[conditionID{name, degraded}], in.partial[conditionID{name, upgradeable}] = true, true
	in.report.note("%s, so %s is shown only where it is at fault. Add %s.", why, name, command)
}
