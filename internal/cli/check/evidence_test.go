package check

import (
	"fmt"
	"strings"
	"testing"
)

// The end-to-end tests have all that needs Pacemaker's tools.

const (
	statusPage = `outrigger_collector_last_success_timestamp_seconds{collector="pacemaker"} 1798216600
outrigger_collector_success{collector="pacemaker"} 1
outrigger_pacemaker_problems 0
outrigger_pacemaker_members 2
outrigger_pacemaker_quorate 1
outrigger_pacemaker_fencing_proven 1
outrigger_pacemaker_config_success 1
outrigger_pacemaker_forecast_success 1
`
	readyPage = statusPage + `outrigger_collector_success{collector="corosync"} 1
outrigger_corosync_quorate_without{node="a"} 1
outrigger_corosync_quorate_without{node="b"} 1
`
)

func corosyncConf(name string, nodes int, quorum string) string {
	text := "totem {\n  cluster_name: " + name + "\n}\nnodelist {\n"
	for n := 1; n <= nodes; n++ {
		text += fmt.Sprintf("  node {\n    name: n%[1]d\n    nodeid: %[1]d\n    ring0_addr: 192.0.2.%[1]d\n  }\n", n)
	}
	return text + "}\nquorum {\n  provider: corosync_votequorum\n" + quorum + "\n}\n"
}

func TestFailoverReadyIsUnknownOrLeftOutByWhatWasGiven(t *testing.T) {
	const leftOut, needsDisks = "", `outrigger_pacemaker_fencing_needs{node="a",means="sbd_disks"} 1` + "\n"
	pair, votes := corosyncConf("a", 2, "two_node: 1"), contents(t, captures+"corosync/two-node.txt")
	dated := func(day string) string {
		return contents(t, captures+"corosync/device.txt") + "Date: " + day + " 16:30:00 2026\n"
	}
	oldVotes := strings.TrimPrefix(readyPage, statusPage) + `outrigger_collector_last_success_timestamp_seconds{collector="corosync"} 1798116600`
	failed := strings.Replace(readyPage, "forecast_success 1", "forecast_success 0\n"+`outrigger_pacemaker_forecast_failure{reason="timeout"} 1`, 1)
	for name, c := range map[string]struct {
		files files
		want  Status
		note  string
	}{
		"all is there":             {files{"a": readyPage}, True, ""},
		"no votes":                 {files{"a": statusPage}, leftOut, "lacks Corosync's votes"},
		"votes that were refused":  {files{"a": statusPage + `outrigger_collector_success{collector="corosync"} 0`}, Unknown, "should show Corosync's votes"},
		"a forecast that failed":   {files{"a": failed}, Unknown, "for the reason timeout"},
		"no disks":                 {files{"a": readyPage + needsDisks}, leftOut, "lacks SBD's disks"},
		"disks that were refused":  {files{"a": readyPage + needsDisks + `outrigger_collector_success{collector="sbd"} 0`}, Unknown, "should show SBD's disks"},
		"corosync.conf":            {files{"a": statusPage, "corosync.conf": pair}, True, ""},
		"one without two_node":     {files{"a": statusPage, "corosync.conf": corosyncConf("a", 2, "")}, False, ""},
		"beside its backup":        {files{"a": statusPage, "corosync.conf": pair, "corosync.conf.bak": corosyncConf("old", 2, "")}, True, ""},
		"one that needs a device":  {files{"a": statusPage, "corosync.conf": corosyncConf("a", 2, "device {\nmodel: net\nvotes: 1\n}")}, leftOut, "cannot show that it votes"},
		"one of three nodes":       {files{"a": statusPage, "corosync.conf": corosyncConf("a", 3, "")}, leftOut, "lists 3 nodes"},
		"one that is not in force": {files{"a": statusPage, "corosync.conf": pair, "votes": contents(t, captures+"corosync/tie-breaker.txt")}, False, ""},
		"both in one file":         {files{"a": statusPage, "b": corosyncConf("a", 2, "") + votes}, True, ""},
		"votes from another day":   {files{"a": statusPage, "b": oldVotes}, Unknown, "older than Pacemaker's status"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), c.files.write(t))
			if find(r, "pacemaker", failoverReady).Status != c.want || r.Incomplete() != (c.want == Unknown) || strings.Contains(r.Text(), "can lose any") != (c.want == True) {
				t.Errorf("want %q, got %q and\n%s", c.want, r.Errors, r.Text())
			}
			wantLine(t, r.Notes, c.note)
		})
	}
	for day, old := range map[string]bool{"Fri Dec 25": false, "Thu Dec 24": true} {
		r := judge(t, defaults(), captures+"healthy.xml", files{"votes": strings.Replace(dated(day), "Date:  ", "Was:", 1)}.write(t))
		if strings.Contains(r.Text(), "older than Pacemaker's status") != old || r.Incomplete() != old {
			t.Errorf("with votes of %s, got\n%s", day, r.Text())
		}
	}
}

func TestAMissingForecastIsMentionedBesideAFault(t *testing.T) {
	t.Parallel()
	wantLine(t, judge(t, defaults(), captures+"node-standby.xml").Notes, "There is no forecast: the input lacks the CIB")
}

func TestARequiredConditionMayNotBeLeftOut(t *testing.T) {
	for _, c := range []struct {
		files            files
		require, unknown string
	}{
		{files{"a": readyPage}, "FailoverReady", ""},
		{files{"a": statusPage}, "failoverready", "pacemaker FailoverReady"},
		{files{"n": listOf(master0, master1, node("m2", "master", "True", 5))}, "FailoverReady", "workloads FailoverReady"},
		{files{"n": master0, "i": infrastructure("SingleReplica", "a")}, "control-plane/FailoverReady", "control-plane FailoverReady"},
		{files{"a": statusPage}, "Upgradeable", ""},
		{files{"a": statusPage}, "operators/Upgradeable", "operators Upgradeable"},
		{files{"n": twoNodes}, "Degraded", ""},
		// That topology has Pacemaker, whether it was saved or not.
		{files{"n": twoNodes, "i": dualReplica}, "Degraded", "pacemaker Degraded"},
	} {
		dir, opts := c.files.write(t), defaults()
		requirement, err := ParseRequirement(c.require)
		must(t, err)
		opts.Require = []Requirement{requirement}
		r := judge(t, opts, dir)
		unknown := r.named(r.having(func(c Condition) bool { return c.Status == Unknown }))
		if strings.Join(unknown, ", ") != c.unknown || r.Incomplete() != (c.unknown != "") || judge(t, defaults(), dir).Incomplete() {
			t.Errorf("--require=%s: want Unknown for %q, and only with the flag; got\n%s", c.require, c.unknown, r.Text())
		}
	}
	if _, err := ParseRequirement("nodes/Degraded"); err == nil {
		t.Error("a condition that does not exist can be required")
	}
}

func TestSitesAreToldApart(t *testing.T) {
	healthy, cib := contents(t, captures+"healthy.xml"), contents(t, captures+"healthy.cib")
	attribute := func(name, value string) string {
		return strings.ReplaceAll(healthy, `<attribute name=`, `<attribute name="`+name+`" value="`+value+`"/><attribute was=`)
	}
	property := func(name string) string {
		return strings.Replace(cib, `<nvpair id="opt-stonith-enabled"`, `<nvpair id="n" name="cluster-name" value="`+name+`"/><nvpair id="opt-stonith-enabled"`, 1)
	}
	bmc := func(address string) string {
		return strings.ReplaceAll(cib, `<operations>`, `<instance_attributes><nvpair name="ip" value="`+address+`"/></instance_attributes><operations>`)
	}
	withUIDs := func(a, b string) string {
		return strings.NewReplacer(`"m0",`, `"m0", "uid": "`+a+`",`, `"m1",`, `"m1", "uid": "`+b+`",`).Replace(twoNodes)
	}
	for sign, pair := range map[string][2]string{
		"their nodes' names":              {healthy, strings.ReplaceAll(healthy, "master-", "db-")},
		"their nodes' ids":                {healthy, strings.NewReplacer(`id="1"`, `id="11"`, `id="2"`, `id="12"`).Replace(healthy)},
		"their nodes' addresses":          {attribute("node_ip", "192.0.2.1"), attribute("node_ip", "192.0.2.9")},
		"their etcd's cluster id":         {attribute("cluster_id", "7"), attribute("cluster_id", "8")},
		"their resources":                 {healthy, strings.NewReplacer(`"etcd`, `"db`, `"kubelet`, `"web`).Replace(healthy)},
		"their fence devices' addresses":  {bmc("192.0.2.1"), bmc("192.0.2.9")},
		"their cluster names":             {property("a"), corosyncConf("b", 2, "")},
		"Corosync's addresses":            {corosyncConf("a", 2, ""), strings.ReplaceAll(corosyncConf("a", 2, ""), "192.0.2.", "198.51.100.")},
		"the UID of their Infrastructure": {dualReplica, infrastructure("DualReplica", "b")},
		"the UIDs of their control-plane": {withUIDs("a", "b"), withUIDs("c", "d")},
		"their cluster labels":            {`outrigger_collector_success{collector="nodes",cluster="a"} 1`, `outrigger_collector_success{collector="nodes",cluster="b"} 1`},
	} {
		r, err := Paths(t.Context(), defaults(), []string{files{"a": pair[0], "b": pair[1]}.write(t)}, nil)
		if err == nil || !strings.Contains(err.Error(), "different clusters, going by "+sign) || !r.Incomplete() {
			t.Errorf("%s: the error is %v", sign, err)
		}
	}
	// One node was replaced under its old name.
	judge(t, defaults(), files{"a": withUIDs("a", "b"), "b": withUIDs("a", "c")}.write(t))
}

func TestAFaultThatWasSetAsideIsInTheHeadline(t *testing.T) {
	healthy, failed := printedAt(contents(t, captures+"healthy.xml"), "17:00:00"), contents(t, captures+"fencing-failed.xml")
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"a status":             {files{"a": failed, "b": healthy}, "Fencing of master-1 failed, in "},
		"beside another fault": {files{"a": failed, "b": printedAt(contents(t, captures+"node-standby.xml"), "17:00:00")}, "Fencing of master-1 failed, in "},
		"a page":               {files{"a": nodesPage(1e9, 0), "b": nodesPage(1e9+3600, 1)}, "Control-plane node m0 is not Ready, in "},
		"a list of nodes":      {files{"a": listOf(master0, node("m1", "master", "False", 1)), "b": twoNodes}, "Control-plane node m1 is not Ready, in "},
		"no fault then":        {files{"a": printedAt(healthy, "16:00:00"), "b": healthy}, ""},
		"the same fault now":   {files{"a": failed, "b": printedAt(failed, "17:00:00")}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := c.files.write(t)
			r := judge(t, defaults(), dir)
			if _, said, _ := strings.Cut(r.Summary[0], "set aside: "); (said != "") != (c.want != "") || c.want != "" && said != c.want+dir+"/a." {
				t.Errorf("want %q, got\n%s", c.want, r.Text())
			}
		})
	}
}
