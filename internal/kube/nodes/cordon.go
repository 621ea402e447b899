package nodes

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Remediator is the remediator's name in managed fields, labels and Events.
const Remediator = "outrigger-remediator"

// AlertCordoner is its field manager for a cordon that a user's alert asks for.
const AlertCordoner = Remediator + "-alerts"

// CordonOwners returns the field managers, sorted, that own a node's cordon. It needs an untrimmed node.
func CordonOwners(node *corev1.Node) (managers []string) {
	if !node.Spec.Unschedulable {
		return nil
	}
	for _, entry := range node.ManagedFields {
		var owned struct {
			Spec struct {
				Unschedulable *struct{} `json:"f:unschedulable"`
			} `json:"f:spec"`
		}
		if entry.FieldsV1 != nil && json.Unmarshal(entry.FieldsV1.GetRawBytes(), &owned) == nil && owned.Spec.Unschedulable != nil {
			managers = append(managers, entry.Manager)
		}
	}
	slices.Sort(managers)
	return slices.Compact(managers)
}
