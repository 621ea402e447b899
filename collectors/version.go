package collectors

import (
	configv1 "github.com/openshift/api/config/v1"

	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Without the right to it, Upgradeable lacks its evidence, and Degraded is still known.
var clusterVersion = snapshot.Declare(snapshot.Need{
	Resource: configv1.GroupVersion.WithResource("clusterversions"), List: &configv1.ClusterVersionList{}, Custom: true, Optional: true,
	Evidence: []snapshot.Evidence{"cluster_version"},
	Fields: snapshot.Fields{
		"metadata": snapshot.Metadata,
		"status": {
			"conditions": snapshot.Conditions.With("reason", nil), "desired": snapshot.Keep("version"),
			"history": snapshot.Keep("state", "version", "startedTime"),
		},
	},
}, openshift.TrimClusterVersion).Named(openshift.ClusterVersionName)

var (
	versionCatalog = &metric.Catalog{Title: "Cluster version"}

	versionCount = versionCatalog.Gauge("outrigger_cluster_versions",
		"1 if the cluster has a ClusterVersion, else 0. Absent when that cannot be read.")
	versionInfo = versionCatalog.Gauge("outrigger_cluster_version_info",
		"Always 1, with the release that the cluster runs or moves to. Absent while the ClusterVersion has no conditions.", "version")
	versionBlock = versionCatalog.Gauge("outrigger_cluster_version_not_upgradeable",
		"1 for each reason for which the ClusterVersion refuses a minor upgrade. PoolUpdating is left out, and so is what an operator says itself.", "cause")
	upgradeStart = versionCatalog.Gauge("outrigger_cluster_upgrade_start_timestamp_seconds",
		"When the running upgrade began, or 0 if that is not stated. It is from the last release that was reached in full, which an installation lacks.", "from", "to")
	upgradeOperators = versionCatalog.Gauge("outrigger_cluster_upgrade_updated_operators",
		"ClusterOperators that have reached the running upgrade's release.")
	upgradeFailing = versionCatalog.Gauge("outrigger_cluster_upgrade_failing",
		"1 while the ClusterVersion says that the running upgrade is Failing. The cause is its reason.", "cause")
	upgradeAbandoned = versionCatalog.Gauge("outrigger_cluster_upgrade_abandoned",
		"1 for each release that was begun and never reached, between the last complete one and the running upgrade.", "version")
)

// ClusterVersion states what only that object shows. It is nil if the cluster has none. It belongs to the operators collector.
func ClusterVersion(version *configv1.ClusterVersion, operators []*configv1.ClusterOperator) metric.Metrics {
	var out metric.Set
	if out.PutBool(versionCount, version != nil); version == nil || len(version.Status.Conditions) == 0 {
		return out.Metrics()
	}
	out.Put(versionInfo, 1, token(version.Status.Desired.Version))
	for _, reason := range openshift.UpgradeBlocks(version, operators) {
		out.Put(versionBlock, 1, token(reason))
	}
	upgrade, running := openshift.UpgradeOf(version)
	if !running {
		return out.Metrics()
	}
	out.Put(upgradeStart, float64(max(upgrade.Started.Unix(), 0)), token(upgrade.From), token(upgrade.To))
	for _, o := range operators {
		out.Add(upgradeOperators, metric.Bool(upgrade.Reached(o)))
	}
	if c := openshift.ConditionOf(version.Status.Conditions, "Failing"); c.Status == configv1.ConditionTrue {
		out.Put(upgradeFailing, 1, token(c.Reason))
	}
	for _, release := range upgrade.Abandoned {
		out.Put(upgradeAbandoned, 1, token(release))
	}
	return out.Metrics()
}
