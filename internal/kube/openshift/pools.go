// Package openshift judges machine config pools, cluster operators and the ClusterVersion.
package openshift

import (
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/kube/nodes"
)

// PoolMembers sorts nodes into pools as the machine config operator does: master beats a custom pool,
// which beats worker. A Windows node, or one that two custom pools select, belongs to none.
func PoolMembers(pools []*mcfgv1.MachineConfigPool, nodes []*corev1.Node) map[string][]*corev1.Node {
	selectors := map[string]labels.Selector{}
	for _, pool := range pools {
		if selector, err := metav1.LabelSelectorAsSelector(pool.Spec.NodeSelector); err == nil && !selector.Empty() {
			selectors[pool.Name] = selector
		}
	}
	members := map[string][]*corev1.Node{}
	for _, node := range nodes {
		if pool := poolOf(node, selectors); pool != "" {
			members[pool] = append(members[pool], node)
		}
	}
	return members
}

func poolOf(node *corev1.Node, selectors map[string]labels.Selector) string {
	if node.Labels[corev1.LabelOSStable] == "windows" {
		return ""
	}
	var master, custom, worker string
	for pool, selector := range selectors {
		switch {
		case !selector.Matches(labels.Set(node.Labels)):
		case pool == "master":
			master = pool
		case pool == "worker":
			worker = pool
		case custom != "":
			return ""
		default:
			custom = pool
		}
	}
	switch {
	case master != "":
		return master
	case custom != "":
		return custom
	default:
		return worker
	}
}

// NodeState is one way in which a pool's node is not settled.
type NodeState string

// The states. A node may be in several.
const (
	NodeJoining   NodeState = "joining"
	NodeUpdating  NodeState = "updating"
	NodeDraining  NodeState = "draining"
	NodeRebooting NodeState = "rebooting"
	NodeDegraded  NodeState = "degraded"
	NodeCordoned  NodeState = "cordoned"
	NodeNotReady  NodeState = "not_ready"
)

// NodeStates is empty for a settled node.
func NodeStates(node *corev1.Node) []NodeState {
	u := nodes.UpdateOf(node)
	ready, joining := nodes.Operable(node), u.Joining(node)
	var states []NodeState
	add := func(state NodeState, holds bool) {
		if holds {
			states = append(states, state)
		}
	}
	add(NodeJoining, joining)
	add(NodeUpdating, u.MidUpdate())
	add(NodeDraining, u.AwaitsDrain())
	add(NodeRebooting, u.MidUpdate() && u.Rebooting)
	add(NodeDegraded, u.Failed)
	add(NodeCordoned, node.Spec.Unschedulable)
	add(NodeNotReady, !ready && !joining)
	return states
}

// PoolActivity is what a pool is really doing. OpenShift says Updating=True for all but PausedBehind.
type PoolActivity struct {
	// Rollout means that nodes are being moved to another config or image.
	Rollout bool
	// PausedBehind means that a rollout is waiting for the pool to be unpaused.
	PausedBehind bool
	// Joining, Cordoned and NotReady concern nodes that are not in an update.
	Joining, Cordoned, NotReady bool
}

// ActivityOf looks at the pool and its members together.
func ActivityOf(pool *mcfgv1.MachineConfigPool, members []*corev1.Node) PoolActivity {
	var a PoolActivity
	target := pool.Spec.Configuration.Name
	behind := ConfigBehind(pool) && (pool.Status.MachineCount > 0 || len(members) > 0)
	images := map[string]bool{}
	for _, node := range members {
		u := nodes.UpdateOf(node)
		if u.Assigned() {
			a.Rollout = true
			continue
		}
		joining := false
		for _, state := range NodeStates(node) {
			joining = joining || state == NodeJoining
			a.Cordoned = a.Cordoned || state == NodeCordoned
			a.NotReady = a.NotReady || state == NodeNotReady
		}
		if a.Joining = a.Joining || joining; !joining {
			behind = behind || target != "" && u.Current.Config != target
			images[u.Current.Image] = true
		}
	}
	// The pool does not name its image, so between two nodes' updates only their difference shows the rollout.
	behind = behind || len(images) > 1
	a.Rollout = a.Rollout || behind && !pool.Spec.Paused
	a.PausedBehind = behind && pool.Spec.Paused
	return a
}

// ConfigBehind reports whether the pool has a rendered config that it has not finished applying.
func ConfigBehind(pool *mcfgv1.MachineConfigPool) bool {
	applied := pool.Status.Configuration.Name
	return applied != "" && applied != pool.Spec.Configuration.Name
}
