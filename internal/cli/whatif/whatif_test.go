package whatif

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

func TestAnswersThatNeedNoScheduler(t *testing.T) {
	const workloads = "test/captures/workloads/"
	opts := check.Options{SkipFailovers: true, Limits: dump.Limits{MaxBytes: dump.DefaultMaxBytes, MaxPacemakerBytes: pacemaker.DefaultMaxBytes}}
	for _, c := range []struct {
		path     string
		question Question
		safe     check.Status
		says     string
	}{
		{workloads + "local-volume", Question{Event: Stop, Subject: "node-1"}, check.True, "would change no service"},
		// Its drain ends, and it is down for as long as the node is.
		{workloads + "local-volume", Question{Event: Stop, Subject: "node-2"}, check.False, "gallery STOPS, because no other usable node can reach the volume"},
		{workloads + "node-local-by-annotation", Question{Event: Stop, Subject: "node-2"}, check.True, "would stop only what is node-local"},
		{workloads + "statefulset-of-one", Question{Event: Stop, Subject: "node-1"}, check.True, "builder moves to node-2 and is down meanwhile"},
		{workloads + "statefulset-of-one", Question{Event: Fail, Subject: "node-1"}, check.False, "builder STOPS"},
		{workloads + "one-per-node", Question{Event: Fail, Subject: "node-0"}, check.True, "proxy loses its pod on node-0"},
		{workloads + "one-per-node", Question{Event: Fail, Subject: "node-0"}, check.True, "coredns moves to node-1 after about 6m"},
		{workloads + "two-budgets", Question{Event: Stop, Subject: "node-0"}, check.False, "web BLOCKS the drain (budget team)"},
		{workloads + "two-etcd-servers", Question{Event: Stop, Subject: "node-0"}, check.False, "Not safe: the Kubernetes API would stop with node-0."},
		{workloads + "two-etcd-servers", Question{Event: Fail, Subject: "node-0"}, check.False, "coredns STOPS, because no pod is replaced while the API is down"},
		{workloads + "single-node-with-budget", Question{Event: Stop, Subject: "node-0"}, check.False, "web STOPS, because no other node"},
		{workloads + "two-budgets", Question{Event: Reconfigure, Subject: "new.xml"}, check.Unknown, "cibadmin --query"},
		{"examples/dumps", Question{Event: Stop, Subject: "master-0"}, check.Unknown, "lacks the pods of every namespace"},
		{"test/captures/healthy.xml", Question{Event: Fail, Subject: "master-0"}, check.Unknown, "lacks the CIB"},
	} {
		report, err := check.Paths(t.Context(), opts, []string{filepath.Join("../../..", c.path)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if a := Ask(t.Context(), c.question, report); a.Safe != c.safe || !strings.Contains(a.Text(false), c.says) {
			t.Errorf("%s: want %s and %q, got %q and:\n%s", c.path, c.safe, c.says, a.Errors, a.Text(false))
		}
	}
}

func TestANodeIsFoundByEitherName(t *testing.T) {
	for _, c := range []struct{ name, members, nodes, want string }{
		{"a", "a b", "a.east b.east", "a a.east"},
		{"a.east", "a b", "a.east b.east", "a a.east"},
		{"a.east", "a b", "", "a "},
		{"w", "a b", "a b w", " w"},
		{"a.west", "a.east b.east", "", `there is no node "a.west"; the nodes are a.east, b.east`},
		{"a", "", "a.east a.west", "could be a.east or a.west"},
	} {
		member, node, err := resolve(c.name, strings.Fields(c.members), strings.Fields(c.nodes))
		if err != nil && !strings.HasSuffix(err.Error(), c.want) || err == nil && member+" "+node != c.want {
			t.Errorf("%+v: got %q, %q and %v", c, member, node, err)
		}
	}
}
