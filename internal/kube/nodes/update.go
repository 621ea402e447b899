package nodes

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// The annotations through which the machine config operator and its daemon run an update.
const (
	machineConfigPrefix = "machineconfiguration.openshift.io/"

	currentConfigAnnotation = machineConfigPrefix + "currentConfig"
	desiredConfigAnnotation = machineConfigPrefix + "desiredConfig"
	currentImageAnnotation  = machineConfigPrefix + "currentImage"
	desiredImageAnnotation  = machineConfigPrefix + "desiredImage"
	firstConfigAnnotation   = machineConfigPrefix + "firstPivotConfig"
	stateAnnotation         = machineConfigPrefix + "state"
	postActionAnnotation    = machineConfigPrefix + "post-config-action"
	topologyAnnotation      = machineConfigPrefix + "controlPlaneTopology"
	desiredDrainAnnotation  = machineConfigPrefix + "desiredDrain"

	// AppliedDrainAnnotation answers a drain request by repeating it.
	AppliedDrainAnnotation = machineConfigPrefix + "lastAppliedDrain"
)

var updateAnnotations = []string{
	currentConfigAnnotation, desiredConfigAnnotation, currentImageAnnotation, desiredImageAnnotation, firstConfigAnnotation,
	stateAnnotation, postActionAnnotation, topologyAnnotation, desiredDrainAnnotation, AppliedDrainAnnotation,
}

// Revision is what a node runs: a rendered config and, in image mode, an image.
type Revision struct{ Config, Image string }

func (r Revision) String() string {
	if r.Image == "" {
		return r.Config
	}
	return r.Config + "," + r.Image
}

// Update is a node's place in a machine config update.
type Update struct {
	Current, Desired Revision
	// Failed is the state Degraded or Unreconcilable.
	Failed    bool
	Rebooting bool
	// Request is the daemon's latest "VERB-CONFIG", and Answered whether it has been carried out.
	Request  string
	Answered bool

	// working is the daemon's own word, which also covers a config that is applied again.
	working, firstBoot bool
}

// UpdateOf reads a node's annotations.
func UpdateOf(node *corev1.Node) Update {
	a := node.Annotations
	return Update{
		Current:   Revision{a[currentConfigAnnotation], a[currentImageAnnotation]},
		Desired:   Revision{a[desiredConfigAnnotation], a[desiredImageAnnotation]},
		Failed:    a[stateAnnotation] == "Degraded" || a[stateAnnotation] == "Unreconcilable",
		Rebooting: a[postActionAnnotation] == "Rebooting",
		Request:   a[desiredDrainAnnotation],
		Answered:  a[desiredDrainAnnotation] == a[AppliedDrainAnnotation],
		working:   a[stateAnnotation] == "Working",
		firstBoot: a[firstConfigAnnotation] == a[currentConfigAnnotation] && a[AppliedDrainAnnotation] == "",
	}
}

// Assigned reports whether the node has been given a revision that it does not run yet.
func (u Update) Assigned() bool {
	return u.Current.Config != "" && u.Desired.Config != "" && u.Current != u.Desired
}

// Joining reports whether the node has yet to finish its first boot under the machine config daemon.
func (u Update) Joining(node *corev1.Node) bool {
	return u.Current.Config == "" || u.firstBoot && !u.Assigned() && (!Operable(node) || !u.Answered)
}

// MidUpdate reports whether the node is on its way to another revision.
func (u Update) MidUpdate() bool { return u.Assigned() && !u.Failed }

// RebootAhead reports whether an update is under way and has not reached its last step, the uncordon.
func (u Update) RebootAhead() bool {
	// In an update of the image alone, that same request is left over from the update before.
	finishing := u.Request == "uncordon-"+u.Desired.Config && (u.Current.Config != u.Desired.Config || !u.Answered)
	return u.MidUpdate() && !finishing
}

// CordonRequested reports whether the daemon is waiting for someone to cordon the node for this update.
func (u Update) CordonRequested() bool {
	return u.MidUpdate() && !u.Answered && u.Request == "cordon-"+u.Desired.Config
}

// AwaitsDrain reports whether the daemon is waiting for the node to be drained.
func (u Update) AwaitsDrain() bool { return !u.Answered && strings.HasPrefix(u.Request, "drain-") }

// ID names this update, as distinct from the one before and the one after.
func (u Update) ID() string { return u.Current.String() + " to " + u.Desired.String() }

// Ends reports whether the update with this ID led to what the node runs now.
func (u Update) Ends(id string) bool { return strings.HasSuffix(id, " to "+u.Current.String()) }
