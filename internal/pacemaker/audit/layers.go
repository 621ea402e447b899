package audit

import (
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
)

// anySBD also asks whether SBD runs: its package leaves a settings file on nodes that do not use it.
func (c cluster) anySBD(test func(sbd.State) bool) bool {
	runs := slices.ContainsFunc(c.devices, func(d pacemaker.FenceDevice) bool { return d.Agent.IsSBD() })
	if c.Config.RunsSBD != nil {
		runs = *c.Config.RunsSBD
	}
	return runs && slices.ContainsFunc(c.SBD, func(s sbd.State) bool { return s.Known && test(s) })
}

func sbdSingleDisk(c cluster) []finding {
	return ofCluster(c.anySBD(func(s sbd.State) bool { return len(s.Disks) == 1 && s.IgnoresPacemaker }), "ignores_pacemaker")
}

// quickBoot is the time within which a virtual machine may well be back.
const quickBoot = time.Minute

func sbdEarlyStart(c cluster) []finding {
	return ofCluster(c.anySBD(func(s sbd.State) bool { return s.MessageWait() >= quickBoot && !s.DelaysStart && !s.StartsOnlyClean }), "no_delay")
}

func quorumPolicy(c cluster) []finding {
	found := ofCluster(c.Corosync != nil && c.Corosync.TwoNodeWithDevice, "two_node_with_device")
	keepsQuorum := c.twoNode() || c.Corosync == nil && len(c.members) <= 2
	for _, r := range c.Config.Resources {
		if r.Agent.Type() == "controld" && !r.Disabled && c.Config.NoQuorumPolicy != "freeze" && !keepsQuorum {
			found = append(found, finding{cause: "dlm", object: r.ID})
		}
	}
	return found
}

func singleLink(c cluster) []finding {
	return ofCluster(c.Corosync != nil && c.Corosync.Links == 1 && len(c.Corosync.Nodes) > 1, "one_link")
}

func shutdownLock(c cluster) []finding { return ofCluster(c.Config.ShutdownLock, "enabled") }
