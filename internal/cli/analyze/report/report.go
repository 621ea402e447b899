// Package report writes an analysis for people and for CI systems.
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

// entry is a line of a cluster's timeline.
type entry struct {
	analyze.Span
	Kind, What, Status, Detail string
	// Follows marks what began during an incident, and is not the story of its first fault.
	Follows bool
}

// timeline lists a cluster's events, its planned work, what its services did, and
// the phases of its intervals that were not normal, in order of time.
func timeline(c *analyze.Cluster) []entry {
	var entries []entry
	for _, track := range c.Conditions {
		for _, interval := range track.Intervals {
			if interval.Status != track.Condition.Normal() {
				for _, phase := range interval.Phases {
					entries = append(entries, phaseEntry(track.Subject, interval, phase))
				}
			}
		}
	}
	for _, e := range c.Events {
		entries = append(entries, eventEntry(e))
	}
	for _, w := range c.PlannedWork {
		entries = append(entries, workEntry(w))
	}
	for _, s := range c.Services {
		for _, o := range s.Outages {
			entries = append(entries, outageEntry(s.Name, o))
		}
		for _, change := range s.Changes {
			entries = append(entries, changeEntry(s.Name, change))
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Start.Compare(b.Start) })
	incidentAt := analyze.Sweep(c.Incidents, 0)
	for i, e := range entries {
		if in := incidentAt(e.Start); in != nil {
			entries[i].Follows = in.FirstFault != nil && e.Start.Before(in.End) && e.What != title(in.FirstFault.Subject)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(a.Start.Compare(b.Start), words.Either(a.Follows, 1, 0)-words.Either(b.Follows, 1, 0))
	})
	return entries
}

func title(s analyze.Subject) string { return s.Component() + " " + string(s.Condition) }

func intervalEntry(s analyze.Subject, i analyze.Interval) entry {
	return entry{Span: i.Span, Kind: "condition", What: title(s), Status: string(i.Status), Detail: i.Why()}
}

func phaseEntry(s analyze.Subject, i analyze.Interval, p analyze.Phase) entry {
	i.Span, i.Phases = p.Span, []analyze.Phase{p}
	return intervalEntry(s, i)
}

func eventEntry(e analyze.Event) entry {
	detail := e.Labels.String()
	if e.Count > 1 {
		detail += fmt.Sprintf(", %d times", e.Count)
	}
	if e.OrEarlier {
		detail += ", at this time or earlier"
	}
	return entry{Span: e.Span, Kind: string(e.Kind), What: e.Name, Status: e.Status, Detail: strings.TrimPrefix(detail, ", ")}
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
		text += fmt.Sprintf(" from %s to %s (%s)", stamp(e.Start), stamp(e.End), analyze.Length(e.Duration()))
	}
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	return text
}

// evidence gives the causes of an assertion's outcome, one a line.
func evidence(result analyze.Result) []string {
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
