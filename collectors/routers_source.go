package collectors

import (
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/sys/words"
)

var routersSource = Source{
	Name: RoutersName, RunsWhen: "a router pod or its workload has been seen, or a `--routers.*` flag is changed", Standalone: true,
	Everywhere: func(c snapshot.Cluster) bool { return c.Routers != workloads.OpenShiftRouters() },
	Needs:      []*snapshot.Need{pods.Need, deployments.Need, daemonSets.Need, allNodes.Need},
	Catalogs:   []*metric.Catalog{routersCatalog},
	Collect:    collectRouters, Gaps: routerGaps,
}

const routersEvidence = snapshot.Evidence(RoutersName)

var (
	requiredAffinity = snapshot.Keep("requiredDuringSchedulingIgnoredDuringExecution")
	templateLabels   = snapshot.Fields{"metadata": snapshot.Keep("labels")}

	pods = snapshot.Declare(snapshot.Need{
		Resource: corev1.SchemeGroupVersion.WithResource("pods"), List: &corev1.PodList{},
		Select: func(c snapshot.Cluster) snapshot.Selection {
			selection := besideRouters(c)
			selection.Labels = c.Routers.LabelSelector()
			return selection
		},
		Evidence: []snapshot.Evidence{routersEvidence},
		Fields: snapshot.Fields{
			"metadata": snapshot.Metadata.With("labels", nil),
			"spec": snapshot.Keep("nodeName", "nodeSelector", "topologySpreadConstraints").With("tolerations", snapshot.Keep("key", "operator", "value", "effect")).
				With("affinity", snapshot.Fields{"nodeAffinity": requiredAffinity, "podAntiAffinity": requiredAffinity}),
			"status": snapshot.Keep("phase").With("conditions", snapshot.Conditions),
		},
	}, workloads.TrimPod)

	deployments = snapshot.Declare[*appsv1.Deployment](snapshot.Need{
		Resource: appsv1.SchemeGroupVersion.WithResource("deployments"), List: &appsv1.DeploymentList{}, Select: besideRouters,
		Fields: snapshot.Fields{
			"metadata": snapshot.Metadata, "spec": snapshot.Keep("replicas").With("template", templateLabels),
			"status": snapshot.Keep("readyReplicas").With("conditions", snapshot.Conditions),
		},
	}, nil)

	daemonSets = snapshot.Declare[*appsv1.DaemonSet](snapshot.Need{
		Resource: appsv1.SchemeGroupVersion.WithResource("daemonsets"), List: &appsv1.DaemonSetList{}, Select: besideRouters,
		Fields: snapshot.Fields{
			"metadata": snapshot.Metadata, "spec": {"template": templateLabels},
			"status": snapshot.Keep("desiredNumberScheduled", "numberReady").With("conditions", snapshot.ConditionTimes),
		},
	}, nil)
)

// A workload need not have its pods' labels, so no selector finds it.
func besideRouters(c snapshot.Cluster) snapshot.Selection {
	return snapshot.Selection{Namespace: c.Routers.Namespace, Marks: []string{c.Routers.GroupLabel}}
}

// routerView is the routers, and how many each controller wants.
type routerView struct {
	snapshot.List[*corev1.Pod]
	controllers map[string]workloads.Controller
	demands     map[string]workloads.Demand
	// withoutPods are the controllers whose workload was saved without them. It reports Ready pods, and the input has none.
	withoutPods []string
	now         time.Time
}

func viewRouters(s snapshot.Snapshot) routerView {
	v := routerView{List: pods.From(s), demands: s.Routers.Demands(deployments.From(s).Items, daemonSets.From(s).Items), now: s.Now}
	v.controllers = s.Routers.Controllers(v.Items)
	for _, name := range slices.Sorted(maps.Keys(v.demands)) {
		if s.Saved && v.demands[name].Ready > 0 && len(v.controllers[name]) == 0 {
			delete(v.demands, name)
			v.withoutPods = append(v.withoutPods, name)
		}
	}
	if s.Saved && len(v.demands) == 0 {
		v.demands = nil
	}
	if s.NowIsGuessed {
		// The newest time in the input may be the very moment at which a duplicate became Ready.
		v.now = v.now.Add(workloads.ReadyFor)
	}
	return v
}

func collectRouters(s snapshot.Snapshot) (metric.Metrics, error) {
	v := viewRouters(s)
	// Every cluster has pods, so only a first router, or the wish for one, shows that it has OpenShift's.
	if len(v.Items)+len(v.demands) == 0 && !s.Expected {
		return nil, ErrAbsent
	}
	for _, controller := range v.controllers {
		s.ChangesAt(controller.Deadlines()...)
	}
	for _, demand := range v.demands {
		s.ChangesAt(demand.RefusedSince.Add(workloads.PendingFor))
	}
	return slices.Concat(Routers(v.controllers, allNodes.From(s).Items, v.now), RouterHealth(v.controllers, v.demands, v.now)), nil
}

func routerGaps(s snapshot.Snapshot) (gaps []Gap) {
	v, known := viewRouters(s), viewNodes(s)
	lacking := func(why, save string) []Gap { return append(gaps, lacks(why, save, routersEvidence)...) }
	savePods, saveNodes := s.Save(deployments.Need, pods.Need), s.Save(allNodes.Need)
	for _, name := range v.withoutPods {
		gaps = lacking("the input lacks the pods of ingress controller "+name, savePods)
	}

	shared, starting := map[string]bool{}, false
	for _, controller := range v.controllers {
		starting = starting || controller.Health(workloads.Demand{}, v.now).Ready < len(controller)
		for node, placed := range controller.ByNode() {
			surplus, _ := placed.Duplicates(v.now)
			if surplus > 0 && (!known.hasControlPlane() || !slices.ContainsFunc(known.Items, func(n *corev1.Node) bool { return n.Name == node })) {
				shared[node] = true
			}
		}
	}
	switch {
	case len(shared) > 0:
		return lacking("router pods share "+words.Some(slices.Sorted(maps.Keys(shared)))+", but only the nodes tell whether one could move", saveNodes)
	case !v.Whole && len(v.Items) == 1 && !known.single():
		return lacking("the input has one router pod", savePods)
	// The newest time in the input may be the pod's own, however long ago that was.
	case known.Missing() && s.NowIsGuessed && starting:
		return lacking("a router is not Ready, and the input does not show for how long", "--at, or "+saveNodes)
	default:
		return gaps
	}
}
