package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// chart is a cluster's timeline, laid out. Positions are percentages of the plot.
type chart struct {
	Ticks []tick
	// Marks has the incidents, and what was done about them.
	Marks, Conditions, Alerts []lane
	Nodes                     []nodePlot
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
	// A label stands to the right of its tick, and needs room there.
	for t := a.Start.Truncate(step).Add(step); a.x(t) < 96; t = t.Add(step) {
		ticks = append(ticks, tick{a.x(t), t.UTC().Format(layout)})
	}
	return ticks
}

func newChart(bounds analyze.Span, c *analyze.Cluster) chart {
	a := axis(bounds)
	result := chart{Ticks: a.ticks(), Marks: a.markLanes(c), Alerts: a.alertLanes(c.Events), Nodes: a.nodePlots(c.Nodes)}
	for _, t := range charted(c) {
		result.Conditions = append(result.Conditions, a.conditionLane(t))
	}
	return result
}

// A mark under this width has no room for its text.
const room = 14

func (a axis) width(span analyze.Span) float64 { return a.x(span.End) - a.x(span.Start) }

func (a axis) conditionLane(t analyze.Track) lane {
	l, captions := lane{Title: string(t.Condition), Kind: t.Component()}, a.captions(t)
	for n, i := range t.Intervals {
		if i.Status == t.Condition.Normal() {
			m := a.mark(i.Span, "normal", "", intervalEntry(t.Subject, i).String())
			if of, used := captions[n]; used {
				m.Text, m.Class = t.Intervals[of].Why(), words.Either(of > n, "normal before", "normal")
			}
			l.Marks = append(l.Marks, m)
			continue
		}
		class := words.Either(i.Status == analyze.Unknown, "unknown", conditionClass(t.Condition))
		captioned := slices.ContainsFunc([]int{n - 1, n + 1}, func(beside int) bool { of, used := captions[beside]; return used && of == n })
		for k, p := range i.Phases {
			e := phaseEntry(t.Subject, i, p)
			l.Marks = append(l.Marks, a.mark(p.Span, class+words.Either(k > 0, " next", "")+words.Either(k%2 == 1, " other", ""), words.Either(captioned, "", e.Detail), e.String()))
		}
	}
	return l
}

// captions maps a normal interval to the narrow neighbour whose text it carries.
func (a axis) captions(t analyze.Track) map[int]int {
	captions := map[int]int{}
	for n, i := range t.Intervals {
		if i.Status == t.Condition.Normal() || a.width(i.Span) >= room {
			continue
		}
		for _, beside := range []int{n + 1, n - 1} {
			if _, used := captions[beside]; !used && beside >= 0 && beside < len(t.Intervals) &&
				t.Intervals[beside].Status == t.Condition.Normal() && a.width(t.Intervals[beside].Span) >= 2*room {
				captions[beside] = n
				break
			}
		}
	}
	return captions
}

func conditionClass(c analyze.Condition) string {
	return words.Either(c.Harms(), "bad", words.Either(c == analyze.Progressing, "busy", "warning"))
}

// charted has all our conditions, and then OpenShift's eventful ones. Those are in the order in which the operators
// first left their normal status, which is how an upgrade goes through them.
func charted(c *analyze.Cluster) []analyze.Track {
	tracks := slices.DeleteFunc(slices.Clone(c.Conditions), func(t analyze.Track) bool { return t.Source == analyze.OpenShift && t.Uneventful() })
	stirred := map[string]time.Time{}
	for _, t := range tracks {
		at := slices.IndexFunc(t.Intervals, func(i analyze.Interval) bool { return i.Status != t.Condition.Normal() && i.Status != analyze.Unknown })
		if known, ok := stirred[t.Component()]; t.Source == analyze.OpenShift && at >= 0 && (!ok || t.Intervals[at].Start.Before(known)) {
			stirred[t.Component()] = t.Intervals[at].Start
		}
	}
	slices.SortStableFunc(tracks, func(a, b analyze.Track) int { return stirred[a.Component()].Compare(stirred[b.Component()]) })
	return tracks
}

// markLanes has a lane for fencings wherever there is a Pacemaker: an empty one says that there was none.
func (a axis) markLanes(c *analyze.Cluster) []lane {
	incidents, fencings, remediations := lane{Title: "Incidents"}, lane{Title: "Fencings"}, lane{Title: "Remediator"}
	for _, in := range c.Incidents {
		incidents.Marks = append(incidents.Marks, a.mark(in.Span, "incident", firstFault(in), "It"+story(in, "")))
	}
	for _, e := range c.Events {
		switch e.Kind {
		case analyze.Fencing:
			fencings.addPoint(a, e, e.Name+words.Either(e.Status == "failed", " failed", ""))
		case analyze.Remediation:
			remediations.addPoint(a, e, e.Name+" "+e.Status)
		}
	}
	hasPacemaker := slices.ContainsFunc(c.Conditions, func(t analyze.Track) bool { return t.Component() == verdict.Pacemaker })
	return slices.DeleteFunc([]lane{incidents, fencings, remediations}, func(l lane) bool {
		return len(l.Marks) == 0 && (l.Title != fencings.Title || !hasPacemaker)
	})
}

// addPoint lets a mark's text run up to the next mark. Near the right edge it stands to the left.
func (l *lane) addPoint(a axis, e analyze.Event, text string) {
	m := a.mark(e.Span, "point "+eventClass(e), text, eventEntry(e).String())
	m.Width = 100 - m.X
	free := m.X
	if last := len(l.Marks) - 1; last >= 0 {
		l.Marks[last].Width = m.X - l.Marks[last].X
		free = l.Marks[last].Width
	}
	if m.Width < room && free > 2*room {
		m.Class += " left"
	}
	l.Marks = append(l.Marks, m)
}

// alertLanes gives each name a lane, and more where its alerts overlap.
func (a axis) alertLanes(events []analyze.Event) []lane {
	var lanes []lane
	for _, e := range events {
		if e.Kind != analyze.Alert {
			continue
		}
		entry := eventEntry(e)
		m := a.mark(e.Span, eventClass(e), entry.Detail, entry.String())
		at := slices.IndexFunc(lanes, func(l lane) bool {
			last := l.Marks[len(l.Marks)-1]
			return l.Title == e.Name && last.X+last.Width < m.X
		})
		if at < 0 {
			at, lanes = len(lanes), append(lanes, lane{Title: e.Name, Kind: string(e.Kind)})
		}
		lanes[at].Marks = append(lanes[at].Marks, m)
	}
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
