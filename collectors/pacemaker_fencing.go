package collectors

import (
	"github.com/outrigger/outrigger/internal/metric"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

var (
	fencingCatalog = &metric.Catalog{Title: "Pacemaker: fencing"}

	fenceDevices = fencingCatalog.Gauge("outrigger_pacemaker_fence_devices",
		"Fence devices known to be able to fence the member. A self-fencing watchdog counts as one.", "node")
	fenceDevicesHealthy = fencingCatalog.Gauge("outrigger_pacemaker_fence_devices_healthy",
		"Those of them that are started, enabled and not failed, as are the others in their topology level.", "node")
	untargetedDevices = fencingCatalog.Gauge("outrigger_pacemaker_untargeted_fence_devices",
		"Fence devices whose targets are not known, by health: healthy or unhealthy. Zeros are left out.", "health")
	lastFence = fencingCatalog.Gauge("outrigger_pacemaker_last_fence_timestamp_seconds",
		"When the node was last fenced with this status, success or failed.", "target", "status")
	fenceEvents = fencingCatalog.Gauge("outrigger_pacemaker_fence_events",
		"Fencings that Pacemaker still lists, by status: success, failed or pending.", "target", "status")
	fenceHistorySuccess = fencingCatalog.Gauge("outrigger_pacemaker_fence_history_success",
		"0 when crm_mon says that it could not fetch the fence history.")
	fenceTimeout = fencingCatalog.Gauge("outrigger_pacemaker_fence_timeout_seconds",
		"How long Pacemaker waits for a fencing.")
)

func putFencing(out *metric.Set, c pacemaker.Cluster) {
	devices := c.FenceDevices()
	for _, node := range c.Members() {
		f := c.FencingOf(node, devices)
		out.Put(fenceDevices, float64(len(f.Devices))+metric.Bool(f.Watchdog), node.Name)
		out.Put(fenceDevicesHealthy, float64(f.Usable)+metric.Bool(f.Watchdog), node.Name)
	}
	for _, d := range devices {
		switch {
		case d.TargetsKnown:
		case d.Healthy:
			out.Add(untargetedDevices, 1, "healthy")
		default:
			out.Add(untargetedDevices, 1, "unhealthy")
		}
	}
	for _, e := range c.FenceEvents {
		out.Add(fenceEvents, 1, e.Target, string(e.Status))
		if e.Status != pacemaker.FencePending {
			out.PutTime(lastFence, e.Completed, e.Target, string(e.Status))
		}
	}
	out.PutBool(fenceHistorySuccess, !c.FenceHistoryLost)
	if c.Options.FencingTimeout != nil {
		out.Put(fenceTimeout, c.Options.FencingTimeout.Seconds())
	}
}
