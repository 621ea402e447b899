package collectors

import (
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	fencingProblem = problemCatalog.Gauge("outrigger_pacemaker_fencing_problem",
		"1 for switched_off; for a member, no_device that might fence it; device_down while another serves, with no node if its targets are unknown; or stranded, when a device is banned from the node and every node that may use it is away.",
		"node", "problem")
	fencingFlaw = problemCatalog.Gauge("outrigger_pacemaker_fencing_flaw",
		"1 for a member whose device runs, and would not fence it: needs_crash, heuristic_only, test_agent, needs_login, shared_address, fails_on_peers or no_watchdog.",
		"node", "cause", "device")
	fencingProven = problemCatalog.Gauge("outrigger_pacemaker_fencing_proven",
		"Whether fencing is on and something is known to be able to fence each member.")
	fencingNeeds = problemCatalog.Gauge("outrigger_pacemaker_fencing_needs",
		"1 where the member cannot be fenced without something that Pacemaker does not see: sbd_disks, its own watchdog, or a third_vote for two nodes with only a watchdog.",
		"node", "means")
)

// Design states what a configuration with no status shows of a failover.
func Design(designed pacemaker.Cluster) metric.Metrics {
	var out metric.Set
	p := problems{Cluster: designed, out: &out}
	out.Put(pacemakerInfo, 1, string(pacemaker.Generic), designed.Options.NoQuorumPolicy)
	out.Put(members, float64(len(designed.Members())))
	p.putIf(len(designed.Members()) == 1, clusterProblem, "single_member")
	putSBDSettings(&out, designed, designed.FenceDevices())
	p.putFencing()
	return out.Metrics()
}

func (p problems) putFencing() {
	enabled, devices := p.Options.FencingEnabled, p.FenceDevices()
	switchedOff := enabled != nil && !*enabled
	p.putIf(switchedOff, fencingProblem, "", "switched_off")
	proven := enabled != nil && *enabled
	for _, node := range p.Members() {
		f := p.FencingOf(node, devices)
		proven = proven && f.Available()
		// Only the configuration shows a watchdog, and the two-node profile has none.
		unseenWatchdog := p.Config == nil && !p.twoNode && !slices.ContainsFunc(devices, func(d pacemaker.FenceDevice) bool { return !d.TargetsKnown }) &&
			len(f.Devices) == 0
		p.putIf(f.Flaw != "" && !switchedOff, fencingFlaw, node.Name, string(f.Flaw), f.Culprit)
		p.putIf(!f.Available() && f.Flaw == "" && !f.Untargeted && !unseenWatchdog, fencingProblem, node.Name, "no_device")
		p.putIf(f.Available() && f.Usable < len(f.Devices), fencingProblem, node.Name, "device_down")
		p.putIf(f.NeedsSBDDisks() && !f.Untargeted, fencingNeeds, node.Name, "sbd_disks")
		p.putIf(f.NeedsWatchdog(), fencingNeeds, node.Name, "watchdog")
		// A watchdog resets the node that loses quorum, and of two either both keep it or neither does.
		p.putIf(f.NeedsWatchdog() && len(p.Members()) == 2, fencingNeeds, node.Name, "third_vote")
	}
	p.out.PutBool(fencingProven, proven)
	for _, d := range devices {
		p.putIf(!d.TargetsKnown && !d.Healthy, fencingProblem, "", "device_down")
		p.putStranded(d)
	}
}

// putStranded is for a device that is kept off the node that it fences, and so has nowhere to run while the peer is away.
func (p problems) putStranded(d pacemaker.FenceDevice) {
	present := func(name string) bool {
		node, _ := p.Node(name)
		return !away(node)
	}
	if !slices.ContainsFunc(p.Members(), away) || len(d.Users) == 0 || slices.ContainsFunc(d.Users, present) {
		return
	}
	for _, ban := range p.Bans {
		p.putIf(ban.Resource == d.ID && present(ban.Node), fencingProblem, ban.Node, "stranded")
	}
}
