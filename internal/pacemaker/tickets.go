package pacemaker

import "slices"

// AwaitsTicket reports whether the instance is stopped, or its clone unpromoted, because this site lacks a ticket.
// That takes the configuration: a status does not say what depends on a ticket.
func (c Cluster) AwaitsTicket(i Instance) bool {
	if c.Config == nil || len(c.Tickets) == 0 || i.Active && !i.LacksPromoted {
		return false
	}
	resource := i.Resource
	if inner := c.Config.primitives[i.Parent]; i.Bundled && len(inner) > 0 {
		resource = inner[0]
	}
	return c.lacksTicket(Need{Resource: resource, OnPromoted: i.Active}, map[Need]bool{})
}

func (c Cluster) lacksTicket(n Need, visited map[Need]bool) bool {
	if n.Ticket != "" {
		return !slices.Contains(c.Tickets, Ticket{ID: n.Ticket, Granted: true})
	}
	if visited[n] {
		return false
	}
	visited[n] = true
	return slices.ContainsFunc(c.Config.Needs[n.Resource], func(next Need) bool {
		return (n.OnPromoted || !next.ForPromotion) && c.lacksTicket(next, visited)
	})
}
