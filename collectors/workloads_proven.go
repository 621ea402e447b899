package collectors

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// uncountedKinds have several pods each, and no count that we read.
var uncountedKinds = []schema.GroupKind{forecast.PostgresClusterKind, {Kind: "ReplicationController"}}

func controllerOf(o metav1.Object) (kind schema.GroupKind, name string) {
	if owner := metav1.GetControllerOfNoCopy(o); owner != nil {
		return schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind(), owner.Name
	}
	return kind, ""
}

func workloadName(namespace string, kind schema.GroupKind, name string) string {
	return namespace + "/" + kind.Kind + "/" + name
}

// topOwners gives the workload of each ReplicaSet and StatefulSet.
type topOwners map[string]string

func topOwnersOf(o forecast.Objects) topOwners {
	tops := topOwners{}
	for _, set := range o.ReplicaSets {
		own := workloadName(set.Namespace, forecast.ReplicaSetKind, set.Name)
		tops[own] = own
		if kind, name := controllerOf(set); name != "" {
			tops[own] = workloadName(set.Namespace, kind, name)
		}
	}
	for _, set := range o.StatefulSets {
		own := workloadName(set.Namespace, forecast.StatefulSetKind, set.Name)
		tops[own] = own
	}
	return tops
}

func (tops topOwners) of(p *corev1.Pod) string {
	kind, name := controllerOf(p)
	own := workloadName(p.Namespace, kind, name)
	return cmp.Or(tops[own], own)
}

// miscounted has the workloads whose Ready pods are not those that their controllers report, or whose controller is missing.
func miscounted(o forecast.Objects) map[string]bool {
	tops, ready, found := topOwnersOf(o), map[string]int32{}, map[string]bool{}
	for _, p := range o.Pods {
		kind, name := controllerOf(p)
		own := workloadName(p.Namespace, kind, name)
		_, isReady := workloads.ReadySince(p)
		switch top := tops[own]; {
		case kind != forecast.ReplicaSetKind && kind != forecast.StatefulSetKind:
		case top == "" && serves(p):
			found[own] = true
		// Only a StatefulSet still counts a pod that is being deleted.
		case serves(p) || isReady && kind == forecast.StatefulSetKind:
			if ready[own]++; top != own {
				ready[top]++
			}
		}
	}
	// A status lags its pods, so there may be more Ready than it says, up to the number that is wanted.
	compare := func(own string, wanted *int32, reported int32) {
		if ready[own] < reported || ready[own] > max(reported, *cmp.Or(wanted, new(int32(1)))) {
			found[tops[own]] = true
		}
	}
	for _, set := range o.ReplicaSets {
		compare(workloadName(set.Namespace, forecast.ReplicaSetKind, set.Name), set.Spec.Replicas, set.Status.ReadyReplicas)
	}
	for _, set := range o.StatefulSets {
		compare(workloadName(set.Namespace, forecast.StatefulSetKind, set.Name), set.Spec.Replicas, set.Status.ReadyReplicas)
	}
	for _, d := range o.Deployments {
		if own := workloadName(d.Namespace, forecast.DeploymentKind, d.Name); ready[own] < d.Status.ReadyReplicas {
			found[own] = true
		}
	}
	return found
}

// proven takes from an input with gaps whatever could pass for a fault only because other objects are missing.
// It assumes the best of those, so a fault that remains is real, and a good outcome proves nothing.
func proven(o forecast.Objects, everyNamespace bool) forecast.Objects {
	o.Partial = true
	tops, short, saved := topOwnersOf(o), miscounted(o), o.Pods
	namespaces, machines := namesOf(o.Namespaces), namesOf(o.VMInstances)
	o.Pods = nil
	dropped := map[*corev1.Pod]bool{}
	for _, p := range saved {
		kind, owner := controllerOf(p)
		if short[tops.of(p)] || len(short) > 0 && slices.Contains(uncountedKinds, kind) || kind == forecast.VMInstanceKind && !machines[objectName{p.Namespace, owner}] {
			dropped[p] = true
			continue
		}
		// A webhook may spare the namespace by a label.
		if !namespaces[objectName{name: p.Namespace}] {
			o.Mutating, o.Validating = nil, nil
		}
		if len(short) > 0 || !everyNamespace {
			p = withoutTies(p, len(short) > 0)
		}
		o.Pods = append(o.Pods, p)
	}

	inNamespace := map[string][]*corev1.Pod{}
	for _, p := range saved {
		inNamespace[p.Namespace] = append(inNamespace[p.Namespace], p)
	}
	o.Budgets = slices.DeleteFunc(slices.Clone(o.Budgets), func(b *policyv1.PodDisruptionBudget) bool {
		selector := placement.SelectorOf(b.Spec.Selector)
		selected := slices.DeleteFunc(slices.Clone(inNamespace[b.Namespace]), func(p *corev1.Pod) bool { return !selector.Matches(labels.Set(p.Labels)) })
		return len(selected) < int(b.Status.ExpectedPods) || slices.ContainsFunc(selected, func(p *corev1.Pod) bool { return dropped[p] })
	})

	// A driver with no object attaches its volumes, but that shows only where drivers were saved.
	if len(o.CSIDrivers) == 0 {
		for _, volume := range o.Volumes {
			if csi := volume.Spec.CSI; csi != nil {
				o.CSIDrivers = append(o.CSIDrivers,
					&storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: csi.Driver}, Spec: storagev1.CSIDriverSpec{AttachRequired: new(false)}})
			}
		}
	}
	return o
}

// withoutTies frees a pod of the rules that a missing pod might satisfy. Its spread counts only pods of its own namespace.
func withoutTies(p *corev1.Pod, spreadToo bool) *corev1.Pod {
	free := *p
	if a := p.Spec.Affinity; a != nil {
		free.Spec.Affinity = &corev1.Affinity{NodeAffinity: a.NodeAffinity, PodAntiAffinity: a.PodAntiAffinity}
	}
	if spreadToo {
		free.Spec.TopologySpreadConstraints = nil
	}
	return &free
}
