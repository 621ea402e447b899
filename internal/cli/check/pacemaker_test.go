package check

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEveryCaptureGetsItsVerdict(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(contents(t, captures+"expected.tsv")), "\n")[1:]
	if len(rows) == 0 {
		t.Fatal("expected.tsv has no rows")
	}
	list := func(text string) []string { return strings.FieldsFunc(text, func(r rune) bool { return r == ',' }) }
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		t.Run(fields[0], func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), captures+fields[0])
			got := find(r, "pacemaker", degraded)
			if got.Status != Status(fields[1]) || r.Bad() != (got.Status == True) || len(r.Errors) > 0 || !r.Bad() && r.Incomplete() {
				t.Errorf("want Degraded=%s, got\n%s", fields[1], r.Text())
			}
			for _, reason := range list(fields[2]) {
				if !slices.Contains(got.Reasons, reason) {
					t.Errorf("%s is not among %v", reason, got.Reasons)
				}
			}
			for _, reason := range list(fields[3]) {
				if slices.Contains(got.Reasons, reason) {
					t.Errorf("%s is among %v", reason, got.Reasons)
				}
			}
			if r.Bad() && !slices.ContainsFunc(r.Alerts, func(a Alert) bool { return a.Labels["severity"] != "info" }) {
				t.Error("no alert tells the admin")
			}
		})
	}
}

// printedAt moves a capture to another time of the same day.
func printedAt(status, clock string) string {
	return regexp.MustCompile(`(last_update time="\w+ \w+ \d+ )[\d:]+`).ReplaceAllString(status, "${1}"+clock)
}

func TestStatusesOfSeveralNodes(t *testing.T) {
	healthy, offline := contents(t, captures+"healthy.xml"), contents(t, captures+"fenced-offline.xml")
	lost, down := contents(t, captures+"fencing-pending.xml"), contents(t, captures+"error-pacemaker-down.crm_mon.xml")
	fromPeer := strings.NewReplacer("master-0", "master-1", "master-1", "master-0").Replace
	for _, c := range []struct {
		name              string
		files             files
		has, lacks, notes string
	}{
		{"a change of coordinator", files{"a": printedAt(healthy, "16:39:50"), "b": fromPeer(offline)}, "NodeOffline", "SplitBrain", "replaces"},
		{"a recovery", files{"a": offline, "b": printedAt(healthy, "16:41:00")}, "pacemaker:", "NodeOffline", "b is the latest"},
		{"two partitions", files{"a": printedAt(lost, "16:40:00"), "b": printedAt(fromPeer(lost), "16:42:00")}, "SplitBrain", "StatusStale", ""},
		{"two partitions long apart", files{"a": printedAt(lost, "16:40:00"), "b": printedAt(fromPeer(lost), "17:00:00")}, "NodeUnclean", "SplitBrain", "replaces"},
		{"end to end in one file", files{"a": printedAt(lost, "16:40:00") + "== next & last\n" + printedAt(fromPeer(lost), "16:40:01")}, "SplitBrain", "StatusStale", ""},
		{"one node cannot answer", files{"a": offline, "b": down}, "NodeOffline", "StatusStale", "b: Pacemaker is not running"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), c.files.write(t))
			if got := verdicts(r); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
				t.Errorf("got %s, want %s and no %s", got, c.has, c.lacks)
			}
			wantLine(t, r.Notes, c.notes)
		})
	}
}

func TestNewestCIBShowsEtcdMarks(t *testing.T) {
	t.Parallel()
	wantLine(t, judge(t, defaults(), captures+"healthy.xml").Notes, "etcd recovery attributes")

	old := contents(t, captures+"healthy.cib")
	marked := strings.NewReplacer(` epoch="5"`, ` epoch="12"`, `<nvpair id="opt-stonith-enabled"`,
		`<nvpair id="l" name="learner_node" value="master-1"/><nvpair id="opt-stonith-enabled"`).Replace(old)
	r := judge(t, defaults(), captures+"healthy.xml", files{"a.raw": old, "cib.xml": marked, "z.raw": old}.write(t))
	if got := verdicts(r); got != "pacemaker: EtcdRecovering" {
		t.Errorf("got %s with notes %q", got, r.Notes)
	}
}

func TestInputsFromDifferentTimesAreNoted(t *testing.T) {
	t.Parallel()
	nextDay := int(time.Date(2026, 12, 26, 16, 36, 22, 0, time.UTC).Unix())
	r := judge(t, defaults(), captures+"etcd-disabled.xml", captures+"healthy.cib", files{"page": nodesPage(nextDay, 1)}.write(t))
	wantLine(t, r.Notes, "the configuration changed between")
	wantLine(t, r.Notes, "etcd-disabled.xml is 1d older")
}

func TestFailoverReadyIsLeftOutOfATrimmedStatus(t *testing.T) {
	t.Parallel()
	trimmed := regexp.MustCompile(`<current_dc.*`).ReplaceAllString(contents(t, captures+"healthy.xml"), "")
	r := judge(t, defaults(), files{"a": trimmed}.write(t))
	if find(r, "pacemaker", failoverReady).Status != "" || r.Bad() || r.Incomplete() {
		t.Errorf("got\n%s", r.Text())
	}
	wantLine(t, r.Notes, "FailoverReady is left out")
}

func TestClock(t *testing.T) {
	t.Parallel()
	changedElsewhere := strings.Replace(contents(t, captures+"rejoined.xml"), `<last_change time="Fri Dec 25`, `<last_change time="Sat Dec 26`, 1)
	dir, opts := files{"a": changedElsewhere}.write(t), defaults()
	r := judge(t, opts, dir)
	if want := time.Date(2026, 12, 25, 16, 40, 11, 0, time.UTC); !r.At.Equal(want) || !fires(r, "OutriggerPacemakerNodeFenced") {
		t.Errorf("want a recent fencing at %s, got\n%s", want, r.Text())
	}
	opts.At = r.At.Add(48 * time.Hour)
	if r = judge(t, opts, dir); r.Bad() || r.Incomplete() || len(r.Alerts) > 0 {
		t.Errorf("two days on, want neither a recent fencing nor a stale status, got\n%s", r.Text())
	}
}
