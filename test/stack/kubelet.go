package stack

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"

	"github.com/outrigger/outrigger/internal/kube"
)

// KubeletOptions says how pods behave. Its functions are called from other goroutines than the test's.
type KubeletOptions struct {
	// ReadyFor backdates readiness: a pod looks as if it had been Ready for this long already.
	ReadyFor time.Duration
	// Hold keeps a pod Running but not Ready for as long as it returns true. It may turn a Ready pod unready.
	Hold func(*corev1.Pod) bool
	// OnHost gets what follows `nsenter ... --` in a Job's command. [Lab.RunContainer] is one.
	OnHost Runner
	// Run, if set, gets every container of a Job, in place of OnHost and the built binaries.
	Run Runner
}

// Kubelet stands in for the kubelets of all Ready nodes. A pod that restarts always becomes Running and Ready,
// and runs nothing. Any other has its containers' commands run once, in order, with no volumes.
type Kubelet struct {
	c       *Cluster
	client  *kube.Client
	options KubeletOptions
	started map[types.UID]bool
	running sync.WaitGroup

	mu   sync.Mutex
	runs []Run
}

// StartKubelet starts the stand-in, as the user "kubelet". It outlasts restarts of the API server.
func (c *Cluster) StartKubelet(options KubeletOptions) *Kubelet {
	c.t.Helper()
	k := &Kubelet{c: c, client: c.Connect(c.UserKubeconfig("kubelet", Admins)), options: options, started: map[types.UID]bool{}}
	ctx, cancel := context.WithCancel(c.t.Context())
	var lastErr error
	k.running.Go(func() {
		for ctx.Err() == nil {
			if err := k.sync(ctx); err != nil && ctx.Err() == nil {
				lastErr = err
			}
			time.Sleep(pollInterval)
		}
	})
	c.t.Cleanup(func() {
		cancel()
		k.running.Wait()
		if c.t.Failed() {
			c.t.Logf("the kubelet's last error: %v", lastErr)
			for _, run := range k.Runs() {
				c.t.Logf("container %s of %s exited %d: %s", run.Name, run.Pod.Name, run.ExitCode, run.Output)
			}
		}
	})
	return k
}

// Runs returns the containers that have ended, oldest first.
func (k *Kubelet) Runs() []Run {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.runs)
}

func (k *Kubelet) sync(ctx context.Context) error {
	nodes, nodesErr := kube.List(ctx, k.client.Nodes, kube.Query[*corev1.Node]{})
	pods, podsErr := kube.List(ctx, k.client.Pods(metav1.NamespaceAll), kube.Query[*corev1.Pod]{})
	errs := []error{nodesErr, podsErr}
	for _, node := range nodes {
		if !taintInSync(node) {
			errs = append(errs, k.c.syncTaint(ctx, node.Name))
		}
		for _, pod := range pods {
			if pod.Spec.NodeName == node.Name && nodeReady(node) {
				errs = append(errs, k.syncPod(ctx, pod))
			}
		}
	}
	return errors.Join(errs...)
}

func (k *Kubelet) syncPod(ctx context.Context, pod *corev1.Pod) error {
	switch {
	case pod.DeletionTimestamp != nil:
		return k.finish(ctx, pod)
	case finished(pod):
		return nil
	case pod.Spec.RestartPolicy == corev1.RestartPolicyAlways:
		return k.serve(ctx, pod)
	case !k.started[pod.UID]:
		k.started[pod.UID] = true
		k.running.Go(func() { k.runToCompletion(ctx, pod) })
	}
	return nil
}

func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func (k *Kubelet) finish(ctx context.Context, pod *corev1.Pod) error {
	if !finished(pod) && pod.Spec.RestartPolicy != corev1.RestartPolicyAlways {
		// The Job controller holds a pod until it has ended.
		if err := k.setStatus(ctx, pod, corev1.PodStatus{Phase: corev1.PodFailed}); err != nil {
			return err
		}
	}
	if grace := pod.DeletionGracePeriodSeconds; grace != nil && *grace == 0 {
		return nil
	}
	return k.client.REST.Delete().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).Param("gracePeriodSeconds", "0").Do(ctx).Error()
}

func (k *Kubelet) serve(ctx context.Context, pod *corev1.Pod) error {
	ready := conditionStatus(k.options.Hold == nil || !k.options.Hold(pod))
	if slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == ready }) {
		return nil
	}
	since := metav1.NewTime(time.Now().Add(-k.options.ReadyFor))
	status := corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: ready, LastTransitionTime: since}}}
	// kubectl counts these for its column READY.
	for _, container := range pod.Spec.Containers {
		status.ContainerStatuses = append(status.ContainerStatuses, corev1.ContainerStatus{
			Name: container.Name, Ready: ready == corev1.ConditionTrue, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: since}},
		})
	}
	return k.setStatus(ctx, pod, status)
}

// report keeps trying, for a status that the next sync would not write again.
func (k *Kubelet) report(ctx context.Context, pod *corev1.Pod, status corev1.PodStatus) {
	backoff := retry.DefaultRetry
	backoff.Duration, backoff.Steps = pollInterval, int(Patience/pollInterval)
	_ = retry.OnError(backoff, func(error) bool { return ctx.Err() == nil }, func() error { return k.setStatus(ctx, pod, status) })
}

func (k *Kubelet) setStatus(ctx context.Context, pod *corev1.Pod, status corev1.PodStatus) error {
	patch := `{"metadata": {"uid": "` + string(pod.UID) + `"}, "status": ` + toJSON(k.c.t, status) + `}`
	_, err := k.client.Pods(pod.Namespace).Patch(ctx, pod.Name, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{}, "status")
	return err
}
