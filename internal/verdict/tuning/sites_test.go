package tuning

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/prom/eval"
)

// recorded runs a hub's rules once, and returns a series' value for each site.
func recorded(t *testing.T, values, series string) map[string]float64 {
	t.Helper()
	loaded, err := printed(t, values, Values.Hub)
	if err != nil {
		t.Fatal(err)
	}
	now := time.Now()
	result, err := eval.Evaluate(t.Context(), loaded, &eval.Store{}, eval.Schedule{Start: now, End: now, Step: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	samples, err := result.Query(t.Context(), series, now)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]float64{}
	for _, s := range samples {
		found[s.Metric.Get("cluster")] = s.F
	}
	return found
}

func TestEveryListedSiteIsExpectedUnderItsOwnName(t *testing.T) {
	want := map[string]float64{`") or vector(1) #`: 1, "$1 ${0} $$": 1, `a\.*`: 1, "{{ x }}": 1, "line\nbreak\x1b": 1, "münchen": 1}
	for i := range 250 {
		want[fmt.Sprint("store-", i)] = 1
	}
	values := "rules:\n  sites:\n    expected:\n      - 007\n      - store-1\n"
	for name := range want {
		values += fmt.Sprintf("      - %q\n", name)
	}
	want["007"] = 1
	if got := recorded(t, values, "outrigger:site_silent"); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARetirementLastsToTheEndOfItsDay(t *testing.T) {
	got := recorded(t, "rules: {sites: {retired: {a: 1970-01-02, b: 1970-01-01T02:00:00+01:00}}}", "outrigger:site_retirement_timestamp_seconds")
	if want := map[string]float64{"a": 2*86400 - 1, "b": 3600}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyTheHubExpectsTheFleet(t *testing.T) {
	const values = "{monitoring: {hub: true}, rules: {sites: {expected: [other]}}}"
	site, err := printed(t, values, Values.Site)
	if err != nil || strings.Contains(named(site, listedSeries)[0].Expr, "other") || len(recorded(t, values, listedSeries)) != 1 {
		t.Errorf("the site expects the other one, or the hub does not: %v", err)
	}
}

func TestBadSitesAreRefused(t *testing.T) {
	for values, want := range map[string]string{
		"rules: {sites: {retired: [a]}}":                            "gives each site its last day",
		"rules: {sites: {retired: a}}":                              "gives each site its last day",
		"rules: {sites: {retired: {a: }}}":                          `"" of "a" is not a day`,
		"rules: {sites: {retired: {a: yesterday}}}":                 `"yesterday" of "a" is not a day`,
		"rules: {sites: {retired: {a: 2026-01-01, a: 2026-01-02}}}": "already defined",
		"rules: {sites: {retired: {'': 2026-01-01}}}":               `retired: "" is no name`,
		"rules: {sites: {expected: ['']}}":                          `expected: "" is no name`,
		"rules: {sites: {expected: [!!binary /w==]}}":               `"\xff" is no name`,
		"rules: {sites: {expected: [a], retired: {a: 2026-01-01}}}": "both expected and retired",
		"rules: {sites: {expect: [a]}}":                             "expect",
		"sites: {expected: [a]}":                                    "under rules.sites.expected",
	} {
		if _, err := printed(t, values, Values.Hub); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", values, err, want)
		}
	}
}
