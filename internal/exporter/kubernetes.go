package exporter

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/flags"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/metric"
)

// Kubernetes configures the sources that read the API server. The setup source runs with Nodes.
type Kubernetes struct {
	Nodes, Pools, Routers Mode
	Cluster               flags.Cluster
	// Connect is called at most once, and only if a source needs it.
	Connect func() (*kube.Client, error)
}

// Watches wake the sources. The interval is for facts that change with time alone.
const kubernetesInterval = 5 * time.Second

// Sources starts the watches, which last as long as ctx, and returns the sources that are not Off.
func (k Kubernetes) Sources(ctx context.Context, log *slog.Logger) []*Source {
	if k.Nodes == Off && k.Pools == Off && k.Routers == Off {
		return nil
	}
	client, connectErr := k.Connect()
	w := &watches{ctx: ctx, client: client, cluster: k.Cluster}
	add := func(name collectors.Name, mode Mode, everywhere bool, read func() (metric.Metrics, error)) {
		if mode == Off || mode == Auto && errors.Is(connectErr, kube.ErrNoCluster) {
			return
		}
		if everywhere {
			mode = On
		}
		if connectErr != nil {
			read = func() (metric.Metrics, error) { return nil, failure.Errorf(failure.Unreachable, "%w", connectErr) }
		}
		source := &Source{name: name, refresh: whereFound(mode, read), interval: kubernetesInterval, maxAge: time.Minute, log: log}
		w.sources = append(w.sources, source.start(mode))
	}
	add(collectors.NodesName, k.Nodes, true, w.readNodes)
	if k.Nodes != Off {
		add(collectors.SetupName, Auto, false, w.readSetup)
	}
	add(collectors.PoolsName, k.Pools, false, w.readPools)
	add(collectors.RoutersName, k.Routers, k.Cluster.Routers != cluster.OpenShiftRouters(), w.readRouters(k.Routers))
	w.prepare()
	return w.sources
}

// whereFound keeps an Auto source silent until the cluster is known to have it, or refuses to say.
func whereFound(mode Mode, read func() (metric.Metrics, error)) func(context.Context) (metric.Metrics, error) {
	found := false
	return func(context.Context) (metric.Metrics, error) {
		facts, err := read()
		switch reason := failure.ReasonOf(err); {
		case errors.Is(err, kube.ErrAbsent):
			found, err = false, failure.Errorf(failure.NotInstalled, "%w", err)
		case err == nil, reason == failure.NoPermission, reason == failure.BadData:
			found = true
		}
		if mode == Auto && !found {
			return nil, errors.Join(errSilent, err)
		}
		return facts, err
	}
}

// watches holds the caches that the sources share. Each starts when it is first asked for.
type watches struct {
	ctx     context.Context
	client  *kube.Client
	cluster flags.Cluster
	sources []*Source

	nodes   func() *kube.Cache[*corev1.Node]
	infra   func() *kube.Cache[*configv1.Infrastructure]
	pools   func() *kube.Cache[*mcfgv1.MachineConfigPool]
	routers func() *kube.Cache[*corev1.Pod]
	setup   func() *setupWatches
}

func (w *watches) prepare() {
	w.nodes = sync.OnceValue(func() *kube.Cache[*corev1.Node] {
		return kube.Watch(w.ctx, w.client.Nodes, kube.Query[*corev1.Node]{Trim: cluster.NodeTrimmer()}, w.changed)
	})
	w.infra = sync.OnceValue(func() *kube.Cache[*configv1.Infrastructure] {
		return kube.WatchOptional(w.ctx, w.client, kube.InfrastructureResource, w.client.Infrastructures,
			kube.Query[*configv1.Infrastructure]{Fields: kube.Named(cluster.InfrastructureName)}, w.changed)
	})
	w.pools = sync.OnceValue(func() *kube.Cache[*mcfgv1.MachineConfigPool] {
		return kube.WatchOptional(w.ctx, w.client, kube.PoolResource, w.client.Pools, kube.Query[*mcfgv1.MachineConfigPool]{}, w.changed)
	})
	w.routers = sync.OnceValue(func() *kube.Cache[*corev1.Pod] {
		return kube.Watch(w.ctx, w.client.Pods(w.cluster.Routers.Namespace),
			kube.Query[*corev1.Pod]{Labels: w.cluster.Routers.LabelSelector(), Trim: cluster.TrimPod}, w.changed)
	})
	w.setup = sync.OnceValue(w.watchSetup)
}

func (w *watches) changed() {
	for _, s := range w.sources {
		s.notify()
	}
}

func (w *watches) topology() (cluster.Topology, error) {
	found, err := w.infra().List()
	if err != nil && !errors.Is(err, kube.ErrAbsent) {
		return "", fmt.Errorf("infrastructures: %w", err)
	}
	return cluster.TopologyOf(only(found), w.cluster.Topology), nil
}

func (w *watches) nodesAndTopology() ([]*corev1.Node, cluster.Topology, error) {
	topology, topologyErr := w.topology()
	nodes, err := w.nodes().List()
	if err != nil {
		return nil, "", fmt.Errorf("nodes: %w", err)
	}
	return nodes, topology, topologyErr
}

func (w *watches) readNodes() (metric.Metrics, error) {
	nodes, topology, err := w.nodesAndTopology()
	if err != nil {
		return nil, err
	}
	return slices.Concat(collectors.Nodes(nodes, topology), collectors.Transitions(nodes, nil, time.Now()), collectors.Kubelets(nodes, "", nil, time.Now())), nil
}

func (w *watches) readPools() (metric.Metrics, error) {
	pools, err := w.pools().List()
	if err != nil {
		return nil, fmt.Errorf("machineconfigpools: %w", err)
	}
	nodes, topology, err := w.nodesAndTopology()
	if err != nil {
		return nil, err
	}
	return slices.Concat(collectors.Pools(pools, nodes, topology), collectors.Obstructions(pools, nodes, nil, time.Now())), nil
}

func (w *watches) readRouters(mode Mode) func() (metric.Metrics, error) {
	// Every cluster has pods, so only a first router shows that it has OpenShift's.
	expected := mode == On || w.cluster.Routers != cluster.OpenShiftRouters()
	return func() (metric.Metrics, error) {
		pods, err := w.routers().List()
		if err != nil {
			return nil, fmt.Errorf("pods in %s: %w", w.cluster.Routers.Namespace, err)
		}
		if expected = expected || len(pods) > 0; !expected {
			return nil, kube.ErrAbsent
		}
		nodes, err := w.nodes().List()
		if err != nil {
			return nil, fmt.Errorf("nodes: %w", err)
		}
		controllers := w.cluster.Routers.Controllers(pods)
		return slices.Concat(collectors.Routers(controllers, nodes, time.Now()), collectors.RouterHealth(controllers, nil, time.Now())), nil
	}
}

// only returns the result of a query by name, or nil.
func only[T any](objects []*T) *T {
	if len(objects) == 0 {
		return nil
	}
	return objects[0]
}
