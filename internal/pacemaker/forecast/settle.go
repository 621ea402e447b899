package forecast

import (
	"context"
	"maps"
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Step plans one transition, as [pacemaker.Scheduler.Plan] does.
type Step func(ctx context.Context, cib *pacemaker.CIB) (pacemaker.Plan, error)

// course is how a cluster comes to rest.
type course struct {
	start, end *pacemaker.Status
	// cib is that of the end.
	cib   *pacemaker.CIB
	tasks []pacemaker.Task
}

// Some decisions take a further transition, such as starting what runs on a remote node once that is connected.
const maxTransitions = 8

// settle plans and carries out transitions until one has nothing new to do.
func settle(ctx context.Context, step Step, cib *pacemaker.CIB) (course, error) {
	plan, err := step(ctx, cib)
	if err != nil {
		return course{}, err
	}
	return follow(ctx, step, cib, plan)
}

// follow is settle for a CIB whose first plan has been made.
func follow(ctx context.Context, step Step, cib *pacemaker.CIB, plan pacemaker.Plan) (c course, err error) {
	c.start = plan.Status
	// A restart for unfencing is planned again and again, since nothing here records an unfencing.
	var previous []pacemaker.Task
	for range maxTransitions {
		if len(plan.Tasks) == 0 || slices.Equal(plan.Tasks, previous) {
			c.end, c.cib = plan.Status, cib
			return c, nil
		}
		previous, c.tasks = plan.Tasks, append(c.tasks, plan.Tasks...)
		if cib, err = plan.CarryOut(); err != nil {
			return c, err
		}
		if plan, err = step(ctx, cib); err != nil {
			return c, err
		}
	}
	return c, failure.Errorf(failure.Other, "the scheduler still moves resources after %d transitions", maxTransitions)
}

// afterPlainMoves returns where a plan leaves the services, if no further transition can change that. This holds when it
// only moves plain resources and loses none: each has gone to its best node, and stickiness can only confirm that choice.
func afterPlainMoves(before placement, plan pacemaker.Plan, lost pacemaker.Node, config *pacemaker.Config) (_ placement, final bool) {
	// A remote node that is down may be connected next, and draw resources to itself.
	mayJoin := func(n pacemaker.Node) bool { return n.Type != pacemaker.Member && !n.Up() }
	if config.Rivalry || lost.Type != pacemaker.Member || slices.ContainsFunc(plan.Status.Nodes, mayJoin) {
		return nil, false
	}
	plain := map[string]bool{}
	for _, i := range plan.Status.Instances {
		plain[i.Resource] = i.Parent == i.Group && !i.Agent.IsConnection()
	}
	after := maps.Clone(before)
	for service, placed := range before {
		if service.Role == pacemaker.Promoted && slices.Contains(placed.nodes, lost.Name) {
			return nil, false
		}
		after.drop(service, lost.Name)
	}
	for _, t := range plan.Tasks {
		service := Service{t.Resource, pacemaker.Started}
		switch placed, isService := before[service]; {
		case t.Verb == pacemaker.Fence && t.Node == lost.Name:
		case !plain[t.Resource], t.Verb != pacemaker.Stop && t.Verb != pacemaker.Start:
			return nil, false
		case !isService:
		case t.Verb == pacemaker.Stop:
			after.drop(service, t.Node)
		default:
			after.add(service, placed.sample, t.Node)
		}
	}
	return after, len(after) == len(before)
}
