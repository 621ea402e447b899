package site

import (
	"fmt"
	"testing"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

func TestSingleNode(t *testing.T) {
	s := startSite(t, 1)
	defer s.finish()
	s.startKubernetes()
	s.prepareForChart(nodes.SingleReplica, "restricted")
	c, node := s.cluster, s.guests[0]
	s.join(node, stack.ControlPlane, stack.Worker)
	mco := c.MachineConfig()
	c.Apply(fmt.Sprintf(workload, "shop", "default", 1, "app: shop"))
	running := stack.All(s.readyOn(stack.Namespace, component("exporter"), node), s.readyOn(stack.Namespace, component("remediator"), node))
	cordoned := func(want string) stack.Check {
		return s.prints(want, "get", "node", node.name, "--output=jsonpath={.spec.unschedulable}")
	}

	release := chart.Install(t, c, chart.Values(t, "openshift-single-node"), ourImage, "--set=remediator.actions.cordon=true")
	await(t, "Outrigger and a workload run", running, s.readyOn("default", "app=shop", node))
	mco.Sync()

	inbox := s.monitor(release)
	await(t, "doctor is content", s.doctorIsContent())
	s.checkPods()

	shop := s.pods("default", "app=shop")[0]
	mco.Render("master")
	mco.Assign(node.name)
	await(t, "an update has cordoned the node", cordoned("true"))
	c.Apply(fmt.Sprintf(workload, "late", "default", 1, "app: late"))
	mco.Annotate(node.name, stack.Annotations{"post-config-action": "Rebooting"})
	rebooted := node.rebooted()
	node.run("systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl reboot")
	await(t, "the node has rebooted", rebooted)
	await(t, "the same pod runs again", s.readyOn("default", "app=shop", node),
		s.prints(string(shop.UID)+" 1", "get", "pods", "--selector=app=shop", "--output=jsonpath={..metadata.uid} {..restartCount}"))
	stack.Must(t, stack.All(cordoned("true"), s.prints("Unschedulable", "get", "pods", "--selector=app=late", "--output=jsonpath={..conditions[0].reason}"))())
	mco.Annotate(node.name, stack.Annotations{"post-config-action": ""})
	mco.Done(node.name)
	await(t, "the cordon is lifted, and the pod that had to wait runs", cordoned(""), s.readyOn("default", "app=late", node), running)
	mco.Sync()
	await(t, "doctor is content again", s.doctorIsContent())
	s.checkMemory()
	if pages := pagesIn(inbox); len(pages) > 0 {
		t.Errorf("a planned reboot has sent people %q", pages)
	}

	mco.Render("master")
	mco.Assign(node.name)
	await(t, "another update has cordoned the node", cordoned("true"))
	s.uninstall(release)
	stack.Must(t, cordoned("")())
}
