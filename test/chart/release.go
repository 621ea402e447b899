// Package chart installs the Helm chart on a test cluster, and runs what it describes.
//
// The real Prometheus operator configures its Prometheus and its Alertmanager. This package stands in for what cannot run
// in a test: the container engine ([Release.Run]), the discovery of pods, and OpenShift's service CA.
package chart

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/outrigger/outrigger/test/stack"
)

// Release is the chart's objects, as rendered or as the API server stores them.
type Release struct {
	t       stack.T
	cluster *stack.Cluster
	args    []string
	objects []json.RawMessage
	// generated counts the operator's runs.
	generated int
}

// Values is the argument that names a file of worked values.
func Values(t stack.T, name string) string {
	return "--values=" + stack.Path(t, "deploy/values/"+name+".yaml")
}

func chartArgs(t stack.T, args []string) []string {
	return append([]string{"outrigger", stack.Path(t, "deploy/chart"), "--set=image.repository=localhost/outrigger"}, args...)
}

// Helm runs Helm in the release's namespace.
func Helm(t stack.T, args ...string) (string, error) {
	cmd := stack.Exec(t, stack.Tool(t, "helm"), append(args, "--namespace="+stack.Namespace)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("helm %s: %w: %s", args[0], err, &stderr)
	}
	return string(out), err
}

// Template is `helm template`.
func Template(t stack.T, args ...string) (string, error) {
	return Helm(t, append([]string{"template"}, chartArgs(t, args)...)...)
}

// Render returns a release that has no cluster.
func Render(t stack.T, args ...string) *Release {
	t.Helper()
	manifests, err := Template(t, args...)
	stack.Must(t, err)
	r := &Release{t: t}
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		var object json.RawMessage
		err := decoder.Decode(&object)
		if errors.Is(err, io.EOF) {
			return r
		}
		stack.Must(t, err)
		if len(object) == 0 {
			continue
		}
		if items := decode[struct{ Items []json.RawMessage }](t, object).Items; items != nil {
			r.objects = append(r.objects, items...)
		} else {
			r.objects = append(r.objects, object)
		}
	}
}

// Install is `helm install`. The cluster needs [InstallCRDs].
func Install(t stack.T, c *stack.Cluster, args ...string) *Release {
	t.Helper()
	r := &Release{t: t, cluster: c}
	r.Upgrade(args...)
	return r
}

// InstallAlone is [Install] on a cluster of its own, in which nothing runs.
func InstallAlone(t stack.T, args ...string) *Release {
	t.Helper()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	InstallCRDs(t, c)
	c.AddNamespace("openshift-ingress")
	c.AddNamespace("openshift-etcd")
	return Install(t, c, args...)
}

// Upgrade is `helm upgrade`, with more arguments after the earlier ones.
func (r *Release) Upgrade(args ...string) {
	r.t.Helper()
	stack.Must(r.t, r.TryUpgrade(args...))
}

// TryUpgrade is Upgrade for arguments that may be refused.
func (r *Release) TryUpgrade(args ...string) error {
	args = slices.Concat(r.args, args)
	if _, err := Helm(r.t, append([]string{"upgrade", "--install", "--kubeconfig=" + r.cluster.Kubeconfig}, chartArgs(r.t, args)...)...); err != nil {
		return err
	}
	r.args = args
	r.read()
	r.signServices()
	return nil
}

// Uninstall is `helm uninstall`, which waits for the chart's hook.
func (r *Release) Uninstall() {
	r.t.Helper()
	stack.Must(r.t, r.TryUninstall())
}

// TryUninstall is Uninstall with arguments that may make it fail.
func (r *Release) TryUninstall(args ...string) error {
	_, err := Helm(r.t, append([]string{"uninstall", "outrigger", "--kubeconfig=" + r.cluster.Kubeconfig}, args...)...)
	return err
}

func (r *Release) read() {
	r.t.Helper()
	var list struct{ Items []json.RawMessage }
	stack.Must(r.t, json.Unmarshal([]byte(r.cluster.Kubectl("get", "--namespace="+stack.Namespace, "--output=json",
		"secrets,configmaps,services,deployments,daemonsets,servicemonitors,prometheusrules,alertmanagerconfigs")), &list))
	r.objects = list.Items
}

// signServices does the work of OpenShift's service CA. The certificate is one that the chart can make.
func (r *Release) signServices() {
	r.t.Helper()
	var issued map[string][]byte
	for _, service := range All[corev1.Service](r, "Service") {
		name := service.Annotations["service.beta.openshift.io/serving-cert-secret-name"]
		if name == "" || r.has("Secret", name) {
			continue
		}
		if issued == nil {
			issued = Get[corev1.Secret](Render(r.t, "--show-only=templates/tls.yaml"), "Secret", "outrigger-tls").Data
			r.cluster.Apply(toJSON(r.t, corev1.ConfigMap{
				TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
				ObjectMeta: metav1.ObjectMeta{Namespace: stack.Namespace, Name: "openshift-service-ca.crt"},
				Data:       map[string]string{"service-ca.crt": string(issued["ca.crt"])},
			}))
		}
		r.cluster.Apply(toJSON(r.t, corev1.Secret{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
			ObjectMeta: metav1.ObjectMeta{Namespace: stack.Namespace, Name: name},
			Data:       map[string][]byte{"tls.crt": issued["tls.crt"], "tls.key": issued["tls.key"]},
		}))
	}
	if issued != nil {
		r.read()
	}
}

func decode[T any](t stack.T, object json.RawMessage) (decoded T) {
	t.Helper()
	stack.Must(t, json.Unmarshal(object, &decoded))
	return decoded
}

// All returns the objects of a kind, or with none given, every object.
func All[T any](r *Release, kind string) (all []T) {
	r.t.Helper()
	for _, object := range r.objects {
		if kind == "" || decode[metav1.TypeMeta](r.t, object).Kind == kind {
			all = append(all, decode[T](r.t, object))
		}
	}
	return all
}

func (r *Release) index(kind, name string) int {
	return slices.IndexFunc(All[metav1.PartialObjectMetadata](r, kind), func(m metav1.PartialObjectMetadata) bool { return m.Name == name })
}

func (r *Release) has(kind, name string) bool { return r.index(kind, name) >= 0 }

// Get returns an object that must exist.
func Get[T any](r *Release, kind, name string) T {
	r.t.Helper()
	at := r.index(kind, name)
	if at < 0 {
		r.t.Fatalf("there is no %s %s", kind, name)
	}
	return All[T](r, kind)[at]
}

// toJSON is also how this package writes YAML.
func toJSON(t stack.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	stack.Must(t, err)
	return string(text)
}
