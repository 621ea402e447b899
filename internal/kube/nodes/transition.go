package nodes

import (
	"slices"
	"time"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Transition is a planned change that explains why a node is unavailable. Empty is none.
type Transition string

// The transitions.
const (
	Joining  Transition = "joining"
	Updating Transition = "updating"
	Leaving  Transition = "leaving"
)

const (
	// JoinFor is how long a new node may take to become available before it is stuck, not joining.
	JoinFor = 2 * time.Hour
	// StartFor is how long a node may take to become available after its update is called done.
	StartFor = 10 * time.Minute
)

// daemonManager is the machine config daemon's name in a node's managed fields.
const daemonManager = "machine-config-daemon"

// MachineNamespace holds OpenShift's Machines, which machineAnnotation names as NAMESPACE/NAME.
const (
	MachineNamespace  = "openshift-machine-api"
	machineAnnotation = "machine.openshift.io/machine"
)

// Machines holds the Machines that are being deleted. Scaling a machine set down drains a node and leaves no other mark on it.
type Machines map[string]bool

// DeletedMachines builds a Machines.
func DeletedMachines(machines []*machinev1.Machine) Machines {
	deleted := Machines{}
	for _, m := range machines {
		if m.DeletionTimestamp != nil {
			deleted[m.Namespace+"/"+m.Name] = true
		}
	}
	return deleted
}

// TrimMachine drops all that DeletedMachines does not read.
func TrimMachine(m *machinev1.Machine) {
	*m = machinev1.Machine{ObjectMeta: metav1.ObjectMeta{
		Name: m.Name, Namespace: m.Namespace, ResourceVersion: m.ResourceVersion, DeletionTimestamp: m.DeletionTimestamp,
	}}
}

// NeedsMachines reports whether only its Machine can tell if some node is leaving.
func NeedsMachines(nodes []*corev1.Node, now time.Time) bool {
	return slices.ContainsFunc(nodes, func(n *corev1.Node) bool {
		return n.Annotations[machineAnnotation] != "" && len(Unavailability(n)) > 0 && TransitionOf(n, nil, now) == ""
	})
}

// TransitionOf says what a node is going through. An update that has failed explains nothing.
func TransitionOf(node *corev1.Node, deleted Machines, now time.Time) Transition {
	scaledDown := func(t corev1.Taint) bool {
		return t.Key == "ToBeDeletedByClusterAutoscaler" || t.Key == "karpenter.sh/disrupted"
	}
	done, starting := doneBeforeAvailable(node)
	switch u := UpdateOf(node); {
	case node.DeletionTimestamp != nil, deleted[node.Annotations[machineAnnotation]], slices.ContainsFunc(node.Spec.Taints, scaledDown):
		return Leaving
	case u.MidUpdate(), u.working:
		return Updating
	case young(node, now) && (u.Current.Config == "" && neverReady(node) || u.Current.Config != "" && u.Joining(node)):
		return Joining
	case starting && young(node, now) && node.Annotations[firstConfigAnnotation] == u.Current.Config:
		return Joining
	case starting && now.Sub(done) < StartFor:
		return Updating
	default:
		return ""
	}
}

// MemberTransition is TransitionOf for a node that is to run the machine config daemon. With no config, it has yet to.
func MemberTransition(node *corev1.Node, deleted Machines, now time.Time) Transition {
	transition := TransitionOf(node, deleted, now)
	if transition == "" && !Managed(node) && young(node, now) {
		return Joining
	}
	return transition
}

// doneBeforeAvailable reports whether the daemon finished its work during the node's present outage, and when.
// It needs no pod network, so it may be done before a node that has booted is Ready. After a crash it has nothing to write.
func doneBeforeAvailable(node *corev1.Node) (done time.Time, ok bool) {
	write := daemonWrite(node)
	if write == nil || !Managed(node) || UpdateOf(node).Failed {
		return done, false
	}
	outage := conditionOf(node, corev1.NodeReady)
	if NodeReady(node) {
		if outage = conditionOf(node, corev1.NodeNetworkUnavailable); !hasCondition(node, corev1.NodeNetworkUnavailable) {
			return done, false
		}
	}
	return write.Time, outage != nil && !outage.LastTransitionTime.IsZero() && outage.LastTransitionTime.Before(write)
}

// daemonWrite returns when the daemon last changed an annotation, or nil.
func daemonWrite(node *corev1.Node) *metav1.Time {
	for _, entry := range node.ManagedFields {
		if entry.Manager == daemonManager && entry.Subresource == "" {
			return entry.Time
		}
	}
	return nil
}

func young(node *corev1.Node, now time.Time) bool {
	return node.CreationTimestamp.IsZero() || now.Sub(node.CreationTimestamp.Time) < JoinFor
}

// A kubelet registers its node as not Ready, so that state is as old as the node. The margin is for their clocks.
func neverReady(node *corev1.Node) bool {
	const margin = 10 * time.Second
	c := conditionOf(node, corev1.NodeReady)
	return !node.CreationTimestamp.IsZero() &&
		(c == nil || c.Status == corev1.ConditionFalse && !c.LastTransitionTime.IsZero() && c.LastTransitionTime.Sub(node.CreationTimestamp.Time) < margin)
}

// Cause is why the machine config operator counts a node as unavailable.
type Cause string

// The causes.
const (
	CauseCordoned           Cause = "cordoned"
	CauseNotReady           Cause = "not_ready"
	CauseDiskPressure       Cause = "disk_pressure"
	CauseNetworkUnavailable Cause = "network_unavailable"
)

// Unavailability is empty for a node that the machine config operator could give an update.
func Unavailability(node *corev1.Node) []Cause {
	var causes []Cause
	add := func(cause Cause, holds bool) {
		if holds {
			causes = append(causes, cause)
		}
	}
	add(CauseCordoned, node.Spec.Unschedulable)
	add(CauseNotReady, !NodeReady(node))
	add(CauseDiskPressure, hasCondition(node, corev1.NodeDiskPressure))
	add(CauseNetworkUnavailable, hasCondition(node, corev1.NodeNetworkUnavailable))
	return causes
}

// Obstruction is the Unavailability of a pool's member that will not pass by itself.
func Obstruction(node *corev1.Node, deleted Machines, now time.Time) []Cause {
	causes := Unavailability(node)
	if len(causes) == 0 || MemberTransition(node, deleted, now) != "" {
		return nil
	}
	return causes
}

// TransitionDeadlines returns each time at which a transition may end though its node does not change.
func TransitionDeadlines(nodes []*corev1.Node) []time.Time {
	var deadlines []time.Time
	for _, node := range nodes {
		if len(Unavailability(node)) > 0 || !UpdateOf(node).Answered || !Managed(node) {
			deadlines = append(deadlines, node.CreationTimestamp.Add(JoinFor))
		}
		if done, starting := doneBeforeAvailable(node); starting {
			deadlines = append(deadlines, done.Add(StartFor))
		}
	}
	return deadlines
}
