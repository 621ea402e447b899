package bench

import (
	"crypto/sha256"
	"fmt"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
)

const clusterOperators = 33

// populate makes an OpenShift cluster at rest: Ready nodes in their pools, healthy operators, and routers on a node each.
func populate(b *testing.B, c *stack.Cluster, topology nodes.Topology, nodeCount, routers int) {
	c.SetTopology(topology)
	pools := c.MachineConfig()
	controlPlane, _ := topology.ExpectedNodes()
	writeEach(b, nodeCount, func(i int) error {
		_, err := c.Nodes.Create(b.Context(), realisticNode(i, i < controlPlane), metav1.CreateOptions{FieldManager: "kubelet"})
		return err
	})
	pools.Sync()
	for i := range clusterOperators {
		c.SetOperator(fmt.Sprint("operator-", i))
	}

	namespace := workloads.OpenShiftRouters().Namespace
	c.AddNamespace(namespace)
	for i := range routers {
		pod, err := c.Pods(namespace).Create(b.Context(), routerPod(i, nodeName(nodeCount-1-i)), metav1.CreateOptions{})
		stack.Must(b, err)
		pod.Status.Phase, pod.Status.PodIP = corev1.PodRunning, fmt.Sprintf("10.128.%d.7", i)
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: lastWeek}}
		stack.Must(b, c.REST.Put().Namespace(namespace).Resource("pods").Name(pod.Name).SubResource("status").Body(pod).Do(b.Context()).Error())
	}
}

// writeEach makes this many writes, a few at a time.
func writeEach(b *testing.B, count int, write func(i int) error) {
	const writers = 4
	var writing sync.WaitGroup
	for writer := range writers {
		writing.Go(func() {
			for i := writer; i < count && !b.Failed(); i += writers {
				if err := write(i); err != nil {
					b.Error(err)
				}
			}
		})
	}
	if writing.Wait(); b.Failed() {
		b.FailNow()
	}
}

// untainted keeps the API server from tainting new nodes, since no controller runs to lift the taint.
const untainted = "--disable-admission-plugins=TaintNodesByCondition"

var lastWeek = metav1.NewTime(time.Now().AddDate(0, 0, -7))

func nodeName(i int) string { return fmt.Sprintf("node-%04d.site.example.com", i) }

func digest(kind string, i int) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, kind, i)))
}

// realisticNode has the labels, annotations and status of an OpenShift node, with the 50 images that a kubelet reports.
func realisticNode(i int, controlPlane bool) *corev1.Node {
	name, address, zone := nodeName(i), fmt.Sprintf("10.0.%d.%d", i/250, i%250+1), fmt.Sprintf("zone-%d", i%3)
	pool, role := "worker", stack.Worker
	if controlPlane {
		pool, role = "master", stack.ControlPlane
	}
	config, room := "rendered-"+pool+"-0", corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("16"), corev1.ResourceMemory: resource.MustParse("65838120Ki"),
		corev1.ResourcePods: resource.MustParse("250"), corev1.ResourceEphemeralStorage: resource.MustParse("125238252Ki"),
		"hugepages-1Gi": resource.MustParse("0"), "hugepages-2Mi": resource.MustParse("0"),
	}
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name: name,
			Labels: map[string]string{
				corev1.LabelHostname: name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64",
				"beta.kubernetes.io/os": "linux", "beta.kubernetes.io/arch": "amd64", "node.openshift.io/os_id": "rhcos",
				corev1.LabelInstanceTypeStable: "large", corev1.LabelInstanceType: "large",
				corev1.LabelTopologyRegion: "region-1", corev1.LabelTopologyZone: zone,
				corev1.LabelFailureDomainBetaRegion: "region-1", corev1.LabelFailureDomainBetaZone: zone,
			},
			Annotations: map[string]string{
				stack.MachineConfigPrefix + "currentConfig": config, stack.MachineConfigPrefix + "desiredConfig": config,
				stack.MachineConfigPrefix + "desiredDrain": "uncordon-" + config, stack.MachineConfigPrefix + "lastAppliedDrain": "uncordon-" + config,
				stack.MachineConfigPrefix + "state": "Done", stack.MachineConfigPrefix + "reason": "",
				"machine.openshift.io/machine":                           "openshift-machine-api/" + name,
				"k8s.ovn.org/host-cidrs":                                 `["` + address + `/16"]`,
				"k8s.ovn.org/node-chassis-id":                            digest("chassis", i)[:36],
				"k8s.ovn.org/node-subnets":                               fmt.Sprintf(`{"default":["10.%d.%d.0/24"]}`, 128+i/256, i%256),
				"volumes.kubernetes.io/controller-managed-attach-detach": "true",
			},
		},
		Spec: corev1.NodeSpec{ProviderID: "baremetalhost:///openshift-machine-api/" + name},
		Status: corev1.NodeStatus{
			Capacity: room, Allocatable: room,
			Addresses: []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address}, {Type: corev1.NodeHostName, Address: name}},
			NodeInfo: corev1.NodeSystemInfo{
				MachineID: digest("machine", i)[:32], SystemUUID: digest("system", i)[:36], BootID: digest("boot", i)[:36],
				KernelVersion: "5.14.0-570.el9.x86_64", OSImage: "Red Hat Enterprise Linux CoreOS 9.6", ContainerRuntimeVersion: "cri-o://1.34.1",
				KubeletVersion: "v1.34.3", OperatingSystem: "linux", Architecture: "amd64",
			},
		},
	}
	role(node)
	for _, kind := range []corev1.NodeConditionType{corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure, corev1.NodeReady} {
		condition := corev1.NodeCondition{
			Type: kind, Status: corev1.ConditionFalse, LastHeartbeatTime: metav1.Now(), LastTransitionTime: lastWeek,
			Reason: "KubeletHasNo" + string(kind), Message: "kubelet has no " + string(kind),
		}
		if kind == corev1.NodeReady {
			condition.Status, condition.Reason, condition.Message = corev1.ConditionTrue, "KubeletReady", "kubelet is posting ready status"
		}
		node.Status.Conditions = append(node.Status.Conditions, condition)
	}
	for image := range 50 {
		const repository = "registry.example.com/openshift-release/components"
		node.Status.Images = append(node.Status.Images, corev1.ContainerImage{
			Names:     []string{repository + "@sha256:" + digest("image", image), repository + ":" + digest("tag", image)[:24]},
			SizeBytes: int64(900-10*image) << 20,
		})
	}
	return node
}

// routerPod belongs to one of ten ingress controllers.
func routerPod(i int, node string) *corev1.Pod {
	controller := fmt.Sprintf("shard-%d", i%10)
	container := corev1.Container{Name: "router", Image: "registry.example.com/router@sha256:" + digest("router", 0)}
	for variable := range 25 {
		container.Env = append(container.Env, corev1.EnvVar{Name: fmt.Sprintf("ROUTER_SETTING_%d", variable), Value: digest("setting", variable)[:24]})
	}
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name:   fmt.Sprintf("router-%s-%s", controller, digest("pod", i)[:5]),
			Labels: map[string]string{workloads.OpenShiftRouters().GroupLabel: controller, "pod-template-hash": digest("template", i%10)[:10]},
		},
		Spec: corev1.PodSpec{NodeName: node, NodeSelector: map[string]string{corev1.LabelOSStable: "linux"}, Containers: []corev1.Container{container}},
	}
}
