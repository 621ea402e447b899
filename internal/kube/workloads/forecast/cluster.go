package forecast

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// NodeLocalAnnotation accepts that a workload, or each in a namespace, stops with its node.
const NodeLocalAnnotation = "outrigger.local/node-local"

// Objects is all that a forecast reads. None of it is changed.
type Objects struct {
	Nodes        []*corev1.Node
	Namespaces   []*corev1.Namespace
	Pods         []*corev1.Pod
	ReplicaSets  []*appsv1.ReplicaSet
	Deployments  []*appsv1.Deployment
	StatefulSets []*appsv1.StatefulSet
	Budgets      []*policyv1.PodDisruptionBudget

	Claims     []*corev1.PersistentVolumeClaim
	Volumes    []*corev1.PersistentVolume
	CSIDrivers []*storagev1.CSIDriver
	CSINodes   []*storagev1.CSINode

	Mutating   []*admissionv1.MutatingWebhookConfiguration
	Validating []*admissionv1.ValidatingWebhookConfiguration
	Services   []*corev1.Service

	VMs         []*custom.VirtualMachine
	VMInstances []*custom.VirtualMachineInstance
	Databases   []*custom.Cluster

	// Now tells a pod that is starting from one that has failed to.
	Now time.Time
	// NodeLocal, if set, does what the annotation does for the workloads whose names it matches.
	NodeLocal *regexp.Regexp
	// Routers are spread as routers, whatever annotation they have.
	Routers workloads.Routers
	// SingleInfrastructure means that OpenShift's infrastructureTopology is SingleReplica.
	SingleInfrastructure bool
	// Partial means that an object's absence proves nothing.
	Partial bool
}

// startsWithin is how long a new pod is given to become Ready.
const startsWithin = 5 * time.Minute

// Cluster is a cluster that can be asked about many events, one at a time.
type Cluster struct {
	layout *placement.Cluster
	// pods has the order of the layout's.
	pods      []*pod
	workloads map[string]*workload
	// pending pods may get a node or a volume as the cluster is, and queued ones a node only if room is made.
	pending, queued []*pod
	drivers         map[string][]string
	admission       admission
}

// maxQueued is more than a few preemptions make room for. A batch system may queue thousands.
const maxQueued = 32

type workload struct {
	name             string
	accepted, serves bool
	// spreads means that it is a Deployment which asks to be spread.
	spreads bool
	pods    []*pod
	ready   int
}

// pod stands for a pod, and then for its replacement.
type pod struct {
	*placement.Pod
	habits
	state
	workload *workload
	// home is where it is now, and started is since when.
	home    *placement.Node
	started int64
	// healthy means that its replacement will become Ready.
	healthy bool
	// starting means that it is too young to tell.
	starting bool
	// unjudged is why we cannot tell whether its replacement would run.
	unjudged Reason
	// pinned means that its template names its node.
	pinned bool
	// follows are the pods that must be Ready before it is replaced.
	follows []*pod
	// scale is what its controller counts for in a budget.
	scale   *scale
	vm      *custom.VirtualMachineInstance
	disks   []*disk
	budgets []*budget
	// backs are the webhooks that it serves.
	backs []*webhook
}

// New links the objects.
func New(o Objects) *Cluster {
	namespaces := map[string]labels.Set{}
	for _, namespace := range o.Namespaces {
		namespaces[namespace.Name] = namespace.Labels
	}
	storage, ready := newStorage(o), map[string]bool{}
	for _, node := range o.Nodes {
		ready[node.Name] = nodes.NodeReady(node)
	}
	var live, finished []*corev1.Pod
	for _, p := range o.Pods {
		switch isReady, exists := ready[p.Spec.NodeName]; {
		case workloads.PodFinished(p):
			finished = append(finished, p)
		// These are about to go, or are not yet offered to the scheduler.
		case p.DeletionTimestamp != nil && (isReady || !exists), len(p.Spec.SchedulingGates) > 0:
		default:
			live = append(live, p)
		}
	}
	c := &Cluster{
		layout:    placement.New(placement.Objects{Nodes: o.Nodes, Pods: live, Namespaces: namespaces, CSINodes: o.CSINodes, VolumesOf: storage.volumesOf}),
		workloads: map[string]*workload{}, drivers: driversByNode(o.CSINodes),
	}
	owners := newOwners(o)
	for _, placed := range c.layout.Pods {
		p := &pod{Pod: placed, home: placed.Node, started: placed.Started}
		_, ready := workloads.ReadySince(placed.Pod)
		p.state = state{node: p.home, ready: ready && p.home != nil && p.home.Ready}
		p.healthy, c.pods = p.ready, append(c.pods, p)
		p.starting = !p.ready && p.Status.StartTime != nil && o.Now.Before(p.Status.StartTime.Add(startsWithin))
		c.adopt(p, owners)
		storage.attach(p)
	}
	for _, w := range c.workloads {
		w.orderStatefulSet()
	}
	c.addBudgets(o.Budgets, finished, owners)
	c.addWebhooks(o, namespaces)
	for _, p := range c.pods {
		p.count(1)
	}
	c.findPending()
	return c
}

func (c *Cluster) findPending() {
	for _, p := range c.pods {
		switch {
		case p.Spec.NodeName == "":
			p.phase = unscheduled
		case p.Status.Phase == corev1.PodPending && p.home != nil && p.home.Ready && p.heldElsewhere() != nil:
			p.phase = bound
		default:
			continue
		}
		p.healthy = slices.ContainsFunc(p.workload.pods, func(sibling *pod) bool { return sibling.ready && sibling.ownerName() == p.ownerName() })
		if p.phase == bound || slices.ContainsFunc(c.layout.Nodes, func(n *placement.Node) bool { return c.layout.Candidate(p.Pod, n) }) {
			c.pending = append(c.pending, p)
		} else {
			c.queued = append(c.queued, p)
		}
	}
	slices.SortStableFunc(c.queued, byPriority)
	c.queued = c.queued[:min(len(c.queued), maxQueued)]
}

func byPriority(a, b *pod) int { return cmp.Compare(b.Priority, a.Priority) }

func (p *pod) ownerName() string { return cmp.Or(ownerOf(p.Pod.Pod), &metav1.OwnerReference{}).Name }

func (c *Cluster) podsOf(placed []*placement.Pod) []*pod {
	pods := make([]*pod, len(placed))
	for i, p := range placed {
		pods[i] = c.pods[p.Index]
	}
	return pods
}

// phase is how far a pod has come in an event.
type phase uint8

const (
	// staying is where it was, and nothing has asked it to go.
	staying phase = iota
	// leaving is still on the node of the event.
	leaving
	// deleted awaits a replacement, which may never be made.
	deleted
	unscheduled
	// bound has a node, and has not started.
	bound
	running
)

// state is all of a pod that an event changes.
type state struct {
	phase phase
	ready bool
	node  *placement.Node
	// stuck means that the old pod is Terminating on the dead node.
	stuck     bool
	preemptor *pod
	// since is how long after the loss it came this far.
	since time.Duration
}

// count adds a Ready pod to all that counts it, or takes it away.
func (p *pod) count(change int) {
	if !p.ready {
		return
	}
	p.workload.ready += change
	for _, b := range p.budgets {
		b.healthy += change
	}
	for _, w := range p.backs {
		w.ready += change
	}
}

// set is the only way in which a state changes.
func (c *Cluster) set(p *pod, next state) {
	p.count(-1)
	p.state = next
	p.count(1)
	c.layout.Move(p.Pod, next.node)
	if p.Terminating, p.Started = nil, p.started; next.stuck {
		p.Terminating = p.home
	}
	if next.phase > leaving {
		p.Started = placement.JustStarted
	}
}
