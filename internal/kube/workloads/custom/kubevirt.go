package custom

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// VirtualMachine is KubeVirt's.
type VirtualMachine struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Running     bool   `json:"running"`
		RunStrategy string `json:"runStrategy"`
	} `json:"spec"`
}

// Restarts reports whether the machine is started again when its instance fails.
func (o *VirtualMachine) Restarts() bool {
	return o.Spec.Running || o.Spec.RunStrategy == "Always" || o.Spec.RunStrategy == "RerunOnFailure"
}

// VirtualMachineInstance is a machine that runs. KubeVirt has written the cluster's defaults into it.
type VirtualMachineInstance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		EvictionStrategy string `json:"evictionStrategy"`
		Domain           struct {
			CPU struct {
				Model string `json:"model"`
			} `json:"cpu"`
		} `json:"domain"`
	} `json:"spec"`
	Status struct {
		Conditions []Condition `json:"conditions"`
	} `json:"status"`
}

// VirtualMachineList is its kind's list.
type VirtualMachineList List[VirtualMachine]

// VirtualMachineInstanceList is its kind's list.
type VirtualMachineInstanceList List[VirtualMachineInstance]

// DeepCopyObject implements runtime.Object.
func (o *VirtualMachine) DeepCopyObject() runtime.Object { return Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *VirtualMachineList) DeepCopyObject() runtime.Object { return Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *VirtualMachineInstance) DeepCopyObject() runtime.Object { return Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *VirtualMachineInstanceList) DeepCopyObject() runtime.Object { return Copy(o) }
