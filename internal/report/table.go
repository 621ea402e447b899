package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/outrigger/outrigger/internal/analyze"
)

// Table writes the report for a terminal.
func Table(w io.Writer, r *analyze.Report) error {
	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = Printable(cell)
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}

	row(fmt.Sprintf("%s to %s (%s) at %s", stamp(r.Start), stamp(r.End), length(r.Duration()), r.Prometheus))
	for _, warning := range r.Warnings {
		row("Warning: " + warning)
	}
	for _, c := range r.Clusters {
		if c.Name != "" {
			row()
			row("Cluster " + c.Name)
		}
		row()
		tracks, quiet := notable(c)
		row("NAME", "CONDITION", "TRUE", "FALSE", "UNKNOWN")
		for _, t := range tracks {
			row(t.Component(), string(t.Condition), total(t, analyze.True), total(t, analyze.False), total(t, analyze.Unknown))
		}
		if quiet > 0 {
			row(fmt.Sprintf("%d other conditions of OpenShift operators were normal throughout.", quiet))
		}
		if entries := timeline(c); len(entries) > 0 {
			row()
			row("START", "FOR", "KIND", "WHAT", "STATUS", "DETAIL")
			for _, e := range entries {
				row(stamp(e.Start), length(e.Duration()), e.Kind, e.What, e.Status, e.Detail)
			}
		}
	}
	if len(r.Assertions) > 0 {
		row()
	}
	for _, result := range r.Assertions {
		heading := strings.ToUpper(string(result.Outcome)) + ": " + result.Assertion
		if result.Cluster != "" {
			heading += " in cluster " + result.Cluster
		}
		row(heading)
		for _, line := range explain(result) {
			row("  " + line)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
	return err
}

// notable leaves out OpenShift's uneventful conditions, of which a cluster has over a hundred.
func notable(c *analyze.Cluster) (tracks []analyze.Track, quiet int) {
	for _, t := range c.Conditions {
		if t.Source == analyze.OpenShift && t.Uneventful() {
			quiet++
		} else {
			tracks = append(tracks, t)
		}
	}
	return tracks, quiet
}

func total(t analyze.Track, status analyze.Status) string {
	var sum time.Duration
	for _, interval := range t.Intervals {
		if interval.Status == status {
			sum += interval.Duration()
		}
	}
	return length(sum)
}
