package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/verdict"
)

type object = *unstructured.Unstructured

// site is a cluster's objects, to be saved in whole or in part.
type site []object

func siteOf(t *testing.T, list string) (s site) {
	t.Helper()
	var parsed struct{ Items []map[string]any }
	must(t, yaml.Unmarshal([]byte(list), &parsed))
	for _, item := range parsed.Items {
		s = append(s, &unstructured.Unstructured{Object: item})
	}
	return s
}

// captured adds to a case what every API server makes by itself.
func captured(t *testing.T, name string) site {
	t.Helper()
	return append(siteOf(t, contents(t, captures+"workloads/"+name+"/objects.yaml")), builtIn(t)...)
}

func builtIn(t *testing.T) site {
	t.Helper()
	return siteOf(t, listOf(namespace("kube-public"), namespace("default"),
		`{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "kubernetes", "namespace": "default", "resourceVersion": "1"}}`,
		`{"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": "system-node-critical", "resourceVersion": "1"}}`))
}

func namespace(name string) string {
	return `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "` + name + `", "resourceVersion": "1"}, "status": {"phase": "Active"}}`
}

// barePod has nothing that would make it again.
func barePod(name, node string) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %q, "namespace": "shop", "resourceVersion": "1"},
		"spec": {"nodeName": %q, "restartPolicy": "Always", "containers": [{"name": "c", "env": [{"name": "PASSWORD", "value": "hunter2"}]}]},
		"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}`, name, node)
}

func (s site) without(test func(object) bool) site { return slices.DeleteFunc(slices.Clone(s), test) }

func ofKind(kinds ...string) func(object) bool {
	return func(o object) bool { return slices.Contains(kinds, o.GetKind()) }
}

func (s site) first(kind, prefix string) object {
	return s[slices.IndexFunc(s, func(o object) bool { return o.GetKind() == kind && strings.HasPrefix(o.GetName(), prefix) })]
}

func (s site) withoutOne(gone object) site {
	return s.without(func(o object) bool { return o == gone })
}

func (s site) set(t *testing.T, kind, prefix string, value any, path ...string) site {
	t.Helper()
	must(t, unstructured.SetNestedField(s.first(kind, prefix).Object, value, path...))
	return s
}

func (s site) list() string {
	var items []string
	for _, o := range s {
		text, _ := json.Marshal(o.Object) // it came from JSON
		items = append(items, string(text))
	}
	return listOf(items...)
}

func (s site) saved() files { return files{"objects": s.list()} }

// gathered is laid out as `oc adm inspect` does it.
func (s site) gathered(t *testing.T) files {
	t.Helper()
	all, lists := files{}, map[string]site{}
	for _, o := range s {
		group, name := o.GroupVersionKind().Group, o.GetName()
		if group == "" {
			group = "core"
		}
		text, err := yaml.Marshal(o.Object)
		must(t, err)
		switch folder := group + "/" + strings.ToLower(o.GetKind()) + "s"; {
		case o.GetKind() == "PriorityClass", name == "kube-public":
		case o.GetKind() == "Namespace":
			all["image/namespaces/"+name+"/"+name+".yaml"] = "---\n" + string(text)
		case o.GetNamespace() == "":
			all["image/cluster-scoped-resources/"+folder+"/"+name+".yaml"] = "---\n" + string(text)
		default:
			path := "image/namespaces/" + o.GetNamespace() + "/"
			if lists[path+folder+".yaml"] = append(lists[path+folder+".yaml"], o); o.GetKind() == "Pod" {
				all[path+"pods/"+name+"/"+name+".yaml"] = "---\n" + string(text)
			}
		}
	}
	for path, items := range lists {
		all[path] = "---\n" + strings.Replace(toYAML(t, items.list()), "\nkind: List", "\nkind: "+items[0].GetKind()+"List", 1)
	}
	return all
}

// ofWorkloads gives Upgradeable and FailoverReady, with - for one that is left out, and then the workloads at fault.
func (r *Report) ofWorkloads() string {
	var statuses, named []string
	for _, condition := range []string{upgradeable, failoverReady} {
		c := find(r, verdict.Workloads, condition)
		if statuses = append(statuses, string(c.Status)); c.Status == "" {
			statuses[len(statuses)-1] = "-"
		}
		for _, f := range c.Faults {
			named = append(named, f.Labels["workload"])
		}
	}
	slices.Sort(named)
	return strings.Join(append(statuses, slices.Compact(named)...), " ")
}
