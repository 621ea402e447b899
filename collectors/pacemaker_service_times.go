package collectors

import (
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// These outlast an outage, so one that falls between two scrapes can still be timed.
var (
	serviceSince = serviceCatalog.Gauge("outrigger_pacemaker_service_since_timestamp_seconds",
		"When the oldest instance that serves began to. The task is start, promote, migrate_from, or probe if it was found running. A clone has no node.",
		"resource", "node", "task")
	serviceHalt = serviceCatalog.Gauge("outrigger_pacemaker_service_halt_timestamp_seconds",
		"When the service last had a stop, demote or failure on the node, for as long as Pacemaker remembers it.", "resource", "node", "task")
	fenceOrdered = fencingCatalog.Gauge("outrigger_pacemaker_fence_ordered_timestamp_seconds",
		"When the cluster last decided to fence the node, at the latest: the end of that fencing, less the device's fixed delay. An admin's order does not count.", "target")
)

func putServiceTimes(out *metric.Set, c pacemaker.Cluster, services []*pacemaker.Service) {
	for name, times := range c.ServiceTimes(services) {
		out.PutTime(serviceSince, times.Since.At, name, times.Since.Node, string(times.Since.Task))
		for _, halt := range times.Halts {
			out.PutTime(serviceHalt, halt.At, name, halt.Node, string(halt.Task))
		}
	}
	for node, at := range c.FencingOrders() {
		out.PutTime(fenceOrdered, at, node)
	}
}
