package corosync

import (
	"fmt"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
)

var pair = votes("1.9", "Expected votes: 2\nTotal votes: 2\nQuorum: 1\nFlags: 2Node Quorate", " 1 1 a (local)\n 2 1 b")

func rings(second string) string {
	return "Printing ring status.\nLocal node ID 1\nRING ID 0\n\tid\t= 192.0.2.1\n\tstatus\t= ring 0 active with no faults\nRING ID 1\n\tid\t= 198.51.100.1\n\tstatus\t= " + second + "\n"
}

func TestRingsAndLinksOfCfgtool(t *testing.T) {
	const faulty, link = "Marking ringid 1 interface 198.51.100.1 FAULTY", "Local node ID 1, transport knet\nLINK ID 0 udp\n\taddr\t= 192.0.2.1\n\tstatus:\n"
	for name, c := range map[string]struct{ text, want string }{
		"2, sound":    {pair + rings("ring 1 active with no faults"), "2/1/2 a b b/0:true,0 b/1:true,0"},
		"2, faulty":   {rings(faulty) + pair, "2/1/2 a b b/0:true,0 b/1:false,0"},
		"2, no votes": {rings(faulty), "0/0/0 /0:true,0 /1:false,0"},
		"3.0": {
			pair + link + "\t\tnodeid  1:\tlink enabled:1\tlink connected:1\n\t\tnodeid  2:\tlink enabled:1\tlink connected:0\n",
			"2/1/2 a b b/0:false,0",
		},
		"3.1": {pair + link + "\t\tnodeid:          1:\tlocalhost\n\t\tnodeid:          2:\tconnected\n", "2/1/2 a b b/0:true,0"},
		"down, though the statistics have it up": {
			capture(t, "two-node") + link + "\t\tnodeid:          2:\tdisconnected\n", "2/1/2 master-0 master-1 master-1/0:false,0",
		},
	} {
		if got := summary(t, c.text); got != c.want || !Recognizes([]byte(c.text)) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestCorosync2IsAskedForItsRings(t *testing.T) {
	script := fmt.Sprintf(`case $1$2 in
		corosync-cmapctl-m) echo "invalid option -- 'm'" >&2; exit 1 ;;
		corosync-cfgtool-s) echo '%s'; exit 1 ;;
		corosync-quorumtool*) echo '%s' ;;
	esac`, rings("Marking ringid 1 interface 198.51.100.1 FAULTY"), pair)
	route, _ := exec.Line{"sh", "-c", script, "sh", "crm_mon"}.RouteTo("crm_mon")
	s, err := (&Reader{Route: route, Limits: exec.Limits{Timeout: time.Minute, MaxBytes: 1 << 20}}).Read(t.Context())
	if err != nil || len(s.Links) != 2 || !s.Links[0].Connected || s.Links[1].Connected {
		t.Errorf("got %+v, %v", s, err)
	}
}
