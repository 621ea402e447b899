package remediator

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/plan"
)

var ledgerKeys = actions.LedgerKeys()

// view is the cluster in one round. It reads each object once, so that a thousand refusals do not cost
// a thousand requests. Every write has a precondition or a fresh read of its own.
type view struct {
	*engine
	ctx context.Context
	now time.Time

	stored    *corev1.ConfigMap
	ledger    *ledger.Ledger
	ledgerErr error

	nodes       memo[*corev1.Node]
	budgets     memo[[]*policyv1.PodDisruptionBudget]
	nodeLists   memo[[]*corev1.Node]
	topology    memo[nodes.Topology]
	routers     memo[map[string]workloads.Controller]
	deployments memo[spreadPods]
	forecasts   memo[*forecast.Cluster]
	rehearsed   map[string]error
}

func (e *engine) newView(ctx context.Context) *view {
	return &view{engine: e, ctx: ctx, now: now(), ledger: ledger.Empty(ledgerKeys...), rehearsed: map[string]error{}}
}

// look begins a round with the ledger. If that cannot be read, only the decisions that ask for it fail.
func (e *engine) look(ctx context.Context) *view {
	v := e.newView(ctx)
	stored, err := kube.Find(ctx, e.client.ConfigMaps(e.opts.Cluster.Namespace), ledger.Name)
	if err != nil {
		v.ledgerErr = doing("reading the ledger", err)
		return v
	}
	v.stored = cmp.Or(stored, e.watches.blankLedger())
	if l, err := ledger.Decode(v.stored, ledgerKeys...); err != nil {
		v.ledgerErr = fmt.Errorf("%w: %w", errLedger, err)
	} else {
		v.ledger = l
	}
	return v
}

// save writes the ledger, unless someone else has since it was read.
func (v *view) save() (err error) {
	if v.ledgerErr != nil {
		return v.ledgerErr
	}
	cm, configMaps := v.stored.DeepCopy(), v.client.ConfigMaps(v.opts.Cluster.Namespace)
	if err := v.ledger.Encode(cm); err != nil {
		return fmt.Errorf("%w: %w", errLedger, err)
	}
	if maps.Equal(cm.Data, v.stored.Data) && maps.Equal(cm.Annotations, v.stored.Annotations) {
		return nil
	}
	isNew, wasSeen := cm.ResourceVersion == "", v.watches.lastLedger.Load() != nil
	if isNew {
		cm, err = configMaps.Create(v.ctx, cm, metav1.CreateOptions{FieldManager: plan.Manager})
	} else {
		cm, err = configMaps.Update(v.ctx, cm, metav1.UpdateOptions{FieldManager: plan.Manager})
	}
	if err != nil {
		return doing("writing the ledger", err)
	}
	v.stored = cm
	if isNew && wasSeen {
		state := words.Either(v.ledger.Paused, "still paused", "not paused")
		o := ledgerRecreated.Because("The ledger was deleted. The new one is %s, and knows of no earlier Job or budget", state)
		v.reporter.report(noAction, ledger.Name, o.About(cm))
	}
	return nil
}

// reader is the plan.Cluster of one question. It keeps the first read that failed, so that no planner can overlook it.
type reader struct {
	*view
	failed error
}

func (v *reader) note(err error) { v.failed = cmp.Or(v.failed, err) }

// consult returns a pure function's answer, or nothing and the error if any of its reads failed.
func consult[T any](v *view, ask func(plan.Cluster) T) (none T, err error) {
	r := &reader{view: v}
	answer := ask(r)
	if r.failed != nil {
		return none, r.failed
	}
	return answer, nil
}

// memo keeps the answers of one kind of read, failures too.
type memo[T any] map[string]answer[T]

type answer[T any] struct {
	value T
	err   error
}

func (m *memo[T]) get(v *reader, what string, read func() (T, error)) T {
	if *m == nil {
		*m = memo[T]{}
	}
	a, known := (*m)[what]
	if !known {
		a.value, a.err = read()
		(*m)[what] = a
	}
	v.note(doing("reading "+what, a.err))
	return a.value
}

func (v *reader) Now() time.Time { return v.now }

func (v *reader) Ledger() *ledger.Ledger {
	v.note(v.ledgerErr)
	return v.ledger
}

// Node may be given any name that an alert has.
func (v *reader) Node(name string) *corev1.Node {
	if len(content.IsDNS1123Subdomain(name)) > 0 {
		return nil
	}
	return v.nodes.get(v, "node "+name, func() (*corev1.Node, error) { return kube.Find(v.ctx, v.client.Nodes, name) })
}

func (v *reader) WatchedNodes() []*corev1.Node {
	nodes, err := v.watches.nodes.List()
	v.note(doing("watching nodes", err))
	return nodes
}

func (v *reader) Cordoned() []*corev1.Node {
	return v.nodeLists.get(v, "the cordoned nodes", func() ([]*corev1.Node, error) {
		return kube.List(v.ctx, v.client.Nodes, kube.Query[*corev1.Node]{Fields: "spec.unschedulable=true", Trim: func(node *corev1.Node) { node.Status = corev1.NodeStatus{} }})
	})
}

func (v *reader) Alone(node *corev1.Node) bool {
	// Two nodes are enough to say no, and the watch has usually seen them.
	if watched, err := v.watches.nodes.List(); err == nil && len(watched) > 1 {
		return false
	}
	// The count is as fresh as the node. Asking for the very latest makes the API server's cache wait up to 100 ms for etcd.
	list, err := v.client.Nodes.List(v.ctx, metav1.ListOptions{
		Limit: 2, ResourceVersion: node.ResourceVersion, ResourceVersionMatch: metav1.ResourceVersionMatchNotOlderThan,
	})
	v.note(doing("counting nodes", err))
	return err == nil && meta.LenList(list) == 1
}

func (v *reader) ControlPlane() []*corev1.Node {
	return v.nodeLists.get(v, "the nodes", func() ([]*corev1.Node, error) { return readControlPlane(v.ctx, v.client) })
}

func readControlPlane(ctx context.Context, client *kube.Client) ([]*corev1.Node, error) {
	all, err := kube.List(ctx, client.Nodes, kube.Query[*corev1.Node]{Trim: func(node *corev1.Node) {
		addresses := node.Status.Addresses
		nodes.TrimNode(node)
		node.Status.Addresses = addresses
	}})
	return nodes.ControlPlane(all), err
}

func (v *reader) Topology() nodes.Topology {
	return v.topology.get(v, "the topology", func() (nodes.Topology, error) {
		infra, err := kube.Find(v.ctx, v.client.Infrastructures, nodes.InfrastructureName)
		if err != nil && !v.client.Lacks(v.ctx, kube.InfrastructureResource, err) {
			return "", err
		}
		return nodes.TopologyOf(infra, v.opts.Cluster.Topology), nil
	})
}

func (v *reader) HasEtcdOperator() bool {
	present, err := twonode.EtcdOperatorPresent(func(sign twonode.Sign) (bool, error) {
		if sign.Kind == twonode.NamespaceKind {
			namespace, err := kube.Find(v.ctx, v.client.Namespaces, sign.Name)
			return namespace != nil, err
		}
		operator, err := kube.Find(v.ctx, v.client.ClusterOperators, sign.Name)
		if err != nil && v.client.Lacks(v.ctx, kube.ClusterOperatorResource, err) {
			return false, nil
		}
		return operator != nil, err
	})
	v.note(doing("looking for the etcd operator", err))
	return present
}

func (v *reader) Routers(controller string) workloads.Controller {
	routers := v.opts.Cluster.Routers
	return v.routers.get(v, "pods in "+routers.Namespace, func() (map[string]workloads.Controller, error) {
		pods, err := kube.List(v.ctx, v.client.Pods(routers.Namespace), kube.Query[*corev1.Pod]{Labels: routers.LabelSelector()})
		return routers.Controllers(pods), err
	})[controller]
}

func (v *reader) PodsOn(node string) []*corev1.Pod {
	pods, err := kube.List(v.ctx, v.client.Pods(metav1.NamespaceAll), kube.Query[*corev1.Pod]{Fields: fields.OneTermEqualSelector("spec.nodeName", node).String()})
	v.note(doing("reading the pods of node "+node, err))
	return pods
}

func (v *reader) Budgets(namespace string) []*policyv1.PodDisruptionBudget {
	return v.budgets.get(v, "the disruption budgets in "+namespace, func() ([]*policyv1.PodDisruptionBudget, error) {
		return kube.List(v.ctx, v.client.Budgets(namespace), kube.Query[*policyv1.PodDisruptionBudget]{})
	})
}

func (v *reader) Job(name string) *batchv1.Job {
	job, err := kube.Find(v.ctx, v.client.Jobs(v.opts.Cluster.Namespace), name)
	v.note(doing("reading Job "+name, err))
	return job
}
