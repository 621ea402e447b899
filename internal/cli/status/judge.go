package status

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// judge takes no good verdict from an answer that is not whole, or from a site that has fallen silent since.
func (f *facts) judge(cluster string, whole bool) Site {
	if !whole || f.silent() {
		clear(f.good)
		clear(f.exempt)
	}
	slices.Sort(f.servicesDown)
	s := Site{Cluster: cluster, State: Healthy, Problems: f.problems(), ServicesDown: append([]string{}, f.servicesDown...), Unknown: []string{}}
	s.Degraded = f.answer(verdict.Degraded, False, True)
	s.FailoverReady = f.answer(verdict.FailoverReady, True, False)
	s.Upgradeable = f.answer(verdict.Upgradeable, True, False)
	var blind []string
	for of := range f.subjects {
		if of.condition != verdict.Progressing && f.unknown(of) {
			s.Unknown, blind = append(s.Unknown, of.name+"/"+of.condition), append(blind, of.name)
		}
	}
	slices.Sort(s.Unknown)
	slices.Sort(blind)

	if f.silent() {
		s.State, s.Cause = f.silence()
		s.Onset = Onset{f.silentSince, !f.silentSince.IsZero()}
		return s
	}
	var sentences []string
	if len(s.Problems) > 0 {
		first := s.Problems[0]
		s.State, s.Onset, sentences = first.State, first.Onset, []string{first.sentence(len(s.Problems) - 1)}
		if len(s.ServicesDown) > 0 && !slices.Equal(s.ServicesDown, []string{first.Labels["resource"]}) {
			sentences = append(sentences, "Down: "+words.Some(s.ServicesDown))
		}
	}
	if s.unanswered() || len(blind) > 0 {
		doubt := "No verdict on " + cmp.Or(words.List(slices.Compact(blind)), "part of the cluster")
		if s.unanswered() && NotKnown.rank() < s.State.rank() {
			s.State, s.Onset, sentences = NotKnown, Onset{}, slices.Insert(sentences, 0, doubt)
		} else {
			sentences = append(sentences, doubt)
		}
	}
	s.Cause = strings.Join(sentences, ". ")
	return s
}

func (f *facts) silence() (State, string) {
	switch {
	case f.retired:
		return NotKnown, "The site is retired"
	case f.rebooting:
		return Planned, "Planned: its only node is rebooting for an update"
	case f.remembered:
		return Silent, "No exporter reports: the site or its link is down"
	case f.expected:
		return Silent, "The site is expected, and does not report"
	default:
		return NotKnown, "This server knows of no such site"
	}
}

func (f *facts) isBad(s subject) bool   { return len(f.bad[s])+len(f.faults[s]) > 0 }
func (f *facts) unknown(s subject) bool { return !f.good[s] && !f.exempt[s] && !f.isBad(s) }

// answer is bad if any component's is, and good only if every one that has the condition agrees.
func (f *facts) answer(condition string, good, bad Answer) Answer {
	var anyGood, anyExempt, anyUnknown bool
	for s := range f.subjects {
		if s.condition != condition {
			continue
		}
		if f.isBad(s) {
			return bad
		}
		anyGood, anyExempt, anyUnknown = anyGood || f.good[s], anyExempt || f.exempt[s], anyUnknown || f.unknown(s)
	}
	switch {
	case anyGood && !anyUnknown:
		return good
	case anyExempt && !anyUnknown:
		return Exempt
	default:
		return Unknown
	}
}

// finding is a fault, and the worst state that it puts a site in.
type finding struct {
	verdict.Fault
	state State
}

var stateFor = map[string]State{verdict.Degraded: Degraded, verdict.FailoverReady: CannotFailOver, verdict.Upgradeable: NotUpgradeable}

func worse(a, b State) State { return words.Either(a.rank() < b.rank(), a, b) }

const serviceDownReason = "ServiceDown"

// findings lists each fault once, in order of urgency.
func (f *facts) findings() []finding {
	all := map[string]finding{}
	add := func(fault verdict.Fault, state State) {
		if fault.Reason == serviceDownReason {
			state = ServiceDown
		}
		all[fault.String()] = finding{fault, worse(state, cmp.Or(all[fault.String()].state, Healthy))}
	}
	for s := range f.subjects {
		faults := f.faults[s]
		for _, reason := range f.bad[s] {
			if !slices.ContainsFunc(faults, func(fault verdict.Fault) bool { return fault.Reason == reason }) {
				faults = append(faults, verdict.Fault{Component: s.name, Reason: reason, Object: map[string]string{}})
			}
		}
		for _, fault := range faults {
			if !fault.Echo() || !f.isBad(subject{s.name, verdict.Degraded}) {
				add(fault, stateFor[s.condition])
			}
		}
	}
	// The rules blame only the root of an outage, whose series may be on their way.
	if !slices.ContainsFunc(slices.Collect(maps.Values(all)), func(other finding) bool { return other.state == ServiceDown }) {
		for _, resource := range f.servicesDown {
			add(verdict.Fault{Component: verdict.Pacemaker, Reason: serviceDownReason, Object: map[string]string{"resource": resource}}, ServiceDown)
		}
	}
	return slices.SortedFunc(maps.Values(all), func(a, b finding) int { return verdict.Compare(a.Fault, b.Fault) })
}

var (
	// takenOut are the reasons that say no more than that a node, or with none the whole cluster, is out of service.
	takenOut = []string{"NodeOffline", "NodeOutOfService", "NodeNotReady", "InMaintenance", "RolloutWouldStall"}
	// secondLoss are those that are to be expected while one node is away.
	secondLoss = []string{"QuorumWouldBeLost", "WorkloadWouldStop", "DrainWouldBlock"}
)

func (f *facts) planned(fault verdict.Fault) bool {
	_, err := nodes.MatchNode(fault.Object["node"], f.plannedNodes)
	return err == nil && slices.Contains(takenOut, fault.Reason)
}

func (f *facts) problems() []Problem {
	problems := []Problem{}
	families := verdict.Families(f.findings(), func(f finding) verdict.Fault { return f.Fault })
	nodeAway := slices.ContainsFunc(families, func(family []finding) bool { return f.planned(family[0].Fault) && family[0].state == Degraded })
	for _, family := range families {
		root, state := family[0], Healthy
		for _, member := range family {
			state = worse(state, member.state)
		}
		if state != ServiceDown && f.planned(root.Fault) || nodeAway && slices.Contains(secondLoss, root.Reason) {
			state = Planned
		}
		problems = append(problems, Problem{root.Component, root.Reason, root.Object, root.Sentence(), state, f.onsets[root.String()]})
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.State.rank(), b.State.rank()) })
	return problems
}

func (p Problem) sentence(others int) string {
	text := words.Either(p.State == Planned, "Planned: ", "") + p.Says
	if others > 0 {
		text += " (and " + words.Count(others, "other problem", "other problems") + ")"
	}
	return text
}
