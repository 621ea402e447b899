# In each of these files, a cluster is one scenario and an instance is one exporter.
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: node and cluster faults from 2m to 9m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="healthy", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="healthy", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="healthy", instance="a", node="m1", status="online"}', values: 1x9}
      # Both exporters report the same fault.
      - {series: 'outrigger_collector_success{cluster="offline", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="offline", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="offline", instance="a", node="m2", status="online"}', values: 1x1 0x6 1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="offline", instance="a", node="m2", status="standby"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="offline", instance="b", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="offline", instance="b"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="offline", instance="b", node="m2", status="online"}', values: 1x1 0x6 1}
      - {series: 'outrigger_collector_success{cluster="unclean", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="unclean", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="unclean", instance="a", node="m1", status="online"}', values: 1x1 0x6 1}
      - {series: 'outrigger_pacemaker_node_status{cluster="unclean", instance="a", node="m1", status="unclean"}', values: 0x1 1x6 0}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="unclean", instance="a", node="m1", problem="no_device"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="standby", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="standby", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="standby", instance="a", node="m1", status="standby"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="maintenance", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="maintenance", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_option_enabled{cluster="maintenance", instance="a", option="maintenance_mode"}', values: 0x1 1x6 0}
      - {series: 'outrigger_pacemaker_required_resource_configured{cluster="maintenance", instance="a", resource="etcd"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="three", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="three", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_cluster_problem{cluster="three", instance="a", problem="member_count"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="alone", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="alone", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_quorate{cluster="alone", instance="a"}', values: 1x1 0x6 1}
      - {series: 'outrigger_pacemaker_node_status{cluster="alone", instance="a", node="m1", status="unclean"}', values: 0x1 1x6 0}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="alone", instance="a", resource="etcd", node="m0", problem="missing"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="alone", instance="a", node="m0", problem="no_device"}', values: _x2 1x6 stale}
      # Neither a ping node nor a disabled remote node is expected to be online.
      - {series: 'outrigger_collector_success{cluster="remote", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="remote", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_info{cluster="remote", instance="a", node="router", type="ping"}', values: 1x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="remote", instance="a", node="router", status="online"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="remote", instance="a", node="vm", status="online"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="remote", instance="a", node="vm", status="disabled"}', values: 1x9}
    promql_expr_test:
      - {eval_time: 2m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 2m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="healthy", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="remote", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="offline", reason="NodeOffline"}', value: 1}
          - {labels: '{cluster="offline", reason="NodeOutOfService"}', value: 1}
          - {labels: '{cluster="unclean", reason="NodeUnclean"}', value: 1}
          - {labels: '{cluster="unclean", reason="FencingUnavailable"}', value: 1}
          - {labels: '{cluster="standby", reason="NodeOutOfService"}', value: 1}
          - {labels: '{cluster="maintenance", reason="InMaintenance"}', value: 1}
          - {labels: '{cluster="three", reason="NodeCountMismatch"}', value: 1}
          - {labels: '{cluster="alone", reason="NoQuorum"}', value: 1}
          - {labels: '{cluster="alone", reason="NodeUnclean"}', value: 1}
          - {labels: '{cluster="alone", reason="ResourceUnhealthy"}', value: 1}
          - {labels: '{cluster="alone", reason="FencingUnavailable"}', value: 1}
      - eval_time: 2m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="healthy", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="remote", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="offline", reason="PacemakerDegraded"}', value: 0}
          - {labels: '{cluster="unclean", reason="PacemakerDegraded"}', value: 0}
          - {labels: '{cluster="standby", reason="PacemakerDegraded"}', value: 0}
          - {labels: '{cluster="maintenance", reason="PacemakerDegraded"}', value: 0}
          - {labels: '{cluster="three", reason="PacemakerDegraded"}', value: 0}
          - {labels: '{cluster="alone", reason="PacemakerDegraded"}', value: 0}
      - eval_time: 6m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeUnclean", cluster="unclean", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNoQuorum", cluster="alone"}', value: 1}
      - eval_time: 7m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeUnclean", cluster="unclean", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNoQuorum", cluster="alone"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="offline", node="m2"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOutOfService", cluster="standby", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerInMaintenance", cluster="maintenance"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeCountMismatch", cluster="three"}', value: 1}
      - {eval_time: 9m, expr: *firing, exp_samples: []}
      - eval_time: 9m
        expr: count(outrigger:fault)
        exp_samples: []
    alert_rule_test:
      - {eval_time: 2m, alertname: OutriggerPacemakerNodeUnclean}
      - eval_time: 6m
        alertname: OutriggerPacemakerNodeUnclean
        exp_alerts:
          - exp_labels: {cluster: unclean, node: m1, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is lost and not yet fenced.
              description: Node m1 is unclean. Pacemaker recovers none of its resources until it is fenced.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeUnclean.md
      - {eval_time: 9m, alertname: OutriggerPacemakerNodeUnclean}
      - {eval_time: 2m, alertname: OutriggerPacemakerNoQuorum}
      - eval_time: 6m
        alertname: OutriggerPacemakerNoQuorum
        exp_alerts:
          - exp_labels: {cluster: alone, severity: critical}
            exp_annotations:
              summary: Pacemaker has no quorum.
              description: The cluster has no quorum or no coordinator, so it starts and recovers nothing.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNoQuorum.md
      - {eval_time: 9m, alertname: OutriggerPacemakerNoQuorum}
      - {eval_time: 6m, alertname: OutriggerPacemakerNodeOffline}
      - eval_time: 7m
        alertname: OutriggerPacemakerNodeOffline
        exp_alerts:
          - exp_labels: {cluster: offline, node: m2, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: Node m2 is offline. Pacemaker shows no fencing of it. A two-node cluster cannot survive another failure until the node is back.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
      - {eval_time: 9m, alertname: OutriggerPacemakerNodeOffline}
      - {eval_time: 6m, alertname: OutriggerPacemakerNodeOutOfService}
      - eval_time: 7m
        alertname: OutriggerPacemakerNodeOutOfService
        exp_alerts:
          - exp_labels: {cluster: standby, node: m1, severity: warning}
            exp_annotations:
              summary: A Pacemaker node is out of service.
              description: Node m1 is in standby or maintenance, or is stuck joining or leaving. It cannot take over from another node.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOutOfService.md
      - {eval_time: 9m, alertname: OutriggerPacemakerNodeOutOfService}
      - {eval_time: 6m, alertname: OutriggerPacemakerInMaintenance}
      - eval_time: 7m
        alertname: OutriggerPacemakerInMaintenance
        exp_alerts:
          - exp_labels: {cluster: maintenance, severity: warning}
            exp_annotations:
              summary: Pacemaker is in maintenance mode.
              description: While maintenance mode is on, Pacemaker neither monitors nor recovers any resource.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerInMaintenance.md
      - {eval_time: 9m, alertname: OutriggerPacemakerInMaintenance}
      - {eval_time: 6m, alertname: OutriggerPacemakerNodeCountMismatch}
      - eval_time: 7m
        alertname: OutriggerPacemakerNodeCountMismatch
        exp_alerts:
          - exp_labels: {cluster: three, severity: warning}
            exp_annotations:
              summary: Pacemaker does not have two members.
              description: The two-node profile expects exactly two members. Quorum and etcd recovery depend on that number.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeCountMismatch.md
      - {eval_time: 9m, alertname: OutriggerPacemakerNodeCountMismatch}

  - name: FailoverReady needs proof
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="ready", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="ready", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="ready", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="ready", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="ready", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="ready", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="ready", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="ready", instance="a"}', values: 1x1}
      # A remote node does not count.
      - {series: 'outrigger_pacemaker_node_info{cluster="ready", instance="a", node="vm", type="remote"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_status{cluster="ready", instance="a", node="vm", status="online"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="quorum-unknown", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="quorum-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="quorum-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="quorum-unknown", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="quorum-unknown", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="quorum-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="quorum-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="fencing-unknown", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="fencing-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="fencing-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="fencing-unknown", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="fencing-unknown", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="fencing-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="fencing-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="target-unknown", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="target-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="target-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="target-unknown", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="target-unknown", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="target-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="target-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="target-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="marks-unknown", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="marks-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="marks-unknown", instance="a", collector="corosync"}', values: 1x1}
      - {series: 'outrigger_corosync_quorate_without{cluster="marks-unknown", instance="a", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_forecast_success{cluster="marks-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="marks-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="marks-unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_config_success{cluster="marks-unknown", instance="a"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="one-member", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="one-member", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="one-member", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="one-member", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_cluster_problem{cluster="one-member", instance="a", problem="single_member"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="learner", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="learner", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_quorate{cluster="learner", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="learner", instance="a"}', values: 1x1}
      - {series: 'outrigger_pacemaker_etcd_mark{cluster="learner", instance="a", node="m1", mark="learner"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="no-etcd", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="no-etcd", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_required_resource_configured{cluster="no-etcd", instance="a", resource="etcd"}', values: 1x1}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="no-etcd", instance="a", resource="etcd", node="m1", problem="missing"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="shutting-down", instance="a", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="shutting-down", instance="a"}', values: 0x1}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="shutting-down", instance="a", node="m1", status="shutdown"}', values: 1x1}
    promql_expr_test:
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="FailoverReady"})
        exp_samples:
          - {labels: '{cluster="ready", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="one-member", reason="NodeCountMismatch"}', value: 0}
          - {labels: '{cluster="learner", reason="EtcdRecovering"}', value: 0}
          - {labels: '{cluster="no-etcd", reason="ResourceUnhealthy"}', value: 0}
          - {labels: '{cluster="shutting-down", reason="NodeOutOfService"}', value: 0}
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{condition="Upgradeable", cluster=~"learner|marks-unknown|target-unknown"})
        exp_samples:
          - {labels: '{cluster="learner", reason="EtcdRecovering"}', value: 0}
          - {labels: '{cluster="target-unknown", reason="AsExpected"}', value: 1}
