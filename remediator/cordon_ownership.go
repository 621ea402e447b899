package remediator

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/kube"
)

const (
	// cordonedForAnnotation stays until the update ends, even after a lift, to prevent a second cordon.
	cordonedForAnnotation = "outrigger.local/cordoned-for"
	cordonedAtAnnotation  = "outrigger.local/cordoned-at"
)

// ownsCordon reports whether our field manager, and no other, owns spec.unschedulable.
func ownsCordon(node *corev1.Node) bool {
	ours := false
	for _, entry := range node.ManagedFields {
		var owned struct {
			Spec struct {
				Unschedulable *struct{} `json:"f:unschedulable"`
			} `json:"f:spec"`
		}
		if entry.FieldsV1 != nil && json.Unmarshal(entry.FieldsV1.GetRawBytes(), &owned) == nil && owned.Spec.Unschedulable != nil {
			if entry.Manager != fieldManager {
				return false
			}
			ours = true
		}
	}
	return ours && node.Spec.Unschedulable
}

func hasCordonRecord(node *corev1.Node) bool {
	return node.Annotations[cordonedForAnnotation] != "" || node.Annotations[cordonedAtAnnotation] != ""
}

func trimUnlessCordoned(node *corev1.Node) {
	if !node.Spec.Unschedulable && !hasCordonRecord(node) {
		cluster.TrimNode(node)
	}
}

// liftOf says whether our cordon, or what is left of its record, has to go now.
func liftOf(node *corev1.Node, now time.Time, limit time.Duration) (patch nodePatch, why outcome, due bool) {
	ours := node.Spec.Unschedulable && ownsCordon(node)
	if !ours && !hasCordonRecord(node) {
		return patch, why, false
	}
	u := cluster.UpdateOf(node)
	sameUpdate := u.Assigned() && node.Annotations[cordonedForAnnotation] == u.ID()
	// A time that cannot be read is the zero time, and so long past.
	since, _ := time.Parse(time.RFC3339, node.Annotations[cordonedAtAnnotation])
	keepRecord := nodePatch{unschedulable: new(false), annotations: map[string]*string{cordonedAtAnnotation: nil}}
	switch {
	case !ours:
		return releasePatch(node), recordCleared.because("Removed our annotations: the update has ended and we hold no cordon"), !sameUpdate
	case !sameUpdate:
		return releasePatch(node), liftedAfterUpdate.because("Lifted our cordon because the update has ended"), true
	case u.Failed:
		return keepRecord, liftedAfterFailure.because("Lifted our cordon because the update has failed"), true
	default:
		// A node may come back from its reboot with its clock in the past.
		return keepRecord, liftedAfterLimit.because("Lifted our cordon because the update has taken over %s", limit), now.Sub(since).Abs() >= limit
	}
}

// nodePatch is all that the remediator ever changes in a node. A nil annotation is removed.
type nodePatch struct {
	unschedulable *bool
	annotations   map[string]*string
}

func cordonPatch(u cluster.Update, now time.Time) nodePatch {
	return nodePatch{unschedulable: new(true), annotations: map[string]*string{
		cordonedForAnnotation: new(u.ID()), cordonedAtAnnotation: new(now.Format(time.RFC3339)),
	}}
}

// releasePatch removes our record, and the cordon if it is ours.
func releasePatch(node *corev1.Node) nodePatch {
	patch := nodePatch{annotations: map[string]*string{cordonedForAnnotation: nil, cordonedAtAnnotation: nil}}
	if ownsCordon(node) {
		patch.unschedulable = new(false)
	}
	return patch
}

// apply fails with a conflict if the node has changed in any way since it was read.
func (n nodePatch) apply(ctx context.Context, client *kube.Client, node *corev1.Node) (*corev1.Node, error) {
	var body struct {
		Metadata struct {
			ResourceVersion string             `json:"resourceVersion"`
			Annotations     map[string]*string `json:"annotations"`
		} `json:"metadata"`
		Spec struct {
			Unschedulable *bool `json:"unschedulable"`
		} `json:"spec,omitzero"`
	}
	body.Metadata.ResourceVersion, body.Metadata.Annotations, body.Spec.Unschedulable = node.ResourceVersion, n.annotations, n.unschedulable
	text, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	patched, err := client.Nodes.Patch(ctx, node.Name, types.MergePatchType, text, metav1.PatchOptions{FieldManager: fieldManager})
	if err != nil {
		return nil, fmt.Errorf("patching node %s: %w", node.Name, err)
	}
	return patched, nil
}
