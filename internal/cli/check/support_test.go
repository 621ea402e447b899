package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The end-to-end tests have real archives, and all that needs Pacemaker's tools.

func TestAnInsightsArchive(t *testing.T) {
	kindless := strings.NewReplacer(`"apiVersion": "v1", "kind": "Node",`, "", `"apiVersion": "config.openshift.io/v1", "kind": "Infrastructure",`, "").Replace
	insights := files{
		"config/node/m0.json": kindless(master0), "config/node/m1.json": kindless(node("m1", "master", "False", 5)),
		"config/infrastructure.json": kindless(dualReplica), "config/machineconfigpools/master.json": pool("True", "old"),
		"config/clusteroperator/dns.json":     `{"metadata": {"name": "dns"}, "status": {"conditions": [{"type": "Available", "status": "False"}]}}`,
		"config/pod/openshift-ingress/a.json": router("a", "m0", 1), "config/alerts.json": `[{"labels": {"alertname": "Watchdog"}}]`,
	}
	packed := gzipped(t, insights.tar(t))
	const inside, all = "quay-io-image/insights-data/insights-2026-03-01-100000.tar.gz", "NodeNotReady DegradedPool OperatorUnavailable"
	for name, c := range map[string]struct{ path, want string }{
		"unpacked":         {insights.write(t), all},
		"packed":           {files{"a": packed}.write(t) + "/a", all},
		"in a must-gather": {files{"a": gzipped(t, files{inside: packed}.tar(t))}.write(t) + "/a", all},
		"beside later nodes": {
			files{inside: packed, "quay-io-image/cluster-scoped-resources/core/nodes/m1.yaml": toYAML(t, node("m1", "master", "True", 9)),
				"quay-io-image/cluster-scoped-resources/core/nodes/m0.yaml": toYAML(t, node("m0", "master", "True", 9))}.write(t),
			"DegradedPool OperatorUnavailable",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), c.path)
			var got []string
			for _, condition := range r.Conditions {
				if condition.Condition == degraded && condition.Bad() {
					got = append(got, condition.Reasons...)
				}
			}
			if strings.Join(got, " ") != c.want || len(r.Skipped) > 0 || slices.Contains(r.goodNames(), "ingress") {
				t.Errorf("want %s, got\n%s", c.want, r.Text())
			}
		})
	}
}

func TestTheLastInputOfAStoppedNodeIsNotThePresent(t *testing.T) {
	input := strings.Replace(contents(t, captures+"healthy.cib"), "<cib ", `<cib execution-date="1798216600" `, 1)
	// SUSE's mark is empty.
	for _, mark := range []string{"master-0\n", ""} {
		r := judge(t, defaults(), files{"master-0/STOPPED": mark, "master-0/pengine/pe-input-7": input}.write(t))
		if got := verdicts(r); got != "pacemaker: StatusStale PacemakerDegraded FailoverReady?" || r.At.Unix() != 1798216600 {
			t.Errorf("got\n%s", r.Text())
		}
	}
}

func TestPlainTextIsUsedOnlyWithinItsReport(t *testing.T) {
	const text = "Cluster Summary:\n  * Last updated: Fri Dec 25 16:36:40 2026\n"
	r := judge(t, defaults(), files{
		"status.xml": contents(t, captures+"healthy.xml"), "cib.xml": contents(t, captures+"healthy.cib"),
		"report/a/cib.xml": contents(t, captures+"healthy.cib"), "report/a/RUNNING": "", "report/a/crm_mon.txt": text, "report/crm_mon.txt": text,
		"report/a/later.txt": text, "crm_mon.txt": text,
	}.write(t))
	if len(r.Skipped) != 2 || strings.Contains(r.Skipped[0].File, "report/") || !strings.HasSuffix(r.Skipped[1].File, "later.txt") {
		t.Errorf("skipped %q", r.Skipped)
	}
}

func TestSBDInASupportArchive(t *testing.T) {
	const settings = "## Type: string\nSBD_DEVICE=\"/dev/sdb\"\nSBD_WATCHDOG_DEV=/dev/watchdog\n"
	header := func(msgwait int) string {
		return fmt.Sprintf("==Dumping header on disk /dev/sdb\nHeader version     : 2.1\nTimeout (watchdog) : 5\nTimeout (allocate) : 2\n"+
			"Timeout (loop)     : 1\nTimeout (msgwait)  : %d\n==Header on disk /dev/sdb is dumped\n", msgwait)
	}
	const suse = "\n\n#=====[ Command ] ==========================#\n# . /etc/sysconfig/sbd;export SBD_DEVICE;sbd dump;sbd list\n"
	for name, c := range map[string]struct {
		files         files
		fact, skipped string
	}{
		"a sosreport": {
			files{"sos/etc/sysconfig/sbd": settings, "sos/sos_commands/pacemaker/pcs_stonith_sbd_status_--full": "SBD STATUS\n\nSBD header on device '/dev/sdb':\n" + header(17)},
			`"msgwait"} 17`, "",
		},
		"SUSE's report": {files{"a/sbd": settings, "a/sbd.txt": suse + header(19) + "0\ta\tclear\n"}, `"msgwait"} 19`, ""},
		"no header":     {files{"sos/etc/sysconfig/sbd": settings}, "", "lacks the output of `sbd -d /dev/sdb dump`"},
	} {
		c.files["status.xml"] = contents(t, captures+"failover/sbd-disk/status.xml")
		dir := c.files.write(t)
		wantLine(t, []string{factsOf(t, dir, "")}, c.fact)
		if r := judge(t, defaults(), dir); !strings.Contains(fmt.Sprint(r.Skipped), c.skipped) || (len(r.Skipped) == 0) != (c.skipped == "") {
			t.Errorf("%s: skipped %q", name, r.Skipped)
		}
	}
}

func TestSettingsOfAnUnusedSBDAreNoFault(t *testing.T) {
	t.Parallel()
	r := judge(t, defaults(), captures+"healthy.xml", files{"sos/etc/sysconfig/sbd": "#SBD_DEVICE=\"\"\nSBD_PACEMAKER=yes\nSBD_WATCHDOG_TIMEOUT=5\n"}.write(t))
	if r.Bad() || r.Incomplete() || len(r.Alerts) > 0 || len(r.Sources) != 2 {
		t.Errorf("got\n%s", r.Text())
	}
}

func TestOnlyTheClustersOwnFilesOfASosreportAreRead(t *testing.T) {
	healthy, failed := contents(t, captures+"healthy.xml"), contents(t, captures+"fencing-failed.xml")
	want := factsOf(t, files{"a": healthy}.write(t), "")
	for _, root := range []string{"sosreport-m0-2026-12-25-abcdefg/", "renamed/", ""} {
		report := files{root + "sos_commands/pacemaker/status.xml": healthy, root + "var/lib/tool/tests/status.xml": failed, root + "usr/share/tool/status.xml": failed}
		for form, path := range map[string]string{"unpacked": report.write(t), "packed": files{"a": report.tar(t)}.write(t) + "/a"} {
			if got := factsOf(t, path, ""); got != want {
				t.Errorf("%q, %s: got\n%s\nwant\n%s", root, form, got, want)
			}
		}
	}
	dir := files{"sosreport-m0/sos_commands/a": "", "sosreport-m0/var/tmp/saved/status.xml": healthy}.write(t)
	for _, named := range []string{"/sosreport-m0/var/tmp/saved", "/sosreport-m0/var/tmp/saved/status.xml"} {
		if got := factsOf(t, dir+named, ""); got != want {
			t.Errorf("%s was asked for: got\n%s", named, got)
		}
	}
}

func TestAFailedFencingInANewerCrmReport(t *testing.T) {
	for _, lines := range []int{4, 4000} {
		text := "Cluster Summary:\n  * Current DC: master-0\n" + strings.Repeat("  * a resource\n", lines) + contents(t, captures+"fencing-failed.xml")
		if r := judge(t, defaults(), files{"a/crm_mon.txt": text, "a/RUNNING": ""}.write(t)); !strings.Contains(verdicts(r), "FencingFailed") || len(r.Skipped) > 0 {
			t.Errorf("after %d lines, got\n%s", lines, r.Text())
		}
	}
}

func TestAFaultyRingAloneIsAFaultAndNoEvidenceOfVotes(t *testing.T) {
	r := judge(t, defaults(), files{
		"status.xml": contents(t, captures+"healthy.xml"),
		"cfgtool":    "Printing ring status.\nLocal node ID 1\nRING ID 0\n\tstatus\t= ring 0 active with no faults\nRING ID 1\n\tstatus\t= Marking ringid 1 interface 192.0.2.1 FAULTY\n",
	}.write(t))
	if !fires(r, "OutriggerCorosyncLinkDown") || find(r, "pacemaker", failoverReady).Status == True || r.Incomplete() {
		t.Errorf("got\n%s", r.Text())
	}
}
