package corosync

import (
	"fmt"
	"strings"
	"testing"
)

func settings(nodes int, quorum string) string {
	text := "# {\ntotem {\n  cluster_name: site\n  interface {\n    linknumber: 0\n  }\n}\nnodelist {\n"
	for n := 1; n <= nodes; n++ {
		text += fmt.Sprintf("\tnode {\r\n\t\tring0_addr: 2001:db8::%[1]d\r\n\t\tname: n%[1]d\r\n\t\tnodeid: %[1]d\r\n\t}\r\n", n)
	}
	return text + "}\nquorum {\n  provider: corosync_votequorum\n" + strings.ReplaceAll(quorum, ";", "\n") + "\n}\n"
}

func TestWhoMayBeLostByTheSettings(t *testing.T) {
	const device = "device {;model: net;votes: 1;}"
	for name, c := range map[string]struct{ text, want string }{
		"two_node":                  {settings(2, "two_node: 1"), "n1 n2"},
		"two_node, switched off":    {settings(2, "two_node: 0;# two_node: 1"), ""},
		"two_node, too many nodes":  {settings(3, "two_node: 1;expected_votes: 5"), ""},
		"three nodes":               {settings(3, ""), "n1 n2 n3"},
		"a tie-breaker":             {settings(2, "auto_tie_breaker: 1"), "n2"},
		"that beats two_node":       {settings(2, "two_node: 1;auto_tie_breaker: 1;auto_tie_breaker_node: highest"), "n1"},
		"uneven votes":              {strings.Replace(settings(2, ""), "nodeid: 1", "nodeid: 1\nquorum_votes: 2", 1), "n2"},
		"a device that is needed":   {settings(2, device), "cannot show that it votes"},
		"a device that is a spare":  {settings(4, device), "n1 n2 n3 n4"},
		"no node list":              {settings(0, "expected_votes: 2"), "no node list"},
		"an empty first node":       {strings.Replace(settings(2, ""), "node {", "node {\n}\nnode {", 1), "no name, id or address"},
		"an empty last node":        {settings(2, "two_node: 1") + "nodelist {\nnode {\n}\n}\n", "no name, id or address"},
		"cut between two sections":  {strings.Split(settings(2, ""), "quorum {")[0], "no votequorum"},
		"cut before the last brace": {strings.TrimSuffix(settings(2, "two_node: 1"), "}\n"), "cut short"},
		"nested without end":        {strings.Repeat("totem {\n", 100), "nested"},
	} {
		var state *State
		parsed, _, err := ParseSettings(c.text)
		if err == nil {
			state, err = parsed.Votes()
		}
		if err != nil {
			if c.want == "" || strings.HasPrefix(c.want, "n1") || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
			continue
		}
		var spare []string
		for _, m := range state.Members {
			if state.QuorateWithout(m) {
				spare = append(spare, m.Name)
			}
		}
		if got := strings.Join(spare, " "); got != c.want {
			t.Errorf("%s: %q may be lost, want %q", name, got, c.want)
		}
	}
}
