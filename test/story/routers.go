package story

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
)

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

// AddRouters adds an ingress controller, with nodes of its own. It brings them up one by one, so that the real scheduler
// has no choice but the placement asked for. The cluster needs its scheduler, its controllers and a kubelet.
func (s *Site) AddRouters(controller string, options RouterOptions) *Deployment {
	routers := workloads.OpenShiftRouters()
	r := &Deployment{Site: s, Name: "router-" + controller, Group: controller, pods: routers}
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

// RoutersColocated spreads two routers that share a node. The site needs a cluster with its scheduler,
// its controllers, an audit log, and a kubelet whose pods count as Ready for long enough at once.
func RoutersColocated(s *Site) (remediator *stack.Server) {
	s.Say("Two router pods start while only one node is up. Then the second node comes.")
	r := s.AddRouters("default", RouterOptions{Placement: []int{2, 0}})
	r.AddDisruptionBudget(1)
	s.StartExporter()
	const alert = "OutriggerRouterPodsColocated"
	s.Await("ingress is Degraded, and "+alert+" fires", s.True("ingress", "Degraded", "RoutersColocated"), s.Firing(alert, `node="default-0"`))
	return r.spreadBy(alert, s.False("ingress", "Degraded", AsExpected))
}
