package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// summary is the answer with which a report opens.
type summary struct {
	Outcome analyze.Outcome
	// Sites names those that did not do well, where there are many.
	Sites string
	// What is wrong, when, and what to do first. Of Sites and What, one is never empty.
	What, When, First string
}

// spell is an interval of one cluster's subject.
type spell struct {
	cluster string
	analyze.Subject
	analyze.Interval
}

func (s spell) lastPhase() analyze.Phase { return s.Phases[len(s.Phases)-1] }

// survey sorts what was not normal. A rollout is normal enough.
type survey struct {
	// standing lasted to the end of the range, and past did not.
	standing, past, gaps []spell
	incidents, planned   int
	longest              *analyze.Incident
	longestIn            string
	// These say which kinds of incident lasted to the end.
	lastsPlanned, lastsUnplanned bool
	// silent means that some cluster reported nothing at all.
	silent bool
}

func newSurvey(r *analyze.Report) (s survey) {
	for _, c := range r.Clusters {
		s.silent = s.silent || len(c.Conditions) == 0
		for _, t := range c.Conditions {
			for _, i := range t.Intervals {
				switch found := (spell{c.Name, t.Subject, i}); {
				case i.Status == analyze.Unknown:
					s.gaps = append(s.gaps, found)
				case i.Status == t.Condition.Normal() || t.Condition == analyze.Progressing:
				case i.End.Equal(r.End):
					s.standing = append(s.standing, found)
				default:
					s.past = append(s.past, found)
				}
			}
		}
		for _, in := range c.Incidents {
			if in.End.Equal(r.End) {
				s.lastsPlanned, s.lastsUnplanned = s.lastsPlanned || in.Planned, s.lastsUnplanned || !in.Planned
			}
			s.planned += words.Either(in.Planned, 1, 0)
			if s.incidents++; s.longest == nil || graver(in, s.longest) {
				s.longest, s.longestIn = in, c.Name
			}
		}
	}
	return s
}

func summarize(r *analyze.Report) summary {
	if !r.HasData() {
		return summary{Outcome: analyze.Inconclusive, What: "There is no data on " + r.Wanted() + " in this time range."}
	}
	if !ranked(r) {
		return summarizeHistory(r)
	}
	roll := newRoll(r)
	sum := summary{Outcome: roll.outcome()}
	if !r.RankingOnly {
		sum = summarizeHistory(r)
	}
	if sum.Sites = roll.sentence(r); sum.Outcome == analyze.Passed {
		sum.Outcome = words.Either(len(r.Warnings) > 0, analyze.Inconclusive, roll.outcome())
	}
	return sum
}

func summarizeHistory(r *analyze.Report) summary {
	s := newSurvey(r)
	sum, length := summary{Outcome: analyze.Failed}, analyze.Length(r.Duration())
	var worst spell
	if len(s.standing) > 0 {
		worst = slices.MinFunc(s.standing, byUrgency)
	}
	switch {
	case len(s.standing) > 0 && (worst.Condition.Harms() || s.incidents == 0):
		fault := problem(worst.Subject, worst.lastPhase())
		sum.What = "A fault remains" + inCluster(worst.cluster) + " at the end of the time range. " + fault + "."
		if r.OpenEnded {
			sum.What = "The last scheduler input shows a fault, which Pacemaker may have repaired since. " + fault + "."
		}
		if s.lastsPlanned && !s.lastsUnplanned {
			sum.What += " Planned work explains it."
		}
		if s.incidents > 1 {
			sum.What += fmt.Sprintf(" There were %d incidents.", s.incidents)
		}
		sum.When = fmt.Sprintf("The component %s has been %s since %s%s (%s).", worst.Component(), abnormal(worst.Condition),
			stamp(worst.Start), words.Either(worst.Start.Equal(r.Start), " or earlier", ""), analyze.Length(worst.Duration()))
		sum.First = firstStep(worst.Subject, worst.lastPhase())
	case s.incidents > 0:
		mixed := s.planned > 0 && s.planned < s.incidents
		sum.What = fmt.Sprintf("There %s %s in %s%s. %s", words.Either(s.incidents > 1, "were", "was"),
			words.Count(s.incidents, "incident", "incidents"), length, words.Either(mixed, ", "+fmt.Sprint(s.planned, " of them planned"), ""), s.ending(r, worst))
		sum.When = "The " + words.Either(s.incidents-words.Either(mixed, s.planned, 0) > 1, "longest ", "") + words.Either(mixed, "unplanned ", "") + "incident" + story(s.longest, s.longestIn)
		sum.First = firstStepOf(s.longest)
		if s.planned == s.incidents {
			sum.Outcome = analyze.Inconclusive
		}
	case len(s.past) > 0:
		longest := slices.MaxFunc(s.past, byLength)
		sum.Outcome = analyze.Inconclusive
		sum.What = fmt.Sprintf("There was no incident in %s, but %s was %s%s for %s. %s", length, longest.Component(),
			abnormal(longest.Condition), inCluster(longest.cluster), analyze.Length(longest.Duration()), s.ending(r, worst))
		sum.When = "That began at " + stamp(longest.Start) + words.Either(longest.Why() != "", " with ", "") + longest.Why() + "."
		sum.First = firstStep(longest.Subject, longest.Phases[0])
	case len(s.gaps) > 0:
		longest := slices.MaxFunc(s.gaps, byLength)
		sum.Outcome, sum.What = analyze.Inconclusive, "No fault was recorded in "+length+", but the data has gaps."
		sum.When = fmt.Sprintf("The longest gap began at %s and lasted %s. It is in the %s condition of %s%s.",
			stamp(longest.Start), analyze.Length(longest.Duration()), longest.Condition, longest.Component(), inCluster(longest.cluster))
	case s.silent, len(r.Warnings)+len(r.Notes) > 0:
		sum.Outcome, sum.What = analyze.Inconclusive, "No fault was recorded in "+length+", but the data may be partial."
	default:
		sum.Outcome, sum.What = analyze.Passed, "No fault was recorded in "+length+", and the data has no gaps."
	}
	if fired := alertNames(r); sum.Outcome == analyze.Passed && len(fired) > 0 {
		sum.When = "Even so, " + words.Count(len(fired), "alert fired: ", "alerts fired, beginning with ") + fired[0] + "."
	}
	if len(r.Assertions) > 0 {
		sum.What += " " + tally(r.Assertions)
	}
	if r.Outcome() == analyze.Failed || sum.Outcome == analyze.Passed {
		sum.Outcome = r.Outcome()
	}
	return sum
}

// ending says how a range ended in which no harm lasted to the end.
func (s survey) ending(r *analyze.Report, standing spell) string {
	switch {
	case len(s.standing) > 0:
		return fmt.Sprintf("At the end of the time range, %s was %s%s.",
			standing.Component(), abnormal(standing.Condition), inCluster(standing.cluster))
	case s.silent, slices.ContainsFunc(s.gaps, func(gap spell) bool { return gap.End.Equal(r.End) }):
		return "Data is missing at the end of the time range, so a fault may remain."
	default:
		return "No fault remains at the end of the time range."
	}
}

// graver puts an unplanned incident before a planned one, and then the longer first.
func graver(a, b *analyze.Incident) bool {
	if a.Planned != b.Planned {
		return b.Planned
	}
	return a.Duration() > b.Duration()
}

func firstStepOf(in *analyze.Incident) string {
	switch first, fencing := in.FirstFault, in.Fenced(); {
	case in.Planned:
		return ""
	case first != nil && fencing == nil:
		return firstStep(first.Subject, first.Phase)
	case len(in.Fencings) > 0:
		return verdict.FirstStep("OutriggerPacemakerNodeFenced").Line(map[string]string{"node": cmp.Or(fencing, &in.Fencings[0]).Name})
	default:
		return verdict.Fault{Component: verdict.Pacemaker, Reason: "ServiceDown", Object: map[string]string{"resource": in.Services[0].Name}}.FirstStep()
	}
}

// byUrgency puts harm first, then our own reasons in their order, then the earlier.
func byUrgency(a, b spell) int {
	return cmp.Or(
		words.Either(a.Condition.Harms(), 0, 1)-words.Either(b.Condition.Harms(), 0, 1),
		cmp.Compare(b.Source, a.Source),
		words.Either(a.Source == analyze.Outrigger, verdict.Compare(mainFault(a.Subject, a.lastPhase()), mainFault(b.Subject, b.lastPhase())), 0),
		a.Start.Compare(b.Start),
	)
}

func byLength(a, b spell) int { return cmp.Compare(a.Duration(), b.Duration()) }

func mainFault(s analyze.Subject, p analyze.Phase) verdict.Fault {
	return append(p.Faults(s), verdict.Fault{Component: s.Component()})[0]
}

func problem(s analyze.Subject, p analyze.Phase) string {
	if f := mainFault(s, p); s.Source == analyze.Outrigger && f.Reason != "" {
		return f.Sentence()
	}
	return "The component " + s.Component() + " is " + abnormal(s.Condition) + words.Either(p.Why() != "", " ("+p.Why()+")", "")
}

func firstStep(s analyze.Subject, p analyze.Phase) string {
	switch {
	case s.Source == analyze.Outrigger:
		return mainFault(s, p).FirstStep()
	case s.Name == "version":
		return "Read the cluster version's own message: oc adm upgrade"
	default:
		return verdict.OperatorStep(s.Name)
	}
}

func alertNames(r *analyze.Report) (names []string) {
	for _, c := range r.Clusters {
		for _, e := range c.Events {
			if e.Kind == analyze.Alert && !slices.Contains(names, e.Name) {
				names = append(names, e.Name)
			}
		}
	}
	return names
}

func tally(results []analyze.Result) string {
	counts := map[analyze.Outcome]int{}
	for _, result := range results {
		counts[result.Outcome]++
	}
	var parts []string
	for _, outcome := range []analyze.Outcome{analyze.Failed, analyze.Inconclusive, analyze.Passed} {
		if counts[outcome] > 0 {
			parts = append(parts, fmt.Sprint(counts[outcome], " ", outcome))
		}
	}
	return "Assertions: " + strings.Join(parts, ", ") + "."
}

// abnormal is the condition as it is said of a component that does not have its normal status.
func abnormal(c analyze.Condition) string {
	return words.Either(c.Normal() == analyze.True, "not ", "") + string(c)
}

func inCluster(name string) string { return words.Either(name != "", " in cluster "+name, "") }
