package nodes

import (
	"maps"
	"slices"
	"sync/atomic"
	"unique"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/ledger"
)

var keptAnnotations = append(slices.Clone(updateAnnotations), ledger.AlertCordonAnnotation)

type nodeState struct {
	annotations map[string]string
	conditions  []corev1.NodeCondition
	allocatable corev1.ResourceList
}

// NodeTrimmer returns TrimNode for one stream of nodes, such as a watch. Each node lends its annotations, conditions and
// resources to the next, which nearly always has the same, so what is left must not be changed.
func NodeTrimmer() func(*corev1.Node) {
	var last atomic.Pointer[nodeState]
	return func(node *corev1.Node) {
		state := stateOf(node)
		before := last.Load()
		if before != nil && maps.Equal(before.annotations, state.annotations) && slices.Equal(before.conditions, state.conditions) {
			state.annotations, state.conditions = before.annotations, before.conditions
		}
		if before != nil && maps.Equal(before.allocatable, state.allocatable) {
			state.allocatable = before.allocatable
		}
		last.Store(state)
		trimTo(node, state)
	}
}

// NodeAnnotations lists the annotations that this package reads.
func NodeAnnotations() []string { return append(slices.Clone(keptAnnotations), machineAnnotation) }

// TrimNode drops all that no collector reads, which is most of a node.
func TrimNode(node *corev1.Node) { trimTo(node, stateOf(node)) }

func trimTo(node *corev1.Node, state *nodeState) {
	labels := make(map[string]string, len(node.Labels))
	for key, value := range node.Labels {
		if key != corev1.LabelHostname {
			value = shared(value)
		}
		labels[shared(key)] = value
	}
	var writes []metav1.ManagedFieldsEntry
	if at := daemonWrite(node); at != nil && !Operable(node) {
		writes = append(writes, metav1.ManagedFieldsEntry{Manager: daemonManager, Time: at})
	}
	*node = corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name: node.Name, UID: node.UID, ResourceVersion: node.ResourceVersion, DeletionTimestamp: node.DeletionTimestamp,
			CreationTimestamp: node.CreationTimestamp, Labels: labels, Annotations: state.annotations, ManagedFields: writes,
		},
		Spec: corev1.NodeSpec{Unschedulable: node.Spec.Unschedulable, Taints: node.Spec.Taints},
		Status: corev1.NodeStatus{
			Allocatable: state.allocatable, Conditions: state.conditions, NodeInfo: corev1.NodeSystemInfo{KubeletVersion: shared(node.Status.NodeInfo.KubeletVersion)},
		},
	}
}

func stateOf(node *corev1.Node) *nodeState {
	state := &nodeState{annotations: map[string]string{}, allocatable: node.Status.Allocatable}
	for _, key := range keptAnnotations {
		if value := node.Annotations[key]; value != "" {
			state.annotations[key] = value
		}
	}
	if NodeReady(node) {
		state.conditions = append(state.conditions, corev1.NodeCondition{Type: corev1.NodeReady, Status: corev1.ConditionTrue})
	}
	// Times differ from node to node, and matter only for one that is unavailable.
	for _, c := range node.Status.Conditions {
		holds := c.Status == corev1.ConditionTrue
		if c.Type == corev1.NodeReady && !holds || holds && (c.Type == corev1.NodeDiskPressure || c.Type == corev1.NodeNetworkUnavailable) {
			state.conditions = append(state.conditions, corev1.NodeCondition{Type: c.Type, Status: c.Status, LastTransitionTime: c.LastTransitionTime})
		}
	}
	if machine := node.Annotations[machineAnnotation]; machine != "" && len(Unavailability(node)) > 0 {
		state.annotations[machineAnnotation] = machine
	}
	return state
}

func shared(s string) string { return unique.Make(s).Value() }
