package rules_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

// These are the steps that tell an expected state from a fault. What they read is not a cause.
var expectedStates = []string{"outrigger:planned_outage", "outrigger:node_update_recent"}

// reading is a selector of held faults that an alert reads, itself or through recorded series.
type reading struct {
	*parser.VectorSelector
	// mutes means that such a fault holds the alert back, if the two agree in the labels of same.
	mutes bool
	same  []string
}

func readings(all []*eval.Rule, r *eval.Rule, outer reading, through ...string) (found []reading) {
	parser.Inspect(r.Parsed, func(node parser.Node, path []parser.Node) error {
		selector, is := node.(*parser.VectorSelector)
		if !is || slices.Contains(expectedStates, selector.Name) || slices.Contains(through, selector.Name) {
			return nil
		}
		this := reading{selector, outer.mutes, outer.same}
		for _, above := range path {
			if b, is := above.(*parser.BinaryExpr); is && b.Op == parser.LUNLESS && b.RHS.PositionRange().Start <= selector.PosRange.Start {
				this.mutes, this.same = !this.mutes, b.VectorMatching.MatchingLabels
			}
		}
		if selector.Name == "outrigger:fault_held" {
			found = append(found, this)
		} else if selector.Name != "outrigger:fault_flapping" {
			for _, source := range all {
				if source.Record == selector.Name && source.Record != "outrigger:finding" {
					found = append(found, readings(all, source, this, append(through, selector.Name)...)...)
				}
			}
		}
		return nil
	})
	return found
}

// reasons returns the findings' reasons that the selector picks.
func (r reading) reasons(all []*eval.Rule) (picked []verdict.Reason) {
	for _, finding := range all {
		refuses := func(m *labels.Matcher) bool {
			return (m.Name == "name" || m.Name == "reason") && !m.Matches(finding.Labels[m.Name])
		}
		if name := finding.Labels["reason"]; finding.Record == "outrigger:finding" && name != "" && !slices.ContainsFunc(r.LabelMatchers, refuses) {
			reason := verdict.Fault{Component: finding.Labels["name"], Reason: name}.Declared()
			reason.Name = name
			picked = append(picked, reason)
		}
	}
	return picked
}

var picksReason = regexp.MustCompile(`^(__name__=|name=|reason=|node!=""$)`)

// causeText spells a cause in one way. Kubernetes and Pacemaker match a node by its host.
func causeText[M fmt.Stringer](alert, reason string, with []M, same []string) string {
	var words []string
	for _, m := range with {
		if text := m.String(); !picksReason.MatchString(text) {
			words = append(words, "with "+text)
		}
	}
	for _, label := range same {
		if label != "cluster" {
			words = append(words, "same "+strings.Replace(label, "host", "node", 1))
		}
	}
	slices.Sort(words)
	return fmt.Sprint(alert, " unless ", reason, " ", slices.Compact(words))
}

func TestAlertsDeferToTheCausesThatTheirRunbooksName(t *testing.T) {
	all, alerts := shippedRules(t)
	var inRules, inHeaders []string
	for _, a := range alerts {
		for _, r := range readings(all, a, reading{}) {
			for _, reason := range r.reasons(all) {
				// These two alerts each have a warning and a page, and those reasons choose between them.
				twofold := a.Alert == "OutriggerPacemakerFailureLimitReached" || a.Alert == "OutriggerPacemakerResourceUnhealthy"
				chooses := slices.Contains([]string{"ResourceUnhealthy", "PartOfOutage", "OutageLasts", "ServiceExcused"}, reason.Name)
				// A device that is stranded while a node is away is an expected state, and has no alert.
				if r.mutes && reason.Alert != a.Alert && reason.Name != "FenceDeviceStranded" && (!twofold || !chooses) {
					inRules = append(inRules, causeText(a.Alert, reason.ID(), r.LabelMatchers, r.same))
				}
			}
		}
		for _, c := range verdict.Shipped().Runbooks[a.Alert].Causes {
			for _, id := range c.Reasons {
				if c.MutedBy == verdict.ByRule {
					inHeaders = append(inHeaders, causeText(a.Alert, id, c.With.Matchers, c.Same))
				}
			}
		}
	}
	for _, text := range slices.Compact(slices.Sorted(slices.Values(inRules))) {
		if !slices.Contains(inHeaders, text) {
			t.Errorf("the rules have %s, and the runbook's header does not", text)
		}
	}
	for _, text := range inHeaders {
		if !slices.Contains(inRules, text) {
			t.Errorf("the runbook's header has %s, and the rules do not", text)
		}
	}
}

func TestEachReasonIsDeclaredByAnAlertThatAnnouncesIt(t *testing.T) {
	all, alerts := shippedRules(t)
	for _, a := range alerts {
		var announced []string
		for _, r := range readings(all, a, reading{}) {
			for _, reason := range r.reasons(all) {
				if !r.mutes {
					announced = append(announced, reason.ID())
				}
			}
		}
		for _, reason := range verdict.Shipped().Runbooks[a.Alert].Reasons {
			if !slices.Contains(announced, reason.ID()) {
				t.Errorf("%s does not fire for %s, which its runbook declares", a.Alert, reason.ID())
			}
		}
	}
}

func TestNoCauseMutesAGraverAlertOrComparesAMissingLabel(t *testing.T) {
	_, alerts := shippedRules(t)
	gravity := func(r *eval.Rule) int {
		return slices.Index([]string{"info", "warning", "critical"}, r.Labels["severity"])
	}
	for _, target := range alerts {
		for _, c := range verdict.Shipped().Runbooks[target.Alert].Causes {
			for _, id := range c.Reasons {
				sources := slices.DeleteFunc(slices.Clone(alerts), func(a *eval.Rule) bool { return a.Alert != verdict.Shipped().Reason(id).Alert })
				// An admin who puts a node in standby expects its kubelet to stop, and is not paged for that.
				planned := verdict.Shipped().Reason(id).Name == "NodeOutOfService"
				if c.MutedBy != verdict.ByNothing && !planned && !slices.ContainsFunc(sources, func(a *eval.Rule) bool { return gravity(a) >= gravity(target) }) {
					t.Errorf("%s mutes the graver %s", id, target.Alert)
				}
				// To Alertmanager, a label that both alerts lack is equal.
				for _, label := range c.Same {
					if c.MutedBy == verdict.ByAlertmanager && slices.ContainsFunc(append(sources, target), func(a *eval.Rule) bool { return !slices.Contains(grouping(t, a), label) }) {
						t.Errorf("%s and the alert of %s do not both have the label %s", target.Alert, id, label)
					}
				}
			}
		}
	}
}
