package exporter

import (
	"reflect"
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// upheaval reports whether two statuses differ in their membership or their failures. No forecast outlives that.
func upheaval(a, b *pacemaker.Status) bool { return !reflect.DeepEqual(footing(a), footing(b)) }

// footing is who may run resources, and what has failed.
func footing(s *pacemaker.Status) pacemaker.Status {
	f := pacemaker.Status{
		Coordinator: s.Coordinator, Quorate: s.Quorate, Options: s.Options, Tickets: s.Tickets,
		Nodes: slices.Clone(s.Nodes), Failures: s.Failures, FenceEvents: s.FenceEvents,
	}
	for i := range f.Nodes {
		f.Nodes[i].Attributes = nil
	}
	for _, i := range s.Instances {
		if i.Failed || i.Blocked {
			f.Instances = append(f.Instances, i)
		}
	}
	for _, h := range s.Histories {
		if h.FailCount > 0 {
			h.Operations = nil
			f.Histories = append(f.Histories, h)
		}
	}
	return f
}

// moved reports whether the cluster has done anything between two statuses. Storing an attribute, as agents do at each monitor, is nothing.
func moved(a, b *pacemaker.Status) bool {
	return upheaval(a, b) || !reflect.DeepEqual(a.Instances, b.Instances) || !reflect.DeepEqual(a.Histories, b.Histories) || !slices.Equal(a.Bans, b.Bans)
}
