// Package plan is all that the engine and the planners know of each other.
//
// A planner is pure: it has no client and no clock, and changes nothing. It returns a Decision, which the engine
// guards, records and carries out.
package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
)

// Manager is the remediator's name in managed fields, labels and Events.
const Manager = nodes.Remediator

// ManagedByLabel has that name on all that the remediator creates.
const ManagedByLabel = "app.kubernetes.io/managed-by"

// Planner decides for one action.
type Planner interface {
	Describe() Action
	// Target returns what an alert asks this action to look at, by one of its triggers.
	Target(config.Trigger, Alert) Target
	// Unfinished finds work to carry on. It only says where to look: Plan reads again.
	Unfinished(Watched) []Task
	// Plan returns the next step. It may be called at any time and any number of times.
	Plan(Cluster, Request) Decision
}

// Alert is one alert of a notification.
type Alert struct {
	Labels   map[string]string `json:"labels"`
	StartsAt time.Time         `json:"startsAt"`
	EndsAt   time.Time         `json:"endsAt"`
	// Resolved is set only for a trigger that asks for such alerts.
	Resolved bool `json:"-"`
}

// MaxClockSkew is how far ahead an alert's times may be.
const MaxClockSkew = 5 * time.Minute

// Untimely says why the alert's start cannot tell one firing from the next, or is empty.
func (a Alert) Untimely(now time.Time) string {
	switch {
	case a.StartsAt.IsZero():
		return "has no startsAt"
	case a.StartsAt.Sub(now) > MaxClockSkew:
		return "starts in the future"
	default:
		return ""
	}
}

// Identity is the same for two alerts that agree in these labels.
func (a Alert) Identity(labels ...string) string {
	var parts []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(labels))) {
		if value := a.Labels[name]; value != "" {
			parts = append(parts, name, value)
		}
	}
	return Digest(parts...)
}

// LabelNames lists all of them.
func (a Alert) LabelNames() []string { return slices.Collect(maps.Keys(a.Labels)) }

// Name is the label alertname.
func (a Alert) Name() string { return a.Labels[model.AlertNameLabel] }

// Describe returns the alert's name with these of its labels, as in PromQL.
func (a Alert) Describe(labels ...string) string {
	shown := model.Metric{model.MetricNameLabel: model.LabelValue(a.Name())}
	for _, name := range labels {
		if value := a.Labels[name]; value != "" && name != model.AlertNameLabel && name != model.MetricNameLabel {
			shown[model.LabelName(name)] = model.LabelValue(value)
		}
	}
	return shown.String()
}

// Target is one thing that an action looks after. Key is for its planner, and Name for people.
type Target struct{ Key, Name string }

// Task is unfinished work. Step tells one piece from the next, so that none inherits another's back-off.
type Task struct {
	Target
	Step string
}

// Request asks for a decision.
type Request struct {
	Target
	// Alert is nil when the queue asks, and Trigger is then zero.
	Alert   *Alert
	Trigger config.Trigger
	// Dry lets a planner give up what it had reserved. It is the engine that keeps a dry run from starting anything.
	Dry bool
}

// Node is the node that the alert names.
func (r Request) Node() string { return r.Alert.Labels[r.Trigger.NodeLabel] }

// Watched is the cluster as the watches last saw it. Nodes are trimmed.
type Watched struct {
	Now   time.Time
	Dry   bool
	Nodes []*corev1.Node
	// Each of these is nil while it cannot be read.
	Ledger *ledger.Ledger
	Jobs   map[string]*batchv1.Job
}

// Cluster is the live objects, which a planner must not change. A missing one is nil.
// If a read fails, the engine drops whatever was decided from it.
type Cluster interface {
	Now() time.Time
	// Ledger was read first: if it still stands at the reservation, no change has come between.
	Ledger() *ledger.Ledger
	Node(name string) *corev1.Node
	// WatchedNodes may be a moment old, and are trimmed.
	WatchedNodes() []*corev1.Node
	Cordoned() []*corev1.Node
	// Alone reports whether the cluster has no node but this one.
	Alone(*corev1.Node) bool
	ControlPlane() []*corev1.Node
	Topology() nodes.Topology
	HasEtcdOperator() bool
	Routers(controller string) workloads.Controller
	// SpreadPods returns a Deployment's pods, and whether it exists and asks to be spread. One whose pods are routers does not.
	SpreadPods(namespace, name string) (pods workloads.Controller, asks bool)
	// Forecast can say where a namespace's pods could go. It is nil for a cluster with over MaxForecastObjects of a kind.
	Forecast(namespace string) *forecast.Cluster
	PodsOn(node string) []*corev1.Pod
	Budgets(namespace string) []*policyv1.PodDisruptionBudget
	Job(name string) *batchv1.Job
}

// MaxForecastObjects bounds the time and the memory that a forecast takes.
const MaxForecastObjects = 5000

// FindNode returns the node that an alert means, matched as the rules match it, or nil and the refusal.
func FindNode(c Cluster, name string) (*corev1.Node, Outcome) {
	if node := c.Node(name); node != nil {
		return node, Outcome{}
	}
	var known []string
	for _, node := range c.WatchedNodes() {
		known = append(known, node.Name)
	}
	match, err := nodes.MatchNode(name, known)
	if err != nil {
		return nil, NodeNotFound.Because("Cannot find the node: %v", err)
	}
	return c.Node(match), NodeNotFound.Because("Node %s has gone", match)
}

// Later returns the latest of the times.
func Later(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

// LeaseOver reports whether anyone may finish what was reserved.
func LeaseOver(reservedAt, now time.Time) bool { return now.Sub(reservedAt) >= ledger.Lease }

// Digest is part of the names of stored Jobs and ledger entries, so it must never change.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}
