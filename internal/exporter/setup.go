package exporter

import (
	"errors"
	"fmt"
	"sync"

	configv1 "github.com/openshift/api/config/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// setupWatches are needed on a two-node topology only.
type setupWatches struct {
	operator   *kube.Cache[*configv1.ClusterOperator]
	namespaces map[string]*kube.Cache[*corev1.Namespace]

	operatorJobs, ownJobs func() *kube.Cache[*batchv1.Job]
	ledger                func() *kube.Cache[*corev1.ConfigMap]
}

func (w *watches) watchSetup() *setupWatches {
	namespace := func(name string) *kube.Cache[*corev1.Namespace] {
		return kube.Watch(w.ctx, w.client.Namespaces, kube.Query[*corev1.Namespace]{Fields: kube.Named(name)}, w.changed)
	}
	jobs := func(namespace, selector string) func() *kube.Cache[*batchv1.Job] {
		return sync.OnceValue(func() *kube.Cache[*batchv1.Job] {
			return kube.Watch(w.ctx, w.client.Jobs(namespace), kube.Query[*batchv1.Job]{Labels: selector}, w.changed)
		})
	}
	return &setupWatches{
		operator: kube.WatchOptional(w.ctx, w.client, kube.ClusterOperatorResource, w.client.ClusterOperators,
			kube.Query[*configv1.ClusterOperator]{Fields: kube.Named(twonode.EtcdClusterOperator)}, w.changed),
		namespaces: map[string]*kube.Cache[*corev1.Namespace]{
			twonode.EtcdNamespace: namespace(twonode.EtcdNamespace), twonode.EtcdOperatorNamespace: namespace(twonode.EtcdOperatorNamespace),
		},
		operatorJobs: jobs(twonode.EtcdNamespace, twonode.JobNameLabel),
		ownJobs:      jobs(w.cluster.Namespace, twonode.ActionLabel+"=two-node-setup"),
		ledger: sync.OnceValue(func() *kube.Cache[*corev1.ConfigMap] {
			return kube.Watch(w.ctx, w.client.ConfigMaps(w.cluster.Namespace), kube.Query[*corev1.ConfigMap]{Fields: kube.Named(ledger.Name)}, w.changed)
		}),
	}
}

func (s *setupWatches) operatorManaged(r *reading) (bool, error) {
	return twonode.EtcdOperatorPresent(func(sign twonode.Sign) (bool, error) {
		if sign.Kind == twonode.NamespaceKind {
			found, err := list(r, s.namespaces[sign.Name])
			return len(found) > 0, err
		}
		found, err := list(r, s.operator)
		if errors.Is(err, kube.ErrAbsent) {
			err = nil
		}
		return len(found) > 0, err
	})
}

func (w *watches) readSetup(r *reading) (metric.Metrics, error) {
	topology, err := w.topology(r)
	if err != nil {
		return nil, err
	}
	if topology != nodes.DualReplica {
		return nil, kube.ErrAbsent
	}
	s := w.setup()
	managed, err := s.operatorManaged(r)
	if err != nil {
		return nil, fmt.Errorf("looking for the etcd operator: %w", err)
	}
	if managed {
		jobs, err := list(r, s.operatorJobs())
		return collectors.OperatorSetup(jobs), err
	}

	all, nodesErr := list(r, w.nodes())
	jobs, jobsErr := list(r, s.ownJobs())
	stored, ledgerErr := list(r, s.ledger())
	if err := errors.Join(nodesErr, jobsErr, ledgerErr); err != nil {
		return nil, err
	}
	l, err := ledger.Decode(only(stored))
	if err != nil {
		return nil, failure.Errorf(failure.BadData, "%w", err)
	}
	return collectors.Setup(l, all, jobs), nil
}
