package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// agentFile is the file by which the lab's agent shows a role.
func agentFile(resource, role string) string {
	return resource + "." + strings.Replace(role, "started", "running", 1)
}

// served asks the agents, not Pacemaker, what a node serves.
func served(lab *stack.Lab, node string) ([]string, error) {
	files, err := lab.TryExec(node, "sh", "-c", "cd /run/lab && ls | grep -E '\\.(running|promoted)$' | grep -v -e ^etcd -e ^kubelet; true")
	return strings.Fields(files), err
}

func serves(lab *stack.Lab, node string, want []string) stack.Check {
	return func() error {
		got, err := served(lab, node)
		if slices.Sort(got); err == nil && !slices.Equal(got, slices.Compact(slices.Sorted(slices.Values(want)))) {
			err = fmt.Errorf("%s serves %v, want %v", node, got, want)
		}
		return err
	}
}

func atRest(lab *stack.Lab, node string) stack.Check {
	return labSucceeds(story.LabPair{Lab: lab}, node, "crm_resource --wait --timeout=5s")
}

func fenced(lab *stack.Lab) stack.Check {
	return labSucceeds(story.LabPair{Lab: lab}, stack.Master0, `crm_mon --output-as=xml | grep '<node name="master-1" .* online="false" .* unclean="false"'`)
}

// pullThePlug takes the forecast for master-1, kills that node, and holds the forecast and `crm_simulate --simulate` against what master-0 then serves.
func pullThePlug(t *testing.T, lab *stack.Lab, wantReady check.Status, wantLosses []string) {
	t.Helper()
	var report check.Report
	stack.Eventually(t, "the forecast is as expected", stack.All(atRest(lab, stack.Master0), func() error {
		report = runCheck(t, anyExitCode, "", lab.StatusCommandFlag(stack.Master0), "--timeout="+stack.Patience.String())
		if ready := conditionOf(report, "pacemaker", "FailoverReady"); ready.Status != wantReady || !slices.Equal(describe(report), wantLosses) {
			return fmt.Errorf("FailoverReady is %s %v, with losses %q and notes %q", ready.Status, ready.Reasons, describe(report), report.Notes)
		}
		return nil
	}))
	if degraded := conditionOf(report, "pacemaker", "Degraded"); degraded.Status != check.False {
		t.Errorf("nothing has failed yet, but Degraded is %s %v", degraded.Status, degraded.Reasons)
	}
	foretold, err := served(lab, stack.Master0)
	stack.Must(t, err)
	for _, move := range report.Forecast[1].Moves {
		foretold = append(foretold, agentFile(move.Resource, move.Role))
	}
	var theLongWay []string
	for s := range simulateToRest(t, stack.WriteFile(t, stack.Dir(t, "cib"), "cib.xml", lab.Exec(stack.Master0, "cibadmin", "--query")), "--node-fail="+stack.Master1) {
		if s.resource != "etcd" && s.resource != "kubelet" {
			theLongWay = append(theLongWay, agentFile(s.resource, s.role))
		}
	}

	lab.Kill(stack.Master1)
	stack.Eventually(t, "master-1 is fenced, and the cluster is at rest", stack.All(fenced(lab), atRest(lab, stack.Master0)))
	stack.Must(t, stack.All(serves(lab, stack.Master0, foretold), serves(lab, stack.Master0, theLongWay))())
}

func TestPullingThePlugDoesWhatWasForecast(t *testing.T) {
	t.Parallel()
	lab := stack.StartLab(t)
	on := func(script string) { lab.Exec(stack.Master0, "sh", "-ec", script) }
	resources := generate.Primitive("address") + generate.Primitive("banned") + generate.Primitive("failed") + generate.Primitive("missing") +
		generate.Primitive("picky") + generate.Primitive("heavy", generate.Pairs("utilization", "use", "cpu=2")) + generate.Primitive("fine") +
		generate.Clone("db", "promotable=true") + generate.Clone("volume", "promotable=true")
	constraints := `<rsc_colocation id="address-with-db" rsc="address" with-rsc="db-clone" with-rsc-role="Master" score="INFINITY"/>
		<rsc_location id="at-home" rsc-pattern="^(banned|failed|missing|picky|heavy|fine)$" node="master-1" score="100"/>
		<rsc_location id="db-at-home" rsc="db-clone" role="Master" node="master-1" score="100"/>
		<rsc_location id="volume-at-home" rsc="volume-clone" role="Master" node="master-1" score="100"/>
		<rsc_location id="healthy-disks" rsc="picky"><rule id="red" score="-INFINITY"><expression id="is-red" attribute="#health-disk" operation="eq" value="red"/></rule></rsc_location>`
	lab.Exec(stack.Master0, "cibadmin", "--modify", "--allow-create", "--scope=configuration",
		"--xml-text=<configuration><resources>"+resources+"</resources><constraints>"+constraints+"</constraints></configuration>")
	home := []string{
		"address.running", "banned.running", "failed.running", "missing.running", "picky.running", "heavy.running", "fine.running",
		"db.running", "db.promoted", "volume.running", "volume.promoted",
	}
	stack.Eventually(t, "master-1 serves everything", serves(lab, stack.Master1, home))
	pullThePlug(t, lab, check.True, nil)
	stack.Must(t, serves(lab, stack.Master0, home)())

	lab.Boot(stack.Master1)
	stack.Eventually(t, "master-1 serves everything again", stack.All(serves(lab, stack.Master1, home), atRest(lab, stack.Master0)))
	on(`crm_resource --ban --resource=banned --node=master-0
		attrd_updater --name='fail-count-failed#start_0' --update=INFINITY
		attrd_updater --name=master-db --update=-INFINITY
		attrd_updater --name='#health-disk' --update=red
		crm_attribute --utilization --node=master-1 --name=cpu --update=2
		crm_attribute --name=placement-strategy --update=utilization
		cibadmin --create --scope=constraints --xml-text='<rsc_location id="fence-peer" rsc="volume-clone"><rule id="only" role="Master" score="-INFINITY"><expression id="not" attribute="#uname" operation="ne" value="master-1"/></rule></rsc_location>'
		touch /run/lab/missing.missing
		crm_resource --refresh --resource=missing --node=master-0`)
	pullThePlug(t, lab, check.False, []string{
		"master-1: address started, dependency db",
		"master-1: banned started, ban cli-ban-banned-on-master-0",
		"master-1: db promoted, promotion_score master-db",
		"master-1: failed started, fail_count failed",
		"master-1: heavy started, capacity cpu",
		"master-1: missing started, not_installed missing",
		"master-1: picky started, node_health healthy-disks",
		"master-1: volume promoted, ban fence-peer",
	})
	stack.Must(t, serves(lab, stack.Master0, []string{"fine.running", "db.running", "volume.running"})())
}
