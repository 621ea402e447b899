package openshift

import (
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
)

// ClusterVersionName is the name of OpenShift's one ClusterVersion object.
const ClusterVersionName = "version"

// Condition is one of a ClusterOperator or of the ClusterVersion.
type Condition = configv1.ClusterOperatorStatusCondition

// ConditionOf returns the condition of a type, or the zero value.
func ConditionOf(conditions []Condition, kind configv1.ClusterStatusConditionType) Condition {
	if i := slices.IndexFunc(conditions, func(c Condition) bool { return c.Type == kind }); i >= 0 {
		return conditions[i]
	}
	return Condition{}
}

const (
	// poolUpdating is what the machine config operator says of a pool that only scales or rolls out.
	poolUpdating = "PoolUpdating"
	// With one operator that is not Upgradeable the ClusterVersion repeats its reason, and with more it gives this one.
	severalOperators = "ClusterOperatorsNotUpgradeable"
	// With several checks that fail it gives this reason, and each has a condition Upgradeable<Check> of its own.
	severalChecks = "MultipleReasons"

	operatorsCheck configv1.ClusterStatusConditionType = "UpgradeableClusterOperators"
	// updateCheck alone is True when it fails.
	updateCheck configv1.ClusterStatusConditionType = "UpgradeableUpgradeInProgress"
)

// UpgradeBlocks returns the reasons for which the ClusterVersion refuses a minor upgrade. It leaves out PoolUpdating,
// and what these operators say themselves. What it repeats of an operator that is not among them stays.
func UpgradeBlocks(version *configv1.ClusterVersion, operators []*configv1.ClusterOperator) (reasons []string) {
	overall := ConditionOf(version.Status.Conditions, configv1.OperatorUpgradeable)
	if overall.Status != configv1.ConditionFalse {
		return nil
	}
	failed := []Condition{overall}
	if checks := failedChecks(version); overall.Reason == severalChecks && len(checks) > 1 {
		failed = checks
	}
	var repeated []string
	for _, o := range operators {
		if c := ConditionOf(o.Status.Conditions, configv1.OperatorUpgradeable); c.Status == configv1.ConditionFalse && c.Reason != poolUpdating {
			repeated = append(repeated, c.Reason, severalOperators)
		}
	}
	for _, c := range failed {
		mayRepeat := c.Type == overall.Type || c.Type == operatorsCheck
		if c.Reason != poolUpdating && (!mayRepeat || !slices.Contains(repeated, c.Reason)) {
			reasons = append(reasons, c.Reason)
		}
	}
	return reasons
}

func failedChecks(version *configv1.ClusterVersion) (failed []Condition) {
	for _, c := range version.Status.Conditions {
		fails := configv1.ConditionFalse
		if c.Type == updateCheck {
			fails = configv1.ConditionTrue
		}
		if check, is := strings.CutPrefix(string(c.Type), string(configv1.OperatorUpgradeable)); is && check != "" && c.Status == fails {
			failed = append(failed, c)
		}
	}
	return failed
}

// Upgrade is the cluster's move to another release.
type Upgrade struct {
	// From is the last release that was reached in full. It is empty during the installation.
	From, To string
	Started  time.Time
	// Abandoned are the releases that were begun since From, and never reached.
	Abandoned []string
}

// UpgradeOf returns the upgrade that is running. OpenShift calls it complete once the control plane is, whatever the workers do.
func UpgradeOf(version *configv1.ClusterVersion) (u Upgrade, running bool) {
	history, progressing := version.Status.History, ConditionOf(version.Status.Conditions, configv1.OperatorProgressing)
	switch u.To = version.Status.Desired.Version; {
	case len(history) > 0 && history[0].State == configv1.PartialUpdate && history[0].Version == u.To:
		u.Started, history = history[0].StartedTime.Time, history[1:]
	case progressing.Status == configv1.ConditionTrue && (len(history) == 0 || history[0].Version != u.To):
		u.Started = progressing.LastTransitionTime.Time
	default:
		return Upgrade{}, false
	}
	for _, earlier := range history {
		if earlier.State == configv1.CompletedUpdate {
			u.From = earlier.Version
			break
		}
		u.Abandoned = append(u.Abandoned, earlier.Version)
	}
	return u, true
}

// Reached reports whether the operator has finished its part of the upgrade.
func (u Upgrade) Reached(operator *configv1.ClusterOperator) bool {
	return slices.Contains(operator.Status.Versions, configv1.OperandVersion{Name: "operator", Version: u.To})
}

// TrimClusterVersion drops the updates on offer, which are most of the object and change often.
func TrimClusterVersion(version *configv1.ClusterVersion) {
	status := version.Status
	version.ManagedFields = nil
	version.Status = configv1.ClusterVersionStatus{Desired: configv1.Release{Version: status.Desired.Version}, History: status.History, Conditions: status.Conditions}
}
