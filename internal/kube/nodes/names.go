package nodes

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// The ways in which MatchNode fails.
var (
	ErrNoSuchNode    = errors.New("no such node")
	ErrAmbiguousNode = errors.New("ambiguous node name")
)

// HostOf returns what all spellings of a node's name share: its first DNS label, in lower case. An IP address stays whole.
// Collectors export it as the host label, through which the rules match nodes as MatchNode does.
func HostOf(name string) string {
	if _, err := netip.ParseAddr(name); err != nil {
		name, _, _ = strings.Cut(name, ".")
	}
	return strings.ToLower(name)
}

// MatchNode returns the one of known that means the same machine as name, which another system may spell
// in its own way. The same spelling wins. Failing that, exactly one must have the same host.
func MatchNode(name string, known []string) (string, error) {
	if slices.Contains(known, name) {
		return name, nil
	}
	host := HostOf(name)
	var matches []string
	for _, other := range known {
		if HostOf(other) == host {
			matches = append(matches, other)
		}
	}
	slices.Sort(matches)
	switch matches = slices.Compact(matches); len(matches) {
	case 0:
		return "", fmt.Errorf("%w: %q", ErrNoSuchNode, name)
	case 1:
		return matches[0], nil
	default:
		return "", fmt.Errorf("%w: %q could be %s", ErrAmbiguousNode, name, strings.Join(matches, " or "))
	}
}

// SameMachine is the name that the other side has for one of ours. It is empty unless each of the two can mean only the other.
func SameMachine(name string, ours, theirs []string) string {
	other, _ := MatchNode(name, theirs)
	if back, err := MatchNode(other, ours); err != nil || back != name {
		return ""
	}
	return other
}
