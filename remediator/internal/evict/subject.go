package evict

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

// kind is one sort of pods that are kept apart. All else is the same for each sort.
type kind struct {
	// label has the key, in the alert.
	alert, label, noun string
	// pods returns a key's, or the refusal if they are not ours to evict.
	pods func(Config, plan.Cluster, string) (workloads.Controller, plan.Outcome)
	// place returns the intent to evict the victim, or the refusal.
	place func(work, plan.Cluster, *corev1.Pod) plan.Outcome
}

var (
	routers = kind{
		"OutriggerRouterPodsColocated", "ingresscontroller", "ingress controller",
		func(_ Config, c plan.Cluster, key string) (workloads.Controller, plan.Outcome) {
			return c.Routers(key), plan.Outcome{}
		},
		work.findRoom,
	}
	deployments = kind{"OutriggerWorkloadPodsColocated", "workload", "workload", Config.deploymentPods, work.askForecast}
)

// IsWorkload tells a key such as NAMESPACE/Deployment/NAME from a controller's, which is a label's value and so has no slash.
func IsWorkload(key string) bool { return strings.Contains(key, "/") }

func kindOf(key string) kind { return words.Either(IsWorkload(key), deployments, routers) }

func (k kind) target(key, node string) plan.Target {
	about := plan.Alert{Labels: map[string]string{"alertname": k.alert, k.label: key, "node": node}}
	return plan.Target{Key: key, Name: about.Describe(k.label, "node")}
}

func (conf Config) deploymentPods(c plan.Cluster, key string) (workloads.Controller, plan.Outcome) {
	namespace, name, isDeployment := strings.Cut(key, "/Deployment/")
	switch {
	case !isDeployment:
		return nil, notAsked.Because("Only a Deployment can be spread")
	case conf.Namespaces != nil && !slices.Contains(conf.Namespaces, namespace):
		return nil, notListed.Because("The namespace is not among evictDuplicate.namespaces")
	}
	pods, asks := c.SpreadPods(namespace, name)
	if !asks && guard.OptIn.On() {
		return nil, notAsked.Because("There is no such Deployment with the annotation %s, or its pods are routers", workloads.SpreadAnnotation)
	}
	return pods, plan.Outcome{}
}

// maxDestinations bounds the nodes whose pods are listed for one decision.
const maxDestinations = 25

// findRoom reads only the nodes that a router could go to, so it suits a cluster of any size. A router has no volume, and no webhook admits it.
// It takes candidates from the watch, and believes none of them without a live read.
func (w work) findRoom(c plan.Cluster, victim *corev1.Pod) plan.Outcome {
	refusal := nowhereFor(victim)
	candidates := slices.Collect(w.pods.Destinations(victim, w.nodes))
	for _, candidate := range candidates[:min(len(candidates), maxDestinations)] {
		node := c.Node(candidate.Name)
		if node == nil {
			continue
		}
		w.nodes[node.Name] = node
		if !slices.Contains(slices.Collect(w.pods.Destinations(victim, w.nodes)), node) {
			continue
		}
		if w.pods.HasRoom(victim, node.Name, c.PodsOn(node.Name), w.nodes) {
			return intent(victim, node.Name)
		}
		refusal = noRoom.Because("No node that would take pod %s has room for it", victim.Name)
	}
	return refusal.About(victim)
}

func nowhereFor(victim *corev1.Pod) plan.Outcome {
	return noDestination.Because("No other Ready, schedulable node would take pod %s and has fewer of its kind", victim.Name)
}

func intent(victim *corev1.Pod, to string) plan.Outcome {
	return evicted.Because("Evicted pod %s, the oldest on node %s; node %s has room", victim.Name, victim.Spec.NodeName, to).About(victim)
}

// askForecast reads the whole cluster, since volumes, webhooks and any other pod may decide where an application can run.
func (w work) askForecast(c plan.Cluster, victim *corev1.Pod) plan.Outcome {
	candidates := slices.Collect(w.pods.Destinations(victim, w.nodes))
	if len(candidates) == 0 {
		return nowhereFor(victim).About(victim)
	}
	if !guard.Forecast.On() {
		return intent(victim, candidates[0].Name)
	}
	cluster := c.Forecast(victim.Namespace)
	if cluster == nil {
		return tooLarge.Because("The cluster has over %d objects of a kind that a forecast reads", plan.MaxForecastObjects).About(victim)
	}
	switch found := cluster.Relocate(victim.Namespace, victim.Name); {
	case len(found.To) == 0:
		reason := words.Either(found.Cause == forecast.NoRoom, noRoom, noDestination)
		return reason.Because("The replacement for pod %s would not run on a less crowded node, because %s", victim.Name, found.Explain().Says).About(victim)
	case !found.Returns && w.anotherIsFresh(c):
		return plan.InProgress.Because("The replacement for pod %s could not come back, and another eviction may be about to take its room", victim.Name)
	default:
		return intent(victim, found.To[0])
	}
}

// anotherIsFresh reports whether some other key's replacement may not have been placed yet.
func (w work) anotherIsFresh(c plan.Cluster) bool {
	for key, e := range c.Ledger().Evictions {
		if key != w.key && e.State != ledger.EvictionBlocked && !plan.LeaseOver(e.ReservedAt, w.now) {
			return true
		}
	}
	return false
}
