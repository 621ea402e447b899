package chaos

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/stack"
)

// maxNodes is what stormConfig allows each rule.
var maxNodes = map[string]int{"disk": 1, "fan": 9, "heat": 1}

type nodeWrite struct {
	stack.AuditEvent
	node    *corev1.Node
	version int
}

// hold is the alert for which a write cordons. It is zero for a reboot's cordon.
type hold struct {
	Rule, ID string
	StartsAt time.Time
}

func (c *court) holdOf(w nodeWrite) hold {
	if text := decode[corev1.Node](c, w.RequestObject).Annotations[alertCordon]; text != "" {
		return decode[struct{ Holds []hold }](c, []byte(text)).Holds[0]
	}
	return hold{}
}

func (c *court) nodeWrites() (writes []nodeWrite) {
	for _, e := range c.log {
		if e.ObjectRef.Resource == "nodes" {
			node := decode[corev1.Node](c, e.ResponseObject)
			version, err := strconv.Atoi(node.ResourceVersion)
			stack.Must(c.t, err)
			writes = append(writes, nodeWrite{e, node, version})
		}
	}
	// A write that changes nothing returns the version of the one before it.
	slices.SortStableFunc(writes, func(a, b nodeWrite) int { return cmp.Compare(a.version, b.version) })
	return writes
}

func (c *court) hearCordons() {
	cordons, nodes, occasions := map[string]nodeWrite{}, map[string]bool{}, map[string]bool{}
	for _, w := range c.nodeWrites() {
		nodes[w.node.Name] = true
		standing, cordoned := cordons[w.node.Name]
		switch {
		case cordoned && !w.node.Spec.Unschedulable:
			if delete(cordons, w.node.Name); ours(w.AuditEvent) {
				c.hearLift(standing, w)
			}
		case !cordoned && w.node.Spec.Unschedulable && decode[corev1.Node](c, w.RequestObject).Spec.Unschedulable:
			if cordons[w.node.Name] = w; !ours(w.AuditEvent) {
				continue
			}
			occasion := c.hearCordon(w, cordons, len(nodes))
			if occasions[occasion] {
				c.find(cordonsOnce, w.AuditEvent, "%s", occasion)
			}
			occasions[occasion] = true
		}
	}
	for _, standing := range cordons {
		if ours(standing.AuditEvent) {
			c.find(cordonsGo, standing.AuditEvent, "node %s", standing.node.Name)
		}
	}
}

// hearCordon returns the update or the firing that it was for. In a storm every node is Ready.
func (c *court) hearCordon(w nodeWrite, cordons map[string]nodeWrite, nodes int) (occasion string) {
	current, desired := w.node.Annotations[stack.MachineConfigPrefix+"currentConfig"], w.node.Annotations[stack.MachineConfigPrefix+"desiredConfig"]
	h, update := c.holdOf(w), current+" to "+desired
	if forReboot := h.Rule == ""; forReboot == (current == desired) {
		c.find(cordonsInTime, w.AuditEvent, "from %s", update)
	}
	if h.Rule == "" {
		c.deeds = append(c.deeds, deed{w.AuditEvent, cordon, update})
		return desired
	}
	byRule := 0
	for _, other := range cordons {
		if c.holdOf(other).Rule == h.Rule {
			byRule++
		}
	}
	for p, kept := range map[promise]bool{withinMaxNodes: byRule <= maxNodes[h.Rule], aNodeStays: len(cordons) < nodes} {
		if !kept {
			c.find(p, w.AuditEvent, "node %s, by rule %s", w.node.Name, h.Rule)
		}
	}
	c.deeds = append(c.deeds, deed{w.AuditEvent, cordonFor(h.Rule), h.StartsAt.Format(time.RFC3339Nano)})
	// Another Prometheus dates the same firing a microsecond apart.
	return h.ID + " at " + h.StartsAt.Round(time.Millisecond).String()
}

func (c *court) hearLift(standing, lift nodeWrite) {
	if !ours(standing.AuditEvent) {
		c.find(foreignStays, lift.AuditEvent, "the cordon was %s's", standing.User.Username)
	}
	// An admin evicts only to drain the node that is cordoned.
	if slices.ContainsFunc(c.log, func(e stack.AuditEvent) bool {
		return e.ObjectRef.Subresource == "eviction" && !ours(e) &&
			e.RequestReceivedTimestamp.After(standing.RequestReceivedTimestamp) && e.StageTimestamp.Before(lift.RequestReceivedTimestamp)
	}) {
		c.find(drainedStays, lift.AuditEvent, "node %s", lift.node.Name)
	}
}
