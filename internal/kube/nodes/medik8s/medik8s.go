// Package medik8s tells which nodes the Node Health Check operator would have fenced, and then tainted out-of-service.
package medik8s

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
)

const (
	excludeLabel  = "remediation.medik8s.io/exclude-from-remediation"
	taintStrategy = "OutOfServiceTaint"
	// automaticTaintsFrom is the minor release in which the taint became GA.
	automaticTaintsFrom = 28
)

// Templates lists each kind, and is asked only for one that a check names.
type Templates struct {
	SelfNode    func() []*SelfNodeRemediationTemplate
	FenceAgents func() []*FenceAgentsRemediationTemplate
}

// Tainted returns the Ready nodes that would get the taint if they alone were lost now.
func Tainted(all []*corev1.Node, checks []*NodeHealthCheck, templates Templates) map[string]bool {
	tainted := map[string]bool{}
	for _, check := range checks {
		selector, err := metav1.LabelSelectorAsSelector(&check.Spec.Selector)
		if err != nil || !check.actsOnSilence() {
			continue
		}
		watched := slices.DeleteFunc(slices.Clone(all), func(n *corev1.Node) bool { return !selector.Matches(labels.Set(n.Labels)) })
		ready := slices.DeleteFunc(slices.Clone(watched), func(n *corev1.Node) bool { return !nodes.NodeReady(n) })
		if len(ready) == 0 || !check.allows(len(ready)-1, len(watched)) {
			continue
		}
		// A dead node does not recover, so it goes through every step.
		minor, _ := nodes.Minor(ready[0].Status.NodeInfo.KubeletVersion)
		if slices.ContainsFunc(slices.Concat(check.Spec.Escalating, []step{check.Spec.step}), func(s step) bool { return templates.taint(s.Template, minor) }) {
			for _, node := range ready {
				tainted[node.Name] = node.Labels[excludeLabel] != "true"
			}
		}
	}
	return tainted
}

// actsOnSilence reports whether the check is in force, and counts a node whose kubelet no longer reports.
func (c *NodeHealthCheck) actsOnSilence() bool {
	silent := custom.Condition{Type: string(corev1.NodeReady), Status: string(corev1.ConditionUnknown)}
	return (c.Status.Phase == "Enabled" || c.Status.Phase == "Remediating") && len(c.Spec.PauseRequests) == 0 &&
		slices.Contains(c.Spec.UnhealthyConditions, silent)
}

// allows reports whether the check remediates with so many of its nodes left. Each limit is rounded to its stricter side.
func (c *NodeHealthCheck) allows(healthy, watched int) bool {
	if c.Spec.MaxUnhealthy != nil {
		most, err := intstr.GetScaledValueFromIntOrPercent(c.Spec.MaxUnhealthy, watched, false)
		return err == nil && watched-healthy <= most
	}
	least, err := intstr.GetScaledValueFromIntOrPercent(cmp.Or(c.Spec.MinHealthy, new(intstr.FromString("51%"))), watched, true)
	return err == nil && healthy >= least
}

func (t Templates) taint(ref corev1.ObjectReference, minor int) bool {
	has := func(found template, strategy string) bool {
		return found.Namespace == ref.Namespace && found.Name == ref.Name && found.Spec.Template.Spec.Strategy == strategy
	}
	switch ref.Kind {
	case "SelfNodeRemediationTemplate":
		return slices.ContainsFunc(t.SelfNode(), func(o *SelfNodeRemediationTemplate) bool {
			return has(template(*o), taintStrategy) || has(template(*o), "Automatic") && minor >= automaticTaintsFrom
		})
	case "FenceAgentsRemediationTemplate":
		return slices.ContainsFunc(t.FenceAgents(), func(o *FenceAgentsRemediationTemplate) bool { return has(template(*o), taintStrategy) })
	default:
		return false
	}
}
