package analyze

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
)

var degraded = Subject{Outrigger, "pacemaker", Degraded}

func trackOf(maxGap time.Duration, samples ...string) Track {
	return faultyTrack(nil, maxGap, samples...)
}

func faultyTrack(faults model.Matrix, maxGap time.Duration, samples ...string) Track {
	var all model.Matrix
	for i, s := range samples {
		all = append(all, condition("pacemaker", Degraded, string(rune('A'+i)), s))
	}
	return newTrack(degraded, all, faultsOf(cadence(step).traces(faults), cadence(step)), Span{epoch, stepAt(len(samples[0]))}, cadence(step), maxGap)
}

func TestTrack(t *testing.T) {
	for name, tc := range map[string]struct {
		samples []string
		maxGap  time.Duration
		want    string
	}{
		"a spell":                        {[]string{"00...0", "..111."}, 0, "FFTTTF"},
		"one missing sample is a gap":    {[]string{"00.000"}, 0, "FF.FFF"},
		"a replica fills a gap":          {[]string{"00.000", ".000.."}, 0, "FFFFFF"},
		"the bad replica wins":           {[]string{"000000", "..1..."}, 0, "FFTFFF"},
		"a gap within the limit":         {[]string{"01.000"}, time.Minute, "FTTFFF"},
		"a gap past the limit":           {[]string{"0..000"}, time.Minute, "F..FFF"},
		"data that begins late":          {[]string{"..0000"}, 0, "..FFFF"},
		"data that ends early":           {[]string{"00000."}, 0, "FFFFF."},
		"a value that is not a status":   {[]string{"002000"}, 0, "FF.FFF"},
		"no data, however wide the gaps": {[]string{"......"}, time.Hour, "......"},
	} {
		if got := drawn(trackOf(tc.maxGap, tc.samples...)); got != tc.want {
			t.Errorf("%s: got %s, want %s", name, got, tc.want)
		}
	}
}

func TestASpellOutlastsAChangeOfReason(t *testing.T) {
	track := faultyTrack(model.Matrix{
		series("outrigger:fault", "..11", "reason=A", "node=a", "replica=1"),
		series("outrigger:fault", "...1", "reason=A", "node=a", "replica=2"),
	}, 0, "..11", "11..")
	spell := track.Intervals[0]
	if want := "B for 1m, then A (node=a) for 1m"; len(track.Intervals) != 1 || spell.Why() != want || spell.Seconds != 120 {
		t.Errorf("got %+v, want 120 s of %s", track.Intervals, want)
	}
	if want := (Span{stepAt(2), stepAt(4)}); len(spell.Faults) != 1 || spell.Faults[0].Span != want {
		t.Errorf("the faults are %+v, want one in %v", spell.Faults, want)
	}
}

func TestEachStepHasTheReasonsOfItsSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var all model.Matrix
		want := make([]string, 20)
		for _, reason := range []string{"A", "B", "C"} {
			samples := ""
			for n := range want {
				if random.IntN(2) == 0 && (reason != "C" || want[n] != "") {
					samples += "."
					continue
				}
				samples, want[n] = samples+"1", strings.TrimPrefix(want[n]+", "+reason, ", ")
			}
			all = append(all, condition("pacemaker", Degraded, reason, samples))
		}
		// Evaluations come a little early or late.
		late := make([]model.Time, len(want))
		for n := range late {
			late[n] = model.Time(random.IntN(200))
		}
		for _, s := range all {
			for i, sample := range s.Values {
				s.Values[i].Timestamp += late[timeOf(sample).Sub(epoch)/step]
			}
		}
		var got []string
		for _, p := range newTrack(degraded, all, nil, Span{epoch, stepAt(len(want))}, cadence(step), 0).Intervals[0].Phases {
			got = append(got, slices.Repeat([]string{p.Why()}, max(1, int(p.Duration().Round(step)/step)))...)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestAPhaseEndsWhenTheObjectChanges(t *testing.T) {
	track := faultyTrack(model.Matrix{
		series("outrigger:fault", "11..", "reason=A", "node=a"), series("outrigger:fault", ".111", "reason=A", "node=b"),
	}, 0, "1111")
	if got, want := track.Intervals[0].Why(), "A (node=a) for 30s, then A (node=a; node=b) for 30s, then A (node=b) for 1m"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEachStepHasTheWorstOfItsSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		samples, want := make([]string, 1+random.IntN(3)), ""
		for n := range 20 {
			column := ""
			for i := range samples {
				// The first step always has a sample, since a range may begin just before one.
				choices := "01..."
				if n == 0 {
					choices = "01"
				}
				sample := string(choices[random.IntN(len(choices))])
				samples[i], column = samples[i]+sample, column+sample
			}
			switch {
			case strings.Contains(column, "1"):
				want += "T"
			case strings.Contains(column, "0"):
				want += "F"
			default:
				want += "."
			}
		}
		if got := drawn(trackOf(0, samples...)); got != want {
			t.Fatalf("%q gave %s, want %s", samples, got, want)
		}
	}
}

func TestCadence(t *testing.T) {
	for samples, want := range map[string]cadence{
		"0000":           cadence(step),
		"00..0..0..0..0": cadence(step),
		"0.0.0":          cadence(time.Minute),
		"0....0....0":    assumedCadence,
		"0":              assumedCadence,
	} {
		if got := cadenceOf(model.Matrix{series("x", samples)}, assumedCadence); got != want {
			t.Errorf("%s: got %s, want %s", samples, time.Duration(got), time.Duration(want))
		}
	}
}
