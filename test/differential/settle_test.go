package differential

import (
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/workloadtest"
)

const probeNamespace, probeName = metav1.NamespaceDefault, "probe"

// settleForGood also has the scheduler try each waiting pod again, as it would within five minutes. Not every change wakes one.
func (k kubelets) settleForGood() {
	k.t.Helper()
	for before := []corev1.Pod(nil); ; {
		k.settle()
		now := k.workloadPods()
		if slices.EqualFunc(before, now, func(a, b corev1.Pod) bool { return a.UID == b.UID && a.Spec.NodeName == b.Spec.NodeName }) {
			return
		}
		before = now
		k.scheduler.Kill()
		k.scheduler.Start()
	}
}

// settle runs the kubelets until nothing more will happen soon: every queue is empty, and no pod has changed since before that was asked.
func (k kubelets) settle() {
	k.t.Helper()
	stack.Eventually(k.t, "the clusters are at rest", func() error {
		all, before := k.nodes(), k.workloadPods()
		k.observe(before)
		if err := errors.Join(k.step(all, before), dueOnNodes(all, before)); err != nil {
			return err
		}
		k.retryRefused()
		k.probe()
		if err := k.idle(before); err != nil {
			return err
		}
		if !slices.EqualFunc(before, k.workloadPods(), func(a, b corev1.Pod) bool { return a.ResourceVersion == b.ResourceVersion }) {
			return errors.New("some pods have changed")
		}
		return nil
	})
}

func (p *plane) workloadPods() []corev1.Pod {
	return slices.DeleteFunc(p.pods(""), func(pod corev1.Pod) bool { return pod.Namespace == probeNamespace })
}

func tainted(node *corev1.Node, key string, effect corev1.TaintEffect) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == key && t.Effect == effect })
}

// dueOnNodes is what the controllers do by their timers, which no queue shows.
func dueOnNodes(all map[string]*corev1.Node, pods []corev1.Pod) error {
	for _, node := range all {
		if tainted(node, corev1.TaintNodeNotReady, corev1.TaintEffectNoSchedule) || node.Spec.Unschedulable != tainted(node, corev1.TaintNodeUnschedulable, corev1.TaintEffectNoSchedule) ||
			nodes.NodeReady(node) == tainted(node, corev1.TaintNodeUnreachable, corev1.TaintEffectNoExecute) {
			return fmt.Errorf("%s has the taints %v", node.Name, node.Spec.Taints)
		}
	}
	for _, pod := range pods {
		node := all[pod.Spec.NodeName]
		switch {
		case node == nil || nodes.NodeReady(node):
		case pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Spec.Tolerations, func(t corev1.Toleration) bool {
			return t.Key == corev1.TaintNodeUnreachable && t.TolerationSeconds != nil
		}):
			return fmt.Errorf("%s/%s is to be evicted", pod.Namespace, pod.Name)
		case pod.DeletionTimestamp != nil && tainted(node, corev1.TaintNodeOutOfService, corev1.TaintEffectNoExecute):
			return fmt.Errorf("%s/%s is to be collected", pod.Namespace, pod.Name)
		}
	}
	return nil
}

// retryRefused ends the back-off of each controller that lacks a pod, since a webhook that refused it may be back.
func (p *plane) retryRefused() {
	touch := fmt.Sprintf(`{"metadata": {"annotations": {"probe": "%d"}}}`, p.probes)
	for _, set := range get[appsv1.ReplicaSetList](p, collection(appsv1.GroupName, "", "replicasets")).Items {
		if set.Status.Replicas < *set.Spec.Replicas {
			p.patch(collection(appsv1.GroupName, set.Namespace, "replicasets/"+set.Name), touch)
		}
	}
	for _, set := range get[appsv1.StatefulSetList](p, collection(appsv1.GroupName, "", "statefulsets")).Items {
		if set.Status.ReadyReplicas < *set.Spec.Replicas {
			p.patch(collection(appsv1.GroupName, set.Namespace, "statefulsets/"+set.Name), touch)
		}
	}
}

// probe returns when the scheduler and the controller manager have both answered a new pod, and so have seen all before it.
func (p *plane) probe() {
	p.probes++
	c := workloadtest.New(probeNamespace)
	c.Pod(fmt.Sprint(probeName, p.probes), workloadtest.Unscheduled, workloadtest.Labelled(workloadtest.AppLabel+"="+probeName), workloadtest.Selects("no=node"))
	create(p, "", "pods", c.Pods...)
	stack.Eventually(p.t, "the probe is answered", func() error {
		if counted := get[policyv1.PodDisruptionBudget](p, collection(policyv1.GroupName, probeNamespace, "poddisruptionbudgets/"+probeName)).Status.ExpectedPods; int(counted) != p.probes {
			return fmt.Errorf("the controller manager has counted %d of %d", counted, p.probes)
		}
		if len(get[corev1.Pod](p, collection("", probeNamespace, "pods/"+c.Pods[0].Name)).Status.Conditions) == 0 {
			return errors.New("the scheduler has not tried it")
		}
		return nil
	})
}

func (p *plane) idle(pods []corev1.Pod) error {
	scheduler, schedulerErr := p.scheduler.Metrics()
	controllers, controllersErr := p.controllers.Metrics()
	stack.Must(p.t, errors.Join(schedulerErr, controllersErr))
	unbound := p.probes + len(slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool { return pod.Spec.NodeName != "" }))
	if refused := scheduler.Sum(`scheduler_pending_pods{queue="unschedulable"}`) + scheduler.Sum(`scheduler_pending_pods{queue="gated"}`); int(refused) != unbound {
		return fmt.Errorf("the scheduler has given up on %v of %d pods", refused, unbound)
	}
	if queued := controllers.Sum("workqueue_adds_total{") - controllers.Sum("workqueue_work_duration_seconds_count{"); queued != 0 {
		return fmt.Errorf("the controllers have %v tasks", queued)
	}
	return nil
}
