package analyze

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
)

var degraded = Subject{Outrigger, "pacemaker", Degraded}

func trackOf(maxGap time.Duration, samples ...string) Track {
	var all model.Matrix
	for i, s := range samples {
		all = append(all, condition("pacemaker", Degraded, string(rune('A'+i)), s))
	}
	return newTrack(degraded, all, Span{epoch, stepAt(len(samples[0]))}, cadence(step), maxGap)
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
	track := trackOf(0, "..11", "11..")
	track.addFaults(model.Matrix{
		series("outrigger:fault", "..11", "reason=A", "node=a", "replica=1"),
		series("outrigger:fault", "...1", "reason=A", "node=a", "replica=2"),
	}, cadence(step), []string{"replica"})
	spell := track.Intervals[0]
	if want := "B, A (node=a)"; len(track.Intervals) != 1 || spell.Why() != want || spell.Seconds != 120 {
		t.Errorf("got %+v, want 120 s of %s", track.Intervals, want)
	}
	if want := (Span{stepAt(2), stepAt(4)}); len(spell.Faults) != 1 || spell.Faults[0].Span != want {
		t.Errorf("the faults are %+v, want one in %v", spell.Faults, want)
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
