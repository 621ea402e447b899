package forecast

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Move is a pod of a workload, and the node that it likely gets. The scheduler may choose another.
type Move struct {
	Workload string
	// To is empty if the pod gets none.
	To string
}

// Compare orders by the workload.
func (m Move) Compare(other Move) int {
	return cmp.Or(cmp.Compare(m.Workload, other.Workload), cmp.Compare(m.To, other.To))
}

// Moves lists where the pods of a Ready node go in the likely course of an event, but for those that belong to the node.
func (c *Cluster) Moves(event Event, node string) []Move {
	s := c.begin(event, c.layout.Node(node))
	defer s.end()
	s.course(s.doubts().evictionOrder, s.placeLikely)
	var moves []Move
	for _, p := range s.involved {
		if p.home != s.node || p.undrained || !p.healthy {
			continue
		}
		move := Move{Workload: p.workload.name}
		if p.phase == running && p.node != s.node {
			move.To = p.node.Name
		}
		moves = append(moves, move)
	}
	return sortedMoves(moves)
}

// Arrivals lists the waiting pods that get the node once it is Ready and uncordoned. Kubernetes moves no running pod back.
func Arrivals(o Objects, node string) []Move {
	o.Nodes = slices.Clone(o.Nodes)
	for i, n := range o.Nodes {
		if n.Name == node {
			o.Nodes[i] = restored(n)
		}
	}
	c := New(o)
	s := c.newScenario(Loss, nil)
	var moves []Move
	for _, p := range slices.SortedStableFunc(slices.Values(c.pending), byPriority) {
		if s.seeking(p) && s.placeLikely(p) && p.node.Name == node && !p.undrained {
			moves = append(moves, Move{p.workload.name, node})
		}
	}
	return sortedMoves(moves)
}

func restored(n *corev1.Node) *corev1.Node {
	n = n.DeepCopy()
	n.Spec.Unschedulable, n.Status.Conditions = false, []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	n.Spec.Taints = slices.DeleteFunc(n.Spec.Taints, func(t corev1.Taint) bool {
		return slices.Contains([]string{corev1.TaintNodeUnschedulable, corev1.TaintNodeUnreachable, corev1.TaintNodeNotReady, corev1.TaintNodeOutOfService}, t.Key)
	})
	return n
}

func sortedMoves(moves []Move) []Move {
	slices.SortFunc(moves, Move.Compare)
	return slices.Compact(moves)
}
