package medik8s

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestTainted(t *testing.T) {
	const (
		worker = `{metadata: {name: %s, labels: {role: worker}}, status: {nodeInfo: {kubeletVersion: v1.34.1}, conditions: [{type: Ready, status: "True"}]}}`
		check  = `{spec: {selector: {matchLabels: {role: worker}}, minHealthy: 51%, unhealthyConditions: [{type: Ready, status: Unknown}],
  remediationTemplate: {kind: SelfNodeRemediationTemplate, namespace: ha, name: reboot}}, status: {phase: Enabled}}`
		fence = `{kind: FenceAgentsRemediationTemplate, namespace: ha, name: fence}`
	)
	cluster := fmt.Sprintf(`
nodes: [`+worker+`, `+worker+`, `+worker+`, {metadata: {name: master}}]
checks: [%s]
selfNode: [{metadata: {namespace: ha, name: reboot}, spec: {template: {spec: {remediationStrategy: Automatic}}}}]
fenceAgents: [{metadata: {namespace: ha, name: fence}, spec: {template: {spec: {remediationStrategy: OutOfServiceTaint}}}}]`, "a", "b", "c", check)

	for name, c := range map[string]struct{ from, to, want string }{
		"as installed":                {"", "", "a b c"},
		"paused":                      {"minHealthy", "pauseRequests: [upgrade], minHealthy", ""},
		"disabled":                    {"Enabled", "Disabled", ""},
		"blind to a silent node":      {"Unknown", `"False"`, ""},
		"two nodes have no majority":  {"name: c, labels: {role: worker}", "name: c", ""},
		"one is down already":         {`"True"`, "Unknown", ""},
		"one may be unhealthy":        {"minHealthy: 51%", "maxUnhealthy: 1", "a b c"},
		"none may be unhealthy":       {"minHealthy: 51%", "maxUnhealthy: 0%", ""},
		"one is excluded":             {"name: b, labels: {", `name: b, labels: {` + excludeLabel + `: "true", `, "a c"},
		"pods are deleted":            {"Automatic", "ResourceDeletion", ""},
		"too old to choose the taint": {"v1.34", "v1.27", ""},
		"the template is elsewhere":   {"namespace: ha", "namespace: other", ""},
		"a later step fences": {
			"remediationTemplate: {kind: SelfNodeRemediationTemplate, namespace: ha, name: reboot}",
			"escalatingRemediations: [{remediationTemplate: {kind: Other}}, {remediationTemplate: " + fence + "}]", "a b c",
		},
	} {
		var objects struct {
			Nodes       []*corev1.Node
			Checks      []*NodeHealthCheck
			SelfNode    []*SelfNodeRemediationTemplate
			FenceAgents []*FenceAgentsRemediationTemplate
		}
		if err := yaml.UnmarshalStrict([]byte(strings.Replace(cluster, c.from, c.to, 1)), &objects); err != nil {
			t.Fatal(name, err)
		}
		var got []string
		for node, tainted := range Tainted(objects.Nodes, []*NodeHealthCheck{objects.Checks[0].DeepCopyObject().(*NodeHealthCheck)}, Templates{
			SelfNode:    func() []*SelfNodeRemediationTemplate { return objects.SelfNode },
			FenceAgents: func() []*FenceAgentsRemediationTemplate { return objects.FenceAgents },
		}) {
			if tainted {
				got = append(got, node)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %q", name, got, c.want)
		}
	}
}
