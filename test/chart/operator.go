package chart

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/stack"
)

// OperatorModule holds the operator's definitions. Its program is built from the same release.
const OperatorModule = "github.com/prometheus-operator/prometheus-operator@v0.94.2"

const monitoringNamespace = "monitoring"

// InstallCRDs installs the definitions of the chart's monitoring objects, and the namespace of OpenShift's console boards.
func InstallCRDs(t stack.T, c *stack.Cluster) {
	t.Helper()
	c.AddNamespace("openshift-config-managed")
	installDefinitions(t, c, "servicemonitors", "prometheusrules", "alertmanagerconfigs")
}

func installDefinitions(t stack.T, c *stack.Cluster, plurals ...string) {
	t.Helper()
	dir := filepath.Join(stack.ModuleDir(t, OperatorModule), "example/prometheus-operator-crd")
	for _, plural := range plurals {
		c.InstallCRDFile(filepath.Join(dir, "monitoring.coreos.com_"+plural+".yaml"))
	}
}

// generate has the real operator make a Prometheus or an Alertmanager, with no replica. It returns that program's configuration,
// in which the paths of the pod's volumes lead to copies of them. The spec may refer to the Secret "settings".
func (r *Release) generate(kind, spec, settings string) string {
	t, c := r.t, r.cluster
	t.Helper()
	program := strings.ToLower(kind)
	installDefinitions(t, c, map[string][]string{"prometheus": {"prometheuses", "podmonitors", "probes"}, "alertmanager": {"alertmanagers"}}[program]...)
	r.generated++
	name := fmt.Sprint("test-", r.generated)
	c.AddNamespace(monitoringNamespace)
	c.Apply(fmt.Sprintf(`{apiVersion: v1, kind: List, items: [
		{apiVersion: v1, kind: Secret, metadata: {name: settings}, stringData: {%s.yaml: %s}},
		{apiVersion: monitoring.coreos.com/v1, kind: %s, metadata: {name: %s}, spec: {replicas: 0, %s}}]}`, program, toJSON(t, settings), kind, name, spec),
		"--namespace="+monitoringNamespace)
	operator := stack.Start(t, stack.Command{
		Path: stack.Tool(t, "prometheus-operator"), Args: []string{"--web.listen-address=" + stack.FreeAddress(t)}, Env: []string{"KUBECONFIG=" + c.Kubeconfig},
	})
	// The operator makes this last.
	var set appsv1.StatefulSet
	stack.Eventually(t, "the operator has made the "+kind, func() error {
		text, err := c.REST.Get().AbsPath("/apis/apps/v1/namespaces", monitoringNamespace, "statefulsets", program+"-"+name).
			SetHeader("Accept", "application/json").DoRaw(t.Context())
		if err != nil {
			return err
		}
		return json.Unmarshal(text, &set)
	})
	operator.Kill()
	if log := operator.Log(); strings.Contains(log, "skipping object") {
		t.Fatalf("the operator has refused one of the chart's objects:\n%s", log)
	}
	config := r.configOf(set.Spec.Template.Spec, program)
	c.Kubectl("delete", program, name, "--namespace="+monitoringNamespace, "--wait=false")
	return config
}

// configOf does the work of the pod's config reloader.
func (r *Release) configOf(pod corev1.PodSpec, program string) string {
	t := r.t
	t.Helper()
	dirs, replacements := map[string]string{}, []string{"$(POD_NAME)", program + "-0", "$(SHARD)", "0"}
	var packed []byte
	for _, volume := range pod.Volumes {
		dirs[volume.Name] = r.project(monitoringNamespace, volume.VolumeSource)
		if content, err := os.ReadFile(filepath.Join(dirs[volume.Name], program+".yaml.gz")); err == nil {
			packed = content
		}
	}
	for _, mount := range pod.Containers[slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == program })].VolumeMounts {
		replacements = append(replacements, mount.MountPath+"/", dirs[mount.Name]+"/")
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	stack.Must(t, err)
	config, err := io.ReadAll(unpacked)
	stack.Must(t, err)
	return strings.NewReplacer(replacements...).Replace(string(config))
}
