# May this cluster be upgraded?
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: what explains a degraded control plane
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="updating", instance="a", collector="nodes"}', values: 1}
      - {series: 'outrigger_control_plane_node_ready{cluster="updating", instance="a", node="m1"}', values: 0}
      - {series: 'outrigger_control_plane_node_transition{cluster="updating", instance="a", node="m1", transition="updating"}', values: 1}
      - {series: 'outrigger_collector_success{cluster="another", instance="a", collector="nodes"}', values: 1}
      - {series: 'outrigger_control_plane_node_ready{cluster="another", instance="a", node="m1"}', values: 0}
      - {series: 'outrigger_control_plane_node_transition{cluster="another", instance="a", node="m0", transition="updating"}', values: 1}
      - {series: 'outrigger_collector_success{cluster="joining", instance="a", collector="nodes"}', values: 1}
      - {series: 'outrigger_control_plane_node_ready{cluster="joining", instance="a", node="m1"}', values: 0}
      - {series: 'outrigger_nodes{cluster="joining", instance="a", role="control-plane"}', values: 3}
      - {series: 'outrigger_control_plane_nodes_expected{cluster="joining", instance="a"}', values: 2}
      - {series: 'outrigger_control_plane_node_transition{cluster="joining", instance="a", node="m1", transition="joining"}', values: 1}
      - {series: 'outrigger_collector_success{cluster="miscounted", instance="a", collector="nodes"}', values: 1}
      - {series: 'outrigger_control_plane_node_ready{cluster="miscounted", instance="a", node="m1"}', values: 0}
      - {series: 'outrigger_nodes{cluster="miscounted", instance="a", role="control-plane"}', values: 3}
      - {series: 'outrigger_control_plane_nodes_expected{cluster="miscounted", instance="a"}', values: 2}
      - {series: 'outrigger_control_plane_node_transition{cluster="miscounted", instance="a", node="m1", transition="updating"}', values: 1}
      - {series: 'outrigger_collector_success{cluster="hidden", instance="a", collector="nodes"}', values: 1}
      - {series: 'outrigger_control_plane_node_ready{cluster="hidden", instance="a", node="m1"}', values: 1}
      - {series: 'outrigger_collector_success{cluster="hidden", instance="a", collector="setup"}', values: 0}
    promql_expr_test:
      - eval_time: 0m
        expr: max by (cluster, reason) (outrigger:condition{name="control-plane", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="updating", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="joining", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="another", reason="ControlPlaneDegraded"}', value: 0}
          - {labels: '{cluster="miscounted", reason="ControlPlaneDegraded"}', value: 0}

  - name: nodes, from 1m to 4m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="stalled", instance="a", collector="nodes"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="stalled", instance="a", collector="operators"}', values: 1x4}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="stalled", instance="a"}', values: 2x4}
      - {series: 'outrigger_collector_success{cluster="stalled", instance="a", collector="pools"}', values: 1x4}
      - {series: 'outrigger_pools{cluster="stalled", instance="a"}', values: 2x4}
      - {series: 'outrigger_pool_max_unavailable_machines{cluster="stalled", instance="a", pool="worker"}', values: 1x4}
      - {series: 'outrigger_pool_node_unavailable{cluster="stalled", instance="a", pool="worker", node="w0", cause="cordoned"}', values: _ 1x2 stale}
      - {series: 'outrigger_pool_node_cordoned_for{cluster="stalled", instance="a", pool="worker", node="w0", alert="DiskFailing"}', values: _ _ 1 stale}
      # Two causes on one node take one slot.
      - {series: 'outrigger_collector_success{cluster="spare", instance="a", collector="nodes"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="spare", instance="a", collector="operators"}', values: 1x4}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="spare", instance="a"}', values: 2x4}
      - {series: 'outrigger_collector_success{cluster="spare", instance="a", collector="pools"}', values: 1x4}
      - {series: 'outrigger_pools{cluster="spare", instance="a"}', values: 2x4}
      - {series: 'outrigger_pool_max_unavailable_machines{cluster="spare", instance="a", pool="worker"}', values: 2x4}
      - {series: 'outrigger_pool_node_unavailable{cluster="spare", instance="a", pool="worker", node="w0", cause="cordoned"}', values: _ 1x2 stale}
      - {series: 'outrigger_pool_node_unavailable{cluster="spare", instance="a", pool="worker", node="w0", cause="not_ready"}', values: _ 1x2 stale}
      - {series: 'outrigger_collector_success{cluster="skewed", instance="a", collector="nodes"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="skewed", instance="a", collector="operators"}', values: 1x4}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="skewed", instance="a"}', values: 2x4}
      - {series: 'outrigger_collector_success{cluster="skewed", instance="a", collector="pools"}', values: 1x4}
      - {series: 'outrigger_pools{cluster="skewed", instance="a"}', values: 2x4}
      - {series: 'outrigger_kubelet_minors_behind{cluster="skewed", instance="a", pool="worker", node="w0"}', values: _ 2 stale}
      - {series: 'outrigger_pool_activity{cluster="skewed", instance="a", pool="master", activity="rollout"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="rolling", instance="a", collector="nodes"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="rolling", instance="a", collector="operators"}', values: 1x4}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="rolling", instance="a"}', values: 2x4}
      - {series: 'outrigger_collector_success{cluster="rolling", instance="a", collector="pools"}', values: 1x4}
      - {series: 'outrigger_pools{cluster="rolling", instance="a"}', values: 2x4}
      - {series: 'outrigger_kubelet_minors_behind{cluster="rolling", instance="a", pool="worker", node="w0"}', values: 2x4}
      - {series: 'outrigger_pool_activity{cluster="rolling", instance="a", pool="worker", activity="rollout"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="plain", instance="a", collector="nodes"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="plain", instance="a", collector="operators"}', values: 1x4}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="plain", instance="a"}', values: 2x4}
      - {series: 'outrigger_kubelet_minors_behind{cluster="plain", instance="a", node="w0"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="unreadable", instance="a", collector="nodes"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="unreadable", instance="a", collector="operators"}', values: 1x4}
      - {series: 'outrigger_kubelet_next_release_max_skew_minors{cluster="unreadable", instance="a"}', values: 2x4}
      - {series: 'outrigger_collector_success{cluster="unreadable", instance="a", collector="pools"}', values: 0x4}
      # Only OpenShift has a precheck.
      - {series: 'outrigger_collector_success{cluster="elsewhere", instance="a", collector="nodes"}', values: 1x4}
      - {series: 'outrigger_control_plane_node_ready{cluster="elsewhere", instance="a", node="m0"}', values: 0x4}
    promql_expr_test:
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="nodes", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="stalled", reason="RolloutWouldStall"}', value: 0}
          - {labels: '{cluster="spare", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="skewed", reason="KubeletSkew"}', value: 0}
          - {labels: '{cluster="rolling", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="plain", reason="AsExpected"}', value: 1}
      - eval_time: 1m
        expr: group by (cluster, pool, node, cause) (outrigger:fault{name="nodes"})
        exp_samples:
          - {labels: '{cluster="stalled", pool="worker", node="w0", cause="cordoned"}', value: 1}
          - {labels: '{cluster="skewed", pool="worker", node="w0"}', value: 1}
      - eval_time: 2m
        expr: group by (node, cause, alert) (outrigger:fault{cluster="stalled"})
        exp_samples:
          - {labels: '{node="w0", cause="cordoned", alert="DiskFailing"}', value: 1}
    alert_rule_test:
      - {eval_time: 2m, alertname: OutriggerUpgradePrecheckFailed}
      - eval_time: 3m
        alertname: OutriggerUpgradePrecheckFailed
        exp_alerts:
          - exp_labels: {cluster: stalled, name: nodes, reason: RolloutWouldStall, severity: info, openShiftUpdatePrecheck: "true"}
            exp_annotations:
              summary: An upgrade should not be started now.
              description: Upgradeable is False for nodes, with reason RolloutWouldStall.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerUpgradePrecheckFailed.md
      - {eval_time: 4m, alertname: OutriggerUpgradePrecheckFailed}

  - name: operators set conditions, and raise no alert that pages
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="degraded", instance="a", collector="operators"}', values: 1x20}
      - {series: 'outrigger_operators{cluster="degraded", instance="a"}', values: 30x20}
      - {series: 'outrigger_operator_adverse_condition{cluster="degraded", instance="a", operator="dns", condition="Degraded", status="true"}', values: 1x20}
      - {series: 'outrigger_collector_success{cluster="down", instance="a", collector="operators"}', values: 1x20}
      - {series: 'outrigger_operators{cluster="down", instance="a"}', values: 30x20}
      - {series: 'outrigger_operator_adverse_condition{cluster="down", instance="a", operator="dns", condition="Available", status="false"}', values: 1x20}
      - {series: 'outrigger_collector_success{cluster="silent", instance="a", collector="operators"}', values: 1x20}
      - {series: 'outrigger_operators{cluster="silent", instance="a"}', values: 30x20}
      - {series: 'outrigger_operator_adverse_condition{cluster="silent", instance="a", operator="dns", condition="Available", status="unknown"}', values: 1x20}
      - {series: 'outrigger_collector_success{cluster="held", instance="a", collector="operators"}', values: 1x20}
      - {series: 'outrigger_operators{cluster="held", instance="a"}', values: 30x20}
      - {series: 'outrigger_operator_adverse_condition{cluster="held", instance="a", operator="machine-config", condition="Upgradeable", status="false", cause="DegradedPool"}', values: 1x20}
      - {series: 'outrigger_collector_success{cluster="updating", instance="a", collector="operators"}', values: 1x20}
      - {series: 'outrigger_operators{cluster="updating", instance="a"}', values: 30x20}
      - {series: 'outrigger_cluster_version_info{cluster="updating", instance="a", version="4.18.3"}', values: 1x20}
      - {series: 'outrigger_operator_adverse_condition{cluster="updating", instance="a", operator="machine-config", condition="Upgradeable", status="false", cause="PoolUpdating"}', values: 1x20}
    promql_expr_test:
      - eval_time: 0m
        expr: max by (cluster, reason) (outrigger:condition{name="operators", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="degraded", reason="OperatorDegraded"}', value: 1}
          - {labels: '{cluster="down", reason="OperatorUnavailable"}', value: 1}
          - {labels: '{cluster="held", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="updating", reason="AsExpected"}', value: 0}
      - eval_time: 0m
        expr: max by (cluster, reason) (outrigger:condition{name="operators", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="degraded", reason="OperatorDegraded"}', value: 0}
          - {labels: '{cluster="down", reason="OperatorUnavailable"}', value: 0}
          - {labels: '{cluster="held", reason="OperatorNotUpgradeable"}', value: 0}
          - {labels: '{cluster="updating", reason="AsExpected"}', value: 1}
      - {eval_time: 20m, expr: 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}

  - name: the ClusterVersion
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="fine", instance="a", collector="operators"}', values: 1x95}
      - {series: 'outrigger_operators{cluster="fine", instance="a"}', values: 30x95}
      - {series: 'outrigger_cluster_versions{cluster="fine", instance="a"}', values: 1x95}
      - {series: 'outrigger_cluster_version_info{cluster="fine", instance="a", version="4.20.4"}', values: 1x95}
      - {series: 'outrigger_collector_success{cluster="unacknowledged", instance="a", collector="operators"}', values: 1x95}
      - {series: 'outrigger_operators{cluster="unacknowledged", instance="a"}', values: 30x95}
      - {series: 'outrigger_cluster_versions{cluster="unacknowledged", instance="a"}', values: 1x95}
      - {series: 'outrigger_cluster_version_info{cluster="unacknowledged", instance="a", version="4.20.4"}', values: 1x95}
      - {series: 'outrigger_cluster_version_not_upgradeable{cluster="unacknowledged", instance="a", cause="AdminAckRequired"}', values: 1x62 stale}
      - {series: 'outrigger_collector_success{cluster="upgrading", instance="a", collector="operators"}', values: 1x95}
      - {series: 'outrigger_operators{cluster="upgrading", instance="a"}', values: 30x95}
      - {series: 'outrigger_cluster_versions{cluster="upgrading", instance="a"}', values: 1x95}
      - {series: 'outrigger_cluster_version_info{cluster="upgrading", instance="a", version="4.20.4"}', values: 1x95}
      - {series: 'outrigger_cluster_version_not_upgradeable{cluster="upgrading", instance="a", cause="UpdateInProgress"}', values: 1x95}
      # The cluster has no such object.
      - {series: 'outrigger_collector_success{cluster="none", instance="a", collector="operators"}', values: 1x95}
      - {series: 'outrigger_operators{cluster="none", instance="a"}', values: 30x95}
      - {series: 'outrigger_cluster_versions{cluster="none", instance="a"}', values: 0x95}
      # The exporter loses its right at 30m.
      - {series: 'outrigger_collector_success{cluster="refused", instance="a", collector="operators"}', values: 1x95}
      - {series: 'outrigger_operators{cluster="refused", instance="a"}', values: 30x95}
      - {series: 'outrigger_cluster_versions{cluster="refused", instance="a"}', values: 1x29 stale}
      - {series: 'outrigger_cluster_version_info{cluster="refused", instance="a", version="4.20.4"}', values: 1x29 stale}
      - {series: 'outrigger_cluster_version_not_upgradeable{cluster="refused", instance="a", cause="AdminAckRequired"}', values: 1x29 stale}
      - {series: 'outrigger_collector_permission_missing{cluster="refused", instance="a", collector="operators", resource="clusterversions"}', values: _x30 1x65}
      # This exporter is of a release that does not read it.
      - {series: 'outrigger_collector_success{cluster="old", instance="a", collector="operators"}', values: 1x95}
      - {series: 'outrigger_operators{cluster="old", instance="a"}', values: 30x95}
    promql_expr_test:
      - eval_time: 61m
        expr: max by (cluster, reason) (outrigger:condition{name="operators", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="fine", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="none", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="unacknowledged", reason="ClusterVersionNotUpgradeable"}', value: 0}
          - {labels: '{cluster="upgrading", reason="ClusterVersionNotUpgradeable"}', value: 0}
      - {eval_time: 61m, expr: 'count(outrigger:condition{name="operators", condition="Degraded"} == 0)', exp_samples: [{labels: '{}', value: 6}]}
      - eval_time: 61m
        expr: group by (cluster) (ALERTS{alertname="OutriggerClusterNotUpgradeable", alertstate="firing"})
        exp_samples:
          - {labels: '{cluster="unacknowledged"}', value: 1}
          - {labels: '{cluster="refused"}', value: 1}
      - eval_time: 95m
        expr: group by (cluster, alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - {labels: '{cluster="refused", alertname="OutriggerClusterNotUpgradeable"}', value: 1}
          - {labels: '{cluster="refused", alertname="OutriggerPermissionMissing"}', value: 1}
          - {labels: '{cluster="old", alertname="OutriggerEvidenceMissing"}', value: 1}
