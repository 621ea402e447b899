package collectors

import (
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// SBDName is the value of the collector label.
const SBDName Name = "sbd"

var (
	sbdCatalog = &metric.Catalog{Title: "SBD"}

	sbdReadable = sbdCatalog.Gauge("outrigger_sbd_device_readable",
		"Whether this node can read the configured device.", "device")
	sbdMajority = sbdCatalog.Gauge("outrigger_sbd_majority_readable",
		"Whether it can read more than half of them, which a fencing needs. Absent with no device.")
	sbdTimeout = sbdCatalog.Gauge("outrigger_sbd_device_timeout_seconds",
		"A timeout in the device's header: watchdog, allocate, loop or msgwait.", "device", "type")
	sbdWatchdog = sbdCatalog.Gauge("outrigger_sbd_watchdog_timeout_seconds",
		"The watchdog timeout in force: the devices' or, with none, SBD_WATCHDOG_TIMEOUT.")
	sbdHasWatchdog = sbdCatalog.Gauge("outrigger_sbd_watchdog_enabled",
		"0 if SBD's settings give it no watchdog, or /dev/null. Absent if they were not read.")
	sbdMessage = sbdCatalog.Gauge("outrigger_sbd_slot_message",
		"1 while a message waits in the node's slot: test, reset, off, exit or crashdump.", "device", "node", "message")
)

// SBD states the facts of one reading.
func SBD(s sbd.State) metric.Metrics {
	var out metric.Set
	readable := 0
	for _, d := range s.Disks {
		out.PutBool(sbdReadable, d.Timeouts != nil, d.Path)
		if d.Timeouts == nil {
			continue
		}
		readable++
		for kind, timeout := range map[string]time.Duration{
			"watchdog": d.Timeouts.Watchdog, "allocate": d.Timeouts.Allocate, "loop": d.Timeouts.Loop, "msgwait": d.Timeouts.MessageWait,
		} {
			out.Put(sbdTimeout, timeout.Seconds(), d.Path, kind)
		}
		for _, m := range d.Messages {
			out.Put(sbdMessage, 1, d.Path, m.Node, m.Kind)
		}
	}
	if len(s.Disks) > 0 {
		out.PutBool(sbdMajority, readable >= s.Needed())
	}
	if timeout := s.WatchdogTimeout(); timeout > 0 {
		out.Put(sbdWatchdog, timeout.Seconds())
	}
	return append(out.Metrics(), SBDSettings(s.Settings)...)
}

// SBDSettings states what needs no disk.
func SBDSettings(s sbd.Settings) metric.Metrics {
	if !s.Known {
		return nil
	}
	return sbdHasWatchdog.Of(metric.Bool(!s.NoWatchdog))
}
