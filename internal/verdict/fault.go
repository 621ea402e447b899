package verdict

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Fault is one reason of one component, with the labels of the object at fault.
type Fault struct {
	Component, Reason string
	Object            map[string]string
}

// rank is the place in the table. A reason that is not in it, as from a later release, comes last.
func (f Fault) rank() int {
	if i := slices.IndexFunc(reasons, func(r reason) bool { return r.name == f.Reason && (r.of == "" || r.of == f.Component) }); i >= 0 {
		return i
	}
	return len(reasons)
}

func (f Fault) reason() reason {
	if i := f.rank(); i < len(reasons) {
		return reasons[i]
	}
	return reason{}
}

// Compare puts the more urgent fault first.
func Compare(a, b Fault) int {
	if byRank := cmp.Compare(a.rank(), b.rank()); byRank != 0 {
		return byRank
	}
	return cmp.Compare(a.String(), b.String())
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
	for _, form := range f.reason().says {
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
func (f Fault) Alert() string { return f.reason().alert }

// Echo reports whether the fault only repeats that its component is Degraded.
func (f Fault) Echo() bool { return f.reason().echo }

// Causes reports whether other is to be expected, given f.
func (f Fault) Causes(other Fault) bool {
	r := f.reason()
	shared, agree := f.Overlap(other.Object)
	// A resource that fails on its last node also has no instance anywhere.
	saysLess := other.Reason == f.Reason && len(other.Object) < len(f.Object)
	return slices.Contains(r.anywhere, other.Reason) || (saysLess || slices.Contains(r.there, other.Reason)) && shared && agree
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
