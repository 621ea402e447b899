package forecast

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// replacement says when a pod that is deleted gets a successor.
type replacement int

const (
	never replacement = iota
	atOnce
	// onceGone waits until the old pod has left the API, which one on a dead node does not.
	onceGone
)

// habits are what an owner does for its pods.
type habits struct {
	replaces replacement
	// noLoss pods belong to their node, or run to completion.
	noLoss bool
	// undrained pods are left alone by a drain.
	undrained bool
	// noScale owners break a budget that is not a plain minAvailable.
	noScale bool
	// switchesOver on a cordon, and migrates on an eviction.
	switchesOver, migrates bool
}

// The kinds of owner that matter by name.
var (
	ReplicaSetKind      = schema.GroupKind{Group: "apps", Kind: "ReplicaSet"}
	DeploymentKind      = schema.GroupKind{Group: "apps", Kind: "Deployment"}
	StatefulSetKind     = schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
	PostgresClusterKind = schema.GroupKind{Group: "postgresql.cnpg.io", Kind: "Cluster"}
	vmKind              = schema.GroupKind{Group: "kubevirt.io", Kind: "VirtualMachine"}
	VMInstanceKind      = schema.GroupKind{Group: "kubevirt.io", Kind: "VirtualMachineInstance"}
)

// known is all that we know of owners. A pod of any other is not judged.
var known = map[schema.GroupKind]habits{
	ReplicaSetKind:                     {replaces: atOnce},
	{Kind: "ReplicationController"}:    {replaces: atOnce},
	StatefulSetKind:                    {replaces: onceGone},
	{Group: "apps", Kind: "DaemonSet"}: {noLoss: true, undrained: true, noScale: true},
	{Kind: "Node"}:                     {noLoss: true, undrained: true, noScale: true},
	{Group: "batch", Kind: "Job"}:      {replaces: atOnce, noLoss: true, noScale: true},

	// OLM owns a catalog's pod without being its controller, and removes one that is stuck.
	{Group: "operators.coreos.com", Kind: "CatalogSource"}: {replaces: atOnce},
	PostgresClusterKind: {replaces: onceGone, switchesOver: true},
	VMInstanceKind:      {replaces: onceGone, migrates: true},
	// KubeVirt holds a hot-plugged disk with a pod that the machine's own pod owns.
	{Kind: "Pod"}: {noLoss: true, noScale: true},
}

// The labels with which KubeVirt describes a node's CPU.
const (
	hostModelLabel   = "host-model-cpu.node.kubevirt.io/"
	hostFeatureLabel = "host-model-required-features.node.kubevirt.io/"
	targetModelLabel = "cpu-model-migration.node.kubevirt.io/"
	cpuFeatureLabel  = "cpu-feature.node.kubevirt.io/"
)

// isGuard tells the pods with which OpenShift lends a static pod a budget. They have no owner, and serve nothing.
func isGuard(pod *corev1.Pod) bool {
	return strings.HasPrefix(pod.Namespace, "openshift-") && pod.Labels["app"] == "guard"
}

// isMonitoring tells the platform's own Prometheus and Alertmanager, of which it runs one each where it does not aim to be highly available.
func isMonitoring(pod *corev1.Pod) bool {
	return pod.Namespace == "openshift-monitoring" || pod.Namespace == "openshift-user-workload-monitoring"
}

// keepsBudgetFixed reports whether a budget's owner is known to leave it as it is during a drain, but for what the table says.
func keepsBudgetFixed(owner schema.GroupKind) bool {
	_, isKnown := known[owner]
	return isKnown || owner == DeploymentKind || strings.HasSuffix(owner.Group, ".openshift.io") || owner.Group == "operators.coreos.com"
}

// Owns reports whether some pod has a controller of this kind.
func (o Objects) Owns(kind schema.GroupKind) bool {
	return slices.ContainsFunc(o.Pods, func(pod *corev1.Pod) bool {
		owner := ownerOf(pod)
		return owner != nil && owner.Kind == kind.Kind && kindOf(owner) == kind
	})
}

func kindOf(owner *metav1.OwnerReference) schema.GroupKind {
	return schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind()
}

// ownerOf returns a pod's controller, or an owner that is known to act as one, or nil.
func ownerOf(pod *corev1.Pod) *metav1.OwnerReference {
	if controller := metav1.GetControllerOfNoCopy(pod); controller != nil {
		return controller
	}
	for i := range pod.OwnerReferences {
		if owner := &pod.OwnerReferences[i]; owner.Kind == "CatalogSource" {
			return owner
		}
	}
	return nil
}
