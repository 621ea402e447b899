package workloadtest

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Webhook adds one that a workload serves, that fails closed, and that is asked whenever such a resource is created in the namespace.
func (c *Cluster) Webhook(app, resource string) *admissionv1.ValidatingWebhook {
	c.Services = append(c.Services, &corev1.Service{ObjectMeta: c.meta(app), Spec: corev1.ServiceSpec{Selector: map[string]string{AppLabel: app}}})
	config := &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace + "-" + app}, Webhooks: []admissionv1.ValidatingWebhook{{
		Name:         "policy.example.com",
		ClientConfig: admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Namespace: c.Namespace, Name: app}},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create}, Rule: admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{resource}},
		}},
		FailurePolicy: new(admissionv1.Fail), NamespaceSelector: selecting(corev1.LabelMetadataName + "=" + c.Namespace),
		SideEffects: new(admissionv1.SideEffectClassNone), AdmissionReviewVersions: []string{"v1"},
	}}}
	c.Validating = append(c.Validating, config)
	return &config.Webhooks[0]
}

// Except selects the pods of all workloads but one.
func Except(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: AppLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{app}}}}
}
