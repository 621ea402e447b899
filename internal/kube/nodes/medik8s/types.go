package medik8s

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
)

// NodeHealthCheck has a remediation made from a template for each of its nodes that fails.
type NodeHealthCheck struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		step
		Escalating          []step               `json:"escalatingRemediations"`
		Selector            metav1.LabelSelector `json:"selector"`
		UnhealthyConditions []custom.Condition   `json:"unhealthyConditions"`
		MinHealthy          *intstr.IntOrString  `json:"minHealthy"`
		MaxUnhealthy        *intstr.IntOrString  `json:"maxUnhealthy"`
		PauseRequests       []string             `json:"pauseRequests"`
	} `json:"spec"`
	Status struct {
		Phase string `json:"phase"`
	} `json:"status"`
}

type step struct {
	Template corev1.ObjectReference `json:"remediationTemplate"`
}

// template leaves out the rest of a remediation, which may hold a BMC's password.
type template struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Template struct {
			Spec struct {
				Strategy string `json:"remediationStrategy"`
			} `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

// SelfNodeRemediationTemplate has a node reboot itself, or be reset by its watchdog.
type SelfNodeRemediationTemplate template

// FenceAgentsRemediationTemplate has a node fenced from outside.
type FenceAgentsRemediationTemplate template

// NodeHealthCheckList is its kind's list.
type NodeHealthCheckList custom.List[NodeHealthCheck]

// SelfNodeRemediationTemplateList is its kind's list.
type SelfNodeRemediationTemplateList custom.List[SelfNodeRemediationTemplate]

// FenceAgentsRemediationTemplateList is its kind's list.
type FenceAgentsRemediationTemplateList custom.List[FenceAgentsRemediationTemplate]

// DeepCopyObject implements runtime.Object.
func (o *NodeHealthCheck) DeepCopyObject() runtime.Object { return custom.Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *NodeHealthCheckList) DeepCopyObject() runtime.Object { return custom.Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *SelfNodeRemediationTemplate) DeepCopyObject() runtime.Object { return custom.Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *SelfNodeRemediationTemplateList) DeepCopyObject() runtime.Object { return custom.Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *FenceAgentsRemediationTemplate) DeepCopyObject() runtime.Object { return custom.Copy(o) }

// DeepCopyObject implements runtime.Object.
func (o *FenceAgentsRemediationTemplateList) DeepCopyObject() runtime.Object { return custom.Copy(o) }
