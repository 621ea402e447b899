package exporter

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/test/fakeapi"
	"github.com/outrigger/outrigger/test/samples"
)

const workloadsWork = `collector_success{collector="workloads"} 1`

func readyPod(name string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "shop"},
		Spec:       corev1.PodSpec{NodeName: "a", Containers: []corev1.Container{{Name: "web"}}},
		Status:     corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}},
	}
}

func readyNode(name string) *corev1.Node {
	node := controlPlaneNode(name)
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue, LastHeartbeatTime: metav1.Now()}}
	return node
}

// runOnly runs one collector on the cluster.
func (a *api) runOnly(t *testing.T, declared collectors.Source, log *slog.Logger) (*Source, func(time.Duration, ...string)) {
	client, _ := a.connect()
	source := (&watches{ctx: t.Context(), client: client, caches: map[*snapshot.Need]*kube.Cache[kube.Object]{}}).source(declared, On, log)
	return source, run(t, []*Source{source})
}

// countedWorkloads is the workloads collector, which counts the forecasts that it makes.
func countedWorkloads(forecasts *int) (source collectors.Source) {
	for _, declared := range collectors.Kubernetes() {
		if declared.Name != collectors.WorkloadsName {
			continue
		}
		source = declared
		source.Collect = func(s snapshot.Snapshot) (metric.Metrics, error) {
			facts, err := declared.Collect(s)
			if err == nil {
				*forecasts++
			}
			return facts, err
		}
	}
	return source
}

func TestWorkloadsAreForecastOnlyAfterAChangeThatMatters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, forecasts := newAPI(), 0
		a.nodes.Put(readyNode("a"), readyNode("b"))
		a.pods.Put(readyPod("web"))
		_, after := a.runOnly(t, countedWorkloads(&forecasts), quiet)
		expect := func(want int, why string, facts ...string) {
			t.Helper()
			if after(time.Minute, append(facts, workloadsWork)...); forecasts != want {
				t.Errorf("%s: %d forecasts, want %d", why, forecasts, want)
			}
		}
		expect(1, "at first", `workloads 1`)

		restarted := readyPod("web")
		restarted.Annotations, restarted.Status.ContainerStatuses = map[string]string{"seen": "now"}, []corev1.ContainerStatus{{Name: "web", RestartCount: 1}}
		a.pods.Put(restarted)
		expect(1, "after a pod's update")
		a.nodes.Put(readyNode("a"))
		expect(1, "after a heartbeat")
		a.pods.Expire()
		if expect(1, "after a new list"); a.pods.Lists() != 2 {
			t.Errorf("the pods were listed %d times", a.pods.Lists())
		}
		a.pods.Put(readyPod("db"))
		expect(2, "after a new pod", `workloads 2`)
	})
}

func TestRightsFromBeforeTheWorkloadsCollectorFailItAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, forecasts := newAPI(), 0
		a.pods.Put(readyPod("web"))
		a.replicaSets.Fail(fakeapi.ErrForbidden)
		a.budgets.Fail(fakeapi.ErrForbidden)
		var log strings.Builder
		_, after := a.runOnly(t, countedWorkloads(&forecasts), slog.New(slog.NewTextHandler(&log, nil)))
		after(time.Hour)
		if lists := a.budgets.Lists(); forecasts > 0 || lists > 130 || strings.Count(log.String(), "poddisruptionbudgets, replicasets") != 1 {
			t.Errorf("an hour without rights had %d forecasts, %d refused lists, and this log:\n%s", forecasts, lists, &log)
		}

		after = a.run(t, Kubernetes{})
		after(time.Hour, nodesWork, `no workload`, `collector_failure{collector="workloads",reason="no_permission"} 1`,
			`collector_permission_missing{collector="workloads",resource="replicasets"} 1`,
			`collector_permission_missing{collector="workloads",resource="poddisruptionbudgets"} 1`)
		a.run(t, Kubernetes{Modes: modes{"workloads": Off}})(time.Second, nodesWork, `no collector_failure`)
		a.replicaSets.Fail(nil)
		a.budgets.Fail(nil)
		after(31*time.Second, workloadsWork, `no collector_permission_missing`)
	})
}

func TestWorkloadsThatCannotBeListedAreNotAbsent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		a.budgets.Fail(fakeapi.ErrRefused)
		a.run(t, Kubernetes{})(time.Second, nodesWork, `collector_failure{collector="workloads",reason="unreachable"} 1`)
	})
}

var podCount = new(metric.Catalog).Gauge("outrigger_pods", "Pods.")

// podCounter is a collector that takes this long to count the pods.
func podCounter(most int, takes time.Duration) collectors.Source {
	need := snapshot.Declare[*corev1.Pod](snapshot.Need{Resource: corev1.SchemeGroupVersion.WithResource("pods"), Most: most}, nil)
	return collectors.Source{Name: "x", Slow: true, Needs: []*snapshot.Need{need.Need}, Collect: func(s snapshot.Snapshot) (metric.Metrics, error) {
		count := len(need.From(s).Items)
		if !s.Failed() {
			time.Sleep(takes)
		}
		return podCount.Of(float64(count)), nil
	}}
}

func TestTooManyObjectsFailACollectorUntilThereAreFewer(t *testing.T) {
	const tooLarge = `collector_failure{collector="x",reason="too_large"} 1`
	for _, streams := range []bool{false, true} {
		t.Run(fmt.Sprint("streaming ", streams), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a := newAPI()
				a.pods.Streams = streams
				a.pods.Put(readyPod("a"), readyPod("b"), readyPod("c"))
				_, after := a.runOnly(t, podCounter(2, 0), quiet)
				after(time.Second, tooLarge, `no pods`)
				if after(10*time.Minute, tooLarge); a.pods.Lists() > 11 {
					t.Errorf("the pods were counted %d times in 10 minutes", a.pods.Lists())
				}
				a.pods.Remove("c")
				after(time.Minute, `pods 2`, `no collector_failure`)
				a.pods.Remove("b")
				a.pods.Put(readyPod("a"), readyPod("d"))
				after(time.Second, `pods 2`)
				a.pods.Put(readyPod("e"))
				after(time.Second, tooLarge, `no pods`)
				a.pods.Remove("a")
				after(time.Minute, `pods 2`)
			})
		})
	}
}

func TestASlowCollectorRestsWhileTheClusterChurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		source, after := a.runOnly(t, podCounter(0, 2*time.Second), quiet)
		others := a.run(t, Kubernetes{Modes: modes{"workloads": Off}})
		after(3*time.Second, `pods 0`)
		for i := range 600 {
			if a.pods.Put(readyPod(fmt.Sprint("job-", i))); i > 0 {
				a.pods.Remove(fmt.Sprint("job-", i-1))
			}
			after(time.Second, `collector_success{collector="x"} 1`)
		}
		var runs int
		for _, sample := range samples.Of(t, source) {
			_, _ = fmt.Sscanf(sample, `collector_runs_total{collector="x"} %d`, &runs)
		}
		if runs < 20 || runs > 30 {
			t.Errorf("it ran %d times for 2 s in 10 minutes, want nearly a tenth of the time", runs)
		}
		a.nodes.Put(controlPlaneNode("b"))
		others(100*time.Millisecond, `nodes{role="control-plane"} 2`)
		a.pods.Put(readyPod("last"))
		after(30*time.Second, `pods 2`)
	})
}

func TestASlowCollectorIsNotStuckAndDoesNotRestOnAFailedWatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAPI()
		_, after := a.runOnly(t, podCounter(0, 90*time.Second), quiet)
		after(89*time.Second, `collector_failure{collector="x",reason="starting"} 1`)
		after(2*time.Minute, `pods 0`)
		a.pods.Put(readyPod("web"))
		after(89*time.Second, `pods 0`)
		after(2*time.Second, `pods 1`)
		a.pods.Fail(fakeapi.ErrRefused)
		after(25*time.Second, `collector_failure{collector="x",reason="unreachable"} 1`)
	})
}
