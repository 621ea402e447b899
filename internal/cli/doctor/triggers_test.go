package doctor

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/cli/doctor/routing"
	"github.com/outrigger/outrigger/remediator/actions"
)

func remediatorWith(args ...string) workload {
	return workload{
		ObjectMeta: metav1.ObjectMeta{Namespace: "ops", Labels: map[string]string{componentLabel: remediatorComponent}},
		spec:       corev1.PodSpec{Containers: []corev1.Container{{Args: args}}},
	}
}

func configWith(t *testing.T, text string) actions.Config {
	config := actions.Defaults()
	if err := yaml.Unmarshal([]byte(text), &config); err != nil {
		t.Fatal(err)
	}
	return config
}

func TestAUsersAlertIsFollowedToTheRemediator(t *testing.T) {
	const routes = `
route: {receiver: people, routes: [{receiver: remediator, matchers: ['namespace=ops', 'alertname=%s']}]}
receivers: [{name: people}, {name: remediator, webhook_configs: [{send_resolved: %t}]}]`
	const complete = `{"Name": "DiskFailing", "Labels": {"namespace": "ops", "cluster": "shop"}}`
	for _, c := range []struct {
		rule, routed string
		resolved     bool
		broken, note string
	}{
		{complete, "DiskFailing", true, "", ""},
		{complete, "DiskFailing", false, "is not told when DiskFailing resolves", ""},
		{complete, "Other", true, "no route sends DiskFailing", ""},
		{`{"Name": "Other"}`, "DiskFailing", true, "", "has no such alert"},
		{`{"Name": "DiskFailing"}`, "DiskFailing", true, "", "only with cluster=shop namespace=ops"},
		{`{"Name": "DiskFailing", "Alerts": [{"Labels": {"alertname": "DiskFailing", "namespace": "ops", "cluster": "shop"}}]}`, "DiskFailing", true, "", ""},
		{`{"Name": "DiskFailing", "Alerts": [{"Labels": {"alertname": "DiskFailing", "namespace": "monitoring", "cluster": "shop"}}]}`, "DiskFailing", true, "without namespace=ops", ""},
	} {
		e := &exam{chart: &chart{namespace: "ops", workloads: []workload{remediatorWith("--cluster-name=shop")}}, usersAlerts: make([]rule, 1)}
		e.config = func() actions.Config { return configWith(t, "cordons: [{name: disk, alert: DiskFailing}]") }
		config, err := routing.Parse(fmt.Sprintf(routes, c.routed, c.resolved))
		if err != nil || json.Unmarshal([]byte(c.rule), &e.usersAlerts[0]) != nil {
			t.Fatal(c.rule, err)
		}
		got, notes := e.triggersRouted(config, nil, nil).Detail, strings.Join(e.notes, "\n")
		if !strings.Contains(got, c.broken) || (got == "") != (c.broken == "") || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
			t.Errorf("%+v: got %q, and the notes %q", c, got, notes)
		}
	}
}

func TestRightsAreAskedForOnlyWhereTheActionWorks(t *testing.T) {
	for namespaces, want := range map[string]bool{"[]": false, "[shop]": true} {
		rights := remediatorWith("--act=evict-duplicate", "--routers.namespace=ingress").rights(configWith(t, "evictDuplicate: {namespaces: "+namespaces+"}"))
		for _, r := range []right{{Verb: "create", Resource: "pods", Subresource: "eviction", Namespace: "shop"}, {Verb: "list", Resource: "persistentvolumes"}} {
			if slices.Contains(rights, r) != want {
				t.Errorf("with %s, that it needs %+v is %t", namespaces, r, !want)
			}
		}
	}
}
