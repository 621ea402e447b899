// Package cluster holds the pure functions that the exporter and the remediator must agree on.
package cluster

import (
	"slices"
	"strings"
	"unique"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The roles with a meaning of their own.
const (
	ControlPlaneRole = "control-plane"
	NoRole           = "none"
)

const rolePrefix = "node-role.kubernetes.io/"

// Roles returns each of a node's roles once. The master label counts as control-plane.
func Roles(node *corev1.Node) []string {
	var roles []string
	for label := range node.Labels {
		role, ok := strings.CutPrefix(label, rolePrefix)
		if role == "master" {
			role = ControlPlaneRole
		}
		if ok && role != "" && !slices.Contains(roles, role) {
			roles = append(roles, role)
		}
	}
	if len(roles) == 0 {
		return []string{NoRole}
	}
	return roles
}

// ControlPlane returns the control-plane nodes, sorted by name.
func ControlPlane(nodes []*corev1.Node) []*corev1.Node {
	var found []*corev1.Node
	for _, n := range nodes {
		_, master := n.Labels[rolePrefix+"master"]
		if _, current := n.Labels[rolePrefix+ControlPlaneRole]; master || current {
			found = append(found, n)
		}
	}
	slices.SortFunc(found, func(a, b *corev1.Node) int { return strings.Compare(a.Name, b.Name) })
	return found
}

// NodeReady reports whether the node's Ready condition is True.
func NodeReady(node *corev1.Node) bool { return hasCondition(node, corev1.NodeReady) }

func hasCondition(node *corev1.Node, condition corev1.NodeConditionType) bool {
	for i := range node.Status.Conditions {
		if c := &node.Status.Conditions[i]; c.Type == condition {
			return c.Status == corev1.ConditionTrue
		}
	}
	return false
}

// TrimNode drops all that this package does not read, which is most of a node, and shares repeated strings.
func TrimNode(node *corev1.Node) {
	labels := make(map[string]string, len(node.Labels))
	for key, value := range node.Labels {
		labels[shared(key)] = shared(value)
	}
	var annotations map[string]string
	for _, key := range updateAnnotations {
		if value := node.Annotations[key]; value != "" {
			if annotations == nil {
				annotations = map[string]string{}
			}
			annotations[key] = shared(value)
		}
	}
	var conditions []corev1.NodeCondition
	for _, condition := range []corev1.NodeConditionType{corev1.NodeReady, corev1.NodeDiskPressure, corev1.NodeNetworkUnavailable} {
		if hasCondition(node, condition) {
			conditions = append(conditions, corev1.NodeCondition{Type: condition, Status: corev1.ConditionTrue})
		}
	}
	*node = corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name: node.Name, UID: node.UID, ResourceVersion: node.ResourceVersion, DeletionTimestamp: node.DeletionTimestamp,
			Labels: labels, Annotations: annotations,
		},
		Spec:   corev1.NodeSpec{Unschedulable: node.Spec.Unschedulable, Taints: node.Spec.Taints},
		Status: corev1.NodeStatus{Conditions: conditions},
	}
}

func shared(s string) string { return unique.Make(s).Value() }
