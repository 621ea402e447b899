package remediations

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// Table writes the status for a terminal.
func (s Status) Table(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = terminal.Printable(cell)
		}
		fmt.Fprintln(w, "  "+strings.Join(cells, "\t"))
	}
	section := func(title string, rows int, heading ...string) {
		if rows == 0 {
			fmt.Fprintf(w, "\n%s: none\n", title)
		} else if fmt.Fprintf(w, "\n%s:\n", title); len(heading) > 0 {
			row(heading...)
		}
	}
	work := func(title string, all []Work) {
		section(title, len(all), "STARTED", "ACTION", "OBJECT", "STATE", "TARGET")
		for _, work := range all {
			row(work.Started.Format(time.RFC3339), work.Action, work.Object, work.State, work.Target)
		}
	}
	requests := func(title, lead string, all []Request) {
		section(title, len(all))
		for _, r := range all {
			row(r.Action + ": " + r.Why + " " + lead)
			row("  " + r.Command)
		}
	}

	if s.Paused {
		fmt.Fprintln(w, "PAUSED: it starts nothing. To resume:")
	} else {
		fmt.Fprintln(w, "Not paused. To pause:")
	}
	row(s.PauseCommand)
	section("Budgets", len(s.Budgets), "NAME", "MODE", "LEFT")
	for _, b := range s.Budgets {
		row(b.Name, words.Either(b.Dry, "dry run", "live"), fmt.Sprintf("%d of %d in %s", b.Left, b.Max, b.Window))
	}
	work("In flight", s.InFlight)
	work("Results of Jobs", s.Results)
	section("Recent decisions", len(s.Decisions), "TIME", "ACTION", "REASON", "MESSAGE")
	for _, d := range s.Decisions {
		row(d.Time.Format(time.RFC3339), d.Action, d.Reason, d.Message)
	}
	requests("Given up", "Once the cause is gone, to try again:", s.GivenUp)
	requests("Awaiting approval", "To approve:", s.AwaitingApproval)
	return w.Flush()
}
