package check

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestPartialAndRepeatedObjects(t *testing.T) {
	const gathered = "must-gather/image/cluster-scoped-resources/core/nodes/"
	shared := listOf(router("a", "m0", 1), router("b", "m0", 2))
	for _, c := range []struct {
		name       string
		files      files
		want, note string
	}{
		{"one healthy node of two", files{"n": master0, "i": dualReplica}, "", "may lack control-plane nodes"},
		{"one faulty node of two", files{"n": node("m0", "master", "Unknown", 1), "i": dualReplica}, "control-plane: NodeNotReady ControlPlaneDegraded", "may lack"},
		{"a list that lacks a node", files{"n": listOf(master0), "i": dualReplica}, "control-plane: NodeCountMismatch ControlPlaneDegraded", ""},
		{"the first page of a list", files{"n": strings.Replace(listOf(master0), "{", `{"metadata": {"continue": "x"},`, 1), "i": dualReplica}, "", "may lack"},
		{"a must-gather that lacks a node", files{gathered + "m0.yaml": master0, "i": dualReplica}, "control-plane: NodeCountMismatch ControlPlaneDegraded", ""},
		{"a must-gather with a damaged node", files{gathered + "m0.yaml": master0, gathered + "m1.yaml": master1[:90], "i": dualReplica}, "control-plane: Degraded? Upgradeable? FailoverReady? nodes: Upgradeable?", "m1.yaml cannot be read"},
		{"a single-node cluster", files{"n": master0, "i": infrastructure("SingleReplica", "a")}, "control-plane:", ""},
		{"only the workers", files{"n": listOf(node("w", "worker", "True", 1)), "i": dualReplica}, "", "may lack"},
		{"no topology", files{"n": twoNodes}, "control-plane:", "number of control-plane nodes is not judged"},
		{"the later copy counts", files{"a": node("m1", "master", "False", 10), "b": twoNodes, "c": master1}, "control-plane: NodeNotReady ControlPlaneDegraded", ""},
		{"a replaced node", files{"a": twoNodes, "b": listOf(master0, node("m2", "master", "True", 9)), "i": dualReplica}, "control-plane:", "Node m1"},

		{"a degraded pool alone", files{"p": pool("True", "old")}, "machine-config: DegradedPool", "only some of the pools: master"},
		{"a sound pool alone", files{"p": pool("False", "old")}, "", "only some of the pools: master"},
		{"one that has every node", files{"p": pool("False", "old"), "n": twoNodes}, "control-plane: machine-config:", ""},
		{"a pool that does not know", files{"p": listOf(pool("Unknown", "old"))}, "machine-config: Degraded? Upgradeable?", ""},
		{"a pool's manifest", files{"n": twoNodes, "p": "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfigPool\nmetadata: {name: x}"}, "control-plane:", ""},

		{"colocated routers", files{"p": shared, "n": twoNodes}, "control-plane: ingress: RoutersColocated", ""},
		{"colocated routers, no nodes", files{"p": shared}, "", "router pods share m0"},
		{"colocated routers, one of the nodes", files{"p": shared, "n": master0}, "", "router pods share m0"},
		{"spread routers, no nodes", files{"a": router("a", "m0", 1), "b": router("b", "m1", 1)}, "ingress:", ""},
		{"one router", files{"a": router("a", "m0", 1)}, "", "one router pod"},
		{"a router saved twice", files{"a": router("a", "m0", 1), "l": listOf(router("a", "m0", 1), router("b", "m1", 1)), "n": twoNodes}, "control-plane: ingress:", ""},
		{"a router that has since moved", files{"1": shared, "2": listOf(router("a", "m0", 1), router("c", "m1", 9)), "n": twoNodes}, "control-plane: ingress:", "Pod b"},

		{"a failed setup Job alone", files{"j": operatorJob("Failed")}, "control-plane: SetupFailed ControlPlaneDegraded", ""},
		{"a finished setup Job alone", files{"j": operatorJob("Complete")}, "", "no nodes"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), c.files.write(t))
			if got := verdicts(r); got != c.want || c.want == "" && !r.Incomplete() {
				t.Errorf("got %q, want %q", got, c.want)
			}
			wantLine(t, r.Notes, c.note)
		})
	}
}

func TestProgressing(t *testing.T) {
	t.Parallel()
	for want, input := range map[Status]files{
		True:  {"p": pool("False", "new")},
		False: {"p": pool("False", "old"), "n": twoNodes},
		"":    {"p": listOf(pool("False", "old"))},
	} {
		r := judge(t, defaults(), input.write(t))
		if find(r, "machine-config", progressing).Status != want || r.Bad() || r.Incomplete() || len(r.Alerts) > 0 {
			t.Errorf("want Progressing=%q, no fault and no stalled rollout, got\n%s", want, r.Text())
		}
	}
}

func TestAtDecidesWhetherARouterCountsYet(t *testing.T) {
	t.Parallel()
	opts := defaults()
	opts.At = time.Date(2026, 3, 1, 10, 0, 10, 0, time.UTC)
	if r := judge(t, opts, files{"p": listOf(router("a", "m0", 1), router("b", "m0", 2)), "n": twoNodes}.write(t)); r.Bad() {
		t.Errorf("pods that have been Ready for 10 s count:\n%s", r.Text())
	}
}

func TestOneFileOfAMustGatherIsNotAllNodes(t *testing.T) {
	t.Parallel()
	const name = "cluster-scoped-resources/core/nodes/m0.yaml"
	dir := files{name: master0, "i": dualReplica}.write(t)
	if got := verdicts(judge(t, defaults(), dir+"/"+name, dir+"/i")); got != "" {
		t.Errorf("got %s", got)
	}
}

func TestARebootThatLastsIsNoLongerExcused(t *testing.T) {
	t.Parallel()
	updating := strings.Replace(node("m1", "master", "False", 1), `desiredConfig": "old"`, `desiredConfig": "new"`, 1)
	if r := judge(t, defaults(), files{"n": listOf(master0, updating), "p": pool("False", "new")}.write(t)); !fires(r, "OutriggerControlPlaneNodeNotReady") {
		t.Errorf("got\n%s", r.Text())
	}
}

func TestSetupNeedsTheLedger(t *testing.T) {
	t.Parallel()
	input := files{"n": twoNodes, "i": dualReplica}
	if r := judge(t, defaults(), input.write(t)); len(r.Alerts) > 0 {
		t.Errorf("with no ledger:\n%s", r.Text())
	}
	input["l"] = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "outrigger-ledger", "namespace": "outrigger"}}`
	if r := judge(t, defaults(), input.write(t)); len(r.Alerts) > 0 {
		t.Errorf("with an empty ledger, and nothing of Pacemaker:\n%s", r.Text())
	}
	stopped := contents(t, captures+"error-pacemaker-down.crm_mon.xml")
	input["master-0.xml"], input["master-1.xml"] = stopped, stopped
	if r := judge(t, defaults(), input.write(t)); !fires(r, "OutriggerTwoNodeSetupNeeded") {
		t.Errorf("with Pacemaker stopped on both nodes:\n%s", r.Text())
	}
}

func TestWhatHoldsAnUpgradeBack(t *testing.T) {
	const now = `"lastTransitionTime": "2026-03-01T13:00:00Z"`
	ready := func(name, role, kubelet string) string {
		return strings.NewReplacer(`"status": {`, `"spec": {}, "status": {"nodeInfo": {"kubeletVersion": "`+kubelet+`"}, `, `"status": "True"`, `"status": "True", `+now).
			Replace(node(name, role, "True", 1))
	}
	worker := ready("w", "worker", "v1.33.1")
	cordoned := strings.Replace(worker, `"spec": {}`, `"spec": {"unschedulable": true}`, 1)
	workers := strings.NewReplacer("master", "worker", `"machineCount": 2`, `"machineCount": 1`).Replace(pool("False", "old"))
	operator := func(degraded string) string {
		return `{"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": "dns"},
			"status": {"conditions": [{"type": "Available", "status": "True"}, {"type": "Degraded", "status": "` + degraded + `"}]}}`
	}
	pending := strings.NewReplacer(`"Running"`, `"Pending"`, `"True"`, `"False"`, `"metadata": {`, `"metadata": {"creationTimestamp": "2026-03-01T10:00:00Z", `).Replace(router("p", "", 1))
	for name, c := range map[string]struct {
		objects []string
		want    string
	}{
		"all is well":        {[]string{worker, workers, operator("False"), router("a", "m0", 1), router("b", "m1", 1)}, "ingress: operators:"},
		"a forgotten cordon": {[]string{cordoned, workers}, "RolloutWouldStall"},
		"an old kubelet":     {[]string{ready("w", "worker", "v1.30.1"), workers}, "KubeletSkew"},
		"a worker updates": {
			[]string{strings.Replace(cordoned, `desiredConfig": "old"`, `desiredConfig": "new"`, 1), strings.Replace(workers, `"old"`, `"new"`, 1)}, "",
		},
		"a degraded operator": {[]string{operator("True")}, "operators: OperatorDegraded"},
		"one router waits":    {[]string{router("a", "m0", 1), pending}, "ingress: RoutersPending IngressDegraded"},
		"every router waits":  {[]string{pending}, "ingress: RoutersUnavailable IngressDegraded"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := append(c.objects, ready("m0", "master", "v1.33.1"), ready("m1", "master", "v1.33.1"), dualReplica, pool("False", "old"))
			r := judge(t, defaults(), files{"a": listOf(all...)}.write(t))
			if got := strings.Replace(verdicts(r), " Rollout ", " ", 1); got != strings.TrimSpace("control-plane: machine-config: nodes: "+c.want) {
				t.Errorf("got %s in\n%s", got, r.Text())
			}
		})
	}
}

func TestTheOperatorsJobsAreSeenInEveryRelease(t *testing.T) {
	const name, component = `"app.kubernetes.io/name": `, `"app.kubernetes.io/component": "two-node-fencing-setup", `
	for labels, phase := range map[string]string{
		name + `"tnf-auth-job"`: "auth", name + `"tnf-setup-job"`: "setup", name + `"tnf-fencing-job"`: "fencing",
		name + `"tnf-update-setup-job"`: "update-setup", name + `"tnf-after-setup-job"`: "after-setup",
		component + name + `"tnf-novel-job"`:  "other",
		name + `"pacemaker-status-collector"`: "",
	} {
		t.Run(labels, func(t *testing.T) {
			t.Parallel()
			job := `{"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "j", "namespace": "openshift-etcd", "labels": {` + labels + `}},
				"status": {"conditions": [{"type": "Failed", "status": "True"}]}}`
			r := judge(t, defaults(), files{"jobs.yaml": toYAML(t, listOf(job)), "n": twoNodes, "i": dualReplica}.write(t))
			var got string
			for _, f := range find(r, "control-plane", degraded).Faults {
				got += f.Labels["phase"]
			}
			if got != phase {
				t.Errorf("want the phase %q, got\n%s", phase, r.Text())
			}
		})
	}
}

func TestAnArbiterIsPartOfTheControlPlane(t *testing.T) {
	up, down, topology := node("a", "arbiter", "True", 5), node("a", "arbiter", "Unknown", 5), infrastructure("HighlyAvailableArbiter", "a")
	const fine, notReady = "control-plane:", "control-plane: NodeNotReady ControlPlaneDegraded"
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"up":                    {files{"n": listOf(master0, master1, up), "i": topology}, fine},
		"down":                  {files{"n": listOf(master0, master1, down), "i": topology}, notReady},
		"down, and no topology": {files{"n": listOf(master0, master1, down)}, notReady},
		"down for its update":   {files{"n": listOf(master0, master1, strings.Replace(down, `desiredConfig": "old"`, `desiredConfig": "new"`, 1)), "i": topology}, "control-plane: NodeNotReady"},
		"deleted":               {files{"n": twoNodes, "i": topology}, "control-plane: NodeCountMismatch ControlPlaneDegraded QuorumWouldBeLost"},
		"not saved":             {files{"0": master0, "1": master1, "i": topology}, ""},
		"replaced":              {files{"1": listOf(master0, master1, down), "2": listOf(master0, master1, node("b", "arbiter", "True", 9)), "i": topology}, fine},
		"in place of a master":  {files{"n": listOf(master0, up, node("b", "arbiter", "True", 5)), "i": topology}, "control-plane: NodeCountMismatch ControlPlaneDegraded QuorumWouldBeLost"},
		"of another topology":   {files{"n": listOf(master0, master1, down), "i": dualReplica}, fine},
		"not OpenShift's":       {files{"n": listOf(master0, master1, strings.ReplaceAll(down, "machineconfiguration", "other"))}, fine},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r := judge(t, defaults(), c.files.write(t)); verdicts(r) != c.want {
				t.Errorf("want %q, got %q in\n%s", c.want, verdicts(r), r.Text())
			}
		})
	}
}

// conditionsOf reads TYPE=STATUS or TYPE=STATUS/REASON.
func conditionsOf(conditions ...string) string {
	var all []string
	for _, c := range conditions {
		kind, rest, _ := strings.Cut(c, "=")
		status, reason, _ := strings.Cut(rest, "/")
		all = append(all, fmt.Sprintf(`{"type": %q, "status": %q, "reason": %q, "lastTransitionTime": "2026-03-01T10:00:00Z"}`, kind, status, reason))
	}
	return `"conditions": [` + strings.Join(all, ",") + `]`
}

// clusterOperator is healthy, but for the conditions given.
func clusterOperator(name, version string, conditions ...string) string {
	return fmt.Sprintf(`{"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": %q},
		"status": {"versions": [{"name": "operator", "version": %q}], %s}}`, name, version, conditionsOf(append(conditions, "Available=True", "Degraded=False")...))
}

func TestOnlyARouterOfAnInsightsArchiveIsCalledOne(t *testing.T) {
	t.Parallel()
	const etcd = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "etcd-m0", "namespace": "openshift-etcd",
		"ownerReferences": [{"apiVersion": "v1", "kind": "Node", "name": "m0"}]}, "status": {"phase": "Running"}}`
	r := judge(t, defaults(), files{
		"config/node/m0.json": master0, "config/node/m1.json": master1,
		"config/pod/openshift-etcd/etcd-m0.json": etcd, "config/pod/openshift-etcd/etcd-m1.json": etcd[:len(etcd)-9],
		"config/pod/openshift-ingress-operator/operator.json": strings.Replace(router("operator", "m0", 1), "openshift-ingress", "openshift-ingress-operator", 1),
		"config/pod/openshift-ingress/a.json":                 router("a", "m0", 1),
	}.write(t))
	if text := r.Text(); strings.Count(text, "some of the routers") != 1 || !strings.Contains(text, "a.json: an Insights archive") || r.Incomplete() {
		t.Errorf("got %q and\n%s", r.Errors, text)
	}
}
