package openshift

import (
	"testing"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/nodetest"
)

func poolNamed(name string) *mcfgv1.MachineConfigPool {
	return &mcfgv1.MachineConfigPool{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       mcfgv1.MachineConfigPoolSpec{NodeSelector: &metav1.LabelSelector{MatchLabels: nodetest.Pairs("", name)}},
	}
}

func TestPoolMembers(t *testing.T) {
	empty, unset := poolNamed("empty"), poolNamed("unset")
	empty.Spec.NodeSelector, unset.Spec.NodeSelector = &metav1.LabelSelector{}, nil
	pools := []*mcfgv1.MachineConfigPool{poolNamed("master"), poolNamed("worker"), poolNamed("infra"), poolNamed("gpu"), empty, unset}
	for labels, want := range map[string]string{
		"worker": "worker", "worker infra": "infra", "master worker": "master", "master infra": "master",
		"infra gpu": "", "master infra gpu": "", "worker kubernetes.io/os=windows": "", "": "",
	} {
		got := ""
		for pool := range PoolMembers(pools, []*corev1.Node{nodetest.Ready("a", labels)}) {
			got += pool
		}
		nodetest.Same(t, labels, got, want)
	}
}

const (
	onOld   = "currentConfig=old desiredConfig=old state=Done desiredDrain=uncordon-old lastAppliedDrain=uncordon-old "
	onNew   = "currentConfig=new desiredConfig=new state=Done desiredDrain=uncordon-new lastAppliedDrain=uncordon-new "
	toNew   = onOld + "desiredConfig=new state=Working "
	newborn = "currentConfig=old desiredConfig=old firstPivotConfig=old state=Done "
)

func member(annotations string, changes ...func(*corev1.Node)) *corev1.Node {
	return nodetest.Ready("a", "", append(changes, nodetest.Annotated(annotations))...)
}

func TestNodeStates(t *testing.T) {
	diskPressure := func(n *corev1.Node) {
		n.Status.Conditions = append(n.Status.Conditions, corev1.NodeCondition{Type: corev1.NodeDiskPressure, Status: corev1.ConditionTrue})
	}
	for name, c := range map[string]struct {
		node *corev1.Node
		want []NodeState
	}{
		"settled":                  {member(onOld), nil},
		"no annotations yet":       {member("", nodetest.NotReady), []NodeState{NodeJoining}},
		"first boot, not ready":    {member(newborn, nodetest.NotReady), []NodeState{NodeJoining}},
		"first boot, uncordoning":  {member(newborn + "desiredDrain=uncordon-old"), []NodeState{NodeJoining}},
		"never updated, then lost": {member(newborn+onOld, nodetest.NotReady), []NodeState{NodeNotReady}},
		"disk pressure":            {member(onOld, diskPressure), []NodeState{NodeNotReady}},
		"cordoned":                 {member(onOld, nodetest.Cordoned), []NodeState{NodeCordoned}},
		"updating":                 {member(toNew), []NodeState{NodeUpdating}},
		"a new image alone":        {member(onOld + "currentImage=x desiredImage=y"), []NodeState{NodeUpdating}},
		"draining":                 {member(toNew+"desiredDrain=drain-new", nodetest.Cordoned), []NodeState{NodeUpdating, NodeDraining, NodeCordoned}},
		"rebooting":                {member(toNew+"post-config-action=Rebooting", nodetest.NotReady), []NodeState{NodeUpdating, NodeRebooting, NodeNotReady}},
		"degraded":                 {member(toNew + "state=Degraded"), []NodeState{NodeDegraded}},
		"unreconcilable":           {member(toNew + "state=Unreconcilable"), []NodeState{NodeDegraded}},
	} {
		nodetest.Same(t, name, NodeStates(c.node), c.want)
		nodes.TrimNode(c.node)
		nodetest.Same(t, name+", trimmed", NodeStates(c.node), c.want)
	}
}

// OpenShift says Updating=True in most of these.
func TestWhatAPoolIsReallyDoing(t *testing.T) {
	for name, c := range map[string]struct {
		applied, target string
		paused          bool
		second          *corev1.Node
		want            PoolActivity
	}{
		"nothing":                 {"old", "old", false, member(onOld), PoolActivity{}},
		"paused and current":      {"old", "old", true, member(onOld), PoolActivity{}},
		"a node registers":        {"old", "old", false, member("", nodetest.NotReady), PoolActivity{Joining: true}},
		"a node boots":            {"old", "old", false, member(newborn, nodetest.NotReady), PoolActivity{Joining: true}},
		"a cordon":                {"old", "old", false, member(onOld, nodetest.Cordoned), PoolActivity{Cordoned: true}},
		"a lost node":             {"old", "old", false, member(onOld, nodetest.NotReady), PoolActivity{NotReady: true}},
		"a rollout begins":        {"old", "new", false, member(onOld), PoolActivity{Rollout: true}},
		"a node reboots":          {"old", "new", false, member(toNew, nodetest.Cordoned, nodetest.NotReady), PoolActivity{Rollout: true}},
		"between two nodes":       {"old", "new", false, member(onNew), PoolActivity{Rollout: true}},
		"between two, by image":   {"old", "old", false, member(onOld + "currentImage=y desiredImage=y"), PoolActivity{Rollout: true}},
		"paused and behind":       {"old", "new", true, member(onOld), PoolActivity{PausedBehind: true}},
		"paused in mid-flight":    {"old", "new", true, member(toNew), PoolActivity{Rollout: true, PausedBehind: true}},
		"a cordon blocks rollout": {"old", "new", false, member(onOld, nodetest.Cordoned), PoolActivity{Rollout: true, Cordoned: true}},
	} {
		pool := poolNamed("worker")
		pool.Status.Configuration.Name, pool.Spec.Configuration.Name, pool.Spec.Paused = c.applied, c.target, c.paused
		nodetest.Same(t, name, ActivityOf(pool, []*corev1.Node{member(onOld), c.second}), c.want)
	}
	unused := poolNamed("worker")
	unused.Status.Configuration.Name, unused.Spec.Configuration.Name = "old", "new"
	nodetest.Same(t, "a pool with no nodes", ActivityOf(unused, nil), PoolActivity{})
}
