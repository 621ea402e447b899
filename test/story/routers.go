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

// Routers is the Deployment of one OpenShift ingress controller. Its pods go only to nodes of its own.
type Routers struct {
	*Site
	Controller string
	// Nodes are made by AddRouters.
	Nodes []string
}

// RouterOptions describes the Deployment.
type RouterOptions struct {
	// Placement is how many pods each node starts with.
	Placement []int
	// PodSpec is more fields of the pod, as one line of YAML: `a: b, c: d`.
	PodSpec string
}

const routerDeployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: router-%[1]s, namespace: openshift-ingress}
spec:
  replicas: 0
  selector: {matchLabels: {%[2]s: %[1]s}}
  template:
    metadata: {labels: {%[2]s: %[1]s}}
    spec: {nodeSelector: {routers: %[1]s}, containers: [{name: router, image: router, resources: {requests: {cpu: 500m}}}], %[3]s}
`

// AddRouters brings the nodes up one by one, so that the real scheduler has no choice but the placement asked for.
// The cluster needs its scheduler, its controllers and a kubelet.
func (s *Site) AddRouters(controller string, options RouterOptions) *Routers {
	r := &Routers{Site: s, Controller: controller}
	routers := workloads.OpenShiftRouters()
	s.Cluster.AddNamespace(routers.Namespace)
	s.Cluster.Apply(fmt.Sprintf(routerDeployment, controller, routers.GroupLabel, options.PodSpec))
	replicas := 0
	for i, pods := range options.Placement {
		node := fmt.Sprintf("%s-%d", controller, i)
		s.Cluster.AddNode(node, stack.Worker, func(n *corev1.Node) { n.Labels["routers"] = controller })
		if r.Nodes, replicas = append(r.Nodes, node), replicas+pods; pods > 0 {
			r.Kubectl("scale", "deployment/router-"+controller, fmt.Sprint("--replicas=", replicas))
			stack.Eventually(s.t, "the routers are placed", r.Placed(options.Placement[:i+1]...))
		}
		s.Cluster.PatchNode(node, "admin", `{"spec": {"unschedulable": true}}`)
	}
	for _, node := range r.Nodes {
		s.Cluster.PatchNode(node, "admin", `{"spec": {"unschedulable": null}}`)
	}
	return r
}

// Kubectl runs kubectl in the routers' namespace.
func (r *Routers) Kubectl(args ...string) {
	r.Cluster.Kubectl(append(args, "--namespace="+workloads.OpenShiftRouters().Namespace)...)
}

func (r *Routers) selector() string {
	return workloads.OpenShiftRouters().GroupLabel + "=" + r.Controller
}

// AddDisruptionBudget lets this many pods be down at once.
func (r *Routers) AddDisruptionBudget(maxUnavailable int) {
	r.Kubectl("create", "poddisruptionbudget", r.Controller, "--selector="+r.selector(), fmt.Sprint("--max-unavailable=", maxUnavailable))
	r.Kubectl("wait", "poddisruptionbudget/"+r.Controller, "--for=jsonpath={.status.observedGeneration}=1", "--timeout="+stack.Patience.String())
}

// Pods returns the live pods, oldest first.
func (r *Routers) Pods() (workloads.Controller, error) {
	routers := workloads.OpenShiftRouters()
	pods, err := kube.List(r.t.Context(), r.Cluster.Pods(routers.Namespace), kube.Query[*corev1.Pod]{Labels: r.selector()})
	return routers.Controllers(pods)[r.Controller], err
}

// Placed holds when each of the first nodes has this many Ready pods, and there are no others.
func (r *Routers) Placed(want ...int) stack.Check {
	return func() error {
		pods, err := r.Pods()
		got, counted := make([]int, len(want)), 0
		for _, pod := range pods {
			if at := slices.Index(r.Nodes[:len(want)], pod.Spec.NodeName); at >= 0 && serving(pod) {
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
func (r *Routers) Evicted() []string {
	var names []string
	for _, e := range r.Cluster.Audit() {
		if e.ObjectRef.Subresource == "eviction" && e.Succeeded() && strings.HasPrefix(e.ObjectRef.Name, "router-"+r.Controller+"-") {
			names = append(names, e.ObjectRef.Name)
		}
	}
	return names
}

// WatchReady sees every change to the pods. The function that it returns gives the fewest that were Ready at once.
func (r *Routers) WatchReady() (fewest func() int) {
	ctx, cancel := context.WithCancel(r.t.Context())
	pods := r.Cluster.Pods(workloads.OpenShiftRouters().Namespace)
	list, err := pods.List(ctx, metav1.ListOptions{LabelSelector: r.selector()})
	stack.Must(r.t, err)
	start, ready := list.(*corev1.PodList), map[types.UID]bool{}
	for i := range start.Items {
		ready[start.Items[i].UID] = serving(&start.Items[i])
	}
	count := func() int {
		maps.DeleteFunc(ready, func(_ types.UID, is bool) bool { return !is })
		return len(ready)
	}
	changes, err := pods.Watch(ctx, metav1.ListOptions{LabelSelector: r.selector(), ResourceVersion: start.ResourceVersion})
	stack.Must(r.t, err)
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

// RoutersColocated spreads two routers that share a node. The site needs a cluster with its scheduler,
// its controllers, an audit log, and a kubelet whose pods count as Ready for long enough at once.
func RoutersColocated(s *Site) (remediator *stack.Server) {
	s.Say("Two router pods start while only one node is up. Then the second node comes.")
	r := s.AddRouters("default", RouterOptions{Placement: []int{2, 0}})
	r.AddDisruptionBudget(1)
	before, err := r.Pods()
	stack.Must(s.t, err)
	fewestReady := r.WatchReady()
	s.StartExporter()
	s.Await("ingress is Degraded, and OutriggerRouterPodsColocated fires",
		s.True("ingress", "Degraded", "RoutersColocated"), s.Firing("OutriggerRouterPodsColocated", `node="default-0"`))

	s.Say("A remediator starts with --act=evict-duplicate.")
	remediator = s.StartRemediator(stack.RemediatorOptions{Act: []string{"evict-duplicate"}})
	s.Await("each node has one router, and the alert has cleared",
		r.Placed(1, 1), Decided("Spread", 1, remediator), s.False("ingress", "Degraded", AsExpected), s.Silent("OutriggerRouterPodsColocated"))
	if evicted, fewest := r.Evicted(), fewestReady(); !slices.Equal(evicted, []string{before[0].Name}) || fewest < 1 {
		s.t.Fatalf("evicted %v, and at one time %d routers were Ready; want only %s, and at least 1", evicted, fewest, before[0].Name)
	}
	s.Say("  -> the audit log has one eviction, of the older pod %s, and a router was Ready throughout", before[0].Name)
	return remediator
}
