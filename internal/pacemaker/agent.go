package pacemaker

import (
	"regexp"
	"slices"
	"strings"
)

// Agent names a resource agent as class[:provider]:type.
type Agent string

// Type returns the agent's last segment.
func (a Agent) Type() string { return string(a[strings.LastIndexByte(string(a), ':')+1:]) }

func (a Agent) class() string { return strings.Split(string(a), ":")[0] }

func (a Agent) provider() string {
	if parts := strings.Split(string(a), ":"); len(parts) == 3 {
		return parts[1]
	}
	return ""
}

// IsConnection reports whether the agent is Pacemaker's own link to a remote or guest node.
func (a Agent) IsConnection() bool { return a == "ocf:pacemaker:remote" }

// IsFenceDevice reports whether the agent fences nodes.
func (a Agent) IsFenceDevice() bool { return strings.HasPrefix(string(a), "stonith:") }

// No agent's metadata says what follows, and a verdict must not depend on which agents are installed beside its reader.

func (a Agent) fencesWith(types ...string) bool {
	return a.IsFenceDevice() && slices.Contains(types, a.Type())
}

// IsSBD reports whether the agent fences through SBD's shared disks, which have a slot for every member.
func (a Agent) IsSBD() bool { return a.fencesWith("fence_sbd", "external/sbd") }

// IsWatchdog is for the agent that fences nothing. Its targets are the nodes that watchdog fencing is limited to.
func (a Agent) IsWatchdog() bool { return a.fencesWith("fence_watchdog") }

// AwaitsCrash reports whether the agent succeeds only for a node that is saving a crash dump.
func (a Agent) AwaitsCrash() bool { return a.fencesWith("fence_kdump", "external/kdumpcheck") }

// IsHeuristic reports whether the agent only decides whether the rest of its level may run.
func (a Agent) IsHeuristic() bool { return strings.HasPrefix(string(a), "stonith:fence_heuristics_") }

// ReservesDisks reports whether the agent takes away its target's SCSI reservations.
func (a Agent) ReservesDisks() bool { return a.fencesWith("fence_scsi", "fence_mpath") }

func (a Agent) isForTests() bool { return a.fencesWith("fence_dummy", "null") }

func (a Agent) logsInToTarget() bool { return a.fencesWith("ssh", "external/ssh", "fence_ssh") }

var bmcAgent = regexp.MustCompile(`\Astonith:(external/ipmi|fence_(alom|amt|amt_ws|drac|idrac|ilo\d?(_ssh)?|ilo_mp|imm|ipmilan|ipmilanplus|redfish|rsa|rsb))\z`)

// IsBMC reports whether the agent switches the one machine at its address, whichever node it is asked to fence.
func (a Agent) IsBMC() bool { return bmcAgent.MatchString(string(a)) }
