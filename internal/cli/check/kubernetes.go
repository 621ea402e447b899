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
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/verdict"
)

const (
	savedObjects = "the saved objects"
	saveNodes    = "`oc get nodes -o yaml`"
	savePools    = "`oc get machineconfigpools -o yaml`"
)

// savedCluster feeds saved objects to the collectors. Unlike the API server, a dump may hold only some of a
// kind, so each method also decides how far its collector's verdict can be trusted.
type savedCluster struct {
	*input
	all      dump.Objects
	topology nodes.Topology
	nodes    []*corev1.Node
	deleted  nodes.Machines
	// allNodes means that no node is likely to be missing.
	allNodes bool
	facts    []metric.Metrics
}

func (in *input) collectKubernetes() {
	all := in.objects
	c := &savedCluster{input: in, all: all, topology: in.Cluster.Topology}
	if infra, _ := dump.OfType[*configv1.Infrastructure](all); len(infra) > 0 {
		c.topology = nodes.TopologyOf(infra[0], c.topology)
	}
	machines, _ := dump.OfType[*machinev1.Machine](all)
	c.deleted = nodes.DeletedMachines(machines)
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
	count := len(nodes.ControlPlane(c.nodes))
	_, known := c.topology.ExpectedNodes()
	damaged := slices.ContainsFunc(c.gaps, func(g gap) bool { return g.evidence == verdict.ControlNodes })
	c.allNodes = listed && count > 0 && !damaged || c.topology.FilledBy(c.nodes) || !known && count > 1 || nodes.SingleNode(c.nodes, c.topology) != nil
	if !c.allNodes {
		c.lacks("the input may lack control-plane nodes", saveNodes, verdict.ControlNodes, verdict.AllNodes)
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
	operators := slices.DeleteFunc(slices.Clone(jobs), func(j *batchv1.Job) bool { return j.Namespace != twonode.EtcdNamespace })
	managed, _ := twonode.EtcdOperatorPresent(func(sign twonode.Sign) (bool, error) {
		return slices.ContainsFunc(c.all, func(o dump.Object) bool {
			return sign == twonode.Sign{Kind: o.Kind, Name: o.GetName()} || sign == twonode.Sign{Kind: twonode.NamespaceKind, Name: o.GetNamespace()}
		}), nil
	})
	switch {
	case len(operators) > 0, managed && c.allNodes && c.topology == nodes.DualReplica:
		c.add(collectors.SetupName, collectors.OperatorSetup(operators))
		if len(c.nodes) == 0 {
			c.lacks("the input has setup Jobs but no nodes", saveNodes, verdict.ControlNodes)
		}
	case len(stored) > 0 && c.allNodes && c.topology == nodes.DualReplica:
		l, err := ledger.Decode(stored[0])
		if err != nil {
			c.cannotUse("the remediator's ledger cannot be read: "+err.Error(), verdict.Setup)
			return
		}
		c.add(collectors.SetupName, collectors.Setup(l, c.nodes, jobs))
	case len(jobs) > 0:
		c.lacks("the remediator's setup Jobs count only beside its ledger, the nodes and the topology",
			"`oc get nodes,infrastructures,configmaps -n "+c.Cluster.Namespace+" -o yaml`", verdict.ControlNodes)
	}
}

func (c *savedCluster) collectPools() {
	pools, listed := dump.OfType[*mcfgv1.MachineConfigPool](c.all)
	if len(pools) == 0 {
		return
	}
	c.add(collectors.PoolsName, collectors.Pools(pools, c.nodes, c.topology), collectors.Obstructions(pools, c.nodes, c.deleted, c.clock()))
	var names, short []string
	members, pooled := openshift.PoolMembers(pools, c.nodes), 0
	for _, pool := range pools {
		names, pooled = append(names, pool.Name), pooled+len(members[pool.Name])
		if len(members[pool.Name]) < int(pool.Status.MachineCount) {
			short = append(short, pool.Name)
		}
	}
	// Pools that were picked by name are all that matter if they hold every node.
	_, nodesListed := dump.OfType[*corev1.Node](c.all)
	if !listed && (!c.allNodes || !nodesListed || pooled < len(c.nodes)) {
		c.lacks("the input may have only some of the pools: "+dump.Some(names), savePools, verdict.Pools, verdict.PoolNodes)
	}
	// Only the nodes tell a rollout from a joining node.
	if len(short) > 0 {
		c.lacks("the input lacks nodes of pool "+dump.Some(short), saveNodes, verdict.PoolNodes)
	}
}

// collectUpgrade adds the rest of the nodes collector's facts. A good verdict on the nodes takes all of them, and their pools.
func (c *savedCluster) collectUpgrade(hasMachines bool) {
	if len(c.nodes) == 0 {
		return
	}
	c.facts = append(c.facts, collectors.Transitions(c.nodes, c.topology, c.deleted, c.clock()), collectors.Kubelets(c.nodes, "", c.deleted, c.clock()))
	_, nodesListed := dump.OfType[*corev1.Node](c.all)
	_, poolsListed := dump.OfType[*mcfgv1.MachineConfigPool](c.all)
	switch {
	case !c.allNodes: // which has been noted
	case !nodesListed && nodes.SingleNode(c.nodes, c.topology) == nil:
		c.lacks("the input may lack nodes", saveNodes, verdict.AllNodes)
	case !poolsListed && slices.ContainsFunc(c.nodes, nodes.Managed):
		c.lacks("the input may lack pools", savePools, verdict.AllNodes)
	}
	if !hasMachines && nodes.NeedsMachines(c.nodes, c.clock()) {
		c.report.note("A node that a machine set is removing looks merely unavailable. To tell, add `oc get machines.machine.openshift.io -n %s -o yaml`.", nodes.MachineNamespace)
	}
}

func (c *savedCluster) collectOperators() {
	operators, listed := dump.OfType[*configv1.ClusterOperator](c.all)
	versions, _ := dump.OfType[*configv1.ClusterVersion](c.all)
	if len(operators)+len(versions) == 0 {
		return
	}
	c.add(collectors.OperatorsName, collectors.Operators(operators))
	// That none was saved does not show that the cluster has none.
	if len(versions) > 0 {
		c.facts = append(c.facts, collectors.ClusterVersion(versions[0], operators))
	}
	if len(operators) > 0 && !listed {
		c.lacks("the input may lack operators", verdict.OperatorList.Explained().Save, verdict.OperatorList)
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
		now = now.Add(workloads.ReadyFor)
	}
	controllers := c.Cluster.Routers.Controllers(pods)
	savePods := "`oc get deployments,pods -n " + c.Cluster.Routers.Namespace + " -o yaml`"
	// A workload that reports Ready pods, of which the input has none, was saved without them.
	for name, demand := range demands {
		if demand.Ready > 0 && len(controllers[name]) == 0 {
			delete(demands, name)
			c.lacks("the input lacks the pods of ingress controller "+name, savePods, verdict.Routers)
		}
	}
	if len(demands) == 0 {
		if demands = nil; len(pods) == 0 {
			return
		}
	}
	c.add(collectors.RoutersName, collectors.Routers(controllers, c.nodes, now), collectors.RouterHealth(controllers, demands, now))

	shared, starting := map[string]bool{}, false
	for _, controller := range controllers {
		starting = starting || controller.Health(workloads.Demand{}, now).Ready < len(controller)
		for node, placed := range controller.ByNode() {
			surplus, _ := placed.Duplicates(now)
			if surplus > 0 && (!c.allNodes || !slices.ContainsFunc(c.nodes, func(n *corev1.Node) bool { return n.Name == node })) {
				shared[node] = true
			}
		}
	}
	switch {
	case len(shared) > 0:
		c.lacks("router pods share "+dump.Some(slices.Sorted(maps.Keys(shared)))+", but only the nodes tell whether one could move", saveNodes, verdict.Routers)
	case !listed && len(pods) == 1 && nodes.SingleNode(c.nodes, c.topology) == nil:
		c.lacks("the input has one router pod", savePods, verdict.Routers)
	case len(c.nodes) == 0 && c.At.IsZero() && starting:
		// The newest time in the input may be the pod's own, however long ago that was.
		c.lacks("a router is not Ready, and the input does not show for how long", "--at, or "+saveNodes, verdict.Routers)
	}
}
