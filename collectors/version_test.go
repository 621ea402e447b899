package collectors

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	configv1 "github.com/openshift/api/config/v1"

	"github.com/outrigger/outrigger/test/samples"
)

// conditionsOf reads words of the form TYPE=STATUS/REASON, in which U stands for Upgradeable.
func conditionsOf(text string) (conditions []configv1.ClusterOperatorStatusCondition) {
	for word := range strings.FieldsSeq(text) {
		kind, rest, _ := strings.Cut(word, "=")
		status, reason, _ := strings.Cut(rest, "/")
		if check, is := strings.CutPrefix(kind, "U"); is {
			kind = "Upgradeable" + check
		}
		conditions = append(conditions, configv1.ClusterOperatorStatusCondition{
			Type: configv1.ClusterStatusConditionType(kind), Status: configv1.ConditionStatus(status), Reason: reason,
		})
	}
	return conditions
}

func TestWhatTheClusterVersionBlocks(t *testing.T) {
	const several, ack = "U=False/MultipleReasons ", " UAdminAckRequired=False/AdminAckRequired"
	for name, c := range map[string]struct{ version, operators, want string }{
		"no such condition":               {"", "", ""},
		"undecided":                       {"U=Unknown/Checking", "", ""},
		"an acknowledgement":              {"U=False/AdminAckRequired", "", "AdminAckRequired"},
		"an override beside an operator":  {"U=False/ClusterVersionOverridesSet", "DegradedPool", "ClusterVersionOverridesSet"},
		"free text":                       {"U=False/see,the,log", "", "Other"},
		"a pool that updates":             {"U=False/PoolUpdating", "PoolUpdating", ""},
		"a pool that has just finished":   {"U=False/PoolUpdating", "", ""},
		"one operator":                    {"U=False/DegradedPool", "DegradedPool", ""},
		"one that is not in sight":        {"U=False/DegradedPool", "", "DegradedPool"},
		"two operators":                   {"U=False/ClusterOperatorsNotUpgradeable", "PoolUpdating IncompatibleOperatorsInstalled", ""},
		"two, of which the pool's is all": {"U=False/ClusterOperatorsNotUpgradeable", "PoolUpdating", "ClusterOperatorsNotUpgradeable"},
		"a pool and an acknowledgement":   {several + "UClusterOperators=False/PoolUpdating" + ack, "PoolUpdating", "AdminAckRequired"},
		"an operator and the same":        {several + "UClusterOperators=False/DegradedPool" + ack, "DegradedPool", "AdminAckRequired"},
		"an update and the same":          {several + "UUpgradeInProgress=True/UpdateInProgress" + ack, "", "AdminAckRequired UpdateInProgress"},
		"reasons that are not listed":     {several + "UClusterOperators=False/PoolUpdating", "PoolUpdating", "MultipleReasons"},
	} {
		version := &configv1.ClusterVersion{Status: configv1.ClusterVersionStatus{Conditions: conditionsOf("Available=True " + c.version)}}
		var operators []*configv1.ClusterOperator
		for reason := range strings.FieldsSeq(c.operators) {
			operators = append(operators, &configv1.ClusterOperator{Status: configv1.ClusterOperatorStatus{Conditions: conditionsOf("U=False/" + reason)}})
		}
		want := []string{"cluster_versions 1", `cluster_version_info{version=""} 1`}
		for cause := range strings.FieldsSeq(c.want) {
			want = append(want, fmt.Sprintf("cluster_version_not_upgradeable{cause=%q} 1", cause))
		}
		if got := samples.Of(t, ClusterVersion(version, operators)); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	samples.Of(t, ClusterVersion(nil, nil)).Expect(t, "cluster_versions 0", "no cluster_version_info")
	samples.Of(t, ClusterVersion(&configv1.ClusterVersion{}, nil)).Expect(t, "cluster_versions 1", "no cluster_version_info")
}

func TestTheRunningUpgrade(t *testing.T) {
	const partial, completed = `{state: Partial, version: 4.20.%d, startedTime: "1970-01-01T00:01:00Z"},`, `{state: Completed, version: 4.20.%d},`
	entry := fmt.Sprintf
	at := func(version string) *configv1.ClusterOperator {
		return object[configv1.ClusterOperator](t, `{status: {versions: [{name: operand, version: 4.20.5}, {name: operator, version: %s}]}}`, version)
	}
	for name, c := range map[string]struct {
		history, conditions string
		want                []string
	}{
		"at rest, with a past": {entry(completed+partial+completed, 5, 4, 3), "Progressing=False Failing=True/ClusterOperatorDegraded", []string{"no cluster_upgrade"}},
		"running": {entry(partial+completed+partial, 5, 4, 3), "Progressing=True Failing=False", []string{
			`cluster_upgrade_start_timestamp_seconds{from="4.20.4",to="4.20.5"} 60`, "cluster_upgrade_updated_operators 1", "no cluster_upgrade_abandoned", "no cluster_upgrade_failing",
		}},
		"failing, after one that was given up": {entry(partial+partial+completed, 5, 4, 3), "Progressing=True Failing=True/ClusterOperatorDegraded", []string{
			`cluster_upgrade_start_timestamp_seconds{from="4.20.3",to="4.20.5"} 60`, `cluster_upgrade_abandoned{version="4.20.4"} 1`, `cluster_upgrade_failing{cause="ClusterOperatorDegraded"} 1`,
		}},
		"not yet in the history": {entry(completed, 4), "Progressing=True", []string{`cluster_upgrade_start_timestamp_seconds{from="4.20.4",to="4.20.5"} 0`}},
		"the installation":       {entry(partial, 5), "Progressing=True", []string{`cluster_upgrade_start_timestamp_seconds{from="",to="4.20.5"} 60`}},
	} {
		version := object[configv1.ClusterVersion](t, `{status: {desired: {version: 4.20.5}, history: [%s]}}`, c.history)
		version.Status.Conditions = conditionsOf(c.conditions)
		got := samples.Of(t, ClusterVersion(version, []*configv1.ClusterOperator{at("4.20.4"), at("4.20.5")}))
		if unmet := got.Unmet(c.want...); len(unmet) > 0 {
			t.Errorf("%s: want %q, got %q", name, unmet, got)
		}
	}
}
