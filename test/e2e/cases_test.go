package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/stack"
)

// judgedCase is what check makes of one folder.
type judgedCase struct {
	check.Report
	text string
	exit int
}

func judgeCase(t *testing.T, dir string) judgedCase {
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), "check", dir)
	text, _ := cmd.CombinedOutput() // the exit code is a result
	return judgedCase{runCheck(t, cmd.ProcessState.ExitCode(), "", dir), string(text), cmd.ProcessState.ExitCode()}
}

// holds tests one row of an expected.tsv. A want that starts with ! is anything else.
func (c judgedCase) holds(about, want, detail string) bool {
	want, negated := strings.CutPrefix(want, "!")
	if alert, isAlert := strings.CutPrefix(about, "alert/"); isAlert {
		return slices.ContainsFunc(c.Alerts, func(a check.Alert) bool { return a.Name == alert }) != negated
	}
	switch name, condition, _ := strings.Cut(about, "/"); about {
	case "pages":
		pages := slices.DeleteFunc(slices.Clone(c.Alerts), func(a check.Alert) bool { return a.Labels["severity"] != "critical" })
		return (fmt.Sprint(len(pages)) == want) != negated
	case "exit":
		return (fmt.Sprint(c.exit) == want) != negated
	case "says", "never-says":
		return regexp.MustCompile(detail).MatchString(c.text) == (about == "says")
	case "alerts":
		return len(c.Alerts) == 0
	case "workloads":
		var named []string
		for _, condition := range c.Conditions {
			for _, fault := range condition.Faults {
				named = append(named, strings.Fields(fault.Labels["workload"])...)
			}
		}
		return slices.Equal(slices.Compact(slices.Sorted(slices.Values(named))), slices.Sorted(strings.FieldsSeq(detail)))
	default:
		got := conditionOf(c.Report, name, condition)
		return (string(got.Status) == want) != negated && (detail == "" || slices.Contains(got.Reasons, detail))
	}
}

func TestSavedStatesGetTheirAnswers(t *testing.T) {
	t.Parallel()
	tables, _ := filepath.Glob(stack.Path(t, "test/captures/*/expected.tsv"))
	if len(tables) == 0 {
		t.Fatal("found no expected.tsv")
	}
	for _, table := range tables {
		topic, judged := filepath.Base(filepath.Dir(table)), map[string]judgedCase{}
		for _, row := range strings.Split(strings.TrimSpace(stack.ReadFile(t, "test/captures/"+topic+"/expected.tsv")), "\n")[1:] {
			cells := append(strings.Split(row, "\t"), "")
			if _, done := judged[cells[0]]; !done {
				judged[cells[0]] = judgeCase(t, filepath.Join(filepath.Dir(table), cells[0]))
			}
			if c := judged[cells[0]]; !c.holds(cells[1], cells[2], cells[3]) {
				t.Errorf("%s: %s\ngot exit %d and\n%s", topic, row, c.exit, c.text)
			}
		}
	}
}
