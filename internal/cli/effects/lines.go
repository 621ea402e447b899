package effects

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// Line is all that happens to one service, group or workload.
type Line struct {
	// Name is the group's, where the same happens to all of it.
	Name string
	// Worst is the worst kind of effect on it. Harm means that it stops unexcused, or blocks.
	Worst forecast.Doing
	Harm  bool

	first   Entry
	members []string
	phrases []phrase
	causes  []Cause
}

// phrase is a predicate. The nodes take the place of {}.
type phrase struct {
	form  string
	nodes []string
}

// Lines has the worst first.
func (p *Plan) Lines() []Line {
	var lines []Line
	at := map[string]int{}
	for _, does := range kinds {
		for _, e := range *p.list(does) {
			if _, known := at[e.name()]; !known {
				at[e.name()] = len(lines)
				lines = append(lines, Line{Name: e.name(), Worst: does, first: e})
			}
			lines[at[e.name()]].add(does, e)
		}
	}
	return joinGroups(lines)
}

func (l *Line) add(does forecast.Doing, e Entry) {
	// What stops is promoted nowhere too, and what loses its promotion along with an instance need not say so twice.
	if does == forecast.Stops && len(l.phrases) > 0 || does == forecast.Shrinks && l.Worst != does && (l.Worst == forecast.Stops || l.first.From == e.From) {
		return
	}
	l.Harm = l.Harm || does == forecast.Blocks || does == forecast.Stops && !e.Excused
	form, node := e.predicate(does)
	if i := slices.IndexFunc(l.phrases, func(p phrase) bool { return p.form == form }); i >= 0 {
		l.phrases[i].nodes = append(l.phrases[i].nodes, node)
	} else {
		l.phrases = append(l.phrases, phrase{form, []string{node}})
	}
	l.causes = append(l.causes, e.Causes...)
}

func (e Entry) predicate(does forecast.Doing) (form, node string) {
	switch does {
	case forecast.Stops:
		if e.Excused {
			return ByRole(e.Role, "stops", "is promoted nowhere") + ", and is accepted as node-local", ""
		}
		return words.Either(e.Uncertain, "MAY STOP", ByRole(e.Role, "STOPS", "is PROMOTED NOWHERE")), ""
	case forecast.Blocks:
		form = words.Either(e.Uncertain, "MAY BLOCK the ", "BLOCKS the ") + words.Either(e.Workload != "", "drain", "standby")
		return form + words.Either(e.Budget != "", " (budget {})", ""), e.Budget
	case forecast.Restarts:
		return ByRole(e.Role, "restarts on {}", "is demoted and promoted again on {}"), e.To
	case forecast.Moves:
		return ByRole(e.Role, words.Either(e.To == "", "moves", "moves to {}"), "is promoted on {}") + e.outage(), e.To
	case forecast.Shrinks:
		return ByRole(e.Role, words.Either(e.Workload != "", "loses its pod on {}", "loses its instance on {}"), "is demoted on {}"), e.From
	case forecast.Reloads:
		return "reloads on {}", e.To
	default:
		return ByRole(e.Role, words.Either(e.Workload != "", "gets a pod on {}", "starts on {}"), "is promoted on {}"), e.To
	}
}

func (e Entry) outage() string {
	switch {
	case !e.Interrupted:
		return ""
	case e.Uncertain:
		return " and may be down meanwhile"
	case e.ReturnSeconds > 0:
		return fmt.Sprint(" after about ", model.Duration(max(time.Minute, time.Duration(e.ReturnSeconds*float64(time.Second)).Round(time.Minute))))
	default:
		return " and is down meanwhile"
	}
}

func (l *Line) predicate() string {
	var parts []string
	for _, p := range l.phrases {
		parts = append(parts, strings.Replace(p.form, "{}", few(p.nodes), 1))
	}
	return strings.Join(parts, ", and ")
}

// joinGroups makes one line of each group to whose every member the same happens.
func joinGroups(lines []Line) (joined []Line) {
	alike := map[[2]string][]Line{}
	key := func(l Line) [2]string { return [2]string{l.first.Group, l.predicate()} }
	for _, l := range lines {
		alike[key(l)] = append(alike[key(l)], l)
	}
	for _, l := range lines {
		switch members := alike[key(l)]; {
		case l.first.Group == "" || len(members) < l.first.members:
			joined = append(joined, l)
		case members[0].Name == l.Name:
			l.Name, l.causes = l.first.Group, nil
			for _, member := range members {
				l.members, l.causes = append(l.members, member.Name), append(l.causes, member.causes...)
			}
			joined = append(joined, l)
		}
	}
	return joined
}

// maxReasons keeps a line readable. JSON has them all.
const maxReasons = 3

func (l Line) String() string {
	subject := l.Name
	if len(l.members) > 0 {
		subject += " (" + few(l.members) + ")"
	} else if l.first.Group != "" {
		subject += ", of " + l.first.Group + ","
	}
	var reasons []string
	for _, c := range l.causes {
		reason, own := c.Description, c.Object == l.Name || slices.Contains(l.members, c.Object)
		if own && c.Cause == forecast.Disabled {
			reason = "it is disabled"
		}
		if internal := own && (c.Cause == forecast.Dependency || c.Cause == forecast.Follows); !internal && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return subject + " " + l.predicate() + words.Either(len(reasons) > 0, ", because ", "") + strings.Join(reasons[:min(len(reasons), maxReasons)], "; ")
}

var verbs = map[forecast.Doing]string{
	forecast.Stops: "stop", forecast.Blocks: "be blocked by", forecast.Restarts: "restart", forecast.Moves: "move",
	forecast.Shrinks: "stop an instance of", forecast.Reloads: "reload", forecast.Starts: "start",
}

// Gist completes "it would", as in "stop db and vip, and move web". It is empty if there are no lines.
func Gist(lines []Line) string {
	var parts []string
	for _, does := range kinds {
		var names []string
		for _, l := range lines {
			if l.Worst == does {
				names = append(names, l.Name+ByRole(l.first.Role, "", "'s promoted role"))
			}
		}
		if len(names) > 0 {
			parts = append(parts, verbs[does]+" "+few(names))
		}
	}
	if last := len(parts) - 1; last > 0 {
		parts[last] = "and " + parts[last]
	}
	return strings.Join(parts, ", ")
}

// few lists all of a short list, and the start of a long one.
func few(names []string) string {
	const short = 4
	return words.Either(len(names) <= short, words.List, words.Some)(names)
}
