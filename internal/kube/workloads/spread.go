package workloads

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SpreadAnnotation asks that a Deployment, or each in a namespace, be watched for duplicates, which may then be evicted.
const SpreadAnnotation = "outrigger.local/spread"

// AsksToBeSpread lets a Deployment overrule its namespace, which may be nil.
func AsksToBeSpread(deployment *appsv1.Deployment, namespace *corev1.Namespace) bool {
	answer, own := deployment.Annotations[SpreadAnnotation]
	if !own {
		answer = cmp.Or(namespace, &corev1.Namespace{}).Annotations[SpreadAnnotation]
	}
	return answer == "true"
}

// PodsOf picks a Deployment's live pods by their owners, since another workload's may match its selector.
func PodsOf(deployment *appsv1.Deployment, sets []*appsv1.ReplicaSet, pods []*corev1.Pod) Controller {
	sets = slices.DeleteFunc(slices.Clone(sets), func(set *appsv1.ReplicaSet) bool {
		return !metav1.IsControlledBy(set, deployment) || set.DeletionTimestamp != nil
	})
	return liveOldestFirst(slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool {
		return !slices.ContainsFunc(sets, func(set *appsv1.ReplicaSet) bool { return metav1.IsControlledBy(pod, set) })
	}))
}
