package rules_test

import (
	"slices"
	"testing"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
)

func TestRulesAndComponentsNameOnlyCollectorsThatExist(t *testing.T) {
	known := []string{string(collectors.PacemakerName), string(collectors.CorosyncName), string(collectors.SBDName)}
	for _, source := range collectors.Kubernetes() {
		known = append(known, string(source.Name))
	}
	require := func(user string, names ...string) {
		for _, name := range names {
			if name != "" && !slices.Contains(known, name) {
				t.Errorf("%s names the collector %s", user, name)
			}
		}
	}
	all, _ := shippedRules(t)
	for _, r := range all {
		require(r.Name(), r.Labels["collector"])
		eachNode(t, r.Expr, func(n *parser.VectorSelector) {
			for _, m := range n.LabelMatchers {
				if m.Name == "collector" && (m.Type == labels.MatchEqual || m.Type == labels.MatchNotEqual) {
					require(r.Name(), m.Value)
				} else if m.Name == "collector" {
					require(r.Name(), m.SetMatches()...)
				}
			}
		})
	}
	for _, c := range verdict.Components() {
		for _, name := range c.Collectors {
			require(c.Name, string(name))
		}
	}
}

// The rules cannot read the list of sources, and one that they left out would fail in silence.
func TestEverySourceAlertsWhenItFailsAndWhenItIsGone(t *testing.T) {
	all, _ := shippedRules(t)
	schedule := eval.Schedule{Start: time.Unix(0, 0), End: sinceEpoch(20 * time.Minute), Step: time.Minute}
	for _, source := range collectors.Kubernetes() {
		success := labels.FromStrings("__name__", "outrigger_collector_success", "collector", string(source.Name), "instance", "a")
		var failing, gone eval.Store
		failing.Repeat(success, schedule, 0)
		gone.Add(success, schedule.Start, 1)
		for alert, input := range map[string]*eval.Store{"OutriggerCollectorFailing": &failing, "OutriggerExporterGone": &gone} {
			result, err := eval.Evaluate(t.Context(), all, input, schedule)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.ContainsFunc(result.Alerts(schedule.End), func(a eval.Alert) bool { return a.Rule.Alert == alert }) {
				t.Errorf("%s does not fire for the collector %s", alert, source.Name)
			}
		}
	}
}
