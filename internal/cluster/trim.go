package cluster

import (
	"maps"
	"slices"
	"sync/atomic"
	"unique"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// lastTrimmed lends its annotations and conditions to the next node, which nearly always has the same.
var lastTrimmed atomic.Pointer[nodeState]

type nodeState struct {
	annotations map[string]string
	conditions  []corev1.NodeCondition
}

// TrimNode drops all that this package does not read, which is most of a node. What is left is shared, and must not be changed.
func TrimNode(node *corev1.Node) {
	labels := make(map[string]string, len(node.Labels))
	for key, value := range node.Labels {
		if key != corev1.LabelHostname {
			value = shared(value)
		}
		labels[shared(key)] = value
	}
	state := stateOf(node)
	*node = corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name: node.Name, UID: node.UID, ResourceVersion: node.ResourceVersion, DeletionTimestamp: node.DeletionTimestamp,
			Labels: labels, Annotations: state.annotations,
		},
		Spec:   corev1.NodeSpec{Unschedulable: node.Spec.Unschedulable, Taints: node.Spec.Taints},
		Status: corev1.NodeStatus{Conditions: state.conditions},
	}
}

func stateOf(node *corev1.Node) *nodeState {
	state := &nodeState{annotations: map[string]string{}}
	for _, key := range updateAnnotations {
		if value := node.Annotations[key]; value != "" {
			state.annotations[key] = value
		}
	}
	for _, condition := range []corev1.NodeConditionType{corev1.NodeReady, corev1.NodeDiskPressure, corev1.NodeNetworkUnavailable} {
		if hasCondition(node, condition) {
			state.conditions = append(state.conditions, corev1.NodeCondition{Type: condition, Status: corev1.ConditionTrue})
		}
	}
	if last := lastTrimmed.Load(); last != nil && maps.Equal(last.annotations, state.annotations) && slices.Equal(last.conditions, state.conditions) {
		return last
	}
	lastTrimmed.Store(state)
	return state
}

func shared(s string) string { return unique.Make(s).Value() }
