package e2e

import (
	"testing"

	configv1 "github.com/openshift/api/config/v1"

	"github.com/outrigger/outrigger/test/stack"
)

const operatorsRights = tooFewRights + `  - {apiGroups: [config.openshift.io], resources: [clusteroperators], verbs: [list, watch]}
  - {apiGroups: [""], resources: [namespaces, persistentvolumeclaims, persistentvolumes], verbs: [list, watch]}
  - {apiGroups: [apps, policy, storage.k8s.io, admissionregistration.k8s.io], resources: ["*"], verbs: [list, watch]}
`

const versionRight = `  - {apiGroups: [config.openshift.io], resources: [clusterversions], resourceNames: [version], verbs: [list, watch]}
`

func TestTheClusterVersionDecidesOnAnUpgrade(t *testing.T) {
	t.Parallel()
	const upgradeable = `outrigger:condition{name="operators", condition="Upgradeable"}`
	refuses := func(reason string) configv1.ClusterOperatorStatusCondition {
		return configv1.ClusterOperatorStatusCondition{Type: configv1.OperatorUpgradeable, Status: configv1.ConditionFalse, Reason: reason}
	}
	c := stack.StartCluster(t, stack.ClusterOptions{})
	c.AddNode(stack.Master0, stack.ControlPlane)
	c.SetOperator("dns")
	c.Apply(operatorsRights)
	c.Kubectl("create", "clusterrolebinding", "short-of-rights", "--clusterrole=short-of-rights", "--user=short-of-rights")
	kubeconfig := "--kubeconfig=" + c.UserKubeconfig("short-of-rights")
	live := func(code int) string {
		// The machine that runs this may have crm_mon, so a capture stands for the local Pacemaker.
		report := runCheck(t, code, "", kubeconfig, "--pacemaker.command=cat '"+stack.Path(t, "test/captures/healthy.xml")+"'", "--timeout="+stack.Patience.String())
		return report.Text()
	}
	p := stack.StartPrometheus(t, stack.PrometheusOptions{})
	p.Scrape(stack.StartExporter(t, kubeconfig, "--no-collector.pacemaker").Target(nil))
	stack.Eventually(t, "a cluster with no such resource needs none", p.Has(upgradeable+" == 1"))

	c.SetClusterVersion(refuses("AdminAckRequired"))
	stack.Eventually(t, "the missing right alerts", p.Has(`ALERTS{alertname="OutriggerPermissionMissing", resource="clusterversions"}`))
	stack.Eventually(t, "only Upgradeable is Unknown", p.Has(`outrigger:condition{name="operators", condition="Degraded"} unless on (name) `+upgradeable))
	requireText(t, live(2), "operators Upgradeable is Unknown", "may not list and watch clusterversions")

	c.Apply(operatorsRights + versionRight)
	stack.Eventually(t, "the fault is named", p.Has(`outrigger:fault{reason="ClusterVersionNotUpgradeable", cause="AdminAckRequired"} and on (name) `+upgradeable+" == 0"))
	requireText(t, live(1), "OpenShift refuses a minor upgrade, for the reason AdminAckRequired.")
	w := startWait(t, "--prometheus", p.URL, "--for=Upgradeable")
	w.says("operators Upgradeable is False: ClusterVersionNotUpgradeable")
	c.SetClusterVersion(refuses("PoolUpdating"))
	stack.Must(t, <-w.exit)

	c.Kubectl("patch", "clusterversion/version", "--subresource=status", "--type=json", `--patch=[{"op": "add", "path": "/status/history", "value": [
		{"state": "Partial", "version": "4.20.4", "image": "b", "verified": true, "startedTime": "2026-03-01T10:00:00Z", "completionTime": null},
		{"state": "Completed", "version": "4.20.3", "image": "a", "verified": true, "startedTime": "2026-01-01T10:00:00Z", "completionTime": "2026-01-01T11:00:00Z"}]}]`)
	requireText(t, live(0), "An upgrade from 4.20.3 to 4.20.4 is running.", "Operators updated: 0 of 1.")
}
