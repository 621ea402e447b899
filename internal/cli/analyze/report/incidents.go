package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
)

func incidentTable(c *analyze.Cluster) grid {
	g := grid{Heading: []string{"Incident", "Kind", "First fault", "To fence", "Service down", "Node away", "To recover", "Remediator", "Also at fault"}}
	for _, in := range c.Incidents {
		toRecover, spread := words.Either(in.FirstFault == nil && len(in.Services) == 0, "-", "not seen"), "-"
		if in.SecondsToRecover != nil {
			toRecover = seconds(*in.SecondsToRecover)
		}
		if others := in.Components[1:]; len(others) > 0 {
			spread = words.Some(others)
		}
		g.Rows = append(g.Rows, []string{
			stamp(in.Start) + words.Either(in.BeganEarlier, " or earlier", ""), kindOf(in.Planned), firstFault(in),
			toFence(in), serviceDown(c, in), nodeAway(in), toRecover, remediator(in), spread,
		})
	}
	return g.withoutEmptyEnd()
}

func toFence(in *analyze.Incident) string {
	switch fencing := in.Fenced(); {
	case in.SecondsToFence != nil:
		return words.Either(fencing.OrEarlier, "within ", "") + seconds(*in.SecondsToFence)
	case fencing != nil:
		return "not timed"
	case len(in.Fencings) > 0:
		return in.Fencings[len(in.Fencings)-1].Status
	default:
		return "-"
	}
}

// serviceDown names the service that was down longest.
func serviceDown(c *analyze.Cluster, in *analyze.Incident) string {
	if len(in.Services) == 0 {
		return words.Either(len(c.Services) > 0, "none seen", "unknown")
	}
	s, more := in.Services[0], len(in.Services)-1
	return s.Name + " " + downtime(s.Downtime) + words.Either(s.Back, "", ", not seen back") + words.Either(more > 0, fmt.Sprintf(" (and %d more)", more), "")
}

func nodeAway(in *analyze.Incident) string {
	var nodes []string
	for _, n := range in.Nodes {
		nodes = append(nodes, n.Name+" "+words.Either(n.Back, analyze.Length(n.Duration()), "not seen back"))
	}
	return words.Either(len(nodes) > 0, words.Some(nodes), "-")
}

// story tells an incident. It begins with the verb of its first sentence.
func story(in *analyze.Incident, cluster string) string {
	text := words.Either(in.Planned, " was planned, and", "") + " began at " + stamp(in.Start) + words.Either(in.BeganEarlier, " or earlier", "") +
		inCluster(cluster) + " with " + firstFault(in) + "."
	if fencing := in.Fenced(); in.SecondsToFence != nil {
		lost := words.Either(in.NodeLost.IsZero(), "", "lost at "+stamp(in.NodeLost)+" and ")
		after := words.Either(fencing.OrEarlier, "within ", "after ") + seconds(*in.SecondsToFence)
		text += " Node " + fencing.Name + " was " + lost + "fenced " + after + "."
	} else if fencing != nil && in.FirstFault != nil {
		text += " Node " + fencing.Name + " was fenced " + words.Either(fencing.OrEarlier, "by ", "at ") + stamp(fencing.Start) + "."
	}
	if in.SecondsToRecover != nil {
		text += " The incident lasted " + seconds(*in.SecondsToRecover) + "."
	}
	if len(in.Services) > 0 {
		s, more := in.Services[0], len(in.Services)-1
		text += " Service " + s.Name + " was down for " + downtime(s.Downtime) + words.Either(s.Back, "", " and was not seen back") +
			words.Either(more > 0, ", and "+words.Count(more, "other was", "others were")+" down too.", ".")
	}
	if len(in.Nodes) > 0 {
		n := in.Nodes[0]
		text += " Node " + n.Name + words.Either(n.Back, " was back after "+analyze.Length(n.Duration())+".", " was not seen back.")
	}
	return text
}

func firstFault(in *analyze.Incident) string {
	switch first := in.FirstFault; {
	case first == nil && len(in.Fencings) == 0:
		return "an outage of " + in.Services[0].Name
	case first == nil:
		return words.Either(in.Fencings[0].Status == "failed", "a failed", "a") + " fencing of " + in.Fencings[0].Name
	case first.Source == analyze.Outrigger && first.Why() != "":
		faults := first.Faults(first.Subject)
		return faults[0].String() + words.Either(len(faults) > 1, fmt.Sprintf(" and %d more", len(faults)-1), "")
	default:
		return first.Component() + " " + abnormal(first.Condition) + words.Either(first.Why() != "", " ("+first.Why()+")", "")
	}
}

func remediator(in *analyze.Incident) string {
	var decisions []string
	for _, e := range in.Remediations {
		if text := fmt.Sprintf("%s %s (%s)", e.Name, e.Status, e.Labels["reason"]); !slices.Contains(decisions, text) {
			decisions = append(decisions, text)
		}
	}
	return words.Either(len(decisions) > 0, words.Some(decisions), "-")
}

func seconds(n float64) string { return analyze.Length(max(time.Duration(n*float64(time.Second)), 1)) }
