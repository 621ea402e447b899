// Package corosync reads one node's view of Corosync's votes and links.
package corosync

import (
	"slices"
	"time"
)

// NodeID is Corosync's number for a node.
type NodeID uint32

// State is one reading.
type State struct {
	Quorate bool
	// Expected is every configured vote, Total those that are cast, and Needed the quorum.
	Expected, Total, Needed int
	Flags                   Flags
	// Members are the nodes in this partition.
	Members []Member
	// Device is nil where no quorum device is configured.
	Device *Device
	// Links is empty with Corosync 3's udp and udpu, which have only one.
	Links []Link
	// Setup is nil where the settings were not read.
	Setup *Setup

	// tieBreakers are the nodes whose side wins an even split, the first that is a member deciding.
	tieBreakers []NodeID
}

// Flags are votequorum's options, as they are in force.
type Flags struct{ TwoNode, WaitForAll, LastManStanding, AutoTieBreaker bool }

// Member is a node in the partition.
type Member struct {
	ID    NodeID
	Name  string
	Votes int
	Local bool
	// Joins counts how often it has joined since this node started. It is 0 if that is not known.
	Joins int
	// hasDeviceVote means that the quorum device votes for this member.
	hasDeviceVote bool
}

// Device is the quorum device as this node sees it.
type Device struct {
	// Registered and Alive are about the local corosync-qdevice. Voting also takes its server.
	Registered, Alive, Voting bool
	// Votes is what it casts now.
	Votes int
}

// Link is one path to a peer.
type Link struct {
	Peer      string
	Number    int
	Connected bool
	// Measured means that the latency and the downs are known, which takes knet's statistics.
	Measured bool
	Latency  time.Duration
	// Downs counts how often it has gone down since this node started.
	Downs int
}

// QuorateWithout applies votequorum's rule to the members that the loss of one would leave.
// last_man_standing plays no part: it lowers the quorum only after a loss that was survived.
func (s *State) QuorateWithout(lost Member) bool {
	rest := slices.DeleteFunc(slices.Clone(s.Members), func(m Member) bool { return m.ID == lost.ID })
	if !s.Quorate || len(rest) == 0 {
		return false
	}
	votes := 0
	for _, m := range rest {
		votes += m.Votes
	}
	// Each member counts the device only if it is itself given the vote.
	if s.Device != nil && !slices.ContainsFunc(rest, func(m Member) bool { return !m.hasDeviceVote }) {
		votes += s.Device.Votes
	}
	return votes >= s.Needed || s.Flags.AutoTieBreaker && votes == s.Expected/2 && s.winsTieWithout(lost)
}

func (s *State) winsTieWithout(lost Member) bool {
	for _, id := range s.tieBreakers {
		if slices.ContainsFunc(s.Members, func(m Member) bool { return m.ID == id }) {
			return id != lost.ID
		}
	}
	return false
}
