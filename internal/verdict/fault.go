package verdict

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
)

// Fault is one reason of one component, with the labels of the object at fault.
type Fault struct {
	Component, Reason string
	Object            map[string]string
}

// ObjectLabels are all the labels that an object can have. A hub or the Prometheus operator adds others, which say nothing of it.
var ObjectLabels = []string{"node", "resource", "device", "phase", "pool", "cause", "ingresscontroller", "operator", "workload", "alert"}

// FaultOf reads a series that is labelled as outrigger:fault is.
func FaultOf(series model.Metric) Fault {
	f := Fault{Component: string(series["name"]), Reason: string(series["reason"]), Object: map[string]string{}}
	for _, label := range ObjectLabels {
		if value := series[model.LabelName(label)]; value != "" {
			f.Object[label] = string(value)
		}
	}
	return f
}

// Declared returns what the catalog says of the fault's reason. It is the zero value for one from a later release.
func (f Fault) Declared() Reason {
	r := Shipped().Reason(f.Component + "/" + f.Reason)
	if r.Name == "" {
		r = Shipped().Reason(f.Reason)
	}
	if own, found := r.ByCause[f.Object["cause"]]; found {
		r.Words = own
	}
	return r
}

// Rank is lower for a more urgent fault, and highest for one whose reason declares none.
func (f Fault) Rank() uint { return cmp.Or(f.Declared().Rank, math.MaxUint) }

// Compare puts the more urgent fault first.
func Compare(a, b Fault) int {
	return cmp.Or(cmp.Compare(a.Rank(), b.Rank()), cmp.Compare(a.String(), b.String()))
}

// String gives the component, the reason and the object.
func (f Fault) String() string {
	if len(f.Object) == 0 {
		return f.Component + " " + f.Reason
	}
	return f.Component + " " + f.Reason + " (" + Labels(f.Object) + ")"
}

// Labels writes name=value pairs, in order.
func Labels(labels map[string]string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		pairs = append(pairs, name+"="+labels[name])
	}
	return strings.Join(pairs, " ")
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// Sentence says what is wrong, with no full stop.
func (f Fault) Sentence() string {
	for _, form := range f.Declared().Says {
		whole := true
		text := placeholder.ReplaceAllStringFunc(form, func(name string) string {
			value := f.Object[strings.Trim(name, "{}")]
			whole = whole && value != ""
			return value
		})
		if whole {
			return text
		}
	}
	return f.String()
}

// Alert names the alert whose runbook deals with the fault. It is empty for an unknown reason.
func (f Fault) Alert() string { return f.Declared().Alert }

// Echo reports whether the fault only repeats that its component is Degraded.
func (f Fault) Echo() bool { return f.Declared().RepeatsDegraded }

// Causes reports whether other is to be expected, given f.
func (f Fault) Causes(other Fault) bool {
	// A resource that fails on its last node also has no instance anywhere.
	if shared, agree := f.Overlap(other.Object); shared && agree && other.Reason == f.Reason && len(other.Object) < len(f.Object) {
		return true
	}
	differs := func(label string) bool { return f.Object[label] == "" || f.Object[label] != other.Object[label] }
	return slices.ContainsFunc(Shipped().Runbooks[other.Alert()].Causes, func(c Cause) bool {
		return slices.Contains(c.Reasons, f.Declared().ID()) && c.With.Matches(f.labels()) && c.Only.Matches(other.labels()) &&
			!slices.ContainsFunc(c.Same, differs)
	})
}

// Families sorts items that are in order of urgency into lists: each has a fault that no other explains, and then those that it explains, directly or not.
func Families[T any](sorted []T, fault func(T) Fault) (families [][]T) {
	for _, item := range sorted {
		explains := func(member T) bool { return fault(member).Causes(fault(item)) }
		if at := slices.IndexFunc(families, func(family []T) bool { return slices.ContainsFunc(family, explains) }); at >= 0 {
			families[at] = append(families[at], item)
		} else {
			families = append(families, []T{item})
		}
	}
	return families
}

func (f Fault) labels() model.LabelSet {
	all := model.LabelSet{"name": model.LabelValue(f.Component), "reason": model.LabelValue(f.Reason)}
	for name, value := range f.Object {
		all[model.LabelName(name)] = model.LabelValue(value)
	}
	return all
}

// Overlap reports whether the object has any of these labels, and whether all that it has are equal.
func (f Fault) Overlap(labels map[string]string) (shared, agree bool) {
	agree = true
	for name, value := range f.Object {
		if other, has := labels[name]; has {
			shared, agree = true, agree && other == value
		}
	}
	return shared, agree
}
