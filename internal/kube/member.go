package kube

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/cluster"
)

// FindMember reads the Node that Pacemaker calls name, in whatever spelling. It is nil if there is none, or if the
// spellings differ and the nodes may not be listed. Several that fit are a cluster.ErrAmbiguousNode.
func FindMember(ctx context.Context, nodes Resource[*corev1.Node], name string) (*corev1.Node, error) {
	if node, err := Find(ctx, nodes, name); node != nil || err != nil {
		return node, err
	}
	all, err := List(ctx, nodes, Query[*corev1.Node]{Trim: cluster.TrimNode})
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
	switch match, err := cluster.MatchNode(name, known); {
	case errors.Is(err, cluster.ErrNoSuchNode):
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return Find(ctx, nodes, match)
	}
}
