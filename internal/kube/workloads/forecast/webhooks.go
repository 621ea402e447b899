package forecast

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// request is a call to the API server that an event needs.
type request struct {
	operation   admissionv1.OperationType
	subresource string
}

var (
	createPod = request{admissionv1.Create, ""}
	bindPod   = request{admissionv1.Create, "binding"}
	evictPod  = request{admissionv1.Create, "eviction"}
	deletePod = request{admissionv1.Delete, ""}
)

// webhook is one that fails closed, and that pods of the cluster serve.
type webhook struct {
	// name is its configuration's.
	name    string
	service objectKey
	guards  []request
	// conditional means that expressions, which we do not evaluate, may exempt a request.
	conditional        bool
	namespaces, labels labels.Selector
	backends           []*pod
	ready              int
}

// admission is all such webhooks.
type admission struct {
	webhooks   []*webhook
	namespaces map[string]labels.Set
}

// NeedsServices reports whether a forecast would read the Services.
func (o Objects) NeedsServices() bool { return len(webhooksOf(o)) > 0 }

func webhooksOf(o Objects) (all []*webhook) {
	add := func(name string, client admissionv1.WebhookClientConfig, policy *admissionv1.FailurePolicyType, rules []admissionv1.RuleWithOperations, namespaces, objects *metav1.LabelSelector, conditions int) {
		if client.Service == nil || policy != nil && *policy == admissionv1.Ignore {
			return
		}
		guards := slices.DeleteFunc([]request{createPod, bindPod, evictPod, deletePod}, func(r request) bool { return !slices.ContainsFunc(rules, r.matches) })
		if len(guards) > 0 {
			all = append(all, &webhook{
				name: name, service: objectKey{client.Service.Namespace, client.Service.Name}, guards: guards, namespaces: orAll(namespaces), labels: orAll(objects),
				conditional: conditions > 0,
			})
		}
	}
	for _, config := range o.Mutating {
		for _, w := range config.Webhooks {
			add("MutatingWebhookConfiguration/"+config.Name, w.ClientConfig, w.FailurePolicy, w.Rules, w.NamespaceSelector, w.ObjectSelector, len(w.MatchConditions))
		}
	}
	for _, config := range o.Validating {
		for _, w := range config.Webhooks {
			add("ValidatingWebhookConfiguration/"+config.Name, w.ClientConfig, w.FailurePolicy, w.Rules, w.NamespaceSelector, w.ObjectSelector, len(w.MatchConditions))
		}
	}
	slices.SortStableFunc(all, func(a, b *webhook) int { return strings.Compare(a.name, b.name) })
	return all
}

func orAll(s *metav1.LabelSelector) labels.Selector {
	if s == nil {
		return labels.Everything()
	}
	return placement.SelectorOf(s)
}

func (r request) matches(rule admissionv1.RuleWithOperations) bool {
	has := func(list []string, value string) bool {
		return slices.Contains(list, value) || slices.Contains(list, "*")
	}
	return (slices.Contains(rule.Operations, r.operation) || slices.Contains(rule.Operations, admissionv1.OperationAll)) &&
		has(rule.APIGroups, "") && has(rule.APIVersions, "v1") && (rule.Scope == nil || *rule.Scope != admissionv1.ClusterScope) &&
		slices.ContainsFunc(rule.Resources, func(pattern string) bool {
			resource, subresource, _ := strings.Cut(pattern, "/")
			return (resource == "pods" || resource == "*") && (subresource == r.subresource || subresource == "*")
		})
}

func (c *Cluster) addWebhooks(o Objects, namespaces map[string]labels.Set) {
	c.admission.namespaces = namespaces
	services := byName(o.Services)
	for _, w := range webhooksOf(o) {
		service := services[w.service]
		if service != nil && len(service.Spec.Selector) == 0 {
			continue // it is served from outside
		}
		if service != nil {
			w.backends = c.podsOf(c.layout.Select(service.Namespace, labels.SelectorFromValidatedSet(service.Spec.Selector)))
		}
		if len(w.backends) == 0 && o.Partial {
			continue
		}
		for _, p := range w.backends {
			p.backs = append(p.backs, w)
		}
		c.admission.webhooks = append(c.admission.webhooks, w)
	}
}

// guards reports whether the webhook is asked about a request for the pod.
func (a admission) guards(w *webhook, r request, p *pod) bool {
	// The object of an eviction or a binding is not the pod, and has no labels.
	var object labels.Set
	if r.subresource == "" {
		object = p.Labels
	}
	namespace, known := a.namespaces[p.Namespace]
	if !known {
		namespace = labels.Set{"kubernetes.io/metadata.name": p.Namespace}
	}
	return slices.Contains(w.guards, r) && w.namespaces.Matches(namespace) && w.labels.Matches(object)
}

// refuser returns a webhook with no Ready pod that would be asked about the request, or else one that might be, or nil.
func (a admission) refuser(r request, p *pod) (refuser *webhook) {
	for _, w := range a.webhooks {
		if w.ready == 0 && (refuser == nil || refuser.conditional) && a.guards(w, r, p) {
			refuser = w
		}
	}
	return refuser
}

func (w *webhook) refusal() Reason {
	if w.conditional {
		return Reason{WebhookCondition, w.name}
	}
	return Reason{Webhook, w.name}
}
