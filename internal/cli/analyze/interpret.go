package analyze

import (
	"cmp"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// serviceFacts is what samples or snapshots say beyond a cluster's conditions and events.
type serviceFacts struct {
	records serviceRecords
	// work is by node.
	work   map[string]spans
	losses []loss
}

// interpret gives a cluster that has its conditions and events its services, its planned work and its incidents.
func (c *Cluster) interpret(facts serviceFacts, bounds Span, s sampling) {
	c.PlannedWork = []Work{}
	for node, work := range facts.work {
		for _, span := range setOf(work).during(bounds) {
			c.PlannedWork = append(c.PlannedWork, Work{span, node})
		}
	}
	slices.SortFunc(c.PlannedWork, func(a, b Work) int { return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Node, b.Node)) })

	var troubles []trouble
	for _, track := range c.Conditions {
		if track.Condition.Harms() || track.Condition == FailoverReady {
			troubles = append(troubles, troublesOf(track)...)
		}
	}
	losses := facts.losses
	for _, t := range troubles {
		if t.fault.Reason == nodeUnclean {
			losses = append(losses, loss{t.node(), t.Start, true})
		}
	}
	for _, e := range c.Events {
		if e.Kind == Fencing && e.Status == fenced {
			losses = append(losses, loss{e.Name, e.Start, false})
		}
	}
	c.Services = servicesOf(facts.records, losses, bounds, s)

	var mishaps []time.Time
	for _, l := range losses {
		mishaps = append(mishaps, l.at)
	}
	for _, record := range facts.records {
		for halt := range record.halts {
			if halt.Task == pacemaker.Failure {
				mishaps = append(mishaps, halt.At)
			}
		}
	}
	c.sortOut(troubles, mishaps, s.every)
	c.Incidents = incidentsOf(c, s.late())
}
