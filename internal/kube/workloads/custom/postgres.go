package custom

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Cluster is a CloudNativePG database. Only its annotations matter, since its pods' labels give their roles.
type Cluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
}

// ClusterList is its list.
type ClusterList List[Cluster]

// DeepCopyObject implements runtime.Object.
func (o *Cluster) DeepCopyObject() runtime.Object { return Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *ClusterList) DeepCopyObject() runtime.Object { return Copy(o) }
