package exporter

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/prometheus/client_golang/prometheus"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	apiwatch "k8s.io/apimachinery/pkg/watch"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/test/fakeapi"
	"github.com/outrigger/outrigger/test/samples"
)

var routerLabels = map[string]string{workloads.OpenShiftRouters().GroupLabel: "default"}

func TestReadsOnlyOnAChangeOrAtADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		client, _ := a.connect()
		need := collectors.Needs()[0]
		shared := &watches{ctx: t.Context(), client: client, caches: map[*snapshot.Need]*kube.Cache[kube.Object]{}}
		watch := shared.cache(need)
		deadline, reads := time.Now().Add(time.Hour), 0
		cached := &kubernetesReader{watches: shared, Source: collectors.Source{Needs: collectors.Needs(), Collect: func(s snapshot.Snapshot) (metric.Metrics, error) {
			reads++
			s.ChangesAt(deadline)
			s.List(need)
			return nil, nil
		}}}
		after := func(d time.Duration, want int, why string) {
			t.Helper()
			time.Sleep(d)
			synctest.Wait()
			if _, err := cached.read(); err != nil || reads != want {
				t.Errorf("%s: %d reads, want %d; error %v", why, reads, want, err)
			}
			if !cached.asOf().Equal(watch.Confirmed()) {
				t.Errorf("%s: the facts are as of %s, and the watch was confirmed at %s", why, cached.asOf(), watch.Confirmed())
			}
		}
		after(time.Second, 1, "at first")
		after(10*time.Minute, 1, "when idle")
		heartbeat := controlPlaneNode("a")
		heartbeat.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeMemoryPressure, LastHeartbeatTime: metav1.Now()}}
		a.nodes.Put(heartbeat)
		after(time.Second, 1, "after a heartbeat")
		a.nodes.Put(controlPlaneNode("b"))
		after(time.Second, 2, "after a change")
		after(time.Until(deadline), 3, "at the deadline")
		after(time.Hour, 3, "past the deadline")
	})
}

func TestRouterBecomesPendingWithTimeAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		a.deployments.Put(&appsv1.Deployment{Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)), Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: routerLabels}},
		}})
		after := a.run(t, Kubernetes{})
		after(time.Second, `router_pods_wanted{ingresscontroller="default"} 2`, `router_pods_ready{ingresscontroller="default"} 0`)
		a.pods.Put(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "router", Labels: routerLabels, CreationTimestamp: metav1.Now()}})
		after(workloads.PendingFor-time.Second, `no router_pods_waiting`)
		after(time.Second+kubernetesInterval, `router_pods_waiting{cause="node",ingresscontroller="default"} 1`)
	})
}

func TestMachinesTellAScaleDownFromACordon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, labels := newAPI(), map[string]string{"pool": "worker"}
		a.pools.Put(&mcfgv1.MachineConfigPool{
			ObjectMeta: metav1.ObjectMeta{Name: "worker"}, Spec: mcfgv1.MachineConfigPoolSpec{NodeSelector: &metav1.LabelSelector{MatchLabels: labels}},
		})
		a.pools.Fail(nil)
		a.machines.Put(&machinev1.Machine{ObjectMeta: metav1.ObjectMeta{Namespace: nodes.MachineNamespace, Name: "w0", DeletionTimestamp: new(metav1.Now())}})
		after := a.run(t, Kubernetes{})
		if after(time.Second, nodesWork); a.machines.Lists() > 0 {
			t.Error("Machines are read though no node is unavailable")
		}
		for i := range 2 {
			name := "w" + strconv.Itoa(i)
			a.nodes.Put(&corev1.Node{Spec: corev1.NodeSpec{Unschedulable: true}, ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels, Annotations: map[string]string{
				"machine.openshift.io/machine": nodes.MachineNamespace + "/" + name, "machineconfiguration.openshift.io/currentConfig": "rendered-worker-1",
			}}})
		}
		const cordoned = `pool_node_unavailable{cause="cordoned",node=`
		after(time.Second, cordoned+`"w1",pool="worker"} 1`, "no "+cordoned+`"w0"`, `no collector_permission_missing`)
		a.machines.Fail(fakeapi.ErrForbidden)
		after(time.Minute, nodesWork, `collector_permission_missing{collector="pools",resource="machines"} 1`)
	})
}

func TestAMissingRightFailsItsCollectorAndIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		a.operators.Put(&configv1.ClusterOperator{ObjectMeta: metav1.ObjectMeta{Name: "dns"}})
		a.pods.Put(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "router", Labels: routerLabels}, Spec: corev1.PodSpec{NodeName: "a"}})
		for _, r := range []interface{ Fail(error) }{&a.operators, &a.deployments, &a.daemonSets} {
			r.Fail(fakeapi.ErrForbidden)
		}
		a.run(t, Kubernetes{Modes: modes{"nodes": Off}})(time.Second, `no collector_success{collector="operators"}`)
		after := a.run(t, Kubernetes{})
		after(time.Second, nodesWork, `no router_`, `collector_failure{collector="routers",reason="no_permission"} 1`,
			`collector_permission_missing{collector="routers",resource="deployments"} 1`,
			`collector_permission_missing{collector="routers",resource="daemonsets"} 1`,
			`collector_permission_missing{collector="operators",resource="clusteroperators"} 1`, `collector_failure{collector="operators",reason="no_permission"} 1`)
		for _, r := range []interface{ Fail(error) }{&a.operators, &a.deployments, &a.daemonSets} {
			r.Fail(nil)
		}
		after(10*time.Second, `operators 1`, `router_controllers 1`, `no collector_permission_missing`, `no collector_failure`)
	})
}

func TestHostedControlPlaneIsAskedItsVersion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		a.nodes = fakeapi.Resource[*corev1.Node]{}
		a.nodes.Put(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "w"}, Status: corev1.NodeStatus{NodeInfo: corev1.NodeSystemInfo{KubeletVersion: "v1.30.2"}}})
		a.run(t, Kubernetes{})(time.Second, `kubelet_minors_behind{node="w",pool=""} 3`, `kubelet_next_release_max_skew_minors 3`)
	})
}

func TestAClusterVersionThatCannotBeReadIsNotAbsent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		a.operators.Fail(nil)
		a.operators.Put(&configv1.ClusterOperator{ObjectMeta: metav1.ObjectMeta{Name: "dns"}})
		a.versions.Fail(fakeapi.ErrNotFound)
		after := a.run(t, Kubernetes{})
		after(time.Second, `operators 1`, `cluster_versions 0`, `no collector_permission_missing`)
		a.versions.Fail(fakeapi.ErrForbidden)
		after(time.Minute, `operators 1`, `no cluster_version`, `collector_permission_missing{collector="operators",resource="clusterversions"} 1`)
		a.versions.Put(&configv1.ClusterVersion{ObjectMeta: metav1.ObjectMeta{Name: openshift.ClusterVersionName}, Status: configv1.ClusterVersionStatus{
			Conditions: []configv1.ClusterOperatorStatusCondition{{Type: configv1.OperatorUpgradeable, Status: configv1.ConditionFalse, Reason: "AdminAckRequired"}},
		}})
		a.versions.Fail(nil)
		after(time.Minute, `cluster_versions 1`, `cluster_version_not_upgradeable{cause="AdminAckRequired"} 1`, `no collector_permission_missing`)
	})
}

// slowly answers a list after a second.
type slowly struct{ kube.Resource[kube.Object] }

func (s slowly) List(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
	time.Sleep(time.Second)
	return s.Resource.List(ctx, opts)
}

func (s slowly) Watch(ctx context.Context, opts metav1.ListOptions) (apiwatch.Interface, error) {
	time.Sleep(time.Second)
	return s.Resource.Watch(ctx, opts)
}

func TestOneReadingNamesEveryMissingRight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		a.deployments.Fail(fakeapi.ErrForbidden)
		a.daemonSets.Fail(fakeapi.ErrForbidden)
		t.Cleanup(func() { time.Sleep(time.Minute) }) // lets the slow answers leave
		client, _ := a.connect()
		quick := client.Needed
		client.Needed = func(need *snapshot.Need, namespace string) kube.Resource[kube.Object] {
			if need.Resource.Resource == "deployments" {
				return slowly{quick(need, namespace)}
			}
			return quick(need, namespace)
		}
		k := Kubernetes{Connect: func() (*kube.Client, error) { return client, nil }, Cluster: kube.Options{Cluster: snapshot.Cluster{Routers: workloads.OpenShiftRouters()}}}
		sources, registry := k.Sources(t.Context(), quiet), prometheus.NewRegistry()
		if err := Once(t.Context(), sources, time.Minute); err == nil {
			t.Error("no error")
		}
		for _, s := range sources {
			registry.MustRegister(s)
		}
		samples.Gather(t, registry).Expect(t,
			`collector_permission_missing{collector="routers",resource="deployments"} 1`, `collector_permission_missing{collector="routers",resource="daemonsets"} 1`)
	})
}
