package report

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
)

func TestAFigureSaysHowSureItIs(t *testing.T) {
	for want, d := range map[string]analyze.Downtime{
		"12s":                    {Seconds: 12, AtLeast: 11, AtMost: new(13.0)},
		"about 9s (2s to 24s)":   {Seconds: 8.6, AtLeast: 2, AtMost: new(24.0)},
		"about 9s (at least 2s)": {Seconds: 8.6, AtLeast: 2},
		"at least 12s":           {Seconds: 12, AtLeast: 11},
		"at most 28s":            {Seconds: 27, AtMost: new(28.0)},
		"about 30s":              {Seconds: 30},
	} {
		if got := bounded(d); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func share(up, unplanned, planned, noData float64) analyze.Share {
	return analyze.Share{Percent: new(100 * (up / (up + unplanned + planned + noData))), Up: up, Unplanned: unplanned, Planned: planned, NoData: noData}
}

func TestOnlyAWholeRangeIsAHundredPercent(t *testing.T) {
	for want, s := range map[string]analyze.Share{
		"100.000%": share(9, 0, 0, 0), "99.999%": share(3e7, 0.001, 0, 0), "66.666%": share(2, 0, 0, 1), "57.000%": share(57, 0, 43, 0), "-": {Excused: 5},
	} {
		if got := percent(s); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheHeadlineNamesEverySiteInTrouble(t *testing.T) {
	r := &analyze.Report{Span: reportWith("").Span, RankingOnly: true, Ranking: []analyze.Site{{Cluster: "silent", Availability: share(0, 0, 0, 600)}}}
	for n := range 6 {
		r.Ranking = append(r.Ranking, analyze.Site{Cluster: fmt.Sprint("s", 9-n), Availability: share(500, 100, 0, 0)})
	}
	r.Ranking = append(r.Ranking,
		analyze.Site{Cluster: "fragile", Availability: share(600, 0, 0, 0), FailoverReady: new(share(0, 600, 0, 0))},
		analyze.Site{Cluster: "patched", Availability: share(590, 0, 10, 0)}, analyze.Site{Cluster: "well", Availability: share(600, 0, 0, 0)})
	const want = "7 of 10 sites had an unplanned outage or loss of failover in 10m: s9, s8, s7, s6, s5, s4 and fragile. Data is missing for 1 more: silent. " +
		"There was only planned work at 1: patched.\n\nSITE "
	if got := written(t, plainTable, r); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	marked := []string{"=1+1", "+SUM(A1)", "-2", "@cmd", " =1", "007", "1e5", "12-3", "3 west", "true", "MAR-1", "sept2", "'quoted", "＝1"}
	plain := []string{"site-12", "march", "market-1", "Zürich", `a;=1,"b"`, "trueno"}
	r := &analyze.Report{}
	for _, name := range slices.Concat(marked, plain, []string{"a\r\n=1", "\t=1"}) {
		r.Ranking = append(r.Ranking, analyze.Site{Cluster: name, Services: []analyze.ServiceShare{{Name: name}}})
	}
	text := written(t, CSV, r)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) != 1+2*len(r.Ranking) || strings.Count(text, "\n") != len(rows) || strings.Contains(text, "\t") {
		t.Fatalf("%v: %s", err, text)
	}
	for i, name := range slices.Concat(marked, plain) {
		if i < len(marked) {
			name = "'" + name
		}
		if row := rows[2+2*i]; row[0] != name || row[1] != name {
			t.Errorf("got %q, want %q", row[:2], name)
		}
	}
}

// The checks are what Sippy's chart does with a file.
func TestTheViewerShowsEveryInterval(t *testing.T) {
	var list struct {
		Items []struct {
			Level, Source string
			Display       bool
			Locator       struct{ Keys map[string]string }
			Message       struct{ Annotations map[string]string }
			From, To      time.Time
		}
	}
	text := written(t, Intervals, reportWith(markup))
	if err := json.Unmarshal([]byte(text), &list); err != nil || strings.Contains(text, `\u003c`) {
		t.Fatalf("%v: %s", err, text)
	}
	var shown []string
	first, last := list.Items[0], list.Items[len(list.Items)-1]
	for _, i := range list.Items {
		if i.From.Before(first.From) || i.To.After(last.To) || !i.To.After(i.From) || len(i.Locator.Keys) == 0 || i.Message.Annotations == nil {
			t.Errorf("this is not drawn: %+v", i)
		}
		if i.Display {
			shown = append(shown, strings.TrimSpace(i.Source+" "+i.Level+" "+i.Message.Annotations["condition"]))
		}
	}
	want := []string{"Alert Info", "Disruption Error", "NodeState Error", "NodeState Info", "OperatorState Error Degraded", "Outrigger Error", "Outrigger Info"}
	if slices.Sort(shown); !slices.Equal(shown, want) {
		t.Errorf("got %q, want %q", shown, want)
	}
}

func TestCaptionsNeverOverlap(t *testing.T) {
	random, placed := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		l := lane{Points: random.IntN(2) == 0}
		for x := random.Float64() * 99; x < 100; x += random.ExpFloat64() * 15 {
			m := mark{X: x, Text: "NodeOffline (node=a)"}
			if !l.Points {
				m.Width = min(random.ExpFloat64()*6, 100-x)
			}
			l.Marks, x = append(l.Marks, m), x+m.Width
		}
		captions, end := l.Captions(), 0.0
		if len(l.Marks) == 1 && !l.Marks[0].Fits() && len(captions) != 1 {
			t.Fatalf("a lone mark has no caption: %+v", l)
		}
		for _, c := range captions {
			covers := func(m mark) bool { return l.Points && m.X > c.X+1e-9 && m.X < c.X+c.Width-1e-9 }
			if c.X < end-1e-9 || c.X+c.Width > 100+1e-9 || slices.ContainsFunc(l.Marks, covers) {
				t.Fatalf("%+v gets %+v", l, captions)
			}
			end, placed = c.X+c.Width, placed+1
		}
	}
	if placed < 2000 {
		t.Errorf("only %d captions were placed", placed)
	}
}

func TestAGapsLabelIsNotOnItsNeighbour(t *testing.T) {
	page := written(t, HTML, history(t, analyze.Degraded, strings.Repeat("0", 30)+"."+strings.Repeat("0", 30)))
	bars, captions, _ := strings.Cut(page, `<div class="plot captions">`)
	if strings.Contains(bars, "<span>no data") || !strings.Contains(captions, "<span>no data") {
		t.Errorf("got %s", page)
	}
}
