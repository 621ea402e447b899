package whatif

import (
	"strings"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

var colours = map[check.Status]terminal.Colour{check.True: terminal.Green, check.False: terminal.Red, check.Unknown: terminal.Yellow}

// Text is the answer as a plan, without its errors.
func (a *Answer) Text(palette terminal.Palette) string {
	var out strings.Builder
	line := func(colour terminal.Colour, text string) { out.WriteString(palette.Paint(colour, text) + "\n") }
	line(colours[a.Safe], a.Summary)
	for _, l := range a.Lines() {
		line(words.Either(l.Harm, terminal.Bold, terminal.Plain), "  "+l.String())
	}
	for _, f := range a.Faults {
		switch {
		case len(f.Conditions) > 0:
			line(words.Either(f.Decisive, terminal.Bold, terminal.Plain), "Afterwards "+f.Name+" is "+f.states()+": "+f.Description+".")
		case !strings.Contains(a.Summary, f.Description):
			line(terminal.Bold, "Fault: "+f.Description+".")
		}
	}
	if len(a.Risks) > 0 {
		line(terminal.Bold, "New risks in the configuration:")
		out.WriteString(check.RiskText(a.Risks, palette))
	}
	for _, doubt := range a.Doubts {
		line(terminal.Yellow, "Unknown: "+doubt+".")
	}
	for _, note := range a.Notes {
		line(terminal.Plain, "Note: "+note)
	}
	return out.String()
}

func (f Fault) states() string {
	var all []string
	for _, condition := range f.Conditions {
		all = append(all, check.BadState(condition))
	}
	return words.List(all)
}
