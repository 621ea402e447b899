package remediator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/retry"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/kube"
)

// Release undoes all that only a running remediator would otherwise undo: our cordons and our finalizers.
func Release(ctx context.Context, client *kube.Client, namespace string, log *slog.Logger) error {
	return errors.Join(
		retry.RetryOnConflict(retry.DefaultRetry, func() error { return releaseNodes(ctx, client, log) }),
		releaseJobs(ctx, client.Jobs(namespace), log),
	)
}

func releaseNodes(ctx context.Context, client *kube.Client, log *slog.Logger) error {
	nodes, err := kube.List(ctx, client.Nodes, kube.Query[*corev1.Node]{Trim: trimUnlessCordoned})
	if err != nil {
		return fmt.Errorf("reading the nodes: %w", err)
	}
	for _, node := range nodes {
		if ownsCordon(node) || hasCordonRecord(node) {
			if _, err := releasePatch(node).apply(ctx, client, node); err != nil {
				return err
			}
			log.Info("Released a node", "node", node.Name, "uncordoned", ownsCordon(node))
		}
	}
	return nil
}

func releaseJobs(ctx context.Context, resource kube.Resource[*batchv1.Job], log *slog.Logger) error {
	jobs, err := kube.List(ctx, resource, kube.Query[*batchv1.Job]{Labels: cluster.ActionLabel})
	if err != nil {
		return fmt.Errorf("reading the Jobs: %w", err)
	}
	for _, job := range jobs {
		if slices.Contains(job.Finalizers, resultFinalizer) {
			if err := removeFinalizer(ctx, resource, job.Name); err != nil {
				return err
			}
			log.Info("Released a Job", "name", job.Name)
		}
	}
	return nil
}
