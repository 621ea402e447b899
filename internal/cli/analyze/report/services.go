package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// tolerance is what whole seconds can cost a figure that has Pacemaker's times at both ends.
const tolerance = 2.1

// downtime says a figure, and whether it is only an estimate or a bound.
func downtime(d analyze.Downtime) string {
	switch {
	case d.AtMost != nil && *d.AtMost-d.AtLeast <= tolerance:
		return seconds(d.Seconds)
	case d.AtMost != nil && *d.AtMost-d.Seconds <= tolerance:
		return "at most " + seconds(*d.AtMost)
	case d.AtMost == nil && d.Seconds-d.AtLeast <= tolerance && d.Seconds >= 1:
		return "at least " + seconds(d.Seconds)
	default:
		return "about " + seconds(max(d.Seconds, 1))
	}
}

// bounded adds its limits to an estimate.
func bounded(d analyze.Downtime) string {
	switch text := downtime(d); {
	case !strings.HasPrefix(text, "about"):
		return text
	case d.AtMost != nil:
		return fmt.Sprintf("%s (%s to %s)", text, seconds(d.AtLeast), seconds(*d.AtMost))
	case d.AtLeast >= 1:
		return fmt.Sprintf("%s (at least %s)", text, seconds(d.AtLeast))
	default:
		return text
	}
}

func kindOf(planned bool) string { return words.Either(planned, "planned", "unplanned") }

func serviceTable(r *analyze.Report, c *analyze.Cluster) grid {
	g := grid{Heading: []string{"Service", "Available", "Down for", "Outages", "Planned", "Moves", "Promotions", "At the end"}}
	count := func(n *int) string {
		if n == nil {
			return "unknown"
		}
		return fmt.Sprint(*n)
	}
	for _, share := range siteOf(r, c).Services {
		at := slices.IndexFunc(c.Services, func(s *analyze.Service) bool { return s.Name == share.Name })
		if at < 0 {
			continue
		}
		s, planned := c.Services[at], 0
		for _, o := range s.Outages {
			planned += words.Either(o.Planned, 1, 0)
		}
		down := words.Either(s.Downtime.AtMost == nil, "none seen", "none")
		if len(s.Outages) > 0 {
			down = bounded(s.Downtime)
		}
		g.Rows = append(g.Rows, []string{
			s.Name, percent(share.Share), down, fmt.Sprint(len(s.Outages)), fmt.Sprint(planned), count(s.Moves), count(s.Promotions), stayText(s.Stays[len(s.Stays)-1]),
		})
	}
	return g
}

func stayText(s analyze.Stay) string {
	if s.Status == analyze.NoData {
		return "no data"
	}
	return string(s.Status) + words.Either(s.Node != "", " on "+s.Node, "")
}

func outageEntry(service string, o analyze.Outage) entry {
	detail := kindOf(o.Planned) + ", " + bounded(o.Downtime)
	switch on := words.Either(o.Node != "", " on "+o.Node, ""); o.Onset {
	case analyze.Stopped:
		detail += ": it was stopped" + on
	case analyze.Crashed:
		detail += ": it failed" + on
	case analyze.NodeLost:
		detail += ": " + words.Either(o.Node != "", o.Node, "its node") + " was lost"
	}
	return entry{Span: o.Span, Kind: "service", What: service, Status: string(analyze.Down), Detail: detail}
}

func changeEntry(service string, c analyze.Change) entry {
	e := entry{Span: analyze.Span{Start: c.At, End: c.At}, Kind: "service", What: service, Status: "started", Detail: "on " + c.To}
	if c.Moved() {
		e.Status, e.Detail = "moved", "from "+c.From+" to "+c.To
	}
	if c.Task == pacemaker.Promote {
		e.Status = "promoted"
	}
	return e
}

func workEntry(w analyze.Work) entry {
	return entry{Span: w.Span, Kind: "work", What: words.Either(w.Node != "", w.Node, "maintenance mode"), Status: "planned"}
}
