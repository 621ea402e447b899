package workloads

import (
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/nodetest"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// routerPod was created, and became Ready, that long before noon.
func routerPod(node, generation string, age time.Duration, changes ...func(*corev1.Pod)) *corev1.Pod {
	since := metav1.NewTime(noon.Add(-age))
	p := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: age.String(), CreationTimestamp: since,
			Labels: map[string]string{openshiftControllerLabel: "default", openshiftHashLabel: generation},
		},
		Spec:   corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{}}},
		Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: since}}},
	}
	for _, change := range changes {
		change(p)
	}
	return p
}

func TestDuplicates(t *testing.T) {
	for name, c := range map[string]struct {
		second *corev1.Pod
		want   int
	}{
		"ready for 30 s":       {routerPod("a", "1", 30*time.Second), 1},
		"ready for 29 s":       {routerPod("a", "1", 29*time.Second), 0},
		"on another node":      {routerPod("b", "1", time.Minute), 0},
		"unscheduled":          {routerPod("", "1", time.Minute), 0},
		"not ready":            {routerPod("a", "1", time.Minute, func(p *corev1.Pod) { p.Status.Conditions[0].Status = corev1.ConditionFalse }), 0},
		"terminating":          {routerPod("a", "1", time.Minute, func(p *corev1.Pod) { p.DeletionTimestamp = &metav1.Time{Time: noon} }), 0},
		"finished":             {routerPod("a", "1", time.Minute, func(p *corev1.Pod) { p.Status.Phase = corev1.PodFailed }), 0},
		"another controller":   {routerPod("a", "1", time.Minute, func(p *corev1.Pod) { p.Labels[openshiftControllerLabel] = "shard" }), 0},
		"a rollout":            {routerPod("a", "2", 10*time.Minute-time.Second), 0},
		"a rollout that stuck": {routerPod("a", "2", 10*time.Minute), 1},
	} {
		pods := []*corev1.Pod{c.second, routerPod("a", "1", time.Hour)}
		for range 2 {
			surplus, oldest := OpenShiftRouters().Controllers(pods)["default"].ByNode()["a"].Duplicates(noon)
			nodetest.Same(t, name, fmt.Sprint(surplus, " ", oldest.Name), fmt.Sprint(c.want, " 1h0m0s"))
			TrimPod(pods[0])
			TrimPod(pods[1])
		}
	}
}

func TestRolloutOfAPlainDeploymentIsNoDuplicate(t *testing.T) {
	plain := func(p *corev1.Pod) { p.Labels = map[string]string{"pod-template-hash": p.Labels[openshiftHashLabel]} }
	surplus, _ := Controller{routerPod("a", "1", time.Hour, plain), routerPod("a", "2", time.Minute, plain)}.Duplicates(noon)
	nodetest.Same(t, "surplus", surplus, 0)
}

func spreadBy(topologyKey string) func(*corev1.Pod) {
	return func(p *corev1.Pod) {
		p.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
			TopologyKey: topologyKey, LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{openshiftControllerLabel: "default"}},
		}}}}
	}
}

func TestDestinations(t *testing.T) {
	tainted := func(effect corev1.TaintEffect) func(*corev1.Node) {
		return func(n *corev1.Node) { n.Spec.Taints = []corev1.Taint{{Key: "infra", Effect: effect}} }
	}
	plain := func(*corev1.Pod) {}
	selecting := func(p *corev1.Pod) { p.Spec.NodeSelector = nodetest.Pairs("", "edge=yes") }
	tolerating := func(p *corev1.Pod) {
		p.Spec.Tolerations = []corev1.Toleration{{Key: "infra", Operator: corev1.TolerationOpExists}}
	}
	requiringA := func(p *corev1.Pod) {
		p.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
			NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "zone", Operator: corev1.NodeSelectorOpIn, Values: []string{"1"}}}}},
		}}}
	}
	for name, c := range map[string]struct {
		// placement has a letter for each pod, naming its node.
		placement string
		pod       func(*corev1.Pod)
		b         *corev1.Node
		want      bool
	}{
		"an empty node":           {"aa", plain, nodetest.Ready("b", ""), true},
		"as even as can be":       {"aab", plain, nodetest.Ready("b", ""), false},
		"twelve on two":           {"aaaaaabbbbbb", plain, nodetest.Ready("b", ""), false},
		"three and one":           {"aaab", plain, nodetest.Ready("b", ""), true},
		"cordoned":                {"aa", plain, nodetest.Ready("b", "", nodetest.Cordoned), false},
		"not ready":               {"aa", plain, nodetest.Ready("b", "", nodetest.NotReady), false},
		"tainted":                 {"aa", plain, nodetest.Ready("b", "", tainted(corev1.TaintEffectNoSchedule)), false},
		"tolerated":               {"aa", tolerating, nodetest.Ready("b", "", tainted(corev1.TaintEffectNoSchedule)), true},
		"merely not preferred":    {"aa", plain, nodetest.Ready("b", "", tainted(corev1.TaintEffectPreferNoSchedule)), true},
		"not selected":            {"aa", selecting, nodetest.Ready("b", ""), false},
		"selected":                {"aa", selecting, nodetest.Ready("b", "edge=yes"), true},
		"node affinity":           {"aa", requiringA, nodetest.Ready("b", "zone=2"), false},
		"anti-affinity, empty":    {"aa", spreadBy(corev1.LabelHostname), nodetest.Ready("b", ""), true},
		"anti-affinity, taken":    {"aaab", spreadBy(corev1.LabelHostname), nodetest.Ready("b", ""), false},
		"anti-affinity, one zone": {"aa", spreadBy("zone"), nodetest.Ready("b", "zone=1"), false},
	} {
		var pods Controller
		for _, node := range c.placement {
			pod := routerPod(string(node), "1", time.Hour, c.pod)
			TrimPod(pod)
			pods = append(pods, pod)
		}
		nodes.TrimNode(c.b)
		all := IndexNodes([]*corev1.Node{nodetest.Ready("a", "zone=1 edge=yes"), c.b})
		nodetest.Same(t, name, slices.Collect(pods.Destinations(pods[0], all)), map[bool][]*corev1.Node{true: {c.b}}[c.want])
		nodetest.Same(t, name+", spare", pods.HasSpareNode(all), c.want && c.placement == "aa")
	}
}

func TestHasRoom(t *testing.T) {
	asking := func(name corev1.ResourceName, amount string) func(*corev1.Pod) {
		return func(p *corev1.Pod) {
			p.Spec.Containers[0].Resources.Requests = corev1.ResourceList{name: resource.MustParse(amount)}
		}
	}
	listening := func(port int32, protocol corev1.Protocol) func(*corev1.Pod) {
		return func(p *corev1.Pod) {
			p.Spec.Containers[0].Ports = []corev1.ContainerPort{{HostPort: port, Protocol: protocol}}
		}
	}
	pod := func(changes ...func(*corev1.Pod)) *corev1.Pod { return routerPod("b", "1", time.Hour, changes...) }
	finished := func(p *corev1.Pod) { p.Status.Phase = corev1.PodSucceeded }
	terminating := func(p *corev1.Pod) { p.DeletionTimestamp = &metav1.Time{Time: noon} }
	needy := func(p *corev1.Pod) {
		spreadBy(corev1.LabelHostname)(p)
		p.Spec.Affinity = &corev1.Affinity{PodAffinity: (*corev1.PodAffinity)(p.Spec.Affinity.PodAntiAffinity)}
	}
	node := nodetest.Ready("b", "")
	node.Status.Allocatable = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1"), corev1.ResourcePods: resource.MustParse("2")}
	router := pod(asking("cpu", "100m"), listening(443, ""))
	for name, c := range map[string]struct {
		pod       *corev1.Pod
		residents []*corev1.Pod
		want      bool
	}{
		"empty":                    {router, nil, true},
		"an exact fit":             {router, []*corev1.Pod{pod(asking("cpu", "900m"))}, true},
		"full":                     {router, []*corev1.Pod{pod(asking("cpu", "901m"))}, false},
		"full of a finished pod":   {router, []*corev1.Pod{pod(asking("cpu", "1"), finished)}, true},
		"full of a leaving pod":    {router, []*corev1.Pod{pod(asking("cpu", "1"), terminating)}, false},
		"too many pods":            {router, []*corev1.Pod{pod(), pod()}, false},
		"a resource that it lacks": {pod(asking("example.com/nic", "1")), nil, false},
		"the port is taken":        {router, []*corev1.Pod{pod(listening(443, corev1.ProtocolTCP))}, false},
		"by another protocol":      {router, []*corev1.Pod{pod(listening(443, corev1.ProtocolUDP))}, true},
		"a resident repels it":     {router, []*corev1.Pod{pod(spreadBy(corev1.LabelHostname))}, false},
		"it needs company":         {pod(needy), nil, false},
		"it has company":           {pod(needy), []*corev1.Pod{pod()}, true},
	} {
		for _, resident := range c.residents {
			resident.Spec.NodeName = node.Name
		}
		nodetest.Same(t, name, Controller{c.pod}.HasRoom(c.pod, node.Name, c.residents, Nodes{node.Name: node}), c.want)
	}
}
