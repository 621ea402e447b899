package site

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	sbdSerial = "site-sbd"
	sbdDisk   = "/dev/disk/by-id/virtio-" + sbdSerial

	sbdSettings = "SBD_DEVICE=" + sbdDisk + "\nSBD_WATCHDOG_DEV=/dev/watchdog\nSBD_WATCHDOG_TIMEOUT=30\nSBD_PACEMAKER=yes\nSBD_SYNC_RESOURCE_STARTUP=yes\n"

	corosyncSettings = `
totem {
	version: 2
	cluster_name: hosts
	token: 20000
}
nodelist {
	node {
		name: master-0
		nodeid: 1
		ring0_addr: 192.0.2.10
	}
	node {
		name: master-1
		nodeid: 2
		ring0_addr: 192.0.2.11
	}
}
quorum {
	provider: corosync_votequorum
	two_node: 1
}
logging {
	to_syslog: yes
}
`
	hostsConfiguration = `
<configuration>
  <crm_config><cluster_property_set id="options">
    <nvpair id="timeout" name="stonith-timeout" value="300s"/>
  </cluster_property_set></crm_config>
  <resources>
    <primitive id="sbd" class="stonith" type="fence_sbd"><instance_attributes id="sbd-settings">
      <nvpair id="devices" name="devices" value="` + sbdDisk + `"/>
      <nvpair id="power-timeout" name="power_timeout" value="150"/>
      <nvpair id="hosts" name="pcmk_host_list" value="master-0 master-1"/>
    </instance_attributes></primitive>
    <primitive id="till" class="ocf" provider="pacemaker" type="Dummy"/>
  </resources>
  <op_defaults><meta_attributes id="patience"><nvpair id="operation-timeout" name="timeout" value="300s"/></meta_attributes></op_defaults>
</configuration>`
)

// documented returns the block of a page that starts with these words.
func documented(t *testing.T, page, start string) string {
	t.Helper()
	block := regexp.MustCompile("(?s)```[a-z]*\n(" + regexp.QuoteMeta(start) + ".*?)```").FindStringSubmatch(stack.ReadFile(t, page))
	if block == nil {
		t.Fatalf("%s has no block that starts with %q", page, start)
	}
	return block[1]
}

func TestPlainHosts(t *testing.T) {
	shared := filepath.Join(t.TempDir(), "sbd.img")
	run(t, "truncate", "--size=8M", shared)
	s := startSite(t, 2, "-device", "i6300esb",
		"-drive", "if=none,id=sbd,format=raw,file.locking=off,file="+shared, "-device", "virtio-blk-pci,drive=sbd,share-rw=on,serial="+sbdSerial)
	defer s.finish()
	programs, dist := t.TempDir(), t.TempDir()
	build(t, "env", "VERSION=1.2.3", "scripts/build-static.sh", programs)
	run(t, stack.Path(t, "scripts/package.sh"), "1.2.3", "amd64", programs, dist)
	fromArchive, fromPackage := s.guests[0], s.guests[1]
	s.formSBDCluster()

	fromArchive.upload("/root/outrigger.tar.gz", dist+"/outrigger-1.2.3.linux-amd64.tar.gz")
	fromArchive.run("tar --extract --file=outrigger.tar.gz; cd outrigger-*\n" + documented(t, "docs/install.md", "sudo install exporter"))
	fromPackage.upload("/root/outrigger.deb", dist+"/outrigger_1.2.3_amd64.deb")
	fromPackage.run("dpkg --install outrigger.deb; systemctl enable --now outrigger-exporter")

	inbox := chart.StartInbox(t)
	am := inbox.Behind(chart.HostBase(t), "people", "tickets").Start(t)
	s.prometheus = chart.StartPlainPrometheus(t, strings.NewReplacer(
		"localhost:9093", am.Address, "node-1.example.com", fromArchive.address, "node-2.example.com", fromPackage.address,
		"/usr/share/outrigger/rules.yaml", stack.Path(t, "deploy/chart/files/rules.yaml"),
	).Replace(stack.ReadFile(t, "deploy/host/prometheus.yml")), 1)
	has := s.prometheus.Has
	reading := stack.All(
		has(`count(outrigger_collector_success{collector=~"pacemaker|corosync"} == 1) == 4`),
		has(`count(outrigger_pacemaker_forecast_success == 1) == 2`))
	await(t, "the units read Pacemaker and Corosync, and say that SBD is barred", reading,
		has(`count(outrigger_collector_failure{collector="sbd", reason="no_permission"} == 1) == 2`), has(`ALERTS{alertname="OutriggerPermissionMissing", collector="sbd"}`))
	stack.Must(t, s.prometheus.Lacks(`outrigger:condition{condition="FailoverReady"} == 1`)())

	fromArchive.write("/etc/udev/rules.d/90-sbd.rules", strings.Replace(documented(t, "docs/exporter.md", `SUBSYSTEM=="block"`), `"SERIAL"`, `"`+sbdSerial+`"`, 1))
	fromArchive.run("udevadm control --reload; udevadm trigger --subsystem-match=block")
	fromPackage.run(strings.ReplaceAll(documented(t, "rules/runbooks/OutriggerPermissionMissing.md", "udevadm info"), "DEVICE", sbdDisk) + "sync")
	well := stack.All(reading, has(`count(outrigger_sbd_device_readable == 1) == 2`), has(`outrigger:condition{condition="FailoverReady"} == 1`))
	await(t, "the documented rule, and the runbook's commands, let them read SBD", well)
	await(t, "doctor is content", chart.Doctor{T: t, Args: []string{"--hosts", "--prometheus=" + s.prometheus.URL}}.Finds(""))
	stack.Must(t, s.prometheus.Lacks(`ALERTS{alertstate="firing", severity=~"warning|critical"}`)())
	t.Log(fromArchive.run("systemctl show outrigger-exporter --property=MemoryPeak,NRestarts"))

	rebooted := fromPackage.rebooted()
	fromArchive.run("stonith_admin --reboot=" + fromPackage.name + " --timeout=300")
	await(t, "a message on the disk has reset the other guest", rebooted)
	await(t, "the fencing is reported", inbox.Got("tickets", "OutriggerPacemakerNodeFenced"))
	await(t, "the unit has started at boot, and says that Pacemaker has not",
		has(fmt.Sprintf(`outrigger_collector_success{collector="pacemaker", instance="%s:9790"} == 0`, fromPackage.address)))
	fromPackage.run("sbd -d " + sbdDisk + " message LOCAL clear; systemctl start pacemaker")
	await(t, "all is well again", well)

	fromPackage.run("dpkg --purge outrigger")
	stack.Must(t, fromPackage.succeeds("! pgrep --list-full --uid outrigger && ! systemctl is-enabled outrigger-exporter")())
}

func (s *site) formSBDCluster() {
	for _, g := range s.guests {
		g.awaitBoot()
		g.write("/etc/corosync/corosync.conf", corosyncSettings)
		g.write("/etc/default/sbd", sbdSettings)
		await(s.t, g.name+" has its disk and its watchdog", g.succeeds("ls /dev/watchdog "+sbdDisk))
	}
	first := s.guests[0]
	first.run("sbd -d " + sbdDisk + " -1 30 -4 60 create")
	for _, g := range s.guests {
		g.run("systemctl enable sbd; systemctl start --no-block pacemaker")
	}
	await(s.t, "both are members", first.succeeds("crm_mon --one-shot | grep -F 'Online: [ master-0 master-1 ]'"))
	first.write("/root/configuration.xml", hostsConfiguration)
	first.run("cibadmin --modify --allow-create --scope=configuration --xml-file=configuration.xml")
}
