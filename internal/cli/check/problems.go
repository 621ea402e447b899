package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/verdict"
)

// problem is one fault, however many conditions it makes bad.
type problem struct {
	verdict.Fault
	conditions []string
	alerts     []Alert
	// consequences are faults that this one explains, directly or not.
	consequences []*problem
	// alike counts the faults that this one stands for besides.
	alike int
	// says and step, if set, are better words than the reason's own.
	says, step string
}

func (p *problem) sentence() string { return cmp.Or(p.says, p.Sentence()) }

// alike holds for faults that come by the hundred, and that the nodes' blocks list.
func alike(a, b verdict.Fault) bool {
	return a.Component == verdict.Workloads && b.Component == a.Component && a.Reason == b.Reason
}

// fold lets the first of such faults that names a workload stand for all.
func fold(sorted []*problem) (kept []*problem) {
	for _, p := range sorted {
		if len(kept) == 0 || !alike(kept[len(kept)-1].Fault, p.Fault) {
			kept = append(kept, p)
			continue
		}
		first := kept[len(kept)-1]
		if first.alike++; first.Object["workload"] == "" && p.Object["workload"] != "" {
			first.Fault = p.Fault
		}
	}
	return kept
}

func (p *problem) family() []*problem { return append([]*problem{p}, p.consequences...) }

func (p *problem) makesBad(condition string) {
	if !slices.Contains(p.conditions, condition) {
		p.conditions = append(p.conditions, condition)
	}
}

// problems returns the faults that no other explains, the most urgent first, and the alerts that are about none.
func (r *Report) problems() (causes []*problem, otherAlerts []Alert) {
	all := fold(r.faults())
	for _, family := range verdict.Families(all, func(p *problem) verdict.Fault { return p.Fault }) {
		family[0].consequences = family[1:]
		causes = append(causes, family[0])
	}
	for _, a := range r.Alerts {
		if p := subjectOf(a, all); p != nil {
			p.alerts = append(p.alerts, a)
		} else if a.Name != riskAlert {
			otherAlerts = append(otherAlerts, a)
		}
	}
	return causes, otherAlerts
}

// faults lists each fault once, in order of urgency.
func (r *Report) faults() (all []*problem) {
	known := map[string]*problem{}
	for _, c := range r.Conditions {
		if !c.Bad() {
			continue
		}
		faults := c.Faults
		for _, reason := range c.Reasons {
			if !slices.ContainsFunc(c.Faults, func(f Fault) bool { return f.Reason == reason }) {
				faults = append(slices.Clip(faults), Fault{Reason: reason})
			}
		}
		for _, f := range faults {
			fault, echoed := c.explained(f), false
			// A component's Degraded comes before its other conditions.
			for i := 0; fault.Echo() && i < len(all); i++ {
				if _, agree := all[i].Overlap(f.Labels); agree && all[i].Component == c.Name && all[i].conditions[0] == degraded {
					all[i].makesBad(c.Condition)
					echoed = true
				}
			}
			if echoed {
				continue
			}
			if known[fault.String()] == nil {
				known[fault.String()] = r.problemOf(fault)
				all = append(all, known[fault.String()])
			}
			known[fault.String()].makesBad(c.Condition)
		}
	}
	slices.SortFunc(all, func(a, b *problem) int { return verdict.Compare(a.Fault, b.Fault) })
	return all
}

// subjectOf finds the fault that an alert announces, or failing that one of the same component and object.
func subjectOf(a Alert, all []*problem) *problem {
	var near *problem
	for _, p := range all {
		shared, agree := p.Overlap(a.Labels)
		reason := verdict.Fault{Reason: a.Labels["reason"]}
		switch {
		case !agree:
		case a.Labels["name"] != "":
			if a.Labels["name"] == p.Component && (reason.Reason == p.Reason || reason.Echo()) {
				return p
			}
		case a.Name == p.Alert():
			return p
		case shared && near == nil && strings.Contains(strings.ToLower(a.Name), p.Component):
			near = p
		}
	}
	return near
}
