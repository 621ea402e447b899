package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

func checkLab(t *testing.T, lab *stack.Lab, wantCode int) check.Report {
	t.Helper()
	stack.Eventually(t, "the cluster is at rest", atRest(lab, stack.Master0))
	return runCheck(t, wantCode, "", lab.StatusCommandFlag(stack.Master0), "--timeout="+stack.Patience.String())
}

func riskOf(t *testing.T, report check.Report, name string) check.Risk {
	t.Helper()
	at := slices.IndexFunc(report.Risks, func(r check.Risk) bool { return r.Name() == name })
	if at < 0 {
		t.Fatalf("the risks are %q, and lack %s", riskNames(report.Risks), name)
	}
	return report.Risks[at]
}

func mend(lab *stack.Lab, r check.Risk) {
	lab.Exec(stack.Master0, "sh", "-ec", strings.Join(r.Pcs, "\n"))
}

func TestASplitFencesBothNodesUnlessOneWaits(t *testing.T) {
	t.Parallel()
	for name, mended := range map[string]bool{"no delay": false, "the remedy": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lab := stack.StartLab(t)
			for _, node := range labNodes {
				lab.Exec(node, "sh", "-ec", "echo 6 >/run/lab/fence.slow; crm_resource --resource="+node+"_redfish --delete-parameter=pcmk_delay_base")
			}
			race, want := riskOf(t, checkLab(t, lab, 0), "FenceRace"), "[]"
			if mended {
				mend(lab, race)
				if left := riskNames(checkLab(t, lab, 0).Risks); !slices.Equal(left, []string{"SingleLink"}) {
					t.Errorf("the risks are %q", left)
				}
				want = "[" + strings.TrimSuffix(race.Detail, "_redfish") + "]"
			}

			lab.Exec(stack.Master0, "nft", cutOff)
			survivors := func() error {
				if got := fmt.Sprint(slices.DeleteFunc(slices.Clone(labNodes), func(node string) bool { return !lab.IsOn(node) })); got != want {
					return fmt.Errorf("%s have power, want %s", got, want)
				}
				return nil
			}
			stack.Eventually(t, "the fencing is over", survivors)
			// An order that the loser had given would take effect within this time.
			stack.Consistently(t, 7*time.Second, "it stays so", survivors)
		})
	}
}

func TestAnUnmonitoredServiceDiesUnseenAndAnUnfencedOneStaysDown(t *testing.T) {
	t.Parallel()
	lab := stack.StartLab(t)
	succeeds := func(script string) stack.Check { return labSucceeds(story.LabPair{Lab: lab}, stack.Master0, script) }
	lab.Exec(stack.Master0, "cibadmin", "--modify", "--allow-create", "--scope=configuration", "--xml-text=<configuration><resources>"+generate.Primitive("web")+
		`</resources><constraints><rsc_location id="home" rsc="web" node="master-1" score="100"/></constraints></configuration>`)
	running := serves(lab, stack.Master1, []string{"web.running"})
	stack.Eventually(t, "web runs", running)
	exporter := stack.StartExporter(t, lab.ExporterArgs(stack.Master0)...)
	stack.Eventually(t, "the exporter shows the risk", exporter.Shows("outrigger_pacemaker_risk", stack.Labels{"check": "NotMonitored", "object": "web"}, 1))

	lab.Exec(stack.Master1, "rm", "/run/lab/web.running")
	stack.Consistently(t, 5*time.Second, "web is dead and reads Started", stack.All(serves(lab, stack.Master1, nil), succeeds("crm_mon --one-shot | grep 'web.*Started master-1'")))
	mend(lab, riskOf(t, checkLab(t, lab, 0), "NotMonitored web"))
	stack.Eventually(t, "the remedy's monitor brings web back, and ends the risk", stack.All(running, exporter.Shows("outrigger_pacemaker_risks", nil, 2)))

	// Like the real agent, the lab's waits in vain for a node that has lost power.
	lab.Exec(stack.Master0, "cibadmin", "--modify", `--xml-text=<primitive id="master-1_redfish" type="fence_kdump"/>`)
	stack.Eventually(t, "the new device runs", succeeds("crm_mon --one-shot | grep 'fence_kdump.*Started'"))
	ready := conditionOf(checkLab(t, lab, 1), "pacemaker", "FailoverReady")
	if got := fmt.Sprint(ready.Faults); got != "[{FencingUnavailable map[cause:needs_crash device:master-1_redfish node:master-1]}]" {
		t.Fatalf("got %s", got)
	}
	printed, _ := runOutrigger(t, 1, "what-if", "--fail=master-1", lab.StatusCommandFlag(stack.Master0), "--timeout="+stack.Patience.String())
	requireText(t, printed, "web STOPS")
	lab.Kill(stack.Master1)
	stack.Eventually(t, "the fencing fails", succeeds(`crm_mon --output-as=xml | grep 'fence_event.*status="failed"'`))
	stack.Consistently(t, 5*time.Second, "web stays down", stack.All(serves(lab, stack.Master0, nil), succeeds("crm_mon --one-shot | grep 'master-1.*UNCLEAN'")))
}
