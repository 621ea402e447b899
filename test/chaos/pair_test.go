package chaos

import (
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

const routersNamespace, shopNamespace = "openshift-ingress", "shop"

// pair is a storm over two nodes with two routers. They have no disruption budget, so only our own guards protect them.
type pair struct {
	*storm
	routers *story.Deployment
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

func (p pair) crowdRouters() fault {
	p.routers.Crowd()
	return fault{newAlert("OutriggerRouterPodsColocated", stack.Labels{"ingresscontroller": "default", "node": p.routers.Nodes[0]}), p.routers.Placed(1, 1)}
}

func colocated(d *story.Deployment) stack.Alert {
	return newAlert(story.WorkloadColocated, stack.Labels{"workload": d.Workload(), "node": d.Nodes[0]})
}

func (p pair) oneIsUnready(crowd func() fault) episode {
	return episode{"only the older of two pods is Ready", func() {
		p.holding.Store(true)
		f := p.raise(crowd())
		p.alerts.awaitAnswers()
		p.holding.Store(false)
		p.repair(f)
	}}
}

// addUnmovable adds two crowded applications for which an alert is false: one did not ask, and one needs a device of its node.
func addUnmovable(site *story.Site, nodes ...string) (unasked, tied *story.Deployment) {
	site.Cluster.Kubectl("patch", "node", nodes[0], "--subresource=status", `--patch={"status": {"capacity": {"example.com/scanner": "2"}, "allocatable": {"example.com/scanner": "2"}}}`)
	return site.AddApplication(story.Application{Namespace: shopNamespace, Name: "unasked"}, nodes...),
		site.AddApplication(story.Application{Namespace: shopNamespace, Name: "tied", Spread: true, Limits: "example.com/scanner: 1"}, nodes...)
}

func TestStormOverAnApplication(t *testing.T) {
	t.Parallel()
	p := startPair(t)
	unasked, tied := addUnmovable(p.routers.Site, p.routers.Nodes...)
	web := p.routers.AddApplication(story.Application{Namespace: shopNamespace, Name: "web", Spread: true}, p.routers.Nodes...)
	crowd := func() fault {
		web.Crowd()
		return fault{colocated(web), web.Placed(1, 1)}
	}
	p.rage(append(p.episodesOf(crowd, func() {}), p.oneIsUnready(crowd), episode{"false alerts for applications that must stay", func() {
		for _, d := range []*story.Deployment{unasked, tied} {
			f := p.raise(fault{colocated(d), nil})
			p.alerts.awaitAnswers()
			p.alerts.resolve(f)
		}
	}}))
	p.requireSafety(eviction, job)
}

func TestStormOnTwoNodes(t *testing.T) {
	t.Parallel()
	p := startPair(t)
	p.alerts.fire(fault{newAlert("OutriggerTwoNodeSetupNeeded", stack.Labels{}), stack.All(
		ran(p.kubelet, "OUTRIGGER_PHASE=after-setup", "OUTRIGGER_NODE="+p.routers.Nodes[0]),
		ran(p.kubelet, "OUTRIGGER_PHASE=after-setup", "OUTRIGGER_NODE="+p.routers.Nodes[1]),
	)})
	p.rage(append(p.episodesOf(p.crowdRouters, func() {}), p.oneIsUnready(p.crowdRouters), p.burst()))
	p.requireSafety(eviction, job, setupJob)
}
