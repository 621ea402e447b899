// Package workloads judges pods and where they can run.
package workloads

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// ReadyFor is how long a pod must have been Ready to count towards a duplicate.
	ReadyFor = 30 * time.Second
	// RolloutFor is how long pods of different generations may share a node.
	RolloutFor = 10 * time.Minute

	openshiftControllerLabel = "ingresscontroller.operator.openshift.io/deployment-ingresscontroller"
	openshiftHashLabel       = "ingresscontroller.operator.openshift.io/hash"
)

// Routers says which pods are routers, and which of them belong together.
type Routers struct {
	Namespace  string
	Selector   string
	GroupLabel string
}

// OpenShiftRouters finds the pods of every OpenShift ingress controller.
func OpenShiftRouters() Routers {
	return Routers{Namespace: "openshift-ingress", GroupLabel: openshiftControllerLabel}
}

// LabelSelector matches the router pods in the namespace.
func (r Routers) LabelSelector() string {
	if r.Selector == "" {
		return r.GroupLabel
	}
	return r.Selector + "," + r.GroupLabel
}

// Include reports whether a pod has the namespace and the label of a router.
func (r Routers) Include(pod *corev1.Pod) bool {
	return pod.Namespace == r.Namespace && pod.Labels[r.GroupLabel] != ""
}

// Controller is the live pods of one ingress controller or Deployment, oldest first. Some may not be scheduled yet.
type Controller []*corev1.Pod

// Controllers groups the pods that LabelSelector matched.
func (r Routers) Controllers(pods []*corev1.Pod) map[string]Controller {
	controllers := map[string]Controller{}
	for _, pod := range pods {
		if name := pod.Labels[r.GroupLabel]; name != "" {
			controllers[name] = append(controllers[name], pod)
		}
	}
	for name, all := range controllers {
		controllers[name] = liveOldestFirst(all)
	}
	return controllers
}

func liveOldestFirst(pods []*corev1.Pod) Controller {
	pods = slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil || PodFinished(pod) })
	slices.SortFunc(pods, func(a, b *corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), strings.Compare(a.Name, b.Name))
	})
	return pods
}

// ByNode splits the scheduled pods by node.
func (c Controller) ByNode() map[string]Controller {
	nodes := map[string]Controller{}
	for _, pod := range c {
		if pod.Spec.NodeName != "" {
			nodes[pod.Spec.NodeName] = append(nodes[pod.Spec.NodeName], pod)
		}
	}
	return nodes
}

// Duplicates takes the pods of one node. It returns how many are too many, and the oldest pod that counts.
func (c Controller) Duplicates(now time.Time) (surplus int, oldest *corev1.Pod) {
	generations := map[string]int{}
	longStanding := 0
	for _, pod := range c {
		since, ready := ReadySince(pod)
		if !ready || now.Sub(since) < ReadyFor {
			continue
		}
		oldest = cmp.Or(oldest, pod)
		generations[generation(pod)]++
		if now.Sub(since) >= RolloutFor {
			longStanding++
		}
	}
	return slices.Max(slices.AppendSeq([]int{1, longStanding}, maps.Values(generations))) - 1, oldest
}

func generation(pod *corev1.Pod) string {
	return cmp.Or(pod.Labels[openshiftHashLabel], pod.Labels["pod-template-hash"])
}

// PodFinished reports whether the pod has ended for good.
func PodFinished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// UnreadySince returns since when a pod that is not Ready has been so.
func UnreadySince(pod *corev1.Pod) time.Time {
	if c := readyCondition(pod); c != nil {
		return c.LastTransitionTime.Time
	}
	return pod.CreationTimestamp.Time
}

// ReadySince returns when the pod became Ready, if it is.
func ReadySince(pod *corev1.Pod) (since time.Time, ready bool) {
	if c := readyCondition(pod); c != nil && c.Status == corev1.ConditionTrue {
		return c.LastTransitionTime.Time, true
	}
	return time.Time{}, false
}

func readyCondition(pod *corev1.Pod) *corev1.PodCondition {
	if i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady }); i >= 0 {
		return &pod.Status.Conditions[i]
	}
	return nil
}

// TrimPod drops all that the router functions do not read.
func TrimPod(pod *corev1.Pod) {
	var conditions []corev1.PodCondition
	if c := readyCondition(pod); c != nil {
		conditions = []corev1.PodCondition{{Type: c.Type, Status: c.Status, LastTransitionTime: c.LastTransitionTime}}
	}
	*pod = corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: pod.Name, Namespace: pod.Namespace, UID: pod.UID, ResourceVersion: pod.ResourceVersion, Labels: pod.Labels,
			CreationTimestamp: pod.CreationTimestamp, DeletionTimestamp: pod.DeletionTimestamp,
		},
		Spec: corev1.PodSpec{
			NodeName: pod.Spec.NodeName, NodeSelector: pod.Spec.NodeSelector, Affinity: pod.Spec.Affinity, Tolerations: pod.Spec.Tolerations,
			TopologySpreadConstraints: pod.Spec.TopologySpreadConstraints,
		},
		Status: corev1.PodStatus{Phase: pod.Status.Phase, Conditions: conditions},
	}
}
