package chart

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/test/stack"
)

// Base is an Alertmanager's own configuration, to which the operator adds.
type Base struct {
	Route        nativeRoute     `json:"route"`
	Receivers    []Receiver      `json:"receivers"`
	InhibitRules []nativeInhibit `json:"inhibit_rules,omitempty"`
	Templates    []string        `json:"templates,omitempty"`
}

// Receiver is one of a base's. The operator puts NAMESPACE/NAME/ before the name of one of the chart's, which this package leaves out when it compares.
type Receiver struct {
	Name     string            `json:"name"`
	Webhooks []json.RawMessage `json:"webhook_configs,omitempty"`
}

// Append adds a route and its receiver at the end, as OpenShift's console does.
func (b Base) Append(receiver string, matchers ...string) Base {
	b.Route.Routes = append(slices.Clone(b.Route.Routes), nativeRoute{Receiver: receiver, Matchers: matchers})
	b.Receivers = append(slices.Clone(b.Receivers), Receiver{Name: receiver})
	return b
}

// Start runs an Alertmanager with this configuration.
func (b Base) Start(t stack.T) *stack.Alertmanager {
	t.Helper()
	return stack.StartAlertmanager(t, stack.AlertmanagerOptions{Config: toJSON(t, b)})
}

// ReadBase reads the text of an Alertmanager's configuration. It fails on a field that this package would drop.
func ReadBase(t stack.T, text string) (base Base) {
	t.Helper()
	stack.Must(t, yaml.UnmarshalStrict([]byte(text), &base))
	return base
}

// HostBase is the shipped Alertmanager for plain hosts.
func HostBase(t stack.T) Base {
	t.Helper()
	return ReadBase(t, stack.ReadFile(t, "deploy/host/alertmanager.yml"))
}

// withPeople gives a stack's settings the default receiver that its admin would have.
func (b Base) withPeople() Base {
	b.Route.Receiver, b.Receivers = People, append(b.Receivers, Receiver{Name: People})
	return b
}

type nativeRoute struct {
	Receiver       string        `json:"receiver,omitempty"`
	Matchers       []string      `json:"matchers,omitempty"`
	Continue       bool          `json:"continue,omitempty"`
	GroupBy        []string      `json:"group_by,omitempty"`
	GroupWait      string        `json:"group_wait,omitempty"`
	GroupInterval  string        `json:"group_interval,omitempty"`
	RepeatInterval string        `json:"repeat_interval,omitempty"`
	Routes         []nativeRoute `json:"routes,omitempty"`
}

type nativeInhibit struct {
	Source []string `json:"source_matchers"`
	Target []string `json:"target_matchers"`
	Equal  []string `json:"equal,omitempty"`
}

// People is the receiver of whatever a base does not route elsewhere.
const People = "people"

// OpenShiftBase is the platform's Alertmanager after the edit that the docs ask for.
func OpenShiftBase(t stack.T) Base {
	t.Helper()
	return ReadBase(t, stack.ReadFile(t, "deploy/monitoring/openshift-alertmanager.yaml")).withPeople()
}

// KubePrometheusBase is kube-prometheus-stack's Alertmanager with the values that the docs ask for.
func KubePrometheusBase(t stack.T) Base {
	t.Helper()
	var values struct{ Alertmanager struct{ Config Base } }
	stack.Must(t, yaml.UnmarshalStrict([]byte(stack.ReadFile(t, "deploy/monitoring/kube-prometheus-stack.yaml")), &values))
	return values.Alertmanager.Config.withPeople()
}

// StartAlertmanager starts one with what [Release.Merge] gives.
func (r *Release) StartAlertmanager(base Base, remediator *Server) *stack.Alertmanager {
	r.t.Helper()
	return r.Merge(base, remediator).Start(r.t)
}

// Merge returns what the operator makes of a base and the release's AlertmanagerConfig.
// The remediator, if not nil, is what the webhook's Service leads to.
func (r *Release) Merge(base Base, remediator *Server) Base {
	r.t.Helper()
	const spec = "version: v0.28.1, configSecret: settings, alertmanagerConfigSelector: {}, alertmanagerConfigNamespaceSelector: {}"
	merged := ReadBase(r.t, r.generate("Alertmanager", spec, toJSON(r.t, base)))
	for i, receiver := range merged.Receivers {
		if !strings.HasSuffix(receiver.Name, "/remediator") {
			continue
		}
		webhook := receiver.Webhooks[0]
		if merged.Receivers[i].Webhooks = nil; remediator != nil {
			address := decode[struct{ URL string }](r.t, webhook).URL
			merged.Receivers[i].Webhooks = Webhooks(r.t, strings.Replace(string(webhook), address, r.resolve(address, remediator), 1))
		}
	}
	return merged
}

// Webhooks is a receiver's list of one webhook, which is given as YAML.
func Webhooks(t stack.T, webhook string) []json.RawMessage {
	t.Helper()
	text, err := yaml.YAMLToJSON([]byte(webhook))
	stack.Must(t, err)
	return []json.RawMessage{text}
}

// resolve does the work of cluster DNS and the Service.
func (r *Release) resolve(address string, server *Server) string {
	r.t.Helper()
	u, err := url.Parse(address)
	stack.Must(r.t, err)
	if !slices.ContainsFunc(All[corev1.Service](r, "Service"), func(s corev1.Service) bool {
		return u.Host == fmt.Sprintf("%s.%s.svc:%d", s.Name, s.Namespace, s.Spec.Ports[0].Port) && server.backs(s)
	}) {
		r.t.Fatalf("%s does not lead to %s", address, server.Pod.Name)
	}
	u.Host = server.Address
	return u.String()
}

// Fire sends an Alertmanager alerts, as a Prometheus would.
func Fire(t stack.T, am *stack.Alertmanager, alerts ...stack.Labels) {
	t.Helper()
	var posted []string
	for _, labels := range alerts {
		posted = append(posted, `{"labels": `+toJSON(t, labels)+`}`)
	}
	Post(t, am, "alerts", "["+strings.Join(posted, ",")+"]")
}

// Post sends JSON to a path of Alertmanager's API.
func Post(t stack.T, am *stack.Alertmanager, path, body string) {
	t.Helper()
	response, err := http.Post(am.URL+"/api/v2/"+path, "application/json", strings.NewReader(body))
	stack.Must(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("Alertmanager refused %s: %s", body, response.Status)
	}
}

// Delivers holds when the alerts that pass the filter and are not muted are exactly those wanted, each as "RECEIVER ALERTNAME".
func Delivers(am *stack.Alertmanager, filter string, want ...string) stack.Check {
	return func() error {
		body, err := stack.Get(am.URL + "/api/v2/alerts?inhibited=false&filter=" + url.QueryEscape(filter))
		if err != nil {
			return err
		}
		var alerts []struct {
			Labels    stack.Labels
			Receivers []struct{ Name string }
		}
		if err := json.Unmarshal(body, &alerts); err != nil {
			return err
		}
		var got []string
		for _, alert := range alerts {
			for _, receiver := range alert.Receivers {
				got = append(got, path.Base(receiver.Name)+" "+alert.Labels["alertname"])
			}
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			return fmt.Errorf("the deliveries are %q, want %q", got, want)
		}
		return nil
	}
}
