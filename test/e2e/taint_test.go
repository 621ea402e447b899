package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	// The pod is made by hand, in the place of the StatefulSet's controller and the scheduler.
	statefulSetOfOne = `
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec: {replicas: 1, selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db}]}}}
---
apiVersion: v1
kind: Pod
metadata:
  {name: db-0, namespace: shop, labels: {app: db}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: any, controller: true}]}
spec: {nodeName: master-0, containers: [{name: db, image: db}]}`

	taintAlertAgent = `<alerts><alert id="tnf-taint-alert" path="/var/lib/pacemaker/alerts/tnf-taint-alert.sh"><select><select_fencing/></select></alert></alerts>`

	medik8sDefinition = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]ss.%[2]s.medik8s.io}
spec:
  group: %[2]s.medik8s.io
  scope: %[4]s
  names: {plural: %[1]ss, kind: %[3]s}
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]`

	healthCheck = `
apiVersion: self-node-remediation.medik8s.io/v1alpha1
kind: SelfNodeRemediationTemplate
metadata: {name: reboot, namespace: shop}
spec: {template: {spec: {remediationStrategy: OutOfServiceTaint}}}
---
apiVersion: remediation.medik8s.io/v1alpha1
kind: NodeHealthCheck
metadata: {name: all}
spec:
  minHealthy: 51%%
  unhealthyConditions: [{type: Ready, status: Unknown, duration: 300s}]
  remediationTemplate: {kind: SelfNodeRemediationTemplate, namespace: shop, name: reboot}
status: {phase: %s}`
)

// startStatefulSite has a database that only the out-of-service taint would bring back.
func startStatefulSite(t *testing.T, topology nodes.Topology, members ...string) (*stack.Cluster, *stack.Prometheus) {
	c := stack.StartCluster(t, stack.ClusterOptions{})
	c.SetTopology(topology)
	for _, name := range members {
		c.AddNode(name, stack.ControlPlane)
	}
	c.StartKubelet(stack.KubeletOptions{})
	c.AddNamespace("shop")
	c.Apply(statefulSetOfOne)
	p := stack.StartPrometheus(t, stack.PrometheusOptions{})
	p.Scrape(stack.StartExporter(t, "--kubeconfig="+c.Kubeconfig, "--no-collector.setup").Target(nil))
	stack.Eventually(t, "the database would stop", p.Has(`outrigger:fault{reason="WorkloadWouldStop", workload="shop/StatefulSet/db", node="master-0"}`))
	return c, p
}

func TestPacemakersTaintLetsAStatefulSetFailOver(t *testing.T) {
	t.Parallel()
	c, p := startStatefulSite(t, nodes.DualReplica, stack.Master0, stack.Master1)
	pacemaker := startCapturePlayer(t, "healthy")
	p.Scrape(pacemaker.Target(nil))
	stack.Eventually(t, "the other layers are ready", p.Has(`count(outrigger:condition{condition="FailoverReady"} == 1) == 2`))
	w := startWait(t, "--prometheus", p.URL, "--for=Upgradeable", "--for=FailoverReady")
	w.says("workloads FailoverReady is False: WorkloadWouldStop")

	// The status of the capture does not change with the CIB, so a new exporter reads it sooner.
	pacemaker.Stop()
	stack.WriteFile(t, pacemaker.replay.Dir, "cib.xml", strings.Replace(stack.ReadFile(t, "test/captures/healthy.cib"), "</configuration>", taintAlertAgent+"</configuration>", 1))
	pacemaker.Start()
	w.says("FailoverReady was judged for control-plane, pacemaker, workloads.")
	stack.Must(t, <-w.exit)

	const untainted, tainted = `ALERTS{alertname="OutriggerFencedNodeNotTainted", node="master-1"}`, `ALERTS{alertname="OutriggerReadyNodeStillTainted", node="master-1"}`
	c.SetNodeReady(stack.Master1, false)
	pacemaker.showWithFencingsAt("fenced-offline", time.Now())
	stack.Eventually(t, "the taint is missed", p.Has(untainted))
	c.Kubectl("taint", "node", stack.Master1, "node.kubernetes.io/out-of-service=nodeshutdown:NoExecute")
	stack.Eventually(t, "the taint is seen", stack.All(p.Lacks(untainted), p.Lacks(tainted)))
	c.SetNodeReady(stack.Master1, true)
	stack.Eventually(t, "the taint has stayed", p.Has(tainted))
	c.Kubectl("taint", "node", stack.Master1, "node.kubernetes.io/out-of-service-")
	stack.Eventually(t, "the taint is gone", p.Lacks(tainted))
}

func TestMedik8sLetsAStatefulSetFailOver(t *testing.T) {
	t.Parallel()
	c, p := startStatefulSite(t, nodes.HighlyAvailable, stack.Master0, stack.Master1, "master-2")
	for _, d := range []struct{ group, kind, scope string }{
		{"remediation", "NodeHealthCheck", "Cluster"}, {"self-node-remediation", "SelfNodeRemediationTemplate", "Namespaced"},
	} {
		c.InstallCRDFile(stack.WriteFile(t, t.TempDir(), "crd.yaml", fmt.Sprintf(medik8sDefinition, strings.ToLower(d.kind), d.group, d.kind, d.scope)))
	}
	const ready = `outrigger:condition{name="workloads", condition="FailoverReady"}`
	c.Apply(fmt.Sprintf(healthCheck, "Enabled"))
	stack.Eventually(t, "the database would return", p.Has(ready+" == 1"))
	c.Apply(fmt.Sprintf(healthCheck, "Paused"))
	stack.Eventually(t, "the database would stop again", p.Has(ready+" == 0"))
}
