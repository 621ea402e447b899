package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

func conditionOf(report check.Report, name, condition string) check.Condition {
	for _, c := range report.Conditions {
		if c.Name == name && c.Condition == condition {
			return c
		}
	}
	return check.Condition{Status: check.Unknown}
}

// describe gives a line for each loss and its causes.
func describe(report check.Report) (lines []string) {
	for _, f := range report.Forecast {
		for _, s := range f.Stops {
			line := fmt.Sprintf("%s: %s %s", f.Node, s.Resource, s.Role)
			if s.Excused {
				line += " excused"
			}
			for _, c := range s.Causes {
				line += strings.TrimSuffix(fmt.Sprintf(", %s %s", c.Cause, c.Object), " ")
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestForecastOfEachShape(t *testing.T) {
	t.Parallel()
	const remote = `<primitive id="edge" class="ocf" provider="pacemaker" type="remote"/>`
	bundle := func(inside string) string {
		return `<bundle id="box"><podman image="box" replicas="2"/><network control-port="3121"/>` + inside + `</bundle>`
	}
	ban := func(c *generate.CIB, resource string, nodes ...string) {
		for _, node := range nodes {
			c.Constrain("rsc_location", `rsc="%s" node="%s" score="-INFINITY"`, resource, node)
		}
	}
	timedBan := func(c *generate.CIB) {
		c.Constrain("rsc_location", `rsc="web" node="node-0" score="10"`)
		c.Constraints = append(c.Constraints, `<rsc_location id="for-now" rsc="web"><rule id="until" score="-INFINITY"><expression id="e" attribute="#uname" operation="eq" value="node-1"/>`+
			`<date_expression id="d" operation="lt" end="`+time.Now().Add(time.Hour).UTC().Format("2006-01-02 15:04:05Z")+`"/></rule></rsc_location>`)
	}
	for name, c := range map[string]struct {
		resource string
		shape    func(*generate.CIB)
		flag     string
		want     []string
	}{
		"a clone loses an instance": {resource: generate.Clone("web")},
		"a bundle loses a replica":  {resource: bundle(generate.Primitive("web"))},
		"a bundle loses its last":   {bundle(generate.Primitive("web")), func(c *generate.CIB) { ban(c, "box", "node-1") }, "", []string{"node-0: web started, ban constraint-0"}},
		"a bundle with no primitive": {
			`<bundle id="box"><podman image="box" replicas="2"/></bundle>`, func(c *generate.CIB) { ban(c, "box", "node-1") }, "", []string{"node-0: box started, ban constraint-0"},
		},
		"a service leaves a remote node": {remote + generate.Primitive("web"), func(c *generate.CIB) { c.Constrain("rsc_location", `rsc="web" node="edge" score="100"`) }, "", nil},
		"a service has only a remote node": {
			remote + generate.Primitive("web"), func(c *generate.CIB) { ban(c, "web", "node-0", "node-1") }, "", []string{"edge: web started, ban constraint-0, ban constraint-1"},
		},
		"a group may die with its node": {
			`<group id="local-0">` + generate.Primitive("web") + `</group>`, func(c *generate.CIB) { ban(c, "local-0", "node-1") },
			"--pacemaker.node-local=local-.*", []string{"node-0: web started excused"},
		},
		"half a name excuses nothing": {generate.Primitive("web"), func(c *generate.CIB) { ban(c, "web", "node-1") }, "--pacemaker.node-local=we", []string{"node-0: web started, ban constraint-0"}},
		"too little capacity": {generate.Primitive("web", generate.Pairs("utilization", "use", "cpu=4")), func(c *generate.CIB) {
			c.Properties, c.Nodes[0].Capacity, c.Nodes[1].Capacity = []string{"placement-strategy=utilization"}, []string{"cpu=4"}, []string{"cpu=3"}
		}, "", []string{"node-0: web started, capacity cpu"}},
		"a red node": {generate.Primitive("web"), func(c *generate.CIB) {
			c.Properties, c.Nodes[1].Attributes = []string{"node-health-strategy=migrate-on-red"}, []string{"#health-disk=red"}
		}, "", []string{"node-0: web started, node_health"}},
		"an opt-in cluster": {generate.Primitive("web"), func(c *generate.CIB) {
			c.Properties = []string{"symmetric-cluster=false"}
			c.Constrain("rsc_location", `rsc="web" node="node-0" score="0"`)
			c.Constrain("rsc_location", `rsc="fence" node="node-0" score="0"`)
			c.Constrain("rsc_location", `rsc="fence" node="node-1" score="0"`)
		}, "", []string{"node-0: web started, not_invited"}},
		"a ban with a lifetime": {generate.Primitive("web"), timedBan, "", []string{"node-0: web started, ban for-now"}},
		"the same, run out":     {generate.Primitive("web"), timedBan, "--at=" + time.Now().Add(2*time.Hour).Format(time.RFC3339), nil},
	} {
		cluster := generate.NewCIB(2)
		if cluster.Resources = append(cluster.Resources, c.resource); c.shape != nil {
			c.shape(cluster)
		}
		report := runCheck(t, anyExitCode, "", slices.DeleteFunc([]string{stack.SaveCluster(t, cluster.XML(), 2).Dir, c.flag}, func(arg string) bool { return arg == "" })...)
		want := check.True
		if len(c.want) > 0 && !strings.HasSuffix(c.want[0], "excused") {
			want = check.False
		}
		if got := conditionOf(report, "pacemaker", "FailoverReady"); got.Status != want || !slices.Equal(describe(report), c.want) {
			t.Errorf("%s: got %s %v and %q, want %s and %q; notes: %q", name, got.Status, got.Reasons, describe(report), want, c.want, report.Notes)
		}
	}
}

func TestCheckIsNotReadyWithoutAForecastForTheStatus(t *testing.T) {
	t.Parallel()
	cluster := generate.NewCIB(2)
	cluster.Resources = append(cluster.Resources, generate.Primitive("web"))
	saved := stack.SaveCluster(t, cluster.XML(), 1)
	cib, err := os.ReadFile(saved.CIB)
	stack.Must(t, err)
	noVerdict := func(report check.Report, note string) {
		t.Helper()
		if got := conditionOf(report, "pacemaker", "FailoverReady"); got.Status != check.Unknown || !strings.Contains(strings.Join(report.Notes, "\n"), note) {
			t.Errorf("got %s and notes %q, want no verdict and %q", got.Status, report.Notes, note)
		}
	}
	noVerdict(runCheck(t, 0, "", saved.Status), "cibadmin --query")
	noVerdict(runCheck(t, 2, "", saved.Status, "--require=FailoverReady"), "cibadmin --query")

	for from, to := range map[string]string{`validate-with="pacemaker-3.5"`: `validate-with="pacemaker-9.9"`, `crm_feature_set="3.10.2"`: `crm_feature_set="9.9.9"`} {
		stack.WriteFile(t, saved.Dir, "cib.xml", strings.Replace(string(cib), from, to, 1))
		noVerdict(runCheck(t, 2, "", saved.Dir), "these tools are older than the cluster")
	}

	// A scheduler input is a whole CIB, alone or beside the status.
	stack.WriteFile(t, saved.Dir, "cib.xml", strings.Replace(string(cib), "<cib ", fmt.Sprintf(`<cib execution-date="%d" `, time.Now().Unix()), 1))
	for _, paths := range [][]string{{saved.Dir}, {saved.CIB, saved.Dir + "/corosync.conf"}} {
		runCheck(t, 0, "", append(paths, "--require=FailoverReady")...)
	}

	// The status is saved again after web has moved, and the CIB is not.
	stack.Simulate(t, saved.CIB, "--op-inject=web_monitor_10000@node-1=7")
	saved.Render(t)
	stack.WriteFile(t, saved.Dir, "cib.xml", string(cib))
	noVerdict(runCheck(t, 2, "", saved.Dir), "different states")

	saved.Render(t)
	for script, cause := range map[string]string{"": "the forecast needs crm_simulate", "kill -ABRT $$": "ended by a signal"} {
		bin := t.TempDir()
		if script != "" {
			stack.Must(t, os.Chmod(stack.WriteFile(t, bin, "crm_simulate", "#!/bin/sh\n"+script), 0o755))
		}
		cmd := stack.Exec(t, stack.Binary(t, "outrigger"), "check", saved.Dir)
		cmd.Env = []string{"PATH=" + bin}
		if out, _ := cmd.Output(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "FailoverReady is Unknown") || !strings.Contains(string(out), cause) {
			t.Errorf("want exit 2 and %q, got %v:\n%s", cause, cmd.ProcessState, out)
		}
	}
}

func TestAFaultOfAnEarlierCIBIsSetAsideAndOneOfALaterCounts(t *testing.T) {
	t.Parallel()
	written := func(saved stack.SavedCluster, clock string) stack.SavedCluster {
		cib, err := os.ReadFile(saved.CIB)
		stack.Must(t, err)
		stack.WriteFile(t, saved.Dir, "cib.xml", strings.Replace(string(cib), "<cib ", `<cib cib-last-written="Fri Dec 25 `+clock+` 2026" `, 1))
		saved.Render(t)
		return saved
	}
	cluster := generate.NewCIB(2)
	cluster.Resources = append(cluster.Resources, generate.Primitive("web"))
	status := written(stack.SaveCluster(t, cluster.XML(), 1), "12:00:00").Status
	requireText(t, runCheck(t, 1, "", status, written(pinnedCluster(t), "12:00:20").CIB).Summary[0], "Resource web would stop")
	requireText(t, runCheck(t, 2, "", status, written(pinnedCluster(t), "11:59:40").CIB).Summary[0], "set aside: Resource web would stop")
}

func TestForgottenBanIsReportedBeforeAnythingFails(t *testing.T) {
	t.Parallel()
	story.ForgottenBan(t, story.NewStage(t))
	// The real scheduler says what the recording does.
	report := runCheck(t, 1, "", stack.Path(t, "test/replay/ban/status.xml"), stack.Path(t, "test/replay/ban/cib.xml"))
	if got, want := describe(report), []string{"master-0: web started, ban cli-ban-web-on-master-1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
