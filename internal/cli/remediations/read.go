// Package remediations tells an admin what the remediator is doing, from what it has left in the cluster.
package remediations

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/actions"
)

// Objects is what a Status is made from.
type Objects struct {
	Namespace string
	Ledger    *ledger.Ledger
	// Stored is what Ledger was decoded from.
	Stored *corev1.ConfigMap
	Nodes  []*corev1.Node
	Jobs   []*batchv1.Job
	Events []*corev1.Event
}

// Read returns all that it can read, and an error for the rest. Without the ledger it reads nothing.
func Read(ctx context.Context, client *kube.Client, namespace string) (o Objects, err error) {
	stored, err := kube.Find(ctx, client.ConfigMaps(namespace), ledger.Name)
	if err != nil {
		return o, fmt.Errorf("reading the ledger: %w", err)
	}
	if stored == nil {
		return o, fmt.Errorf("namespace %s has no ConfigMap %s, which a running remediator makes; is --namespace right?", namespace, ledger.Name)
	}
	if o.Ledger, err = ledger.Decode(stored, actions.LedgerKeys()...); err != nil {
		return o, err
	}
	o.Namespace, o.Stored = namespace, stored
	var nodesErr, jobsErr, eventsErr error
	o.Nodes, nodesErr = kube.List(ctx, client.Nodes, kube.Query[*corev1.Node]{Trim: func(node *corev1.Node) {
		// Only the managed fields say whose a cordon is.
		if !node.Spec.Unschedulable {
			nodes.TrimNode(node)
		}
	}})
	o.Jobs, jobsErr = kube.List(ctx, client.Jobs(namespace), kube.Query[*batchv1.Job]{Labels: twonode.ActionLabel})
	o.Events, eventsErr = kube.List(ctx, client.Events(metav1.NamespaceAll), kube.Query[*corev1.Event]{Fields: "source=" + nodes.Remediator})
	if err := errors.Join(nodesErr, jobsErr, eventsErr); err != nil {
		return o, fmt.Errorf("this is not the whole picture: %w", err)
	}
	return o, nil
}
