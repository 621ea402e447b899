package check

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/outrigger/outrigger/rules"
)

var listMarker = regexp.MustCompile(`^(\d+\.|[-*]) +`)

// firstStep returns the first step of an alert's diagnosis.
func firstStep(alert string) string {
	page, _ := fs.ReadFile(rules.FS, "runbooks/"+alert+".md") // the rules' own tests require the page
	_, diagnosis, _ := strings.Cut(string(page), "## Diagnosis\n")
	return firstBlock(diagnosis)
}

// firstBlock returns Markdown's first list item or paragraph on one line, then the commands that follow it, indented.
func firstBlock(markdown string) string {
	var text, commands []string
	fenced, ended := false, false
	for raw := range strings.Lines(strings.TrimSpace(markdown)) {
		switch line := strings.TrimSpace(raw); {
		case strings.HasPrefix(line, "```"):
			fenced, ended = !fenced, true
		case fenced:
			commands = append(commands, "\n  "+line)
		case line == "":
			ended = true
		case ended, len(text) > 0 && listMarker.MatchString(raw), strings.HasPrefix(line, "#"):
			return strings.Join(text, " ") + strings.Join(commands, "")
		default:
			text = append(text, listMarker.ReplaceAllString(line, ""))
		}
	}
	return strings.Join(text, " ") + strings.Join(commands, "")
}
