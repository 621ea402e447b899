package verdict

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/rules"
)

func TestAFaultyHeaderIsRefused(t *testing.T) {
	for header, want := range map[string]string{
		"needHistory: true":                                      "field needHistory not found",
		"reasons: [{name: Late, rank: -1}]":                      "cannot unmarshal",
		"reasons: [{name: Down}]":                                "A also declares the reason Down",
		"causes: [{reasons: [Dawn], mutedBy: rule}]":             "must name declared reasons",
		"causes: [{mutedBy: alertmanager}]":                      "must name declared reasons",
		"causes: [{reasons: [Down]}]":                            "mutedBy",
		"causes: [{reasons: [Down], only: node, mutedBy: rule}]": "expected an operator",
	} {
		_, err := readCatalog(fstest.MapFS{
			"runbooks/A.md": {Data: []byte("---\nreasons: [{name: Down}]\n---\n# A\n")},
			"runbooks/B.md": {Data: []byte("---\n" + header + "\n---\n# B\n")},
		})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "runbooks/B.md") {
			t.Errorf("%s: got %v, want %q and the file's name", header, err, want)
		}
	}
}

func TestTheCatalogHasTheReasonsOfTheRules(t *testing.T) {
	shipped, err := eval.Load(rules.FS, "*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, rule := range shipped {
		f := Fault{Component: rule.Labels["name"], Reason: rule.Labels["reason"]}
		if rule.Record != "outrigger:finding" || f.Reason == "" {
			continue
		}
		r := f.Declared()
		found = append(found, r.ID())
		if rule.Labels["condition"] != "" && (r.Rank == 0 || len(r.Says) == 0 && !r.RepeatsDegraded) {
			t.Errorf("%s needs a rank and a sentence in the header of its alert's runbook", f)
		}
	}
	for id, r := range Shipped().reasons {
		if !slices.Contains(found, id) {
			t.Errorf("no rule gives the reason %s of %s", id, r.Alert)
		}
	}
}

func TestACauseRanksBeforeItsConsequences(t *testing.T) {
	for _, r := range Shipped().reasons {
		consequence := Fault{Component: r.Component, Reason: r.Name}
		for _, c := range Shipped().Runbooks[r.Alert].Causes {
			// A matcher on another label may fit some fault of this reason.
			if r.Rank == 0 || strings.Contains(c.Only.String(), "reason=") && !c.Only.Matches(consequence.labels()) {
				continue
			}
			for _, id := range c.Reasons {
				if rank := Shipped().Reason(id).Rank; rank >= r.Rank {
					t.Errorf("%s has rank %d, and its cause %s has %d", r.ID(), r.Rank, id, rank)
				}
			}
		}
	}
}

func TestAFaultThatBlocksAnUpgradeHasItsOwnFirstStep(t *testing.T) {
	for _, r := range Shipped().Runbooks["OutriggerClusterNotUpgradeable"].Reasons {
		if r.FirstStep == nil && !r.RepeatsDegraded {
			t.Errorf("%s needs a firstStep, since its runbook only begins by finding the fault", r.Name)
		}
	}
}
