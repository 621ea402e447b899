package rules_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// hazards are commands that can lose data or take down a survivor. Each needs its guard earlier on the page, under the
// same heading. One with no guard has a safer way, and may not appear at all.
var hazards = []struct{ command, guard string }{
	{`cibadmin (--delete|--erase|--replace)|constraint (\w+ )?(delete|remove)|crm configure delete|Remove the constraint`, ""},
	{`(pcs|crm) resource (clear|unmove|unban)`, ""},
	{`pcs resource update \S+ op`, ""},
	{`stonith_admin .*--cleanup|stonith history cleanup`, ""},
	{`patch configmap outrigger-ledger|delete configmap`, ""},
	{`(stonith|fencing)-enabled(=| --update )false|no-quorum-policy=|expected-votes|quorumtool -e`, ""},
	{`systemctl (restart|stop|kill)|cluster (stop|destroy|kill)|\b(kubectl|oc adm) drain|--force\b`, ""},
	{`drbdadm (primary|invalidate|.*--discard-my-data)|--force-new-cluster`, ""},
	{`crm_resource --restart --resource kubelet `, ""},
	{`cancel_wait_for_all.*clearstate`, ""},

	{`stonith confirm|node clearstate|quorum unblock|cancel_wait_for_all`, `has no power.*does not answer is no proof`},
	{`quorum unblock|cancel_wait_for_all`, `survivor has the newest data`},
	{`taint nodes? \S+ \S+out-of-service=`, `has no power.*does not answer is no proof`},
	{`taint nodes? \S+ \S+out-of-service-`, `Check first.*no volume`},
	{`stonith fence|crm node fence`, `not the one that still serves`},
	{`cluster start`, `Check first.*Corosync addresses`},
	{`cluster node (remove|clear)|crm cluster remove|crm node delete`, `runs no resource, holds no data`},
	{`crm_standby .*--update on|node standby`, `another node runs the services`},
	{`(pcs|crm) node (unstandby|unmaintenance|online|ready)|resource (enable|manage)`, `Check first.*work .*is over`},
	{`maintenance-mode=false`, `(?s)Check first.*crm_simulate`},
	{`(pcs|crm) resource refresh`, `while maintenance is still on`},
	{`resource cleanup RESOURCE|crm_resource --(cleanup|refresh)`, `may fence the node`},
	{`crm_resource --clear`, "Check first.*`cli-ban-"},
	{`crm_resource --restart`, `neither is a learner`},
	{`stonith (update|cleanup|enable)`, `no node is UNCLEAN`},
	{`(stonith|fencing)-enabled(=| --update )true`, `every node is online and has a device`},
	{`crm_attribute --name (OPTION|\S*watchdog-timeout) --update`, `sbd runs on every node`},
	{`sbd .* create`, `stopped on every node, and that DEVICE is the SBD disk`},
	{`sbd .* message \S+ clear`, `no fencing is pending`},
	{`delete node`, `Check first.*no member`},
	{`delete pod`, `second pod is Ready`},
	{`delete job`, `its pod no longer runs`},
	{`"suspend": false`, `its fault is still there`},
	{`"paused":false`, `all nodes are Ready`},
	{`approve-update-setup=|retry-setup=`, `current one.*back etcd up`},
	{`amtool alert add`, `neither of these files exists`},
}

func unguarded(page string) (found []string) {
	for section := range strings.SplitSeq(page, "\n#") {
		for _, h := range hazards {
			at := regexp.MustCompile(h.command).FindStringIndex(section)
			switch {
			case at == nil:
			case h.guard == "":
				found = append(found, "`"+section[at[0]:at[1]]+"` may not be advised")
			case !regexp.MustCompile(h.guard).MatchString(section[:at[0]]):
				found = append(found, "`"+section[at[0]:at[1]]+"` must come after words that match: "+h.guard)
			}
		}
	}
	return found
}

func TestNoRunbookAdvisesHarm(t *testing.T) {
	pages, _ := filepath.Glob("runbooks/*.md")
	if len(pages) == 0 {
		t.Fatal("found no runbooks")
	}
	for _, page := range pages {
		text := readText(t, page)
		for _, fault := range unguarded(text) {
			t.Errorf("%s: %s", page, fault)
		}
		// Pacemaker ignores the old name where the new one is set.
		for _, option := range []string{"enabled", "timeout", "watchdog-timeout"} {
			if strings.Contains(text, "stonith-"+option) && !strings.Contains(text, "fencing-"+option) {
				t.Errorf("%s has stonith-%s without fencing-%[2]s", page, option)
			}
		}
	}
}

func TestHarmIsFound(t *testing.T) {
	const guard, command = "See that the node has no power. A BMC that does not answer is no proof.\n", "pcs stonith confirm NODE\n"
	for page, want := range map[string]int{
		guard + command:                     0,
		command + guard:                     1,
		guard + "## Mitigation\n" + command: 1,
		"pcs constraint location remove a":  1,
		`kubectl -n NAMESPACE patch configmap outrigger-ledger --type=json -p '[{"op":"remove","path":"/data/evictions"}]'`: 1,
	} {
		if got := unguarded(page); len(got) != want {
			t.Errorf("%q gives %q, want %d faults", page, got, want)
		}
	}
}
