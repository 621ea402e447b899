// Package junit writes results as CI systems read them.
package junit

import (
	"encoding/xml"
	"io"
	"strings"
	"time"
)

// Case is one test.
type Case struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	Failure *Failure `xml:"failure"`
}

// Failure is why a case did not pass. A result that is unknown is one too, because CI systems show a skipped case as green.
type Failure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Fail returns a failure with at least one line, of which the first is its message.
func Fail(kind string, lines ...string) *Failure {
	return &Failure{kind, lines[0], strings.Join(lines, "\n")}
}

// Document is a whole file.
type Document struct {
	XMLName xml.Name `xml:"testsuites"`
	Suite   Suite    `xml:"testsuite"`
}

// Suite is the cases of one run.
type Suite struct {
	Name      string `xml:"name,attr"`
	Tests     int    `xml:"tests,attr"`
	Failures  int    `xml:"failures,attr"`
	Timestamp string `xml:"timestamp,attr,omitempty"`
	Cases     []Case `xml:"testcase"`
}

// Write writes a document of one suite, whose name is also the class of each case.
func Write(w io.Writer, name string, at time.Time, cases []Case) error {
	suite := Suite{Name: name, Tests: len(cases)}
	if !at.IsZero() {
		suite.Timestamp = at.UTC().Format(time.RFC3339)
	}
	for _, c := range cases {
		if c.Class = name; c.Failure != nil {
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(Document{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}
