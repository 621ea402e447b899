package collectors

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

const (
	maxNamedWorkloads = 100
	// maxNamedNodes is for each workload and event. One budget can block the drain of every node.
	maxNamedNodes = 5
	maxQuietNodes = 100
)

var (
	workloadsCatalog = &metric.Catalog{Title: "Workloads"}

	servingWorkloads = workloadsCatalog.Gauge("outrigger_workloads",
		"Workloads that have a Ready pod. DaemonSets, static pods and pods that run to completion are none.")
	workloadDown = workloadsCatalog.Gauge("outrigger_workload_down",
		"1 for a workload that has pods and no Ready one, unless it is accepted as node-local. The node, if any, is the lost one with which it stopped. At most 100 are given.",
		"workload", "node")
	forecastNodes = workloadsCatalog.Gauge("outrigger_workload_forecast_nodes",
		"Ready nodes for which the event was forecast: loss, drain, or fenced_loss, a loss in a pair that the out-of-service taint follows. "+
			"Where medik8s would set that taint, loss allows for it.", "event")
	forecastExempt = workloadsCatalog.Gauge("outrigger_workload_forecast_exempt",
		"1 for an event that this cluster is not judged by: the loss of its single node, or a drain that OpenShift skips.", "event")
	nodeAway = workloadsCatalog.Gauge("outrigger_workload_forecast_node_away",
		"1 for a node that is cordoned or not Ready, and so can take no pod.", "node")
	etcdNeedsNode = workloadsCatalog.Gauge("outrigger_workload_etcd_needs_node",
		"1 for each of two control-plane nodes on which only kubeadm's static pods show that etcd runs.", "node")
	forecastWorkloads = workloadsCatalog.Gauge("outrigger_workload_forecast_workloads",
		"Workloads with this outcome on some node: blocks the drain, stops until a person acts, is unjudged, waits for the drained node, is accepted as node-local, or returns by itself.",
		"event", "outcome")
	forecastNodeWorkloads = workloadsCatalog.Gauge("outrigger_workload_forecast_node_workloads",
		"The same for one node. Zeros are left out, but for stops. Above 100 nodes, only blocks, stops and unjudged are given, and no zeros.",
		"event", "node", "outcome")
	forecastOutcome = workloadsCatalog.Gauge("outrigger_workload_forecast_outcome",
		"1 for what the event would do to a workload. It is not certain if it depends on what the scheduler chooses. Given for the 100 worst workloads, on at most 5 nodes each.",
		"event", "node", "workload", "outcome", "cause", "object", "budget", "certain")
	forecastReturn = workloadsCatalog.Gauge("outrigger_workload_forecast_return_seconds",
		"About how long after the loss the first pod of such a workload starts again, by the controller manager's defaults.", "event", "node", "workload")
)

// eventsOf lists the Ready nodes for each event, and the events that do not apply to the cluster.
func eventsOf(all []*corev1.Node, ready []string, topology nodes.Topology) (events map[forecast.Event][]string, exempt []forecast.Event) {
	switch {
	case topology == nodes.SingleReplica || nodes.SingleNode(all, topology) != nil:
		return map[forecast.Event][]string{forecast.Drain: nil}, []forecast.Event{forecast.Loss, forecast.Drain}
	case len(all) == 1 && topology == "":
		return map[forecast.Event][]string{forecast.Drain: ready}, []forecast.Event{forecast.Loss}
	}
	events = map[forecast.Event][]string{forecast.Drain: ready, forecast.Loss: ready}
	// Whether Pacemaker taints a node of a pair is for its own exporter to say, so the rules get both answers.
	if pair := nodes.ControlPlane(all); len(pair) == 2 && (topology == nodes.DualReplica || topology == "") {
		events[forecast.FencedLoss] = slices.DeleteFunc(slices.Clone(ready), func(name string) bool { return name != pair[0].Name && name != pair[1].Name })
	}
	return events, nil
}

func putNodeFacts(out *metric.Set, objects forecast.Objects, topology nodes.Topology) {
	for _, node := range objects.Nodes {
		if node.Spec.Unschedulable || !nodes.NodeReady(node) {
			out.Put(nodeAway, 1, node.Name)
		}
	}
	if plane := nodes.PlaneOf(objects.Nodes, topology); plane.Presumed && len(plane.Members) == 2 && !plane.ShownBy(objects.Pods).Presumed {
		for _, node := range plane.Members {
			out.Put(etcdNeedsNode, 1, node.Name)
		}
	}
}

func (w *Workloads) metrics() metric.Metrics {
	var out metric.Set
	putNodeFacts(&out, w.Objects, w.topology)
	events, exempt := eventsOf(w.Objects.Nodes, w.Nodes(), w.topology)
	for _, event := range exempt {
		out.Put(forecastExempt, 1, string(event))
	}

	var all []nodeFinding
	out.Put(servingWorkloads, float64(w.Serving()))
	// A single node takes all with it at each reboot, the exporter included.
	if !slices.Contains(exempt, forecast.Loss) {
		outages := w.Outages()
		for _, o := range outages[:min(len(outages), maxNamedWorkloads)] {
			out.Put(workloadDown, 1, o.Workload, o.Node)
		}
	}
	for event, names := range events {
		out.Put(forecastNodes, float64(len(names)), string(event))
		for _, outcome := range forecast.Outcomes() {
			out.Put(forecastWorkloads, 0, string(event), string(outcome))
		}
		few := len(names) <= maxQuietNodes
		for _, node := range names {
			if few {
				out.Add(forecastNodeWorkloads, 0, string(event), node, string(forecast.Stops))
			}
			played := event
			if event == forecast.Loss {
				played = w.Loss(node)
			}
			for _, f := range w.Forecast(played, node) {
				if all = append(all, nodeFinding{event, node, f}); few || f.Outcome.Compare(forecast.Unjudged) <= 0 {
					out.Add(forecastNodeWorkloads, 1, string(event), node, string(f.Outcome))
				}
			}
		}
	}
	putFindings(&out, all)
	return out.Metrics()
}

type nodeFinding struct {
	event forecast.Event
	node  string
	forecast.Finding
}

func putFindings(out *metric.Set, all []nodeFinding) {
	slices.SortFunc(all, func(a, b nodeFinding) int {
		return cmp.Or(a.Outcome.Compare(b.Outcome), cmp.Compare(metric.Bool(a.Possible), metric.Bool(b.Possible)),
			strings.Compare(a.Workload, b.Workload), strings.Compare(a.node, b.node))
	})
	type key struct {
		event    forecast.Event
		workload string
		outcome  forecast.Outcome
	}
	counted, named, nodesNamed := map[key]bool{}, map[string]bool{}, map[key]int{}
	for _, f := range all {
		event := string(f.event)
		if each := (key{f.event, f.Workload, f.Outcome}); !counted[each] {
			counted[each] = true
			out.Add(forecastWorkloads, 1, event, string(f.Outcome))
		}
		each := key{event: f.event, workload: f.Workload}
		if !named[f.Workload] && len(named) == maxNamedWorkloads || nodesNamed[each] == maxNamedNodes {
			continue
		}
		named[f.Workload] = true
		nodesNamed[each]++
		out.Put(forecastOutcome, 1, event, f.node, f.Workload, string(f.Outcome), string(f.Cause), f.Object, f.Budget, strconv.FormatBool(!f.Possible))
		if f.After > 0 {
			out.Put(forecastReturn, f.After.Seconds(), event, f.node, f.Workload)
		}
	}
}
