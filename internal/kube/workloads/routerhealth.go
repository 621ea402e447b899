package workloads

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// PendingFor is how long a router may take to be created, placed and Ready.
const PendingFor = 5 * time.Minute

// Demand is what an ingress controller's Deployments and DaemonSets ask for.
type Demand struct {
	// Pods are wanted, and Ready is how many the workloads report.
	Pods, Ready int
	// RefusedSince is when the API server began to refuse new pods, as for a quota. It is zero if it does not.
	RefusedSince time.Time
}

// Demands returns the demand of each controller that has a workload in the namespace.
func (r Routers) Demands(deployments []*appsv1.Deployment, daemonSets []*appsv1.DaemonSet) map[string]Demand {
	demands := map[string]Demand{}
	add := func(template corev1.PodTemplateSpec, pods, ready int32, refusedSince time.Time) {
		if name := template.Labels[r.GroupLabel]; r.Makes(template) {
			demands[name] = Demand{demands[name].Pods + int(pods), demands[name].Ready + int(ready), latest(demands[name].RefusedSince, refusedSince)}
		}
	}
	for _, d := range deployments {
		var refusedSince time.Time
		for _, c := range d.Status.Conditions {
			if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
				refusedSince = c.LastTransitionTime.Time
			}
		}
		replicas := int32(1)
		if d.Spec.Replicas != nil {
			replicas = *d.Spec.Replicas
		}
		if d.DeletionTimestamp == nil {
			add(d.Spec.Template, replicas, d.Status.ReadyReplicas, refusedSince)
		}
	}
	for _, d := range daemonSets {
		if d.DeletionTimestamp == nil {
			add(d.Spec.Template, d.Status.DesiredNumberScheduled, d.Status.NumberReady, time.Time{})
		}
	}
	return demands
}

// Makes reports whether a template's pods are routers.
func (r Routers) Makes(template corev1.PodTemplateSpec) bool {
	selector, err := labels.Parse(r.LabelSelector())
	return err == nil && template.Labels[r.GroupLabel] != "" && selector.Matches(labels.Set(template.Labels))
}

// Awaited is what a router waits for.
type Awaited string

// The things that it can wait for.
const (
	AwaitsCreation  Awaited = "creation"
	AwaitsNode      Awaited = "node"
	AwaitsReadiness Awaited = "readiness"
)

// RouterHealth counts a controller's pods.
type RouterHealth struct {
	Ready int
	// Waiting are those that have waited for PendingFor.
	Waiting map[Awaited]int
	// Relapsed are those that have had the time to start, have a node, and are not Ready.
	Relapsed int
}

// Health judges the pods at one time.
func (c Controller) Health(demand Demand, now time.Time) RouterHealth {
	h := RouterHealth{Waiting: map[Awaited]int{}}
	overdue := func(since time.Time) bool { return now.Sub(since) >= PendingFor }
	progressed := c.rolloutProgressed()
	for _, pod := range c {
		if _, ready := ReadySince(pod); ready {
			h.Ready++
			continue
		}
		awaited := AwaitsNode
		if pod.Spec.NodeName != "" {
			awaited = AwaitsReadiness
		}
		if overdue(latest(readinessChanged(pod), progressed)) {
			h.Waiting[awaited]++
		}
		if awaited == AwaitsReadiness && overdue(latest(pod.CreationTimestamp.Time, progressed)) {
			h.Relapsed++
		}
	}
	if demand.Pods > 0 && !demand.RefusedSince.IsZero() && overdue(demand.RefusedSince) {
		h.Waiting[AwaitsCreation] = max(demand.Pods-len(c), 1)
	}
	return h
}

// rolloutProgressed returns when a pod of the newest generation last became Ready, if an older one is still there.
func (c Controller) rolloutProgressed() (at time.Time) {
	if !slices.ContainsFunc(c, func(pod *corev1.Pod) bool { return generation(pod) != generation(c[0]) }) {
		return at
	}
	for _, pod := range c {
		if since, ready := ReadySince(pod); ready && generation(pod) == generation(c[len(c)-1]) {
			at = latest(at, since)
		}
	}
	return at
}

// Deadlines returns each time at which Health or Duplicates may change though no object does.
func (c Controller) Deadlines() (deadlines []time.Time) {
	for _, pod := range c {
		changed := readinessChanged(pod)
		deadlines = append(deadlines, changed.Add(ReadyFor), changed.Add(PendingFor), changed.Add(RolloutFor), pod.CreationTimestamp.Add(PendingFor))
	}
	return deadlines
}

func readinessChanged(pod *corev1.Pod) time.Time {
	if c := readyCondition(pod); c != nil && !c.LastTransitionTime.IsZero() {
		return c.LastTransitionTime.Time
	}
	return pod.CreationTimestamp.Time
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
