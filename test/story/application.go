package story

import (
	"fmt"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
)

// WorkloadColocated is the alert for an application's duplicates.
const WorkloadColocated = "OutriggerWorkloadPodsColocated"

// Application describes a Deployment of two pods.
type Application struct {
	Namespace, Name string
	// Spread is the value of its annotation.
	Spread bool
	// Limits is its container's, as in `cpu: 1`.
	Limits string
}

const applicationDeployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[2]s, namespace: %[1]s, annotations: {outrigger.local/spread: "%[3]t"}}
spec:
  replicas: 2
  selector: {matchLabels: {app: %[2]s}}
  template:
    metadata: {labels: {app: %[2]s}}
    spec: {containers: [{name: main, image: main, resources: {limits: {%[4]s}}}]}
`

// AddApplication starts both pods on the first of the nodes, which must be all that would take one.
// The cluster needs its scheduler, its controllers and a kubelet.
func (s *Site) AddApplication(a Application, nodes ...string) *Deployment {
	d := &Deployment{Site: s, Name: a.Name, Group: a.Name, Nodes: nodes, pods: workloads.Routers{Namespace: a.Namespace, GroupLabel: "app"}}
	s.Cluster.AddNamespace(a.Namespace)
	s.Cluster.Kubectl(append([]string{"cordon"}, nodes[1:]...)...)
	s.Cluster.Apply(fmt.Sprintf(applicationDeployment, a.Namespace, a.Name, a.Spread, a.Limits))
	stack.Eventually(s.t, "both pods are on the first node", d.Placed(2))
	s.Cluster.Kubectl(append([]string{"uncordon"}, nodes[1:]...)...)
	return d
}

// Workload is its name in labels.
func (d *Deployment) Workload() string { return d.pods.Namespace + "/Deployment/" + d.Name }

// SpreadAfterReboot is the usual morning of a two-node site. It needs a cluster such as [RoutersColocated] does, with no nodes.
func SpreadAfterReboot(s *Site) {
	nodes := []string{stack.Master0, stack.Master1}
	for _, node := range nodes {
		s.Cluster.AddNode(node, stack.ControlPlane)
	}
	s.Say("Two nodes run two applications, till and stock. Only till has the annotation %s.", workloads.SpreadAnnotation)
	stock := s.AddApplication(Application{Namespace: "store", Name: "stock"}, nodes...)
	till := s.AddApplication(Application{Namespace: "store", Name: "till", Spread: true}, nodes...)
	pods, err := till.Pods()
	stack.Must(s.t, err)
	till.Kubectl("delete", "pod", pods[0].Name)
	s.Await("till has a pod on each node", till.Placed(1, 1))
	s.StartExporter()

	s.Say("%s is drained, and reboots.", stack.Master1)
	s.Cluster.Kubectl("cordon", stack.Master1)
	till.Kubectl("delete", "pods", "--field-selector=spec.nodeName="+stack.Master1)
	s.Cluster.SetNodeReady(stack.Master1, false)
	s.Await("both of till's pods run on "+stack.Master0+", and there is no alert, since they have nowhere else to go",
		till.Placed(2, 0), s.Prometheus.Has(s.Series("outrigger_workload_duplicate_movable", `node="`+stack.Master0+`"`)+" == 0"), s.Silent(WorkloadColocated))

	s.Say("%s comes back, and Kubernetes leaves every pod where it is.", stack.Master1)
	s.Cluster.SetNodeReady(stack.Master1, true)
	s.Cluster.Kubectl("uncordon", stack.Master1)
	s.Await(WorkloadColocated+" fires for till alone",
		s.Firing(WorkloadColocated, `workload="`+till.Workload()+`"`), s.Silent(WorkloadColocated, `workload="`+stock.Workload()+`"`))
	till.spreadBy(WorkloadColocated, stock.Placed(2, 0))
}
