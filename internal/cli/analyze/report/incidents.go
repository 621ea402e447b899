package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// incidentRow is an incident in words.
type incidentRow struct{ Start, FirstFault, ToFence, ToRecover, Remediator, Spread string }

func incidentRows(c *analyze.Cluster) (rows []incidentRow) {
	for _, in := range c.Incidents {
		row := incidentRow{
			Start: stamp(in.Start) + words.Either(in.BeganEarlier, " or earlier", ""), FirstFault: firstFault(in),
			ToFence: "-", ToRecover: words.Either(in.FirstFault == nil, "-", "not seen"), Remediator: remediator(in), Spread: "-",
		}
		switch fencing := in.Fenced(); {
		case in.SecondsToFence != nil:
			row.ToFence = words.Either(fencing.OrEarlier, "within ", "") + seconds(*in.SecondsToFence)
		case fencing != nil:
			row.ToFence = "at the start"
		case len(in.Fencings) > 0:
			row.ToFence = in.Fencings[len(in.Fencings)-1].Status
		}
		if in.SecondsToRecover != nil {
			row.ToRecover = seconds(*in.SecondsToRecover)
		}
		if others := in.Components[1:]; len(others) > 0 {
			row.Spread = words.Some(others)
		}
		rows = append(rows, row)
	}
	return rows
}

func firstFault(in *analyze.Incident) string {
	switch first := in.FirstFault; {
	case first == nil:
		return words.Either(in.Fencings[0].Status == "failed", "a failed", "a") + " fencing of " + in.Fencings[0].Name
	case first.Source == analyze.Outrigger && first.Why() != "":
		faults := first.Faults(first.Subject)
		return faults[0].String() + words.Either(len(faults) > 1, fmt.Sprintf(" and %d more", len(faults)-1), "")
	default:
		return first.Component() + " " + abnormal(first.Condition) + words.Either(first.Why() != "", " ("+first.Why()+")", "")
	}
}

func remediator(in *analyze.Incident) string {
	var decisions []string
	for _, e := range in.Remediations {
		if text := fmt.Sprintf("%s %s (%s)", e.Name, e.Status, e.Labels["reason"]); !slices.Contains(decisions, text) {
			decisions = append(decisions, text)
		}
	}
	return words.Either(len(decisions) > 0, words.Some(decisions), "-")
}

func seconds(n float64) string { return analyze.Length(max(time.Duration(n*float64(time.Second)), 1)) }
