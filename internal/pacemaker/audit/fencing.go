package audit

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

func (c cluster) isPair() bool { return len(c.members) == 2 }

func (c cluster) twoNode() bool { return c.Corosync != nil && c.Corosync.Flags.TwoNode }

func (c cluster) ignoresQuorum() bool { return c.Config.NoQuorumPolicy == "ignore" }

// firstDevices are those that Pacemaker may begin with to fence the member. Where no device names it, that is any whose targets are unknown.
func (c cluster) firstDevices(member int) (choices [][]pacemaker.FenceDevice) {
	for _, w := range c.ways[member] {
		if w.Level == c.ways[member][0].Level {
			choices = append(choices, w.Devices)
		}
	}
	for _, d := range c.devices {
		if len(c.ways[member]) == 0 && !d.TargetsKnown && !d.Agent.AwaitsCrash() {
			choices = append(choices, []pacemaker.FenceDevice{d})
		}
	}
	return choices
}

func fenceRace(c cluster) []finding {
	bothCarryOn := c.twoNode() || c.ignoresQuorum()
	// The instances of a plain clone add alike to both nodes' priority.
	ranked := slices.ContainsFunc(c.Config.Resources, func(r pacemaker.Resource) bool { return r.Priority != 0 && !r.Disabled && (!r.Cloned || r.Promotable) })
	if !c.isPair() || len(c.ways) == 0 || !bothCarryOn && c.Corosync != nil || c.Config.PriorityFencingDelay > 0 && ranked {
		return nil
	}
	waits := c.waits(0)
	if len(waits) == 0 || !slices.Equal(waits, c.waits(1)) {
		return nil
	}
	switch device := c.firstDevices(0)[0][0]; {
	case !bothCarryOn:
		return []finding{{"votes_unknown", Cluster, device.ID}}
	// Only here is a fixed delay sure to tell the nodes apart.
	case slices.Max(waits) == 0 && len(device.Targets) == 1 && len(c.firstDevices(0)) == 1:
		return []finding{{"no_delay", Cluster, device.ID}}
	default:
		return []finding{{"same_delay", Cluster, device.ID}}
	}
}

// waits lists the fixed delays after which the member may be fenced. It is empty where something else may pick the winner.
func (c cluster) waits(member int) (waits []time.Duration) {
	node := c.members[member].Name
	// The delay of a level that only waits for a crash dump holds up the next too.
	before := slices.DeleteFunc(slices.Clone(c.devices), func(d pacemaker.FenceDevice) bool {
		return !d.Agent.AwaitsCrash() || d.TargetsKnown && !slices.Contains(d.Targets, node)
	})
	for _, devices := range c.firstDevices(member) {
		var total time.Duration
		for _, d := range slices.Concat(before, devices) {
			// A single disk takes one reservation at a time.
			if d.UnevenDelay || d.Agent.IsHeuristic() || d.Agent.ReservesDisks() && d.Disks == 1 {
				return nil
			}
			total += d.Delay(node)
		}
		waits = append(waits, total)
	}
	slices.Sort(waits)
	// Devices whose targets are unknown may well be one for each node.
	if waits = slices.Compact(waits); len(waits) > 1 && len(c.ways[member]) == 0 {
		return nil
	}
	return waits
}

func fenceLoop(c cluster) []finding {
	reboots := false
	for member := range c.ways {
		for _, d := range slices.Concat(c.firstDevices(member)...) {
			staysOut := d.Agent.IsSBD() && len(c.SBD) > 0 && c.SBD[0].StartsOnlyClean
			reboots = reboots || !d.LeavesOff && !staysOut && !d.Agent.IsHeuristic()
		}
	}
	if c.ignoresQuorum() {
		return ofCluster(reboots && c.isPair(), "ignores_quorum")
	}
	return ofCluster(reboots && c.twoNode() && !c.Corosync.Flags.WaitForAll, "no_wait_for_all")
}

func fenceUnconfirmed(c cluster) (found []finding) {
	for _, d := range c.devices {
		// In a level of several devices, Pacemaker turns a reboot into off and on.
		inLevel, alone := false, false
		for _, level := range c.Config.Levels {
			if slices.Contains(level.Devices, d.ID) {
				inLevel, alone = true, alone || len(level.Devices) == 1
			}
		}
		if d.Agent.IsBMC() && cmp.Or(d.Method, c.metadata(d.Agent).Method) == "cycle" && !d.LeavesOff && (alone || !inLevel) {
			found = append(found, finding{cause: "cycle", object: d.ID})
		}
	}
	return found
}

func fenceTimeout(c cluster) (found []finding) {
	for _, d := range c.devices {
		agent := c.metadata(d.Agent)
		needs := d.AgentDelay + *cmp.Or(d.PowerTimeout, &agent.PowerTimeout) + *cmp.Or(d.PowerWait, &agent.PowerWait)
		// SBD's wait is on its disks, and the rules judge it.
		if needs > d.Timeout && !d.Agent.IsSBD() && !d.Agent.IsWatchdog() {
			found = append(found, finding{d.TimeoutOption, d.ID, seconds(max(2*needs, time.Minute))})
		}
	}
	return found
}

func seconds(d time.Duration) string { return fmt.Sprint(int64(d.Round(time.Second).Seconds()), "s") }

func startBeforeFencing(c cluster) []finding {
	if !c.Config.FencingEnabled {
		return nil
	}
	found := ofCluster(!c.Config.StartupFencing, "startup_fencing")
	for _, r := range c.Config.Resources {
		if (r.Requires == "nothing" || r.Requires == "quorum") && !r.Disabled && writesSharedStorage(r) {
			found = append(found, finding{cause: "requires", object: r.ID})
		}
	}
	return found
}
