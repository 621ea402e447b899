package collectors

import (
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	fencingCatalog = &metric.Catalog{Title: "Pacemaker: fencing"}

	fenceDevices = fencingCatalog.Gauge("outrigger_pacemaker_fence_devices",
		"Fence devices known to be able to fence the member. A self-fencing watchdog counts as one.", "node")
	fenceDevicesHealthy = fencingCatalog.Gauge("outrigger_pacemaker_fence_devices_healthy",
		"Those of them that work and that another member may use, as do the others in their topology level.", "node")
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
	sbdFenceTimeout = fencingCatalog.Gauge("outrigger_pacemaker_fence_sbd_timeout_seconds",
		"The same for a fencing through SBD's disks, where a device may have a timeout of its own. Absent with no such device, or if its agent raises the timeout itself.")
	watchdogFenceTimeout = fencingCatalog.Gauge("outrigger_pacemaker_fence_watchdog_timeout_seconds",
		"How long Pacemaker waits for a lost node's watchdog. Absent unless watchdog fencing is on, with a fixed time.")
	runsSBD = fencingCatalog.Gauge("outrigger_pacemaker_sbd_running",
		"Whether Pacemaker found SBD running, which it notes as have-watchdog. Absent unless the configuration says.")
	taintsFenced = fencingCatalog.Gauge("outrigger_pacemaker_taints_fenced_nodes",
		"1 if the CIB has two-node OpenShift's alert agent that gives a fenced node the out-of-service taint. Otherwise absent.")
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
	if c.Options.FencingTimeout > 0 {
		out.Put(fenceTimeout, c.Options.FencingTimeout.Seconds())
	}
	if c.Config != nil {
		putSBDSettings(out, c, devices)
		if c.Config.TaintsFenced {
			out.Put(taintsFenced, 1)
		}
	}
}

func putSBDSettings(out *metric.Set, c pacemaker.Cluster, devices []pacemaker.FenceDevice) {
	if c.Config.RunsSBD != nil {
		out.PutBool(runsSBD, *c.Config.RunsSBD)
	}
	if c.Config.Watchdog() && c.Config.WatchdogTimeout > 0 {
		out.Put(watchdogFenceTimeout, c.Config.WatchdogTimeout.Seconds())
	}
	var timeouts []time.Duration
	for _, d := range devices {
		if d.Agent.IsSBD() && d.Timeout > 0 && !d.RaisesTimeout {
			timeouts = append(timeouts, d.Timeout)
		}
	}
	if len(timeouts) > 0 {
		out.Put(sbdFenceTimeout, slices.Min(timeouts).Seconds())
	}
}
