package analyze

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
)

// Assertion says that a condition had one status throughout.
type Assertion struct {
	// Name is a component of either source, co/NAME for OpenShift's alone, or empty for all.
	Name      string
	Condition Condition
	Want      Status
	// Grace is the longest spell of the other status that passes.
	Grace time.Duration
}

// ParseAssertion reads [NAME/]CONDITION[:GRACE].
func ParseAssertion(text string, want Status) (Assertion, error) {
	a := Assertion{Want: want}
	rest, grace, hasGrace := strings.Cut(text, ":")
	if hasGrace {
		d, err := model.ParseDuration(grace)
		if err != nil {
			return a, fmt.Errorf("assertion %q: %w", text, err)
		}
		a.Grace = time.Duration(d)
	}
	if slash := strings.LastIndex(rest, "/"); slash > 0 {
		a.Name, rest = rest[:slash], rest[slash+1:]
	}
	at := slices.IndexFunc(conditions, func(c Condition) bool { return strings.EqualFold(string(c), rest) })
	if at < 0 {
		return a, fmt.Errorf("assertion %q: want [NAME/]CONDITION[:GRACE], where CONDITION is one of %v", text, conditions)
	}
	a.Condition = conditions[at]
	return a, nil
}

func (a Assertion) String() string {
	who, verb := a.Name, "stayed"
	switch {
	case a.Want == True && who == "":
		who = "everything"
	case a.Want == False && who == "":
		who, verb = "nothing", "was"
	case a.Want == False:
		verb = "was never"
	}
	text := fmt.Sprintf("%s %s %s", who, verb, a.Condition)
	switch {
	case a.Grace == 0:
		return text
	case a.Want == True:
		return fmt.Sprintf("%s, but for spells of up to %s", text, model.Duration(a.Grace))
	default:
		return fmt.Sprintf("%s for over %s", text, model.Duration(a.Grace))
	}
}

// finding says what was found, which for a failure is the opposite of the assertion.
func (a Assertion) finding(outcome Outcome) string {
	switch outcome {
	case Passed:
		return a.String()
	case Inconclusive:
		return "the data cannot show that " + a.String()
	}
	text := cmp.Or(a.Name, "something") + " was "
	if a.Want == True {
		text += "not "
	}
	if text += string(a.Condition); a.Grace > 0 {
		text += " for over " + model.Duration(a.Grace).String()
	}
	return text
}

func (a Assertion) concerns(s Subject) bool {
	return s.Condition == a.Condition && (a.Name == "" || a.Name == s.Name || a.Name == s.Component())
}

// Outcome is a verdict.
type Outcome string

// The outcomes. Inconclusive means that nothing known was wrong, but not all was known.
const (
	Passed       Outcome = "passed"
	Failed       Outcome = "failed"
	Inconclusive Outcome = "inconclusive"
)

// and combines two outcomes.
func (o Outcome) and(other Outcome) Outcome {
	if o == Failed || other == Passed {
		return o
	}
	return other
}

// Result is an assertion's verdict on one cluster.
type Result struct {
	Assertion string  `json:"assertion"`
	Cluster   string  `json:"cluster"`
	Outcome   Outcome `json:"outcome"`
	// Finding is the outcome in words.
	Finding string `json:"finding"`
	// Evidence is the spells that broke the assertion, and the gaps.
	Evidence []Evidence `json:"evidence"`
	// Note gives a cause that is not an interval.
	Note string `json:"note"`
}

// Evidence is an interval of a subject.
type Evidence struct {
	Subject
	Interval
}

func (a Assertion) judge(c *Cluster) Result {
	result := Result{Assertion: a.String(), Cluster: c.Name, Outcome: Passed, Evidence: []Evidence{}}
	concerned := false
	for _, track := range c.Conditions {
		if !a.concerns(track.Subject) {
			continue
		}
		concerned = true
		for _, interval := range track.Intervals {
			switch {
			case interval.Status == Unknown:
				result.Outcome = result.Outcome.and(Inconclusive)
			case interval.Status != a.Want && interval.Duration() > a.Grace:
				result.Outcome = Failed
			default:
				continue
			}
			result.Evidence = append(result.Evidence, Evidence{track.Subject, interval})
		}
	}
	if !concerned {
		result.Outcome, result.Note = Inconclusive, "there is no data for this condition"
	}
	return result
}

// judge passes no assertion if there is a doubt about the data.
func (r *Report) judge(assertions []Assertion, doubt string) {
	clusters := r.Clusters
	if len(clusters) == 0 {
		clusters = []*Cluster{{}}
	}
	r.Assertions = []Result{}
	for _, c := range clusters {
		for _, a := range assertions {
			result := a.judge(c)
			if result.Outcome == Passed && doubt != "" {
				result.Outcome, result.Note = Inconclusive, doubt
			}
			result.Finding = a.finding(result.Outcome)
			r.Assertions = append(r.Assertions, result)
		}
	}
}

// Outcome is the verdict on the whole report.
func (r *Report) Outcome() Outcome {
	outcome := Passed
	if !r.HasData() {
		outcome = Inconclusive
	}
	for _, result := range r.Assertions {
		outcome = outcome.and(result.Outcome)
	}
	return outcome
}
