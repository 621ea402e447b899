package nodes

import (
	"errors"
	"strings"
	"testing"
)

func TestMatchNode(t *testing.T) {
	for _, c := range []struct {
		name, known, want string
		err               error
	}{
		{"master-1", "master-0 master-1", "master-1", nil},
		{"master-1.example.com", "master-0 master-1", "master-1", nil},
		{"MASTER-1", "master-0.example.com master-1.example.com", "master-1.example.com", nil},
		{"master-1.ring0.example.com.", "master-1.example.com", "master-1.example.com", nil},
		{"master-1.a.example", "master-1.b.example master-1.a.example", "master-1.a.example", nil},
		{"master-1", "master-1.b.example master-1.a.example", "", ErrAmbiguousNode},
		{"master-1", "master-10 master-11", "", ErrNoSuchNode},
		{"192.0.2.1", "192.0.2.2", "", ErrNoSuchNode},
		{"", "master-0", "", ErrNoSuchNode},
	} {
		if got, err := MatchNode(c.name, strings.Fields(c.known)); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%q among %s: got %q, %v; want %q, %v", c.name, c.known, got, err, c.want, c.err)
		}
	}
}

func TestTwoSpellingsOfANodeAreOneMachine(t *testing.T) {
	for _, c := range []struct{ name, ours, theirs, want string }{
		{"a.example.com", "a.example.com b.example.com", "A b", "A"},
		{"a", "a a.east", "a", "a"},
		{"a.east", "a a.east", "a", ""},
		{"a.east", "a.east a.west", "a", ""},
		{"w", "a w", "a b", ""},
	} {
		if got := SameMachine(c.name, strings.Fields(c.ours), strings.Fields(c.theirs)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
