package differential

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/workloadtest"
)

const schedulerConfig = `
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
podMaxBackoffSeconds: 1
clientConnection: {kubeconfig: %q, qps: 5000, burst: 5000}
`

// plane is a control plane, and the stand-ins around it.
type plane struct {
	*stack.Cluster
	t                      *testing.T
	scheduler, controllers stack.Component
	webhooks               *httptest.Server
	probes                 int
	// observe sees the pods each time that the kubelets do.
	observe func([]corev1.Pod)
}

func startPlane(t *testing.T) *plane {
	p := &plane{t: t, observe: func([]corev1.Pod) {}, Cluster: stack.StartCluster(t, stack.ClusterOptions{
		APIServerArgs: []string{"--default-unreachable-toleration-seconds=0", "--disable-admission-plugins=ServiceAccount,StorageObjectInUseProtection", "--enable-priority-and-fairness=false"},
	})}
	p.controllers = p.StartComponent("kube-controller-manager",
		"--controllers=deployment,replicaset,statefulset,daemonset,job,disruption,nodelifecycle,taint-eviction-controller,podgc,attachdetach",
		// No node is declared dead but by the test, and any number may be at once.
		"--node-monitor-grace-period=24h", "--node-startup-grace-period=24h", "--node-monitor-period=500ms", "--node-eviction-rate=1000", "--unhealthy-zone-threshold=1")
	p.scheduler = p.StartComponent("kube-scheduler",
		"--config="+stack.WriteFile(t, stack.Dir(t, "scheduler"), "config.yaml", fmt.Sprintf(schedulerConfig, p.UserKubeconfig("kube-scheduler", stack.Admins))))
	p.webhooks = httptest.NewTLSServer(p.webhookHandler())
	t.Cleanup(p.webhooks.Close)
	for _, value := range workloadtest.Priorities() {
		for _, policy := range []corev1.PreemptionPolicy{corev1.PreemptLowerPriority, corev1.PreemptNever} {
			create(p, "scheduling.k8s.io", "priorityclasses",
				&schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: workloadtest.PriorityClass(value, policy)}, Value: value, PreemptionPolicy: &policy})
		}
	}
	drivers := workloadtest.New(probeNamespace)
	drivers.Claim("block", workloadtest.BlockDriver, corev1.ReadWriteOnce)
	drivers.Claim("file", workloadtest.FileDriver, corev1.ReadWriteOnce)
	create(p, "storage.k8s.io", "csidrivers", drivers.CSIDrivers...)
	create(p, "policy", "poddisruptionbudgets", drivers.Budget(probeName, workloadtest.AppLabel+"="+probeName, "min=0"))
	return p
}

func collection(group, namespace, resource string) string {
	path := "/apis/" + group + "/v1/"
	if group == "" {
		path = "/api/v1/"
	}
	if namespace != "" {
		path += "namespaces/" + namespace + "/"
	}
	return path + resource
}

func create[T metav1.Object](p *plane, group, resource string, objects ...T) {
	p.t.Helper()
	for _, o := range objects {
		body, err := json.Marshal(o)
		stack.Must(p.t, err)
		_, err = p.REST.Post().AbsPath(collection(group, o.GetNamespace(), resource)).SetHeader("Content-Type", runtime.ContentTypeJSON).Body(body).DoRaw(p.t.Context())
		if err != nil {
			p.t.Fatalf("%v: %s", err, body)
		}
	}
}

func (p *plane) patch(path, patch string) {
	p.t.Helper()
	_, err := p.REST.Patch(types.MergePatchType).AbsPath(path).Body([]byte(patch)).DoRaw(p.t.Context())
	stack.Must(p.t, err)
}

func get[T any](p *plane, path string) (object T) {
	p.t.Helper()
	body, err := p.REST.Get().AbsPath(path).DoRaw(p.t.Context())
	stack.Must(p.t, err)
	stack.Must(p.t, json.Unmarshal(body, &object))
	return object
}

func (p *plane) pods(namespace string) []corev1.Pod {
	p.t.Helper()
	list, err := p.Pods(namespace).List(p.t.Context(), metav1.ListOptions{})
	stack.Must(p.t, err)
	return list.(*corev1.PodList).Items
}

func (p *plane) nodes() map[string]*corev1.Node {
	p.t.Helper()
	list, err := p.Nodes.List(p.t.Context(), metav1.ListOptions{})
	stack.Must(p.t, err)
	byName, items := map[string]*corev1.Node{}, list.(*corev1.NodeList).Items
	for i := range items {
		byName[items[i].Name] = &items[i]
	}
	return byName
}

// installMachines makes a cluster's nodes and volumes.
func (p *plane) installMachines(c *workloadtest.Cluster) {
	create(p, "", "namespaces", c.Namespaces...)
	for _, node := range c.Nodes {
		node.Annotations = map[string]string{"volumes.kubernetes.io/controller-managed-attach-detach": "true"}
	}
	create(p, "", "nodes", c.Nodes...)
	create(p, "storage.k8s.io", "csinodes", c.CSINodes...)
	for i, claim := range c.Claims {
		claim.Annotations = map[string]string{"pv.kubernetes.io/bind-completed": "yes"}
		create(p, "", "persistentvolumeclaims", claim)
		path := collection("", c.Namespace, "persistentvolumeclaims/"+claim.Name)
		p.patch(path+"/status", `{"status": {"phase": "Bound"}}`)
		c.Volumes[i].Spec.ClaimRef.UID = get[corev1.PersistentVolumeClaim](p, path).UID
		create(p, "", "persistentvolumes", c.Volumes[i])
	}
}

func (p *plane) installWorkloads(c *workloadtest.Cluster) {
	create(p, "apps", "daemonsets", c.DaemonSets...)
	create(p, "apps", "deployments", c.Deployments...)
	create(p, "apps", "statefulsets", c.StatefulSets...)
	create(p, "batch", "jobs", c.Jobs...)
	create(p, "policy", "poddisruptionbudgets", c.Budgets...)
	for _, pod := range c.Pods {
		if pod.OwnerReferences == nil {
			// The API server is to add its own.
			pod.Spec.Tolerations = slices.DeleteFunc(pod.Spec.Tolerations, func(t corev1.Toleration) bool { return t.TolerationSeconds != nil })
			create(p, "", "pods", pod)
		}
	}
}

// listed is the plane's objects as the exporter would keep them. A kind is read when it is first asked for.
type listed struct {
	*plane
	snapshot.Store
	byNeed map[*snapshot.Need][]snapshot.Object
	// cluster is the one whose objects are wanted.
	cluster string
}

func (l listed) List(need *snapshot.Need) snapshot.List[snapshot.Object] {
	if need.Custom {
		return snapshot.List[snapshot.Object]{NotServed: true}
	}
	if _, read := l.byNeed[need]; !read {
		list, err := l.Needed(need, "").List(l.t.Context(), metav1.ListOptions{})
		stack.Must(l.t, err)
		l.byNeed[need] = nil
		stack.Must(l.t, meta.EachListItem(list, func(o runtime.Object) error {
			need.Trim(o.(snapshot.Object))
			l.byNeed[need] = append(l.byNeed[need], o.(snapshot.Object))
			return nil
		}))
	}
	return snapshot.List[snapshot.Object]{Whole: true, Items: slices.DeleteFunc(slices.Clone(l.byNeed[need]), func(o snapshot.Object) bool {
		if o.GetNamespace() != "" {
			return o.GetNamespace() != l.cluster
		}
		return !strings.HasPrefix(o.GetName()+"-", l.cluster+"-") && need.Kind() != "CSIDriver"
	})}
}

// objectsOf takes the webhooks as they were generated, since those in the plane have a URL on loopback in place of a Service.
func (l listed) objectsOf(c *workloadtest.Cluster) forecast.Objects {
	l.cluster = c.Namespace
	o := collectors.WorkloadObjects(snapshot.Snapshot{Store: l, Now: time.Now().Add(time.Hour)}) // every pod that will start has
	o.Validating, o.Services = c.Validating, c.Services
	return o
}
