package collectors

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/outrigger/outrigger/internal/kube/nodes/medik8s"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

// ofMedik8s is optional, because without these objects a loss only looks worse than it is.
func ofMedik8s(group, resource string, list runtime.Object, fields snapshot.Fields) snapshot.Need {
	need := ofOperator(everywhere(schema.GroupVersionResource{Group: group + ".medik8s.io", Version: "v1alpha1", Resource: resource}, list, fields))
	need.Optional = true
	return need
}

var (
	strategyFields = snapshot.Fields{"spec": {"template": {"spec": snapshot.Keep("remediationStrategy")}}}

	healthChecks = snapshot.Declare(ofMedik8s("remediation", "nodehealthchecks", &medik8s.NodeHealthCheckList{},
		snapshot.Fields{"spec": nil, "status": snapshot.Keep("phase")}), func(o *medik8s.NodeHealthCheck) { forecast.TrimMeta(&o.ObjectMeta) })
	selfNodeTemplates = snapshot.Declare(ofMedik8s("self-node-remediation", "selfnoderemediationtemplates", &medik8s.SelfNodeRemediationTemplateList{}, strategyFields),
		func(o *medik8s.SelfNodeRemediationTemplate) { forecast.TrimMeta(&o.ObjectMeta) })
	fenceAgentsTemplates = snapshot.Declare(ofMedik8s("fence-agents-remediation", "fenceagentsremediationtemplates", &medik8s.FenceAgentsRemediationTemplateList{}, strategyFields),
		func(o *medik8s.FenceAgentsRemediationTemplate) { forecast.TrimMeta(&o.ObjectMeta) })
)

// taintedByMedik8s returns the nodes whose loss the out-of-service taint would follow.
func taintedByMedik8s(s snapshot.Snapshot, all []*corev1.Node) map[string]bool {
	if len(all) < 2 {
		return nil
	}
	return medik8s.Tainted(all, healthChecks.From(s).Items, medik8s.Templates{
		SelfNode:    func() []*medik8s.SelfNodeRemediationTemplate { return selfNodeTemplates.From(s).Items },
		FenceAgents: func() []*medik8s.FenceAgentsRemediationTemplate { return fenceAgentsTemplates.From(s).Items },
	})
}
