rule_files: [../*.yaml]
evaluation_interval: 5m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: nodes from 5m to 40m
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="large", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_control_plane_node_ready{cluster="large", instance="a", node="m0"}', values: 1x8}
      - {series: 'outrigger_nodes{cluster="large", instance="a", role="control-plane"}', values: 5x8}
      - {series: 'outrigger_control_plane_nodes_expected{cluster="large", instance="a"}', values: 3x8}
      - {series: 'outrigger_control_plane_topology_info{cluster="large", instance="a", topology="HighlyAvailable"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="small", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_nodes{cluster="small", instance="a", role="control-plane"}', values: 3 2x6 3}
      - {series: 'outrigger_control_plane_nodes_expected{cluster="small", instance="a"}', values: 3x8}
      - {series: 'outrigger_control_plane_topology_info{cluster="small", instance="a", topology="HighlyAvailable"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="extra", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_nodes{cluster="extra", instance="a", role="control-plane"}', values: 1 2x6 1}
      - {series: 'outrigger_control_plane_nodes_expected{cluster="extra", instance="a"}', values: 1x8}
      - {series: 'outrigger_control_plane_topology_info{cluster="extra", instance="a", topology="SingleReplica"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="unready", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_control_plane_node_ready{cluster="unready", instance="a", node="m1"}', values: 1 0x6 1}
      # Pacemaker names the cause.
      - {series: 'outrigger_collector_success{cluster="offline", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="offline", instance="a", collector="pacemaker"}', values: 1x8}
      - {series: 'outrigger_pacemaker_problems{cluster="offline", instance="a"}', values: 0x8}
      - {series: 'outrigger_control_plane_node_ready{cluster="offline", instance="a", node="m1"}', values: 1 0x6 1}
      - {series: 'outrigger_pacemaker_node_status{cluster="offline", instance="a", node="m1", status="online"}', values: 1 0x6 1}
    promql_expr_test:
      - {eval_time: 5m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 5m
        expr: max by (cluster, reason) (outrigger:condition{name="control-plane", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="large", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="small", reason="NodeCountMismatch"}', value: 1}
          - {labels: '{cluster="extra", reason="NodeCountMismatch"}', value: 1}
          - {labels: '{cluster="unready", reason="NodeNotReady"}', value: 1}
          - {labels: '{cluster="offline", reason="NodeNotReady"}', value: 1}
      - eval_time: 5m
        expr: max by (cluster, reason) (outrigger:condition{name="control-plane", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="large", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="small", reason="ControlPlaneDegraded"}', value: 0}
          - {labels: '{cluster="extra", reason="ControlPlaneDegraded"}', value: 0}
          - {labels: '{cluster="unready", reason="ControlPlaneDegraded"}', value: 0}
          - {labels: '{cluster="offline", reason="ControlPlaneDegraded"}', value: 0}
      - eval_time: 30m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerControlPlaneNodeNotReady", cluster="unready", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="offline", node="m1"}', value: 1}
      - eval_time: 35m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerControlPlaneNodeNotReady", cluster="unready", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="offline", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerControlPlaneNodeCountMismatch", cluster="small"}', value: 1}
          - {labels: '{alertname="OutriggerControlPlaneNodeCountMismatch", cluster="extra"}', value: 1}
      - {eval_time: 40m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 5m, alertname: OutriggerControlPlaneNodeNotReady}
      - eval_time: 30m
        alertname: OutriggerControlPlaneNodeNotReady
        exp_alerts:
          - exp_labels: {cluster: unready, node: m1, severity: critical}
            exp_annotations:
              summary: A control-plane node is not Ready.
              description: Control-plane node m1 is not Ready, and no planned reboot explains it.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeNotReady.md
      - {eval_time: 40m, alertname: OutriggerControlPlaneNodeNotReady}
      - {eval_time: 5m, alertname: OutriggerPacemakerNodeOffline}
      - eval_time: 30m
        alertname: OutriggerPacemakerNodeOffline
        exp_alerts:
          - exp_labels: {cluster: offline, node: m1, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: Node m1 is offline. Pacemaker shows no fencing of it. A two-node cluster cannot survive another failure until the node is back.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
      - {eval_time: 40m, alertname: OutriggerPacemakerNodeOffline}
      - {eval_time: 30m, alertname: OutriggerControlPlaneNodeCountMismatch}
      - eval_time: 35m
        alertname: OutriggerControlPlaneNodeCountMismatch
        exp_alerts:
          - exp_labels: {cluster: small, severity: warning}
            exp_annotations:
              summary: The control plane has the wrong number of nodes.
              description: The number of control-plane nodes has not matched the cluster's topology for 30 minutes.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeCountMismatch.md
          - exp_labels: {cluster: extra, severity: warning}
            exp_annotations:
              summary: The control plane has the wrong number of nodes.
              description: The number of control-plane nodes has not matched the cluster's topology for 30 minutes.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerControlPlaneNodeCountMismatch.md
      - {eval_time: 40m, alertname: OutriggerControlPlaneNodeCountMismatch}
