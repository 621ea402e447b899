package chaos

import (
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

const routersNamespace = "openshift-ingress"

// pair is a storm over two nodes with two routers. They have no disruption budget, so only our own guards protect them.
type pair struct {
	*storm
	routers *story.Routers
	// holding keeps new pods from becoming Ready.
	holding *atomic.Bool
}

func startPair(t *testing.T) pair {
	// The routers need a site, but none of its monitoring.
	site := new(story.Stage).NewSite(t, clusterName)
	c := site.StartCluster(stack.ClusterOptions{Scheduler: true, Controllers: true, Audit: true})
	p := pair{holding: &atomic.Bool{}}
	kubelet := stack.KubeletOptions{ReadyFor: time.Minute, Hold: func(pod *corev1.Pod) bool { return p.holding.Load() && !ready(pod) }}
	p.storm = startStorm(t, c, kubelet, stack.RemediatorOptions{
		Act: []string{"evict-duplicate", "job", "two-node-setup"}, Args: []string{"--control-plane.topology=DualReplica"},
	}, "default-0")
	p.routers = site.AddRouters("default", story.RouterOptions{Placement: []int{1, 1}})
	for _, node := range p.routers.Nodes {
		c.PatchNode(node, "installer", `{"metadata": {"labels": {"node-role.kubernetes.io/control-plane": ""}}}`)
	}
	return p
}

// crowd has an admin drain the second node's router, so that both are on the first.
func (p pair) crowd() fault {
	crowded, drained := p.routers.Nodes[0], p.routers.Nodes[1]
	p.cluster.Kubectl("cordon", drained)
	p.routers.Kubectl("delete", "pods", "--field-selector=spec.nodeName="+drained, "--wait=false")
	stack.Eventually(p.t, "the routers share a node", func() error {
		pods, err := p.routers.Pods()
		if err == nil && len(pods.ByNode()[crowded]) != 2 {
			err = p.routers.Placed(2, 0)()
		}
		return err
	})
	p.cluster.Kubectl("uncordon", drained)
	return fault{newAlert("OutriggerRouterPodsColocated", stack.Labels{"ingresscontroller": "default", "node": crowded}), p.routers.Placed(1, 1)}
}

func (p pair) oneIsUnready() episode {
	return episode{"only the older of two routers is Ready", func() {
		p.holding.Store(true)
		f := p.raise(p.crowd())
		p.alerts.awaitAnswers()
		p.holding.Store(false)
		p.repair(f)
	}}
}

func TestStormOnTwoNodes(t *testing.T) {
	t.Parallel()
	p := startPair(t)
	p.alerts.fire(fault{newAlert("OutriggerTwoNodeSetupNeeded", stack.Labels{}), stack.All(
		ran(p.kubelet, "OUTRIGGER_PHASE=after-setup", "OUTRIGGER_NODE="+p.routers.Nodes[0]),
		ran(p.kubelet, "OUTRIGGER_PHASE=after-setup", "OUTRIGGER_NODE="+p.routers.Nodes[1]),
	)})
	p.rage(append(p.episodesOf(p.crowd, func() {}), p.oneIsUnready(), p.burst()))
	p.requireSafety(eviction, job, setupJob)
}
