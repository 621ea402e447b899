package audit

import (
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// No agent's metadata says what kind of thing it runs.
var (
	storageAgents = []string{"Filesystem", "LVM", "LVM-activate", "ZFS", "Raid1", "mdraid", "drbd", "controld", "lvmlockd", "clvm", "VirtualDomain", "Xen"}
	// Several nodes may mount these at once with no lock manager.
	servedFileSystems = []string{"nfs", "nfs4", "cifs", "smbfs", "ceph", "glusterfs", "tmpfs", "none"}
	addressAgents     = []string{"IPaddr", "IPaddr2", "IPv6addr", "aws-vpc-move-ip", "gcp-vpc-move-vip", "gcp-vpc-move-route"}
	// markerAgents act once or hold a place, and leave nothing that could die.
	markerAgents = []string{"Dummy", "Delay", "attribute", "MailTo", "SendArp", "WinPopup", "AudibleAlarm", "NodeUtilization", "nfsnotify", "portblock"}
)

func writesSharedStorage(r pacemaker.Resource) bool {
	return slices.Contains(storageAgents, r.Agent.Type()) && !slices.Contains(servedFileSystems, r.FileSystem)
}

// managed leaves out what the admin has stopped or taken over.
func (c cluster) managed() []pacemaker.Resource {
	return slices.DeleteFunc(slices.Clone(c.Config.Resources), func(r pacemaker.Resource) bool { return r.Disabled || r.Unmanaged })
}

func notMonitored(c cluster) (found []finding) {
	for _, r := range c.managed() {
		switch a := r.Agent; {
		// The sbd daemon watches its own disks, and the others have no device to ask.
		case a.IsSBD(), a.IsWatchdog(), a.AwaitsCrash(), a.IsHeuristic(), slices.Contains(markerAgents, a.Type()):
		case !r.Monitored && a.IsFenceDevice():
			found = append(found, finding{cause: "device", object: r.ID})
		case !r.Monitored:
			found = append(found, finding{cause: "service", object: r.ID})
		case r.Promotable && !r.MonitoredPromoted:
			found = append(found, finding{cause: "promoted", object: r.ID})
		}
	}
	return found
}

func shortStopTimeout(c cluster) (found []finding) {
	for _, r := range c.managed() {
		if advised := c.metadata(r.Agent).StopTimeout; r.StopTimeout < advised && !r.Agent.IsFenceDevice() {
			found = append(found, finding{"under_advice", r.ID, seconds(advised)})
		}
	}
	return found
}
