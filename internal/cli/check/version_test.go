package check

import (
	"slices"
	"strings"
	"testing"
)

// clusterVersion has completed 4.20.3. Later holds newer entries of its history, of which the first must be for 4.20.5.
func clusterVersion(later string, conditions ...string) string {
	desired := "4.20.3"
	if later != "" {
		desired = "4.20.5"
	}
	return `{"apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion", "metadata": {"name": "version"},
		"status": {"desired": {"version": "` + desired + `"}, "history": [` + later + `{"state": "Completed", "version": "4.20.3"}], ` + conditionsOf(conditions...) + `}}`
}

func TestTheClusterVersionIsEvidence(t *testing.T) {
	fine, unacknowledged := clusterVersion("", "Available=True"), clusterVersion("", "Upgradeable=False/AdminAckRequired")
	operators := listOf(clusterOperator("dns", ""))
	const gathered, refused = "must-gather/cluster-scoped-resources/config.openshift.io/", "operators: ClusterVersionNotUpgradeable"
	for name, c := range map[string]struct {
		files       files
		want        string
		upgradeable Status
		says        string
	}{
		"both":                 {files{"o": operators, "v": fine}, "operators:", True, "No fault in operators."},
		"no acknowledgement":   {files{"o": operators, "v": unacknowledged}, refused, False, "for the reason AdminAckRequired.\nIt has refused one since 2026-03-01T10:00:00Z"},
		"only the operators":   {files{"o": operators}, "operators:", "", "Add `oc get clusterversion version -o yaml`"},
		"a fault alone":        {files{"v": unacknowledged}, refused, False, "operators Degraded is left out"},
		"no fault alone":       {files{"v": fine}, "", "", "Add `oc get clusteroperators"},
		"no conditions":        {files{"o": operators, "v": clusterVersion("")}, "operators: Upgradeable?", Unknown, "should show the state of the ClusterVersion"},
		"cut short":            {files{"o": operators, "v": unacknowledged[:150]}, "operators: Upgradeable?", Unknown, "v cannot be read"},
		"a pool that updates":  {files{"o": operators, "v": clusterVersion("", "Upgradeable=False/PoolUpdating")}, "operators:", True, "No fault"},
		"a must-gather":        {files{gathered + "clusteroperators.yaml": toYAML(t, operators), gathered + "clusterversions/version.yaml": toYAML(t, unacknowledged)}, refused, False, "oc adm upgrade"},
		"a must-gather's list": {files{gathered + "clusterversions.yaml": toYAML(t, listOf(unacknowledged))}, refused, False, "oc adm upgrade"},
		"an Insights archive":  {files{"config/version.json": "{" + unacknowledged[strings.Index(unacknowledged, `"metadata"`):]}, refused, False, "oc adm upgrade"},
		"another program's":    {files{"o": operators, "app/config/version.json": `{"version": 3, "status": "stable"}`}, "operators:", "", "No fault"},
		"an operator's refusal": {
			files{"o": listOf(clusterOperator("dns", "", "Upgradeable=False/Held")), "v": clusterVersion("", "Upgradeable=False/Held")},
			"operators: OperatorNotUpgradeable", False, "Operator dns forbids an upgrade.\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), c.files.write(t))
			if verdicts(r) != c.want || find(r, "operators", upgradeable).Status != c.upgradeable || r.Incomplete() != slices.Contains([]string{"", "operators: Upgradeable?"}, c.want) {
				t.Errorf("want %q and Upgradeable=%q, got %q in\n%s", c.want, c.upgradeable, verdicts(r), r.Text())
			}
			wantLine(t, []string{r.Text()}, c.says)
		})
	}
}
