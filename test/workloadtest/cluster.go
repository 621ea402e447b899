// Package workloadtest builds small clusters with workloads, by hand or at random. A forecast can read one as it is,
// and its controllers are complete enough for a real control plane.
package workloadtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/nodetest"
)

// Cluster is nodes, and workloads in one namespace at a time.
type Cluster struct {
	forecast.Objects
	DaemonSets []*appsv1.DaemonSet
	Jobs       []*batchv1.Job
	// Namespace is that of the objects that are added next.
	Namespace string
}

// New returns a cluster of such nodes as [Cluster.Node] makes.
func New(namespace string, nodes ...string) *Cluster {
	c := &Cluster{}
	for _, name := range nodes {
		c.Node(name, "")
	}
	return c.In(namespace)
}

// In adds a namespace, and turns to it.
func (c *Cluster) In(namespace string) *Cluster {
	c.Namespace = namespace
	c.Namespaces = append(c.Namespaces, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{corev1.LabelMetadataName: namespace}}})
	return c
}

// Resources reads "cpu=2 pods=10".
func Resources(text string) corev1.ResourceList {
	list := corev1.ResourceList{}
	for name, amount := range nodetest.Pairs("", text) {
		list[corev1.ResourceName(name)] = resource.MustParse(amount)
	}
	return list
}

// Node adds a Ready node with 4 cores, 16 GiB and room for 110 pods.
func (c *Cluster) Node(name, labels string, changes ...func(*corev1.Node)) *corev1.Node {
	node := nodetest.Ready(name, labels, append([]func(*corev1.Node){Offers("cpu=4 memory=16Gi pods=110")}, changes...)...)
	c.Nodes = append(c.Nodes, node)
	return node
}

// Offers sets some of a node's resources.
func Offers(resources string) func(*corev1.Node) {
	return func(n *corev1.Node) {
		all := corev1.ResourceList{}
		maps.Copy(all, n.Status.Allocatable)
		maps.Copy(all, Resources(resources))
		n.Status.Capacity, n.Status.Allocatable = all, all
	}
}

// Tainted adds a NoSchedule taint.
func Tainted(key string) func(*corev1.Node) {
	return func(n *corev1.Node) {
		n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoSchedule})
	}
}

func (c *Cluster) meta(name string, owners ...metav1.OwnerReference) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: name, OwnerReferences: owners}
}

// Controller is a reference to one.
func Controller(apiVersion, kind, name string) metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: apiVersion, Kind: kind, Name: name, Controller: new(true)}
}

// Unscheduled stands in a list of nodes for a pod that has none.
const Unscheduled = "-"

// Owned adds a pod NAME-N, labelled app=NAME, on each of the nodes that on lists, and returns their template.
func (c *Cluster) Owned(owner metav1.OwnerReference, name, on string, changes ...Change) (template corev1.PodTemplateSpec) {
	for i, node := range strings.Fields(on) {
		template = c.pod(fmt.Sprint(name, "-", i), name, node, append([]Change{func(p *corev1.Pod) { p.OwnerReferences = []metav1.OwnerReference{owner} }}, changes...))
	}
	return template
}

// Pod adds one with no controller.
func (c *Cluster) Pod(name, on string, changes ...Change) { c.pod(name, name, on, changes) }

func (c *Cluster) pod(name, app, node string, changes []Change) corev1.PodTemplateSpec {
	pod := &corev1.Pod{
		ObjectMeta: c.meta(name),
		Spec:       corev1.PodSpec{RestartPolicy: corev1.RestartPolicyAlways, Containers: []corev1.Container{{Name: "main", Image: "none"}}},
		Status:     corev1.PodStatus{Phase: corev1.PodPending},
	}
	pod.Labels = map[string]string{AppLabel: app}
	for _, change := range changes {
		change(pod)
	}
	template := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: pod.Labels}, Spec: *pod.Spec.DeepCopy()}
	// As the API server does.
	if !slices.ContainsFunc(pod.Spec.Tolerations, func(t corev1.Toleration) bool { return t.Key == "" || t.Key == corev1.TaintNodeUnreachable }) {
		LeavesAfter(300)(pod)
	}
	if node != Unscheduled {
		Start(pod, node)
	}
	c.Pods = append(c.Pods, pod)
	return template
}

// Start does what the scheduler and a kubelet would.
func Start(pod *corev1.Pod, node string) {
	ready := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue}
	pod.Spec.NodeName, pod.Status.Phase = node, corev1.PodRunning
	switch pod.Labels[fateLabel] {
	case finishes:
		pod.Status.Phase, ready.Status = corev1.PodSucceeded, corev1.ConditionFalse
	case crashes:
		ready.Status = corev1.ConditionFalse
	}
	pod.Status.Conditions = []corev1.PodCondition{ready}
}

func selecting(labels string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: nodetest.Pairs("", labels)}
}

func replicas(on string) *int32 { return new(int32(len(strings.Fields(on)))) }

// Deployment adds one, with its ReplicaSet and a pod on each node that on lists.
func (c *Cluster) Deployment(name, on string, changes ...Change) *appsv1.Deployment {
	template := c.Owned(Controller("apps/v1", "ReplicaSet", name+"-new"), name, on, changes...)
	c.ReplicaSets = append(c.ReplicaSets, &appsv1.ReplicaSet{
		ObjectMeta: c.meta(name+"-new", Controller("apps/v1", "Deployment", name)), Spec: appsv1.ReplicaSetSpec{Replicas: replicas(on), Template: template},
	})
	d := &appsv1.Deployment{ObjectMeta: c.meta(name), Spec: appsv1.DeploymentSpec{Replicas: replicas(on), Selector: selecting(AppLabel + "=" + name), Template: template}}
	c.Deployments = append(c.Deployments, d)
	return d
}

// StatefulSet is like [Cluster.Deployment].
func (c *Cluster) StatefulSet(name, on string, changes ...Change) *appsv1.StatefulSet {
	template := c.Owned(Controller("apps/v1", "StatefulSet", name), name, on, changes...)
	set := &appsv1.StatefulSet{ObjectMeta: c.meta(name), Spec: appsv1.StatefulSetSpec{Replicas: replicas(on), Selector: selecting(AppLabel + "=" + name), Template: template}}
	if i := slices.IndexFunc(template.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == ownVolume }); i >= 0 {
		set.Spec.Template.Spec.Volumes = slices.Delete(template.Spec.Volumes, i, i+1)
		set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: ownVolume}, Spec: claimSpec(corev1.ReadWriteOnce, "")}}
	}
	c.StatefulSets = append(c.StatefulSets, set)
	return set
}

// DaemonSet is like [Cluster.Deployment].
func (c *Cluster) DaemonSet(name, on string, changes ...Change) {
	template := c.Owned(Controller("apps/v1", "DaemonSet", name), name, on, append(slices.Clip(changes), Tolerates(corev1.TaintNodeUnreachable))...)
	c.DaemonSets = append(c.DaemonSets, &appsv1.DaemonSet{ObjectMeta: c.meta(name), Spec: appsv1.DaemonSetSpec{Selector: selecting(AppLabel + "=" + name), Template: template}})
}

// Job adds one with a single pod.
func (c *Cluster) Job(name, on string, changes ...Change) {
	template := c.Owned(Controller("batch/v1", "Job", name), name, on, append(slices.Clip(changes), RunsOnce)...)
	c.Jobs = append(c.Jobs, &batchv1.Job{ObjectMeta: c.meta(name), Spec: batchv1.JobSpec{Template: template}})
}

// Budget adds one. Its limit is like "min=1" or "max=25%", for minAvailable and maxUnavailable.
func (c *Cluster) Budget(name, labels, limit string) *policyv1.PodDisruptionBudget {
	b := &policyv1.PodDisruptionBudget{ObjectMeta: c.meta(name), Spec: policyv1.PodDisruptionBudgetSpec{Selector: selecting(labels)}}
	if kind, value, _ := strings.Cut(limit, "="); kind == "min" {
		b.Spec.MinAvailable = new(intstr.Parse(value))
	} else {
		b.Spec.MaxUnavailable = new(intstr.Parse(value))
	}
	c.Budgets = append(c.Budgets, b)
	return b
}
