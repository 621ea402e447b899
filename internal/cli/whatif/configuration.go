package whatif

import (
	"context"
	"fmt"
	"slices"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

func (in *inquiry) reconfigure(ctx context.Context) error {
	if !in.canSchedule("") {
		return nil
	}
	change, err := in.Reconfigure(ctx, in.Configuration)
	if err != nil {
		return fmt.Errorf("%s: %w", in.Subject, err)
	}
	in.answer.AddServices(change.Effects)
	in.answer.Risks = change.Risks
	in.compare(change.Before, change.After, unscored(change.Effects))
	return nil
}

// compare lists the faults that are new, and doubts a condition that loses its verdict.
func (in *inquiry) compare(before, after *check.Report, unscored []string) {
	a := in.answer
	for _, c := range slices.Concat(after.Conditions, after.NotJudged) {
		was := before.Condition(c.Name, c.Condition)
		if c.Status == check.Unknown && was.Status != check.Unknown && !was.Bad() {
			in.doubt(fmt.Sprintf("%s %s would be Unknown, for lack of %s", c.Name, c.Condition, missing(c)))
		}
		for _, f := range c.Faults {
			fault := verdict.Fault{Component: c.Name, Reason: f.Reason, Object: f.Labels}
			if !c.Bad() || was.Has(f) {
				continue
			}
			if fault.Echo() {
				a.alsoMakesBad(c)
				continue
			}
			at := slices.IndexFunc(a.Faults, func(known Fault) bool {
				return verdict.Fault{Component: known.Name, Reason: known.Reason, Object: known.Labels}.String() == fault.String()
			})
			if at < 0 {
				at, a.Faults = len(a.Faults), append(a.Faults, Fault{Name: c.Name, Reason: f.Reason, Labels: f.Labels, Description: after.Sentence(c, f)})
			}
			a.Faults[at].Conditions = append(a.Faults[at].Conditions, c.Condition)
			// With no score the scheduler promotes nothing, and that is no fault of the configuration.
			awaitsScore := len(unscored) > 0 && f.Labels["resource"] != ""
			if a.Faults[at].Decisive = a.Faults[at].Decisive || !was.Bad() && !awaitsScore; awaitsScore {
				in.doubt("what is promoted depends on the scores that the agent of " + words.List(unscored) + " has yet to give")
			}
		}
	}
}

// alsoMakesBad adds a condition that is bad because its component is Degraded to the faults that make it so.
func (a *Answer) alsoMakesBad(c check.Condition) {
	for i, f := range a.Faults {
		if f.Name == c.Name && slices.Contains(f.Conditions, verdict.Degraded) && !slices.Contains(f.Conditions, c.Condition) {
			a.Faults[i].Conditions = append(f.Conditions, c.Condition)
		}
	}
}

func missing(c check.Condition) string {
	var parts []string
	for _, evidence := range c.Missing {
		parts = append(parts, evidence.Explained().Is)
	}
	return words.Either(len(parts) > 0, words.List(parts), "evidence")
}
