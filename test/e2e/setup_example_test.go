package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/test/stack"
)

// The lab has neither pcsd nor systemd, so this runs only the parts of the example that need neither.
func TestSetupExampleScripts(t *testing.T) {
	t.Parallel()
	example, err := actions.Load(stack.Path(t, "examples/remediator/two-node-setup.yaml"))
	stack.Must(t, err)
	templates, lab := example.TwoNodeSetup.Templates, stack.StartLab(t)
	run := func(template config.Template, env ...string) (string, error) {
		out, err := lab.TryExec(stack.Master0, append(append([]string{
			"env", "PCSD_TOKEN=example", "OUTRIGGER_NODE=master-0", "OUTRIGGER_NODE_ADDRESS=192.0.2.10", "OUTRIGGER_PEER=master-1", "OUTRIGGER_PEER_ADDRESS=192.0.2.11",
		}, env...), "sh", "-c", template.Spec.Template.Spec.Containers[0].Args[0])...)
		return strings.TrimSpace(out), err
	}
	// An error quotes the whole script first, so only its end is what the script said.
	failsWith := func(err error, words string) bool {
		return err != nil && strings.Contains(err.Error()[strings.LastIndex(err.Error(), "exit status"):], words)
	}

	tripwires := stack.Dir(t, "tripwires")
	for _, program := range []string{"pcs", "systemctl"} {
		stack.Must(t, os.Chmod(stack.WriteFile(t, tripwires, program, "#!/bin/sh\necho \"ran $0\" >&2; exit 1\n"), 0o755))
	}
	untouchable := "PATH=" + tripwires + ":/usr/sbin:/usr/bin:/sbin:/bin"
	for phase, template := range map[string]config.Template{"auth": templates.Auth, "setup": templates.Setup, "update-setup": templates.UpdateSetup} {
		if out, err := run(template, untouchable); err != nil || !strings.HasPrefix(out, "Nothing done") {
			t.Errorf("on a working cluster, %s gave %q and %v", phase, out, err)
		}
	}
	if _, err := run(templates.Setup, untouchable, "OUTRIGGER_PEER=stranger"); !failsWith(err, "Refused: ") {
		t.Errorf("in someone else's cluster, setup gave %v", err)
	}

	blind := stack.Dir(t, "blind")
	for _, program := range []string{"crm_node", "crm_mon", "cibadmin"} {
		stack.Must(t, os.Chmod(stack.WriteFile(t, blind, program, "#!/bin/sh\nexit 102\n"), 0o755))
	}
	unreadable := strings.Replace(untouchable, "=", "="+blind+":", 1)
	refuses := func(when string) {
		for phase, template := range map[string]config.Template{"auth": templates.Auth, "setup": templates.Setup} {
			if _, err := run(template, unreadable, "OUTRIGGER_SEQUENCE=setup"); !failsWith(err, "Refused: ") {
				t.Errorf("%s, %s gave %v", when, phase, err)
			}
		}
	}
	refuses("on a cluster that cannot be read")
	lab.Exec(stack.Master0, "mv", "/etc/corosync/corosync.conf", "/etc/corosync/away")
	refuses("with only the CIB to show for a cluster")
	lab.Exec(stack.Master0, "mv", "/etc/corosync/away", "/etc/corosync/corosync.conf")
	if _, err := run(templates.Auth, unreadable, "OUTRIGGER_SEQUENCE=update-setup"); !failsWith(err, "/pcs") {
		t.Errorf("on the survivor of a replacement, auth gave %v and did not reach pcs", err)
	}

	// This is where an earlier try would have been cut off: the nodes have formed a cluster, and little else.
	lab.Exec(stack.Master0, "sh", "-ec", `
		pcs resource delete etcd-clone; pcs stonith delete master-0_redfish; pcs stonith delete master-1_redfish
		crm_attribute --name=start-failure-is-fatal --delete
		touch /var/lib/pacemaker/outrigger-setup-unfinished`)
	exporter := stack.StartExporter(t, append(lab.ExporterArgs(stack.Master0), "--pacemaker.profile=two-node")...)
	stack.Eventually(t, "etcd is gone", exporter.Shows("outrigger_pacemaker_resource_running", nil, 2))
	// The real agent fails its starts like this while it waits for its peer.
	lab.Exec(stack.Master1, "sh", "-c", "echo 2 >/run/lab/etcd.fail-start")
	_, err = run(templates.Setup)
	stack.Must(t, err)
	stack.Eventually(t, "both nodes run etcd and can be fenced", stack.All(
		exporter.Shows("outrigger_pacemaker_resource_running", stack.Labels{"resource": "etcd"}, 2),
		exporter.Shows("outrigger_pacemaker_resource_fail_count", stack.Labels{"resource": "etcd"}, 2),
		exporter.Shows("outrigger_pacemaker_fence_devices_healthy", stack.Labels{"node": stack.Master0}, 1),
		exporter.Shows("outrigger_pacemaker_fence_devices_healthy", stack.Labels{"node": stack.Master1}, 1)))
	// These are what OpenShift's etcd operator sets.
	for _, pair := range []string{`@name="drop_in_dependency" and @value="true"`, `@name="migration-threshold" and @value="60"`} {
		lab.Exec(stack.Master0, "cibadmin", "--query", `--xpath=//primitive[@id="etcd"]//nvpair[`+pair+`]`)
	}
	if out, err := run(templates.Setup, untouchable); err != nil || !strings.HasPrefix(out, "Nothing done") {
		t.Errorf("run again, setup gave %q and %v", out, err)
	}
}
