package forecast

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// budget is a PodDisruptionBudget as the disruption controller keeps it.
type budget struct {
	*policyv1.PodDisruptionBudget
	pods              []*pod
	expected, desired int
	healthy           int
	// spoilers keep the controller from computing it.
	spoilers []spoiler
	// operator is the kind of an owner that may change it.
	operator string
}

type spoiler struct {
	owner string
	// finishedOn is the node of a finished pod, whose drain removes it for good.
	finishedOn string
}

func (c *Cluster) addBudgets(all []*policyv1.PodDisruptionBudget, finished []*corev1.Pod, o owners) {
	finishedIn := map[string][]*corev1.Pod{}
	for _, p := range finished {
		finishedIn[p.Namespace] = append(finishedIn[p.Namespace], p)
	}
	for _, object := range slices.SortedFunc(slices.Values(all), func(a, b *policyv1.PodDisruptionBudget) int { return strings.Compare(a.Name, b.Name) }) {
		selector := placement.SelectorOf(object.Spec.Selector)
		b := &budget{PodDisruptionBudget: object, pods: c.podsOf(c.layout.Select(object.Namespace, selector))}
		var selected []*corev1.Pod
		for _, p := range b.pods {
			if p.budgets, selected = append(p.budgets, b), append(selected, p.Pod.Pod); p.unjudged.Cause == UnknownController {
				b.operator = p.unjudged.Object
			}
		}
		for _, p := range finishedIn[object.Namespace] {
			if selector.Matches(labels.Set(p.Labels)) {
				selected = append(selected, p)
			}
		}
		for i := range object.OwnerReferences {
			if kind := kindOf(&object.OwnerReferences[i]); !keepsBudgetFixed(kind) {
				b.operator = kind.String()
			}
		}
		b.compute(selected, o)
	}
}

// compute does not trust the status where it can do without, since a budget that has failed keeps its old numbers.
func (b *budget) compute(selected []*corev1.Pod, o owners) {
	limit := cmp.Or(b.Spec.MaxUnavailable, b.Spec.MinAvailable)
	if limit == nil {
		return
	}
	if b.Spec.MaxUnavailable == nil && limit.Type == intstr.Int {
		b.expected, b.desired = len(selected), limit.IntValue()
		return
	}
	scales, unknown := map[metav1.Object]int{}, ""
	for _, p := range selected {
		switch l, owner := o.trace(p), metav1.GetControllerOfNoCopy(p); {
		case owner == nil:
		case l.noScale && workloads.PodFinished(p):
			b.spoilers = append(b.spoilers, spoiler{owner.Kind + "/" + owner.Name, p.Spec.NodeName})
		case l.noScale:
			b.spoilers = append(b.spoilers, spoiler{owner: owner.Kind + "/" + owner.Name})
		case l.scale == nil:
			unknown = owner.Kind + "/" + owner.Name
		default:
			scales[l.scale.of] = l.scale.replicas
		}
	}
	for _, replicas := range scales {
		b.expected += replicas
	}
	if unknown != "" {
		b.expected = int(b.Status.ExpectedPods)
		if c := meta.FindStatusCondition(b.Status.Conditions, policyv1.DisruptionAllowedCondition); c != nil && c.Reason == policyv1.SyncFailedReason {
			b.spoilers = append(b.spoilers, spoiler{owner: unknown})
		}
	}
	b.desired, _ = intstr.GetScaledValueFromIntOrPercent(limit, b.expected, true) // the API server has validated it
	if b.Spec.MaxUnavailable != nil {
		b.desired = max(b.expected-b.desired, 0)
	}
}

// spoiledBy names the owner of a pod that makes the budget fail for as long as a node is drained, or is "".
func (b *budget) spoiledBy(drained *placement.Node) string {
	for _, s := range b.spoilers {
		if s.finishedOn != drained.Name {
			return s.owner
		}
	}
	return ""
}

// allowed is the status's disruptionsAllowed, if this many of its pods are Ready.
func (b *budget) allowed(healthy int) int {
	if b.expected == 0 {
		return 0
	}
	return max(healthy-b.desired, 0)
}

// refusal is why the eviction API would refuse the pod now. Its cause is empty if it would not.
func (p *pod) refusal(drained *placement.Node) Reason {
	if len(p.budgets) == 0 || p.Status.Phase == corev1.PodPending {
		return Reason{}
	}
	b := p.budgets[0]
	policy, spoiler := b.Spec.UnhealthyPodEvictionPolicy, b.spoiledBy(drained)
	switch {
	case len(p.budgets) > 1:
		return Reason{TwoBudgets, p.budgets[1].Name}
	case !p.ready && policy != nil && *policy == policyv1.AlwaysAllow:
		return Reason{}
	case spoiler != "":
		return Reason{BudgetFailed, spoiler}
	case b.allowed(b.healthy) > 0, !p.ready && b.healthy >= b.desired && b.desired > 0:
		return Reason{}
	case b.allowed(len(b.pods)) > 0 || !p.ready:
		return Reason{Cause: UnreadyPods}
	default:
		return Reason{Cause: Budget}
	}
}

// protection is how the scheduler sees budgets when it preempts, given how many Ready pods each one's status shows.
func (c *Cluster) protection(healthy func(*budget) int) placement.Protected {
	return func(ordered []*placement.Pod) (protected []*placement.Pod) {
		spent := map[*budget]int{}
		for _, p := range c.podsOf(ordered) {
			violates := false
			for _, b := range p.budgets {
				// Unlike the eviction API, the scheduler takes an empty selector to select nothing.
				if len(b.Spec.Selector.MatchLabels)+len(b.Spec.Selector.MatchExpressions) > 0 {
					spent[b]++
					violates = violates || len(b.spoilers) > 0 || spent[b] > b.allowed(healthy(b))
				}
			}
			if violates {
				protected = append(protected, p.Pod)
			}
		}
		return protected
	}
}

// A status lags its pods, so it may show any number between these two.
func (b *budget) mostHealthy() int { return b.countPods(func(p *pod) bool { return p.healthy }) }

func (b *budget) leastHealthy() int {
	return b.countPods(func(p *pod) bool { return p.ready && p.phase == staying })
}

func (b *budget) countPods(counts func(*pod) bool) (count int) {
	for _, p := range b.pods {
		if counts(p) {
			count++
		}
	}
	return count
}
