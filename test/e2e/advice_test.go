package e2e

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

var removesAConstraint = regexp.MustCompile(`cibadmin --delete|crm_resource --clear|constraint (delete|remove)`)

// replicated has db-clone, promoted on node-0 and with a replica on node-1, which has lost its uplink.
func replicated() *generate.CIB {
	c := generate.NewCIB(2)
	c.Resources = append(c.Resources, generate.Clone("db", "promotable=true"))
	c.Nodes[0].Attributes, c.Nodes[1].Attributes = []string{"master-db=100", "pingd=1000"}, []string{"master-db=10", "pingd=0"}
	return c
}

func onlyCause(t *testing.T, report check.Report) effects.Cause {
	t.Helper()
	ready := conditionOf(report, "pacemaker", "FailoverReady")
	if ready.Status != check.False || !slices.Contains(ready.Reasons, "ResourceWouldStop") || len(report.Forecast[0].Stops) == 0 || len(report.Forecast[0].Stops[0].Causes) != 1 {
		t.Fatalf("got %s %v and %q, want a loss with one cause; notes: %q", ready.Status, ready.Reasons, describe(report), report.Notes)
	}
	return report.Forecast[0].Stops[0].Causes[0]
}

// onSaved runs a line of advice with Pacemaker's tools aimed at the saved CIB.
func onSaved(t *testing.T, saved stack.SavedCluster, line string) string {
	t.Helper()
	cmd := stack.Exec(t, "sh", "-c", line)
	cmd.Env = append(cmd.Env, "CIB_file="+saved.CIB, "PATH="+os.Getenv("PATH")+":"+strings.TrimSuffix(stack.SystemTool(t, "crm_resource"), "/crm_resource"))
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

func TestCheckNeverAdvisesRemovingAGuard(t *testing.T) {
	t.Parallel()
	const elsewhere = `attribute="#uname" operation="ne" value="node-0"`
	for _, c := range []struct{ constraint, role, expression, says, shows string }{
		{"drbd-fence-by-handler-r0-db-clone", `role="Master"`, elsewhere, "the replica on node-1 is outdated", ""},
		{"connected", "", `attribute="pingd" operation="lt" value="1" type="number"`, "the node attribute pingd", "pingd"},
		{"pinned", `role="Master"`, elsewhere, "Somebody configured it", `<rsc_location id="pinned"`},
	} {
		cluster := replicated()
		cluster.Constraints = []string{fmt.Sprintf(`<rsc_location id="%s" rsc="db-clone"><rule id="rule" %s score="-INFINITY"><expression id="e" %s/></rule></rsc_location>`,
			c.constraint, c.role, c.expression)}
		saved := stack.SaveCluster(t, cluster.XML(), 2)
		cause := onlyCause(t, runCheck(t, 1, "", saved.Dir))
		if cause.Cause != "ban" || cause.Object != c.constraint || cause.Command != "" || !strings.Contains(cause.Advice, c.says) {
			t.Errorf("%s: got %+v", c.constraint, cause)
		}
		if c.shows != "" && !strings.Contains(onSaved(t, saved, cause.Inspect), c.shows) {
			t.Errorf("%s does not show %s", cause.Inspect, c.shows)
		}
		for _, format := range []string{"text", "json", "junit"} {
			if printed, _ := runOutrigger(t, 1, "check", "-o", format, saved.Dir); removesAConstraint.MatchString(printed) || format != "junit" && !strings.Contains(printed, c.says) {
				t.Errorf("%s: got\n%s", c.constraint, printed)
			}
		}

		page, err := stack.Exec(t, stack.Binary(t, "exporter"), append(saved.ExporterArgs(), "--once", "--no-collector.corosync", "--no-collector.sbd")...).Output()
		stack.Must(t, err)
		if fromPage := onlyCause(t, runCheck(t, 1, string(page), "-")); !reflect.DeepEqual(fromPage, cause) {
			t.Errorf("a metrics page gives %+v, and the CIB %+v", fromPage, cause)
		}
	}
}

func TestTheOfferedCommandClearsWhatABanLeftAndNoMore(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ resource, ban string }{
		{generate.Primitive("sign-on-node-1"), "--resource=sign-on-node-1"},
		{generate.Primitive("web"), "--resource=web --lifetime=PT1H"},
		{`<group id="site">` + generate.Primitive("web") + `</group>`, "--resource=site"},
		{generate.Clone("web"), "--resource=web-clone"},
		{generate.Clone("db", "promotable=true"), "--resource=db-clone --master"},
	} {
		cluster := replicated()
		cluster.Resources[1] = c.resource
		cluster.Constrain("rsc_location", `rsc="fence" node="node-1" score="10"`)
		// The tool writes the role as Promoted, which the generated schema is too old for.
		saved := stack.SaveCluster(t, strings.Replace(cluster.XML(), "pacemaker-3.5", "pacemaker-3.7", 1), 0)
		const constraints = "cibadmin --query --scope=constraints"
		before := onSaved(t, saved, constraints)
		onSaved(t, saved, "crm_resource --ban --node=node-1 "+c.ban)
		for range 2 {
			stack.Simulate(t, saved.CIB, "--quiet")
		}
		saved.Render(t)

		onSaved(t, saved, onlyCause(t, runCheck(t, 1, "", saved.Dir)).Command)
		if after := onSaved(t, saved, constraints); after != before {
			t.Errorf("%s: the constraints are\n%s\nwant\n%s", c.ban, after, before)
		}
	}
}
