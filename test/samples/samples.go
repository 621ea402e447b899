// Package samples gives unit tests captured statuses, and metrics as the text that a scrape would show.
package samples

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"
)

// Lines is a scrape's samples without their common prefix "outrigger_", one a line, labels sorted by name.
type Lines []string

// Of scrapes a collector, and fails the test on anything that would fail a real scrape, such as a duplicate series.
func Of(t testing.TB, c prometheus.Collector) Lines {
	t.Helper()
	registry := prometheus.NewRegistry()
	registry.MustRegister(c)
	return Gather(t, registry)
}

// Gather is Of for a registry.
func Gather(t testing.TB, g prometheus.Gatherer) Lines {
	t.Helper()
	families, err := g.Gather()
	if err != nil {
		t.Fatalf("the scrape fails: %v", err)
	}
	var text bytes.Buffer
	for _, family := range families {
		if _, err := expfmt.MetricFamilyToText(&text, family); err != nil {
			t.Fatal(err)
		}
	}
	return Parse(text.String())
}

// Parse reads the text format.
func Parse(text string) Lines {
	var lines Lines
	for line := range strings.Lines(text) {
		if sample, ours := strings.CutPrefix(strings.TrimSpace(line), "outrigger_"); ours {
			lines = append(lines, sample)
		}
	}
	return lines
}

// Starting returns the samples that start with prefix.
func (l Lines) Starting(prefix string) Lines {
	return slices.DeleteFunc(slices.Clone(l), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

// Unmet returns the expectations that do not hold. Each is a whole sample, or "no " and a prefix that no sample has.
func (l Lines) Unmet(expectations ...string) []string {
	return slices.DeleteFunc(slices.Clone(expectations), func(want string) bool {
		if prefix, absent := strings.CutPrefix(want, "no "); absent {
			return len(l.Starting(prefix)) == 0
		}
		return slices.Contains(l, want)
	})
}

// Expect reports each unmet expectation beside the samples of the same metric.
func (l Lines) Expect(t testing.TB, expectations ...string) {
	t.Helper()
	for _, want := range l.Unmet(expectations...) {
		name := strings.FieldsFunc(strings.TrimPrefix(want, "no "), func(r rune) bool { return r == '{' || r == ' ' })[0]
		t.Errorf("want %s\ngot:\n%s", want, strings.Join(l.Starting(name), "\n"))
	}
}
