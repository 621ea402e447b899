package postmortem

import (
	"fmt"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// snapshotsOf works out the fencings, which a CIB does not list. Only a fencing, or an admin's word for one, turns an
// unclean node into a clean offline one. A node that is next seen online may instead have come back by itself.
func snapshotsOf(states []state) []analyze.Snapshot {
	snapshots := make([]analyze.Snapshot, len(states))
	// ordered is the index of the state in which the scheduler first ordered a node's fencing, or -1 if it has not.
	ordered := map[string]int{}
	for i, s := range states {
		snapshots[i] = analyze.Snapshot{At: s.at, Verdicts: s.verdicts, Services: s.services, Last: s.beforeGap}
		// The scheduler may run several times in one second.
		if i > 0 && !s.at.After(snapshots[i-1].At) {
			snapshots[i].At = snapshots[i-1].At.Add(time.Millisecond)
		}
		for _, n := range s.nodes {
			since, wasUnclean := ordered[n.Name]
			switch {
			case n.Unclean && s.fences && (!wasUnclean || since < 0):
				ordered[n.Name] = i
			case n.Unclean && !wasUnclean:
				ordered[n.Name] = -1
			case n.Unclean, !wasUnclean:
			default:
				if delete(ordered, n.Name); !n.Online {
					snapshots[i].Fenced = append(snapshots[i].Fenced, n.Name)
				} else if since >= 0 {
					snapshots[since].Ordered = append(snapshots[since].Ordered, n.Name)
				}
			}
		}
	}
	for name, since := range ordered {
		if since >= 0 {
			snapshots[since].Ordered = append(snapshots[since].Ordered, name)
			slices.Sort(snapshots[since].Ordered)
		}
	}
	return snapshots
}

// absentCoordinators names the members from which there is no input.
func absentCoordinators(states []state) []string {
	wrote := map[string]bool{}
	var absent []string
	for _, s := range states {
		wrote[s.coordinator] = true
	}
	for _, s := range states {
		for _, n := range s.nodes {
			if n.Type == pacemaker.Member && !wrote[n.Name] {
				absent, wrote[n.Name] = append(absent, n.Name), true
			}
		}
	}
	if len(absent) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Only the coordinator (DC) saves scheduler inputs, and none is from %s. "+
		"If such a node was the coordinator at some time, add its pengine folder.", words.Some(absent))}
}
