package check

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// withField sets a field of a JSON object. The path has | between its steps, and goes through the first item of an array.
func withField(t *testing.T, object, path string, value any) string {
	t.Helper()
	var root map[string]any
	must(t, json.Unmarshal([]byte(object), &root))
	at, steps := root, strings.Split(path, "|")
	for _, step := range steps[:len(steps)-1] {
		if items, isArray := at[step].([]any); isArray {
			at = items[0].(map[string]any)
			continue
		}
		if at[step] == nil {
			at[step] = map[string]any{}
		}
		at = at[step].(map[string]any)
	}
	at[steps[len(steps)-1]] = value
	text, err := json.Marshal(root)
	must(t, err)
	return string(text)
}

func TestAWrongTypeMattersOnlyInAFieldThatIsUsed(t *testing.T) {
	workload := func(kind, rest string) string {
		return `{"apiVersion": "apps/v1", "kind": "` + kind + `", "metadata": {"name": "r", "namespace": "openshift-ingress"},
			"spec": {"template": {"metadata": {"labels": {"` + defaults().Cluster.Routers.GroupLabel + `": "default"}}}}, "status": ` + rest + `}`
	}
	const elsewhere = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p", "namespace": "shop"}, "status": {"phase": "Running"}}`
	everywhere := []string{"metadata|annotations|note", "metadata|ownerReferences", "metadata|finalizers"}
	for name, c := range map[string]struct{ object, verdict, unused, used string }{
		"Node": {
			node("m2", "master", "False", 5), "NodeNotReady",
			"status|nodeInfo|machineID status|capacity status|images status|conditions|message spec|providerID",
			"status|nodeInfo|kubeletVersion status|conditions|status status|conditions spec|unschedulable spec metadata|name metadata|labels|zone " +
				"metadata|annotations|machineconfiguration.openshift.io/state",
		},
		"Infrastructure":    {infrastructure("HighlyAvailable", "a"), "NodeCountMismatch", "status|infrastructureName spec", "status|controlPlaneTopology metadata|uid"},
		"MachineConfigPool": {pool("True", "old"), "DegradedPool", "spec|configuration|source status|conditions|reason metadata|uid metadata|labels|a", "spec|paused status|configuration|name"},
		"ClusterOperator":   {clusterOperator("dns", "", "Degraded=True"), "OperatorDegraded", "status|relatedObjects status|conditions|message", "status|conditions|reason"},
		"ClusterVersion": {
			clusterVersion("", "Upgradeable=False/AdminAckRequired"), "ClusterVersionNotUpgradeable",
			"spec|clusterID status|versionHash status|availableUpdates status|history|image", "status|conditions|reason status|history|state",
		},
		"Pod":        {strings.Replace(router("a", "m0", 1), `"True"`, `"False"`, 1), "RoutersUnavailable", "spec|containers status|podIP", "spec|nodeName status|phase spec|tolerations"},
		"Deployment": {workload("Deployment", `{"replicas": 1}`), "RoutersUnavailable", "spec|template|spec spec|strategy", "spec|template|metadata|labels"},
		"DaemonSet":  {workload("DaemonSet", `{"desiredNumberScheduled": 2}`), "RoutersUnavailable", "spec|template|spec", "spec|template"},
		"Job":        {operatorJob("Failed"), "SetupFailed", "spec metadata|labels|controller-uid status|startTime", "status|conditions|type metadata|labels|app.kubernetes.io/name"},
		"Machine": {
			`{"apiVersion": "machine.openshift.io/v1beta1", "kind": "Machine", "metadata": {"name": "m", "namespace": "openshift-machine-api"},
				"status": {"phase": "Running"}}`, "control-plane:",
			"spec|providerID status|addresses", "metadata|deletionTimestamp",
		},
		"ConfigMap": {
			`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "outrigger-ledger", "namespace": "outrigger"}}`, "control-plane:", "binaryData", "data|version",
		},
		"a pod that is no router": {elsewhere, "control-plane:", "metadata|name metadata|namespace metadata|labels|a metadata|resourceVersion status|phase", ""},
		"a kind that is not read": {strings.Replace(elsewhere, "Pod", "Service", 1), "control-plane:", "metadata|name metadata|creationTimestamp", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			saved := func(object string) string {
				return files{"a": withField(t, listOf(master0, master1, object), "metadata|resourceVersion", 0)}.write(t) + "/a"
			}
			spoiled := c.object
			for _, path := range slices.Concat(everywhere, strings.Fields(c.unused)) {
				spoiled = withField(t, spoiled, path, 0)
			}
			if r := judge(t, defaults(), saved(spoiled)); len(r.Errors) > 0 || !strings.Contains(verdicts(r), c.verdict) {
				t.Errorf("want %s, got %q and\n%s", c.verdict, r.Errors, r.Text())
			}
			for path := range strings.FieldsSeq(c.used) {
				in := newInput(defaults())
				must(t, in.collect(t.Context(), Read(t.Context(), in.Options, []string{saved(withField(t, spoiled, path, 0))}, nil)))
				// The decoder names a map, and not its key.
				steps := strings.Split(path, "|")
				wantLine(t, in.report.Errors, "cannot be read: "+strings.Join(steps[:min(2, max(1, len(steps)-1))], "."))
				wantLine(t, in.report.Errors, "has the wrong type")
			}
		})
	}
}
