package chart

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/cli/doctor"
	"github.com/outrigger/outrigger/test/stack"
)

// Doctor is `outrigger doctor` with some arguments.
type Doctor struct {
	T    stack.T
	Args []string
}

// With adds arguments.
func (d Doctor) With(args ...string) Doctor { return Doctor{d.T, slices.Concat(d.Args, args)} }

// Finds holds when the first link at fault is the one given as "NAME STATUS", or none for "", and the report has all the words.
func (d Doctor) Finds(culprit string, words ...string) stack.Check {
	return func() error {
		cmd := stack.Exec(d.T, stack.Binary(d.T, "outrigger"), append([]string{"doctor", "--output=json"}, d.Args...)...)
		out, _ := cmd.CombinedOutput()
		var report doctor.Report
		if err := json.Unmarshal(out, &report); err != nil {
			return fmt.Errorf("doctor printed %s: %w", out, err)
		}
		got, code, text := "", 0, report.Text()
		if link := report.Culprit(); link != nil {
			got, code = link.Name+" "+string(link.Status), map[doctor.Status]int{doctor.Broken: 1, doctor.Unknown: 2}[link.Status]
			if link.Fix == "" {
				return fmt.Errorf("doctor gives no fix:\n%s", text)
			}
		}
		if got != culprit || cmd.ProcessState.ExitCode() != code || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) }) {
			return fmt.Errorf("doctor exits %d, and does not blame %q with %q:\n%s", cmd.ProcessState.ExitCode(), culprit, words, text)
		}
		d.T.Logf("doctor:\n%s", text)
		return nil
	}
}

// Await waits until [Doctor.Finds] holds.
func (d Doctor) Await(culprit string, words ...string) {
	d.T.Helper()
	stack.Eventually(d.T, "doctor finds what it should", d.Finds(culprit, words...))
}
