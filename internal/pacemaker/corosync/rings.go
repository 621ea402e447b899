package corosync

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// corosync-cfgtool -s is the only word on Corosync 2's redundant rings, and what most people save of Corosync 3's links.
var (
	ringStart = regexp.MustCompile(`(?m)^[ \t]*(?:RING|LINK) ID (\d+)`)
	localID   = regexp.MustCompile(`(?m)^[ \t]*Local node ID (\d+)`)
	// Corosync 3.0 began with "link enabled:1 link connected:1".
	peerLine   = regexp.MustCompile(`(?m)^[ \t]*node(?:id)?:? +(\d+):\s+(?:link enabled:\s*1\s+link connected:\s*([01])|(connected|disconnected))`)
	ringStatus = regexp.MustCompile(`(?m)^[ \t]*status[ \t]*= *(ring \d+ active|Incrementing problem|.*FAULTY)`)
)

// readRings adds the links that corosync-cfgtool shows. Where the statistics have one too, either can show it down.
func (s *State) readRings(text string, names map[NodeID]string) {
	var local NodeID
	if m := localID.FindStringSubmatch(text); m != nil {
		local = parseID(m[1])
	}
	sections := ringStart.Split(text, -1)
	for n, start := range ringStart.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(start[1])
		for _, m := range peerLine.FindAllStringSubmatch(sections[n+1], -1) {
			if peer := parseID(m[1]); peer != local {
				s.addLink(Link{Peer: cmp.Or(names[peer], m[1]), Number: number, Connected: m[2] == "1" || m[3] == "connected"})
			}
		}
		// A ring is sound or faulty as a whole.
		if m := ringStatus.FindStringSubmatch(sections[n+1]); m != nil {
			for _, peer := range s.peers() {
				s.addLink(Link{Peer: peer, Number: number, Connected: !strings.HasSuffix(m[1], "FAULTY")})
			}
		}
	}
}

// peers has one with no name where the members are not known.
func (s *State) peers() (names []string) {
	for _, m := range s.Members {
		if !m.Local {
			names = append(names, m.Name)
		}
	}
	if len(s.Members) == 0 {
		return []string{""}
	}
	return names
}

func (s *State) addLink(link Link) {
	if i := slices.IndexFunc(s.Links, func(l Link) bool { return l.Peer == link.Peer && l.Number == link.Number }); i >= 0 {
		s.Links[i].Connected = s.Links[i].Connected && link.Connected
	} else {
		s.Links = append(s.Links, link)
	}
}
