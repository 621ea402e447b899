package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube"
)

const (
	ownLabel       = "app.kubernetes.io/name=outrigger"
	componentLabel = "app.kubernetes.io/component"
	operatorGroup  = "monitoring.coreos.com/v1"

	exporterComponent   = "exporter"
	remediatorComponent = "remediator"
)

// chart is what the chart has made in a cluster.
type chart struct {
	client    *kube.Client
	namespace string
	workloads []workload
}

// workload is a Deployment or a DaemonSet.
type workload struct {
	metav1.ObjectMeta
	kind   string
	wanted int
	spec   corev1.PodSpec
	// pods leaves out those that have ended or are on their way out.
	pods []*corev1.Pod
	// refusal says why the API server will not take its pods.
	refusal string
}

func (w workload) component() string { return w.Labels[componentLabel] }

// flag returns the values that the program is given for a flag.
func (w workload) flag(name string) (values []string) {
	for _, arg := range w.spec.Containers[0].Args {
		if value, ok := strings.CutPrefix(arg, "--"+name+"="); ok {
			values = append(values, value)
		}
	}
	return values
}

// listOwn lists our objects of a kind that the cluster may not have, in one namespace or all.
func listOwn[T any](ctx context.Context, client *kube.Client, group, namespace, resource string) ([]T, error) {
	body, err := client.REST.Get().AbsPath("/apis", group).NamespaceIfScoped(namespace, namespace != "").Resource(resource).
		Param("labelSelector", ownLabel).Do(ctx).Raw()
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", resource, err)
	}
	var list struct{ Items []T }
	err = json.Unmarshal(body, &list)
	return list.Items, err
}

func findChart(ctx context.Context, client *kube.Client, namespace string) (*chart, error) {
	deployments, err := listOwn[appsv1.Deployment](ctx, client, "apps/v1", namespace, "deployments")
	if err != nil {
		return nil, err
	}
	daemonSets, err := listOwn[appsv1.DaemonSet](ctx, client, "apps/v1", namespace, "daemonsets")
	if err != nil {
		return nil, err
	}
	c := &chart{client: client, namespace: namespace}
	for _, d := range deployments {
		w := workload{ObjectMeta: d.ObjectMeta, kind: "Deployment", wanted: int(*d.Spec.Replicas), spec: d.Spec.Template.Spec}
		for _, condition := range d.Status.Conditions {
			if condition.Type == appsv1.DeploymentReplicaFailure {
				w.refusal = condition.Message
			}
		}
		c.workloads = append(c.workloads, w)
	}
	for _, d := range daemonSets {
		c.workloads = append(c.workloads, workload{ObjectMeta: d.ObjectMeta, kind: "DaemonSet", wanted: int(d.Status.DesiredNumberScheduled), spec: d.Spec.Template.Spec})
	}
	for i := range c.workloads {
		w := &c.workloads[i]
		if c.namespace != "" && c.namespace != w.Namespace {
			return nil, fmt.Errorf("both %s and %s hold an install", c.namespace, w.Namespace)
		}
		c.namespace = w.Namespace
		if err := errors.Join(c.readPods(ctx, w), c.readRefusal(ctx, w)); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *chart) readPods(ctx context.Context, w *workload) error {
	pods, err := kube.List(ctx, c.client.Pods(c.namespace), kube.Query[*corev1.Pod]{Labels: ownLabel + "," + componentLabel + "=" + w.component()})
	w.pods = slices.DeleteFunc(pods, func(p *corev1.Pod) bool {
		return p.DeletionTimestamp != nil || p.Status.Phase == corev1.PodFailed || p.Status.Phase == corev1.PodSucceeded
	})
	return err
}

// readRefusal is for a DaemonSet, which has no condition to say it in.
func (c *chart) readRefusal(ctx context.Context, w *workload) error {
	if w.kind != "DaemonSet" || (w.wanted > 0 && len(w.pods) >= w.wanted) {
		return nil
	}
	events, err := kube.List(ctx, c.client.Events(c.namespace), kube.Query[*corev1.Event]{Fields: "reason=FailedCreate,involvedObject.uid=" + string(w.UID)})
	if len(events) > 0 {
		w.refusal = events[len(events)-1].Message
	}
	return err
}

func (c *chart) workload(component string) *workload {
	if at := slices.IndexFunc(c.workloads, func(w workload) bool { return w.component() == component }); at >= 0 {
		return &c.workloads[at]
	}
	return nil
}

// kubectl is a command for the admin, in backquotes.
func (c *chart) kubectl(args string) string {
	return fmt.Sprintf("`kubectl -n %s %s`", c.namespace, args)
}
