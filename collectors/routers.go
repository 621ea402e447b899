package collectors

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	routersCatalog = &metric.Catalog{Title: "Routers"}

	routerPods = routersCatalog.Gauge("outrigger_router_pods",
		"Live router pods: scheduled, not terminating, not finished.", "ingresscontroller", "node")
	routerNodes = routersCatalog.Gauge("outrigger_router_nodes",
		"Nodes that run a live pod of the controller.", "ingresscontroller")
	routerSpareNode = routersCatalog.Gauge("outrigger_router_spare_node_available",
		"Whether a node that runs none of the controller's pods could take one, room aside.", "ingresscontroller")
	routerDuplicates = routersCatalog.Gauge("outrigger_router_duplicate_pods",
		"Pods beyond the first among those that count: Ready for 30 s, or for 10 minutes when generations differ. Zeros are left out.",
		"ingresscontroller", "node")
	routerMovable = routersCatalog.Gauge("outrigger_router_duplicate_movable",
		"Whether moving a duplicate to another node would spread the pods more evenly, room aside. Only for nodes with duplicates.",
		"ingresscontroller", "node")
	routerControllers = routersCatalog.Gauge("outrigger_router_controllers",
		"Ingress controllers.")
	routersWanted = routersCatalog.Gauge("outrigger_router_pods_wanted",
		"Pods that the controller's Deployment or DaemonSet asks for. Where none is known, its live pods.", "ingresscontroller")
	routersReady = routersCatalog.Gauge("outrigger_router_pods_ready",
		"Live pods that are Ready.", "ingresscontroller")
	routersWaiting = routersCatalog.Gauge("outrigger_router_pods_waiting",
		"Pods that have waited 5 minutes, in which no rollout moved on, for: creation, node, readiness. Zeros are left out.", "ingresscontroller", "cause")
	routersRelapsed = routersCatalog.Gauge("outrigger_router_pods_relapsed",
		"Pods on a node that are 5 minutes old and not Ready, for however short a time. Zeros are left out.", "ingresscontroller")
)

// Routers states where each ingress controller's pods are.
func Routers(controllers map[string]workloads.Controller, nodes []*corev1.Node, now time.Time) metric.Metrics {
	var out metric.Set
	index := workloads.IndexNodes(nodes)
	for name, controller := range controllers {
		placed := controller.ByNode()
		out.Put(routerNodes, float64(len(placed)), name)
		out.PutBool(routerSpareNode, controller.HasSpareNode(index), name)
		for node, pods := range placed {
			out.Put(routerPods, float64(len(pods)), name, node)
			surplus, oldest := pods.Duplicates(now)
			if surplus == 0 {
				continue
			}
			out.Put(routerDuplicates, float64(surplus), name, node)
			out.Put(routerMovable, 0, name, node)
			for range controller.Destinations(oldest, index) {
				out.Put(routerMovable, 1, name, node)
				break
			}
		}
	}
	return out.Metrics()
}

// RouterHealth states whether each controller has the routers that it wants. Demands is nil if they are not known.
func RouterHealth(controllers map[string]workloads.Controller, demands map[string]workloads.Demand, now time.Time) metric.Metrics {
	var out metric.Set
	all, known := map[string]workloads.Demand{}, demands != nil
	for name, controller := range controllers {
		all[name], known = workloads.Demand{Pods: len(controller)}, known || len(controller) > 0
	}
	maps.Copy(all, demands)
	if known {
		out.Put(routerControllers, float64(len(all)))
	}
	for name, demand := range all {
		h := controllers[name].Health(demand, now)
		out.Put(routersWanted, float64(demand.Pods), name)
		out.Put(routersReady, float64(h.Ready), name)
		if demand.Pods == 0 {
			continue
		}
		for awaited, count := range h.Waiting {
			out.Put(routersWaiting, float64(count), name, string(awaited))
		}
		if h.Relapsed > 0 {
			out.Put(routersRelapsed, float64(h.Relapsed), name)
		}
	}
	return out.Metrics()
}
