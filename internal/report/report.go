// Package report writes an analysis for people and for CI systems.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/outrigger/outrigger/internal/analyze"
)

// JSON writes the whole report.
func JSON(w io.Writer, r *analyze.Report) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// entry is a line of a cluster's timeline.
type entry struct {
	analyze.Span
	Kind, What, Status, Detail string
}

// timeline lists a cluster's events and its intervals that were not normal, in order of time.
func timeline(c *analyze.Cluster) []entry {
	var entries []entry
	for _, track := range c.Conditions {
		for _, interval := range track.Intervals {
			if interval.Status != track.Condition.Normal() {
				entries = append(entries, intervalEntry(track.Subject, interval))
			}
		}
	}
	for _, e := range c.Events {
		entries = append(entries, eventEntry(e))
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Start.Compare(b.Start) })
	return entries
}

func intervalEntry(s analyze.Subject, i analyze.Interval) entry {
	return entry{i.Span, "condition", s.Component() + " " + string(s.Condition), string(i.Status), i.Why()}
}

func eventEntry(e analyze.Event) entry {
	detail := e.Labels.String()
	if e.Count > 1 {
		detail += fmt.Sprintf(", %d times", e.Count)
	}
	if e.OrEarlier {
		detail += ", then or earlier"
	}
	return entry{e.Span, string(e.Kind), e.Name, e.Status, detail}
}

func (e entry) String() string {
	text := e.What
	if e.Kind == "condition" {
		text += "=" + e.Status
	} else if e.Status != "" {
		text += " (" + e.Status + ")"
	}
	if e.Duration() == 0 {
		text += " at " + stamp(e.Start)
	} else {
		text += fmt.Sprintf(" from %s to %s (%s)", stamp(e.Start), stamp(e.End), length(e.Duration()))
	}
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	return text
}

// explain gives the causes of an assertion's outcome, one a line.
func explain(result analyze.Result) []string {
	var lines []string
	if result.Note != "" {
		lines = append(lines, result.Note)
	}
	for _, e := range result.Evidence {
		lines = append(lines, intervalEntry(e.Subject, e.Interval).String())
	}
	return lines
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func length(d time.Duration) string {
	switch {
	case d == 0:
		return "-"
	case d < time.Second:
		return d.String()
	default:
		return d.Round(time.Second).String()
	}
}

// Printable keeps a label value from breaking a line or driving the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
