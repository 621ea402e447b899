package exporter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// watches holds the caches that the sources share. Each starts when it is first asked for.
type watches struct {
	ctx     context.Context
	client  *kube.Client
	cluster kube.Options
	sources []*Source

	nodes       func() *kube.Cache[*corev1.Node]
	machines    func() *kube.Cache[*machinev1.Machine]
	infra       func() *kube.Cache[*configv1.Infrastructure]
	pools       func() *kube.Cache[*mcfgv1.MachineConfigPool]
	operators   func() *kube.Cache[*configv1.ClusterOperator]
	version     func() *kube.Cache[*configv1.ClusterVersion]
	routers     func() *kube.Cache[*corev1.Pod]
	deployments func() *kube.Cache[*appsv1.Deployment]
	daemonSets  func() *kube.Cache[*appsv1.DaemonSet]
	setup       func() *setupWatches

	// apiServer is asked only by the nodes source.
	apiServer struct {
		version string
		until   time.Time
	}
}

func (w *watches) prepare() {
	w.nodes = sync.OnceValue(func() *kube.Cache[*corev1.Node] {
		return kube.Watch(w.ctx, w.client.Nodes, kube.Query[*corev1.Node]{Trim: nodes.NodeTrimmer()}, w.changed)
	})
	w.machines = sync.OnceValue(func() *kube.Cache[*machinev1.Machine] {
		return kube.WatchOptional(w.ctx, w.client, kube.MachineResource, w.client.Machines(nodes.MachineNamespace),
			kube.Query[*machinev1.Machine]{Trim: nodes.TrimMachine}, w.changed)
	})
	w.infra = sync.OnceValue(func() *kube.Cache[*configv1.Infrastructure] {
		return kube.WatchOptional(w.ctx, w.client, kube.InfrastructureResource, w.client.Infrastructures,
			kube.Query[*configv1.Infrastructure]{Fields: kube.Named(nodes.InfrastructureName)}, w.changed)
	})
	w.pools = sync.OnceValue(func() *kube.Cache[*mcfgv1.MachineConfigPool] {
		return kube.WatchOptional(w.ctx, w.client, kube.PoolResource, w.client.Pools, kube.Query[*mcfgv1.MachineConfigPool]{}, w.changed)
	})
	w.operators = sync.OnceValue(func() *kube.Cache[*configv1.ClusterOperator] {
		return kube.WatchOptional(w.ctx, w.client, kube.ClusterOperatorResource, w.client.ClusterOperators,
			kube.Query[*configv1.ClusterOperator]{}, w.changed)
	})
	w.version = sync.OnceValue(func() *kube.Cache[*configv1.ClusterVersion] {
		return kube.WatchOptional(w.ctx, w.client, kube.ClusterVersionResource, w.client.ClusterVersions,
			kube.Query[*configv1.ClusterVersion]{Fields: kube.Named(openshift.ClusterVersionName), Trim: openshift.TrimClusterVersion}, w.changed)
	})
	namespace := w.cluster.Routers.Namespace
	w.routers = sync.OnceValue(func() *kube.Cache[*corev1.Pod] {
		return kube.Watch(w.ctx, w.client.Pods(namespace),
			kube.Query[*corev1.Pod]{Labels: w.cluster.Routers.LabelSelector(), Trim: workloads.TrimPod}, w.changed)
	})
	// A workload need not have its pods' labels, so no selector finds it.
	w.deployments = sync.OnceValue(func() *kube.Cache[*appsv1.Deployment] {
		return kube.Watch(w.ctx, w.client.Deployments(namespace), kube.Query[*appsv1.Deployment]{}, w.changed)
	})
	w.daemonSets = sync.OnceValue(func() *kube.Cache[*appsv1.DaemonSet] {
		return kube.Watch(w.ctx, w.client.DaemonSets(namespace), kube.Query[*appsv1.DaemonSet]{}, w.changed)
	})
	w.setup = sync.OnceValue(w.watchSetup)
}

func (w *watches) changed() {
	for _, s := range w.sources {
		s.notify()
	}
}

func (w *watches) topology(r *reading) (nodes.Topology, error) {
	found, err := list(r, w.infra())
	if err != nil && !errors.Is(err, kube.ErrAbsent) {
		return "", fmt.Errorf("infrastructures: %w", err)
	}
	return nodes.TopologyOf(only(found), w.cluster.Topology), nil
}

// nodeView is the nodes, and what it takes to judge them.
type nodeView struct {
	nodes    []*corev1.Node
	topology nodes.Topology
	deleted  nodes.Machines
}

func (w *watches) viewNodes(r *reading) (v nodeView, err error) {
	topology, topologyErr := w.topology(r)
	if v.nodes, err = list(r, w.nodes()); err != nil {
		return v, fmt.Errorf("nodes: %w", err)
	}
	r.expiresAt(nodes.TransitionDeadlines(v.nodes)...)
	// A cluster has a Machine for each node, so they are not watched before one matters.
	if nodes.NeedsMachines(v.nodes, r.now) {
		machines, _, err := listIfAllowed(r, "machines", w.machines())
		if err != nil {
			return v, fmt.Errorf("machines: %w", err)
		}
		v.deleted = nodes.DeletedMachines(machines)
	}
	v.topology = topology
	return v, topologyErr
}

// apiServerVersion is empty if it cannot be had. Nothing announces a change, so it is asked for again in time.
func (w *watches) apiServerVersion(r *reading) string {
	const timeout, retry, keep = 5 * time.Second, 30 * time.Second, 10 * time.Minute
	if known := &w.apiServer; !r.now.Before(known.until) {
		ctx, cancel := context.WithTimeout(w.ctx, timeout)
		defer cancel()
		version, err := w.client.Version(ctx)
		if known.version, known.until = version, r.now.Add(keep); err != nil {
			known.until = r.now.Add(retry)
		}
	}
	r.expiresAt(w.apiServer.until)
	return w.apiServer.version
}

func (w *watches) readNodes(r *reading) (metric.Metrics, error) {
	v, err := w.viewNodes(r)
	if err != nil {
		return nil, err
	}
	// A hosted control plane has no kubelet to show its release.
	var apiServer string
	if len(nodes.ControlPlane(v.nodes)) == 0 {
		apiServer = w.apiServerVersion(r)
	}
	return slices.Concat(collectors.Nodes(v.nodes, v.topology),
		collectors.Transitions(v.nodes, v.topology, v.deleted, r.now), collectors.Kubelets(v.nodes, apiServer, v.deleted, r.now)), nil
}

func (w *watches) readPools(r *reading) (metric.Metrics, error) {
	pools, err := list(r, w.pools())
	if err != nil {
		return nil, fmt.Errorf("machineconfigpools: %w", err)
	}
	v, err := w.viewNodes(r)
	if err != nil {
		return nil, err
	}
	return slices.Concat(collectors.Pools(pools, v.nodes, v.topology), collectors.Obstructions(pools, v.nodes, v.deleted, r.now)), nil
}

func (w *watches) readOperators(r *reading) (metric.Metrics, error) {
	operators, err := list(r, w.operators())
	if err != nil {
		return nil, fmt.Errorf("clusteroperators: %w", err)
	}
	versions, allowed, err := listIfAllowed(r, kube.ClusterVersionResource.Resource, w.version())
	if err != nil {
		return nil, fmt.Errorf("clusterversions: %w", err)
	}
	if len(operators)+len(versions) == 0 {
		return nil, fmt.Errorf("clusteroperators: %w", kube.ErrAbsent)
	}
	facts := collectors.Operators(operators)
	if allowed {
		facts = append(facts, collectors.ClusterVersion(only(versions), operators)...)
	}
	return facts, nil
}

// demands is nil where a workload may be hidden from us, and none is in sight.
func (w *watches) demands(r *reading) (map[string]workloads.Demand, error) {
	deployments, seesDeployments, deploymentsErr := listIfAllowed(r, "deployments", w.deployments())
	daemonSets, seesDaemonSets, daemonSetsErr := listIfAllowed(r, "daemonsets", w.daemonSets())
	demands := w.cluster.Routers.Demands(deployments, daemonSets)
	if len(demands) == 0 && (!seesDeployments || !seesDaemonSets) {
		demands = nil
	}
	return demands, errors.Join(deploymentsErr, daemonSetsErr)
}

func (w *watches) readRouters(mode Mode) reader {
	// Every cluster has pods, so only a first router, or the wish for one, shows that it has OpenShift's.
	expected := mode == On || w.cluster.Routers != workloads.OpenShiftRouters()
	return func(r *reading) (metric.Metrics, error) {
		pods, podsErr := list(r, w.routers())
		demands, err := w.demands(r)
		if err = cmp.Or(podsErr, err); err != nil {
			return nil, fmt.Errorf("routers in %s: %w", w.cluster.Routers.Namespace, err)
		}
		if expected = expected || len(pods)+len(demands) > 0; !expected {
			return nil, kube.ErrAbsent
		}
		nodes, err := list(r, w.nodes())
		if err != nil {
			return nil, fmt.Errorf("nodes: %w", err)
		}
		controllers := w.cluster.Routers.Controllers(pods)
		for _, controller := range controllers {
			r.expiresAt(controller.Deadlines()...)
		}
		for _, demand := range demands {
			r.expiresAt(demand.RefusedSince.Add(workloads.PendingFor))
		}
		return slices.Concat(collectors.Routers(controllers, nodes, r.now), collectors.RouterHealth(controllers, demands, r.now)), nil
	}
}

// only returns the result of a query by name, or nil.
func only[T any](objects []*T) *T {
	if len(objects) == 0 {
		return nil
	}
	return objects[0]
}
