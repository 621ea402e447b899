package check

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// printer writes blocks of lines, with a blank line between two.
type printer struct {
	strings.Builder
	palette terminal.Palette
	open    bool
	// advised holds the alerts whose first step has been given, and the remedies. Explained holds the causes of one node's block.
	advised, explained map[string]bool
}

func newPrinter(palette terminal.Palette) *printer {
	return &printer{palette: palette, advised: map[string]bool{}, explained: map[string]bool{}}
}

func (p *printer) block() { p.open = false }

func (p *printer) line(depth int, colour terminal.Colour, format string, args ...any) {
	if !p.open && p.Len() > 0 {
		p.WriteString("\n")
	}
	p.open = true
	p.WriteString(strings.Repeat("  ", depth) + p.palette.Paint(colour, fmt.Sprintf(format, args...)) + "\n")
}

// Text is the report as plain text, without its errors.
func (r *Report) Text() string { return r.Coloured(false) }

// Coloured is [Report.Text] with a palette.
func (r *Report) Coloured(palette terminal.Palette) string {
	p := newPrinter(palette)
	colour := terminal.Green
	if r.Bad() || r.TooRisky() {
		colour = terminal.Red
	} else if r.Incomplete() || len(r.SetAside) > 0 || r.Upgrade != nil && r.Upgrade.Failing != "" {
		colour = terminal.Yellow
	}
	for _, line := range r.Summary {
		p.line(0, colour, "%s", line)
		colour = terminal.Plain
	}

	if p.block(); r.Upgrade != nil {
		r.Upgrade.print(p, r.moment())
	}
	for _, rollout := range r.Rollouts {
		rollout.print(p)
	}

	causes, otherAlerts := r.problems()
	for _, cause := range causes {
		p.block()
		p.problem(0, "", cause)
		for _, consequence := range cause.consequences {
			p.problem(1, "so: ", consequence)
		}
	}
	if p.block(); len(otherAlerts) > 0 {
		p.line(0, terminal.Bold, "Alerts that change no condition:")
	}
	for _, a := range otherAlerts {
		p.alert(1, a, true)
	}
	p.block()
	r.printRisks(p)
	p.block()
	r.printPending(p)
	p.block()
	r.printNodes(p)
	p.block()
	p.names(terminal.Yellow, "Unknown", r.named(r.having(func(c Condition) bool { return c.Status == Unknown })))
	for _, c := range r.having(Condition.rollout) {
		p.names(terminal.Plain, "Rolling out", []string{c.Name})
	}
	p.names(terminal.Green, "Fine", r.judged(r.having(func(c Condition) bool { return c.good() && !c.rollout() })))
	if r.Bad() {
		p.names(terminal.Plain, "Not judged", r.named(r.NotJudged))
	}
	for _, s := range slices.CompactFunc(slices.Clone(r.SetAside), func(a, b SetAside) bool { return alike(a.explained(), b.explained()) }) {
		p.line(0, terminal.Yellow, "Set aside: %s, in %s.", s.explained().Sentence(), s.Source)
	}

	if p.block(); len(r.Conditions) > 0 || r.audited {
		p.line(0, terminal.Faint, "At %s, from %s. An alert is shown as if this state lasts.", r.moment(), origin(r.Sources))
	}
	for _, note := range r.Notes {
		p.line(0, terminal.Plain, "Note: %s", note)
	}
	return p.String()
}

// origin names files that lie together by their folder, since a path into an archive is long.
func origin(sources []string) string {
	if len(sources) < 3 {
		return words.Some(sources)
	}
	// They are sorted, so what the first and the last share, all do.
	for folder := path.Dir(sources[0]); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if strings.HasPrefix(sources[len(sources)-1], folder+"/") {
			return fmt.Sprintf("%d files in %s", len(sources), folder)
		}
	}
	return words.Some(sources)
}

func (p *printer) problem(depth int, lead string, problem *problem) {
	p.line(depth, terminal.Bold, "%s%s.", lead, problem.sentence())
	var effects []string
	for _, condition := range problem.conditions {
		effects = append(effects, BadState(condition))
	}
	p.line(depth+1, terminal.Plain, "%s is %s: %s", problem.Component, words.List(effects), strings.TrimSpace(problem.Reason+" "+verdict.Labels(problem.Object)))
	if problem.alike > 0 {
		p.line(depth+1, terminal.Plain, "%s like it, by node below.", words.Count(problem.alike, "more fault is", "more faults are"))
	}
	for _, a := range problem.alerts {
		p.alert(depth+1, a, depth == 0 && a.Labels["severity"] != "info")
	}
}

var severityColours = map[string]terminal.Colour{"critical": terminal.Red, "warning": terminal.Yellow}

func (p *printer) alert(depth int, a Alert, advise bool) {
	object := maps.Clone(a.Labels)
	delete(object, "severity")
	p.line(depth, severityColours[a.Labels["severity"]], "%s: %s", a.Labels["severity"], strings.TrimSpace(a.Name+" "+verdict.Labels(object)))
	if !advise {
		return
	}
	if p.line(depth+1, terminal.Plain, "%s", a.Description); p.advised[a.Name] {
		return
	}
	p.advised[a.Name] = true
	for line := range strings.SplitSeq("First step: "+a.FirstStep, "\n") {
		p.line(depth+1, terminal.Plain, "%s", line)
	}
	p.line(depth+1, terminal.Faint, "Runbook: %s", a.Runbook)
}

func (p *printer) names(colour terminal.Colour, heading string, names []string) {
	if len(names) > 0 {
		p.line(0, colour, "%s: %s.", heading, strings.Join(names, ", "))
	}
}

// BadState is the adjective for a condition that is bad.
func BadState(condition string) string {
	return stated(Condition{Condition: condition, Status: badStatus(condition)})
}

// stated is the condition as an adjective.
func stated(c Condition) string {
	if c.Status == False {
		return "not " + c.Condition
	}
	return c.Condition
}
