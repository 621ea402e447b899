// Package kube is typed access to the few Kubernetes resources that Outrigger uses.
//
// It builds on client-go's REST client, because the programs are meant for small nodes. The clientset would link
// every API group, and the generic client beneath it would link client-go's fakes and, with them, OpenAPI.
package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
)

// Object is a pointer to an API type.
type Object = snapshot.Object

// Client reaches one cluster. Its fields are the seam where unit tests put fakes.
type Client struct {
	Nodes            Resource[*corev1.Node]
	Namespaces       Resource[*corev1.Namespace]
	Infrastructures  Resource[*configv1.Infrastructure]
	ClusterOperators Resource[*configv1.ClusterOperator]

	Pods        func(namespace string) Resource[*corev1.Pod]
	ConfigMaps  func(namespace string) Resource[*corev1.ConfigMap]
	Events      func(namespace string) Resource[*corev1.Event]
	Jobs        func(namespace string) Resource[*batchv1.Job]
	CronJobs    func(namespace string) Resource[*batchv1.CronJob]
	Deployments func(namespace string) Resource[*appsv1.Deployment]
	ReplicaSets func(namespace string) Resource[*appsv1.ReplicaSet]
	Budgets     func(namespace string) Resource[*policyv1.PodDisruptionBudget]
	// Needed reaches the kind that a collector needs.
	Needed func(need *snapshot.Need, namespace string) Resource[Object]

	// Evict asks the Eviction API, once, to remove exactly this pod.
	Evict func(ctx context.Context, pod *corev1.Pod) error
	// Serves asks discovery, which needs no rights, whether the cluster has a resource.
	Serves func(ctx context.Context, resource schema.GroupVersionResource) (bool, error)
	// Version asks the API server for its version, which needs no rights either.
	Version func(ctx context.Context) (string, error)
	// REST reaches what has no typed field. It speaks JSON.
	REST rest.Interface
}

// The resources that only OpenShift has.
var (
	InfrastructureResource  = configv1.GroupVersion.WithResource("infrastructures")
	ClusterOperatorResource = configv1.GroupVersion.WithResource("clusteroperators")
)

// ErrNoCluster means that there is no kubeconfig and that this is not a pod.
var ErrNoCluster = errors.New("no Kubernetes cluster: give --kubeconfig, set KUBECONFIG, or run in a pod")

// Connect finds the cluster as kubectl does. It makes no request.
func Connect(kubeconfig, userAgent string, options ...func(*rest.Config)) (*Client, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	if clientcmd.IsEmptyConfig(err) && kubeconfig == "" {
		return nil, ErrNoCluster
	}
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	config.UserAgent = userAgent
	for _, option := range options {
		option(config)
	}
	return newClient(config)
}

// Nearby is the option for a program that runs beside the API server, where compressing a list takes longer than sending it.
func Nearby(config *rest.Config) { config.DisableCompression = true }

// Scheme knows the types of Client's typed fields.
func Scheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	add := func(gv schema.GroupVersion, objects ...runtime.Object) {
		scheme.AddKnownTypes(gv, objects...)
		metav1.AddToGroupVersion(scheme, gv)
	}
	add(corev1.SchemeGroupVersion, &corev1.Node{}, &corev1.NodeList{}, &corev1.Namespace{}, &corev1.NamespaceList{},
		&corev1.Pod{}, &corev1.PodList{}, &corev1.ConfigMap{}, &corev1.ConfigMapList{}, &corev1.Event{}, &corev1.EventList{})
	add(batchv1.SchemeGroupVersion, &batchv1.Job{}, &batchv1.JobList{}, &batchv1.CronJob{}, &batchv1.CronJobList{})
	add(appsv1.SchemeGroupVersion, &appsv1.Deployment{}, &appsv1.DeploymentList{}, &appsv1.ReplicaSet{}, &appsv1.ReplicaSetList{})
	add(policyv1.SchemeGroupVersion, &policyv1.Eviction{}, &policyv1.PodDisruptionBudget{}, &policyv1.PodDisruptionBudgetList{})
	add(configv1.GroupVersion, &configv1.Infrastructure{}, &configv1.InfrastructureList{},
		&configv1.ClusterOperator{}, &configv1.ClusterOperatorList{})
	return scheme
}

// group is the client for one API group.
type group struct {
	rest     rest.Interface
	codec    runtime.ParameterCodec
	protobuf bool
}

func newClient(config *rest.Config) (*Client, error) {
	// Calls are made one at a time, and the API server's own priority and fairness applies.
	config.QPS = -1
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	connect := func(scheme *runtime.Scheme, gv schema.GroupVersion, protobuf bool) (group, error) {
		c := rest.CopyConfig(config)
		c.GroupVersion, c.APIPath = &gv, apiRoot(gv)
		c.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
		client, err := rest.RESTClientForConfigAndClient(c, httpClient)
		return group{client, runtime.NewParameterCodec(scheme), protobuf}, err
	}
	scheme := Scheme()
	core, coreErr := connect(scheme, corev1.SchemeGroupVersion, true)
	batch, batchErr := connect(scheme, batchv1.SchemeGroupVersion, true)
	apps, appsErr := connect(scheme, appsv1.SchemeGroupVersion, true)
	policy, policyErr := connect(scheme, policyv1.SchemeGroupVersion, true)
	openshift, openshiftErr := connect(scheme, configv1.GroupVersion, false)
	if err := errors.Join(coreErr, batchErr, appsErr, policyErr, openshiftErr); err != nil {
		return nil, err
	}
	needed := func(need *snapshot.Need, namespace string) Resource[Object] {
		scheme, gv := runtime.NewScheme(), need.Resource.GroupVersion()
		scheme.AddKnownTypes(gv, need.New(), need.List)
		metav1.AddToGroupVersion(scheme, gv)
		g, _ := connect(scheme, gv, !need.Custom) // only the server's address can be at fault, and it has passed
		return endpoint[Object]{g, need.Resource.Resource, namespace, need.New, need.List.DeepCopyObject}
	}
	return &Client{
		Nodes:            typed[corev1.Node, corev1.NodeList](core, "nodes")(""),
		Namespaces:       typed[corev1.Namespace, corev1.NamespaceList](core, "namespaces")(""),
		Infrastructures:  typed[configv1.Infrastructure, configv1.InfrastructureList](openshift, InfrastructureResource.Resource)(""),
		ClusterOperators: typed[configv1.ClusterOperator, configv1.ClusterOperatorList](openshift, ClusterOperatorResource.Resource)(""),
		Pods:             typed[corev1.Pod, corev1.PodList](core, "pods"),
		ConfigMaps:       typed[corev1.ConfigMap, corev1.ConfigMapList](core, "configmaps"),
		Events:           typed[corev1.Event, corev1.EventList](core, "events"),
		Jobs:             typed[batchv1.Job, batchv1.JobList](batch, "jobs"),
		CronJobs:         typed[batchv1.CronJob, batchv1.CronJobList](batch, "cronjobs"),
		Deployments:      typed[appsv1.Deployment, appsv1.DeploymentList](apps, "deployments"),
		ReplicaSets:      typed[appsv1.ReplicaSet, appsv1.ReplicaSetList](apps, "replicasets"),
		Budgets:          typed[policyv1.PodDisruptionBudget, policyv1.PodDisruptionBudgetList](policy, "poddisruptionbudgets"),
		Needed:           needed,
		Evict:            core.evict,
		Serves:           core.serves,
		Version:          core.version,
		REST:             core.rest,
	}, nil
}

func typed[Item, List any, T interface {
	*Item
	Object
}, L interface {
	*List
	runtime.Object
}](g group, plural string) func(namespace string) Resource[T] {
	return func(namespace string) Resource[T] {
		return endpoint[T]{g, plural, namespace, func() T { return new(Item) }, func() runtime.Object { return L(new(List)) }}
	}
}

func (g group) evict(ctx context.Context, pod *corev1.Pod) error {
	body, err := json.Marshal(policyv1.Eviction{
		TypeMeta:      metav1.TypeMeta{APIVersion: "policy/v1", Kind: "Eviction"},
		ObjectMeta:    metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name},
		DeleteOptions: &metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &pod.UID}},
	})
	if err != nil {
		return err
	}
	// A disruption budget's refusal carries Retry-After, which client-go would otherwise sit out.
	return g.rest.Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("eviction").
		SetHeader("Content-Type", runtime.ContentTypeJSON).MaxRetries(0).Body(body).Do(ctx).Error()
}

func (g group) serves(ctx context.Context, resource schema.GroupVersionResource) (bool, error) {
	body, err := g.rest.Get().AbsPath(path.Join(apiRoot(resource.GroupVersion()), resource.Group, resource.Version)).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	var served metav1.APIResourceList
	if err := json.Unmarshal(body, &served); err != nil {
		return false, err
	}
	return slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == resource.Resource }), nil
}

func (g group) version(ctx context.Context) (string, error) {
	body, err := g.rest.Get().AbsPath("/version").DoRaw(ctx)
	if err != nil {
		return "", err
	}
	var info version.Info
	err = json.Unmarshal(body, &info)
	return info.GitVersion, err
}

func apiRoot(gv schema.GroupVersion) string {
	if gv.Group == "" {
		return "/api"
	}
	return "/apis"
}
