package kube_test

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/fakeapi"
)

func TestFindMember(t *testing.T) {
	var all fakeapi.Resource[*corev1.Node]
	for _, name := range []string{"short", "long.example.com", "twin.east", "twin.west"} {
		all.Put(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}})
	}
	for name, want := range map[string]string{"SHORT.example.com": "short", "long": "long.example.com", "twin.west": "twin.west", "twin": "", "other": ""} {
		node, err := kube.FindMember(t.Context(), &all, name)
		if (node == nil) != (want == "") || node != nil && node.Name != want || errors.Is(err, nodes.ErrAmbiguousNode) != (name == "twin") {
			t.Errorf("%s: got %v and %v, want %q", name, node, err, want)
		}
	}
}
