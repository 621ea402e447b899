package exporter

import (
	"cmp"
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/prometheus/client_golang/prometheus"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apiwatch "k8s.io/apimachinery/pkg/watch"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/test/fakeapi"
	"github.com/outrigger/outrigger/test/samples"
)

// api is a cluster of one node that has none of OpenShift's resources.
type api struct {
	nodes       fakeapi.Resource[*corev1.Node]
	pools       fakeapi.Resource[*mcfgv1.MachineConfigPool]
	infra       fakeapi.Resource[*configv1.Infrastructure]
	operators   fakeapi.Resource[*configv1.ClusterOperator]
	versions    fakeapi.Resource[*configv1.ClusterVersion]
	namespaces  fakeapi.Resource[*corev1.Namespace]
	pods        fakeapi.Resource[*corev1.Pod]
	configMaps  fakeapi.Resource[*corev1.ConfigMap]
	deployments fakeapi.Resource[*appsv1.Deployment]
	daemonSets  fakeapi.Resource[*appsv1.DaemonSet]
	machines    fakeapi.Resource[*machinev1.Machine]
	jobs        fakeapi.Resource[*batchv1.Job]
	replicaSets fakeapi.Resource[*appsv1.ReplicaSet]
	budgets     fakeapi.Resource[*policyv1.PodDisruptionBudget]
}

func controlPlaneNode(name string) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"node-role.kubernetes.io/master": ""}}}
}

func newAPI() *api {
	a := &api{}
	a.nodes.Put(controlPlaneNode("a"))
	a.pools.Fail(fakeapi.ErrNotFound)
	// Authorization comes before routing, so a missing resource may read as forbidden.
	a.infra.Fail(fakeapi.ErrForbidden)
	a.operators.Fail(fakeapi.ErrNotFound)
	return a
}

// anyKind serves a fake as the client does a collector's need.
type anyKind[T kube.Object] struct {
	kube.Resource[kube.Object]
	typed *fakeapi.Resource[T]
}

func (k anyKind[T]) List(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
	return k.typed.List(ctx, opts)
}

func (k anyKind[T]) Watch(ctx context.Context, opts metav1.ListOptions) (apiwatch.Interface, error) {
	return k.typed.Watch(ctx, opts)
}

func serve[T kube.Object](typed *fakeapi.Resource[T]) kube.Resource[kube.Object] {
	return anyKind[T]{typed: typed}
}

func (a *api) connect() (*kube.Client, error) {
	served := map[string]kube.Resource[kube.Object]{
		"nodes": serve(&a.nodes), "machineconfigpools": serve(&a.pools), "infrastructures": serve(&a.infra), "clusteroperators": serve(&a.operators),
		"clusterversions": serve(&a.versions), "namespaces": serve(&a.namespaces), "pods": serve(&a.pods), "configmaps": serve(&a.configMaps),
		"jobs": serve(&a.jobs), "deployments": serve(&a.deployments), "daemonsets": serve(&a.daemonSets), "machines": serve(&a.machines),
		"replicasets": serve(&a.replicaSets), "poddisruptionbudgets": serve(&a.budgets),
	}
	return &kube.Client{
		Needed: func(need *snapshot.Need, _ string) kube.Resource[kube.Object] {
			// The cluster has no objects of any other kind.
			return cmp.Or(served[need.Resource.Resource], serve(&fakeapi.Resource[kube.Object]{}))
		},
		Version: func(context.Context) (string, error) { return "v1.33.5-hosted", nil },
		Serves: func(_ context.Context, r schema.GroupVersionResource) (bool, error) {
			return r != kube.InfrastructureResource, nil
		},
	}, nil
}

type modes = map[collectors.Name]Mode

var quiet = slog.New(slog.DiscardHandler)

// run starts the sources. Its result lets time pass and then checks a scrape.
func run(t *testing.T, sources []*Source) func(time.Duration, ...string) {
	registry := prometheus.NewRegistry()
	for _, s := range sources {
		registry.MustRegister(s)
		go s.Run(t.Context())
	}
	// Time stands still once the test's own goroutine is gone, so let those that are resting wake up and leave.
	t.Cleanup(func() { time.Sleep(time.Minute) })
	return func(d time.Duration, want ...string) {
		t.Helper()
		time.Sleep(d)
		synctest.Wait()
		samples.Gather(t, registry).Expect(t, want...)
	}
}

func (a *api) run(t *testing.T, k Kubernetes) func(time.Duration, ...string) {
	k.Connect, k.Cluster.Routers = a.connect, workloads.OpenShiftRouters()
	return run(t, k.Sources(t.Context(), quiet))
}

const (
	nodesWork = `collector_success{collector="nodes"} 1`
	nodesFail = `collector_success{collector="nodes"} 0`
)

func TestSourcesThatTheClusterLacksAreSilentUntilTheyAppear(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		after := a.run(t, Kubernetes{})
		after(time.Second, nodesWork, `nodes{role="control-plane"} 1`, `no collector_failure`,
			`no collector_success{collector="pools"}`, `no collector_success{collector="routers"}`, `no collector_success{collector="setup"}`)

		a.pools.Put(&mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: "worker"}})
		a.pools.Fail(nil)
		a.pods.Put(&corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: "router", Labels: map[string]string{workloads.OpenShiftRouters().GroupLabel: "default"}},
			Spec:       corev1.PodSpec{NodeName: "a"},
		})
		after(5*time.Second, `pool_paused{pool="worker"} 0`, `router_pods{ingresscontroller="default",node="a"} 1`)

		a.pools.Fail(fakeapi.ErrRefused)
		after(time.Minute, `collector_failure{collector="pools",reason="unreachable"} 1`, `no pool_`, nodesWork)
		a.pools.Fail(fakeapi.ErrNotFound)
		after(time.Minute, `no collector_success{collector="pools"}`)
	})
}

func TestSourceThatIsAskedForAndMissingFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		newAPI().run(t, Kubernetes{Modes: modes{"nodes": Off, "pools": On}})(time.Second,
			`collector_failure{collector="pools",reason="not_installed"} 1`, `no collector_last_success`, `no nodes`)

		nowhere := Kubernetes{Modes: modes{"routers": On}, Connect: func() (*kube.Client, error) { return nil, kube.ErrNoCluster }}
		run(t, nowhere.Sources(t.Context(), quiet))(time.Second,
			`collector_failure{collector="routers",reason="unreachable"} 1`, `no collector_success{collector="nodes"}`)
	})
}

func TestCacheIsNotServedAsTheTruth(t *testing.T) {
	for reason, fault := range map[string]func(*api){
		"unreachable":   func(a *api) { a.nodes.Fail(fakeapi.ErrRefused) },
		"no_permission": func(a *api) { a.nodes.Fail(fakeapi.ErrForbidden) },
		"timeout":       func(a *api) { a.nodes.Hang(true) },
	} {
		// The fault may come before the first list, or at any point of a watch.
		for _, at := range []time.Duration{0, time.Second, 19 * time.Second, 21 * time.Second} {
			t.Run(reason+" at "+at.String(), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					a := newAPI()
					if at == 0 {
						fault(a)
					}
					after := a.run(t, Kubernetes{})
					if at > 0 {
						after(at, nodesWork)
						fault(a)
					}
					after(54 * time.Second)
					for range 100 {
						after(time.Second, nodesFail, `collector_failure{collector="nodes",reason="`+reason+`"} 1`, `no nodes`)
					}
					a.nodes.Put(controlPlaneNode("b"))
					a.nodes.Fail(nil)
					a.nodes.Hang(false)
					after(time.Minute, nodesWork, `nodes{role="control-plane"} 2`, `no collector_failure`)
				})
			})
		}
	}
}

func TestIdleSourcesStayTrustedWithoutListing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		a.nodes = fakeapi.Resource[*corev1.Node]{} // with no object there is no event either
		after := a.run(t, Kubernetes{})
		for range 300 {
			after(time.Second, nodesWork)
		}
		if lists := [...]int{a.nodes.Lists(), a.pods.Lists(), a.pools.Lists(), a.infra.Lists()}; lists != [...]int{1, 2, 1, 1} {
			t.Errorf("nodes, pods, pools and infrastructures were listed %d times, want once each, and the routers' pods apart from all", lists)
		}
	})
}

func TestSetupSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		after := a.run(t, Kubernetes{Cluster: kube.Options{Cluster: snapshot.Cluster{Topology: nodes.DualReplica}}})
		after(time.Second, `two_node_setup_state{state="too_few_nodes"} 1`, `control_plane_nodes_expected 2`)
		a.nodes.Put(controlPlaneNode("b"))
		after(time.Second, `two_node_setup_state{state="not_started"} 1`)

		a.configMaps.Put(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: ledger.Name}, Data: map[string]string{"version": "999"}})
		after(time.Second, `collector_failure{collector="setup",reason="bad_data"} 1`, `no two_node_setup`, nodesWork)

		a.namespaces.Put(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: twonode.EtcdNamespace}})
		after(time.Second, `two_node_setup_state{state="operator_managed"} 1`, `two_node_setup_state{state="not_started"} 0`)

		a.infra.Put(&configv1.Infrastructure{Status: configv1.InfrastructureStatus{ControlPlaneTopology: configv1.HighlyAvailableTopologyMode}})
		a.infra.Fail(nil)
		after(5*time.Second, `control_plane_nodes_expected 3`, `no two_node_setup`, `no collector_success{collector="setup"}`)
	})
}
