package corosync

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Settings is what corosync.conf says of the votes and of which cluster this is. Its keys are never kept.
type Settings struct {
	ClusterName, ClusterUUID string
	// Addresses holds each node's first, by its name.
	Addresses map[string]string
	// Setup is nil with no node list.
	Setup *Setup

	quorum, device lookup
	nodes          []lookup
}

var (
	settingsStart = regexp.MustCompile(`(?m)^[ \t]*(totem|nodelist|quorum)[ \t]*\{[ \t\r]*$`)
	sectionStart  = regexp.MustCompile(`\A([\w.-]+)\s*\{\z`)
)

// RecognizesSettings reports whether text has a section of corosync.conf.
func RecognizesSettings(head []byte) bool { return settingsStart.Match(head) }

// ParseSettings reads corosync.conf, and returns the lines that lie outside its sections.
func ParseSettings(text string) (_ *Settings, rest string, err error) {
	s := &Settings{Addresses: map[string]string{}}
	sections := map[string]lookup{}
	var path []string
	var outside strings.Builder
	for raw := range strings.Lines(text) {
		line, at := strings.TrimSpace(raw), strings.Join(path, ".")
		name, value, isPair := strings.Cut(line, ":")
		switch opened := sectionStart.FindStringSubmatch(line); {
		case strings.HasPrefix(line, "#"):
		case opened != nil && len(path) == maxNesting:
			return nil, "", failure.Errorf(failure.BadData, "corosync.conf is nested over %d deep", maxNesting)
		case opened != nil:
			path = append(path, opened[1])
			if at = strings.Join(path, "."); sections[at] == nil || at == "nodelist.node" {
				sections[at] = lookup{}
			}
			if at == "nodelist.node" {
				s.nodes = append(s.nodes, sections[at])
			}
		case len(path) == 0:
			outside.WriteString(raw)
		case line == "}":
			path = path[:len(path)-1]
		case isPair:
			sections[at][strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	if len(path) > 0 {
		return nil, "", failure.Errorf(failure.BadData, "corosync.conf is cut short in its section %s; copy it again", path[0])
	}
	s.ClusterName, s.ClusterUUID = sections["totem"]["cluster_name"], sections["totem"]["cluster_uuid"]
	s.quorum, s.device = sections["quorum"], sections["quorum.device"]
	keys := lookup{}
	for n, node := range s.nodes {
		s.Addresses[nameOf(node)] = node["ring0_addr"]
		keys.add(fmt.Sprint("nodelist.node.", n), node)
	}
	keys.add("quorum", s.quorum)
	keys.add("quorum.device", s.device)
	s.Setup = setupOf(keys)
	return s, outside.String(), nil
}

const maxNesting = 8

func nameOf(node lookup) string { return cmp.Or(node["name"], node["ring0_addr"]) }

// Votes returns the state of a cluster that runs with these settings and has every node up.
// It fails where the answer rests on something that they do not show.
func (s *Settings) Votes() (*State, error) {
	if s.quorum["provider"] != "corosync_votequorum" || len(s.nodes) == 0 {
		return nil, errors.New("corosync.conf has no node list, or no votequorum")
	}
	if s.Setup == nil || len(s.Setup.Nodes) != len(s.nodes) {
		return nil, errors.New("a node in corosync.conf has no name, id or address")
	}
	state, hasDevice := &State{Quorate: true, Flags: s.Setup.Flags, Setup: s.Setup}, s.Setup.SyncTimeout > 0
	for _, node := range s.nodes {
		votes, err := strconv.Atoi(cmp.Or(node["quorum_votes"], "1"))
		if err != nil || state.Flags.AutoTieBreaker && node["nodeid"] == "" {
			return nil, errors.New("corosync.conf does not give each node's votes and id as numbers")
		}
		state.Total += votes
		state.Members = append(state.Members, Member{ID: cmp.Or(parseID(node["nodeid"]), ^NodeID(len(state.Members))), Name: nameOf(node), Votes: votes})
	}
	if state.Expected = state.Total; hasDevice {
		state.Expected += cmp.Or(s.device.number("votes"), len(s.nodes)-1) // as Corosync works it out
	}
	state.Expected = max(state.Expected, s.quorum.number("expected_votes"))
	if state.Needed = state.Expected/2 + 1; state.Flags.TwoNode {
		state.Needed = 1
	}
	state.readTieBreakers(s.quorum["auto_tie_breaker_node"])
	if hasDevice && slices.ContainsFunc(state.Members, func(m Member) bool { return !state.QuorateWithout(m) }) {
		return nil, errors.New("quorum rests on a quorum device, and corosync.conf cannot show that it votes")
	}
	return state, nil
}
