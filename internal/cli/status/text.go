package status

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

type cell struct {
	colour terminal.Colour
	text   string
}

var stateWords = map[State]string{
	ServiceDown: "with a service down", Degraded: "degraded", Silent: "silent", CannotFailOver: "unable to lose a node",
	NotKnown: "unknown", NotUpgradeable: "not upgradeable", Planned: "in planned work", Healthy: "healthy",
}

// Text has a line for each site, and one of totals.
func (r *Report) Text(palette terminal.Palette) string {
	if len(r.Sites) == 0 {
		return ""
	}
	rows := [][]cell{nil}
	for _, title := range []string{"SITE", "DEGRADED", "CAN LOSE A NODE", "UPGRADEABLE", "SINCE", "CAUSE"} {
		rows[0] = append(rows[0], cell{terminal.Bold, title})
	}
	for _, s := range r.Sites {
		rows = append(rows, []cell{
			{text: cmp.Or(s.Cluster, "(no name)")}, s.Degraded.cell(False), s.FailoverReady.cell(True), s.Upgradeable.cell(True),
			{text: s.ago(r.At)}, {text: cmp.Or(s.Cause, "-")},
		})
	}
	var totals []string
	for _, state := range states {
		if r.Totals[state] > 0 {
			totals = append(totals, fmt.Sprint(r.Totals[state], " ", stateWords[state]))
		}
	}
	return align(rows, palette) + words.Count(len(r.Sites), "site", "sites") + ": " + strings.Join(totals, ", ") + ".\n"
}

func (a Answer) cell(good Answer) cell {
	switch a {
	case Unknown:
		return cell{terminal.Yellow, "unknown"}
	case Exempt:
		return cell{terminal.Faint, "n/a"}
	default:
		return cell{words.Either(a == good, terminal.Green, terminal.Red), words.Either(a == True, "yes", "no")}
	}
}

// ago gives two units at most, and rounds down, so that "at least" stays true.
func (o Onset) ago(now time.Time) string {
	if o.Since.IsZero() {
		return "-"
	}
	age, unit := max(0, now.Sub(o.Since)), time.Second
	switch {
	case age >= 24*time.Hour:
		unit = time.Hour
	case age >= time.Minute:
		unit = time.Minute
	}
	return words.Either(o.AtLeast, "at least ", "") + model.Duration(age.Truncate(unit)).String() + " ago"
}

// align pads by the printed text, where a tabwriter would count the colours' escapes too.
func align(rows [][]cell, palette terminal.Palette) string {
	width := func(c cell) int { return utf8.RuneCountInString(terminal.Printable(c.text)) }
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], width(c))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		for i, c := range row {
			if out.WriteString(palette.Paint(c.colour, c.text)); i < len(row)-1 {
				out.WriteString(strings.Repeat(" ", widths[i]-width(c)+2))
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
