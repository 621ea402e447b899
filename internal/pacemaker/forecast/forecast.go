// Package forecast asks Pacemaker's scheduler what the failure of each node would do.
package forecast

import (
	"context"
	"regexp"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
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
	heading, err := Head(ctx, step, in)
	if err != nil {
		return nil, err
	}
	return heading.Forecast(ctx)
}

// Heading is the state that a cluster is heading for. A start or stop in progress is no loss, so every event is played on that.
type Heading struct {
	in   Input
	step Step
	course
	placed placement
}

// Head works out where the cluster is heading.
func Head(ctx context.Context, step Step, in Input) (*Heading, error) {
	if in.Saved && in.CIB.Contradicts(in.Status) {
		return nil, pacemaker.ErrOtherMoment
	}
	c, err := settle(ctx, step, in.CIB)
	if err != nil {
		return nil, err
	}
	if in.Saved && !sameState(c.start, in.Status) {
		return nil, pacemaker.ErrOtherMoment
	}
	return &Heading{in, step, c, placementOf(c.end, "")}, nil
}

// Forecast fails each node in turn.
func (h *Heading) Forecast(ctx context.Context) (forecast Forecast, _ error) {
	for _, node := range h.end.Nodes {
		if !node.Up() || node.Type != pacemaker.Member && (node.Type != pacemaker.Remote || !h.placed.uses(node.Name)) {
			continue
		}
		failover, err := h.failover(ctx, node)
		if err != nil {
			return nil, err
		}
		forecast = append(forecast, failover)
	}
	return forecast, nil
}

func (h *Heading) failover(ctx context.Context, node pacemaker.Node) (Failover, error) {
	cib, err := h.cib.AfterLoss(node)
	if err != nil {
		return Failover{}, err
	}
	plan, err := h.step(ctx, cib)
	if err != nil {
		return Failover{}, err
	}
	if after, final := afterPlainMoves(h.placed, plan, node, cib.Config); final {
		return Failover{Node: node.Name, Moves: h.placed.movesTo(after)}, nil
	}
	c, err := follow(ctx, h.step, cib, plan)
	if err != nil {
		return Failover{}, err
	}
	why := h.in.explainer(node.Name, h.placed, c.end)
	return Failover{node.Name, h.placed.movesTo(why.after), why.losses()}, nil
}

func (in Input) excuses(id string) bool { return in.NodeLocal != nil && in.NodeLocal.MatchString(id) }
