package pacemaker

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFencingsInPlainText(t *testing.T) {
	const (
		brief   = "  * reboot of b by a for controld.38@a last failed at 2026-03-01 10:00:04Z\n"
		full    = "  * reboot of b failed: delegate=a, client=controld.38, origin=a, completed='2026-03-01 10:00:04Z'\n"
		success = "  * reboot of b successful: delegate=a, client=controld.38, origin=a, completed='2026-03-01 10:00:09Z'\n"
		failed  = "b failed 10:00:04"
	)
	unclean, offline, online := Node{Unclean: true}, Node{}, Node{Online: true}
	superseded := strings.Replace(full, "\n", " (a later attempt from a succeeded)\n", 1)
	for name, c := range map[string]struct {
		texts []string
		node  Node
		want  []string
	}{
		"one event in two forms": {[]string{brief, full}, unclean, []string{failed}},
		"a reason and a zone": {
			[]string{"  * turning off of b failed (Timed out at Sun Mar  1 09:00:00 2026): client=c, origin=a, last-failed='2026-03-01 11:00:04.123456 +01:00'\r\n"}, unclean, []string{failed},
		},
		"the time on its own line":   {[]string{"* reboot of b failed: delegate=, client=c, origin=a,\n    last-failed='Sun Mar  1 10:00:04 2026'\n"}, online, []string{failed}},
		"pending":                    {[]string{"  * reboot of b for controld.38@a last pending\n"}, unclean, []string{"b pending 00:00:00"}},
		"unfencing":                  {[]string{strings.Replace(full, "reboot", "unfencing", 1)}, unclean, nil},
		"fenced since":               {[]string{brief}, offline, nil},
		"fenced since, and it shows": {[]string{brief, superseded + success}, offline, []string{"b success 10:00:09", failed}},
		"of an earlier loss":         {[]string{superseded}, unclean, nil},
	} {
		var all Plain
		for _, text := range c.texts {
			all = all.Join(ParsePlain(text))
		}
		c.node.Name = "b"
		status := &Status{Nodes: []Node{c.node}}
		status.AddFencings(all)
		var got []string
		for _, e := range status.FenceEvents {
			got = append(got, fmt.Sprint(e.Target, " ", e.Status, " ", e.Completed.Format(time.TimeOnly)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheTimeOfAPlainText(t *testing.T) {
	const updated = "  * Last updated: Sun Mar  1 05:00:00 2026 on a\n  * Last change:  Sat Feb 28 01:00:00 2026 by root\n"
	for text, want := range map[string]string{
		updated: "2026-03-01T05:00:00Z",
		"Status of pacemakerd: 'Pacemaker is running' (last updated 2026-03-01 05:00:00 -05:00)\n" + updated: "2026-03-01T10:00:00Z",
		"Cluster Summary:\n": "0001-01-01T00:00:00Z",
	} {
		if got := ParsePlain(text).Printed.UTC().Format(time.RFC3339); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
