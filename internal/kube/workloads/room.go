package workloads

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
)

// HasRoom reports whether a copy of pod fits beside the pods of node. All of them must be untrimmed.
func HasRoom(pod *corev1.Pod, node *corev1.Node, residents []*corev1.Pod) bool {
	// A terminating pod holds its resources until it is gone.
	residents = slices.DeleteFunc(slices.Clone(residents), PodFinished)
	if int64(len(residents)) >= node.Status.Allocatable.Pods().Value() {
		return false
	}
	free := node.Status.Allocatable.DeepCopy()
	for _, resident := range residents {
		for name, used := range resourcehelper.PodRequests(resident, resourcehelper.PodResourcesOptions{UseStatusResources: true}) {
			left := free[name]
			left.Sub(used)
			free[name] = left
		}
		if portsClash(pod, resident) {
			return false
		}
	}
	for name, wanted := range resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{}) {
		if !wanted.IsZero() && wanted.Cmp(free[name]) > 0 {
			return false
		}
	}
	return !repelled(pod, node, residents, Nodes{node.Name: node}) && attracted(pod, node, residents)
}

// attracted reports whether the node's own pods meet the pod's required affinity.
// A term that only a pod on a neighbouring node meets counts as unmet, which errs towards not evicting.
func attracted(pod *corev1.Pod, node *corev1.Node, residents []*corev1.Pod) bool {
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAffinity == nil {
		return true
	}
	return !slices.ContainsFunc(pod.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution, func(term corev1.PodAffinityTerm) bool {
		return !sameDomain(term, node, node) ||
			!slices.ContainsFunc(residents, func(r *corev1.Pod) bool { return inNamespaces(term, pod, r) && selects(term, r) })
	})
}

func portsClash(a, b *corev1.Pod) bool {
	anyAddress := func(p corev1.ContainerPort) bool { return p.HostIP == "" || p.HostIP == "0.0.0.0" }
	taken := hostPorts(b)
	return slices.ContainsFunc(hostPorts(a), func(want corev1.ContainerPort) bool {
		return slices.ContainsFunc(taken, func(have corev1.ContainerPort) bool {
			return want.HostPort == have.HostPort &&
				cmp.Or(want.Protocol, corev1.ProtocolTCP) == cmp.Or(have.Protocol, corev1.ProtocolTCP) &&
				(anyAddress(want) || anyAddress(have) || want.HostIP == have.HostIP)
		})
	})
}

func hostPorts(pod *corev1.Pod) []corev1.ContainerPort {
	var ports []corev1.ContainerPort
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		for _, port := range container.Ports {
			if port.HostPort != 0 {
				ports = append(ports, port)
			}
		}
	}
	return ports
}
