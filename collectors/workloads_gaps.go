package collectors

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// kubectl prints nothing for a kind with no objects, just as for one that nobody asked for. Every cluster has PriorityClasses and
// nobody saves them by chance, so our command asks for them, and they vouch for the kinds that are empty.
var priorityClasses = snapshot.Declare[*schedulingv1.PriorityClass](
	everywhere(schedulingv1.SchemeGroupVersion.WithResource("priorityclasses"), &schedulingv1.PriorityClassList{}, snapshot.Fields{}), nil)

// SavedNeeds lists what is read of saved files.
func SavedNeeds() []*snapshot.Need { return append(Needs(), priorityClasses.Need) }

// customKinds says of each whether the input shows that the cluster serves it.
func customKinds(s snapshot.Snapshot, o forecast.Objects) map[*snapshot.Need]bool {
	runs := func(operator string) bool {
		return slices.ContainsFunc(o.Pods, func(p *corev1.Pod) bool { return strings.HasPrefix(p.Name, operator+"-controller-manager-") })
	}
	return map[*snapshot.Need]bool{
		infrastructure.Need:       infrastructure.From(s).Only() != nil || slices.ContainsFunc(o.Nodes, nodes.Managed),
		vms.Need:                  o.Owns(forecast.VMInstanceKind),
		vmInstances.Need:          o.Owns(forecast.VMInstanceKind),
		databases.Need:            o.Owns(forecast.PostgresClusterKind),
		healthChecks.Need:         runs("node-healthcheck"),
		selfNodeTemplates.Need:    runs("self-node-remediation"),
		fenceAgentsTemplates.Need: runs("fence-agents-remediation"),
	}
}

// saveWorkloads names a custom kind only where the input shows it, since kubectl saves nothing if one is not served.
func saveWorkloads(s snapshot.Snapshot, o forecast.Objects) string {
	shown, needs := customKinds(s, o), append(slices.Clone(workloadNeeds), priorityClasses.Need)
	return snapshot.SaveEverywhere(slices.DeleteFunc(needs, func(n *snapshot.Need) bool { return n.Custom && !shown[n] })...)
}

func hasWorkloads(s snapshot.Snapshot, o forecast.Objects) bool {
	if !s.Saved {
		return allNodes.From(s).Whole
	}
	return meantForWorkloads(s, o) && hasEveryNode(s, o) && !mayBeUndrained(s, o)
}

// meantForWorkloads holds that the routers' namespace is saved for the routers, and so are pods with nothing that owns them.
func meantForWorkloads(s snapshot.Snapshot, o forecast.Objects) bool {
	if allNamespaces.From(s).Whole && allPods.From(s).Damaged {
		return true
	}
	return len(o.Namespaces)+len(o.ReplicaSets)+len(o.StatefulSets)+len(o.Budgets) > 0 &&
		slices.ContainsFunc(o.Pods, func(p *corev1.Pod) bool { return p.Namespace != s.Routers.Namespace })
}

// hasEveryNode is needed even for a fault, since the node that is missing might take any pod.
func hasEveryNode(s snapshot.Snapshot, o forecast.Objects) bool {
	list, saved := allNodes.From(s), namesOf(o.Nodes)
	return (list.Whole || nodes.SingleNode(o.Nodes, topologyOf(s)) != nil) && !list.Damaged &&
		!slices.ContainsFunc(o.Pods, func(p *corev1.Pod) bool { return serves(p) && !saved[objectName{name: p.Spec.NodeName}] })
}

// mayBeUndrained holds for OpenShift with one control-plane node, where only the topology tells whether a node is ever drained.
func mayBeUndrained(s snapshot.Snapshot, o forecast.Objects) bool {
	plane := nodes.ControlPlane(o.Nodes)
	return len(plane) == 1 && nodes.Managed(plane[0]) && topologyOf(s) == "" && nodes.SingleNode(o.Nodes, "") == nil
}

// missingWorkloads is the one gap, if any, that keeps saved files from a good verdict.
func missingWorkloads(s snapshot.Snapshot, o forecast.Objects) []Gap {
	gap := Gap{Save: saveWorkloads(s, o), Evidence: []snapshot.Evidence{workloadsEvidence}}
	switch narrowed := narrowing(s, o); {
	case len(o.Nodes) == 0 && !slices.ContainsFunc(o.Pods, func(p *corev1.Pod) bool { return p.Namespace != s.Routers.Namespace }):
		return nil
	case !meantForWorkloads(s, o):
		gap.Why = "the input lacks the pods of every namespace, with their controllers and budgets"
	case !hasEveryNode(s, o):
		gap.Why, gap.Unusable = "the input may lack nodes", len(narrowed) == 0 && allNodes.From(s).Whole
	case mayBeUndrained(s, o):
		gap.Why = "the input lacks the Infrastructure, which tells whether this cluster's nodes are drained"
	default:
		// An input that is otherwise whole was made for this verdict, so a flaw in it must not pass a gate.
		gap.Why, gap.Unusable = strings.Join(append(narrowed, flaws(o)...), "; "), len(narrowed) == 0
	}
	if gap.Why == "" {
		return nil
	}
	return []Gap{gap}
}

// workloadGaps has only a note for the kinds that can excuse a loss, since a good verdict does not need them.
func workloadGaps(s snapshot.Snapshot) []Gap {
	o := WorkloadObjects(s)
	if gaps := missingWorkloads(s, o); len(gaps) > 0 || !hasWorkloads(s, o) {
		return gaps
	}
	var absent []string
	shown := customKinds(s, o)
	for _, need := range []*snapshot.Need{databases.Need, healthChecks.Need} {
		if shown[need] && s.List(need).Missing() {
			absent = append(absent, need.Resource.GroupResource().String())
		}
	}
	if len(absent) == 0 {
		return nil
	}
	return note("The input has no " + strings.Join(absent, " or ") + ", which may excuse a loss. To tell, add " + saveWorkloads(s, o) + ".")
}

// narrowing says what shows that the input was not saved with every kind from every namespace.
func narrowing(s snapshot.Snapshot, o forecast.Objects) (signs []string) {
	namespaces := namesOf(o.Namespaces)
	// An API server makes these by itself. A list that lacks them was put together by hand, and is taken at its word.
	asPrinted := namespaces[objectName{name: metav1.NamespacePublic}]
	vouched := len(priorityClasses.From(s).Items)+len(o.CSINodes) > 0
	hasAPIService := namesOf(services.From(s).Items)[objectName{metav1.NamespaceDefault, "kubernetes"}]

	switch {
	case allPods.From(s).Damaged:
		return []string{"the input lacks the objects that cannot be read"}
	case !allPods.From(s).Whole:
		shown := map[string]bool{}
		for _, p := range o.Pods {
			shown[p.Namespace] = true
		}
		return []string{fmt.Sprintf("the input has the pods of only %s (%s). No other namespace is judged, nor the room that its pods take",
			words.Count(len(shown), "namespace", "namespaces"), words.Some(slices.Sorted(maps.Keys(shown))))}
	case !allNamespaces.From(s).Whole:
		return []string{"the input lacks the namespaces, whose annotations may accept a loss, and may lack other kinds"}
	case asPrinted && !hasAPIService:
		return []string{"the input lacks the Services of every namespace, and may lack other kinds"}
	case asPrinted && !vouched && (len(o.Budgets) == 0 || len(o.Mutating) == 0 || len(o.Validating) == 0):
		return []string{"nothing shows that budgets and webhooks were saved"}
	default:
		return nil
	}
}

// flaws says where the objects contradict each other.
func flaws(o forecast.Objects) (found []string) {
	if short := miscounted(o); len(short) > 0 {
		found = append(found, "the pods of "+words.Some(slices.Sorted(maps.Keys(short)))+" do not match their controllers, and are not judged")
	}
	if absent := dangling(o); len(absent) > 0 {
		found = append(found, "the input lacks "+words.Some(absent))
	}
	return found
}

// dangling names what a pod that serves rests on, and the input does not have.
func dangling(o forecast.Objects) []string {
	absent := map[string]bool{}
	need := func(kind string, saved map[objectName]bool, namespace, name string) {
		if !saved[objectName{namespace, name}] {
			absent[strings.TrimPrefix(namespace+"/"+kind+"/"+name, "/")] = true
		}
	}
	namespaces, deployments, machines := namesOf(o.Namespaces), namesOf(o.Deployments), namesOf(o.VMInstances)
	claims, volumes, used := namesOf(o.Claims), namesOf(o.Volumes), map[objectName]bool{}
	for _, p := range o.Pods {
		if !serves(p) {
			continue
		}
		if len(namespaces) > 0 {
			need("Namespace", namespaces, "", p.Namespace)
		}
		if kind, name := controllerOf(p); kind == forecast.VMInstanceKind {
			need(kind.Kind, machines, p.Namespace, name)
		}
		for _, volume := range p.Spec.Volumes {
			if claim := volume.PersistentVolumeClaim; claim != nil {
				need("PersistentVolumeClaim", claims, p.Namespace, claim.ClaimName)
				used[objectName{p.Namespace, claim.ClaimName}] = true
			}
		}
	}
	for _, claim := range o.Claims {
		if used[nameOf(claim)] && claim.Spec.VolumeName != "" {
			need("PersistentVolume", volumes, "", claim.Spec.VolumeName)
		}
	}
	for _, set := range o.ReplicaSets {
		if kind, name := controllerOf(set); kind == forecast.DeploymentKind && set.Status.ReadyReplicas > 0 {
			need(kind.Kind, deployments, set.Namespace, name)
		}
	}
	if o.NeedsServices() && len(o.Services) == 0 {
		absent["the Services of its webhooks"] = true
	}
	return slices.Sorted(maps.Keys(absent))
}

func serves(p *corev1.Pod) bool {
	_, ready := workloads.ReadySince(p)
	return ready && p.DeletionTimestamp == nil
}

type objectName struct{ namespace, name string }

func nameOf(o metav1.Object) objectName { return objectName{o.GetNamespace(), o.GetName()} }

func namesOf[T metav1.Object](objects []T) map[objectName]bool {
	names := make(map[objectName]bool, len(objects))
	for _, o := range objects {
		names[nameOf(o)] = true
	}
	return names
}
