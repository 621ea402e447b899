package report

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// interval is an item of OpenShift CI's timeline. Its viewer has a section for each source, and a row for each locator.
type interval struct {
	Level   level  `json:"level"`
	Source  source `json:"source"`
	Display bool   `json:"display"`
	Locator struct {
		Type string         `json:"type"`
		Keys analyze.Labels `json:"keys"`
	} `json:"locator"`
	Message struct {
		Reason       string         `json:"reason"`
		Cause        string         `json:"cause"`
		HumanMessage string         `json:"humanMessage"`
		Annotations  analyze.Labels `json:"annotations"`
	} `json:"message"`
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

type level string

const (
	info    level = "Info"
	warning level = "Warning"
	failure level = "Error"
)

// source is one of OpenShift's own where that means the same, because the viewer shows and colours those without being asked.
type source string

const (
	disruption    source = "Disruption"
	operatorState source = "OperatorState"
	nodeState     source = "NodeState"
	alert         source = "Alert"
	ours          source = "Outrigger"
)

var locatorTypes = map[source]string{disruption: "Disruption", operatorState: "ClusterOperator", nodeState: "Node", alert: "Alert", ours: "Kind"}

// The viewer puts a message into its page as it is.
var noMarkup = strings.NewReplacer("<", "‹", ">", "›")

// intervalList gathers one cluster's intervals.
type intervalList struct {
	cluster string
	items   []interval
}

func (l *intervalList) add(from source, severity level, reason string, e entry, keys, annotations analyze.Labels) {
	item := interval{Level: severity, Source: from, Display: true}
	// The format has whole seconds, and an interval of no length is not drawn.
	item.From = e.Start.UTC().Truncate(time.Second)
	item.To = item.From.Add(max(e.Duration().Round(time.Second), time.Second))
	item.Locator.Type, item.Locator.Keys, item.Message.Annotations = locatorTypes[from], maps.Clone(keys), analyze.Labels{"reason": reason}
	if l.cluster != "" {
		item.Locator.Keys["cluster"] = l.cluster
	}
	maps.Copy(item.Message.Annotations, annotations)
	for _, labels := range []analyze.Labels{item.Locator.Keys, item.Message.Annotations} {
		for name, value := range labels {
			labels[name] = noMarkup.Replace(value)
		}
	}
	item.Message.Reason, item.Message.HumanMessage = item.Message.Annotations["reason"], noMarkup.Replace(e.String())
	l.items = append(l.items, item)
}

// Intervals writes all that was not normal in the format of OpenShift CI's timelines.
func Intervals(w io.Writer, r *analyze.Report) error {
	var list intervalList
	for _, c := range r.Clusters {
		list.cluster = c.Name
		list.addIncidents(c)
		list.addServices(c)
		list.addConditions(c)
		list.addEvents(c)
	}
	slices.SortStableFunc(list.items, func(a, b interval) int { return a.From.Compare(b.From) })
	// The viewer hides whatever ends after the last item does.
	list.cluster = ""
	list.add(ours, info, "End", entry{Span: analyze.Span{Start: r.End, End: r.End.Add(2 * time.Second)}, What: "the end of the time range"}, analyze.Labels{"row": "end"}, nil)
	list.items[len(list.items)-1].Display = false

	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]interval{"items": list.items})
}

func (l *intervalList) addIncidents(c *analyze.Cluster) {
	for _, in := range c.Incidents {
		e := entry{Span: in.Span, What: "incident", Status: kindOf(in.Planned), Detail: "It" + story(in, "")}
		l.add(ours, words.Either(in.Planned, info, failure), words.Either(in.Planned, "PlannedIncident", "Incident"), e, analyze.Labels{"row": "incidents"}, nil)
	}
	for _, w := range c.PlannedWork {
		e := workEntry(w)
		l.add(nodeState, info, "PlannedWork", e, analyze.Labels{"node": e.What, "row": "planned-work"}, analyze.Labels{"phase": "Update"})
	}
}

func (l *intervalList) addServices(c *analyze.Cluster) {
	for _, s := range c.Services {
		keys := analyze.Labels{"service": s.Name}
		for _, o := range s.Outages {
			l.add(disruption, words.Either(o.Planned, warning, failure), "DisruptionBegan", outageEntry(s.Name, o), keys, nil)
		}
		for _, stay := range s.Stays {
			e := entry{Span: stay.Span, What: s.Name, Status: stayText(stay)}
			if stay.Status == analyze.NoData {
				l.add(ours, warning, "NoData", e, keys, nil)
			} else if stay.Node != "" {
				l.add(ours, info, "Serving", e, analyze.Labels{"service": s.Name, "node": stay.Node}, nil)
			}
		}
	}
}

func (l *intervalList) addConditions(c *analyze.Cluster) {
	for _, t := range c.Conditions {
		name := words.Either(t.Source == analyze.Outrigger, "outrigger/", "") + t.Name
		// The viewer has sections for only these three, and would draw a gap as a fault.
		known := slices.Contains([]analyze.Condition{analyze.Available, analyze.Degraded, analyze.Progressing}, t.Condition)
		for _, i := range t.Intervals {
			if i.Status == t.Condition.Normal() {
				continue
			}
			for _, p := range i.Phases {
				from, severity, reason := words.Either(known, operatorState, ours), words.Either(t.Condition.Harms(), failure, warning), mainFault(t.Subject, p).Reason
				if i.Status == analyze.Unknown {
					from, severity, reason = ours, warning, "NoData"
				}
				l.add(from, severity, reason, phaseEntry(t.Subject, i, p), analyze.Labels{"clusteroperator": name, "condition": string(t.Condition)},
					analyze.Labels{"condition": string(t.Condition), "status": string(i.Status)})
			}
		}
	}
}

func (l *intervalList) addEvents(c *analyze.Cluster) {
	for _, e := range c.Events {
		severity := map[string]level{"bad": failure, "warning": warning, "busy": info}[eventClass(e)]
		switch e.Kind {
		case analyze.Alert:
			l.add(alert, severity, "Firing", eventEntry(e), analyze.Labels{"alert": e.Name}, analyze.Labels{"alertstate": "firing", "severity": e.Status})
		case analyze.Fencing:
			l.add(nodeState, failure, "Fencing", eventEntry(e), analyze.Labels{"node": e.Name, "row": "fencing"}, analyze.Labels{"status": e.Status})
		case analyze.Remediation:
			l.add(ours, severity, "Remediation", eventEntry(e), analyze.Labels{"row": "remediator", "action": e.Name}, analyze.Labels{"status": e.Status})
		}
	}
}
