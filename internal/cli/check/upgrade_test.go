package check

import (
	"strings"
	"testing"
)

func TestARunningUpgradeIsDescribed(t *testing.T) {
	const begun = `{"state": "Partial", "version": "4.20.5", "startedTime": "2026-03-01T08:30:00Z"},`
	running := clusterVersion(begun, "Progressing=True")
	updated := clusterOperator("etcd", "4.20.5")
	operators := listOf(updated, clusterOperator("dns", "4.20.3"), clusterOperator("network", "4.20.3"))
	draining := func(name, state string) string {
		const prefix = `"machineconfiguration.openshift.io/`
		return strings.Replace(node(name, "master", "True", 1), `desiredConfig": "old"`,
			`desiredConfig": "new", `+prefix+`desiredDrain": "drain-new", `+prefix+`state": "`+state+`"`, 1)
	}
	drains := listOf(draining("m0", "Degraded"), draining("m1", "Working"))
	// Until its new config is rendered, a pool counts every node as updated.
	early := withField(t, pool("False", "old"), "status|updatedMachineCount", 2)
	for name, c := range map[string]struct {
		files       files
		says, never []string
	}{
		"early": {
			files{"v": running, "o": operators, "n": twoNodes, "p": early},
			[]string{"An upgrade from 4.20.3 to 4.20.5 is running.", "It began at 2026-03-01T08:30:00Z, 1h30m before", "Operators updated: 1 of 3."},
			[]string{"Nodes updated", "never completed", "paused", "failing"},
		},
		"one operator of many": {files{"v": running, "o": updated}, []string{"is running."}, []string{"Operators updated"}},
		"a paused pool": {
			files{"v": running, "n": twoNodes, "p": withField(t, early, "spec|paused", true)}, []string{"Pool master is paused"}, []string{"Nodes updated"},
		},
		"drains": {
			files{"v": clusterVersion(begun, "Progressing=True", "Failing=True/ClusterOperatorDegraded"), "n": drains, "p": pool("True", "new")},
			[]string{"is running, and failing.", "reason ClusterOperatorDegraded", "Nodes updated: 0 of 2.", "stuck on m0.", "not finished on m1."}, nil,
		},
		"drains after the control plane is done": {
			files{"v": clusterVersion("", "Progressing=False"), "n": drains, "p": pool("True", "new")}, []string{"Pool master is rolling out.", "stuck on m0."}, []string{"is running"},
		},
		"after one that was given up": {
			files{"v": clusterVersion(begun+`{"state": "Partial", "version": "4.20.4"},`, "Progressing=True")},
			[]string{"from 4.20.3 to 4.20.5", "The earlier update to 4.20.4 never completed."}, nil,
		},
		"at rest": {
			files{"v": clusterVersion("", "Progressing=False"), "o": operators, "n": twoNodes, "p": withField(t, early, "spec|paused", true)},
			[]string{"No fault"}, []string{"is running", "updated", "paused"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := judge(t, defaults(), c.files.write(t)).Text()
			for _, part := range c.says {
				wantLine(t, []string{text}, part)
			}
			for _, part := range c.never {
				if strings.Contains(text, part) {
					t.Errorf("%q is in\n%s", part, text)
				}
			}
		})
	}
}
