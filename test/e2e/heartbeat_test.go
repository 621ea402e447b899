package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
)

// The exporter runs on the node as the systemd unit has it: in the group haclient, and not as root.
func TestEtcdsHeartbeatWithoutRoot(t *testing.T) {
	t.Parallel()
	const (
		folder, file = "/run/resource-agents", "/run/resource-agents/podman-container-last-running"
		refused      = `outrigger_collector_permission_missing{collector="pacemaker",resource="etcd_heartbeat"} 1`
		address      = "127.0.0.1:9790"
	)
	lab := stack.StartLab(t)
	on := func(argv ...string) string { return strings.TrimSpace(lab.Exec(stack.Master0, argv...)) }
	if mode := on("stat", "--format=%a %U:%G", file); mode != "640 root:root" {
		t.Fatalf("under Pacemaker's umask the heartbeat is %s", mode)
	}
	on("install", stack.Binary(t, "exporter"), "/run/lab/exporter")
	exporter := stack.Start(t, stack.Command{Path: stack.Path(t, "test/lab/lab.sh"), Env: []string{"LAB_DIR=" + lab.Dir}, Args: []string{
		"exec", stack.Master0, "env", "--chdir=/", "HOME=/nonexistent", "setpriv", "--reuid=hacluster", "--regid=haclient", "--clear-groups", "/run/lab/exporter",
		"--web.listen-address=" + address, "--pacemaker.interval=1s", "--no-collector.sbd", "--no-collector.nodes", "--no-collector.pools", "--no-collector.routers",
	}})
	var page string
	shows := func(part string) stack.Check {
		return func() (err error) {
			page, err = lab.TryExec(stack.Master0, "bash", "-c", `exec 3<>/dev/tcp/${0/://}; printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3; sed '1,/^\r$/d' <&3`, address)
			if err == nil && !strings.Contains(page, part) {
				err = fmt.Errorf("the page lacks %s", part)
			}
			return err
		}
	}
	degraded := func() string {
		return fmt.Sprint(conditionOf(runCheck(t, anyExitCode, page, "-"), "pacemaker", "Degraded").Reasons)
	}
	stack.Eventually(t, "the heartbeat is seen", shows("heartbeat_age_seconds{"))
	if strings.Contains(page, refused) || strings.Contains(degraded(), "ResourceUnhealthy") {
		t.Errorf("a live etcd gives\n%s", page)
	}

	on("touch", "/run/lab/etcd.dead")
	stack.Eventually(t, "a dead etcd shows", func() error {
		on("touch", "--date=1 hour ago", file)
		if err := shows("heartbeat_age_seconds{")(); err != nil || !strings.Contains(degraded(), "ResourceUnhealthy") {
			return errors.Join(err, errors.New("etcd reads healthy"))
		}
		return nil
	})

	on("chmod", "700", folder)
	stack.Eventually(t, "the refusal is stated", shows(refused))
	// This shows that a further refresh has run.
	on("crm_attribute", "--name=stonith-timeout", "--update=4321")
	stack.Eventually(t, "the exporter has read again", stack.All(shows(" 4321\n"), shows(refused)))
	if log := exporter.Log(); strings.Count(log, "etcd's heartbeat") != 1 {
		t.Errorf("the refusal is not logged just once:\n%s", log)
	}
}
