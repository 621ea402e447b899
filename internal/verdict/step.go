package verdict

import (
	"regexp"
	"strings"
)

// Step is one item of a runbook.
type Step struct {
	Text     string
	Commands []string
}

// FirstStep returns the first step of an alert's diagnosis.
func FirstStep(alert string) Step { return Shipped().Runbooks[alert].diagnosis }

// FirstStepFor is FirstStep, unless the alert's cause has a step of its own.
func FirstStepFor(alert, cause string) Step {
	for _, r := range Shipped().Runbooks[alert].Reasons {
		if own := r.ByCause[cause].FirstStep; own != nil {
			return *own
		}
	}
	return FirstStep(alert)
}

// Step is what to do first about the fault. It is empty for an unknown reason.
func (f Fault) Step() Step {
	if own := f.Declared().FirstStep; own != nil {
		return *own
	}
	return FirstStep(f.Alert())
}

// FirstStep is [Fault.Step] in one line.
func (f Fault) FirstStep() string { return f.Step().Line(f.Object) }

// OperatorStep says in one line what to do about one of OpenShift's operators.
func OperatorStep(operator string) string {
	return Fault{Reason: "OperatorDegraded", Object: map[string]string{"operator": operator}}.FirstStep()
}

// String gives the text, and each command on an indented line.
func (s Step) String() string { return strings.Join(append([]string{s.Text}, s.Commands...), "\n  ") }

var (
	blank = regexp.MustCompile(`\b[A-Z]{4,}\b`)
	// Any other name or path could be more than a name to the shell that the command is pasted into.
	plainName = regexp.MustCompile(`\A[\w/][\w.:/-]*\z`)
)

// For fills in the commands: a word such as NODE becomes the object's label of that name.
func (s Step) For(object map[string]string) Step {
	filled := Step{Text: s.Text}
	for _, command := range s.Commands {
		filled.Commands = append(filled.Commands, blank.ReplaceAllStringFunc(command, func(word string) string {
			if name := object[strings.ToLower(word)]; plainName.MatchString(name) {
				return name
			}
			return word
		}))
	}
	return filled
}

// Line gives the text and the first command, filled in. If that needs Kubernetes, a plain host's follows.
func (s Step) Line(object map[string]string) string {
	commands := s.For(object).Commands
	if len(commands) == 0 {
		return s.Text
	}
	if first, found := strings.CutSuffix(commands[0], "# Kubernetes"); found && len(commands) > 1 {
		return s.Text + " " + strings.TrimSpace(first) + " (on a plain host: " + strings.TrimSpace(strings.TrimSuffix(commands[1], "# plain host")) + ")"
	}
	return s.Text + " " + InAnyNamespace(commands[0])
}

// InAnyNamespace widens a command that still lacks the routers' namespace, which no series tells.
func InAnyNamespace(command string) string {
	if before, after, found := strings.Cut(command, " -n ROUTERS"); found {
		return before + after + " --all-namespaces"
	}
	return command
}

var listMarker = regexp.MustCompile(`^(\d+\.|[-*]) +`)

// firstOfDiagnosis returns that section's first list item or paragraph on one line, and the commands that follow it.
func firstOfDiagnosis(runbook string) Step {
	_, markdown, _ := strings.Cut(runbook, "## Diagnosis\n")
	var step Step
	fenced, ended, continued := false, false, false
	for raw := range strings.Lines(strings.TrimSpace(markdown)) {
		switch line := strings.TrimSpace(raw); {
		case strings.HasPrefix(line, "```"):
			fenced, ended = !fenced, true
		case fenced:
			if !continued {
				step.Commands = append(step.Commands, "")
			}
			line, backslash := strings.CutSuffix(line, `\`)
			if continued = backslash || strings.HasSuffix(line, "|"); continued {
				line = strings.TrimSpace(line) + " "
			}
			step.Commands[len(step.Commands)-1] += line
		case line == "":
			ended = true
		case ended, step.Text != "" && listMarker.MatchString(raw), strings.HasPrefix(line, "#"):
			return step
		default:
			step.Text = strings.TrimSpace(step.Text + " " + listMarker.ReplaceAllString(line, ""))
		}
	}
	return step
}
