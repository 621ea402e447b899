package effects

import (
	"fmt"
	"strings"

	"github.com/outrigger/outrigger/internal/cli/output/shell"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
)

// Cause is a fact that keeps a service off a node, or has it move or restart.
type Cause struct {
	Cause       forecast.Kind `json:"cause"`
	Survivor    string        `json:"survivor"`
	Object      string        `json:"object"`
	Description string        `json:"description"`
	// Advice says what the cause guards and what to mend, or what to know before running Command.
	Advice string `json:"advice"`
	// Inspect shows more of the cause, and changes nothing.
	Inspect string `json:"inspect"`
	// Command clears the cause. It is empty where none does, and where the cause may be all that prevents harm.
	Command string `json:"command"`
}

const showAttributes = "crm_mon --one-shot --show-node-attributes"

// Explain puts a cause into words, for a service in that role.
func Explain(role string, cause forecast.Cause) Cause {
	kind, survivor, object := cause.Kind, cause.Survivor, cause.Object
	c := Cause{Cause: kind, Survivor: survivor, Object: object}
	retry := func(mend, action string) {
		c.Advice = fmt.Sprintf("%s Once this is cleared, Pacemaker may start %s on %s or move it there, and may fence %[3]s if it then fails to stop.", mend, object, survivor)
		c.Command = shell.Line("crm_resource", action, "--resource="+object, "--node="+survivor)
	}
	switch kind {
	case forecast.Ban:
		c.Description = fmt.Sprintf("the constraint %s keeps it %s %s", object, ByRole(role, "off", "from promotion on"), survivor)
		c.adviseOnBan(cause.Attributes)
	case forecast.FailCount:
		c.Description = fmt.Sprintf("%s has reached its failure limit on %s", object, survivor)
		retry("Mend what failed first.", "--cleanup")
	case forecast.NotInstalled:
		c.Description = fmt.Sprintf("the program of %s is missing on %s", object, survivor)
		retry("Install it first.", "--refresh")
	case forecast.Misconfigured:
		c.Description = fmt.Sprintf("the agent of %s refuses its settings or rights on %s", object, survivor)
		retry("Mend those first.", "--refresh")
	case forecast.PromotionScore:
		c.Description = fmt.Sprintf("its agent gives it no promotion score on %s, or a negative one (%s)", survivor, object)
		c.Advice, c.Inspect = "The replica there may be behind. Let it catch up, and leave the score to the agent.", showAttributes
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
	case forecast.Disabled:
		c.Description = object + " is disabled"
	case forecast.Removed:
		c.Description = "the configuration no longer has it"
	case forecast.NoQuorum:
		c.Description = "the cluster loses quorum"
	case forecast.Unfenced:
		c.Description = "Pacemaker recovers nothing until " + object + " is fenced"
	case forecast.CannotStop:
		c.Description = "Pacemaker cannot stop it: it, or something that needs it, has failed and is blocked"
	case forecast.Parameter:
		c.Description = "its parameter " + object + " changes"
	case forecast.Follows:
		c.Description = "it follows " + object
	case forecast.Preference:
		c.Description = fmt.Sprintf("the constraint %s prefers %s", object, survivor)
	default:
		c.Description = string(kind)
	}
	return c
}

// adviseOnBan offers to remove only what `crm_resource --move` or `--ban` left. Any other constraint guards something.
func (c *Cause) adviseOnBan(attributes string) {
	rest, byTool := strings.CutPrefix(c.Object, "cli-ban-")
	resource, onSurvivor := strings.CutSuffix(rest, "-on-"+c.Survivor)
	switch {
	case strings.HasPrefix(c.Object, "drbd-fence-"):
		c.Advice = fmt.Sprintf("DRBD set it because the replica on %s is outdated, and promoting that would lose data. "+
			"Leave it in place. Reconnect the replica, and DRBD's handler lifts it after the resync.", c.Survivor)
		c.Inspect = "drbdadm status"
	case attributes != "":
		c.Advice = fmt.Sprintf("Its rule judges by the node attribute %s whether %s is fit. "+
			"Leave it in place. Mend what that measures, such as the node's network, or whatever sets it.", strings.ReplaceAll(attributes, ",", " and "), c.Survivor)
		c.Inspect = showAttributes
	case byTool && onSurvivor:
		// With --node, the only other constraint that goes is a move's preference for that node, which would pull the resource there.
		c.Advice = fmt.Sprintf("A move or a ban left it. See that its reason is gone: once it is cleared, %s may move to %s at once.", resource, c.Survivor)
		c.Command = shell.Line("crm_resource", "--clear", "--resource="+resource, "--node="+c.Survivor)
	default:
		c.Advice = "Somebody configured it, and it may guard data. Find out why before you change it."
		c.Inspect = shell.Line("cibadmin", "--query", `--xpath=//rsc_location[@id="`+strings.ReplaceAll(c.Object, `"`, "")+`"]`)
	}
}

// FirstStep is empty if no cause has advice. What must be mended comes before what can be cleared.
func FirstStep(causes []Cause) (step string) {
	for _, c := range causes {
		switch lead := "See that " + c.Description + ". " + c.Advice; {
		case c.Inspect != "":
			return lead + " To see it: " + c.Inspect
		case c.Command != "" && step == "":
			step = lead + " To clear that: " + c.Command
		}
	}
	return step
}

// ByRole picks the words for a role.
func ByRole(role, started, promoted string) string {
	if role == string(pacemaker.Promoted) {
		return promoted
	}
	return started
}
