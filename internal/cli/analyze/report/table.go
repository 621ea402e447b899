package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

var outcomeColours = map[analyze.Outcome]terminal.Colour{analyze.Passed: terminal.Green, analyze.Failed: terminal.Red, analyze.Inconclusive: terminal.Yellow}

// printer is text on its way to a terminal or a pipe. Its writer keeps the first error.
type printer struct {
	*bufio.Writer
	palette terminal.Palette
}

func (p printer) line(c terminal.Colour, text string) { fmt.Fprintln(p, p.palette.Paint(c, text)) }

// table follows a blank line. It is coloured once it is aligned, because an escape sequence has no width.
func (p printer) table(g grid) {
	if len(g.Rows) == 0 {
		return
	}
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, strings.ToUpper(strings.Join(g.Heading, "\t")))
	for _, row := range g.Rows {
		for i, cell := range row {
			row[i] = terminal.Printable(cell)
		}
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush() // a strings.Builder cannot fail
	fmt.Fprintln(p)
	colour := terminal.Bold
	for line := range strings.Lines(aligned.String()) {
		p.line(colour, strings.TrimRight(line, " \n"))
		colour = terminal.Plain
	}
}

// Table writes the report as text.
func Table(w io.Writer, r *analyze.Report, palette terminal.Palette) error {
	p := printer{bufio.NewWriter(w), palette}
	sum := summarize(r)
	for _, text := range []string{sum.Sites, sum.What} {
		if text != "" {
			p.line(outcomeColours[sum.Outcome], text)
		}
	}
	if sum.When != "" {
		p.line(terminal.Plain, sum.When)
	}
	if sum.First != "" {
		p.line(terminal.Plain, "First step: "+sum.First)
	}
	for _, g := range rankingTables(r) {
		p.table(g)
	}
	fmt.Fprintln(p)
	for _, result := range r.Assertions {
		p.line(outcomeColours[result.Outcome], strings.ToUpper(string(result.Outcome))+": "+result.Finding+inCluster(result.Cluster))
		for _, line := range evidence(result) {
			p.line(terminal.Plain, "  "+line)
		}
	}
	if len(r.Assertions) > 0 {
		fmt.Fprintln(p)
	}
	p.line(terminal.Faint, fmt.Sprintf("The time range is %s to %s (%s), read from %s.",
		stamp(r.Start), stamp(r.End), analyze.Length(r.Duration()), r.Prometheus))
	for _, warning := range r.Warnings {
		p.line(terminal.Yellow, "Warning: "+warning)
	}
	for _, c := range detailed(r) {
		p.cluster(r, c)
	}
	if len(notes(r)) > 0 {
		fmt.Fprintln(p)
	}
	for _, note := range notes(r) {
		p.line(terminal.Faint, "Note: "+note)
	}
	return p.Flush()
}

func (p printer) cluster(r *analyze.Report, c *analyze.Cluster) {
	if c.Name != "" {
		fmt.Fprintln(p)
		p.line(terminal.Bold, "Cluster "+c.Name)
	}
	var entries, totals [][]string
	for _, e := range timeline(c) {
		entries = append(entries, []string{stamp(e.Start), analyze.Length(e.Duration()), e.Kind, words.Either(e.Follows, "  ", "") + e.What, e.Status, e.Detail})
	}
	for _, t := range eventful(c) {
		totals = append(totals, []string{t.Component(), string(t.Condition), total(t, analyze.True), total(t, analyze.False), total(t, analyze.Unknown)})
	}
	if len(c.Conditions) == 0 {
		p.line(terminal.Yellow, "It reported nothing in this time range.")
	}
	p.table(incidentTable(c))
	p.table(serviceTable(r, c))
	p.table(grid{[]string{"Start", "For", "Kind", "What", "Status", "Detail"}, entries})
	p.table(grid{[]string{"Name", "Condition", "True", "False", "Unknown"}, totals})
	if text := quiet(c); text != "" {
		if len(entries)+len(c.Services) > 0 {
			fmt.Fprintln(p)
		}
		p.line(terminal.Green, text)
	}
}

func eventful(c *analyze.Cluster) []analyze.Track {
	return slices.DeleteFunc(slices.Clone(c.Conditions), analyze.Track.Uneventful)
}

// quiet says in one line which components had only their normal statuses. A cluster has over thirty operators.
func quiet(c *analyze.Cluster) string {
	seen := map[string]bool{}
	for _, t := range eventful(c) {
		seen[t.Component()] = true
	}
	var names []string
	operators := 0
	for _, t := range c.Conditions {
		switch {
		case seen[t.Component()]:
		case t.Source == analyze.OpenShift:
			operators++
		default:
			names = append(names, t.Name)
		}
		seen[t.Component()] = true
	}
	if operators > 0 {
		names = append(names, words.Count(operators, "OpenShift operator", "OpenShift operators"))
	}
	return words.Either(len(names) > 0, "Normal throughout: "+strings.Join(names, ", ")+".", "")
}

func total(t analyze.Track, status analyze.Status) string {
	var sum time.Duration
	for _, interval := range t.Intervals {
		if interval.Status == status {
			sum += interval.Duration()
		}
	}
	return analyze.Length(sum)
}
