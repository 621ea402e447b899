// Package custom has the few fields that we read of other projects' kinds, whose own modules are large. Each type is named as its kind.
package custom

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// List is the shape of every kind's list.
type List[T any] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []T `json:"items"`
}

// Condition is one of an object's.
type Condition struct {
	Type   string `json:"type"`
	Status string `json:"status"`
}

// Copy is a DeepCopyObject for types with no generated one.
func Copy[T any, P interface {
	*T
	runtime.Object
}](original P) runtime.Object {
	copied := P(new(T))
	encoded, _ := json.Marshal(original) // these types all have a JSON form
	_ = json.Unmarshal(encoded, copied)
	return copied
}
