package collectors

import (
	"strconv"

	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// CorosyncName is the value of the collector label.
const CorosyncName Name = "corosync"

var (
	corosyncCatalog = &metric.Catalog{Title: "Corosync"}

	corosyncQuorate = corosyncCatalog.Gauge("outrigger_corosync_quorate",
		"Whether this node's partition has quorum.")
	corosyncVotes = corosyncCatalog.Gauge("outrigger_corosync_votes",
		"Votes by type: expected with everything up, the total that is cast, and needed for quorum.", "type")
	corosyncMemberVotes = corosyncCatalog.Gauge("outrigger_corosync_member_votes",
		"The votes of each member of this partition.", "node")
	corosyncJoins = corosyncCatalog.Counter("outrigger_corosync_member_joins_total",
		"How often the member has joined since this node's Corosync started.", "node")
	corosyncOption = corosyncCatalog.Gauge("outrigger_corosync_option_enabled",
		"Whether two_node, wait_for_all, last_man_standing or auto_tie_breaker is in force.", "option")
	corosyncWithout = corosyncCatalog.Gauge("outrigger_corosync_quorate_without",
		"Whether the other members would keep quorum if this one were lost.", "node")
	corosyncDeviceStatus = corosyncCatalog.Gauge("outrigger_corosync_quorum_device_status",
		"0 or 1 for each of registered and alive, which are about this node's corosync-qdevice, and voting. Absent with no device.", "status")
	corosyncDeviceVotes = corosyncCatalog.Gauge("outrigger_corosync_quorum_device_votes",
		"The votes that the quorum device casts for this node.")
	corosyncDeviceWait = corosyncCatalog.Gauge("outrigger_corosync_quorum_device_sync_timeout_seconds",
		"The longest that the quorum device may take to vote after a change of membership. Absent unless Corosync's settings were read.")
	corosyncLink = corosyncCatalog.Gauge("outrigger_corosync_link_connected",
		"Whether the link from this node to that one is up. It takes Corosync 3 with knet, or Corosync 2, whose rings are sound or faulty as a whole.", "node", "link")
	corosyncLatency = corosyncCatalog.Gauge("outrigger_corosync_link_latency_seconds",
		"The link's average latency, as knet measures it. Absent while it is down.", "node", "link")
	corosyncDowns = corosyncCatalog.Counter("outrigger_corosync_link_downs_total",
		"How often the link has gone down since this node's Corosync started.", "node", "link")
)

// Corosync states the facts of one reading.
func Corosync(s *corosync.State) metric.Metrics {
	var out metric.Set
	for _, l := range s.Links {
		number := strconv.Itoa(l.Number)
		if out.PutBool(corosyncLink, l.Connected, l.Peer, number); !l.Measured {
			continue
		}
		out.Put(corosyncDowns, float64(l.Downs), l.Peer, number)
		if l.Connected {
			out.Put(corosyncLatency, l.Latency.Seconds(), l.Peer, number)
		}
	}
	if s.Setup != nil && s.Setup.SyncTimeout > 0 {
		out.Put(corosyncDeviceWait, s.Setup.SyncTimeout.Seconds())
	}
	if len(s.Members) == 0 {
		return out.Metrics()
	}
	out.PutBool(corosyncQuorate, s.Quorate)
	for kind, votes := range map[string]int{"expected": s.Expected, "total": s.Total, "needed": s.Needed} {
		out.Put(corosyncVotes, float64(votes), kind)
	}
	for option, enabled := range map[string]bool{
		"two_node": s.Flags.TwoNode, "wait_for_all": s.Flags.WaitForAll,
		"last_man_standing": s.Flags.LastManStanding, "auto_tie_breaker": s.Flags.AutoTieBreaker,
	} {
		out.PutBool(corosyncOption, enabled, option)
	}
	for _, m := range s.Members {
		out.Put(corosyncMemberVotes, float64(m.Votes), m.Name)
		out.PutBool(corosyncWithout, s.QuorateWithout(m), m.Name)
		if m.Joins > 0 {
			out.Put(corosyncJoins, float64(m.Joins), m.Name)
		}
	}
	if d := s.Device; d != nil {
		out.Put(corosyncDeviceVotes, float64(d.Votes))
		for status, holds := range map[string]bool{"registered": d.Registered, "alive": d.Alive, "voting": d.Voting} {
			out.PutBool(corosyncDeviceStatus, holds, status)
		}
	}
	return out.Metrics()
}
