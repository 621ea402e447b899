package forecast

import (
	"reflect"
	"slices"
	"sync/atomic"
	"unique"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// Each function here drops all of an object that a forecast does not read. That keeps memory small and secrets out of it,
// and makes most updates no change at all.

// Annotations lists those that are read.
func Annotations() []string {
	return []string{NodeLocalAnnotation, workloads.SpreadAnnotation, corev1.MirrorPodAnnotationKey}
}

func shared(s string) string { return unique.Make(s).Value() }

// TrimMeta keeps the name, the owners and our annotations.
func TrimMeta(m *metav1.ObjectMeta) {
	kept := metav1.ObjectMeta{Name: m.Name, Namespace: shared(m.Namespace), ResourceVersion: m.ResourceVersion, DeletionTimestamp: m.DeletionTimestamp}
	for _, key := range Annotations() {
		if value, has := m.Annotations[key]; has {
			metav1.SetMetaDataAnnotation(&kept, key, value)
		}
	}
	for _, owner := range m.OwnerReferences {
		kept.OwnerReferences = append(kept.OwnerReferences,
			metav1.OwnerReference{APIVersion: shared(owner.APIVersion), Kind: shared(owner.Kind), Name: owner.Name, Controller: owner.Controller})
	}
	*m = kept
}

func trimLabelled(m *metav1.ObjectMeta) {
	labels := make(map[string]string, len(m.Labels))
	for key, value := range m.Labels {
		labels[shared(key)] = shared(value)
	}
	TrimMeta(m)
	m.Labels = labels
}

// PodTrimmer trims one stream of pods, such as a watch. A workload's pods come in a row and are alike, so each lends its parts
// to the next. What is left must not be changed.
func PodTrimmer() func(*corev1.Pod) {
	var last atomic.Pointer[corev1.Pod]
	return func(pod *corev1.Pod) {
		trimPod(pod)
		if before := last.Load(); before != nil {
			borrow(&pod.Labels, before.Labels)
			borrow(&pod.OwnerReferences, before.OwnerReferences)
			borrow(&pod.Spec.Containers, before.Spec.Containers)
			borrow(&pod.Spec.Tolerations, before.Spec.Tolerations)
			borrow(&pod.Spec.NodeSelector, before.Spec.NodeSelector)
			borrow(&pod.Spec.Affinity, before.Spec.Affinity)
			borrow(&pod.Spec.TopologySpreadConstraints, before.Spec.TopologySpreadConstraints)
		}
		last.Store(new(*pod))
	}
}

func borrow[T any](own *T, lent T) {
	if reflect.DeepEqual(*own, lent) {
		*own = lent
	}
}

func trimPod(pod *corev1.Pod) {
	full := &pod.Spec
	spec := corev1.PodSpec{NodeName: shared(full.NodeName), RestartPolicy: corev1.RestartPolicy(shared(string(full.RestartPolicy)))}
	status := corev1.PodStatus{Phase: corev1.PodPhase(shared(string(pod.Status.Phase)))}
	if !workloads.PodFinished(pod) {
		spec.Containers = []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: placement.Requests(pod)}, Ports: placement.HostPorts(pod)}}
		spec.NodeSelector, spec.Tolerations, spec.Affinity = full.NodeSelector, full.Tolerations, requiredOf(full.Affinity)
		spec.Priority, spec.PreemptionPolicy, spec.SchedulerName = full.Priority, full.PreemptionPolicy, shared(full.SchedulerName)
		spec.SchedulingGates, spec.ResourceClaims, spec.TerminationGracePeriodSeconds = full.SchedulingGates, full.ResourceClaims, full.TerminationGracePeriodSeconds
		for _, rule := range full.TopologySpreadConstraints {
			if rule.WhenUnsatisfiable == corev1.DoNotSchedule {
				spec.TopologySpreadConstraints = append(spec.TopologySpreadConstraints, rule)
			}
		}
		for _, volume := range full.Volumes {
			if claim := volume.PersistentVolumeClaim; claim != nil {
				spec.Volumes = append(spec.Volumes, corev1.Volume{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: claim}})
			}
		}
		since, ready := workloads.ReadySince(pod)
		readiness := corev1.ConditionTrue
		if !ready {
			since, readiness = workloads.UnreadySince(pod), corev1.ConditionFalse
		}
		status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: readiness, LastTransitionTime: metav1.NewTime(since)}}
		status.StartTime = pod.Status.StartTime
	}
	// Each pod of a DaemonSet has a node affinity of its own, which no longer matters once it has that node.
	if owner := ownerOf(pod); owner != nil && known[kindOf(owner)].undrained && spec.NodeName != "" && spec.Affinity != nil {
		spec.Affinity = requiredOf(&corev1.Affinity{PodAntiAffinity: spec.Affinity.PodAntiAffinity})
	}
	trimLabelled(&pod.ObjectMeta)
	*pod = corev1.Pod{ObjectMeta: pod.ObjectMeta, Spec: spec, Status: status}
}

func requiredOf(all *corev1.Affinity) *corev1.Affinity {
	var required corev1.Affinity
	if all == nil {
		return nil
	}
	if a := all.NodeAffinity; a != nil && a.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		required.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: a.RequiredDuringSchedulingIgnoredDuringExecution}
	}
	if a := all.PodAffinity; a != nil && len(a.RequiredDuringSchedulingIgnoredDuringExecution) > 0 {
		required.PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: a.RequiredDuringSchedulingIgnoredDuringExecution}
	}
	if a := all.PodAntiAffinity; a != nil && len(a.RequiredDuringSchedulingIgnoredDuringExecution) > 0 {
		required.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: a.RequiredDuringSchedulingIgnoredDuringExecution}
	}
	if required == (corev1.Affinity{}) {
		return nil
	}
	return new(required)
}

func pinOf(template corev1.PodTemplateSpec) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{Spec: corev1.PodSpec{NodeName: template.Spec.NodeName}}
}

// TrimNamespace keeps the labels.
func TrimNamespace(o *corev1.Namespace) {
	trimLabelled(&o.ObjectMeta)
	*o = corev1.Namespace{ObjectMeta: o.ObjectMeta}
}

// TrimReplicaSet keeps the number of Ready pods too, which shows whether saved files lack some.
func TrimReplicaSet(o *appsv1.ReplicaSet) {
	TrimMeta(&o.ObjectMeta)
	*o = appsv1.ReplicaSet{
		ObjectMeta: o.ObjectMeta, Spec: appsv1.ReplicaSetSpec{Replicas: o.Spec.Replicas, Template: pinOf(o.Spec.Template)},
		Status: appsv1.ReplicaSetStatus{ReadyReplicas: o.Status.ReadyReplicas},
	}
}

// TrimDeployment is like [TrimReplicaSet].
func TrimDeployment(o *appsv1.Deployment) {
	TrimMeta(&o.ObjectMeta)
	*o = appsv1.Deployment{
		ObjectMeta: o.ObjectMeta, Spec: appsv1.DeploymentSpec{Replicas: o.Spec.Replicas}, Status: appsv1.DeploymentStatus{ReadyReplicas: o.Status.ReadyReplicas},
	}
}

// TrimStatefulSet is like [TrimReplicaSet].
func TrimStatefulSet(o *appsv1.StatefulSet) {
	TrimMeta(&o.ObjectMeta)
	*o = appsv1.StatefulSet{
		ObjectMeta: o.ObjectMeta,
		Spec:       appsv1.StatefulSetSpec{Replicas: o.Spec.Replicas, Template: pinOf(o.Spec.Template), PodManagementPolicy: o.Spec.PodManagementPolicy},
		Status:     appsv1.StatefulSetStatus{ReadyReplicas: o.Status.ReadyReplicas},
	}
}

// TrimBudget keeps of the status what cannot be worked out for an unknown controller.
func TrimBudget(o *policyv1.PodDisruptionBudget) {
	TrimMeta(&o.ObjectMeta)
	status := policyv1.PodDisruptionBudgetStatus{ExpectedPods: o.Status.ExpectedPods}
	if c := meta.FindStatusCondition(o.Status.Conditions, policyv1.DisruptionAllowedCondition); c != nil && c.Reason == policyv1.SyncFailedReason {
		status.Conditions = []metav1.Condition{{Type: c.Type, Reason: c.Reason}}
	}
	*o = policyv1.PodDisruptionBudget{ObjectMeta: o.ObjectMeta, Spec: o.Spec, Status: status}
}

// TrimClaim keeps the binding.
func TrimClaim(o *corev1.PersistentVolumeClaim) {
	TrimMeta(&o.ObjectMeta)
	*o = corev1.PersistentVolumeClaim{ObjectMeta: o.ObjectMeta, Spec: corev1.PersistentVolumeClaimSpec{AccessModes: o.Spec.AccessModes, VolumeName: o.Spec.VolumeName}}
}

// TrimVolume keeps of the source only its type and its driver, since options may hold a password.
func TrimVolume(o *corev1.PersistentVolume) {
	var source corev1.PersistentVolumeSource
	switch full := o.Spec.PersistentVolumeSource; {
	case full.CSI != nil:
		source.CSI = &corev1.CSIPersistentVolumeSource{Driver: shared(full.CSI.Driver)}
	case attachedInTree(full):
		source.FC = &corev1.FCVolumeSource{} // they all behave alike
	}
	spec := corev1.PersistentVolumeSpec{AccessModes: o.Spec.AccessModes, PersistentVolumeSource: source}
	if required := affinityOf(o); required != nil {
		spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: required}
	}
	TrimMeta(&o.ObjectMeta)
	*o = corev1.PersistentVolume{ObjectMeta: o.ObjectMeta, Spec: spec}
}

// TrimService keeps the selector.
func TrimService(o *corev1.Service) {
	TrimMeta(&o.ObjectMeta)
	*o = corev1.Service{ObjectMeta: o.ObjectMeta, Spec: corev1.ServiceSpec{Selector: o.Spec.Selector}}
}

// TrimMutating keeps the webhooks that a Service serves, without their certificates.
func TrimMutating(o *admissionv1.MutatingWebhookConfiguration) {
	TrimMeta(&o.ObjectMeta)
	o.Webhooks = slices.DeleteFunc(o.Webhooks, func(w admissionv1.MutatingWebhook) bool { return w.ClientConfig.Service == nil })
	for i := range o.Webhooks {
		o.Webhooks[i].ClientConfig.CABundle = nil
	}
}

// TrimValidating is like [TrimMutating].
func TrimValidating(o *admissionv1.ValidatingWebhookConfiguration) {
	TrimMeta(&o.ObjectMeta)
	o.Webhooks = slices.DeleteFunc(o.Webhooks, func(w admissionv1.ValidatingWebhook) bool { return w.ClientConfig.Service == nil })
	for i := range o.Webhooks {
		o.Webhooks[i].ClientConfig.CABundle = nil
	}
}
