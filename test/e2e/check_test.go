package e2e

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

const anyExitCode = -2

func runCheck(t *testing.T, wantCode int, stdin string, args ...string) (report check.Report) {
	t.Helper()
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), append([]string{"check", "-o", "json"}, args...)...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := cmd.Output()
	if code := cmd.ProcessState.ExitCode(); code != wantCode && wantCode != anyExitCode {
		t.Fatalf("check %v: exit code %d (%v), want %d\n%s%s", args, code, err, wantCode, stdout, &stderr)
	}
	stack.Must(t, json.Unmarshal(stdout, &report))
	return report
}

func TestCheckJudgesALiveClusterAndItsDumpsAlike(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	c.SetTopology(nodes.DualReplica)
	c.AddNode(stack.Master0, stack.ControlPlane)
	c.AddNode(stack.Master1, stack.ControlPlane)
	operator := c.MachineConfig()
	// The machine that runs this may have crm_mon, so a capture stands for the local Pacemaker.
	status := stack.Path(t, "test/captures/healthy.xml")
	live := []string{"--kubeconfig=" + c.Kubeconfig, "--pacemaker.command=cat '" + status + "'", "--timeout=" + stack.Patience.String()}

	if healthy := runCheck(t, 0, "", live...); len(healthy.Conditions) != 10 {
		t.Errorf("want pacemaker's Degraded, and the conditions of control-plane, machine-config, nodes and workloads, got %+v", healthy.Conditions)
	}

	operator.Render("master")
	operator.Assign(stack.Master1)
	operator.Degrade(stack.Master1, "disk full")
	c.SetNodeReady(stack.Master1, false)
	want := runCheck(t, 1, "", live...).Conditions
	for _, fault := range []check.Fault{
		{Reason: "NodeNotReady", Labels: stack.Labels{"node": stack.Master1}},
		{Reason: "DegradedPool", Labels: stack.Labels{"pool": "master"}},
	} {
		if !slices.ContainsFunc(want, func(c check.Condition) bool { return reflect.DeepEqual(c.Faults, []check.Fault{fault}) }) {
			t.Errorf("no %+v in %+v", fault, want)
		}
	}

	const kinds = "nodes,machineconfigpools,infrastructures"
	page, err := stack.Exec(t, stack.Binary(t, "exporter"), "--once", "--no-collector.pacemaker", "--kubeconfig="+c.Kubeconfig).Output()
	stack.Must(t, err)
	get := stack.Exec(t, stack.Tool(t, "kubectl"), "--kubeconfig="+c.Kubeconfig, "get", kinds, "-o", "kyaml")
	get.Env = append(get.Env, "KUBECTL_KYAML=true")
	kyaml, err := get.Output()
	stack.Must(t, err)
	for form, dump := range map[string]string{
		"YAML": c.Kubectl("get", kinds, "-o", "yaml"), "JSON": c.Kubectl("get", kinds, "-o", "json"), "metrics": string(page),
		"KYAML": string(kyaml),
	} {
		want := slices.DeleteFunc(slices.Clone(want), func(c check.Condition) bool { return c.Name == "workloads" && form != "metrics" })
		if got := runCheck(t, 1, dump, "-", status).Conditions; !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, the live cluster %+v", form, got, want)
		}
	}
	if table := runCheck(t, 2, c.Kubectl("get", "nodes"), "-"); len(table.Errors) != 1 || !strings.Contains(table.Errors[0], "-o yaml") {
		t.Errorf("a table gives errors %q", table.Errors)
	}

	c.APIServer.Kill()
	blind := runCheck(t, 2, "", live...)
	if !slices.ContainsFunc(blind.Conditions, func(c check.Condition) bool { return c.Name == "control-plane" && c.Status == check.Unknown }) {
		t.Errorf("with no API server, got %+v", blind.Conditions)
	}
}
