// Package plantest is a cluster of plain values, for the planners' tests.
package plantest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Cluster is a plan.Cluster.
type Cluster struct {
	Time         time.Time
	Book         *ledger.Ledger
	Nodes        []*corev1.Node
	Pods         workloads.Controller
	PodBudgets   []*policyv1.PodDisruptionBudget
	Jobs         map[string]*batchv1.Job
	Shape        nodes.Topology
	EtcdOperator bool
	// AsksToBeSpread is said of every Deployment.
	AsksToBeSpread bool
	// Others is what a forecast reads beside the nodes and the pods. With nil there is too much of it.
	Others *forecast.Objects
}

// New returns a cluster of Ready control-plane nodes.
func New(shape nodes.Topology, all ...string) *Cluster {
	c := &Cluster{Time: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), Book: ledger.Empty(), Jobs: map[string]*batchv1.Job{}, Shape: shape}
	for _, name := range all {
		c.Nodes = append(c.Nodes, NewNode(name))
	}
	return c
}

// NewNode returns a Ready control-plane node with room for pods.
func NewNode(name string) *corev1.Node {
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID("uid-" + name), Labels: map[string]string{"node-role.kubernetes.io/control-plane": ""}},
		Status: corev1.NodeStatus{
			Conditions:  []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
			Allocatable: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("10")},
		},
	}
}

// Annotate sets the machine config operator's annotations, given as pairs of short name and value.
func Annotate(node *corev1.Node, pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		metav1.SetMetaDataAnnotation(&node.ObjectMeta, "machineconfiguration.openshift.io/"+pair[0], pair[1])
	}
}

// CordonBy returns the managed fields of a node that these managers have cordoned.
func CordonBy(managers ...string) (entries []metav1.ManagedFieldsEntry) {
	for _, manager := range managers {
		entries = append(entries, metav1.ManagedFieldsEntry{Manager: manager, FieldsV1: metav1.NewFieldsV1(`{"f:spec": {"f:unschedulable": {}}}`)})
	}
	return entries
}

// EndedJob returns a Job that has this condition.
func EndedJob(name string, how batchv1.JobConditionType) *batchv1.Job {
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Status:     batchv1.JobStatus{Conditions: []batchv1.JobCondition{{Type: how, Status: corev1.ConditionTrue}}},
	}
}

// Want asks a planner, with an alert or else as the queue would, and requires a decision such as "Cordoned record change".
// Where the queue would not have asked, that is "idle". It also requires that the planner left the ledger alone.
func (c *Cluster) Want(t *testing.T, p plan.Planner, alert *plan.Alert, dry bool, want string) (d plan.Decision) {
	t.Helper()
	var requests []plan.Request
	if alert != nil {
		for _, trigger := range p.Describe().Triggers {
			if trigger.Takes(alert.Labels) {
				requests = append(requests, plan.Request{Target: p.Target(trigger, *alert), Alert: alert, Trigger: trigger, Dry: dry || trigger.DryRun})
			}
		}
	} else {
		for _, task := range p.Unfinished(plan.Watched{
			Now: c.Time, Dry: dry, Nodes: c.Nodes, Ledger: c.Book, Jobs: c.Jobs,
		}) {
			requests = append(requests, plan.Request{Target: task.Target, Dry: dry})
		}
	}
	got, before := "idle", c.encoded(t)
	if len(requests) > 0 {
		d = p.Plan(c, requests[0])
		got = d.Name
	}
	if d.Record != nil {
		got += " record"
	}
	if d.Change != nil {
		got += " change"
	}
	if got = strings.TrimSpace(got); got != want {
		t.Fatalf("got %q (%s), want %q", got, d.Message, want)
	}
	if d.Name != "" && !slices.Contains(p.Describe().Reasons, d.Reason) {
		t.Errorf("%s is not among the planner's reasons", d.Name)
	}
	if after := c.encoded(t); after != before {
		t.Errorf("the planner changed the ledger from %s to %s", before, after)
	}
	return d
}

func (c *Cluster) encoded(t *testing.T) string {
	var stored corev1.ConfigMap
	encodeErr := c.Book.Encode(&stored)
	text, err := json.Marshal(c.Book)
	if err := errors.Join(encodeErr, err); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(string(text), stored.Data)
}

// Now is part of plan.Cluster.
func (c *Cluster) Now() time.Time { return c.Time }

// Ledger is part of plan.Cluster.
func (c *Cluster) Ledger() *ledger.Ledger { return c.Book }

// Node is part of plan.Cluster.
func (c *Cluster) Node(name string) *corev1.Node { return workloads.IndexNodes(c.Nodes)[name] }

// WatchedNodes is part of plan.Cluster.
func (c *Cluster) WatchedNodes() []*corev1.Node { return c.Nodes }

// Cordoned is part of plan.Cluster.
func (c *Cluster) Cordoned() []*corev1.Node {
	return slices.DeleteFunc(slices.Clone(c.Nodes), func(node *corev1.Node) bool { return !node.Spec.Unschedulable })
}

// Budgets is part of plan.Cluster.
func (c *Cluster) Budgets(string) []*policyv1.PodDisruptionBudget { return c.PodBudgets }

// Alone is part of plan.Cluster.
func (c *Cluster) Alone(*corev1.Node) bool { return len(c.Nodes) == 1 }

// ControlPlane is part of plan.Cluster.
func (c *Cluster) ControlPlane() []*corev1.Node { return nodes.ControlPlane(c.Nodes) }

// Topology is part of plan.Cluster.
func (c *Cluster) Topology() nodes.Topology { return c.Shape }

// HasEtcdOperator is part of plan.Cluster.
func (c *Cluster) HasEtcdOperator() bool { return c.EtcdOperator }

// Routers is part of plan.Cluster.
func (c *Cluster) Routers(string) workloads.Controller { return c.Pods }

// SpreadPods is part of plan.Cluster.
func (c *Cluster) SpreadPods(string, string) (workloads.Controller, bool) {
	return c.Pods, c.AsksToBeSpread
}

// Forecast is part of plan.Cluster.
func (c *Cluster) Forecast(string) *forecast.Cluster {
	if c.Others == nil {
		return nil
	}
	o := *c.Others
	o.Nodes, o.Pods, o.Now = c.Nodes, slices.Concat(o.Pods, c.Pods), c.Time
	return forecast.New(o)
}

// PodsOn is part of plan.Cluster.
func (c *Cluster) PodsOn(node string) []*corev1.Pod { return c.Pods.ByNode()[node] }

// Job is part of plan.Cluster.
func (c *Cluster) Job(name string) *batchv1.Job { return c.Jobs[name] }
