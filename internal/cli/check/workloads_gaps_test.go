package check

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/verdict"
)

func TestWhatSavedWorkloadsProve(t *testing.T) {
	const gallery, web = " blog/Deployment/gallery", " shop/Deployment/web"
	// byHand is a list of kinds that somebody chose.
	byHand := func(name string, lacking ...string) files {
		return captured(t, name).without(ofKind(append(lacking, "PriorityClass", "CSINode")...)).saved()
	}
	lacking := func(name, kind, prefix string) files {
		s := captured(t, name)
		return s.withoutOne(s.first(kind, prefix)).saved()
	}
	in := func(name string, namespaces ...string) site {
		return captured(t, name).without(func(o object) bool { return o.GetNamespace() != "" && !slices.Contains(namespaces, o.GetNamespace()) })
	}
	hook := captured(t, "webhook-guards-itself")
	for name, c := range map[string]struct {
		files      files
		want, note string
	}{
		"our command, with no budget to save": {captured(t, "local-volume").saved(), "True False" + gallery, ""},
		"our command, without -A":             {in("local-volume", "default").saved(), "- -", "lacks the pods of every namespace"},
		"no budgets asked for":                {byHand("two-budgets", "PodDisruptionBudget"), "- -", "nothing shows that budgets"},
		"no Services asked for":               {byHand("one-per-node", "Service"), "- -", "lacks the Services"},
		"no webhooks asked for":               {byHand("webhook-guards-itself", "MutatingWebhookConfiguration"), "- -", "budgets and webhooks"},
		"no namespaces, and a fault":          {byHand("two-budgets", "Namespace"), "False -" + web, "lacks the namespaces"},
		"no volumes asked for":                {byHand("local-volume", "PersistentVolume"), "- -", "lacks PersistentVolume/pvc-"},
		"no drivers asked for":                {byHand("volume-stays-attached", "CSIDriver"), "- -", ""},
		"only pods":                           {byHand("bare-pod", "Namespace", "ReplicaSet"), "- -", "lacks the pods of every namespace"},
		"no nodes":                            {captured(t, "no-room").without(ofKind("Node")).saved(), "- -", "may lack nodes"},
		"the namespace with the fault":        {in("local-volume", "blog").saved(), "- False" + gallery, "only 1 namespace (blog). No other namespace is judged"},
		"another namespace":                   {in("local-volume", "kube-system").saved(), "- -", "only 1 namespace (kube-system)"},
		"two namespaces, one at a time":       {files{"a": in("local-volume", "kube-system").list(), "b": in("local-volume", "default").list()}, "- -", "only 1 namespace"},

		"a pod is missing":         {lacking("one-per-node", "Pod", "proxy"), "Unknown Unknown", "do not match their controllers"},
		"a ReplicaSet is missing":  {lacking("local-volume", "ReplicaSet", "gallery"), "Unknown Unknown", gallery},
		"a Deployment is missing":  {lacking("one-per-node", "Deployment", "coredns"), "Unknown Unknown", "lacks kube-system/Deployment/coredns"},
		"a node is missing":        {lacking("statefulset-of-three", "Node", "node-1"), "Unknown Unknown", "may lack nodes"},
		"another's pod is missing": {lacking("local-volume", "Pod", "coredns"), "Unknown False" + gallery, "kube-system/Deployment/coredns"},
		"the machines are missing": {
			lacking("vm-on-newest-cpu", "VirtualMachineInstance", ""), "Unknown Unknown",
			"services,virtualmachines.kubevirt.io,virtualmachineinstances.kubevirt.io,priorityclasses -A",
		},
		"a webhook that has no pods": {
			hook.without(func(o object) bool { return o.GetNamespace() == "policy" && o.GetKind() != "Service" }).saved(), "True False kube-system/Deployment/coredns" + web, "",
		},
		"a webhook whose pods were not saved": {in("webhook-guards-itself", "shop", "kube-system").gathered(t), "- -", ""},

		"a stock must-gather":        {captured(t, "stock-openshift").gathered(t), "- -", "only 3 namespaces (openshift-dns, openshift-etcd, openshift-marketplace)"},
		"a must-gather with a fault": {captured(t, "two-budgets").gathered(t), "False -" + web, "No other namespace is judged"},
		"a must-gather with a scheduler": {
			captured(t, "local-volume").set(t, "Pod", "coredns", "batch", "spec", "schedulerName").without(func(o object) bool { return o.GetNamespace() == "blog" }).gathered(t), "- -", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, _ := Paths(t.Context(), defaults(), []string{c.files.write(t)}, nil) // with no nodes, nothing is judged
			if got := r.ofWorkloads(); got != c.want || len(r.Errors) > 0 {
				t.Errorf("want %q, got %q and %q in\n%s", c.want, got, r.Errors, r.Text())
			}
			wantLine(t, r.Notes, c.note)
			if strings.Contains(r.Text(), "can lose") || slices.Contains(strings.Fields(c.want), "-") && strings.Contains(r.Text(), "the drain ends") {
				t.Errorf("it promises too much:\n%s", r.Text())
			}
		})
	}
}

func TestAMissingObjectMakesNoFault(t *testing.T) {
	cases, err := filepath.Glob(captures + "workloads/*/objects.yaml")
	must(t, err)
	for _, path := range cases {
		name := filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stopped := func(s site) map[string]bool {
				in, found := newInput(defaults()), map[string]bool{}
				must(t, in.collect(t.Context(), Read(t.Context(), in.Options, []string{s.saved().write(t)}, nil)))
				for _, sample := range in.targets[0].Samples {
					if label := sample.Labels.Get; label("workload") != "" && (label("outcome") == "stops" || label("outcome") == "blocks") {
						// With its owner missing, a workload has another name.
						namespace, _, _ := strings.Cut(label("workload"), "/")
						found[strings.Join([]string{namespace, label("event"), label("node"), label("outcome")}, " ")] = true
					}
				}
				return found
			}
			whole := captured(t, name)
			actual := stopped(whole)
			whole = whole.without(ofKind("PriorityClass", "CSINode"))
			for _, o := range whole {
				// Its absence cannot be told from that of the annotation, and a note says so.
				if o.GetAnnotations()["outrigger.local/node-local"] != "" {
					continue
				}
				for fault := range stopped(whole.withoutOne(o)) {
					if !actual[fault] {
						t.Errorf("without %s %s: %s", o.GetKind(), o.GetName(), fault)
					}
				}
			}
		})
	}
}

func TestALaterDumpReplacesTheWorkloadsOfAnEarlierOne(t *testing.T) {
	before, after := captured(t, "two-budgets"), captured(t, "two-budgets")
	after = after.withoutOne(after.first("PodDisruptionBudget", "team"))
	for _, o := range after {
		o.SetResourceVersion("9" + o.GetResourceVersion())
	}
	gathers := files{}
	for folder, s := range map[string]site{"1/": before, "2/": after} {
		for path, text := range s.gathered(t) {
			gathers[folder+path] = text
		}
	}
	r := judge(t, defaults(), files{"1": before.list(), "2": after.list()}.write(t))
	if r.ofWorkloads() != "True True" || strings.Count(r.Text(), "Set aside: Workload shop/Deployment/web would block") != 1 {
		t.Errorf("got\n%s", r.Text())
	}
	if r := judge(t, defaults(), gathers.write(t)); r.ofWorkloads() != "- -" {
		t.Errorf("of two must-gathers, got\n%s", r.Text())
	}
	// A list that was narrowed by label shows no absence.
	narrowed := after.without(func(o object) bool { return o.GetKind() != "PodDisruptionBudget" })
	if r := judge(t, defaults(), files{"1": before.list(), "2": narrowed.list()}.write(t)); !r.Bad() {
		t.Errorf("beside some later budgets, got\n%s", r.Text())
	}
}

func TestDamageCountsOnlyWhereWorkloadsAreJudged(t *testing.T) {
	for name, damaged := range map[string]string{
		"a wrong type": withField(t, barePod("p", "node-0"), "spec|priority", "high"),
		"cut short":    "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n  name: web\nspec: {minAvailable:",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r := judge(t, defaults(), files{"n": twoNodes, "x.yaml": damaged}.write(t)); r.Incomplete() || len(r.Sources) != 1 {
				t.Errorf("beside nodes, got %q and\n%s", r.Errors, r.Text())
			}
			r := judge(t, defaults(), files{"n": captured(t, "one-per-node").list(), "x.yaml": damaged}.write(t))
			if r.ofWorkloads() != "Unknown Unknown" || len(r.Errors) != 1 || !strings.Contains(r.Errors[0], "x.yaml") {
				t.Errorf("beside workloads, got %q and\n%s", r.Errors, r.Text())
			}
		})
	}
}

func TestADumpWhoseEveryPodIsDamagedIsNoDumpWithoutPods(t *testing.T) {
	t.Parallel()
	quoted := strings.ReplaceAll(captured(t, "local-volume").list(), `"terminationGracePeriodSeconds":30`, `"terminationGracePeriodSeconds":"30"`)
	r := judge(t, defaults(), files{"a": quoted}.write(t))
	if wantLine(t, r.Errors, "spec.terminationGracePeriodSeconds has the wrong type"); r.ofWorkloads() != "Unknown Unknown" || len(r.Errors) != 1 {
		t.Errorf("got %q and\n%s", r.Errors, r.Text())
	}
}

func TestSamplesAndManifestsAreNoWorkloads(t *testing.T) {
	t.Parallel()
	whole := captured(t, "webhook-guards-itself")
	hook := whole.first("MutatingWebhookConfiguration", "")
	input := whole.withoutOne(hook).saved()
	maps.Copy(input, files{"insights/config/pod/shop/p.json": barePod("p", "node-0"), "insights/config/mutatingwebhookconfigurations/a.json": site{hook}.list()})
	hook.SetResourceVersion("")
	input["deploy/webhook.yaml"] = site{hook}.list()
	if r := judge(t, defaults(), input.write(t)); r.ofWorkloads() != "True True" {
		t.Errorf("got\n%s", r.Text())
	}
}

func TestARouterIsAWorkloadToo(t *testing.T) {
	t.Parallel()
	routers := siteOf(t, listOf(namespace("openshift-ingress"), router("a", "node-0", 1), router("b", "node-0", 1)))
	r := judge(t, defaults(), append(captured(t, "one-per-node"), routers...).saved().write(t))
	if !strings.Contains(verdicts(r), "RoutersColocated") || r.ofWorkloads() != "True False openshift-ingress/Pod/a openshift-ingress/Pod/b" {
		t.Errorf("got\n%s", r.Text())
	}
	// `oc get all` brings ReplicaSets along.
	set := captured(t, "one-per-node").first("ReplicaSet", "")
	set.SetNamespace("openshift-ingress")
	r = judge(t, defaults(), slices.Concat(captured(t, "one-per-node").without(func(o object) bool { return o.GetKind() != "Node" }), routers, site{set}).saved().write(t))
	if r.ofWorkloads() != "- -" || len(r.Forecast) > 0 {
		t.Errorf("with only the routers' namespace, got\n%s", r.Text())
	}
}

func TestNoEnvironmentValueIsKept(t *testing.T) {
	t.Parallel()
	pod := strings.Replace(barePod("p", "m0"), `"namespace": "shop"`,
		`"namespace": "openshift-ingress", "labels": {"`+defaults().Cluster.Routers.GroupLabel+`": "default"}, "annotations": {"last-applied": "hunter2"}`, 1)
	saved := Read(t.Context(), defaults(), []string{files{"p": pod}.write(t)}, nil)
	for _, o := range saved.Objects {
		if text, err := json.Marshal(o.Object); err != nil || strings.Contains(string(text), "hunter2") {
			t.Errorf("kept %s (%v)", text, err)
		}
	}
	if len(saved.Objects) != 2 {
		t.Errorf("want the pod as a router and as a workload, got %d objects", len(saved.Objects))
	}
}

func TestTheCommandAsksOnlyForKindsThatTheClusterHas(t *testing.T) {
	t.Parallel()
	notes := func(name string) []string {
		return judge(t, defaults(), captured(t, name).without(ofKind("Namespace")).saved().write(t)).Notes
	}
	wantLine(t, notes("one-per-node"), "Add "+verdict.WorkloadList.Explained().Save+".")
	wantLine(t, notes("database-of-three"), "services,clusters.postgresql.cnpg.io,priorityclasses -A")
	healed := append(captured(t, "statefulset-of-one"), siteOf(t, listOf(namespace("shop"), barePod("node-healthcheck-controller-manager-5d8f-x", "node-0")))...)
	wantLine(t, judge(t, defaults(), healed.saved().write(t)).Notes, "services,nodehealthchecks.remediation.medik8s.io,priorityclasses -A")
	wantLine(t, notes("stock-openshift"), "get nodes,infrastructures.config.openshift.io,namespaces")
}
