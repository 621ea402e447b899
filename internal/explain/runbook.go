package explain

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/outrigger/outrigger/rules"
)

// Step is one item of a runbook.
type Step struct {
	Text     string
	Commands []string
}

// FirstStep returns the first step of an alert's diagnosis.
func FirstStep(alert string) Step {
	page, _ := fs.ReadFile(rules.FS, "runbooks/"+alert+".md") // the rules' own tests require the page
	_, diagnosis, _ := strings.Cut(string(page), "## Diagnosis\n")
	return firstBlock(diagnosis)
}

// FirstStep says in one line what to do about the fault. It is empty for an unknown reason.
func (f Fault) FirstStep() string {
	if operator := f.Object["operator"]; operator != "" {
		return OperatorStep(operator)
	}
	return FirstStep(f.Alert()).Line(f.Object)
}

// OperatorStep says in one line what to do about one of OpenShift's operators.
func OperatorStep(operator string) string {
	return Step{"Read the operator's own message:", []string{"oc describe clusteroperator OPERATOR"}}.Line(map[string]string{"operator": operator})
}

// String gives the text, and each command on an indented line.
func (s Step) String() string { return strings.Join(append([]string{s.Text}, s.Commands...), "\n  ") }

var (
	blank = regexp.MustCompile(`\b[A-Z]{4,}\b`)
	// Any other name could be more than a name to the shell that the command is pasted into.
	plainName = regexp.MustCompile(`\A\w[\w.-]*\z`)
)

// Line gives the text and the first command, in which a word such as NODE becomes the object's label of that name.
func (s Step) Line(object map[string]string) string {
	if len(s.Commands) == 0 {
		return s.Text
	}
	return s.Text + " " + blank.ReplaceAllStringFunc(s.Commands[0], func(word string) string {
		if name := object[strings.ToLower(word)]; plainName.MatchString(name) {
			return name
		}
		return word
	})
}

var listMarker = regexp.MustCompile(`^(\d+\.|[-*]) +`)

// firstBlock returns Markdown's first list item or paragraph on one line, and the commands that follow it.
func firstBlock(markdown string) Step {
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
