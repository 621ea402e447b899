package report

import (
	"io"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/cli/output/junit"
)

// JUnit writes a test case for the presence of data, and one for each assertion and cluster.
func JUnit(w io.Writer, r *analyze.Report) error {
	data := analyze.Result{Assertion: "the range has data", Outcome: analyze.Passed}
	if !r.HasData() {
		data.Outcome, data.Note = analyze.Inconclusive, "there is no data on any condition in the time range"
	}
	var cases []junit.Case
	for _, result := range append([]analyze.Result{data}, r.Assertions...) {
		// Some systems know a test by its name alone.
		c := junit.Case{Name: result.Assertion + inCluster(result.Cluster)}
		if result.Outcome != analyze.Passed {
			c.Failure = junit.Fail(string(result.Outcome), evidence(result)...)
		}
		cases = append(cases, c)
	}
	return junit.Write(w, "outrigger", r.Start, cases)
}
