package forecast

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// Relocation is what would come of the eviction of one pod, with no node cordoned.
type Relocation struct {
	// To has the nodes that would run its replacement, and have at least two fewer of the workload's pods. The scheduler may choose any other.
	To []string
	// Returns means that its own node would take the replacement too.
	Returns bool
	// Reason is why To is empty.
	Reason
}

// Relocate leaves the cluster as it found it. A pod that it does not know goes nowhere.
func (c *Cluster) Relocate(namespace, name string) Relocation {
	at := slices.IndexFunc(c.pods, func(p *pod) bool { return p.Namespace == namespace && p.Name == name && p.home != nil })
	if at < 0 {
		return Relocation{Reason: Reason{MissingObject, "Pod/" + name}}
	}
	return c.relocate(c.pods[at])
}

// relocate counts on no preemption, which would mend one workload by harming another.
func (c *Cluster) relocate(p *pod) (r Relocation) {
	s, placed := c.newScenario(Drain, nil), p.workload.live().ByNode()
	defer s.end()
	s.change(p, state{phase: deleted})
	// A pod that is waiting already may get the room first.
	for _, q := range slices.SortedStableFunc(slices.Values(slices.Concat(c.pending, c.queued)), byPriority) {
		if q != p && s.seeking(q) {
			s.placeLikely(q)
		}
	}
	if r.Reason = cmp.Or(p.unjudged, s.unreplaced(p)); r.Cause != "" {
		return r
	}
	if p.pinned {
		return Relocation{Reason: Reason{Cause: NodeName}}
	}
	outlook, unplaced := c.layout.Outlook(p.Pod), len(s.trail)
	var nearest placement.Obstacle
	for _, n := range c.layout.Nodes {
		helps := len(placed[n.Name]) <= len(placed[p.home.Name])-2
		if obstacle := outlook.Obstacle(n); obstacle.Kind != placement.None {
			if helps && obstacle.Kind > nearest.Kind {
				nearest = obstacle.Explained(p.Pod, n)
			}
			continue
		}
		s.bind(p, placement.Preemption{Node: n})
		stalled := s.stalled(p)
		switch s.undo(unplaced); {
		// The scheduler may choose this node, where the replacement would never start.
		case stalled.Cause != "":
			return Relocation{Reason: stalled}
		case helps:
			r.To = append(r.To, n.Name)
		case n == p.home:
			r.Returns = true
		}
	}
	if len(r.To) == 0 {
		r.Reason = Reason{obstacleCauses[nearest.Kind], nearest.Object}
	}
	return r
}

// live lists the pods that are not on their way out.
func (w *workload) live() (pods workloads.Controller) {
	for _, p := range w.pods {
		if p.DeletionTimestamp == nil {
			pods = append(pods, p.Pod.Pod)
		}
	}
	return pods
}

// Duplicate is a node that has more than one pod of a Deployment which asks to be spread.
type Duplicate struct {
	Workload, Node string
	Surplus        int
	Movable        bool
}

// Duplicates lists them all, by workload and node.
func (c *Cluster) Duplicates(now time.Time) (all []Duplicate) {
	for _, w := range c.spreading() {
		placed := w.live().ByNode()
		for _, node := range slices.Sorted(maps.Keys(placed)) {
			if surplus, oldest := placed[node].Duplicates(now); surplus > 0 {
				p := w.pods[slices.IndexFunc(w.pods, func(p *pod) bool { return p.Pod.Pod == oldest })]
				all = append(all, Duplicate{w.name, node, surplus, p.ready && len(c.relocate(p).To) > 0})
			}
		}
	}
	return all
}

func (c *Cluster) spreading() (all []*workload) {
	for _, w := range c.workloads {
		if w.spreads {
			all = append(all, w)
		}
	}
	slices.SortFunc(all, func(a, b *workload) int { return cmp.Compare(a.name, b.name) })
	return all
}

// SpreadReadySince lists since when each Ready pod of such a Deployment has been so.
func (c *Cluster) SpreadReadySince() (all []time.Time) {
	for _, w := range c.spreading() {
		for _, p := range w.pods {
			if since, ready := workloads.ReadySince(p.Pod.Pod); ready {
				all = append(all, since)
			}
		}
	}
	return all
}
