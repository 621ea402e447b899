package bench

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"text/tabwriter"
	"time"
)

// line is one line of the table that ends a run.
type line struct{ work, ours, peer, ratio, target, verdict string }

var table []line

func TestMain(m *testing.M) {
	before := load()
	code := m.Run()
	if len(table) > 0 {
		fmt.Printf("\n%s, %d cores; load average %s before and %s after\n\n", runtime.Version(), runtime.NumCPU(), before, load())
		out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, l := range append([]line{{"WORK", "OUTRIGGER", "AGAINST", "RATIO", "TARGET", ""}}, table...) {
			fmt.Fprintln(out, strings.Join([]string{l.work, l.ours, l.peer, l.ratio, l.target, l.verdict}, "\t"))
		}
		out.Flush()
	}
	os.Exit(code)
}

func load() string {
	text, _ := os.ReadFile("/proc/loadavg")
	minute, _, _ := strings.Cut(string(text), " ")
	return minute
}

type size int64

func (s size) String() string { return fmt.Sprintf("%.1f MiB", float64(s)/(1<<20)) }

type quantity interface{ time.Duration | size | int }

func show[Q quantity](q Q) string {
	d, ok := any(q).(time.Duration)
	switch {
	case !ok:
		return fmt.Sprint(q)
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	default:
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func heading(text string) { table = append(table, line{work: text}) }

// ratio reports a figure whose target is a multiple of another.
func ratio[Q quantity](work string, ours, peer Q, most float64) {
	r := float64(ours) / float64(peer)
	table = append(table, line{"  " + work, show(ours), show(peer), fmt.Sprintf("%.3gx", r), fmt.Sprintf("<= %gx", most), verdict(r <= most)})
}

// limit reports a figure whose target is absolute.
func limit[Q quantity](work string, ours, most Q) {
	table = append(table, line{work: "  " + work, ours: show(ours), target: "<= " + show(most), verdict: verdict(ours <= most)})
}

// detail reports a figure that has no target, and explains the one above it.
func detail[Q quantity](work string, ours Q, peer ...Q) {
	l := line{work: "    " + work, ours: show(ours)}
	for _, p := range peer {
		l.peer, l.ratio = show(p), fmt.Sprintf("%.3gx", float64(ours)/float64(p))
	}
	table = append(table, l)
}
