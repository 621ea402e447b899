package remediator

import (
	"context"
	"errors"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/remediator/plan"
)

// SpreadPods may be given any names that an alert has.
func (v *reader) SpreadPods(namespace, name string) (pods workloads.Controller, asks bool) {
	if len(content.IsDNS1123Label(namespace))+len(content.IsDNS1123Subdomain(name)) > 0 {
		return nil, false
	}
	found := v.deployments.get(v, "Deployment "+namespace+"/"+name, func() (spreadPods, error) { return v.readDeployment(namespace, name) })
	return found.pods, found.asks
}

type spreadPods struct {
	pods workloads.Controller
	asks bool
}

// readDeployment only lists, which is the right that the forecast needs too.
func (v *view) readDeployment(namespace, name string) (found spreadPods, err error) {
	deployments, err := kube.List(v.ctx, v.client.Deployments(namespace), kube.Query[*appsv1.Deployment]{Fields: kube.Named(name)})
	if len(deployments) == 0 || deployments[0].DeletionTimestamp != nil {
		return found, err
	}
	deployment, selector := deployments[0], metav1.FormatLabelSelector(deployments[0].Spec.Selector)
	namespaces, namespaceErr := kube.List(v.ctx, v.client.Namespaces, kube.Query[*corev1.Namespace]{Fields: kube.Named(namespace)})
	sets, setsErr := kube.List(v.ctx, v.client.ReplicaSets(namespace), kube.Query[*appsv1.ReplicaSet]{Labels: selector, Trim: func(set *appsv1.ReplicaSet) {
		set.ManagedFields, set.Spec = nil, appsv1.ReplicaSetSpec{}
	}})
	pods, podsErr := kube.List(v.ctx, v.client.Pods(namespace), kube.Query[*corev1.Pod]{Labels: selector, Trim: func(pod *corev1.Pod) {
		owners := pod.OwnerReferences
		workloads.TrimPod(pod)
		pod.OwnerReferences = owners
	}})
	found.pods = workloads.PodsOf(deployment, sets, pods)
	found.asks = workloads.AsksToBeSpread(deployment, append(namespaces, nil)[0]) && !slices.ContainsFunc(found.pods, v.opts.Cluster.Routers.Include)
	return found, errors.Join(namespaceErr, setsErr, podsErr)
}

// Forecast keeps one namespace's answer at a time, since each holds every pod of the cluster.
func (v *reader) Forecast(namespace string) *forecast.Cluster {
	what := "the cluster for a forecast in " + namespace
	if _, known := v.forecasts[what]; !known {
		clear(v.forecasts)
	}
	return v.forecasts.get(v, what, func() (*forecast.Cluster, error) {
		store := &liveStore{ctx: v.ctx, client: v.client, namespace: namespace}
		objects := collectors.WorkloadObjects(snapshot.Snapshot{Store: store, Cluster: v.opts.Cluster.Cluster, Now: v.now})
		switch {
		case errors.Is(store.err, kube.ErrTooMany):
			return nil, nil
		case store.err != nil:
			return nil, store.err
		default:
			return forecast.New(objects), nil
		}
	})
}

// liveStore lists what a forecast asks for, trimmed as the exporter trims it. After an error it lists nothing more.
type liveStore struct {
	ctx       context.Context
	client    *kube.Client
	namespace string
	err       error
}

func (s *liveStore) List(need *snapshot.Need) (list snapshot.List[snapshot.Object]) {
	if s.err != nil || !slices.Contains(collectors.RelocationNeeds(), need) {
		return list
	}
	// Other namespaces' pods take room, but it does not matter who owns them.
	namespace := metav1.NamespaceAll
	if need.Resource.Group == appsv1.GroupName {
		namespace = s.namespace
	}
	list.Items, s.err = kube.List(s.ctx, s.client.Needed(need, namespace), kube.Query[kube.Object]{Trim: need.Trim, Most: plan.MaxForecastObjects})
	list.Whole = s.err == nil
	return list
}

func (s *liveStore) Failed() bool           { return s.err != nil }
func (*liveStore) APIServerVersion() string { return "" }
func (*liveStore) ChangesAt(...time.Time)   {}
