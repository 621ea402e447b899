package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/forecast"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/terminal"
)

// Cause is a fact that keeps a resource off a surviving node.
type Cause struct {
	Cause       forecast.Kind `json:"cause"`
	Survivor    string        `json:"survivor"`
	Object      string        `json:"object"`
	Description string        `json:"description"`
	// Command clears the cause. It is empty where none does.
	Command string `json:"command"`
}

func explainCause(kind forecast.Kind, survivor, object string) Cause {
	c := Cause{Cause: kind, Survivor: survivor, Object: object}
	cleanUp := shellLine("crm_resource", "--cleanup", "--resource="+object, "--node="+survivor)
	probeAgain := shellLine("crm_resource", "--refresh", "--resource="+object, "--node="+survivor)
	switch kind {
	case forecast.Ban:
		c.Description, c.Command = fmt.Sprintf("the constraint %s keeps it off %s", object, survivor), liftBan(object, survivor)
	case forecast.FailCount:
		c.Description, c.Command = fmt.Sprintf("%s has reached its failure limit on %s", object, survivor), cleanUp
	case forecast.NotInstalled:
		c.Description, c.Command = fmt.Sprintf("the program of %s is missing on %s, and must be installed first", object, survivor), probeAgain
	case forecast.Misconfigured:
		c.Description, c.Command = fmt.Sprintf("the agent of %s refuses its settings or rights on %s, which must be mended first", object, survivor), probeAgain
	case forecast.PromotionScore:
		c.Description = fmt.Sprintf("its agent gives it no promotion score on %s, or a negative one (%s)", survivor, object)
	case forecast.NodeHealth:
		c.Description = fmt.Sprintf("a health attribute marks %s as unhealthy", survivor)
	case forecast.Capacity:
		c.Description = fmt.Sprintf("%s has too little %s left", survivor, object)
	case forecast.Dependency:
		c.Description = fmt.Sprintf("it needs %s, which is lost too", object)
	case forecast.NotInvited:
		c.Description = "the cluster is opt-in, and no location constraint allows it on " + survivor
	case forecast.OutOfService:
		c.Description = survivor + " is in standby or maintenance"
	case forecast.Unmanaged:
		c.Description = "it is unmanaged, or in maintenance"
	case forecast.NoSurvivor:
		c.Description = "no other node is online"
	default:
		c.Description = string(kind)
	}
	return c
}

// liftBan clears what `crm_resource --move` or `--ban` left. Any other constraint is somebody's decision.
func liftBan(constraint, node string) string {
	rest, left := strings.CutPrefix(constraint, "cli-ban-")
	if resource, onNode := strings.CutSuffix(rest, "-on-"+node); left && onNode {
		return shellLine("crm_resource", "--clear", "--resource="+resource, "--node="+node)
	}
	return shellLine("cibadmin", "--delete", "--xpath=//rsc_location[@id=\""+strings.ReplaceAll(constraint, `"`, "")+"\"]")
}

var plainWord = regexp.MustCompile(`\A[\w.:=/-]+\z`)

// shellLine quotes words, so that a name from a dump stays a name when the line is pasted.
func shellLine(words ...string) string {
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

func (f Failover) print(p *printer) {
	line := func(format string, args ...any) { p.line(0, terminal.Plain, format, args...) }
	if len(f.Moves)+len(f.Stops) == 0 {
		line("If %s fails, no service moves or stops.", f.Node)
		return
	}
	line("If %s fails:", f.Node)
	for _, m := range f.Moves {
		line("  %s %s %s", m.Resource, byRole(m.Role, "moves to", "is promoted on"), m.To)
	}
	var advised []string
	for _, s := range f.Stops {
		if s.Excused {
			line("  %s %s, as --pacemaker.node-local expects", s.Resource, byRole(s.Role, "stops", "is promoted nowhere"))
			continue
		}
		line("  %s %s", s.Resource, byRole(s.Role, "STOPS", "is PROMOTED NOWHERE"))
		for _, c := range s.Causes {
			line("    because %s", c.Description)
			if c.Command != "" && !slices.Contains(advised, c.Command) {
				line("    to clear that: %s", c.Command)
				advised = append(advised, c.Command)
			}
		}
	}
}

func byRole(role, started, promoted string) string {
	if role == string(pacemaker.Promoted) {
		return promoted
	}
	return started
}
