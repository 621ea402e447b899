package chaos

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

var churnCycles = flag.Int("cycles", 40, "Cycles of churn. The baseline is taken after a quarter of them. From 400 up, memory is judged too.")

// The status comes from a child that now and then hangs, and leaves a child of its own.
const statusScript = `cd "$(dirname "$0")"; if [ -e hang ]; then rm hang; sleep 600 & wait; fi; exec cat status.xml`

const churnConfig = `
jobs:
  - name: repair
    alert: Broken
    targetLabels: [resource]
    cooldown: 1ms
    budget: {max: 1000, window: 1s}
    template: {spec: {ttlSecondsAfterFinished: 0, template: {spec: {nodeName: base, containers: [{name: work, image: work}]}}}}
`

// churn is a cluster in which every cycle brings names that were never seen before, and takes them away again.
type churn struct {
	t                    *testing.T
	cluster              *stack.Cluster
	operator             *stack.MachineConfig
	exporter, remediator *stack.Server
	dir                  string
	cycles               int
}

func (c *churn) cycle() {
	c.cycles++
	name := fmt.Sprint("churn-", c.cycles)
	stack.WriteFile(c.t, c.dir, "status.xml", strings.ReplaceAll(string(generate.Status(*seed+uint64(c.cycles), 4, 20).XML), "node-", name+"-"))
	if c.cycles%10 == 0 {
		stack.WriteFile(c.t, c.dir, "hang", "")
	}
	c.cluster.AddNode(name, stack.Worker, stack.NotReady)
	c.operator.Sync()
	_, err := c.cluster.Pods(routersNamespace).Create(c.t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{workloads.OpenShiftRouters().GroupLabel: name}},
		Spec:       corev1.PodSpec{NodeName: "base", Containers: []corev1.Container{{Name: "router", Image: "router"}}},
	}, metav1.CreateOptions{})
	stack.Must(c.t, err)
	_, err = c.remediator.Notify(
		stack.Firing("Broken", stack.Labels{"resource": fmt.Sprint(c.cycles % 5), "cycle": name}), stack.Firing(name, nil),
		stack.Firing("OutriggerSingleNodeRebootPending", stack.Labels{"node": name}),
		stack.Firing("OutriggerRouterPodsColocated", stack.Labels{"ingresscontroller": name, "node": name}))
	stack.Must(c.t, err)
	stack.Eventually(c.t, "the exporter has seen it all", stack.All(
		c.exporter.Shows("outrigger_pacemaker_node_status", stack.Labels{"node": name + "-0", "status": "online"}, 1),
		c.exporter.Shows("outrigger_pool_node_state", stack.Labels{"node": name, "state": "joining"}, 1),
		c.exporter.Shows("outrigger_router_pods", stack.Labels{"ingresscontroller": name}, 1)))
	stack.Must(c.t, c.cluster.REST.Delete().Namespace(routersNamespace).Resource("pods").Name(name).Param("gracePeriodSeconds", "0").Do(c.t.Context()).Error())
	c.cluster.DeleteNode(name)
}

// footprint is the least that a program was seen to hold while the cluster was at rest.
type footprint struct{ goroutines, descendants, files, series, heapGoal float64 }

func (c *churn) footprints(cycles int) (exporter, remediator footprint) {
	for range cycles {
		c.cycle()
	}
	c.operator.Sync()
	stack.WriteFile(c.t, c.dir, "status.xml", stack.ReadFile(c.t, "test/captures/healthy.xml"))
	stack.Eventually(c.t, "the exporter is at rest", stack.All(
		c.exporter.Shows("outrigger_pacemaker_resource_running", stack.Labels{"resource": "etcd"}, 2), c.exporter.Shows("outrigger_pool_activity", nil, 0)))
	return c.footprint(c.exporter), c.footprint(c.remediator)
}

// footprint takes the least of many looks, since work in hand is no leak.
func (c *churn) footprint(s *stack.Server) (least footprint) {
	first := true
	stack.Consistently(c.t, 3*time.Second, "it answers", func() error {
		samples, err := s.Metrics()
		if err != nil {
			return err
		}
		values := map[string]float64{}
		for _, sample := range samples {
			values[string(sample.Metric["__name__"])] = float64(sample.Value)
		}
		now := footprint{values["go_goroutines"], descendantsOf(s), values["process_open_fds"], float64(len(samples)), values["go_memstats_next_gc_bytes"]}
		if first {
			least, first = now, false
		}
		least = footprint{
			min(least.goroutines, now.goroutines), min(least.descendants, now.descendants), min(least.files, now.files),
			min(least.series, now.series), min(least.heapGoal, now.heapGoal),
		}
		return nil
	})
	return least
}

// descendantsOf counts children, zombies too, and orphans. Those still have the HOME that only this server was given.
func descendantsOf(s *stack.Server) (count float64) {
	own, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", s.PID()))
	home, _, _ := strings.Cut(string(own), "\x00")
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range processes {
		// A process may end under these reads.
		environment, _ := os.ReadFile(dir + "/environ")
		status, _ := os.ReadFile(dir + "/status")
		if strings.Contains(string(environment), home+"\x00") || strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", s.PID())) {
			count++
		}
	}
	return count - 1
}

func TestChurnLeavesNoGrowth(t *testing.T) {
	t.Parallel()
	c := &churn{t: t, cluster: stack.StartCluster(t, stack.ClusterOptions{Controllers: true}), dir: stack.Dir(t, "churn")}
	c.cluster.AddNamespace(routersNamespace)
	c.cluster.AddNode("base", stack.ControlPlane)
	c.cluster.StartKubelet(stack.KubeletOptions{Run: succeed})
	c.operator = c.cluster.MachineConfig()
	c.exporter = stack.StartExporter(t, "--kubeconfig="+c.cluster.Kubeconfig, "--pacemaker.timeline", "--pacemaker.interval=100ms",
		"--pacemaker.timeout=1s", "--pacemaker.command=sh '"+stack.WriteFile(t, c.dir, "status.sh", statusScript)+"'")
	c.remediator = stack.StartRemediator(t, stack.RemediatorOptions{
		Kubeconfig: c.cluster.Kubeconfig, Config: churnConfig, Act: []string{"job", "cordon", "evict-duplicate"},
	})

	exporterBefore, remediatorBefore := c.footprints(*churnCycles / 4)
	exporterAfter, remediatorAfter := c.footprints(*churnCycles * 3 / 4)
	if created, err := c.remediator.Sum("outrigger_remediator_decisions_total", stack.Labels{"reason": "JobCreated"}); created < 5 {
		t.Errorf("the churn made %v Jobs: %v", created, err)
	}
	for program, seen := range map[string][2]footprint{"exporter": {exporterBefore, exporterAfter}, "remediator": {remediatorBefore, remediatorAfter}} {
		before, after := seen[0], seen[1]
		t.Logf("%s, over %d cycles: %+v became %+v", program, c.cycles, before, after)
		// An idle connection is two goroutines and a file.
		const connections = 2
		if after.goroutines > before.goroutines+2*connections || after.files > before.files+connections || after.descendants != 0 || after.series > before.series {
			t.Errorf("the %s has grown", program)
		}
		if *churnCycles >= 400 && after.heapGoal > 1.25*before.heapGoal {
			t.Errorf("the %s's heap has grown", program)
		}
	}
}
