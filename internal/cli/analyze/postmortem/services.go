package postmortem

import (
	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

func servicesOf(c pacemaker.Cluster) (states []analyze.ServiceState) {
	services := c.Services(nil)
	times := c.ServiceTimes(services)
	for _, s := range services {
		state := analyze.ServiceState{Name: s.Name, Status: analyze.Up, ServiceTimes: times[s.Name]}
		if s.Down() {
			state.Status = analyze.Down
		} else if s.Excuse != "" {
			state.Status = analyze.Excused
		}
		states = append(states, state)
	}
	return states
}

// markPlanned follows each node, because one that was fenced looks just like one that was stopped.
// An offline node counts only if the inputs show it shutting down, or leaving while it was in standby.
func markPlanned(snapshots []analyze.Snapshot, states []state) {
	planned := map[string]bool{}
	for i, s := range states {
		for _, n := range s.nodes {
			// Pacemaker shows any node in standby while only its Corosync runs.
			if n.Up() && !n.Pending {
				planned[n.Name] = n.Standby && !n.StandbyOnFail || n.Maintenance || n.Shutdown
			} else if n.Unclean || n.ExpectedUp {
				planned[n.Name] = false
			}
			if planned[n.Name] {
				snapshots[i].Planned = append(snapshots[i].Planned, n.Name)
			}
		}
		if s.maintenance {
			snapshots[i].Planned = append(snapshots[i].Planned, "")
		}
		if s.beforeGap || s.nodes == nil {
			clear(planned)
		}
	}
}
