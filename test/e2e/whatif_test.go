package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/whatif"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

var exitCodes = []check.Status{check.True, check.False, check.Unknown}

// runWhatIf asks for JSON, and requires the exit code that goes with the answer.
func runWhatIf(t *testing.T, args ...string) (a whatif.Answer, printed string) {
	t.Helper()
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), append([]string{"what-if", "-o", "json"}, args...)...)
	out, _ := cmd.Output() // an answer is an exit code too
	stack.Must(t, json.Unmarshal(out, &a))
	if code := cmd.ProcessState.ExitCode(); code != slices.Index(exitCodes, a.Safe) || bytes.Contains(out, []byte(": null")) {
		t.Errorf("what-if %v exits with %d for:\n%s", args, code, out)
	}
	return a, string(out)
}

// wantAnswer requires each part in the text, or its absence after a "!".
func wantAnswer(t *testing.T, safe check.Status, says []string, args ...string) {
	t.Helper()
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), append([]string{"what-if"}, args...)...)
	out, _ := cmd.CombinedOutput()
	text, code := string(out), cmd.ProcessState.ExitCode()
	if code != slices.Index(exitCodes, safe) {
		t.Errorf("want %s, got exit code %d and:\n%s", safe, code, text)
	}
	for _, part := range says {
		if absent, negated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == negated {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// webAtHome has web on node-0.
func webAtHome(members int, web string) *generate.CIB {
	c := generate.NewCIB(members)
	c.Resources = append(c.Resources, web)
	c.Constrain("rsc_location", `rsc="web" node="node-0" score="100"`)
	return c
}

func rewrite(t *testing.T, path, pattern, with string) {
	t.Helper()
	text, err := os.ReadFile(path)
	stack.Must(t, err)
	changed := regexp.MustCompile(pattern).ReplaceAllString(string(text), with)
	if changed == string(text) {
		t.Fatalf("%s has no %s", path, pattern)
	}
	stack.WriteFile(t, filepath.Dir(path), filepath.Base(path), changed)
}

func TestWhatIfANodeLeavesOrReturns(t *testing.T) {
	t.Parallel()
	type edit func(*testing.T, stack.SavedCluster)
	inCIB := func(pattern, with string) edit {
		return func(t *testing.T, s stack.SavedCluster) { rewrite(t, s.CIB, pattern, with); s.Render(t) }
	}
	simulated := func(args ...string) edit {
		return func(t *testing.T, s stack.SavedCluster) { stack.Simulate(t, s.CIB, args...); s.Render(t) }
	}
	majority := func(t *testing.T, s stack.SavedCluster) { rewrite(t, s.Dir+"/corosync.conf", "two_node: 1", "") }
	unmanage := func(id string) edit {
		return inCIB(`(<primitive id="`+id+`"[^>]*)/>`, "$1>"+generate.Pairs("meta_attributes", "meta", "is-managed=false")+"</primitive>")
	}
	property := func(pair string) func(*generate.CIB) {
		return func(c *generate.CIB) { c.Properties = append(c.Properties, pair) }
	}
	noDevice := func(c *generate.CIB) {
		c.Resources[0] = `<primitive id="fence" class="stonith" type="fence_ipmilan">` + generate.Pairs("instance_attributes", "reach", "pcmk_host_list=node-1") + `</primitive>`
	}
	const moves = "web moves to node-1"
	for name, c := range map[string]struct {
		members  int
		shape    func(*generate.CIB)
		edits    []edit
		question string
		safe     check.Status
		says     []string
	}{
		"a pair":                                  {2, nil, nil, "--stop=node-0", check.True, []string{"Safe: stopping node-0 would stop no service. It would move web.", moves, "Quorum holds"}},
		"a name in other letters":                 {2, nil, nil, "--fail=NODE-0", check.True, []string{moves}},
		"an unknown node":                         {2, nil, nil, "--stop=node-9", check.Unknown, []string{`there is no node "node-9"; the nodes are node-0, node-1`}},
		"a pair that needs both":                  {2, nil, []edit{majority}, "--stop=node-1", check.False, []string{"web STOPS, because the cluster loses quorum"}},
		"the same, ignoring quorum":               {2, property("no-quorum-policy=ignore"), []edit{majority}, "--stop=node-0", check.True, []string{moves}},
		"the same, freezing":                      {2, property("no-quorum-policy=freeze"), []edit{majority}, "--stop=node-1", check.False, []string{"would lose quorum", "!STOPS"}},
		"three":                                   {3, nil, []edit{majority}, "--fail=node-2", check.True, []string{"would change no service"}},
		"three with one down":                     {3, nil, []edit{majority, simulated("--node-down=node-2")}, "--stop=node-1", check.False, []string{"loses quorum"}},
		"the one that is down":                    {3, nil, []edit{majority, simulated("--node-down=node-2")}, "--stop=node-2", check.True, []string{"down already"}},
		"the last one":                            {2, nil, []edit{simulated("--node-down=node-1")}, "--stop=node-0", check.False, []string{"no other node is online"}},
		"a stop needs no fencing":                 {2, noDevice, nil, "--stop=node-0", check.True, []string{moves}},
		"a loss does":                             {2, noDevice, nil, "--fail=node-0", check.False, []string{"web STOPS, because Pacemaker recovers nothing until node-0 is fenced"}},
		"but only of that node":                   {2, noDevice, nil, "--fail=node-1", check.True, nil},
		"fencing is off":                          {2, property("stonith-enabled=false"), nil, "--fail=node-0", check.False, []string{"fencing is off", moves}},
		"an unmanaged service":                    {2, nil, []edit{unmanage("web")}, "--stop=node-0", check.False, []string{"web STOPS, because it is unmanaged"}},
		"a node that awaits fencing":              {5, nil, []edit{inCIB(`(uname="node-2" in_ccm=)"true"`, `$1"false"`)}, "--stop=node-0", check.Unknown, []string{"node-2 has yet to be fenced"}},
		"a node that is joining":                  {3, nil, []edit{inCIB(`(uname="node-2" in_ccm="true" crmd="online" join=)"member" expected="member"`, `$1"down" expected="down"`)}, "--return=node-0", check.Unknown, []string{"node-2 is pending"}},
		"a return of one that runs only Corosync": {2, nil, []edit{simulated("--node-down=node-0"), inCIB(`(uname="node-0" in_ccm=)"(false|no)"`, `$1"true"`)}, "--return=node-0", check.True, []string{"web moves to node-0"}},
		"no votes":                                {2, nil, []edit{func(t *testing.T, s stack.SavedCluster) { stack.Must(t, os.Remove(s.Dir+"/corosync.conf")) }}, "--stop=node-0", check.Unknown, []string{moves, "corosync.conf"}},
		"no CIB":                                  {2, nil, []edit{func(t *testing.T, s stack.SavedCluster) { stack.Must(t, os.Remove(s.CIB)) }}, "--stop=node-0", check.Unknown, []string{"cibadmin --query"}},
		"a return":                                {2, nil, []edit{simulated("--node-down=node-0")}, "--return=node-0", check.True, []string{"web moves to node-0, because the constraint constraint-0 prefers node-0"}},
		"a return, with stickiness":               {2, func(c *generate.CIB) { c.Defaults = []string{"resource-stickiness=200"} }, []edit{simulated("--node-down=node-0")}, "--return=node-0", check.True, []string{"change no service"}},
		"a return from standby":                   {2, func(c *generate.CIB) { c.Nodes[0].Attributes = []string{"standby=on"} }, nil, "--return=node-0", check.True, []string{"web moves to node-0"}},
		"a return of one in service":              {2, nil, nil, "--return=node-0", check.True, []string{"online already"}},
		"a stop that cannot be done": {2, func(c *generate.CIB) {
			c.Resources = append(c.Resources, generate.Primitive("report", `<operations><op id="stop" name="stop" interval="0" on-fail="block"/></operations>`))
			c.Constrain("rsc_location", `rsc="report" node="node-1" score="100"`)
			c.Constrain("rsc_order", `first="web" then="report"`)
		}, []edit{simulated("--op-inject=report_stop_0@node-1=1")}, "--stop=node-0", check.False, []string{"web BLOCKS the standby, because Pacemaker cannot stop it"}},
		"a return that a rule on connectivity awaits": {2, func(c *generate.CIB) {
			c.Nodes[0].Attributes, c.Nodes[1].Attributes = []string{"pingd=1"}, []string{"pingd=1"}
			c.Constraints = append(c.Constraints, `<rsc_location id="online" rsc="web"><rule id="r" score="-INFINITY"><expression id="e" attribute="pingd" operation="not_defined"/></rule></rsc_location>`)
		}, []edit{simulated("--node-down=node-0")}, "--return=node-0", check.True, []string{"web moves to node-0", "the same pingd as its peers"}},
		"a peer whose instance has failed": {2, func(c *generate.CIB) { c.Resources = append(c.Resources, generate.Clone("db")) }, []edit{func(t *testing.T, s stack.SavedCluster) {
			rewrite(t, s.CIB, `(?s)(uname="node-1" in_ccm.*id="db_last_0"[^>]*rc-code=)"0"`, `$1"1"`)
			s.Render(t)
		}}, "--stop=node-0", check.Unknown, []string{"db is not healthy on node-1"}},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := webAtHome(c.members, generate.Primitive("web"))
			if c.shape != nil {
				c.shape(cluster)
			}
			saved := stack.SaveCluster(t, cluster.XML(), 1)
			for _, edit := range c.edits {
				edit(t, saved)
			}
			wantAnswer(t, c.safe, c.says, c.question, saved.Dir)
		})
	}
}

func TestWhatIfTheConfigurationChanges(t *testing.T) {
	t.Parallel()
	const bundle = `<bundle id="box"><podman image="box:1" replicas="1" options="--env=KEY=hunter2"/><network control-port="3121"/>` +
		`<primitive id="app" class="ocf" provider="heartbeat" type="service"/></bundle>`
	cluster := webAtHome(2, generate.Primitive("web", `<instance_attributes id-ref="shared"/>`))
	cluster.Resources = append(cluster.Resources, bundle, generate.Primitive("report"), generate.Primitive("lone", generate.Pairs("instance_attributes", "shared", "url=hunter2")))
	cluster.Resources = append(cluster.Resources, `<group id="shop">`+generate.Primitive("disk")+generate.Primitive("till")+`</group>`)
	cluster.Defaults, cluster.Nodes[1].Attributes = []string{"resource-stickiness=1"}, []string{"uplink=1"}
	cluster.Constrain("rsc_order", `first="web" then="report"`)
	saved := stack.SaveCluster(t, cluster.XML(), 3)
	// As in a repository, it has no status, and no nodes.
	configuration := regexp.MustCompile(`(?s)<status>.*</status>|<node id=.*?</node>`).ReplaceAllString(cluster.XML(), "")
	disabled := generate.Pairs("meta_attributes", "off", "target-role=Stopped")
	add := func(section, text string) [2]string {
		return [2]string{"</" + section + ">", text + "</" + section + ">"}
	}
	for name, c := range map[string]struct {
		edit [2]string
		safe check.Status
		says []string
	}{
		"nothing":                {[2]string{`(?s)<cib [^>]*>|</cib>`, ""}, check.True, []string{"would change no service"}},
		"a parameter by id-ref":  {[2]string{`name="url" value="hunter2"`, `name="url" value="hunter3"`}, check.True, []string{"web restarts on node-0, because its parameter url changes", "lone restarts", "report restarts on", "because it follows web", "!app "}},
		"a container's options":  {[2]string{"KEY=hunter2", "KEY=hunter3"}, check.True, []string{"app restarts", "!web"}},
		"a group":                {[2]string{`<group id="shop">`, "$0" + disabled}, check.False, []string{"would stop shop.", "  shop (disk and till) STOPS, because it is disabled\n"}},
		"one of a group":         {[2]string{`<primitive id="till"[^>]*>`, "$0" + disabled}, check.False, []string{"  till, of shop, STOPS, because it is disabled\n", "!disk"}},
		"a second replica":       {[2]string{`replicas="1"`, `replicas="2"`}, check.True, []string{"app starts on", "!restarts"}},
		"another agent":          {[2]string{`(id="report"[^>]*type=)"service"`, `$1"other"`}, check.True, []string{"report restarts"}},
		"a removal":              {[2]string{`(?s)<bundle.*</bundle>`, ""}, check.False, []string{"app STOPS, because the configuration no longer has it"}},
		"a ban that loses cover": {add("constraints", `<rsc_location id="ban" rsc="web" node="node-1" score="-INFINITY"/>`), check.False, []string{"would make pacemaker not FailoverReady", "Resource web would stop if node-0 failed"}},
		"a rule on an attribute that nothing has read": {
			add("constraints", `<rsc_location id="up" rsc="web"><rule id="r" score="500"><expression id="e" attribute="uplink" operation="defined"/></rule></rsc_location>`), check.True, []string{"web moves to node-1"},
		},
		"no fencing":          {[2]string{`<primitive id="fence".*?</primitive>`, ""}, check.False, []string{"would make pacemaker Degraded, not Upgradeable and not FailoverReady"}},
		"a new replicated db": {add("resources", generate.Clone("db", "promotable=true")), check.Unknown, []string{"db starts on node-0 and node-1", "scores that the agent of db has yet to give"}},
		"a dangling name":     {add("constraints", `<rsc_location id="ban" rsc="nothing" node="node-1" score="1"/>`), check.Unknown, []string{"new.xml: ", "fits no schema"}},
		"cut short":           {[2]string{`(?s)<constraints>.*`, ""}, check.Unknown, []string{"new.xml: XML is malformed or cut short"}},
		"only a part":         {[2]string{`(?s).*(<resources>.*</resources>).*`, "$1"}, check.Unknown, []string{"no whole CIB configuration"}},
	} {
		t.Run(name, func(t *testing.T) {
			file := stack.WriteFile(t, t.TempDir(), "new.xml", configuration)
			rewrite(t, file, c.edit[0], c.edit[1])
			wantAnswer(t, c.safe, append(c.says, "!hunter"), "--cib="+file, saved.Dir)
		})
	}
}

func TestWhatIfTakesOneQuestion(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{{}, {"--stop=a", "--fail=a"}, {"--stop=a", "--stop=b"}, {"--stop="}} {
		wantAnswer(t, check.Unknown, []string{"give one of"}, append(args, stack.Path(t, "test/captures/healthy.xml"))...)
	}
}

func TestCheckSaysWhatPacemakerIsAboutToDo(t *testing.T) {
	t.Parallel()
	for pcs, c := range map[string]struct {
		code int
		says string
	}{
		"resource disable db":                       {1, "Resource db is disabled, so Pacemaker is about to stop vip."},
		"resource disable vip":                      {0, "Pacemaker is about to stop vip. No fault in"},
		"constraint location vip avoids alpha beta": {1, "Pacemaker is about to stop vip."},
	} {
		file := stack.WriteFile(t, t.TempDir(), "new.xml", stack.ReadFile(t, "test/captures/failover/healthy-pair/cib.xml"))
		stack.Must(t, stack.Exec(t, stack.SystemTool(t, "pcs"), append([]string{"-f", file}, strings.Fields(pcs)...)...).Run())
		if report := runCheck(t, c.code, "", file); !strings.HasPrefix(report.Summary[0], c.says) || report.Pending == nil {
			t.Errorf("pcs %s: got %q, want %q", pcs, report.Summary, c.says)
		}
	}
	if report := runCheck(t, 0, "", stack.Path(t, "test/captures/failover/healthy-pair")); report.Pending != nil {
		t.Errorf("a cluster at rest is about to do %+v", report.Pending)
	}
}
