package stack

import (
	"fmt"

	configv1 "github.com/openshift/api/config/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/openshift"
)

const machineCRD CRD = "machine/v1beta1/zz_generated.crd-manifests/0000_10_machine-api_01_machines-Default.crd.yaml"

// SetOperator makes a ClusterOperator if need be. It is healthy, but for the conditions given.
func (c *Cluster) SetOperator(name string, conditions ...configv1.ClusterOperatorStatusCondition) {
	c.t.Helper()
	c.InstallCRDs(ClusterOperatorCRD)
	c.ensure("/apis/config.openshift.io/v1/clusteroperators", "{apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: "+name+"}, spec: {}}")
	all := []configv1.ClusterOperatorStatusCondition{
		{Type: configv1.OperatorAvailable, Status: configv1.ConditionTrue},
		{Type: configv1.OperatorDegraded, Status: configv1.ConditionFalse},
		{Type: configv1.OperatorUpgradeable, Status: configv1.ConditionTrue},
	}
	for i := range all {
		for _, given := range conditions {
			if given.Type == all[i].Type {
				all[i] = given
			}
		}
		all[i].LastTransitionTime = metav1.Now()
	}
	patch := `{"status": {"conditions": ` + toJSON(c.t, all) + `}}`
	_, err := c.ClusterOperators.Patch(c.t.Context(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{}, "status")
	Must(c.t, err)
}

// SetClusterVersion makes the ClusterVersion if need be. It is at rest, and has these conditions besides Available.
func (c *Cluster) SetClusterVersion(conditions ...configv1.ClusterOperatorStatusCondition) {
	c.t.Helper()
	c.InstallCRDs(ClusterVersionCRD)
	c.ensure("/apis/config.openshift.io/v1/clusterversions",
		"{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, spec: {clusterID: 00000000-0000-4000-8000-000000000001}}")
	status := configv1.ClusterVersionStatus{
		Desired:    configv1.Release{Version: "4.20.4", Image: "release"},
		Conditions: append([]configv1.ClusterOperatorStatusCondition{{Type: configv1.OperatorAvailable, Status: configv1.ConditionTrue}}, conditions...),
	}
	for i := range status.Conditions {
		status.Conditions[i].LastTransitionTime = metav1.Now()
	}
	patch := `[{"op": "add", "path": "/status", "value": ` + toJSON(c.t, status) + `}]`
	_, err := c.needed("clusterversions").Patch(c.t.Context(), openshift.ClusterVersionName, types.JSONPatchType, []byte(patch), metav1.PatchOptions{}, "status")
	Must(c.t, err)
}

// DeleteMachine starts a machine set's scale-down: the node's Machine is deleted, and a finalizer holds it for the drain.
func (c *Cluster) DeleteMachine(node string) {
	c.t.Helper()
	c.InstallCRDs(machineCRD)
	c.AddNamespace(nodes.MachineNamespace)
	c.Apply(fmt.Sprintf("{apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: %s, namespace: %s, finalizers: [machine.machine.openshift.io]}}",
		node, nodes.MachineNamespace))
	c.PatchNode(node, "nodelink-controller", fmt.Sprintf(`{"metadata": {"annotations": {"machine.openshift.io/machine": "%s/%s"}}}`, nodes.MachineNamespace, node))
	c.Kubectl("delete", "machine.machine.openshift.io/"+node, "--namespace="+nodes.MachineNamespace, "--wait=false")
}
