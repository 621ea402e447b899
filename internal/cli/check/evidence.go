package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// The rules say what evidence each condition needs, and what is missing. Saved input can also be incomplete in ways that
// no series shows. Either way a fault is reported, and there is no good verdict: the condition is Unknown if the evidence
// was given and cannot be used, and is left out if the input does not cover it.

// gap is why some evidence is missing.
type gap struct {
	evidence verdict.EvidenceName
	unusable bool
	// why follows a colon, and has no full stop.
	why string
}

// lacks records evidence that the input does not cover in full.
func (in *input) lacks(why, command string, evidence ...verdict.EvidenceName) {
	for _, e := range evidence {
		in.gaps = append(in.gaps, gap{e, false, why + ". Add " + command})
	}
}

// cannotUse records evidence that was given in vain.
func (in *input) cannotUse(why string, evidence ...verdict.EvidenceName) {
	for _, e := range evidence {
		in.gaps = append(in.gaps, gap{e, true, why})
	}
}

func (in *input) hasGap(evidence verdict.EvidenceName) bool {
	return slices.ContainsFunc(in.gaps, func(g gap) bool { return g.evidence == evidence })
}

// Requirement is a condition that must have a verdict. With no name, that holds for each component that the input shows.
type Requirement struct{ Name, Condition string }

// ParseRequirement reads [NAME/]CONDITION.
func ParseRequirement(text string) (Requirement, error) {
	var known []string
	for _, part := range verdict.Components() {
		for _, condition := range part.Conditions {
			switch known = append(known, part.Name+"/"+condition); {
			case strings.EqualFold(text, condition):
				return Requirement{Condition: condition}, nil
			case strings.EqualFold(text, part.Name+"/"+condition):
				return Requirement{part.Name, condition}, nil
			}
		}
	}
	return Requirement{}, fmt.Errorf("%q is no condition; give one of %s, with or without the name", text, strings.Join(known, ", "))
}

// needs holds, for each condition that the input shows any sign of, whether the rules have each part of its evidence.
type needs map[conditionID]map[verdict.EvidenceName]bool

func (in *input) requires(id conditionID, all needs) bool {
	shownByAny := false
	for other := range all {
		shownByAny = shownByAny || other.condition == id.condition
	}
	// Nodes alone must not pass for a cluster that can lose one. Only Pacemaker's files may be judged without the other layers.
	layer := id.condition == failoverReady && slices.Contains(in.report.layers, id.name) && all[conditionID{verdict.Pacemaker, failoverReady}] == nil
	return slices.ContainsFunc(in.Require, func(r Requirement) bool {
		return r.Condition == id.condition && (r.Name == id.name || r.Name == "" && (all[id] != nil || !shownByAny || layer))
	})
}

// readNeeds also returns a gap for all that the rules miss, and for which the input has given no better cause.
func (in *input) readNeeds(ctx context.Context, result *eval.Result) (needs, []gap, error) {
	declared, err := result.Query(ctx, "outrigger:condition_evidence", in.clock())
	all, missing := needs{}, map[verdict.EvidenceName]bool{}
	for _, s := range declared {
		id, evidence := conditionID{s.Metric.Get("name"), s.Metric.Get("condition")}, verdict.EvidenceName(s.Metric.Get("evidence"))
		if all[id] == nil {
			all[id] = map[verdict.EvidenceName]bool{}
		}
		all[id][evidence], missing[evidence] = s.F > 0, s.F == 0
	}
	gaps := slices.Clone(in.gaps)
	for _, e := range verdict.AllEvidence() {
		// All else about Pacemaker is missing with its status, and the targets of a fence device with the CIB.
		_, ofPacemaker := all[conditionID{verdict.Pacemaker, failoverReady}][e.Name]
		followsFrom := missing[verdict.Status] && ofPacemaker && e.Name != verdict.Status || missing[verdict.Configuration] && e.Name == verdict.Fencing
		// A workload that cannot be judged adds nothing to an input that does not have them all.
		if !missing[e.Name] || followsFrom || ofWorkloads(e.Name) && in.hasGap(verdict.WorkloadList) {
			continue
		}
		g := gap{evidence: e.Name, why: "the input lacks " + e.Is}
		if e.Name == verdict.Forecast && missing[verdict.Configuration] {
			g.why = "the input lacks " + verdict.Configuration.Explained().Is
		}
		if e.Tried != "" {
			tried, queryErr := result.Query(ctx, e.Tried, in.clock())
			g.unusable, err = len(tried) > 0, errors.Join(err, queryErr)
		}
		if g.unusable && ofWorkloads(e.Name) {
			g.why = "the forecast cannot tell " + e.Is
		} else if g.unusable {
			g.why = "the input should show " + e.Is + ", and does not" + in.failureOf(e.Name)
		} else if e.Save != "" {
			g.why += ". Add " + e.Save
		}
		if !slices.ContainsFunc(in.gaps, func(own gap) bool { return own.evidence == e.Name && (own.unusable || !g.unusable) }) {
			gaps = append(gaps, g)
		}
	}
	return all, gaps, err
}

func ofWorkloads(e verdict.EvidenceName) bool { return e == verdict.Losses || e == verdict.Drains }

// failureOf gives the reason that an exporter has stated.
func (in *input) failureOf(evidence verdict.EvidenceName) string {
	for _, t := range in.targets {
		for _, s := range t.Samples {
			if s.Name() == "outrigger_collector_failure" && s.Labels.Get("collector") == string(evidence) || s.Name() == forecastPrefix+"failure" && evidence == verdict.Forecast {
				return ", for the reason " + s.Labels.Get("reason")
			}
			resource := s.Labels.Get("resource")
			if s.Name() == "outrigger_collector_permission_missing" && slices.ContainsFunc(collectors.Needs(), func(need *snapshot.Need) bool {
				return need.Resource.Resource == resource && need.Proves(snapshot.Evidence(evidence))
			}) {
				return ", because its reader may not list and watch " + resource
			}
		}
	}
	return ""
}

// addConditions gives each condition its verdict, or lists it as not judged, and notes why.
func (in *input) addConditions(ctx context.Context, result *eval.Result) error {
	conditions, conditionErr := result.Query(ctx, "outrigger:condition", in.clock())
	faults, faultErr := result.Query(ctx, "outrigger:fault", in.clock())
	all, gaps, needsErr := in.readNeeds(ctx, result)
	in.report.basis.gaps = gaps
	layersErr := in.readLayers(ctx, result, all)
	withheld := map[string][]Condition{}
	for _, part := range verdict.Components() {
		for _, condition := range part.Conditions {
			id := conditionID{part.Name, condition}
			c := readCondition(id, conditions, faults)
			if slices.Contains(in.report.exempt, id) {
				if in.requires(id, all) {
					in.report.Conditions = append(in.report.Conditions, c)
					in.report.note("%s %s is required, and a cluster of this shape does not have it.", id.name, id.condition)
				}
				continue
			}
			if c.Bad() || c.rollout() {
				in.report.Conditions = append(in.report.Conditions, c)
				continue
			}
			own := slices.DeleteFunc(slices.Clone(gaps), func(g gap) bool {
				_, needed := all[id][g.evidence]
				// The rules know nothing of a file that could not be read, nor of a source that had too little to run.
				unread := (g.unusable || all[id] == nil) && slices.Contains(in.gaps, g) && slices.Contains(part.Collectors, g.evidence)
				return !needed && !unread
			})
			unknown := slices.ContainsFunc(own, func(g gap) bool { return g.unusable })
			if len(own) > 0 || c.Status == Unknown {
				c.Status, c.Reasons = Unknown, []string{}
				c.leftOut = !unknown && !in.requires(id, all)
			}
			for _, g := range own {
				withheld[g.why] = append(withheld[g.why], c)
				if !slices.Contains(c.Missing, g.evidence) {
					c.Missing = append(c.Missing, g.evidence)
				}
			}
			if c.leftOut {
				in.report.NotJudged = append(in.report.NotJudged, c)
			} else {
				in.report.Conditions = append(in.report.Conditions, c)
			}
			if all[id] == nil && len(own) == 0 && !c.leftOut {
				in.report.note("%s %s is required, and the input has nothing of %[1]s. Add %[3]s.", id.name, id.condition, part.Collectors[0].Explained().Save)
			}
		}
	}
	in.noteGaps(gaps, withheld)
	return errors.Join(conditionErr, faultErr, needsErr, layersErr)
}

// readLayers finds the conditions that the cluster does not have, and the layers on which its failover rests.
func (in *input) readLayers(ctx context.Context, result *eval.Result, all needs) error {
	r := in.report
	exempt, exemptErr := result.Query(ctx, "outrigger:condition_exempt", in.clock())
	for _, s := range exempt {
		r.exempt = append(r.exempt, conditionID{s.Metric.Get("name"), s.Metric.Get("condition")})
	}
	// Where Pacemaker runs etcd, each side shows that the other is there.
	joined, joinedErr := result.Query(ctx, "outrigger:etcd_rests_on_pacemaker", in.clock())
	b := &r.basis
	b.EtcdOnPacemaker, b.ShowsKubernetes = len(joined) > 0, len(in.objects) > 0
	for id := range all {
		b.ShowsPacemaker, b.ShowsKubernetes = b.ShowsPacemaker || id.name == verdict.Pacemaker, b.ShowsKubernetes || id.name != verdict.Pacemaker
	}
	for _, part := range verdict.Components() {
		shown := b.EtcdOnPacemaker || words.Either(part.Name == verdict.Pacemaker, b.ShowsPacemaker, b.ShowsKubernetes)
		if shown && slices.Contains(part.Conditions, failoverReady) && !slices.Contains(r.exempt, conditionID{part.Name, failoverReady}) {
			r.layers = append(r.layers, part.Name)
		}
	}
	return errors.Join(exemptErr, joinedErr)
}

func (r *Report) conditionCount(part verdict.Component) int {
	return len(slices.DeleteFunc(slices.Clone(part.Conditions), func(c string) bool { return slices.Contains(r.exempt, conditionID{part.Name, c}) }))
}

func (in *input) noteGaps(gaps []gap, withheld map[string][]Condition) {
	noted := map[string]bool{}
	for _, g := range gaps {
		conditions := slices.CompactFunc(withheld[g.why], func(a, b Condition) bool { return a.Name == b.Name && a.Condition == b.Condition })
		switch {
		case noted[g.why]:
			continue
		case len(conditions) > 0:
			verb, state := "is", "Unknown"
			if !slices.ContainsFunc(conditions, func(c Condition) bool { return !c.leftOut }) {
				state = "left out"
			}
			names := in.report.named(conditions)
			if len(names) > 1 {
				verb = "are"
			}
			in.report.note("%s %s %s: %s.", words.List(names), verb, state, g.why)
		case g.evidence == verdict.Forecast && len(in.report.Forecast) == 0:
			in.report.note("There is no forecast: %s.", g.why)
		case slices.Contains(in.gaps, g):
			in.report.note("More may be at fault: %s.", g.why)
		default:
			continue
		}
		noted[g.why] = true
	}
}

// named lists conditions, a component's name standing for all that it has.
func (r *Report) named(conditions []Condition) (names []string) {
	for _, part := range verdict.Components() {
		var own []string
		for _, c := range conditions {
			if c.Name == part.Name {
				own = append(own, c.Name+" "+c.Condition)
			}
		}
		if len(own) > 0 && len(own) == r.conditionCount(part) {
			own = []string{part.Name}
		}
		names = append(names, own...)
	}
	return names
}
