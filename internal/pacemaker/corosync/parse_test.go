package corosync

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

func capture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../../test/captures/corosync/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// summary gives total/needed/expected votes, and marks with ! each member that cannot be spared.
func summary(t *testing.T, text string) string {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	out := fmt.Sprintf("%d/%d/%d", s.Total, s.Needed, s.Expected)
	for _, m := range s.Members {
		if out += " " + m.Name; !s.QuorateWithout(m) {
			out += "!"
		}
	}
	if s.Device != nil {
		out += fmt.Sprintf(" device%v", *s.Device)
	}
	for _, l := range s.Links {
		out += fmt.Sprintf(" %s/%d:%t,%d", l.Peer, l.Number, l.Connected, l.Downs)
	}
	return out
}

func TestCaptures(t *testing.T) {
	for name, want := range map[string]string{
		"two-node":              "2/1/2 master-0 master-1 master-1/0:true,0",
		"tie-breaker":           "2/2/2 master-0! master-1 master-1/0:true,0",
		"device":                "3/2/3 master-0 master-1 device{true true true 1} master-1/0:true,0 master-1/1:true,0",
		"device-lost-link-down": "2/2/3 master-0! master-1! device{true true false 0} master-1/0:true,0 master-1/1:false,1",
		"alone":                 "1/2/3 master-0! device{true true false 0} master-1/0:false,1 master-1/1:false,1",
	} {
		text := capture(t, name)
		for _, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
			if got := summary(t, saved); got != want {
				t.Errorf("%s:\n got %s\nwant %s", name, got, want)
			}
		}
	}
}

func votes(ring, totals, rows string) string {
	return "Quorum information\n------------------\nRing ID:          " + ring + "\n\nVotequorum information\n" + totals + "\n\nMembership information\nNodeid Votes Qdevice Name\n" + rows + "\n"
}

func TestOtherVersionsAndLayouts(t *testing.T) {
	const four = "Expected votes: 4\nTotal votes: 3\nQuorum: 3\nFlags: Quorate AutoTieBreaker"
	for name, c := range map[string]struct{ text, want string }{
		"IPv6 members": {
			votes("1.2f", "Expected votes: 2\nTotal votes: 2\nQuorum: 1\nFlags: 2Node Quorate", " 1 1 2001:db8::1 (local)\n 2 1 fe80::2%eth0"),
			"2/1/2 2001:db8::1 fe80::2%eth0",
		},
		"Corosync 2, with large and hexadecimal ids": {
			votes("3232235777/44", "Expected votes: 3\nTotal votes: 2\nQuorum: 2\nFlags: Quorate", "3232235777 1 NR a (local)\n0xc0a80102 1 NR b"),
			"2/2/3 a! b!",
		},
		"the device votes for one member only": {
			votes("1.9", "Expected votes: 3\nTotal votes: 3\nQuorum: 2\nFlags: Quorate Qdevice", " 1 1 A,V,NMW a (local)\n 2 1 NA,NV,NMW b\n 0 1 Qdevice"),
			"3/2/3 a! b device{true true true 1}",
		},
		"a device that never started": {
			"quorum.device.model (str) = net\n" + votes("1.9", "Expected votes: 3\nTotal votes: 2\nQuorum: 2\nFlags: Quorate", " 1 1 a (local)\n 2 1 b"),
			"2/2/3 a! b! device{false false false 0}",
		},
		"the highest id breaks a tie": {"quorum.auto_tie_breaker_node (str) = highest\n" + votes("1.9", four, " 1 1 a\n 2 1 b\n 3 1 c"), "3/3/4 a b c!"},
		"a list breaks a tie":         {"quorum.auto_tie_breaker_node (str) = 4 2\n" + votes("1.9", four, " 1 1 a\n 2 1 b\n 3 1 c"), "3/3/4 a b! c"},
	} {
		if got := summary(t, c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAReadingThatIsPartialOrUnfamiliarIsRefused(t *testing.T) {
	text := capture(t, "device")
	for name, part := range map[string]string{
		"only keys":    text[:strings.Index(text, "Quorum information")],
		"no last row":  text[:strings.LastIndex(strings.TrimSpace(text), "\n")],
		"two readings": text + text,
		"a new column": strings.Replace(text, "Qdevice Name", "Qdevice Site Name", 1),
		"a new column, with no heading of its own": votes("1.9", "Expected votes: 1\nTotal votes: 1\nQuorum: 1\nFlags: Quorate", " 1 1 east a (local)"),
	} {
		if _, err := Parse(part); failure.ReasonOf(err) != failure.BadData {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
