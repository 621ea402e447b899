package corosync

import (
	"cmp"
	"fmt"
	"time"
)

// Setup is how Corosync is configured, which its keys and corosync.conf say alike.
type Setup struct {
	// Nodes holds their names.
	Nodes []string
	// Links is the most addresses that a node has.
	Links int
	// Flags are those that take effect at a start.
	Flags Flags
	// SyncTimeout is the longest that the quorum device may take to vote. It is 0 with no device.
	SyncTimeout time.Duration
	// TwoNodeWithDevice means that both are set, with which Corosync does not start.
	TwoNodeWithDevice bool
}

// AsSetUp falls back on what the votes show, which says nothing of the links or of the device's timeout. It is nil with no votes either.
func (s *State) AsSetUp() *Setup {
	if s.Setup != nil || len(s.Members) == 0 {
		return s.Setup
	}
	return &Setup{Flags: s.Flags}
}

// setupOf is nil with no node list.
func setupOf(keys lookup) *Setup {
	const maxLinks, defaultSyncTimeout = 8, 30000
	s := &Setup{}
	for n := 0; ; n++ {
		node, links := fmt.Sprint("nodelist.node.", n, "."), 0
		for link := range maxLinks {
			if keys[fmt.Sprint(node, "ring", link, "_addr")] != "" {
				links++
			}
		}
		name := cmp.Or(keys[node+"name"], keys[node+"ring0_addr"])
		if name == "" && keys[node+"nodeid"] == "" && links == 0 {
			break
		}
		s.Nodes, s.Links = append(s.Nodes, name), max(s.Links, links)
	}
	if len(s.Nodes) == 0 {
		return nil
	}
	on := func(option string) bool { return keys.number("quorum."+option) != 0 }
	hasDevice := keys["quorum.device.model"] != ""
	if hasDevice {
		s.SyncTimeout = time.Duration(cmp.Or(keys.number("quorum.device.sync_timeout"), defaultSyncTimeout)) * time.Millisecond
	}
	s.Flags.LastManStanding, s.Flags.AutoTieBreaker = on("last_man_standing"), on("auto_tie_breaker") && !hasDevice
	// Corosync drops two_node where it does not fit.
	s.Flags.TwoNode = on("two_node") && len(s.Nodes) <= 2 && !hasDevice && !on("auto_tie_breaker")
	s.Flags.WaitForAll = on("wait_for_all") || s.Flags.TwoNode && keys["quorum.wait_for_all"] == ""
	s.TwoNodeWithDevice = on("two_node") && hasDevice
	return s
}

// add puts a section's values under the names that Corosync's keys have.
func (l lookup) add(prefix string, section lookup) {
	for name, value := range section {
		l[prefix+"."+name] = value
	}
}
