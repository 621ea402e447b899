package report

import (
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// history has a letter for each minute of one condition: 0 is normal, a dot Unknown, U unclean, O offline and S standby.
func history(t *testing.T, condition analyze.Condition, minutes string) *analyze.Report {
	t.Helper()
	subject := analyze.Subject{Source: analyze.Outrigger, Name: "pacemaker", Condition: condition}
	snapshots := analyze.Snapshots{Subjects: []analyze.Subject{subject}}
	for i, letter := range minutes {
		s := analyze.Snapshot{At: time.Date(2026, 1, 31, 9, i, 0, 0, time.UTC), Verdicts: map[analyze.Subject]analyze.Verdict{}}
		if reason, bad := map[rune]string{'U': "NodeUnclean", 'O': "NodeOffline", 'S': "NodeOutOfService"}[letter]; bad {
			s.Verdicts[subject] = analyze.Verdict{
				Status: words.Either(condition.Normal() == analyze.True, analyze.False, analyze.True),
				Faults: []analyze.Fault{{Reason: reason, Object: analyze.Labels{"node": "b"}}},
			}
		} else if letter == '0' {
			s.Verdicts[subject] = analyze.Verdict{Status: condition.Normal()}
		}
		if letter == 'S' {
			s.Planned = []string{"b"}
		}
		if strings.HasSuffix(minutes[:i+1], "UO") {
			s.Fenced = []string{"b"}
		}
		snapshots.All = append(snapshots.All, s)
	}
	r, err := analyze.Replay(snapshots, analyze.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAReportOpensWithTheAnswer(t *testing.T) {
	const (
		lost  = "The incident began at 2026-01-31T09:01:00Z with pacemaker NodeUnclean (node=b). Node b was fenced within 1m."
		ended = "No fault remains at the end of the time range.\n"
	)
	for _, tc := range []struct {
		condition     analyze.Condition
		minutes, want string
	}{
		{analyze.Degraded, "000", "No fault was recorded in 2m1s, and the data has no gaps.\n\n"},
		{analyze.Degraded, "...", "There is no data on any condition in this time range.\n\n"},
		{analyze.Degraded, "0.0", "No fault was recorded in 2m1s, but the data has gaps.\n" +
			"The longest gap began at 2026-01-31T09:01:00Z and lasted 1m. It is in the Degraded condition of pacemaker.\n\n"},
		{analyze.Degraded, "0UOO0", "There was 1 incident in 4m1s. " + ended + lost + " The incident lasted 3m. Node b was back after 3m.\nFirst step: "},
		{analyze.Degraded, "0UO..", "There was 1 incident in 4m1s. Data is missing at the end of the time range, so a fault may remain.\n" +
			lost + " Node b was not seen back.\nFirst step: "},
		{analyze.Degraded, "0UOO", "A fault remains at the end of the time range. Node b is offline in Pacemaker.\n" +
			"The component pacemaker has been Degraded since 2026-01-31T09:01:00Z (2m1s).\nFirst step: "},
		{analyze.Degraded, "0UO00SSSSS0", "There were 2 incidents in 10m1s, 1 of them planned. " + ended + "The unplanned incident began at 2026-01-31T09:01:00Z"},
		{analyze.Degraded, "0SS0", "There was 1 incident in 3m1s. " + ended + "The incident was planned, and began at 2026-01-31T09:01:00Z with " +
			"pacemaker NodeOutOfService (node=b). The incident lasted 2m. Node b was back after 2m.\n\n"},
		{analyze.Degraded, "0SS", "A fault remains at the end of the time range. Node b is in standby or maintenance, or is joining or leaving. Planned work explains it.\n"},
		{analyze.FailoverReady, "0OO0", "There was no incident in 3m1s, but pacemaker was not FailoverReady for 2m. " + ended + "That began at"},
	} {
		if got := written(t, plainTable, history(t, tc.condition, tc.minutes)); !strings.HasPrefix(got, tc.want) {
			t.Errorf("%s: got\n%s\nwant\n%s", tc.minutes, got, tc.want)
		}
	}
}

func TestEachReasonHasItsOwnTime(t *testing.T) {
	r := history(t, analyze.Degraded, "0UOOO0")
	table, page := strings.Join(strings.Fields(written(t, plainTable, r)), " "), written(t, HTML, r)
	for _, want := range []string{"09:01:00Z 1m condition pacemaker Degraded True NodeUnclean (node=b)", "09:02:00Z 3m condition pacemaker Degraded True NodeOffline (node=b)"} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in %s", want, table)
		}
	}
	for _, want := range []string{"<span>NodeUnclean (node=b)</span>", "<span>NodeOffline (node=b)</span>", `title="b (success) at 2026-01-31T09:02:00Z`} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in %s", want, page)
		}
	}
}
