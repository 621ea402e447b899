package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
)

const upgradeRouters = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: router-default, namespace: openshift-ingress}
spec:
  replicas: %d
  selector: {matchLabels: &labels {ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default}}
  template: {metadata: {labels: *labels}, spec: {containers: [{name: router, image: router}]}}
`

// tooFewRights lacks the pods' controllers and the operators.
const tooFewRights = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: short-of-rights}
rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [list, watch]}
  - {apiGroups: [config.openshift.io], resources: [infrastructures], resourceNames: [cluster], verbs: [list, watch]}
  - {apiGroups: [machineconfiguration.openshift.io], resources: [machineconfigpools], verbs: [list, watch]}
`

func TestEachFaultHoldsAnUpgradeBackUntilItIsMended(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	status := func(object, patch string) {
		c.Kubectl("patch", object, "--namespace=openshift-ingress", "--subresource=status", "--patch="+`{"status": `+patch+`}`)
	}
	kubelet := func(node, version string) { status("node/"+node, `{"nodeInfo": {"kubeletVersion": "`+version+`"}}`) }
	cordon := func(value string) { c.PatchNode("worker-0", "admin", `{"spec": {"unschedulable": `+value+`}}`) }
	routerReady := func(pod, ready string) {
		status("pod/"+pod, fmt.Sprintf(`{"conditions": [{"type": "Ready", "status": %q, "lastTransitionTime": %q}]}`,
			ready, time.Now().Add(-workloads.PendingFor).Format(time.RFC3339)))
	}
	for _, node := range []string{stack.Master0, stack.Master1, "master-2"} {
		c.AddNode(node, stack.ControlPlane)
		kubelet(node, "v1.33.5")
	}
	c.AddNode("worker-0", stack.Worker)
	c.MachineConfig()
	c.AddNamespace("openshift-ingress")
	c.Apply(fmt.Sprintf(upgradeRouters, 0))
	c.SetOperator("machine-config", configv1.ClusterOperatorStatusCondition{Type: configv1.OperatorUpgradeable, Status: configv1.ConditionFalse, Reason: "PoolUpdating"})
	p := stack.StartPrometheus(t, stack.PrometheusOptions{})
	p.Scrape(stack.StartExporter(t, "--kubeconfig="+c.Kubeconfig, "--no-collector.pacemaker").Target(nil))
	stack.Eventually(t, "all six are Upgradeable", p.Has(`sum(outrigger:condition{condition="Upgradeable"}) == 6`))

	for _, fault := range []struct {
		name, reason string
		cause, mend  func()
	}{
		{"control-plane", "ControlPlaneDegraded", func() { c.SetNodeReady(stack.Master0, false) }, func() { c.SetNodeReady(stack.Master0, true) }},
		{"nodes", "RolloutWouldStall", func() { cordon("true") }, func() { cordon("null") }},
		{"nodes", "KubeletSkew", func() { kubelet("worker-0", "v1.30.9") }, func() { kubelet("worker-0", "v1.33.5") }},
		{"operators", "OperatorDegraded", func() {
			c.SetOperator("dns", configv1.ClusterOperatorStatusCondition{Type: configv1.OperatorDegraded, Status: configv1.ConditionTrue})
		}, func() { c.SetOperator("dns") }},
		// No controller runs, so the Deployment has no pod at all.
		{"ingress", "IngressDegraded", func() { c.Apply(fmt.Sprintf(upgradeRouters, 1)) }, func() {
			c.Apply(fmt.Sprintf(dashboardRouter, 0))
			routerReady("router-0", "True")
		}},
		{"ingress", "IngressDegraded", func() {
			c.Apply(strings.Replace(fmt.Sprintf(dashboardRouter, 1), stack.Master0, "worker-0", 1))
			routerReady("router-1", "False")
		}, func() { routerReady("router-1", "True") }},
	} {
		fault.cause()
		stack.Eventually(t, fault.reason, p.Has(fmt.Sprintf(`outrigger:condition{condition="Upgradeable", reason=%q} == 0`, fault.reason)))
		w := startWait(t, "--prometheus", p.URL, "--for=Upgradeable")
		w.says(fault.name + " Upgradeable is False: " + fault.reason)
		if fault.reason == "RolloutWouldStall" {
			stack.Eventually(t, "oc would list it", p.Has(`ALERTS{alertstate="firing", openShiftUpdatePrecheck="true", reason="RolloutWouldStall"}`))
		}
		fault.mend()
		stack.Must(t, <-w.exit)
	}

	c.Apply(tooFewRights)
	c.Kubectl("create", "clusterrolebinding", "short-of-rights", "--clusterrole=short-of-rights", "--user=short-of-rights")
	page, _ := stack.Exec(t, stack.Binary(t, "exporter"), "--once", "--no-collector.pacemaker", "--kubeconfig="+c.UserKubeconfig("short-of-rights")).Output()
	requireText(t, string(page),
		`outrigger_collector_failure{collector="operators",reason="no_permission"} 1`,
		`outrigger_collector_permission_missing{collector="routers",resource="deployments"} 1`)
	var verdicts []string
	for _, condition := range runCheck(t, 2, string(page), "-").Conditions {
		if condition.Condition == "Upgradeable" {
			verdicts = append(verdicts, condition.Name+"="+string(condition.Status))
		}
	}
	if got, want := strings.Join(verdicts, " "), "control-plane=True machine-config=True nodes=True ingress=Unknown operators=Unknown workloads=Unknown"; got != want {
		t.Errorf("with too few rights: got %s, want %s", got, want)
	}
}
