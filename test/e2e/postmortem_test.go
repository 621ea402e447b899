package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/test/stack"
)

// replayed has a line for each phase of Degraded that is not False, and for each fencing.
func replayed(t *testing.T, code int, args ...string) (report analyze.Report, lines []string) {
	t.Helper()
	text, _ := runOutrigger(t, code, append([]string{"analyze", "-o", "json", "--start=2026-12-27T05:53:30Z"}, args...)...)
	stack.Must(t, json.Unmarshal([]byte(text), &report))
	for _, i := range report.Clusters[0].Conditions[0].Intervals {
		for _, p := range i.Phases {
			if i.Status != analyze.False {
				lines = append(lines, strings.TrimSpace(fmt.Sprint(p.Start.Format(time.TimeOnly), " ", p.Duration().Round(time.Second), " ", i.Status, " ", p.Why())))
			}
		}
	}
	for _, e := range report.Clusters[0].Events {
		lines = append(lines, fmt.Sprint(e.Start.Format(time.TimeOnly), " ", e.Name, " ", e.Status))
	}
	return report, lines
}

// The inputs are the lab's. master-1 was killed, was fenced at 05:53:55 and booted at 05:54:30. Then etcd died once on
// master-0, and master-1 was in standby for 6 s.
func TestSchedulerInputsBecomeATimeline(t *testing.T) {
	t.Parallel()
	inputs, end := stack.Path(t, "test/captures/pengine"), "--scheduler-inputs="+stack.Path(t, "test/captures/pengine-end.cib")
	const starting = " 1s True ResourceUnhealthy (node=master-1 resource=etcd; node=master-1 resource=kubelet)"
	want := []string{
		"05:53:53 3s True NodeUnclean (node=master-1)", "05:53:56 39s True NodeOffline (node=master-1)", "05:54:35" + starting,
		"05:54:48 1s True ResourceUnhealthy (node=master-0 resource=etcd)", "05:54:56 6s True NodeOutOfService (node=master-1)", "05:55:02" + starting,
		"05:53:56 master-1 success",
	}
	report, got := replayed(t, 1, "--scheduler-inputs", inputs, end, "--never=Degraded:30s")
	if in := report.Clusters[0].Incidents; !slices.Equal(got, want) || len(in) != 2 || *in[0].SecondsToFence != 3 || *in[0].SecondsToRecover != 56 ||
		in[0].Planned || len(in[0].Services) > 0 || !in[1].Planned {
		t.Errorf("got incidents %+v and\n%s", in, strings.Join(got, "\n"))
	}

	// Snapshots pass no assertion, and alone they do not show the end.
	open, _ := runOutrigger(t, 2, "analyze", "--scheduler-inputs", inputs, "--never=Degraded:5m")
	requireText(t, open, "The last scheduler input shows a fault, which Pacemaker may have repaired since. Resource etcd",
		"cannot show that nothing happened between them", "do not show failed fencings", "none is from master-1")

	damaged := filepath.Join(t.TempDir(), "pengine")
	stack.Must(t, os.CopyFS(damaged, os.DirFS(inputs)))
	stack.Must(t, os.Truncate(filepath.Join(damaged, "pe-input-3.bz2"), 500))
	report, got = replayed(t, 0, "--scheduler-inputs", damaged, end)
	if requireText(t, fmt.Sprint(report.Warnings), "pe-input-3.bz2"); !slices.ContainsFunc(got, func(line string) bool { return strings.HasSuffix(line, "Unknown") }) {
		t.Errorf("a lost input leaves no gap:\n%s", strings.Join(got, "\n"))
	}

	_, stderr := runOutrigger(t, 2, "analyze", "--scheduler-inputs", stack.Path(t, "test/captures/healthy.xml"))
	requireText(t, stderr, "neither a scheduler input nor a CIB")
}

// The inputs are the lab's, without the idle ones. master-1 was put in standby at 21:49:42, stopped cleanly, booted, and was in service again
// at 21:53:04. master-0 lost its power at 21:53:54.9, and the agents on master-1 had db promoted and web started 9.0 and 9.1 s later.
func TestSchedulerInputsTellOfServices(t *testing.T) {
	t.Parallel()
	table, _ := runOutrigger(t, 0, "analyze", "--scheduler-inputs", stack.Path(t, "test/e2e/testdata/night"))
	requireText(t, strings.Join(strings.Fields(table), " "),
		"21:49:42Z planned pacemaker NodeOutOfService (node=master-1) - db <1s (and 1 more) master-1 3m22s",
		"21:53:54Z unplanned pacemaker NodeUnclean (node=master-0) and 1 more within 2s web about 9s (and 1 more) master-0 not seen back",
		"about 9s (at least 2s) 2 1 2 2 up on master-1", "etcd 100.000% none 0 0 0 0 up", "service db promoted from master-0 to master-1")
}
