package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

var labNodes = []string{stack.Master0, stack.Master1}

// cutOff makes nft split the lab.
const cutOff = `table inet cut { chain in { type filter hook input priority 0; iifname eth0 drop; }; chain out { type filter hook output priority 0; oifname eth0 drop; }; }`

func startLabSite(t *testing.T) (story.LabPair, *story.PacemakerSite) {
	lab := story.StartLabPair(t)
	return lab, story.NewStage(t).NewPacemakerSite(t, "lab", lab)
}

func labSucceeds(lab story.LabPair, node, script string) stack.Check {
	return func() error {
		_, err := lab.TryExec(node, "sh", "-c", script)
		return err
	}
}

func TestPacemakerRepair(t *testing.T) {
	t.Parallel()
	lab, site := startLabSite(t)
	job := site.RepairEtcd()

	// The same command runs again where it must not act. A cleanup would erase the fail count.
	job.Argv = job.Argv[slices.Index(job.Argv, "--")+1:]
	run := func() string {
		t.Helper()
		out, err := lab.RunContainer(t.Context(), job)
		if err != nil {
			t.Fatalf("the Job failed: %v: %s", err, out)
		}
		return strings.TrimSpace(string(out))
	}
	leavesAlone := func(when string, unchanged stack.Check) {
		t.Helper()
		stack.Eventually(t, "the fault is recorded "+when, unchanged)
		t.Logf("%s, the Job says: %s", when, run())
		stack.Consistently(t, 2*time.Second, "the Job has done nothing "+when, unchanged)
	}

	lab.Exec(stack.Master1, "rm", "/run/lab/etcd.running")
	leavesAlone("after etcd has recovered by itself",
		labSucceeds(lab, stack.Master1, "crm_failcount --query --resource etcd | grep 'value=1$' && test -e /run/lab/etcd.running"))

	lab.FailEtcd()
	lab.Exec(stack.Master1, "crm_attribute", "--name=maintenance-mode", "--update=true")
	leavesAlone("in maintenance", lab.EtcdGivenUp)
	lab.Exec(stack.Master1, "crm_attribute", "--name=maintenance-mode", "--delete")

	// Both nodes stay online while this fencing is pending.
	lab.Exec(stack.Master1, "sh", "-c", "touch /run/lab/fence.hold; setsid --fork stonith_admin --reboot master-0 >/dev/null 2>&1")
	stack.Eventually(t, "the fencing is pending", labSucceeds(lab, stack.Master1, `crm_mon --output-as=xml | grep 'fence_event.*status="pending"'`))
	leavesAlone("during fencing", lab.EtcdGivenUp)

	lab.Exec(stack.Master1, "rm", "/run/lab/fence.hold")
	site.Await("master-0 is fenced", site.True("pacemaker", "Degraded", "NodeOffline"))
	leavesAlone("with the peer lost", lab.EtcdGivenUp)

	// It was only those circumstances that held it back.
	site.Exporters[stack.Master0].Kill()
	lab.Boot(stack.Master0)
	stack.Eventually(t, "the Job repairs etcd once the peer is back", func() error {
		run()
		return labSucceeds(lab, stack.Master1, "test -e /run/lab/etcd.running")()
	})
}

func TestPacemakerFailover(t *testing.T) {
	t.Parallel()
	lab, site := startLabSite(t)
	site.LoseNode()
	site.RegainNode()

	site.Say("The link between the nodes is cut, and neither can fence the other.")
	for _, node := range labNodes {
		lab.Exec(node, "touch", "/run/lab/fence.hold")
	}
	if pages := site.Alertmanager.Pages(stack.Labels{"alertname": "OutriggerPacemakerSplitBrain"}); len(pages) > 0 {
		t.Errorf("a failover was called a split brain: %v", pages)
	}
	lab.Exec(stack.Master0, "nft", cutOff)
	site.Await("two coordinators are SplitBrain", site.True("pacemaker", "Degraded", "SplitBrain"), site.Paged("OutriggerPacemakerSplitBrain"))
}

// Prometheus and Alertmanager run on the node that is fenced, and keep nothing.
func TestPacemakerFencingOutlivesMonitoring(t *testing.T) {
	t.Parallel()
	lab, site := startLabSite(t)
	site.Prometheus.Kill()
	site.Alertmanager.Kill()
	site.Exporters[stack.Master1].Kill()
	lab.Kill(stack.Master1)
	survivor := site.Exporters[stack.Master0]
	stack.Eventually(t, "master-1 is fenced", labSucceeds(lab, stack.Master0, `crm_mon --output-as=xml | grep 'fence_event.*status="success"'`))
	lab.Rejoin()
	site.Exporters[stack.Master1].Start()
	stack.Eventually(t, "all is over", survivor.Shows("outrigger_pacemaker_resource_running", stack.Labels{"resource": "etcd"}, 2))

	site.Alertmanager.StartEmpty()
	site.Prometheus.StartEmpty()
	site.Await("the cluster is healthy, and the admin is told of the fencing all the same", site.Healthy(),
		site.Alertmanager.Paged(stack.Labels{"alertname": "OutriggerPacemakerNodeFenced", "node": stack.Master1}))

	site.LosePacemaker()
}

func TestPacemakerFrozen(t *testing.T) {
	t.Parallel()
	lab, site := startLabSite(t)
	// pacemakerd would replace a frozen child, so it is frozen too.
	for _, node := range labNodes {
		lab.Exec(node, "sh", "-c", "pid=$(cat /run/lab/pacemakerd.pid); kill -STOP $pid $(cat /proc/$pid/task/$pid/children)")
	}
	site.AwaitStale("timeout")
}
