package report

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/cli/output/junit"
)

// markup would end a tag, an attribute or a line, or drive a terminal.
const markup = "\"><script>alert(1)</script>\x1b[2J\nforged"

// reportWith has text wherever a label's value can go.
func reportWith(text string) *analyze.Report {
	start := time.Date(2026, 1, 31, 9, 0, 0, 0, time.UTC)
	span := analyze.Span{Start: start, End: start.Add(10 * time.Minute)}
	subject := analyze.Subject{Source: analyze.Outrigger, Name: text, Condition: analyze.Degraded}
	phase := analyze.Phase{Span: span, Causes: []analyze.Cause{{Reason: text, Objects: []analyze.Labels{{"node": text}}}}}
	event := analyze.Event{Kind: analyze.Fencing, Name: text, Span: span, Status: text, Labels: analyze.Labels{"reason": text}}
	spell := analyze.Interval{
		Phases: []analyze.Phase{phase},
		Span:   span, Status: analyze.True, Reasons: []string{text}, Faults: []analyze.Fault{{Span: span, Reason: text, Object: analyze.Labels{"node": text}}},
	}
	return &analyze.Report{
		Prometheus: text, Span: span, Warnings: []string{text}, Notes: []string{text},
		Ranking: []analyze.Site{{Cluster: text, Services: []analyze.ServiceShare{{Name: text, Share: share(1, 1, 0, 0)}}}, {Cluster: text + "2"}},
		Clusters: []*analyze.Cluster{{
			Name: text, PlannedWork: []analyze.Work{{Span: span, Node: text}},
			Services: []*analyze.Service{{
				Name: text, Stays: []analyze.Stay{{Span: span, Status: analyze.Up, Node: text}},
				Outages: []analyze.Outage{{Span: span, Onset: analyze.NodeLost, Node: text}}, Changes: []analyze.Change{{At: start, From: text + "2", To: text}},
			}},
			Incidents: []*analyze.Incident{{
				Span: span, FirstFault: &analyze.FirstFault{Subject: subject, Phase: phase}, Components: []string{text, text},
				Services: []analyze.Interruption{{Name: text}}, Nodes: []analyze.Absence{{Name: text}},
				Fencings: []analyze.Event{event}, Remediations: []analyze.Event{event},
			}},
			Conditions: []analyze.Track{{Subject: subject, Intervals: []analyze.Interval{spell}}},
			Events:     []analyze.Event{event, {Kind: analyze.Alert, Name: text, Span: span, Status: text, Labels: analyze.Labels{"node": text}}},
			Nodes:      []analyze.NodeCount{{Role: text, Levels: []analyze.Level{{Span: span, Count: 2}}}},
		}},
		Assertions: []analyze.Result{
			{Assertion: "good", Cluster: text, Outcome: analyze.Passed},
			{Assertion: "bad", Cluster: text, Outcome: analyze.Failed, Evidence: []analyze.Evidence{{Subject: subject, Interval: spell}}},
			{Assertion: "unsure", Cluster: text, Outcome: analyze.Inconclusive, Note: "no data"},
		},
	}
}

func plainTable(w io.Writer, r *analyze.Report) error { return Table(w, r, false) }

func written(t *testing.T, write func(io.Writer, *analyze.Report) error, r *analyze.Report) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestLabelsAddNoTagToThePage(t *testing.T) {
	plain, marked := written(t, HTML, reportWith("plain")), written(t, HTML, reportWith(markup))
	if strings.Count(marked, "<") != strings.Count(plain, "<") || !strings.Contains(marked, "&lt;script&gt;alert(1)") {
		t.Errorf("the markup is not shown as text:\n%s", marked)
	}
	for _, loads := range []string{"<script", "<link", "src=", "url(http", "@import"} {
		if strings.Contains(plain, loads) {
			t.Errorf("the page has %s", loads)
		}
	}
}

func TestLabelsAddNoLineToTheTable(t *testing.T) {
	plain, marked := written(t, plainTable, reportWith("plain")), written(t, plainTable, reportWith(markup))
	if strings.Count(marked, "\n") != strings.Count(plain, "\n") || strings.Contains(marked, "\x1b") || !strings.Contains(marked, "forged") {
		t.Errorf("got %q", marked)
	}
}

func TestJUnitFailsAllThatDidNotPass(t *testing.T) {
	for want, r := range map[string]*analyze.Report{"passed passed failed inconclusive": reportWith(markup), "inconclusive": {}} {
		var parsed junit.Document
		if err := xml.Unmarshal([]byte(written(t, JUnit, r)), &parsed); err != nil {
			t.Fatal(err)
		}
		var outcomes []string
		for _, c := range parsed.Suite.Cases {
			outcome := analyze.Passed
			if c.Failure != nil {
				outcome = analyze.Outcome(c.Failure.Type)
			}
			outcomes = append(outcomes, string(outcome))
		}
		if got := strings.Join(outcomes, " "); got != want || parsed.Suite.Failures != len(outcomes)-strings.Count(want, "passed") {
			t.Errorf("got %s with %d failures, want %s", got, parsed.Suite.Failures, want)
		}
	}
}
