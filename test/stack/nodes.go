package stack

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
)

const rolePrefix = "node-role.kubernetes.io/"

// A NodeOption changes a node before it is created.
type NodeOption func(*corev1.Node)

// ControlPlane gives a node both labels that OpenShift's control-plane nodes have.
func ControlPlane(node *corev1.Node) {
	node.Labels[rolePrefix+"master"], node.Labels[rolePrefix+"control-plane"] = "", ""
}

// Worker gives a node the worker role.
func Worker(node *corev1.Node) { node.Labels[rolePrefix+"worker"] = "" }

// NotReady makes a node join before its kubelet is ready.
func NotReady(node *corev1.Node) { node.Status.Conditions = readyCondition(false) }

// AddNode makes a Ready node with 4 CPUs and 16 GiB.
func (c *Cluster) AddNode(name string, options ...NodeOption) *corev1.Node {
	c.t.Helper()
	room := corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("4"), corev1.ResourceMemory: resource.MustParse("16Gi"), corev1.ResourcePods: resource.MustParse("250"),
	}
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name:        name,
			Labels:      map[string]string{corev1.LabelHostname: name[:min(len(name), 63)], corev1.LabelOSStable: "linux"},
			Annotations: map[string]string{},
		},
		Status: corev1.NodeStatus{Capacity: room, Allocatable: room.DeepCopy(), Conditions: readyCondition(true)},
	}
	for _, option := range options {
		option(node)
	}
	_, err := c.Nodes.Create(c.t.Context(), node, metav1.CreateOptions{})
	Must(c.t, err)
	Must(c.t, c.syncTaint(c.t.Context(), name))
	return c.Node(name)
}

// Node reads a node that must exist.
func (c *Cluster) Node(name string) *corev1.Node {
	c.t.Helper()
	node, err := c.Nodes.Get(c.t.Context(), name, metav1.GetOptions{})
	Must(c.t, err)
	return node
}

// Cordoned holds when the node's spec.unschedulable is as wanted.
func (c *Cluster) Cordoned(name string, want bool) Check {
	return func() error {
		node, err := c.Nodes.Get(c.t.Context(), name, metav1.GetOptions{})
		if err == nil && node.Spec.Unschedulable != want {
			err = fmt.Errorf("unschedulable is %t on %s, which has %v", !want, name, node.Annotations)
		}
		return err
	}
}

// DeleteNode removes a node.
func (c *Cluster) DeleteNode(name string) {
	c.t.Helper()
	Must(c.t, c.REST.Delete().Resource("nodes").Name(name).Do(c.t.Context()).Error())
}

// SetNodeReady sets the node's Ready condition, and its not-ready taint to match.
func (c *Cluster) SetNodeReady(name string, ready bool) {
	c.t.Helper()
	patch := `{"status": {"conditions": ` + toJSON(c.t, readyCondition(ready)) + `}}`
	_, err := c.Nodes.Patch(c.t.Context(), name, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{FieldManager: "kubelet"}, "status")
	Must(c.t, err)
	Must(c.t, c.syncTaint(c.t.Context(), name))
}

// PatchNode sends a JSON merge patch as a field manager.
func (c *Cluster) PatchNode(name, manager, patch string) {
	c.t.Helper()
	_, err := c.Nodes.Patch(c.t.Context(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{FieldManager: manager})
	Must(c.t, err)
}

func readyCondition(ready bool) []corev1.NodeCondition {
	return []corev1.NodeCondition{{Type: corev1.NodeReady, Status: conditionStatus(ready), LastTransitionTime: metav1.Now()}}
}

func conditionStatus(holds bool) corev1.ConditionStatus {
	if holds {
		return corev1.ConditionTrue
	}
	return corev1.ConditionFalse
}

func nodeReady(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

func notReadyTaint(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeNotReady }

func taintInSync(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, notReadyTaint) != nodeReady(node)
}

// syncTaint does the node lifecycle controller's work. The API server taints every new node.
func (c *Cluster) syncTaint(ctx context.Context, name string) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		node, err := c.Nodes.Get(ctx, name, metav1.GetOptions{})
		if err != nil || taintInSync(node) {
			return err
		}
		if node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, notReadyTaint); !nodeReady(node) {
			node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule})
		}
		_, err = c.Nodes.Update(ctx, node, metav1.UpdateOptions{FieldManager: "node-controller"})
		return err
	})
}
