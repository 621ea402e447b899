package collectors

import (
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/sys/words"
)

var poolsSource = Source{
	Name: PoolsName, RunsWhen: "the cluster serves MachineConfigPools", Standalone: true,
	Needs:    []*snapshot.Need{machineConfigPools.Need, allNodes.Need, infrastructure.Need, machines.Need},
	Catalogs: []*metric.Catalog{poolsCatalog},
	Collect:  collectPools, Gaps: poolGaps,
}

const (
	poolsEvidence                       = snapshot.Evidence(PoolsName)
	poolNodesEvidence snapshot.Evidence = "pool_nodes"
)

var machineConfigPools = snapshot.Declare[*mcfgv1.MachineConfigPool](snapshot.Need{
	Resource: mcfgv1.GroupVersion.WithResource("machineconfigpools"), List: &mcfgv1.MachineConfigPoolList{}, Custom: true,
	Evidence: []snapshot.Evidence{poolsEvidence, poolNodesEvidence},
	Fields: snapshot.Fields{
		"metadata": snapshot.Metadata.With("generation", nil),
		"spec":     snapshot.Keep("nodeSelector", "paused", "maxUnavailable").With("configuration", snapshot.Keep("name")),
		"status": snapshot.Keep("observedGeneration", "machineCount", "updatedMachineCount", "readyMachineCount", "unavailableMachineCount",
			"degradedMachineCount").With("configuration", snapshot.Keep("name")).With("conditions", snapshot.Conditions),
	},
}, nil)

var (
	poolsCatalog = &metric.Catalog{Title: "Machine config pools"}

	poolCount = poolsCatalog.Gauge("outrigger_pools",
		"MachineConfigPools.")
	poolCondition = poolsCatalog.Gauge("outrigger_pool_condition",
		"1 for the condition's current status and 0 for the others: true, false, unknown.", "pool", "condition", "status")
	poolMachines = poolsCatalog.Gauge("outrigger_pool_machines",
		"Machines in the pool.", "pool")
	poolMachinesByStatus = poolsCatalog.Gauge("outrigger_pool_status_machines",
		"Machines that the pool counts as updated, ready, unavailable or degraded.", "pool", "status")
	poolPaused = poolsCatalog.Gauge("outrigger_pool_paused",
		"Whether the pool is paused.", "pool")
	poolMaxUnavailable = poolsCatalog.Gauge("outrigger_pool_max_unavailable_machines",
		"How many machines may update at once, with a percentage worked out.", "pool")
	poolLag = poolsCatalog.Gauge("outrigger_pool_status_lagging",
		"Whether the status lags the spec in this respect: generation or configuration.", "pool", "aspect")
	poolActivity = poolsCatalog.Gauge("outrigger_pool_activity",
		"0 or 1 for each thing that the pool may really be doing: rollout, paused_behind, node_joining, node_cordoned, node_not_ready.", "pool", "activity")
	poolNodeState = poolsCatalog.Gauge("outrigger_pool_node_state",
		"1 for each way in which a node is not settled: joining, updating, draining, rebooting, degraded, cordoned, not_ready. A settled node has no series.",
		"pool", "node", "state")
	singleNodeUpdating = poolsCatalog.Gauge("outrigger_single_node_updating",
		"Whether the only node of a single-node cluster is mid-update. Absent on other clusters.", "node")
)

func collectPools(s snapshot.Snapshot) (metric.Metrics, error) {
	pools := machineConfigPools.From(s)
	if pools.Missing() {
		return nil, ErrAbsent
	}
	v := viewNodes(s)
	return slices.Concat(Pools(pools.Items, v.Items, v.topology), Obstructions(pools.Items, v.Items, v.deleted, s.Now)), nil
}

func poolGaps(s snapshot.Snapshot) (gaps []Gap) {
	pools, v := machineConfigPools.From(s), viewNodes(s)
	var names, short []string
	members, pooled := openshift.PoolMembers(pools.Items, v.Items), 0
	for _, pool := range pools.Items {
		names, pooled = append(names, pool.Name), pooled+len(members[pool.Name])
		if len(members[pool.Name]) < int(pool.Status.MachineCount) {
			short = append(short, pool.Name)
		}
	}
	// Pools that were picked by name are all that matter if they hold every node.
	if holdEveryNode := v.Whole && v.hasControlPlane() && pooled >= len(v.Items); pools.Partial() && !holdEveryNode {
		gaps = lacks("the input may have only some of the pools: "+words.Some(names), s.Save(machineConfigPools.Need), poolsEvidence, poolNodesEvidence)
	}
	// Only the nodes tell a rollout from a joining node.
	if len(short) > 0 {
		gaps = append(gaps, lacks("the input lacks nodes of pool "+words.Some(short), s.Save(allNodes.Need), poolNodesEvidence)...)
	}
	return gaps
}

// Pools states what each pool says, and what its nodes show it to be doing.
func Pools(pools []*mcfgv1.MachineConfigPool, all []*corev1.Node, topology nodes.Topology) metric.Metrics {
	var out metric.Set
	out.Put(poolCount, float64(len(pools)))
	members := openshift.PoolMembers(pools, all)
	for _, pool := range pools {
		putPool(&out, pool)
		a := openshift.ActivityOf(pool, members[pool.Name])
		for activity, holds := range map[string]bool{
			"rollout": a.Rollout, "paused_behind": a.PausedBehind,
			"node_joining": a.Joining, "node_cordoned": a.Cordoned, "node_not_ready": a.NotReady,
		} {
			out.PutBool(poolActivity, holds, pool.Name, activity)
		}
		for _, node := range members[pool.Name] {
			for _, state := range openshift.NodeStates(node) {
				out.Put(poolNodeState, 1, pool.Name, node.Name, string(state))
			}
		}
	}
	if node := nodes.SingleNode(all, topology); node != nil {
		out.PutBool(singleNodeUpdating, nodes.UpdateOf(node).MidUpdate(), node.Name)
	}
	return out.Metrics()
}

func putPool(out *metric.Set, pool *mcfgv1.MachineConfigPool) {
	name, status := pool.Name, pool.Status
	for _, c := range status.Conditions {
		current := c.Status
		if current != corev1.ConditionTrue && current != corev1.ConditionFalse {
			current = corev1.ConditionUnknown
		}
		for _, s := range []corev1.ConditionStatus{corev1.ConditionTrue, corev1.ConditionFalse, corev1.ConditionUnknown} {
			out.PutBool(poolCondition, s == current, name, string(c.Type), strings.ToLower(string(s)))
		}
	}
	out.Put(poolMachines, float64(status.MachineCount), name)
	for kind, count := range map[string]int32{
		"updated": status.UpdatedMachineCount, "ready": status.ReadyMachineCount,
		"unavailable": status.UnavailableMachineCount, "degraded": status.DegradedMachineCount,
	} {
		out.Put(poolMachinesByStatus, float64(count), name, kind)
	}
	out.PutBool(poolPaused, pool.Spec.Paused, name)
	out.PutBool(poolLag, status.ObservedGeneration < pool.Generation, name, "generation")
	out.PutBool(poolLag, openshift.ConfigBehind(pool), name, "configuration")

	// The operator rounds a percentage down, and never goes below one.
	limit := intstr.ValueOrDefault(pool.Spec.MaxUnavailable, intstr.FromInt32(1))
	if count, err := intstr.GetScaledValueFromIntOrPercent(limit, int(status.MachineCount), false); err == nil {
		out.Put(poolMaxUnavailable, float64(max(count, 1)), name)
	}
}
