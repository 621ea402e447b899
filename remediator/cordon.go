package remediator

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/ledger"
)

// cordonTarget keeps new pods off a single-node cluster's node while it updates.
type cordonTarget struct{ node string }

func (t cordonTarget) String() string { return t.node }
func (cordonTarget) action() Action   { return cordonAction }

func (r *Remediator) cordonsToLift(nodes []*corev1.Node, now time.Time) []target {
	var targets []target
	for _, node := range nodes {
		if _, _, due := liftOf(node, now, r.opts.Config.Cordon.MaxDuration.Duration); due {
			targets = append(targets, cordonTarget{node.Name})
		}
	}
	return targets
}

func (r *Remediator) unfinishedCordons(l *ledger.Ledger, nodes []*corev1.Node) []target {
	if len(nodes) != 1 {
		return nil
	}
	u, acting := cluster.UpdateOf(nodes[0]), r.opts.acts(cordonAction)
	if u.CordonRequested() || acting && (reservedFor(l.Cordon, u) || newlySettled(l.Cordon, u) || newlyCordoned(l.Cordon, nodes[0])) {
		return []target{cordonTarget{nodes[0].Name}}
	}
	return nil
}

func reservedFor(c ledger.Cordon, u cluster.Update) bool {
	return u.RebootAhead() && c.Reserved == u.ID() && c.Cordoned != u.ID()
}

func newlyCordoned(c ledger.Cordon, node *corev1.Node) bool {
	u := cluster.UpdateOf(node)
	return u.Assigned() && node.Spec.Unschedulable && c.Cordoned != u.ID()
}

func newlySettled(c ledger.Cordon, u cluster.Update) bool {
	return u.Current.Config != "" && !u.Assigned() && c != ledger.Cordon{Settled: u.Current.String()}
}

func (t cordonTarget) reconcile(ctx context.Context, p *pass) error {
	// The ledger is read first: if it still stands at a write, it knows of nothing later than this node.
	l, ledgerErr := p.readLedger(ctx)
	node, err := p.readNode(ctx, t.node)
	if err != nil {
		return err
	}
	if node == nil {
		p.report(nodeNotFound.because("There is no node %q", t.node))
		return nil
	}
	cordonedFor := node.Annotations[cordonedForAnnotation]
	// Lifting ignores the pause, the budget, dry run and a broken ledger.
	if patch, lift, due := liftOf(node, p.now(), p.opts.Config.Cordon.MaxDuration.Duration); due {
		if node, err = p.patchNode(ctx, node, patch); err != nil {
			return err
		}
		p.report(lift.about(node))
	}
	if ledgerErr != nil {
		return ledgerErr
	}
	single, err := p.isSingleNode(ctx, node)
	if err != nil {
		return err
	}
	if err := p.trackUpdate(ctx, l, node, single, cordonedFor); err != nil {
		return err
	}
	if u := cluster.UpdateOf(node); !p.alerted && !u.CordonRequested() && !reservedFor(l.Cordon, u) {
		return nil
	}
	if !single {
		p.report(notSingleNode.because("This is not a single-node cluster").about(node))
		return nil
	}
	if unschedulable, err := p.cordon(ctx, l, node); err != nil || !unschedulable {
		return err
	}
	return p.acknowledge(ctx, node)
}

func (p *pass) isSingleNode(ctx context.Context, node *corev1.Node) (bool, error) {
	// Two nodes are enough to say no, and the watch has usually seen them.
	if watched, err := p.nodes.List(); err == nil && len(watched) > 1 {
		return false, nil
	}
	// The count is as fresh as the node. Asking for the very latest makes the API server's cache wait up to 100 ms for etcd.
	list, err := p.client.Nodes.List(ctx, metav1.ListOptions{
		Limit: 2, ResourceVersion: node.ResourceVersion, ResourceVersionMatch: metav1.ResourceVersionMatchNotOlderThan,
	})
	if err != nil {
		return false, fmt.Errorf("counting nodes: %w", err)
	}
	if len(list.(*corev1.NodeList).Items) != 1 {
		return false, nil
	}
	topology, err := p.readTopology(ctx)
	return err == nil && cluster.SingleNode([]*corev1.Node{node}, topology) != nil, err
}

// trackUpdate notes which updates had a cordon. When the reboot wins there is often no alert at all,
// so the loss is counted from the node's new revision, and the ledger makes that once.
func (p *pass) trackUpdate(ctx context.Context, l *ledger.Ledger, node *corev1.Node, single bool, cordonedFor string) error {
	u, before := cluster.UpdateOf(node), l.Cordon
	watched, _ := p.nodes.List()
	switch {
	case !p.acting, !single && len(watched) != 1:
		return nil
	case newlyCordoned(before, node):
		l.Cordon.Cordoned = u.ID()
		return p.save(ctx)
	case !newlySettled(before, u):
		return nil
	}
	l.Cordon = ledger.Cordon{Settled: u.Current.String()}
	if err := p.save(ctx); err != nil {
		return err
	}
	updated := before.Settled != "" && before.Settled != l.Cordon.Settled
	if single && updated && !l.Paused && !u.Ends(before.Cordoned) && !u.Ends(cordonedFor) {
		p.report(rebootWon.because("The update to %s ended before the node was cordoned", u.Current).about(node))
	}
	return nil
}

// cordon returns whether the node is cordoned for an update, by us or anyone else.
func (p *pass) cordon(ctx context.Context, l *ledger.Ledger, node *corev1.Node) (bool, error) {
	u := cluster.UpdateOf(node)
	switch {
	case !u.RebootAhead():
		p.report(notMidUpdate.because("The node has no reboot ahead of it").about(node))
		return false, nil
	case ownsCordon(node):
		p.report(alreadyCordoned.because("The node is cordoned for this update"))
		return true, nil
	case node.Spec.Unschedulable:
		p.report(foreignCordon.because("Someone else has cordoned the node, and must lift that cordon").about(node))
		return true, nil
	case node.Annotations[cordonedForAnnotation] == u.ID(), l.Cordon.Cordoned == u.ID():
		p.report(alreadyLifted.because("A cordon was lifted during this update").about(node))
		return false, nil
	}
	intent := cordoned.because("Cordoned the node for the update from %s", u.ID()).about(node)
	r := reservation{intent: intent, account: string(cordonAction), budget: p.opts.Config.Cordon.Budget, record: func(now time.Time) {
		l.Cordon.Reserved, l.Cordon.ReservedAt = u.ID(), now
	}}
	if reservedFor(l.Cordon, u) {
		r.replaces = l.Cordon.ReservedAt
	}
	if granted, err := p.reserve(ctx, l, r); !granted {
		return false, err
	}
	if _, err := p.patchNode(ctx, node, cordonPatch(u, p.now())); err != nil {
		return false, err
	}
	p.report(intent)
	return true, p.confirm(ctx, func(l *ledger.Ledger) { l.Cordon.Cordoned = u.ID() })
}

// acknowledge answers an explicit request, if a fresh read shows the node still unschedulable.
func (p *pass) acknowledge(ctx context.Context, node *corev1.Node) error {
	if !cluster.UpdateOf(node).CordonRequested() {
		return nil
	}
	node, err := p.client.Nodes.Get(ctx, node.Name, metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("reading the node again: %w", err)
	}
	l, err := p.readLedger(ctx)
	if err != nil {
		return err
	}
	u := cluster.UpdateOf(node)
	intent := cordonAcknowledged.because("Told the machine config daemon that %s is done", u.Request).about(node)
	if !u.CordonRequested() || !node.Spec.Unschedulable || !p.permit(l, intent) {
		return nil
	}
	// The pause may have come since the ledger was read, but this only states what is so.
	if _, err := p.patchNode(ctx, node, nodePatch{annotations: map[string]*string{cluster.AppliedDrainAnnotation: &u.Request}}); err != nil {
		return err
	}
	p.report(intent)
	return nil
}

func (p *pass) patchNode(ctx context.Context, node *corev1.Node, patch nodePatch) (*corev1.Node, error) {
	p.reads.spoiled = true
	return patch.apply(ctx, p.client, node)
}
