package e2e

import (
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const chartCommonValues = `
commonLabels: {team: edge, release: common, app.kubernetes.io/name: other}
podLabels: {tier: all}
podAnnotations: {example.com/note: "a: b"}
workloadPartitioning: true
image: {pullSecrets: [registry]}
affinity: &affinity {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]}}
exporter: &own {extraEnv: [{name: GOGC, value: "50"}], extraArgs: [--log.level=debug], podLabels: {tier: own}}
pacemaker: {<<: *own, affinity: *affinity}
remediator: {<<: *own, actions: {job: true, cordon: true}}
monitoring: {labels: {release: monitoring}}
`

func chartExampleConfig(t *testing.T) string {
	return stack.ReadFile(t, "examples/remediator/resource-cleanup.yaml") + stack.ReadFile(t, "examples/remediator/two-node-setup.yaml")
}

func chartConfigArg(t *testing.T, config string) string {
	return "--set-file=remediator.config=" + stack.WriteFile(t, t.TempDir(), "config.yaml", config)
}

func TestChartCommonValuesReachEveryObject(t *testing.T) {
	t.Parallel()
	release := chart.Render(t, chart.Values(t, "openshift-two-node"), chartConfigArg(t, chartExampleConfig(t)),
		"--values="+stack.WriteFile(t, t.TempDir(), "values.yaml", chartCommonValues))
	type object struct {
		metav1.PartialObjectMetadata
		ImagePullSecrets []corev1.LocalObjectReference
		Spec             struct{ Template *corev1.PodTemplateSpec }
	}
	secrets, pods := []corev1.LocalObjectReference{{Name: "registry"}}, 0
	for _, o := range chart.All[object](release, "") {
		selected := "common"
		if strings.HasPrefix(o.APIVersion, "monitoring.coreos.com") {
			selected = "monitoring"
		}
		if o.Labels["team"] != "edge" || o.Labels["release"] != selected || o.Labels["app.kubernetes.io/name"] != "outrigger" || o.ImagePullSecrets != nil {
			t.Errorf("%s %s has labels %v and pull secrets %v", o.Kind, o.Name, o.Labels, o.ImagePullSecrets)
		}
		pod := o.Spec.Template
		if pod == nil {
			continue
		}
		pods++
		container, server := pod.Spec.Containers[0], o.Kind != "Job"
		for what, holds := range map[string]bool{
			"common labels":   pod.Labels["team"] == "edge" && pod.Labels["app.kubernetes.io/name"] == "outrigger",
			"pod labels":      pod.Labels["tier"] == map[bool]string{true: "own", false: "all"}[server],
			"annotations":     pod.Annotations["example.com/note"] == "a: b",
			"partitioning":    pod.Annotations["target.workload.openshift.io/management"] == `{"effect": "PreferredDuringScheduling"}`,
			"priority":        strings.HasPrefix(pod.Spec.PriorityClassName, "system-"),
			"affinity":        pod.Spec.Affinity != nil && pod.Spec.Affinity.NodeAffinity != nil,
			"pull secrets":    slices.Equal(pod.Spec.ImagePullSecrets, secrets),
			"environment":     slices.Contains(container.Env, corev1.EnvVar{Name: "GOGC", Value: "50"}),
			"extra arguments": slices.Contains(container.Args, "--log.level=debug") == server,
		} {
			if !holds {
				t.Errorf("the pods of %s lack their %s", o.Name, what)
			}
		}
	}
	if pods != 4 {
		t.Errorf("found %d kinds of pod, want the three servers and the hook", pods)
	}

	text := chart.Get[corev1.ConfigMap](release, "ConfigMap", "outrigger-remediator").Data["remediator.yaml"]
	config, err := actions.Load(stack.WriteFile(t, t.TempDir(), "config.yaml", text))
	stack.Must(t, err)
	setup := config.TwoNodeSetup.Templates
	for _, job := range []batchv1.JobSpec{config.Jobs[0].Template.Spec, setup.Auth.Spec, setup.Setup.Spec, setup.UpdateSetup.Spec, setup.AfterSetup.Spec} {
		if got := job.Template.Spec.ImagePullSecrets; !slices.Equal(got, secrets) {
			t.Errorf("a Job template has the pull secrets %v", got)
		}
	}
}

func TestChartMonitoringSwitches(t *testing.T) {
	t.Parallel()
	for value, want := range map[string][]string{
		"monitoring.enabled=false":            nil,
		"monitoring.alertmanagerConfig=false": {"PrometheusRule", "ServiceMonitor"},
	} {
		var kinds []string
		for _, o := range chart.All[metav1.TypeMeta](chart.Render(t, "--set="+value), "") {
			if strings.HasPrefix(o.APIVersion, "monitoring.coreos.com") && !slices.Contains(kinds, o.Kind) {
				kinds = append(kinds, o.Kind)
			}
		}
		if slices.Sort(kinds); !slices.Equal(kinds, want) {
			t.Errorf("%s leaves %v, want %v", value, kinds, want)
		}
	}
}

// An Alertmanager that has not been told of the heartbeat would pass it to people for ever.
func TestChartHasAHeartbeatOnlyOnRequest(t *testing.T) {
	t.Parallel()
	for value, want := range map[string]bool{"openshift=true": false, "monitoring.heartbeat=true": true, "monitoring.heartbeatSecret=ping": true} {
		groups := chart.Render(t, "--set="+value).Rules().Groups
		if last := groups[len(groups)-1].Rules[0]; (last.Alert == "OutriggerHeartbeat" && last.Labels["namespace"] == stack.Namespace) != want {
			t.Errorf("with %s, the last rule is %+v", value, last)
		}
	}
}

func TestChartWarnsOfValuesWithoutEffect(t *testing.T) {
	t.Parallel()
	for values, want := range map[string][]string{
		"remediator.enabled=false,dashboards.enabled=false,monitoring.enabled=false,networkPolicy.enabled=false": nil,
		"tls.existingSecret=mine,tls.source=secret,pacemaker.enabled=true,pacemaker.timeline=true":               nil,
		"tls.existingSecret=mine,routers.selector=a,pacemaker.timeline=true,remediator.enabled=false,remediator.existingTokenSecret=mine," +
			"monitoring.enabled=false,monitoring.hub=true,clusterName=a,dashboards.enabled=false,dashboards.namespace=a," +
			"networkPolicy.enabled=false,networkPolicy.monitoringNamespaces={a}": {
			"clusterName", "dashboards.namespace", "monitoring.hub", "networkPolicy.monitoringNamespaces", "pacemaker.timeline",
			"remediator.existingTokenSecret", "routers.selector", "tls.existingSecret",
		},
	} {
		out, err := chart.Helm(t, "install", "outrigger", stack.Path(t, "deploy/chart"), "--dry-run=client", "--set=image.repository=a,"+values)
		stack.Must(t, err)
		var warned []string
		for _, warning := range strings.Split(out, "\nWARNING: ")[1:] {
			warned = append(warned, strings.Fields(warning)[0])
		}
		if slices.Sort(warned); !slices.Equal(warned, want) {
			t.Errorf("%s: the warnings are for %v, want %v", values, warned, want)
		}
	}
}

func TestChartAndRemediatorAgreeOnAConfig(t *testing.T) {
	t.Parallel()
	example := chartExampleConfig(t)
	for _, c := range []struct{ old, new, fault string }{
		{"jobs:", "---\njobs:", ""},
		{"cpu: 10m", "cpu: 0.5", ""},
		{"nodeLabel: node", "nodeLabel:", ""},
		{"jobs:", "job:", "remediator.config.job: there is no such field"},
		{"cooldown:", "coolDown:", "jobs[0].coolDown: there is no such field"},
		{"hostPID:", "hostPid:", "jobs[0].template.spec.template.spec.hostPid"},
		{"afterSetup:", "after:", "twoNodeSetup.templates.after:"},
		{"window: 6h", "window: 6 hours", "jobs[0].budget.window"},
		{"max: 3", "max: 2.5", "jobs[0].budget.max"},
		{"memory: 32Mi", "memory: 32MB", "requests.memory"},
		{"[resource, node]", "resource", "jobs[0].targetLabels"},
		{"twoNodeSetup:", "---\ntwoNodeSetup:", "more than one YAML document"},
	} {
		if !strings.Contains(example, c.old) {
			t.Fatalf("the examples have no %q", c.old)
		}
		file := stack.WriteFile(t, t.TempDir(), "config.yaml", strings.Replace(example, c.old, c.new, 1))
		_, byBinary := actions.Load(file)
		_, byChart := chart.Template(t, "--set-file=remediator.config="+file)
		if refused := c.fault != ""; refused != (byBinary != nil) || refused != (byChart != nil) || (refused && !strings.Contains(byChart.Error(), c.fault)) {
			t.Errorf("with %q the remediator says %v and the chart %v, want %q", c.new, byBinary, byChart, c.fault)
		}
	}
	if _, err := chart.Template(t, "--set=remediator.config.cordon.maxDuraton=1h"); err == nil || !strings.Contains(err.Error(), "cordon.maxDuraton") {
		t.Errorf("a misspelt field in a map gives %v", err)
	}
}
