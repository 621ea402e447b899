package collectors

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/metric"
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
)

// Routers states where each ingress controller's pods are.
func Routers(controllers map[string]cluster.Controller, nodes []*corev1.Node, now time.Time) metric.Metrics {
	var out metric.Set
	index := cluster.IndexNodes(nodes)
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
