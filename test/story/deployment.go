package story

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
)

// Deployment is that of an ingress controller or of an application.
type Deployment struct {
	*Site
	// Group is the value of the label that its pods share: the ingress controller's name, or the application's.
	Name, Group string
	Nodes       []string

	pods workloads.Routers
}

// Kubectl runs kubectl in its namespace.
func (d *Deployment) Kubectl(args ...string) {
	d.Cluster.Kubectl(append(args, "--namespace="+d.pods.Namespace)...)
}

func (d *Deployment) selector() string {
	return d.pods.GroupLabel + "=" + d.Group
}

// AddDisruptionBudget lets this many pods be down at once.
func (d *Deployment) AddDisruptionBudget(maxUnavailable int) {
	d.Kubectl("create", "poddisruptionbudget", d.Group, "--selector="+d.selector(), fmt.Sprint("--max-unavailable=", maxUnavailable))
	d.Kubectl("wait", "poddisruptionbudget/"+d.Group, "--for=jsonpath={.status.observedGeneration}=1", "--timeout="+stack.Patience.String())
}

// Pods returns the live pods, oldest first.
func (d *Deployment) Pods() (workloads.Controller, error) {
	pods, err := kube.List(d.t.Context(), d.Cluster.Pods(d.pods.Namespace), kube.Query[*corev1.Pod]{Labels: d.selector()})
	return d.pods.Controllers(pods)[d.Group], err
}

// Placed holds when each of the first nodes has this many Ready pods, and there are no others.
func (d *Deployment) Placed(want ...int) stack.Check {
	return func() error {
		pods, err := d.Pods()
		got, counted := make([]int, len(want)), 0
		for _, pod := range pods {
			if at := slices.Index(d.Nodes[:len(want)], pod.Spec.NodeName); at >= 0 && serving(pod) {
				got[at]++
				counted++
			}
		}
		if err == nil && (!slices.Equal(got, want) || counted != len(pods)) {
			err = fmt.Errorf("of %d pods the nodes have %v Ready, want %v", len(pods), got, want)
		}
		return err
	}
}

func serving(pod *corev1.Pod) bool {
	_, ready := workloads.ReadySince(pod)
	return ready && pod.DeletionTimestamp == nil
}

// Evicted returns the pods that the API server has agreed to evict. The cluster needs its audit log.
func (d *Deployment) Evicted() []string {
	var names []string
	for _, e := range d.Cluster.Audit() {
		if e.ObjectRef.Subresource == "eviction" && e.Succeeded() && strings.HasPrefix(e.ObjectRef.Name, d.Name+"-") {
			names = append(names, e.ObjectRef.Name)
		}
	}
	return names
}

// WatchReady sees every change to the pods. The function that it returns gives the fewest that were Ready at once.
func (d *Deployment) WatchReady() (fewest func() int) {
	ctx, cancel := context.WithCancel(d.t.Context())
	pods := d.Cluster.Pods(d.pods.Namespace)
	list, err := pods.List(ctx, metav1.ListOptions{LabelSelector: d.selector()})
	stack.Must(d.t, err)
	start, ready := list.(*corev1.PodList), map[types.UID]bool{}
	for i := range start.Items {
		ready[start.Items[i].UID] = serving(&start.Items[i])
	}
	count := func() int {
		maps.DeleteFunc(ready, func(_ types.UID, is bool) bool { return !is })
		return len(ready)
	}
	changes, err := pods.Watch(ctx, metav1.ListOptions{LabelSelector: d.selector(), ResourceVersion: start.ResourceVersion})
	stack.Must(d.t, err)
	least := count()
	var watching sync.WaitGroup
	watching.Go(func() {
		for change := range changes.ResultChan() {
			if pod, ok := change.Object.(*corev1.Pod); ok {
				ready[pod.UID] = serving(pod) && change.Type != watch.Deleted
				least = min(least, count())
			}
		}
		if ctx.Err() == nil {
			least = -1 // The watch broke, so nothing is known.
		}
	})
	return func() int {
		cancel()
		watching.Wait()
		return least
	}
}

// Crowd has an admin drain its pods from the second of two nodes, and returns when both are on the first.
func (d *Deployment) Crowd() {
	d.Cluster.Kubectl("cordon", d.Nodes[1])
	d.Kubectl("delete", "pods", "--selector="+d.selector(), "--field-selector=spec.nodeName="+d.Nodes[1], "--wait=false")
	stack.Eventually(d.t, "the pods share a node", func() error {
		pods, err := d.Pods()
		if err == nil && len(pods.ByNode()[d.Nodes[0]]) != 2 {
			err = d.Placed(2, 0)()
		}
		return err
	})
	d.Cluster.Kubectl("uncordon", d.Nodes[1])
}

// spreadBy starts a remediator, and requires that it spreads two pods on the first node by one eviction, with no outage.
func (d *Deployment) spreadBy(alert string, cleared ...stack.Check) (remediator *stack.Server) {
	before, err := d.Pods()
	stack.Must(d.t, err)
	fewestReady := d.WatchReady()
	d.Say("A remediator starts with --act=evict-duplicate.")
	remediator = d.StartRemediator(stack.RemediatorOptions{Act: []string{"evict-duplicate"}})
	d.Await("each node has one pod, and the alert has cleared", append(cleared, d.Placed(1, 1), Decided("Spread", 1, remediator), d.Silent(alert))...)
	if evicted, fewest := d.Evicted(), fewestReady(); !slices.Equal(evicted, []string{before[0].Name}) || fewest < 1 {
		d.t.Fatalf("evicted %v, and at one time %d pods were Ready; want only %s, and at least 1", evicted, fewest, before[0].Name)
	}
	d.Say("  -> the audit log has one eviction, of the older pod %s, and a pod was Ready throughout", before[0].Name)
	return remediator
}
