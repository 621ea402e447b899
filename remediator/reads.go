package remediator

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
)

// reads lets the alerts of one notification share live reads, so that a thousand refusals
// do not cost a thousand requests. Every write has a precondition or a fresh read of its own.
type reads struct {
	since   time.Time
	spoiled bool

	stored  *corev1.ConfigMap
	decoded *ledger.Ledger
	nodes   map[string]*corev1.Node
	routers map[string]cluster.Controller
}

// expire is called between targets only, so that one reconcile sees one ledger.
func (r *reads) expire(now time.Time) {
	if r.spoiled || now.Sub(r.since).Abs() > time.Second {
		*r = reads{since: now, nodes: map[string]*corev1.Node{}}
	}
}

func (p *pass) readLedger(ctx context.Context) (*ledger.Ledger, error) {
	if p.reads.decoded == nil {
		stored, err := kube.Find(ctx, p.client.ConfigMaps(p.opts.Cluster.Namespace), ledger.Name)
		if err != nil {
			return nil, fmt.Errorf("reading the ledger: %w", err)
		}
		decoded, err := ledger.Decode(stored)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errLedger, err)
		}
		p.reads.stored, p.reads.decoded = stored, decoded
	}
	return p.reads.decoded, nil
}

// readNode returns nil if there is no such node. The name may come from an alert.
func (p *pass) readNode(ctx context.Context, name string) (*corev1.Node, error) {
	node, known := p.reads.nodes[name]
	if known || len(content.IsDNS1123Subdomain(name)) > 0 {
		return node, nil
	}
	node, err := kube.Find(ctx, p.client.Nodes, name)
	if err != nil {
		return nil, fmt.Errorf("reading node %s: %w", name, err)
	}
	p.reads.nodes[name] = node
	return node, nil
}

func (p *pass) readRouters(ctx context.Context, controller string) (cluster.Controller, error) {
	if p.reads.routers == nil {
		routers := p.opts.Cluster.Routers
		pods, err := kube.List(ctx, p.client.Pods(routers.Namespace), kube.Query[*corev1.Pod]{Labels: routers.LabelSelector()})
		if err != nil {
			return nil, fmt.Errorf("reading pods in %s: %w", routers.Namespace, err)
		}
		p.reads.routers = routers.Controllers(pods)
	}
	return p.reads.routers[controller], nil
}

func (p *pass) readTopology(ctx context.Context) (cluster.Topology, error) {
	infra, err := kube.Find(ctx, p.client.Infrastructures, cluster.InfrastructureName)
	if err != nil && !p.client.Lacks(ctx, kube.InfrastructureResource, err) {
		return "", fmt.Errorf("reading the topology: %w", err)
	}
	return cluster.TopologyOf(infra, p.opts.Cluster.Topology), nil
}
