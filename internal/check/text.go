package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
)

// Text is the report for a terminal, without its errors.
func (r *Report) Text() string {
	var blocks []string
	if len(r.Conditions) > 0 {
		blocks = append(blocks, fmt.Sprintf("At %s, from %s\n", r.At.Format(time.RFC3339), Printable(some(r.Sources))), r.conditionTable())
	}
	for _, f := range r.Forecast {
		blocks = append(blocks, f.text())
	}
	if len(r.Alerts) > 0 {
		blocks = append(blocks, "Alerts that fire if this state lasts:\n")
	}
	for _, a := range r.Alerts {
		object := maps.Clone(a.Labels)
		delete(object, "severity")
		blocks = append(blocks, fmt.Sprintf("%s: %s\n  %s\n  First step: %s\n  Runbook: %s\n",
			a.Labels["severity"], strings.TrimSpace(a.Name+" "+describe(object)), Printable(a.Description),
			strings.ReplaceAll(a.FirstStep, "\n", "\n  "), a.Runbook))
	}
	var notes strings.Builder
	for _, note := range r.Notes {
		fmt.Fprintf(&notes, "Note: %s\n", Printable(note))
	}
	if notes.Len() > 0 {
		blocks = append(blocks, notes.String())
	}
	return strings.Join(blocks, "\n")
}

func (r *Report) conditionTable() string {
	var table, out strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "NAME\tCONDITION\tSTATUS\tREASON\tAT FAULT")
	for _, c := range r.Conditions {
		lead, faults := fmt.Sprintf("%s\t%s\t%s", c.Name, c.Condition, c.Status), c.Faults
		if len(faults) == 0 {
			faults = []Fault{{Reason: strings.Join(c.Reasons, ", ")}}
		}
		for _, f := range slices.SortedStableFunc(slices.Values(faults), func(a, b Fault) int { return strings.Compare(a.Reason, b.Reason) }) {
			fmt.Fprintf(w, "%s\t%s\t%s\n", lead, Printable(f.Reason), describe(f.Labels))
			lead = "\t\t"
		}
	}
	_ = w.Flush() // a strings.Builder cannot fail
	for line := range strings.Lines(table.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

func describe(object map[string]string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(object)) {
		pairs = append(pairs, name+"="+object[name])
	}
	return Printable(strings.Join(pairs, " "))
}

// Printable escapes control characters, so that a name from a dump can neither forge a line nor drive the terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
