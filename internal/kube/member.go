package kube

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/kube/nodes"
)

// FindMember reads the Node that Pacemaker calls name, in whatever spelling. It is nil if there is none, or if the
// spellings differ and the nodes may not be listed. Several that fit are a nodes.ErrAmbiguousNode.
func FindMember(ctx context.Context, resource Resource[*corev1.Node], name string) (*corev1.Node, error) {
	if node, err := Find(ctx, resource, name); node != nil || err != nil {
		return node, err
	}
	all, err := List(ctx, resource, Query[*corev1.Node]{Trim: nodes.TrimNode})
	if apierrors.IsForbidden(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var known []string
	for _, node := range all {
		known = append(known, node.Name)
	}
	switch match, err := nodes.MatchNode(name, known); {
	case errors.Is(err, nodes.ErrNoSuchNode):
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return Find(ctx, resource, match)
	}
}
