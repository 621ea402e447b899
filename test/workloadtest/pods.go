package workloadtest

import (
	"cmp"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/nodetest"
)

// Change alters a pod, and so its controller's template.
type Change func(*corev1.Pod)

// AppLabel has the name of a pod's workload.
const AppLabel = "app"

const (
	fateLabel         = "fate"
	crashes, finishes = "crashes", "finishes"
	ownVolume         = "data"
)

// Labelled adds "key=value key=value".
func Labelled(labels string) Change {
	return func(p *corev1.Pod) { maps.Copy(p.Labels, nodetest.Pairs("", labels)) }
}

// Crashes keeps a pod from becoming Ready.
func Crashes(p *corev1.Pod) { p.Labels[fateLabel] = crashes }

// Finishes makes a pod succeed as soon as it starts.
func Finishes(p *corev1.Pod) { p.Labels[fateLabel] = finishes }

// RunsOnce is the restart policy Never.
func RunsOnce(p *corev1.Pod) { p.Spec.RestartPolicy = corev1.RestartPolicyNever }

// NoGrace lets the API server remove a pod without its kubelet.
func NoGrace(p *corev1.Pod) { p.Spec.TerminationGracePeriodSeconds = new(int64(0)) }

// Requests sets limits too, which an extended resource needs.
func Requests(resources string) Change {
	return func(p *corev1.Pod) {
		p.Spec.Containers[0].Resources = corev1.ResourceRequirements{Requests: Resources(resources), Limits: Resources(resources)}
	}
}

// PriorityClass is the name of the class that [Priority] uses.
func PriorityClass(value int32, policy corev1.PreemptionPolicy) string {
	if policy == corev1.PreemptNever {
		return fmt.Sprint("polite-", value)
	}
	return fmt.Sprint("priority-", value)
}

// Priority sets a class, and what the API server would copy from it.
func Priority(value int32, policy corev1.PreemptionPolicy) Change {
	return func(p *corev1.Pod) {
		p.Spec.PriorityClassName, p.Spec.Priority, p.Spec.PreemptionPolicy = PriorityClass(value, policy), &value, &policy
	}
}

// Selects adds to the node selector.
func Selects(labels string) Change {
	return func(p *corev1.Pod) {
		selector := nodetest.Pairs("", labels)
		maps.Copy(selector, p.Spec.NodeSelector)
		p.Spec.NodeSelector = selector
	}
}

// Pinned names a node in the template.
func Pinned(node string) Change { return func(p *corev1.Pod) { p.Spec.NodeName = node } }

// Tolerates a taint for ever, or with no key every taint.
func Tolerates(key string) Change {
	return func(p *corev1.Pod) {
		p.Spec.Tolerations = append(p.Spec.Tolerations, corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists})
	}
}

// LeavesAfter is how many seconds a pod tolerates an unreachable node.
func LeavesAfter(seconds int64) Change {
	return func(p *corev1.Pod) {
		p.Spec.Tolerations = append(p.Spec.Tolerations,
			corev1.Toleration{Key: corev1.TaintNodeUnreachable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: &seconds})
	}
}

func affinityOf(p *corev1.Pod) *corev1.Affinity {
	p.Spec.Affinity = cmp.Or(p.Spec.Affinity, &corev1.Affinity{})
	return p.Spec.Affinity
}

func nodesWhere(key string, operator corev1.NodeSelectorOperator, values ...string) *corev1.NodeSelector {
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: operator, Values: values}}}}}
}

// Avoids is a node affinity against one value of a label.
func Avoids(key, value string) Change {
	return func(p *corev1.Pod) {
		affinityOf(p).NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: nodesWhere(key, corev1.NodeSelectorOpNotIn, value)}
	}
}

// Apart is a required anti-affinity to the pods with these labels.
func Apart(labels, topologyKey string) Change {
	return func(p *corev1.Pod) {
		affinityOf(p).PodAntiAffinity = &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{LabelSelector: selecting(labels), TopologyKey: topologyKey}},
		}
	}
}

// Beside is a required affinity to the pods with these labels.
func Beside(labels, topologyKey string) Change {
	return func(p *corev1.Pod) {
		affinityOf(p).PodAffinity = &corev1.PodAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{LabelSelector: selecting(labels), TopologyKey: topologyKey}},
		}
	}
}

// Spreads a workload's own pods with a skew of 1 and DoNotSchedule.
func Spreads(topologyKey string, changes ...func(*corev1.TopologySpreadConstraint)) Change {
	return func(p *corev1.Pod) {
		rule := corev1.TopologySpreadConstraint{
			MaxSkew: 1, TopologyKey: topologyKey, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: selecting(AppLabel + "=" + p.Labels[AppLabel]),
		}
		for _, change := range changes {
			change(&rule)
		}
		p.Spec.TopologySpreadConstraints = append(p.Spec.TopologySpreadConstraints, rule)
	}
}

// HonorsTaints leaves a node that is away out of a spread.
func HonorsTaints(rule *corev1.TopologySpreadConstraint) {
	rule.NodeTaintsPolicy = new(corev1.NodeInclusionPolicyHonor)
}

// HostPort takes a TCP port on all of the node's addresses.
func HostPort(port int32) Change {
	return func(p *corev1.Pod) {
		p.Spec.Containers[0].Ports = append(p.Spec.Containers[0].Ports, corev1.ContainerPort{ContainerPort: port, HostPort: port})
	}
}

func mount(p *corev1.Pod, name, claim string) {
	p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim}}})
	p.Spec.Containers[0].VolumeMounts = append(p.Spec.Containers[0].VolumeMounts, corev1.VolumeMount{Name: name, MountPath: "/" + name})
}

// Mounts a claim.
func Mounts(claim string) Change { return func(p *corev1.Pod) { mount(p, claim, claim) } }

// MountsOwn gives each pod of a StatefulSet the claim data-POD.
func MountsOwn(p *corev1.Pod) { mount(p, ownVolume, ownVolume+"-"+p.Name) }
