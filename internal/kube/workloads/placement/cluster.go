// Package placement says where kube-scheduler may put a pod. It has the default profile's filters and preemption.
// It has none of the scores, which anyone may configure, so any node that passes the filters may be chosen.
package placement

import (
	"cmp"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
)

// Objects is what a cluster is made of. None of it is changed.
type Objects struct {
	Nodes []*corev1.Node
	// Pods all take room, so they must not have finished.
	Pods []*corev1.Pod
	// SomePods means that the cluster has others, so that none of these is known to be the first of its kind.
	SomePods bool
	// Namespaces has each one's labels. Without it, a namespace selector is taken to repel and not to attract.
	Namespaces map[string]labels.Set
	CSINodes   []*storagev1.CSINode
	// VolumesOf may be nil. It must give the same Volume to all pods that share one.
	VolumesOf func(*corev1.Pod) []*Volume
}

// Volume is a bound claim.
type Volume struct {
	Claim string
	// Affinity is nil if every node can reach the volume.
	Affinity *corev1.NodeSelector
	// OnePod means ReadWriteOncePod.
	OnePod bool
	// Driver is the CSI driver, against whose limit the volume counts.
	Driver string

	users   *tie
	reached []bool
}

// Cluster is nodes, and pods that can be moved among them.
type Cluster struct {
	// Both are sorted by name, so that no answer depends on the order of the input.
	Nodes []*Node
	Pods  []*Pod

	byName      map[string]*Node
	byNamespace map[string][]*Pod
	byLabel     map[namespacedKey]map[string][]*Pod
	namespaces  map[string]labels.Set
	resources   []corev1.ResourceName
	lowest      int32
	somePods    bool
	outage      outage
	access      map[string]*access
	relations
}

type namespacedKey struct{ namespace, key string }

// Node is a node and the pods on it.
type Node struct {
	*corev1.Node
	Pods  []*Pod
	Ready bool
	Index int

	size, free amounts
}

// Pod stands for a pod, and then for its replacement, which is taken to be just like it.
type Pod struct {
	*corev1.Pod
	// Node is nil while the pod has none. Only [Cluster.Move] sets it.
	Node *Node
	// Terminating is a node on which the pod that this one replaces is stuck.
	Terminating *Node
	// Started orders pods of one priority for preemption.
	Started int64
	// Demands are labels that a node needs beyond what the pod's spec says.
	Demands  labels.Set
	Volumes  []*Volume
	Priority int32
	Index    int

	requests []request
	access   *access
	ties
}

// JustStarted is the value of Started for a pod that is younger than all that run now.
const JustStarted = math.MaxInt64

// New builds a cluster. A pod on a node that it lacks has no node.
func New(o Objects) *Cluster {
	c := &Cluster{
		byName: make(map[string]*Node, len(o.Nodes)), byNamespace: map[string][]*Pod{}, byLabel: map[namespacedKey]map[string][]*Pod{},
		namespaces: o.Namespaces, somePods: o.SomePods, lowest: math.MaxInt32, access: map[string]*access{},
	}
	for i, node := range slices.SortedFunc(slices.Values(o.Nodes), func(a, b *corev1.Node) int { return strings.Compare(a.Name, b.Name) }) {
		n := &Node{Node: node, Ready: nodes.NodeReady(node) && node.DeletionTimestamp == nil, Index: i}
		c.Nodes, c.byName[node.Name] = append(c.Nodes, n), n
	}
	for i, pod := range slices.SortedFunc(slices.Values(o.Pods), func(a, b *corev1.Pod) int {
		return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
	}) {
		p := &Pod{Pod: pod, Index: i, Priority: schedulinghelpers.PodPriority(pod), Started: JustStarted}
		if pod.Status.StartTime != nil {
			p.Started = pod.Status.StartTime.Unix()
		}
		if o.VolumesOf != nil {
			p.Volumes = o.VolumesOf(pod)
		}
		p.requests = c.requestsOf(p)
		c.Pods, c.byNamespace[pod.Namespace], c.lowest = append(c.Pods, p), append(c.byNamespace[pod.Namespace], p), min(c.lowest, p.Priority)
	}
	c.measureNodes(o.CSINodes)
	for _, p := range c.Pods {
		c.Move(p, c.byName[p.Spec.NodeName])
	}
	c.relate()
	return c
}

// Node is nil for an unknown name.
func (c *Cluster) Node(name string) *Node { return c.byName[name] }

// Move puts a pod on a node, or on none, whether or not it fits.
func (c *Cluster) Move(p *Pod, to *Node) {
	from := p.Node
	if from == to {
		return
	}
	if from != nil {
		at := slices.Index(from.Pods, p)
		from.Pods = slices.Delete(from.Pods, at, at+1)
		from.free.add(p, 1)
	}
	if p.Node = to; to != nil {
		to.Pods = append(to.Pods, p)
		to.free.add(p, -1)
	}
}

// Select returns the pods of a namespace that a selector matches.
func (c *Cluster) Select(namespace string, selector labels.Selector) (selected []*Pod) {
	candidates := c.byNamespace[namespace]
	// Each workload has a selector, so trying each on every pod would be quadratic.
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		if values := r.ValuesUnsorted(); len(values) == 1 && (r.Operator() == selection.Equals || r.Operator() == selection.In) {
			if fewer := c.labelled(namespace, r.Key())[values[0]]; len(fewer) < len(candidates) {
				candidates = fewer
			}
		}
	}
	for _, p := range candidates {
		if selector.Matches(labels.Set(p.Labels)) {
			selected = append(selected, p)
		}
	}
	return selected
}

func (c *Cluster) labelled(namespace, key string) map[string][]*Pod {
	byValue, known := c.byLabel[namespacedKey{namespace, key}]
	if !known {
		byValue = map[string][]*Pod{}
		for _, p := range c.byNamespace[namespace] {
			if value, has := p.Labels[key]; has {
				byValue[value] = append(byValue[value], p)
			}
		}
		c.byLabel[namespacedKey{namespace, key}] = byValue
	}
	return byValue
}
