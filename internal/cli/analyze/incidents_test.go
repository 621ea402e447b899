package analyze

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
)

func described(incidents []*Incident) (lines []string) {
	for _, in := range incidents {
		line := fmt.Sprint(in.Start.Sub(epoch), " ", strings.Join(in.Components, "+"))
		if in.FirstFault != nil {
			line += " " + in.FirstFault.Why()
		}
		if in.BeganEarlier {
			line += ", or earlier"
		}
		if in.SecondsToFence != nil {
			line += fmt.Sprint(", fenced ", *in.SecondsToFence)
		}
		if in.SecondsToRecover != nil {
			line += fmt.Sprint(", recovered ", *in.SecondsToRecover)
		}
		for _, e := range in.Remediations {
			line += ", " + e.Name
		}
		lines = append(lines, line)
	}
	return lines
}

// spells has a letter for each step: 0 is normal, a dot is a gap, and any other is a reason for being Degraded. L is NodeUnclean.
func spells(name, steps string) (all model.Matrix) {
	for _, letter := range slices.Compact(slices.Sorted(slices.Values([]rune(strings.ReplaceAll(steps, ".", ""))))) {
		all = append(all, condition(name, Degraded, strings.Replace(string(letter), "L", "NodeUnclean", 1), strings.Map(func(r rune) rune {
			switch {
			case r != letter:
				return '.'
			case r == '0':
				return '0'
			}
			return '1'
		}, steps)))
	}
	return all
}

func TestIncidents(t *testing.T) {
	fencing := func(status string, at time.Duration) model.Matrix {
		s := series("outrigger_pacemaker_last_fence_timestamp_seconds", ".......0", "target=b", "status="+status)
		s.Values[0].Value = model.SampleValue(epoch.Add(at).Unix())
		return model.Matrix{s}
	}
	evicted := model.Matrix{series("outrigger_remediator_decisions_total", "00011111", "action=evict", "result=acted", "reason=Evicted")}
	for name, tc := range map[string]struct {
		data []model.Matrix
		want []string
	}{
		"calm, and a repair alone": {[]model.Matrix{spells("pacemaker", "00000000"), evicted}, nil},
		"a lost node": {
			[]model.Matrix{spells("control-plane", "0RRRRR00"), spells("pacemaker", "0LOOO000"), fencing("failed", 40*time.Second), fencing("success", 50*time.Second), evicted},
			[]string{"30s pacemaker+control-plane NodeUnclean, fenced 20, recovered 150, evict"},
		},
		"fenced before the first bad sample": {[]model.Matrix{spells("pacemaker", "00OO0000"), fencing("success", 50*time.Second)}, []string{"50s pacemaker O, recovered 70"}},
		"lost during another fault": {
			[]model.Matrix{
				spells("pacemaker", "0RRRLO00"), fencing("success", 140*time.Second),
				{series("outrigger:fault", "....1...", "name=pacemaker", "condition=Degraded", "reason=NodeUnclean", "node=b")},
			},
			[]string{"30s pacemaker R, fenced 20, recovered 150"},
		},
		"only a fencing":             {[]model.Matrix{spells("pacemaker", "00000000"), fencing("success", time.Minute)}, []string{"1m0s pacemaker"}},
		"two, of which one lasts":    {[]model.Matrix{spells("ingress", "A00000BB")}, []string{"0s ingress A, or earlier, recovered 30", "3m0s ingress B"}},
		"a gap is no recovery":       {[]model.Matrix{spells("ingress", "0AA..AA0")}, []string{"30s ingress A, recovered 180"}},
		"nor is the end of the data": {[]model.Matrix{spells("ingress", "0AA.....")}, []string{"30s ingress A"}},
	} {
		if got := described(analyzed(t, &fakeServer{data: slices.Concat(tc.data...)}, Options{}).Clusters[0].Incidents); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestAnOldFaultDoesNotSwallowANewOne(t *testing.T) {
	calm := strings.Repeat("0", 40)
	data := slices.Concat(spells("ingress", "0"+strings.Repeat("A", 43)), spells("pacemaker", calm+"UU00"))
	report, err := Run(t.Context(), &fakeServer{data: data, now: stoppedAt(44)}, Options{Sources: []Source{Outrigger}})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := described(report.Clusters[0].Incidents), []string{"30s ingress A", "20m0s pacemaker U, recovered 60"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSnapshotsStandUntilTheNextAndPassNothing(t *testing.T) {
	snapshot := func(n int, reason string) Snapshot {
		verdict := Verdict{Status: False}
		if reason != "" {
			verdict = Verdict{True, []Fault{{Reason: reason, Object: Labels{"node": "b"}}}}
		}
		return Snapshot{At: stepAt(n), Verdicts: map[Subject]Verdict{degraded: verdict}}
	}
	all := []Snapshot{snapshot(0, ""), snapshot(2, "NodeUnclean"), snapshot(3, "O"), snapshot(4, "O"), snapshot(6, ""), snapshot(9, "")}
	all[2].Fenced, all[4].Last = []string{"b"}, true
	report, err := Replay(Snapshots{Subjects: []Subject{degraded}, All: all}, Options{
		End: Moment{given: true, at: stepAt(6).Add(moment)}, Assertions: []Assertion{{"", Degraded, False, time.Minute}, {"", Degraded, False, time.Hour}},
	})
	if err != nil {
		t.Fatal(err)
	}
	c := report.Clusters[0]
	if got, want := described(c.Incidents), []string{"1m0s pacemaker NodeUnclean (node=b), fenced 30, recovered 120"}; !slices.Equal(got, want) || len(c.Conditions[0].Intervals[1].Faults) != 2 {
		t.Errorf("got %q and %+v, want %q", got, c.Conditions, want)
	}
	for i, want := range []string{"something was Degraded for over 1m", "the data cannot show that nothing was Degraded for over 1h"} {
		if got := report.Assertions[i].Finding; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if report, _ = Replay(Snapshots{Subjects: []Subject{degraded}, All: all}, Options{}); drawn(report.Clusters[0].Conditions[0]) != "FFTTTT.." {
		t.Errorf("missing snapshots leave no gap: %+v", report.Clusters[0].Conditions)
	}
}

// BenchmarkFlapping has a cluster that is Degraded for every other minute. Ten times the days should take ten times as long.
func BenchmarkFlapping(b *testing.B) {
	for _, days := range []int{3, 30} {
		const stepsADay = int(24 * time.Hour / step)
		repeat := func(pattern string) string { return strings.Repeat(pattern, days*stepsADay/len(pattern)) }
		server := &fakeServer{now: stoppedAt(days * stepsADay), data: append(spells("pacemaker", repeat("00UO")),
			series("outrigger:fault", repeat("..1."), "name=pacemaker", "condition=Degraded", "reason=U", "node=b"),
			series("outrigger:fault", repeat("...1"), "name=pacemaker", "condition=Degraded", "reason=O", "node=b"),
			series("ALERTS", repeat("..11"), "alertname=Down"), series(upMetric, repeat("1101"), "resource=db"),
		)}
		b.Run(fmt.Sprint(days, "days"), func(b *testing.B) {
			for b.Loop() {
				if _, err := Run(b.Context(), server, Options{Start: Moment{given: true, at: epoch}, Sources: []Source{Outrigger}}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
