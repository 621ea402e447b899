package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// chart is a cluster's timeline, laid out. Positions are percentages of the plot.
type chart struct {
	Ticks []tick
	// Marks has the incidents, and what was done about them.
	Marks, Services, Conditions, Alerts []lane
	Nodes                               []nodePlot
}

type tick struct {
	X     float64
	Label string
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
	for _, s := range c.Services {
		result.Services = append(result.Services, a.serviceLane(s))
	}
	for _, t := range charted(c) {
		result.Conditions = append(result.Conditions, a.conditionLane(t))
	}
	return result
}

func (a axis) conditionLane(t analyze.Track) lane {
	l := lane{Title: string(t.Condition), Kind: t.Component()}
	for _, i := range t.Intervals {
		if i.Status == t.Condition.Normal() {
			l.Marks = append(l.Marks, a.mark(i.Span, "normal", "", intervalEntry(t.Subject, i).String()))
			continue
		}
		class := words.Either(i.Status == analyze.Unknown, "unknown", conditionClass(t.Condition))
		for k, p := range i.Phases {
			e := phaseEntry(t.Subject, i, p)
			l.Marks = append(l.Marks, a.mark(p.Span, class+words.Either(k > 0, " next", "")+words.Either(k%2 == 1, " other", ""), e.Detail, e.String()))
		}
	}
	return l
}

func (a axis) serviceLane(s *analyze.Service) lane {
	l := lane{Title: s.Name, Kind: "service"}
	classes := map[analyze.ServiceStatus]string{analyze.Up: "normal next", analyze.Excused: "excused", analyze.NoData: "unknown"}
	for _, stay := range s.Stays {
		if stay.Status == analyze.Down {
			continue
		}
		m := a.mark(stay.Span, classes[stay.Status], stayText(stay), entry{Span: stay.Span, What: s.Name, Status: stayText(stay)}.String())
		// The captions are kept for what was not normal.
		if stay.Status == analyze.Up {
			if m.Text = stay.Node; !m.Fits() {
				m.Text = ""
			}
		}
		l.Marks = append(l.Marks, m)
	}
	for _, o := range s.Outages {
		l.Marks = append(l.Marks, a.mark(o.Span, words.Either(o.Planned, "planned", "bad"), "down "+downtime(o.Downtime), outageEntry(s.Name, o).String()))
	}
	slices.SortStableFunc(l.Marks, func(a, b mark) int { return cmp.Compare(a.X, b.X) })
	return l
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

// markLanes has a lane for fencings wherever the data has Pacemaker's times: an empty one says that there was none, which a hub cannot.
func (a axis) markLanes(c *analyze.Cluster) (lanes []lane) {
	for _, in := range c.Incidents {
		lanes = stack(lanes, "Incidents", "", a.mark(in.Span, words.Either(in.Planned, "planned", "incident"), firstFault(in), "It"+story(in, "")))
	}
	for _, w := range c.PlannedWork {
		e := workEntry(w)
		lanes = stack(lanes, "Planned work", "", a.mark(w.Span, "planned", e.What, e.String()))
	}
	fencings, remediations := lane{Title: "Fencings", Points: true}, lane{Title: "Remediator", Points: true}
	for _, e := range c.Events {
		switch e.Kind {
		case analyze.Fencing:
			fencings.Marks = append(fencings.Marks, a.point(e, e.Name+words.Either(e.Status == "failed", " failed", "")))
		case analyze.Remediation:
			remediations.Marks = append(remediations.Marks, a.point(e, e.Name+" "+e.Status))
		}
	}
	if len(fencings.Marks) > 0 || slices.ContainsFunc(c.Services, func(s *analyze.Service) bool { return s.Moves != nil }) {
		lanes = append(lanes, fencings)
	}
	if len(remediations.Marks) > 0 {
		lanes = append(lanes, remediations)
	}
	return lanes
}

func (a axis) point(e analyze.Event, text string) mark {
	return mark{X: a.x(e.Start), Class: "point " + eventClass(e), Text: text, Tooltip: eventEntry(e).String()}
}

func (a axis) alertLanes(events []analyze.Event) (lanes []lane) {
	for _, e := range events {
		if entry := eventEntry(e); e.Kind == analyze.Alert {
			lanes = stack(lanes, e.Name, string(e.Kind), a.mark(e.Span, eventClass(e), entry.Detail, entry.String()))
		}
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
