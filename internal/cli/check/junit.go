package check

import (
	"io"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/cli/output/junit"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// JUnit writes a test case for the input, and one for each condition that can be bad. Some case fails unless the exit code is 0.
func (r *Report) JUnit(w io.Writer) error {
	const failed, inconclusive = "failed", "inconclusive"
	cases := []junit.Case{{Name: "the input gives a verdict"}}
	if len(r.Errors) > 0 || r.answersNothing() {
		cases[0].Failure = junit.Fail(inconclusive, slices.Concat(r.Errors, r.Notes, []string{"the verdict is not complete"})...)
	}
	for _, c := range r.Conditions {
		good := Condition{Condition: c.Condition, Status: True}
		if badStatus(c.Condition) == True {
			good.Status = False
		}
		test := junit.Case{Name: c.Name + " is " + stated(good)}
		switch {
		case c.Condition == progressing && c.Status != Unknown:
			continue
		case c.Status == Unknown:
			test.Failure = junit.Fail(inconclusive, append([]string{c.Name + " " + c.Condition + " is Unknown"}, r.Notes...)...)
		case c.Bad():
			lines := []string{c.Name + " is " + stated(c) + ": " + words.List(c.Reasons)}
			for _, f := range c.Faults {
				if fault := (verdict.Fault{Component: c.Name, Reason: f.Reason, Object: f.Labels}); !fault.Echo() {
					lines = append(lines, fault.Sentence()+". "+r.step(fault))
				}
			}
			test.Failure = junit.Fail(failed, lines...)
		}
		if test.Failure != nil && c.Name == verdict.Workloads {
			p := newPrinter(false)
			r.printNodes(p)
			test.Failure.Text += "\n\n" + p.String()
		}
		cases = append(cases, test)
	}
	if r.strict && (r.audited || r.partlyAudited) {
		test := junit.Case{Name: "the configuration has no risk"}
		if r.TooRisky() {
			test.Failure = junit.Fail(failed, r.riskSummary(), RiskText(r.Risks, false))
		} else if r.partlyAudited {
			test.Failure = junit.Fail(inconclusive, append([]string{"the audit is not complete"}, r.Notes...)...)
		}
		cases = append(cases, test)
	}
	var at time.Time
	if !r.ZoneUnknown {
		at = r.At
	}
	return junit.Write(w, "outrigger", at, cases)
}
