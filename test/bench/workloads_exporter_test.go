package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/stack"
)

// kube-state-metrics has no CSIDrivers and no CSINodes.
const workloadKinds = "nodes,namespaces,pods,replicasets,deployments,statefulsets,poddisruptionbudgets,persistentvolumeclaims,persistentvolumes," +
	"services,mutatingwebhookconfigurations,validatingwebhookconfigurations"

// BenchmarkWorkloadExporter runs the exporter and kube-state-metrics on one busy cluster.
func BenchmarkWorkloadExporter(b *testing.B) {
	installTools(b, "kubernetes")
	peerPath, ourPath := installPeer(b, "kube-state-metrics"), stack.Binary(b, "exporter")
	for _, n := range []struct{ nodes, pods int }{{3, 300}, {500, 15_000}} {
		b.Run(fmt.Sprintf("%dx%d", n.nodes, n.pods), func(b *testing.B) {
			c := stack.StartCluster(b, stack.ClusterOptions{Etcd: installPeer(b, "etcd3.7"), APIServerArgs: []string{untainted}})
			objects := newApplications(n.nodes, n.pods)
			create(b, c, objects)
			serving := forecast.New(objects).Serving()
			withAndWithoutStreaming(c, func(streaming bool) {
				ours := exporterOf(b, c, ourPath, func(p page) bool { return p.has(fmt.Sprint("outrigger_workloads ", serving)) })
				peer := kubeStateMetricsOf(b, c, peerPath, func(p page) bool {
					return p.count("kube_pod_info{") == n.pods && p.count("kube_replicaset_created{") == len(objects.ReplicaSets)
				}, "--resources="+workloadKinds)
				heading(fmt.Sprintf("%d nodes and %d pods, against kube-state-metrics; streaming lists: %t", n.nodes, n.pods, streaming))
				compareOnWorkloads(b, c, objects, ours, peer, streaming)
			})
		})
	}
}

// create stores the objects. No controller runs, so they stay as they are.
func create(b *testing.B, c *stack.Cluster, objects forecast.Objects) {
	for name, value := range priorities {
		if name != "" && !strings.HasPrefix(name, "system-") {
			c.Kubectl("create", "priorityclass", name, fmt.Sprint("--value=", value))
		}
	}
	for _, namespace := range objects.Namespaces {
		c.AddNamespace(namespace.Name)
	}
	objects.Namespaces = nil
	for _, kind := range kindsOf(objects) {
		writeEach(b, len(kind.objects), func(i int) error {
			object := kind.objects[i]
			created, err := c.Needed(kind.need, object.GetNamespace()).Create(b.Context(), object, metav1.CreateOptions{FieldManager: "controller"})
			if pod, is := created.(*corev1.Pod); is && err == nil {
				pod.Status = object.(*corev1.Pod).Status
				err = c.REST.Put().UseProtobufAsDefault().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("status").
					Param("fieldManager", "kubelet").Body(pod).Do(b.Context()).Error()
			}
			return err
		})
	}
}

func compareOnWorkloads(b *testing.B, c *stack.Cluster, objects forecast.Objects, ours, peer *contender, streaming bool) {
	peer.start(b)
	for range 4 {
		peer.mustScrape(b)
	}
	peerSeries := peer.mustScrape(b).series()
	peer.stop(b)

	ours.start(b)
	atRest := memoryOf(b, ours.process.PID()).peak
	// Neither kind of list changes what follows it, so that is measured once.
	if streaming {
		quiet, _ := whilePodsChange(b, c, objects.Pods, ours, "annotations")
		limit("forecasts in a minute in which only annotations change", quiet, 0)
		busy, cpu := whilePodsChange(b, c, objects.Pods, ours, "labels")
		detail("forecasts in a minute in which labels change", busy)
		detail("CPU in that minute", cpu)
	}
	series := ours.mustScrape(b).series()
	ours.stop(b)
	if len(objects.Pods) > 1000 {
		ratio("peak RSS", slices.Max(ours.peaks), slices.Max(peer.peaks), 0.5)
	} else {
		detail("peak RSS", slices.Max(ours.peaks), slices.Max(peer.peaks))
	}
	detail("the same at the first forecast", atRest)
	detail("series", series, peerSeries)
	detail("first complete scrape", median(ours.starts), median(peer.starts))
}

var workloadRuns = regexp.MustCompile(`\noutrigger_collector_runs_total{collector="workloads"} (\d+)`)

// whilePodsChange changes the annotations or the labels of 20 pods a second for a minute, and returns what that cost the exporter.
func whilePodsChange(b *testing.B, c *stack.Cluster, pods []*corev1.Pod, ours *contender, field string) (forecasts int, cpu time.Duration) {
	runs := func() int {
		found := workloadRuns.FindSubmatch(ours.mustScrape(b).text)
		if found == nil {
			b.Fatal("the workloads collector has failed")
		}
		n, err := strconv.Atoi(string(found[1]))
		stack.Must(b, err)
		return n
	}
	forecasts, cpu = runs(), cpuTime(b, ours.process.PID())
	tick := time.Tick(time.Second / 20)
	for i, began := 0, time.Now(); time.Since(began) < idleTime; i++ {
		pod, patch := pods[i*13%len(pods)], fmt.Appendf(nil, `{"metadata": {%q: {"example.com/round": "%d"}}}`, field, i)
		_, err := c.Pods(pod.Namespace).Patch(b.Context(), pod.Name, types.MergePatchType, patch, metav1.PatchOptions{})
		stack.Must(b, err)
		<-tick
	}
	return runs() - forecasts, cpuTime(b, ours.process.PID()) - cpu
}
