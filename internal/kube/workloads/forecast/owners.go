package forecast

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
)

type objectKey struct{ namespace, name string }

func byName[T metav1.Object](objects []T) map[objectKey]T {
	index := make(map[objectKey]T, len(objects))
	for _, o := range objects {
		index[objectKey{o.GetNamespace(), o.GetName()}] = o
	}
	return index
}

// owners finds a pod's workload.
type owners struct {
	namespaces   map[objectKey]*corev1.Namespace
	replicaSets  map[objectKey]*appsv1.ReplicaSet
	deployments  map[objectKey]*appsv1.Deployment
	statefulSets map[objectKey]*appsv1.StatefulSet
	vms          map[objectKey]*custom.VirtualMachine
	vmInstances  map[objectKey]*custom.VirtualMachineInstance
	databases    map[objectKey]*custom.Cluster
	nodeLocal    *regexp.Regexp
	routers      workloads.Routers
	// loneMonitoring means that the platform's monitoring is meant to stop with its node.
	loneMonitoring bool
}

func newOwners(o Objects) owners {
	return owners{
		byName(o.Namespaces), byName(o.ReplicaSets), byName(o.Deployments), byName(o.StatefulSets), byName(o.VMs), byName(o.VMInstances), byName(o.Databases),
		o.NodeLocal, o.Routers, o.SingleInfrastructure,
	}
}

// scale is a controller's wanted number of pods.
type scale struct {
	of       metav1.Object
	replicas int
}

// lineage is what a pod's owners say of it. It ends at a Deployment or a StatefulSet, since one operator may own several.
type lineage struct {
	habits
	kind, name                 string
	nodeLocal, pinned, spreads bool
	unjudged                   Reason
	scale                      *scale
	vm                         *custom.VirtualMachineInstance
}

func (l *lineage) note(o metav1.Object) {
	l.nodeLocal = l.nodeLocal || o.GetAnnotations()[NodeLocalAnnotation] == "true"
}

func (l *lineage) noteController(o metav1.Object, replicas *int32, template *corev1.PodTemplateSpec) {
	l.note(o)
	l.scale, l.pinned = &scale{o, int(*cmp.Or(replicas, new(int32(1))))}, template.Spec.NodeName != ""
}

func (o owners) trace(pod *corev1.Pod) lineage {
	l := lineage{kind: "Pod", name: pod.Name, nodeLocal: o.loneMonitoring && isMonitoring(pod)}
	l.note(pod)
	if namespace := o.namespaces[objectKey{name: pod.Namespace}]; namespace != nil {
		l.note(namespace)
	}
	completes := pod.Spec.RestartPolicy == corev1.RestartPolicyNever || pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure
	owner := ownerOf(pod)
	if _, static := pod.Annotations[corev1.MirrorPodAnnotationKey]; static || owner == nil {
		l.noLoss, l.undrained = static || completes || isGuard(pod), static
		return l
	}

	kind, key := kindOf(owner), objectKey{pod.Namespace, owner.Name}
	var isKnown bool
	l.kind, l.name = owner.Kind, owner.Name
	if l.habits, isKnown = known[kind]; !isKnown {
		l.replaces, l.noLoss, l.unjudged = atOnce, completes, Reason{UnknownController, kind.String()}
	}
	switch kind {
	case ReplicaSetKind:
		o.traceReplicaSet(&l, key)
	case StatefulSetKind:
		if set := o.statefulSets[key]; set != nil {
			l.noteController(set, set.Spec.Replicas, &set.Spec.Template)
		}
	case PostgresClusterKind:
		if database := o.databases[key]; database != nil {
			l.note(database)
		}
	case VMInstanceKind:
		o.traceVM(&l, key)
	}
	return l
}

func (o owners) traceReplicaSet(l *lineage, key objectKey) {
	set := o.replicaSets[key]
	if set == nil {
		return
	}
	if owner := metav1.GetControllerOfNoCopy(set); owner != nil {
		l.kind, l.name = owner.Kind, owner.Name
		// The ReplicaSet's annotations are not read: it keeps its copy of one that has been removed from its Deployment.
		if deployment := o.deployments[objectKey{key.namespace, owner.Name}]; deployment != nil && kindOf(owner) == DeploymentKind {
			l.noteController(deployment, deployment.Spec.Replicas, &set.Spec.Template)
			l.spreads = workloads.AsksToBeSpread(deployment, o.namespaces[objectKey{name: key.namespace}])
			return
		}
	}
	l.noteController(set, set.Spec.Replicas, &set.Spec.Template)
}

func (o owners) traceVM(l *lineage, key objectKey) {
	if l.vm = o.vmInstances[key]; l.vm == nil {
		l.migrates, l.unjudged = false, Reason{MissingObject, VMInstanceKind.Kind + "/" + key.name}
		return
	}
	l.note(l.vm)
	owner := metav1.GetControllerOfNoCopy(l.vm)
	if owner == nil {
		l.replaces = never
		return
	}
	l.kind, l.name = owner.Kind, owner.Name
	switch vm := o.vms[objectKey{key.namespace, owner.Name}]; {
	case kindOf(owner) != vmKind:
	case vm == nil:
		l.unjudged = Reason{MissingObject, vmKind.Kind + "/" + owner.Name}
	default:
		if l.note(vm); !vm.Restarts() {
			l.replaces = never
		}
	}
}

func (c *Cluster) adopt(p *pod, o owners) {
	l := o.trace(p.Pod.Pod)
	p.habits, p.pinned, p.scale, p.vm, p.unjudged = l.habits, l.pinned, l.scale, l.vm, l.unjudged
	switch {
	case p.replaces == never:
	case p.Spec.SchedulerName != "" && p.Spec.SchedulerName != corev1.DefaultSchedulerName:
		p.unjudged = Reason{OtherScheduler, p.Spec.SchedulerName}
	case len(p.Spec.ResourceClaims) > 0:
		p.unjudged = Reason{Cause: ResourceClaim}
	}
	name := p.Namespace + "/" + l.kind + "/" + l.name
	if c.workloads[name] == nil {
		c.workloads[name] = &workload{name: name, accepted: o.nodeLocal != nil && o.nodeLocal.MatchString(name)}
	}
	w := c.workloads[name]
	w.spreads = l.spreads && !o.routers.Include(p.Pod.Pod)
	p.workload, w.pods, w.accepted, w.serves = w, append(w.pods, p), w.accepted || l.nodeLocal, w.serves || p.ready && !p.noLoss
}

// orderStatefulSet notes that, by default, a StatefulSet makes a pod only when all of a lower ordinal are Ready.
func (w *workload) orderStatefulSet() {
	scale := w.pods[0].scale
	if scale == nil {
		return
	}
	if set, is := scale.of.(*appsv1.StatefulSet); !is || set.Spec.PodManagementPolicy == appsv1.ParallelPodManagement {
		return
	}
	ordinal := func(p *pod) int {
		n, _ := strconv.Atoi(p.Name[strings.LastIndex(p.Name, "-")+1:])
		return n
	}
	slices.SortFunc(w.pods, func(a, b *pod) int { return ordinal(a) - ordinal(b) })
	for i, p := range w.pods {
		p.follows = w.pods[:i]
	}
}
