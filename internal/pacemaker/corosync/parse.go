package corosync

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

var (
	keyLine = regexp.MustCompile(`(?m)^[ \t]*([\w.-]+) \((?:[iu]\d+|str|dbl|flt)\) = (.*?)\s*$`)
	// Headings, dates and ring ids differ between versions, so only these lines of corosync-quorumtool are read.
	fieldLine  = regexp.MustCompile(`(?m)^[ \t]*(Quorate|Expected votes|Total votes|Quorum|Flags):[ \t]*(.*?)\s*$`)
	memberList = regexp.MustCompile(`(?m)^[ \t]*(Nodeid\b.*)((?s).*)`)
	memberLine = regexp.MustCompile(`(?m)^[ \t]*(0x[[:xdigit:]]+|\d+)[ \t]+(\d+)[ \t]+(?:(NR|N?A,N?V,N?MW)[ \t]+)?(\S.*?)([ \t]+\(local\))?\s*$`)
	linkKey    = regexp.MustCompile(`\Astats\.knet\.node(\d+)\.link(\d+)\.connected\z`)
	startOfAny = regexp.MustCompile(`(?m)^[ \t]*((Voteq|Q)uorum information|(RING|LINK) ID \d|(config|internal_configuration|logging|nodelist|quorum|runtime|stats|totem)\.[\w.-]+ \(\w+\) = )`)
)

// Recognizes reports whether text starts as the output of corosync-quorumtool, corosync-cmapctl or corosync-cfgtool does.
func Recognizes(head []byte) bool { return startOfAny.Match(head) }

// lookup holds named values as a tool printed them.
type lookup map[string]string

func readLookup(pattern *regexp.Regexp, text string) lookup {
	values := lookup{}
	for _, m := range pattern.FindAllStringSubmatch(text, -1) {
		values[m[1]] = m[2]
	}
	return values
}

// number reads the first word of a value. Anything but a number is 0.
func (l lookup) number(name string) int {
	word, _, _ := strings.Cut(l[name], " ")
	n, _ := strconv.Atoi(word)
	return n
}

func parseID(text string) NodeID {
	id, _ := strconv.ParseUint(text, 0, 32)
	return NodeID(id)
}

// ErrNoVotes is for output that is whole, and not enough.
var ErrNoVotes = failure.Errorf(failure.BadData, "it lacks the votes, which `corosync-quorumtool -s` prints")

// Parse reads the output of `corosync-quorumtool -s`, with that of `corosync-cmapctl` and its stats map before or after it.
// The keys hold neither the votes that are cast nor the device's state, so they cannot stand alone. The output of
// `corosync-cfgtool -s` may come with them or alone, which gives a state that has only links.
func Parse(text string) (*State, error) {
	keys, fields := readLookup(keyLine, text), readLookup(fieldLine, text)
	switch n := strings.Count(text, "Expected votes:"); {
	case n == 0 && strings.Contains(text, "uorum information"):
		return nil, failure.Errorf(failure.BadData, "the output of `corosync-quorumtool -s` ends before the votes; save it again")
	case n == 0:
		s := &State{}
		if s.readRings(text, nodeNames(keys)); len(s.Links) == 0 {
			return nil, ErrNoVotes
		}
		return s, nil
	case n > 1:
		return nil, failure.Errorf(failure.BadData, "it holds %d readings of the votes; put each node's in a folder of its own", n)
	}
	flags := strings.Fields(fields["Flags"])
	s := &State{
		Quorate:  slices.Contains(flags, "Quorate"),
		Expected: fields.number("Expected votes"), Total: fields.number("Total votes"), Needed: fields.number("Quorum"),
		Flags: Flags{
			TwoNode: slices.Contains(flags, "2Node"), WaitForAll: slices.Contains(flags, "WaitForAll"),
			LastManStanding: slices.Contains(flags, "LastManStanding"), AutoTieBreaker: slices.Contains(flags, "AutoTieBreaker"),
		},
	}
	if registered := slices.Contains(flags, "Qdevice"); registered || keys["quorum.device.model"] != "" {
		s.Device = &Device{Registered: registered}
	}
	names := nodeNames(keys)
	if err := s.readMembers(text, keys, names); err != nil {
		return nil, err
	}
	s.readTieBreakers(keys["quorum.auto_tie_breaker_node"])
	s.readLinks(keys, names)
	s.readRings(text, names)
	s.Setup = setupOf(keys)
	return s, nil
}

// nodeNames names nodes as Pacemaker does.
func nodeNames(keys lookup) map[NodeID]string {
	names := map[NodeID]string{}
	for key, id := range keys {
		if node, ok := strings.CutSuffix(key, ".nodeid"); ok && strings.HasPrefix(node, "nodelist.node.") {
			names[parseID(id)] = cmp.Or(keys[node+".name"], keys[node+".ring0_addr"])
		}
	}
	return names
}

func (s *State) readMembers(text string, keys lookup, names map[NodeID]string) error {
	var heading, rows string
	if m := memberList.FindStringSubmatch(text); m != nil {
		heading, rows = m[1], m[2]
	}
	for column := range strings.FieldsSeq(heading) {
		if !slices.Contains([]string{"Nodeid", "Votes", "Qdevice", "Name"}, column) {
			return failure.Errorf(failure.BadData, "the list of members has a column that is not known, %q; save `corosync-quorumtool -s` with no other option", column)
		}
	}
	cast := 0
	for _, row := range memberLine.FindAllStringSubmatch(rows, -1) {
		id, device := parseID(row[1]), strings.Split(row[3], ",")
		votes, _ := strconv.Atoi(row[2])
		cast += votes
		if id == 0 {
			s.Device = cmp.Or(s.Device, &Device{})
			s.Device.Votes = votes
			continue
		}
		if strings.ContainsAny(strings.ReplaceAll(row[4], ", ", ","), " \t") {
			return failure.Errorf(failure.BadData, "the row of node %d in the list of members has a column that is not known", id)
		}
		names[id] = cmp.Or(names[id], row[4])
		m := Member{
			ID: id, Name: names[id], Votes: votes, Local: row[5] != "", hasDeviceVote: slices.Contains(device, "V"),
			Joins: keys.number(fmt.Sprintf("runtime.members.%d.join_count", id)),
		}
		if m.Local && s.Device != nil {
			s.Device.Alive, s.Device.Voting = slices.Contains(device, "A"), m.hasDeviceVote
		}
		s.Members = append(s.Members, m)
	}
	if len(s.Members) == 0 || s.Needed == 0 || cast != s.Total {
		return failure.Errorf(failure.BadData, "the members' votes do not add up to the total: the output is cut short, or the membership was changing")
	}
	return nil
}

func (s *State) readTieBreakers(setting string) {
	for word := range strings.FieldsSeq(setting) {
		if id := parseID(word); id != 0 {
			s.tieBreakers = append(s.tieBreakers, id)
		}
	}
	if len(s.tieBreakers) > 0 {
		return
	}
	for _, m := range s.Members {
		s.tieBreakers = append(s.tieBreakers, m.ID)
	}
	if slices.Sort(s.tieBreakers); setting == "highest" {
		slices.Reverse(s.tieBreakers)
	}
}

func (s *State) readLinks(keys lookup, names map[NodeID]string) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		m := linkKey.FindStringSubmatch(key)
		if m == nil {
			continue
		}
		peer, link := parseID(m[1]), strings.TrimSuffix(key, "connected")
		if keys[link+"enabled"] == "0" || slices.ContainsFunc(s.Members, func(m Member) bool { return m.ID == peer && m.Local }) {
			continue
		}
		number, _ := strconv.Atoi(m[2])
		s.Links = append(s.Links, Link{
			Peer: cmp.Or(names[peer], m[1]), Number: number, Connected: keys[key] == "1", Measured: true,
			Latency: time.Duration(keys.number(link+"latency_ave")) * time.Microsecond,
			// knet counts the state that a link starts in.
			Downs: max(keys.number(link+"down_count")-1, 0),
		})
	}
}
