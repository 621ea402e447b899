// Package forecast works out what the sudden loss of a node, and its drain, would do to each workload.
//
// It plays the event through as the controllers, the eviction API and the scheduler would. They leave much to chance, so a good
// answer must hold in every order and for every choice of node. See [scenario.forecast] for how that is shown.
package forecast

import (
	"slices"
	"time"
)

// Event is what happens to a node.
type Event string

// The events.
const (
	Loss Event = "loss"
	// FencedLoss is a loss after which the node is given the out-of-service taint.
	FencedLoss Event = "fenced_loss"
	// Drain is `kubectl drain --force --ignore-daemonsets --delete-emptydir-data`, which is also what OpenShift does.
	Drain Event = "drain"
)

// Outcome is what an event does to a workload. One that keeps a Ready pod throughout, and blocks nothing, has none.
type Outcome string

// The outcomes, the worst first.
const (
	// Blocks means that the drain never ends.
	Blocks Outcome = "blocks"
	// Stops means no Ready pod until a person acts.
	Stops Outcome = "stops"
	// Unjudged means that we cannot tell whether it stops in a loss, or whether it blocks a drain.
	Unjudged Outcome = "unjudged"
	// Waits means no Ready pod at least until the drained node is back.
	Waits Outcome = "waits"
	// Accepted takes the place of the three above for a workload that is meant to stop with its node.
	Accepted Outcome = "accepted"
	// Returns means no Ready pod for a while.
	Returns Outcome = "returns"
)

// Outcomes lists them, the worst first.
func Outcomes() []Outcome { return []Outcome{Blocks, Stops, Unjudged, Waits, Accepted, Returns} }

// Compare puts the worse outcome first.
func (o Outcome) Compare(other Outcome) int {
	return slices.Index(Outcomes(), o) - slices.Index(Outcomes(), other)
}

// Finding is one outcome of one workload.
type Finding struct {
	// Workload is NAMESPACE/Kind/NAME.
	Workload string
	Outcome  Outcome
	// The reason is empty for Returns.
	Reason
	// Budget is the PodDisruptionBudget that holds a drain.
	Budget string
	// Possible means that the outcome depends on what the scheduler chooses, or on the order of evictions.
	Possible bool
	// After is, for Returns from a loss, about how long it takes until a pod starts, or 0 if that is not known.
	After time.Duration
	// To is, for Returns, a likely node, or "". The scheduler may choose another.
	To string
}

// Reason is a cause, and the object behind it if there is one.
type Reason struct {
	Cause  Cause
	Object string
}

// Forecast returns the findings of an event on a Ready node, the worst first. It leaves the cluster as it found it.
func (c *Cluster) Forecast(event Event, node string) []Finding {
	s := c.begin(event, c.layout.Node(node))
	defer s.end()
	return s.forecast()
}

// Nodes lists the names of the Ready nodes. One that is not has been lost already.
func (c *Cluster) Nodes() (names []string) {
	for _, n := range c.layout.Nodes {
		if n.Ready {
			names = append(names, n.Name)
		}
	}
	return names
}

// Deadlines lists when a forecast may change though no object does.
func (c *Cluster) Deadlines() (all []time.Time) {
	for _, p := range c.pods {
		if p.starting && len(p.budgets) > 0 {
			all = append(all, p.Status.StartTime.Add(startsWithin))
		}
	}
	return all
}

// Serving counts the workloads that have a Ready pod, and could therefore be lost.
func (c *Cluster) Serving() (count int) {
	for _, w := range c.workloads {
		if w.serves {
			count++
		}
	}
	return count
}
