package forecast

import (
	"context"
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Status has the nodes and resources as they are at rest.
func (h *Heading) Status() *pacemaker.Status { return h.end }

// CIB is the one that the cluster has at rest.
func (h *Heading) CIB() *pacemaker.CIB { return h.cib }

// Pending is what Pacemaker is about to do.
func (h *Heading) Pending() []Effect {
	return h.in.explainer("", placementOf(h.start, ""), h.end).effects(h.tasks)
}

// Replaces is what this heading, of a new configuration, does to the services that run now under the old one.
func (h *Heading) Replaces(old *Heading, changes pacemaker.Changes) []Effect {
	why := h.in.explainer("", placementOf(old.start, ""), h.end)
	why.changes = changes
	return why.effects(h.tasks)
}

// Fail is what a sudden loss of the node does, if the node is then fenced.
func (h *Heading) Fail(ctx context.Context, node pacemaker.Node, keepsQuorum bool) ([]Effect, error) {
	cib, err := h.cib.AfterLoss(node)
	if err != nil {
		return nil, err
	}
	return h.leave(ctx, cib, node, keepsQuorum, nil)
}

// FailUnfenced is what the loss does if fencing never ends. Pacemaker recovers nothing until it does.
func (h *Heading) FailUnfenced(node pacemaker.Node) []Effect {
	why := h.in.explainer(node.Name, h.placed, h.end)
	why.overriding = Cause{Kind: Unfenced, Object: node.Name}
	return why.effects(nil)
}

// Stop is what standby and then a clean shutdown of the node do.
func (h *Heading) Stop(ctx context.Context, node pacemaker.Node, keepsQuorum bool) ([]Effect, error) {
	cib, err := h.cib.AfterStandby(node)
	if err != nil {
		return nil, err
	}
	standby, err := settle(ctx, h.step, cib)
	if err != nil {
		return nil, err
	}
	if cib, err = standby.cib.AfterShutdown(node); err != nil {
		return nil, err
	}
	effects, err := h.leave(ctx, cib, node, keepsQuorum, standby.tasks)
	return withStragglers(effects, standby.end, node.Name), err
}

// withStragglers has each service that standby leaves on the node block the stop, unless it is unmanaged and just ends there.
func withStragglers(effects []Effect, standby *pacemaker.Status, node string) []Effect {
	bundles := standby.Bundles()
	for _, i := range standby.Instances {
		resource, isService := bundles.ServiceOf(i)
		if !isService || !i.Active || !slices.ContainsFunc(i.Nodes, func(name string) bool { return bundles.HostOf(name) == node }) {
			continue
		}
		cause := Cause{Kind: CannotStop, Object: resource}
		if !i.Managed && !i.Blocked {
			cause.Kind = Unmanaged
			if slices.ContainsFunc(effects, func(e Effect) bool { return e.Resource == resource && e.Role == pacemaker.Started && e.Does == Stops }) {
				continue
			}
		}
		effects = slices.DeleteFunc(effects, func(e Effect) bool { return e.Resource == resource && e.Does != Stops })
		effects = append(effects, Effect{Service: Service{resource, pacemaker.Started}, Group: i.Group, Does: Blocks, From: node, Causes: []Cause{cause}})
	}
	return effects
}

// leave settles a CIB that the node has just left.
func (h *Heading) leave(ctx context.Context, cib *pacemaker.CIB, node pacemaker.Node, keepsQuorum bool, earlier []pacemaker.Task) (_ []Effect, err error) {
	if !keepsQuorum {
		if cib, err = cib.WithQuorum(false); err != nil {
			return nil, err
		}
	}
	c, err := settle(ctx, h.step, cib)
	if err != nil {
		return nil, err
	}
	why := h.in.explainer(node.Name, h.placed, c.end)
	if !keepsQuorum {
		why.overriding = Cause{Kind: NoQuorum}
	}
	return why.effects(slices.Concat(earlier, c.tasks)), nil
}

// Return is what follows when a node is online and out of standby again, in a cluster that then has quorum.
// It also names the node attributes that it has had to assume.
func (h *Heading) Return(ctx context.Context, node pacemaker.Node) (_ []Effect, assumed []string, _ error) {
	cib, assumed, err := h.cib.AfterReturn(node)
	if err != nil {
		return nil, nil, err
	}
	if cib, err = cib.WithQuorum(true); err != nil {
		return nil, nil, err
	}
	c, err := settle(ctx, h.step, cib)
	if err != nil {
		return nil, nil, err
	}
	return h.in.explainer("", h.placed, c.end).effects(c.tasks), assumed, nil
}
