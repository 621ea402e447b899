package collectors

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/test/samples"
)

func TestWhichEventsAClusterIsJudgedBy(t *testing.T) {
	all := []*corev1.Node{node(t, "a", "master", "True", "old"), node(t, "w", "worker", "True", "old"), node(t, "b", "master", "True", "old")}
	for _, c := range []struct {
		ready    []string
		topology nodes.Topology
		want     string
	}{
		{[]string{"a"}, "", "map[drain:[a]] [loss]"},
		{[]string{"a", "w"}, nodes.SingleReplica, "map[drain:[]] [loss drain]"},
		{[]string{"a"}, nodes.DualReplica, "map[drain:[a] loss:[a]] []"},
		{[]string{"a", "w", "b"}, nodes.DualReplica, "map[drain:[a w b] fenced_loss:[a b] loss:[a w b]] []"},
		{[]string{"a", "w", "b"}, nodes.HighlyAvailableArbiter, "map[drain:[a w b] loss:[a w b]] []"},
	} {
		if got := fmt.Sprint(eventsOf(all[:len(c.ready)], c.ready, c.topology)); got != c.want {
			t.Errorf("%v of %q: got %s, want %s", c.ready, c.topology, got, c.want)
		}
	}
}

func TestNodeFactsOfTheForecast(t *testing.T) {
	objects := forecast.Objects{Nodes: []*corev1.Node{node(t, "a", "master", "True", "old"), node(t, "b", "master", "True", "old"), node(t, "w", "worker", "Unknown", "old")}}
	objects.Nodes[1].Spec.Unschedulable = true
	facts := func() metric.Metrics {
		var out metric.Set
		putNodeFacts(&out, objects, "")
		return out.Metrics()
	}
	samples.Of(t, facts()).Expect(t,
		`no workload_forecast_node_away{node="a"}`, `workload_forecast_node_away{node="b"} 1`, `workload_forecast_node_away{node="w"} 1`, `no workload_etcd_needs_node`)
	for _, name := range []string{"a", "b"} {
		objects.Pods = append(objects.Pods, object[corev1.Pod](t, `{metadata: {namespace: kube-system, name: etcd-%s}, spec: {nodeName: %[1]s}}`, name))
	}
	samples.Of(t, facts()).Expect(t, `workload_etcd_needs_node{node="a"} 1`, `workload_etcd_needs_node{node="b"} 1`)
}
