package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// With an hour between polls, only the watch can bring the news.
func TestPacemakerChangeWakesTheRefresh(t *testing.T) {
	t.Parallel()
	lab := story.StartLabPair(t)
	exporter := stack.StartExporter(t, lab.StatusCommandFlag(stack.Master1), "--pacemaker.interval=1h", "--no-collector.sbd", "--path.rootfs=/proc/"+lab.InitPID(stack.Master1)+"/root")
	etcd := stack.Labels{"resource": "etcd"}

	// With start-failure-is-fatal=false each failed start counts as one failure, and Pacemaker tries again.
	lab.Exec(stack.Master1, "sh", "-c", "echo 3 >/run/lab/etcd.fail-start; rm /run/lab/etcd.running")
	stack.Eventually(t, "etcd has died, failed three starts, and runs again", stack.All(
		exporter.Shows("outrigger_pacemaker_resource_fail_count", etcd, 4), exporter.Shows("outrigger_pacemaker_resource_running", etcd, 2),
		exporter.Shows("outrigger_pacemaker_forecast_success", nil, 1)))
	judge := func(wantCode int) string {
		page, err := stack.Get(exporter.URL + "/metrics")
		stack.Must(t, err)
		return fmt.Sprint(runCheck(t, wantCode, string(page), "-").Conditions)
	}
	judge(0)

	// The status hides this attribute, and the scheduler reads it.
	runs, err := exporter.Sum("outrigger_pacemaker_forecast_simulations_total", nil)
	stack.Must(t, err)
	lab.Exec(stack.Master1, "sh", "-c", `touch /run/lab/etcd.dead; crm_resource --force-check --resource=etcd
		echo 1000000000 >/run/resource-agents/podman-container-last-running; attrd_updater --name='#hidden' --update=1`)
	stack.Eventually(t, "the forecast is made again", func() error {
		if exporter.Shows("outrigger_pacemaker_forecast_simulations_total", nil, runs)() == nil {
			return fmt.Errorf("still %v simulations", runs)
		}
		return exporter.Shows("outrigger_pacemaker_forecast_success", nil, 1)()
	})
	if got := judge(1); !strings.Contains(got, "ResourceUnhealthy") {
		t.Errorf("etcd reads Started, its heartbeat is old, and the verdicts are %s", got)
	}

	lab.Exec(stack.Master0, "touch", "/run/lab/fence.hold")
	// A child may end by itself once another has. While pacemakerd is frozen nobody reaps it, so every kill finds its process.
	lab.Exec(stack.Master1, "sh", "-c", "pid=$(cat /run/lab/pacemakerd.pid); kill -STOP $pid && kill -KILL $(cat /proc/$pid/task/$pid/children) $pid")
	stack.Eventually(t, "a Pacemaker that is killed shows too", exporter.Shows("outrigger_collector_failure", stack.Labels{"collector": "pacemaker", "reason": "not_running"}, 1))
	stack.Eventually(t, "no crm_mon is left", labSucceeds(lab, stack.Master1, "! pidof crm_mon"))
}
