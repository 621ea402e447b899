package e2e

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// chartRights lists what a release grants for good, each as "NAMESPACE VERB RESOURCE".
func chartRights(t *testing.T, args ...string) (rights []string) {
	release := chart.Render(t, append(args, "--no-hooks")...)
	for _, role := range slices.Concat(chart.All[rbacv1.Role](release, "Role"), chart.All[rbacv1.Role](release, "ClusterRole")) {
		for _, rule := range role.Rules {
			for _, verb := range rule.Verbs {
				rights = append(rights, strings.TrimSpace(role.Namespace+" "+verb+" "+strings.Join(rule.Resources, ",")))
			}
		}
	}
	slices.Sort(rights)
	return rights
}

func TestChartGrantsEachActionOnlyItsOwnRights(t *testing.T) {
	t.Parallel()
	config := stack.ReadFile(t, "examples/remediator/resource-cleanup.yaml") + stack.ReadFile(t, "examples/remediator/two-node-setup.yaml")
	args := []string{"--set=routers.namespace=routers", "--set-file=remediator.config=" + stack.WriteFile(t, t.TempDir(), "config.yaml", config+"evictDuplicate: {namespaces: [shop]}")}
	dry := chartRights(t, args...)
	// These let an admin pause it, and let it finish a Job that it began while the action was on.
	ownWork := []string{"outrigger create configmaps", "outrigger update configmaps", "outrigger patch jobs"}
	for _, right := range dry {
		words := strings.Fields(right)
		if !slices.Contains([]string{"get", "list", "watch"}, words[len(words)-2]) && !strings.HasSuffix(right, "create events") && !slices.Contains(ownWork, right) {
			t.Errorf("with no action on, the chart grants %s", right)
		}
	}

	jobs := []string{"outrigger create jobs"}
	for action, own := range map[string][]string{
		"cordon":         {"patch nodes", "list pods", "list poddisruptionbudgets"},
		"evictDuplicate": {"routers create pods/eviction", "shop create pods/eviction"},
		"job":            jobs,
		"twoNodeSetup":   append([]string{"list nodes"}, jobs...),
	} {
		want := slices.Sorted(slices.Values(slices.Concat(dry, own)))
		if got := chartRights(t, append(args, "--set=remediator.actions."+action+"=true")...); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", action, got, want)
		}
	}
}

func TestChartRefusesBadValues(t *testing.T) {
	t.Parallel()
	for value, want := range map[string]string{
		"image.repository=":                      "no image is published",
		"remediator.actions.cordn=true":          "cordn",
		"topology=Two":                           "topology",
		"exporter.scrapeInterval=5m":             "scrapeInterval",
		"tls.source=secret":                      "tls.existingSecret",
		"remediator.actions.evictDuplicate=true": "routers.namespace",
		"remediator.actions.job=true":            "needs jobs",
		"remediator.actions.twoNodeSetup=true":   "needs twoNodeSetup",
		"remediator.config=jobs: [":              "remediator.config",
	} {
		if _, err := chart.Template(t, "--set="+value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error about %s", value, err, want)
		}
	}
}

func TestChartRulesAndDashboards(t *testing.T) {
	t.Parallel()
	alerts := func(release *chart.Release) (found []monitoringv1.Rule) {
		for _, group := range release.Rules().Groups {
			found = append(found, slices.DeleteFunc(group.Rules, func(r monitoringv1.Rule) bool { return r.Alert == "" })...)
		}
		return found
	}
	release := chart.Render(t, "--set=monitoring.runbookBaseURL=https://wiki.example.com/runbooks,monitoring.hub=true,persesDashboards=true")
	withHub := alerts(release)
	for _, alert := range withHub {
		if alert.Labels["namespace"] != stack.Namespace || alert.Annotations["runbook_url"] != "https://wiki.example.com/runbooks/"+alert.Alert+".md" {
			t.Errorf("%s has labels %v and runbook %s", alert.Alert, alert.Labels, alert.Annotations["runbook_url"])
		}
		if alert.Alert == "OutriggerSiteSilent" {
			t.Error("the site raises the hub's alert")
		}
	}
	if alone := alerts(chart.Render(t)); len(alone) != len(withHub)+1 {
		t.Errorf("a site has %d alerts alone and %d under a hub, want one fewer", len(alone), len(withHub))
	}

	for _, name := range []string{"fleet", "pacemaker", "pools", "routers", "workloads"} {
		shipped := chart.Get[corev1.ConfigMap](release, "ConfigMap", "outrigger-dashboard-"+name)
		var got, want bytes.Buffer
		stack.Must(t, json.Compact(&got, []byte(shipped.Data["outrigger-"+name+".json"])))
		stack.Must(t, json.Compact(&want, []byte(stack.ReadFile(t, "dashboards/"+name+".json"))))
		if got.String() != want.String() {
			t.Errorf("the chart's %s dashboard is not dashboards/%[1]s.json", name)
		}
		type board struct {
			Display struct{ Name string }
			Layouts []struct {
				Spec struct{ Items []struct{ X, Y int } }
			}
		}
		var source board
		stack.Must(t, json.Unmarshal([]byte(stack.ReadFile(t, "deploy/chart/files/perses/"+name+".json")), &source))
		if installed := chart.Get[struct{ Spec struct{ Config board } }](release, "PersesDashboard", "outrigger-"+name); !reflect.DeepEqual(installed.Spec.Config, source) {
			t.Errorf("the chart's %s dashboard for Perses is %+v", name, installed)
		}
	}
}
