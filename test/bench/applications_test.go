package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

const (
	csiDriver, gpu = "disk.example.com", "example.com/gpu"
	// nodeCPU is what realisticNode has, in thousandths.
	nodeCPU              = 16_000
	appsInNamespace      = 12
	revisionsOfAnApp     = 3
	daemonSets           = 4
	nodesForEachGPUNode  = 20
	appsForEachWebhook   = 400
	shareOfFinishedPods  = 0.03
	shareOfCPUInRequests = 0.7
)

var priorities = map[string]int32{"batch": -10, "": 0, "important": 1000, "system-node-critical": 2_000_001_000}

// applications makes a busy cluster at rest, with objects as large as an API server holds them. The same size gives the same cluster.
type applications struct {
	forecast.Objects
	random *rand.Rand
	// used is each node's requested CPU, and meanCPU a pod's.
	used    []int
	meanCPU int
}

func newApplications(nodeCount, podCount int) forecast.Objects {
	a := &applications{random: rand.New(rand.NewPCG(1, 2)), used: make([]int, nodeCount)}
	a.meanCPU = int(shareOfCPUInRequests * nodeCPU * float64(nodeCount) / float64(podCount-daemonSets*nodeCount))
	a.CSIDrivers = append(a.CSIDrivers, &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: csiDriver}})
	for i := range nodeCount {
		a.addNode(i)
	}
	for i := range daemonSets {
		a.addDaemonSet(a.newApp(i))
	}
	finished := int(shareOfFinishedPods * float64(podCount))
	for i := daemonSets; len(a.Pods) < podCount-finished; i++ {
		app, room := a.newApp(i), podCount-finished-len(a.Pods)
		if i%8 == 0 {
			a.addStatefulSet(app, min(room, []int{1, 3, 3}[i/8%3]))
		} else {
			a.addDeployment(app, min(room, max(nodeCount/4, 3), []int{1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5, 6, 6, 10, 30}[a.random.IntN(16)]))
		}
	}
	for i := range finished {
		app := a.newApp(i)
		app.template.Labels, app.template.Spec.RestartPolicy = map[string]string{"job-name": app.Name}, corev1.RestartPolicyNever
		pod := a.addPod(app, app.Name+"-report", a.random.IntN(nodeCount), ownedBy("batch/v1", "Job", app.Name), 0)
		pod.Status.Phase, pod.Status.Conditions = corev1.PodSucceeded, nil
	}
	return a.Objects
}

func (a *applications) addNode(i int) {
	node := realisticNode(i, i < 3)
	if i > 0 && i%nodesForEachGPUNode == 0 {
		node.Labels[gpu], node.Status.Allocatable[gpu] = "true", resource.MustParse("64")
		node.Spec.Taints = []corev1.Taint{{Key: gpu, Effect: corev1.TaintEffectNoSchedule}}
	}
	a.Nodes = append(a.Nodes, node)
	a.CSINodes = append(a.CSINodes, &storagev1.CSINode{
		ObjectMeta: metav1.ObjectMeta{Name: node.Name},
		Spec: storagev1.CSINodeSpec{Drivers: []storagev1.CSINodeDriver{
			{Name: csiDriver, NodeID: node.Name, Allocatable: &storagev1.VolumeNodeResources{Count: new(int32(39))}},
		}},
	})
}

// app is what the objects of one workload have in common.
type app struct {
	metav1.ObjectMeta
	index, cpu int
	selector   *metav1.LabelSelector
	template   corev1.PodTemplateSpec
}

func (a *applications) newApp(i int) *app {
	namespace, name := fmt.Sprint("team-", i/appsInNamespace), fmt.Sprint("service-", i)
	if i/appsInNamespace == len(a.Namespaces) {
		a.Namespaces = append(a.Namespaces, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: map[string]string{corev1.LabelMetadataName: namespace}}})
	}
	cpu, selector := a.meanCPU*[]int{1, 2, 2, 4, 4, 11}[a.random.IntN(6)]/4, map[string]string{"app.kubernetes.io/name": name}
	template := realisticTemplate(name, cpu)
	template.Spec.PriorityClassName = []string{"", "", "", "", "", "batch", "important"}[a.random.IntN(7)]
	return &app{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: template.Labels},
		index:      i, cpu: cpu, selector: &metav1.LabelSelector{MatchLabels: selector}, template: template,
	}
}

func ownedBy(apiVersion, kind, name string) []metav1.OwnerReference {
	return []metav1.OwnerReference{{APIVersion: apiVersion, Kind: kind, Name: name, UID: types.UID(digest(kind+name, 0)[:36]), Controller: new(true)}}
}

func (a *applications) addPod(of *app, name string, node int, owners []metav1.OwnerReference, cpu int) *corev1.Pod {
	pod := realisticPod(of.Namespace, name, nodeName(node), of.template)
	pod.OwnerReferences, pod.Spec.Priority = owners, new(priorities[pod.Spec.PriorityClassName])
	a.Pods, a.used[node] = append(a.Pods, pod), a.used[node]+cpu
	return pod
}

// place spreads pods over the zones and the nodes, each on the emptier of a few, as the scheduler's scores would.
func (a *applications) place(of *app, replicas int) (nodes []int) {
	for first := a.random.IntN(3); len(nodes) < replicas; {
		var fit []int
		for _, i := range a.random.Perm(len(a.Nodes)) {
			if i%3 == (first+len(nodes))%3 && a.Nodes[i].Labels[gpu] == of.template.Spec.NodeSelector[gpu] && !slices.Contains(nodes, i) {
				fit = append(fit, i)
			}
		}
		nodes = append(nodes, slices.MinFunc(fit[:min(len(fit), 8)], func(i, j int) int { return a.used[i] - a.used[j] }))
	}
	return nodes
}

func (a *applications) addDaemonSet(of *app) {
	const cpu = 50
	of.template = realisticTemplate(of.Name, cpu)
	of.template.Spec.PriorityClassName, of.template.Spec.Tolerations = "system-node-critical", []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	for i, node := range a.Nodes {
		pod := a.addPod(of, of.Name+"-"+digest(of.Name, i)[:5], i, ownedBy("apps/v1", "DaemonSet", of.Name), cpu)
		pod.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
			NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchFields: []corev1.NodeSelectorRequirement{{Key: "metadata.name", Operator: corev1.NodeSelectorOpIn, Values: []string{node.Name}}}}},
		}}}
	}
}

func (of *app) keepApart() {
	of.template.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{LabelSelector: of.selector, TopologyKey: corev1.LabelHostname}},
	}}
}

func (of *app) spread(key string, when corev1.UnsatisfiableConstraintAction) {
	of.template.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{MaxSkew: 1, TopologyKey: key, WhenUnsatisfiable: when, LabelSelector: of.selector}}
}

func (a *applications) addDeployment(of *app, replicas int) {
	switch spec, kind := &of.template.Spec, a.random.IntN(100); {
	case kind < 15:
		of.keepApart()
	case kind < 30:
		of.spread(corev1.LabelTopologyZone, corev1.DoNotSchedule)
	case kind < 35:
		of.spread(corev1.LabelHostname, corev1.DoNotSchedule)
	case kind < 55:
		of.spread(corev1.LabelHostname, corev1.ScheduleAnyway)
	case kind < 59 && replicas <= len(a.Nodes)/nodesForEachGPUNode/2:
		spec.NodeSelector[gpu], spec.Tolerations = "true", []corev1.Toleration{{Key: gpu, Operator: corev1.TolerationOpExists}}
		room := &spec.Containers[0].Resources
		room.Requests[gpu], room.Limits[gpu] = resource.MustParse("1"), resource.MustParse("1")
	}
	a.Deployments = append(a.Deployments, &appsv1.Deployment{
		ObjectMeta: of.ObjectMeta, Spec: appsv1.DeploymentSpec{Replicas: new(int32(replicas)), Selector: of.selector, Template: of.template},
	})
	var set *appsv1.ReplicaSet
	for revision := range revisionsOfAnApp {
		set = &appsv1.ReplicaSet{ObjectMeta: of.ObjectMeta, Spec: appsv1.ReplicaSetSpec{Replicas: new(int32(0)), Selector: of.selector, Template: of.template}}
		set.Name, set.OwnerReferences = of.Name+"-"+digest(of.Name, revision)[:10], ownedBy("apps/v1", "Deployment", of.Name)
		a.ReplicaSets = append(a.ReplicaSets, set)
	}
	set.Spec.Replicas = new(int32(replicas))
	for i, node := range a.place(of, replicas) {
		pod := a.addPod(of, set.Name+"-"+digest(set.Name, i)[:5], node, ownedBy("apps/v1", "ReplicaSet", set.Name), of.cpu)
		pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey] = set.Name[len(of.Name)+1:]
	}
	if a.addService(of); replicas > 1 && a.random.IntN(2) == 0 {
		a.addBudget(of)
	}
	if replicas > 1 && len(a.Validating) <= of.index/appsForEachWebhook {
		a.addWebhook(of)
	}
}

func (a *applications) addStatefulSet(of *app, replicas int) {
	of.keepApart()
	a.StatefulSets = append(a.StatefulSets, &appsv1.StatefulSet{
		ObjectMeta: of.ObjectMeta, Spec: appsv1.StatefulSetSpec{Replicas: new(int32(replicas)), Selector: of.selector, Template: of.template, ServiceName: of.Name},
	})
	for i, node := range a.place(of, replicas) {
		pod := a.addPod(of, fmt.Sprint(of.Name, "-", i), node, ownedBy("apps/v1", "StatefulSet", of.Name), of.cpu)
		pod.Labels[appsv1.StatefulSetPodNameLabel] = pod.Name
		// One set in five has local disks, and the others disks that stay in their zone.
		key := corev1.LabelTopologyZone
		if of.index%5 == 0 {
			key = corev1.LabelHostname
		}
		a.addDisk(pod, key, a.Nodes[node].Labels[key])
	}
	if a.addService(of); replicas > 1 {
		a.addBudget(of)
	}
}

func (a *applications) addDisk(pod *corev1.Pod, key, value string) {
	claim, volume := "data-"+pod.Name, "pvc-"+digest(pod.Name, 0)[:36]
	modes, room := []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}, corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("100Gi")}
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: "data", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim}}})
	a.Claims = append(a.Claims, &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: claim, Labels: pod.Labels},
		Spec:       corev1.PersistentVolumeClaimSpec{AccessModes: modes, VolumeName: volume, Resources: corev1.VolumeResourceRequirements{Requests: room}},
	})
	a.Volumes = append(a.Volumes, &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: volume}, Spec: corev1.PersistentVolumeSpec{
		AccessModes: modes, Capacity: room, ClaimRef: &corev1.ObjectReference{Namespace: pod.Namespace, Name: claim},
		PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: csiDriver, VolumeHandle: digest(volume, 0)}},
		NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{
			{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value}}}},
		}}},
	}})
}

func (a *applications) addService(of *app) {
	a.Services = append(a.Services, &corev1.Service{
		ObjectMeta: of.ObjectMeta, Spec: corev1.ServiceSpec{Selector: of.selector.MatchLabels, ClusterIP: corev1.ClusterIPNone, Ports: []corev1.ServicePort{{Port: 443}}},
	})
}

func (a *applications) addBudget(of *app) {
	a.Budgets = append(a.Budgets, &policyv1.PodDisruptionBudget{
		ObjectMeta: of.ObjectMeta, Spec: policyv1.PodDisruptionBudgetSpec{Selector: of.selector, MaxUnavailable: new(intstr.FromInt32(1))},
	})
}

// addWebhook makes every other namespace's new pods depend on the app.
func (a *applications) addWebhook(of *app) {
	a.Validating = append(a.Validating, &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: of.Name}, Webhooks: []admissionv1.ValidatingWebhook{{
		Name: of.Name + ".example.com", FailurePolicy: new(admissionv1.Fail), SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
		ClientConfig: admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Namespace: of.Namespace, Name: of.Name}},
		NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: []string{of.Namespace}},
		}},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
		}},
	}}})
}
