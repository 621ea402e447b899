package doctor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// Status is how a link stands.
type Status string

// The statuses.
const (
	OK     Status = "ok"
	Broken Status = "broken"
	// Unknown is a link that could not be examined.
	Unknown Status = "unknown"
	// Skipped is a link that the install does not have, or that lies behind one at fault.
	Skipped Status = "skipped"
)

// Finding is what an examination has shown.
type Finding struct {
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

func finding(status Status) func(format string, args ...any) Finding {
	return func(format string, args ...any) Finding {
		return Finding{Status: status, Detail: fmt.Sprintf(format, args...)}
	}
}

var sound, broken, unknown, skipped = finding(OK), finding(Broken), finding(Unknown), finding(Skipped)

func (f Finding) fix(advice string) Finding {
	f.Fix = advice
	return f
}

// found tells a finding from the zero value, with which a step says that it has no objection.
func (f Finding) found() bool { return f.Status != "" }

// Link is one step on the way from a program to a receiver.
type Link struct {
	Name string `json:"name"`
	Finding
	Notes []string `json:"notes"`
}

// Report has every link, in order.
type Report struct {
	Links []Link `json:"links"`
}

// Culprit is the broken link or, failing that, the last that could not be examined, which is the one that ended the run.
// It is nil if the chain holds.
func (r *Report) Culprit() *Link {
	for _, link := range slices.Backward(r.Links) {
		if link.Status == Broken || link.Status == Unknown {
			return &link
		}
	}
	return nil
}

// Text is the report for a terminal.
func (r *Report) Text() string {
	var out strings.Builder
	for _, link := range r.Links {
		fmt.Fprintf(&out, "%-9s  %-7s  %s\n", link.Name, link.Status, oneLine(link.Detail))
		for _, note := range link.Notes {
			fmt.Fprintf(&out, "%-9s  %-7s  %s\n", "", "note", oneLine(note))
		}
	}
	if culprit := r.Culprit(); culprit != nil {
		outcome := words.Either(culprit.Status == Broken, "is broken", "could not be checked")
		fmt.Fprintf(&out, "\nThe step %q %s. %s\n", culprit.Name, outcome, oneLine(culprit.Fix))
	}
	return out.String()
}

func oneLine(text string) string { return terminal.Printable(strings.Join(strings.Fields(text), " ")) }

// some keeps a fleet's list to one readable line.
func some(names []string) string {
	const most = 5
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
