package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/analyze"
)

// chart is a cluster's timeline, laid out. Positions are percentages of the plot.
type chart struct {
	Ticks              []tick
	Conditions, Events []lane
	Nodes              []nodePlot
	// Quiet counts the conditions that have no lane.
	Quiet int
}

type tick struct {
	X     float64
	Label string
}

type lane struct {
	Title, Kind string
	Marks       []mark
}

type mark struct {
	X, Width             float64
	Class, Text, Tooltip string
}

// nodePlot is one role's counts, as SVG paths.
type nodePlot struct {
	Role       string
	Top        int
	All, Ready string
	Marks      []mark
}

// axis places times.
type axis analyze.Span

func (a axis) x(t time.Time) float64 {
	return 100 * t.Sub(a.Start).Seconds() / a.End.Sub(a.Start).Seconds()
}

func (a axis) mark(span analyze.Span, class, text, tooltip string) mark {
	return mark{a.x(span.Start), a.x(span.End) - a.x(span.Start), class, text, tooltip}
}

func (a axis) ticks() []tick {
	const day, most = 24 * time.Hour, 9
	steps := []time.Duration{
		time.Second, 2 * time.Second, 5 * time.Second, 10 * time.Second, 30 * time.Second,
		time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 30 * time.Minute,
		time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour, day, 2 * day, 7 * day, 14 * day, 56 * day,
	}
	var step time.Duration
	for _, step = range steps {
		if a.End.Sub(a.Start) <= most*step {
			break
		}
	}
	layout := "Jan 2 15:04"
	switch {
	case step < time.Minute:
		layout = time.TimeOnly
	case step < 3*time.Hour:
		layout = "15:04"
	case step >= day:
		layout = "Jan 2"
	}
	var ticks []tick
	for t := a.Start.Truncate(step).Add(step); t.Before(a.End); t = t.Add(step) {
		ticks = append(ticks, tick{a.x(t), t.UTC().Format(layout)})
	}
	return ticks
}

func newChart(bounds analyze.Span, c *analyze.Cluster) chart {
	a := axis(bounds)
	tracks, quiet := notable(c)
	result := chart{Ticks: a.ticks(), Events: a.eventLanes(c.Events), Nodes: a.nodePlots(c.Nodes), Quiet: quiet}
	for _, t := range tracks {
		l := lane{Title: string(t.Condition), Kind: t.Component()}
		for _, i := range t.Intervals {
			class, text := "bad", i.Why()
			switch {
			case i.Status == analyze.Unknown:
				class = "unknown"
			case i.Status == t.Condition.Normal():
				class, text = "normal", string(i.Status)
			case t.Condition == analyze.Progressing:
				class = "busy"
			}
			l.Marks = append(l.Marks, a.mark(i.Span, class, text, intervalEntry(t.Subject, i).String()))
		}
		result.Conditions = append(result.Conditions, l)
	}
	return result
}

// eventLanes gives each name a lane, and more where its events overlap.
func (a axis) eventLanes(events []analyze.Event) []lane {
	var lanes []lane
	for _, e := range events {
		entry := eventEntry(e)
		m := a.mark(e.Span, "event "+eventClass(e), entry.Detail, entry.String())
		if e.Kind != analyze.Alert {
			m.Class, m.Text = m.Class+" point", ""
		}
		at := slices.IndexFunc(lanes, func(l lane) bool {
			last := l.Marks[len(l.Marks)-1]
			return l.Kind == string(e.Kind) && l.Title == e.Name && last.X+last.Width < m.X
		})
		if at < 0 {
			at, lanes = len(lanes), append(lanes, lane{Title: e.Name, Kind: string(e.Kind)})
		}
		lanes[at].Marks = append(lanes[at].Marks, m)
	}
	slices.SortStableFunc(lanes, func(a, b lane) int { return strings.Compare(a.Kind, b.Kind) })
	return lanes
}

func eventClass(e analyze.Event) string {
	switch e.Status {
	case "critical", "failed":
		return "bad"
	case "warning", "refused":
		return "warning"
	default:
		return "busy"
	}
}

func (a axis) nodePlots(counts []analyze.NodeCount) []nodePlot {
	var plots []nodePlot
	for _, all := range counts {
		if all.Ready {
			continue
		}
		plot := nodePlot{Role: all.Role, Top: 1}
		for _, level := range all.Levels {
			plot.Top = max(plot.Top, level.Count)
			count := fmt.Sprint(level.Count)
			tooltip := entry{Span: level.Span, What: count + " " + all.Role}
			plot.Marks = append(plot.Marks, a.mark(level.Span, "count", count, tooltip.String()))
		}
		plot.All = a.area(all.Levels, plot.Top)
		if at := slices.IndexFunc(counts, func(c analyze.NodeCount) bool { return c.Ready && c.Role == all.Role }); at >= 0 {
			plot.Ready = a.area(counts[at].Levels, plot.Top)
		}
		plots = append(plots, plot)
	}
	return plots
}

// area draws a rectangle for each level, so a gap stays empty.
func (a axis) area(levels []analyze.Level, top int) string {
	var path strings.Builder
	for _, level := range levels {
		fmt.Fprintf(&path, "M%.3f 100V%.2fH%.3fV100Z", a.x(level.Start), 100-100*float64(level.Count)/float64(top), a.x(level.End))
	}
	return path.String()
}
