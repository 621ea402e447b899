package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// unapplied is a pair's configuration with no status, as in a Git repository.
func unapplied(t *testing.T, c *generate.CIB) stack.SavedCluster {
	t.Helper()
	text := strings.Replace(c.XML(), "pacemaker-3.5", "pacemaker-3.7", 1)
	saved := stack.SaveCluster(t, text[:strings.Index(text, "<status>")]+"<status/></cib>", 0)
	stack.Must(t, os.Remove(saved.Status))
	return saved
}

// configure runs commands of the real pcs and crmsh on a saved CIB.
func configure(t *testing.T, saved stack.SavedCluster, script string) {
	t.Helper()
	onSaved(t, saved, `set -e; export HOME='`+stack.Dir(t, "home")+`'; pcs() { env -u CIB_file pcs -f "$CIB_file" "$@"; }`+"\n"+script)
}

func riskNames(risks []check.Risk) (names []string) {
	for _, r := range risks {
		names = append(names, r.Name())
	}
	return names
}

func TestAPairThatFollowsAGuideHasNoRisk(t *testing.T) {
	t.Parallel()
	guides, _ := filepath.Glob("testdata/guides/*.sh")
	if len(guides) == 0 {
		t.Fatal("found no guide")
	}
	for _, guide := range guides {
		t.Run(filepath.Base(guide), func(t *testing.T) {
			t.Parallel()
			empty := generate.NewCIB(2)
			empty.Resources = nil
			saved := unapplied(t, empty)
			configure(t, saved, stack.ReadFile(t, "test/e2e/"+guide))
			if resources := onSaved(t, saved, "crm_resource --list-raw"); len(strings.Fields(resources)) < 2 {
				t.Fatalf("the guide has set up only %q", resources)
			}
			if report := runCheck(t, 0, "", "--strict", saved.Dir); len(report.Risks)+len(report.Alerts) > 0 || !strings.Contains(report.Summary[0], "and no risk") {
				t.Errorf("got %q, %+v and %+v", report.Summary, report.Risks, report.Alerts)
			}
		})
	}
}

// risky has each mistake that can be mended in the CIB alone.
func risky() *generate.CIB {
	c := generate.NewCIB(2)
	primitive := func(id, agent string, inside ...string) string {
		return strings.Replace(generate.Primitive(id, inside...), `"service"`, `"`+agent+`"`, 1)
	}
	device := func(id, agent string, parameters ...string) string {
		return `<primitive id="` + id + `" class="stonith" type="` + agent + `">` + generate.Pairs("instance_attributes", id+"-parameters", parameters...) + `</primitive>`
	}
	monitored := func(id string) string {
		return `<operations><op id="` + id + `-m" name="monitor" interval="10s"/></operations>`
	}
	c.Properties = []string{"startup-fencing=false", "shutdown-lock=true", "no-quorum-policy=ignore"}
	c.Resources = []string{
		device("bmc-0", "fence_ipmilan", "pcmk_host_list=node-0", "ip=192.0.2.20", "method=cycle"),
		device("bmc-1", "fence_ipmilan", "pcmk_host_list=node-1", "ip=192.0.2.21", "power_timeout=240"),
		primitive("disk", "Filesystem", generate.Pairs("meta_attributes", "disk-meta", "requires=nothing"),
			generate.Pairs("instance_attributes", "disk-parameters", "device=/dev/a", "directory=/a", "fstype=xfs")),
		`<clone id="db-clone">` + generate.Pairs("meta_attributes", "db-meta", "promotable=true") +
			strings.Replace(primitive("db", "Stateful", monitored("db")), "heartbeat", "pacemaker", 1) + `</clone>`,
		primitive("address", "IPaddr2", generate.Pairs("instance_attributes", "address-parameters", "ip=198.51.100.3"), monitored("address")),
	}
	c.Constrain("rsc_location", `rsc="disk" node="node-0" score="50"`)
	c.Constrain("rsc_order", `first="db-clone" first-action="promote" then="address" then-action="start"`)
	return c
}

func TestEachRemedyMendsItsRisk(t *testing.T) {
	t.Parallel()
	for tool, commands := range map[string]func(check.Risk) []string{
		"pcs": func(r check.Risk) []string { return r.Pcs }, "crmsh": func(r check.Risk) []string { return r.Crm },
	} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			saved := unapplied(t, risky())
			risks := runCheck(t, 1, "", "--strict", saved.Dir).Risks
			if want := "FenceRace, FenceLoop, FenceUnconfirmed bmc-0, FenceTimeout bmc-1, StartBeforeFencing, StartBeforeFencing disk, NotMonitored bmc-0, NotMonitored bmc-1, " +
				"NotMonitored db, NotMonitored disk, ShortStopTimeout disk, Failback disk, NotColocated address, ShutdownLock"; strings.Join(riskNames(risks), ", ") != want {
				t.Fatalf("got %q", riskNames(risks))
			}
			// The fence agents are not installed, which both tools would hold against any change. sed stands for the admin, who has a terminal.
			script := `pcs() { env -u CIB_file pcs -f "$CIB_file" "$@" $(case "$1 $2" in "stonith update" | "property set") echo --force; esac); }
				crm() { EDITOR="sed -i '0,/op monitor/s//op stop timeout=60s interval=0 &/'" script -qec "crm --force $*" /dev/null; }` + "\n"
			for _, r := range risks {
				script += strings.ReplaceAll(strings.Join(commands(r), "\n"), "SCORE", "100") + "\n"
			}
			configure(t, saved, script)
			if left := runCheck(t, anyExitCode, "", "--strict", saved.Dir); len(left.Risks) > 0 || len(left.Errors) > 0 {
				t.Errorf("%q are left; errors: %q", riskNames(left.Risks), left.Errors)
			}
		})
	}
}

func TestTheBuiltInTimeoutsAreTheAgentsOwn(t *testing.T) {
	t.Parallel()
	c := generate.NewCIB(2)
	for _, agent := range strings.Fields("Filesystem ZFS LVM-activate VirtualDomain podman db2 galera mysql oracle pgsql SAPInstance SAPDatabase apache") {
		c.Resources = append(c.Resources, strings.Replace(generate.Primitive(agent), `"service"`, `"`+agent+`"`, 1))
	}
	saved := stack.SaveCluster(t, c.XML(), 0)
	advised := func(report check.Report) (all []string) {
		for _, r := range report.Risks {
			if r.Check == "ShortStopTimeout" {
				all = append(all, r.Object+" "+r.Detail)
			}
		}
		return all
	}
	builtIn := advised(runCheck(t, anyExitCode, "", saved.Dir))
	asked := advised(runCheck(t, anyExitCode, "", "--timeout="+stack.Patience.String(), "--pacemaker.command=env CIB_file="+saved.CIB+" "+stack.SystemTool(t, "crm_mon")+" --one-shot --inactive --output-as=xml"))
	if want := slices.Sorted(slices.Values(append(builtIn, "apache 60s"))); len(builtIn) != 12 || !slices.Equal(asked, want) {
		t.Errorf("the agents say %q, and the table %q", asked, builtIn)
	}
}

func TestOneAcceptFileServesTheExporterAndCheck(t *testing.T) {
	t.Parallel()
	c := generate.RunningCIB(3, 0)
	c.Resources = append(c.Resources, generate.Primitive("web"), generate.Primitive("db"))
	saved := stack.SaveCluster(t, strings.Replace(c.XML(), `uname="node-2">`, `uname="node-2">`+generate.Pairs("instance_attributes", "n", "standby=on"), 1), 2)
	file := "--pacemaker.accept-file=" + stack.WriteFile(t, stack.Dir(t, "accept"), "accept.yaml", "risks: [{check: NotMonitored, object: web}]\nvoteOnlyNodes: [node-2]\n")
	state := func(r check.Report) string {
		return fmt.Sprint(conditionOf(r, "pacemaker", "Degraded").Status, " ", riskNames(r.Risks), riskNames(r.AcceptedRisks))
	}
	page := func(args ...string) string {
		text, err := stack.Exec(t, stack.Binary(t, "exporter"), slices.Concat(saved.ExporterArgs(), args, []string{"--once", "--no-collector.corosync", "--no-collector.sbd"})...).Output()
		stack.Must(t, err)
		return string(text)
	}
	unnamed, named := runCheck(t, 1, "", saved.Dir), runCheck(t, 0, "", file, saved.Dir)
	for name, c := range map[string]struct {
		report check.Report
		want   string
	}{
		"no file":             {unnamed, "True [NotMonitored db NotMonitored web] []"},
		"check's file":        {named, "False [NotMonitored db] [NotMonitored web]"},
		"--strict":            {runCheck(t, 1, "", "--strict", file, saved.Dir), "False [NotMonitored db] [NotMonitored web]"},
		"the exporter's file": {runCheck(t, 0, page(file), "-"), "False [NotMonitored db] [NotMonitored web]"},
		"a page, and a file":  {runCheck(t, 1, page(), file, "-"), "True [NotMonitored db] [NotMonitored web]"},
	} {
		if got := state(c.report); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	for _, report := range []check.Report{unnamed, named} {
		if ready := conditionOf(report, "pacemaker", "FailoverReady"); ready.Status != check.True {
			t.Errorf("with a third node in standby, got %+v", ready)
		}
	}
	if _, complaint := runOutrigger(t, 2, "check", "--pacemaker.accept-file="+saved.CIB, saved.Dir); !strings.Contains(complaint, "--pacemaker.accept-file") {
		t.Errorf("a wrong file gives %s", complaint)
	}
}

func TestWhatIfShowsTheRisksThatAChangeAdds(t *testing.T) {
	t.Parallel()
	c := generate.RunningCIB(3, 1)
	c.Properties = []string{"shutdown-lock=true"}
	saved := stack.SaveCluster(t, c.XML(), 0)
	c.Properties = append(c.Properties, "startup-fencing=false")
	change := "--cib=" + stack.WriteFile(t, stack.Dir(t, "change"), "new.xml", c.XML())
	printed, _ := runOutrigger(t, 0, "what-if", change, saved.Dir)
	if requireText(t, printed, "It adds the risk StartBeforeFencing.", "pcs property set startup-fencing=true"); strings.Contains(printed, "ShutdownLock") {
		t.Errorf("a risk that the cluster has already is listed:\n%s", printed)
	}
	printed, _ = runOutrigger(t, 1, "what-if", "--strict", change, saved.Dir)
	requireText(t, printed, "would add the risk StartBeforeFencing")

	c.Resources[0] = strings.Replace(c.Resources[0], "fence_ipmilan", "fence_kdump", 1)
	printed, _ = runOutrigger(t, 1, "what-if", "--cib="+stack.WriteFile(t, stack.Dir(t, "change"), "new.xml", c.XML()), saved.Dir)
	requireText(t, printed, "not FailoverReady: Node node-0 can be fenced only after a kernel panic")
}
