package report

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/outrigger/outrigger/internal/analyze"
)

type junitSuite struct {
	XMLName   xml.Name    `xml:"testsuite"`
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Type    analyze.Outcome `xml:"type,attr"`
	Message string          `xml:"message,attr"`
	Text    string          `xml:",chardata"`
}

// JUnit writes a test case for the presence of data, and one for each assertion and cluster.
// An inconclusive one is a failure, because CI systems show a skipped case as green.
func JUnit(w io.Writer, r *analyze.Report) error {
	data := analyze.Result{Assertion: "the range has data", Outcome: analyze.Passed}
	if !r.HasData() {
		data.Outcome, data.Note = analyze.Inconclusive, "no condition has a sample in the range"
	}
	suite := junitSuite{Name: "outrigger", Timestamp: stamp(r.Start)}
	for _, result := range append([]analyze.Result{data}, r.Assertions...) {
		c := junitCase{Name: result.Assertion, Class: "outrigger"}
		if result.Cluster != "" {
			// Some systems know a test by its name alone.
			c.Name += " in cluster " + result.Cluster
		}
		if result.Outcome != analyze.Passed {
			lines := explain(result)
			c.Failure = &junitFailure{result.Outcome, lines[0], strings.Join(lines, "\n")}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}
