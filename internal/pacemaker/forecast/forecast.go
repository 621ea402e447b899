// Package forecast asks Pacemaker's scheduler what the failure of each node would do.
package forecast

import (
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// DefaultTimeout is the deadline of one simulation.
const DefaultTimeout = 2 * time.Minute

// Forecast holds a failover for each online member, and each remote node that runs something.
type Forecast []Failover

// Failover is what follows from one node's failure, given that fencing works and quorum holds.
type Failover struct {
	Node   string
	Moves  []Move
	Losses []Loss
}

// Service is a resource in a role: started, which any running instance is, or promoted.
type Service struct {
	Resource string
	Role     pacemaker.Role
}

// Move is a service that turns up on a node where it was not.
type Move struct {
	Service
	To string
}

// Loss is a service that has no instance left.
type Loss struct {
	Service
	// Excused means that the user expects it to die with its node.
	Excused bool
	Causes  []Cause
}

// Step simulates one transition, as [pacemaker.Scheduler.Step] does.
type Step func(ctx context.Context, cib *pacemaker.CIB, failed *pacemaker.Node) (pacemaker.Transition, error)

// Input is the cluster to forecast.
type Input struct {
	CIB *pacemaker.CIB
	// Status has the facts that explain a loss.
	Status *pacemaker.Status
	// Saved means that the two come from files, and so may be from different moments.
	Saved bool
	// NodeLocal, if set, matches the resources, or their parents, that are meant to die with their node.
	NodeLocal *regexp.Regexp
}

// Run makes the forecast.
func Run(ctx context.Context, step Step, in Input) (Forecast, error) {
	if in.Saved && in.CIB.Contradicts(in.Status) {
		return nil, pacemaker.ErrOtherMoment
	}
	// A start or stop in progress is no loss, so the comparison is with where the cluster is heading.
	heading, first, err := settle(ctx, step, in.CIB, nil, placementOf(in.Status, ""))
	if err != nil {
		return nil, err
	}
	if in.Saved && first.Before != nil && !sameState(first.Before, in.Status) {
		return nil, pacemaker.ErrOtherMoment
	}
	before := placementOf(heading.After, "")
	var forecast Forecast
	for _, node := range heading.After.Nodes {
		if !node.Up() || node.Type != pacemaker.Member && (node.Type != pacemaker.Remote || !before.uses(node.Name)) {
			continue
		}
		outcome, _, err := settle(ctx, step, heading.Result, &node, before)
		if err != nil {
			return nil, err
		}
		forecast = append(forecast, in.compare(node.Name, before, outcome.After))
	}
	return forecast, nil
}

// Some decisions take a further transition, such as starting what runs on a remote node once that is connected.
const maxTransitions = 6

// settle simulates until a transition moves nothing. It returns the last transition and the first.
func settle(ctx context.Context, step Step, cib *pacemaker.CIB, failed *pacemaker.Node, from placement) (last, first pacemaker.Transition, err error) {
	for n := range maxTransitions {
		previous := last
		if last, err = step(ctx, cib, failed); err != nil {
			return last, first, err
		}
		if n == 0 {
			first = last
		} else if previous.After == nil && last.Before != nil {
			from = placementOf(last.Before, "")
		}
		if cib, failed = last.Result, nil; last.After == nil {
			continue
		}
		to := placementOf(last.After, "")
		if to.equal(from) {
			return last, first, nil
		}
		from = to
	}
	return last, first, failure.Errorf(failure.Other, "the scheduler still moves resources after %d transitions", maxTransitions)
}

func (in Input) compare(node string, before placement, outcome *pacemaker.Status) Failover {
	after := placementOf(outcome, node)
	why := explainer{Cluster: pacemaker.Cluster{Status: in.Status, Config: in.CIB.Config}, cib: in.CIB, failed: node, outcome: outcome, after: after}
	f := Failover{Node: node}
	for _, service := range before.services() {
		was, is := before[service], after[service]
		for _, to := range is.nodes {
			if !slices.Contains(was.nodes, to) {
				f.Moves = append(f.Moves, Move{service, to})
			}
		}
		// A remote node's connection is the node itself.
		if len(is.nodes) > 0 || service.Resource == node && was.sample.Agent.IsConnection() {
			continue
		}
		loss := Loss{Service: service, Excused: in.excuses(service.Resource) || was.sample.Parent != "" && in.excuses(was.sample.Parent)}
		if !loss.Excused {
			loss.Causes = why.causes(service, before)
		}
		f.Losses = append(f.Losses, loss)
	}
	return f
}

func (in Input) excuses(id string) bool { return in.NodeLocal != nil && in.NodeLocal.MatchString(id) }
