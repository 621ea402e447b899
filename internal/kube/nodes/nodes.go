// Package nodes says what a Node is: its roles, readiness, update and names. The exporter and the remediator must agree on these.
package nodes

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// The roles with a meaning of their own.
const (
	ControlPlaneRole = "control-plane"
	ArbiterRole      = "arbiter"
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

// ControlPlane returns the nodes that run an API server, sorted by name. An arbiter runs none: see Voters.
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

// Voters returns the nodes that etcd's quorum rests on: those of ControlPlane, and then the arbiters.
// Anyone may give a node that role, so it counts only in OpenShift's topology for it, or on an OpenShift node where that is unknown.
func Voters(nodes []*corev1.Node, topology Topology) []*corev1.Node {
	voters := ControlPlane(nodes)
	for _, n := range nodes {
		_, arbiter := n.Labels[rolePrefix+ArbiterRole]
		if arbiter && (topology == HighlyAvailableArbiter || topology == "" && Managed(n)) && !slices.Contains(voters, n) {
			voters = append(voters, n)
		}
	}
	return voters
}

// NodeReady reports whether the node's Ready condition is True.
func NodeReady(node *corev1.Node) bool { return hasCondition(node, corev1.NodeReady) }

// NotReadySince returns since when a node that is not Ready has had its present status.
func NotReadySince(node *corev1.Node) time.Time {
	if c := conditionOf(node, corev1.NodeReady); c != nil {
		return c.LastTransitionTime.Time
	}
	return time.Time{}
}

func hasCondition(node *corev1.Node, condition corev1.NodeConditionType) bool {
	c := conditionOf(node, condition)
	return c != nil && c.Status == corev1.ConditionTrue
}

func conditionOf(node *corev1.Node, condition corev1.NodeConditionType) *corev1.NodeCondition {
	for i := range node.Status.Conditions {
		if c := &node.Status.Conditions[i]; c.Type == condition {
			return c
		}
	}
	return nil
}

// Operable is what the machine config operator asks of a node's conditions.
func Operable(node *corev1.Node) bool {
	return NodeReady(node) && !hasCondition(node, corev1.NodeDiskPressure) && !hasCondition(node, corev1.NodeNetworkUnavailable)
}

// OutOfService reports whether the node has the taint which says that it is off, so that its pods and volumes may be taken from it.
func OutOfService(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeOutOfService })
}
