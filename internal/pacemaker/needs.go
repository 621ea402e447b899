package pacemaker

import (
	"math"
	"slices"
)

// These take the configuration: a status does not say what depends on what.

// AwaitsTicket reports whether the instance is stopped, or its clone unpromoted, because this site lacks a ticket.
func (c Cluster) AwaitsTicket(i Instance) bool {
	return len(c.Tickets) > 0 && slices.ContainsFunc(c.awaited(i), func(n Need) bool {
		return n.Ticket != "" && !slices.Contains(c.Tickets, Ticket{ID: n.Ticket, Granted: true})
	})
}

// AwaitsDisabled names the disabled resource for lack of which the instance is stopped, or its clone unpromoted.
// Of several, it is the one that the others need.
func (c Cluster) AwaitsDisabled(i Instance) (resource string) {
	fewest := math.MaxInt
	for _, n := range c.awaited(i) {
		enabled := func(other Instance) bool { return other.Resource == n.Resource && !other.Disabled }
		known := slices.ContainsFunc(c.Instances, func(other Instance) bool { return other.Resource == n.Resource })
		if !known || slices.ContainsFunc(c.Instances, enabled) {
			continue
		}
		if own := len(c.awaited(Instance{Resource: n.Resource})); own < fewest {
			resource, fewest = n.Resource, own
		}
	}
	return resource
}

// awaited lists all that an instance needs for its next step, directly or not.
func (c Cluster) awaited(i Instance) []Need {
	if c.Config == nil || i.Active && !i.LacksPromoted {
		return nil
	}
	resource := i.Resource
	if inner := c.Config.primitives[i.Parent]; i.Bundled && len(inner) > 0 {
		resource = inner[0]
	}
	all := []Need{{Resource: resource, OnPromoted: i.Active}}
	seen := map[Need]bool{all[0]: true}
	for n := 0; n < len(all); n++ {
		for _, next := range c.Config.Needs[all[n].Resource] {
			if (all[n].OnPromoted || !next.ForPromotion) && !seen[next] {
				all, seen[next] = append(all, next), true
			}
		}
	}
	return all[1:]
}
