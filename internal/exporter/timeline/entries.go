// Package timeline turns successive Pacemaker readings into a record of what happened.
package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// entry is one thing that happened.
type entry struct {
	// id is the same on every node and in every reading. For a change of health it names the subject.
	id      string
	time    time.Time
	call    int
	node    string
	reason  string
	message string
	bad     bool
	// health marks a change of health, for which Pacemaker keeps no history.
	health bool
	// initial marks a health that was found at start-up rather than seen to change.
	initial bool
}

func (e entry) eventType() string {
	if e.bad {
		return corev1.EventTypeWarning
	}
	return corev1.EventTypeNormal
}

// actions lists what Pacemaker's history holds, oldest first.
func actions(s *pacemaker.Status) []entry {
	entries := append(operations(s), fencings(s)...)
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.time.IsZero() })
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(a.time.Compare(b.time), cmp.Compare(a.call, b.call)) })
	return entries
}

func operations(s *pacemaker.Status) []entry {
	// A failure is listed in both places. The failures section goes first because it has the reason.
	all := slices.Clone(s.Failures)
	for _, h := range s.Histories {
		all = append(all, h.Operations...)
	}
	var entries []entry
	listed := map[string]int{}
	for i, op := range all {
		e := entry{time: op.Time, call: op.Call, node: op.Node, bad: op.Failed}
		switch {
		case op.Failed:
			e.reason = "PacemakerResourceFailed"
			e.message = fmt.Sprintf("The %s of %s on %s failed with exit code %d", op.Task, op.Resource, op.Node, op.ExitCode)
			if op.ExitReason != "" {
				e.message += ": " + op.ExitReason
			}
		case op.Task == "start":
			e.reason, e.message = "PacemakerResourceStarted", fmt.Sprintf("Started %s on %s", op.Resource, op.Node)
		case op.Task == "stop":
			e.reason, e.message = "PacemakerResourceStopped", fmt.Sprintf("Stopped %s on %s", op.Resource, op.Node)
		default:
			continue
		}
		// The call number tells apart two operations of one second. Failures that never reached
		// the executor have none of their own, so those that still look alike are numbered.
		alike := fmt.Sprintf("%s/%s/%s/%d/%d", e.reason, op.Node, op.Resource, op.Call, op.Time.Unix())
		if listed[alike]++; listed[alike] == 1 || i < len(s.Failures) {
			e.id = fmt.Sprintf("%s/%d", alike, listed[alike])
			entries = append(entries, e)
		}
	}
	return entries
}

func fencings(s *pacemaker.Status) []entry {
	var entries []entry
	twins := map[string]int{}
	for _, f := range slices.Backward(s.FenceEvents) {
		e := entry{time: f.Completed, node: f.Target, bad: true}
		switch f.Status {
		case pacemaker.FenceSucceeded:
			e.reason, e.message = "PacemakerNodeFenced", fmt.Sprintf("Fenced %s (%s) at the request of %s", f.Target, f.Action, f.Origin)
		case pacemaker.FenceFailed:
			e.reason, e.message = "PacemakerFencingFailed", fmt.Sprintf("Could not fence %s (%s) at the request of %s", f.Target, f.Action, f.Origin)
		default:
			continue
		}
		// Fencings have no id, so those that look alike are numbered.
		alike := fmt.Sprintf("%s/%s/%s/%d", e.reason, f.Target, f.Action, f.Completed.Unix())
		twins[alike]++
		e.id = fmt.Sprintf("%s/%d", alike, twins[alike])
		entries = append(entries, e)
	}
	return entries
}

// healths lists the present health of each node and fence device.
func healths(c pacemaker.Cluster, at time.Time) []entry {
	var entries []entry
	add := func(kind, subject, node string, troubles []string) {
		e := entry{id: kind + "/" + subject, time: at, node: node, health: true, bad: len(troubles) > 0}
		e.reason, e.message = "Pacemaker"+kind+"Healthy", subject+" is healthy"
		if e.bad {
			e.reason, e.message = "Pacemaker"+kind+"Unhealthy", subject+" is "+strings.Join(troubles, ", ")
		}
		entries = append(entries, e)
	}
	for _, n := range c.Nodes {
		if n.Type != pacemaker.Ping && !n.Disabled {
			add("Node", n.Name, n.Name, nodeTroubles(n))
		}
	}
	for _, d := range c.FenceDevices() {
		// Moving a device to another node takes it through these roles; neither is a verdict.
		if slices.ContainsFunc(d.Instances, func(i pacemaker.Instance) bool { return i.Role == pacemaker.Starting || i.Role == pacemaker.Stopping }) {
			continue
		}
		node := c.Coordinator
		if len(d.Targets) > 0 {
			node = d.Targets[0]
		}
		var troubles []string
		if !d.Healthy {
			troubles = []string{"stopped, disabled or failed"}
		}
		add("FenceDevice", d.ID, node, troubles)
	}
	return entries
}

func nodeTroubles(n pacemaker.Node) []string {
	var troubles []string
	for trouble, holds := range map[string]bool{
		"offline": !n.Online, "unclean": n.Unclean, "in standby": n.Standby || n.StandbyOnFail,
		"in maintenance": n.Maintenance, "pending": n.Pending,
	} {
		if holds {
			troubles = append(troubles, trouble)
		}
	}
	slices.Sort(troubles)
	return troubles
}
