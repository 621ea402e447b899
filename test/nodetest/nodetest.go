// Package nodetest builds Nodes for unit tests.
package nodetest

import (
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Pairs reads "key=value key=value".
func Pairs(prefix, text string) map[string]string {
	m := map[string]string{}
	for _, pair := range strings.Fields(text) {
		key, value, _ := strings.Cut(pair, "=")
		m[prefix+key] = value
	}
	return m
}

// Ready returns a Ready node with these labels, after the changes.
func Ready(name, labels string, changes ...func(*corev1.Node)) *corev1.Node {
	n := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: Pairs("", corev1.LabelHostname+"="+name+" "+labels)},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	}
	for _, change := range changes {
		change(n)
	}
	return n
}

// NotReady makes a node stop reporting.
func NotReady(n *corev1.Node) { n.Status.Conditions[0].Status = corev1.ConditionUnknown }

// Cordoned cordons a node.
func Cordoned(n *corev1.Node) { n.Spec.Unschedulable = true }

// Annotated sets the machine config annotations, given without their prefix.
func Annotated(text string) func(*corev1.Node) {
	return func(n *corev1.Node) { n.Annotations = Pairs("machineconfiguration.openshift.io/", text) }
}

// Same fails the test unless the values are deeply equal.
func Same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
