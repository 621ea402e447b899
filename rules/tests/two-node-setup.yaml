rule_files: [../*.yaml]
evaluation_interval: 5m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: setup is needed once both nodes are Ready
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="new", instance="a", collector="setup"}', values: 1x4}
      - {series: 'outrigger_control_plane_topology_info{cluster="new", instance="a", topology="DualReplica"}', values: 1x4}
      - {series: 'outrigger_nodes_ready{cluster="new", instance="a", role="control-plane"}', values: 1x1 2x2}
      - {series: 'outrigger_two_node_setup_state{cluster="new", instance="a", state="not_started"}', values: 1x3 0}
      - {series: 'outrigger_two_node_setup_state{cluster="new", instance="a", state="done"}', values: 0x3 1}
      - {series: 'outrigger_collector_success{cluster="new", instance="m0", collector="pacemaker"}', values: 0x4}
      - {series: 'outrigger_collector_failure{cluster="new", instance="m0", collector="pacemaker", reason="not_running"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="new", instance="m1", collector="pacemaker"}', values: 0x4}
      - {series: 'outrigger_collector_failure{cluster="new", instance="m1", collector="pacemaker", reason="not_installed"}', values: 1x4}
      - {series: 'outrigger_collector_success{cluster="replaced", instance="a", collector="setup"}', values: 1x4}
      - {series: 'outrigger_control_plane_topology_info{cluster="replaced", instance="a", topology="DualReplica"}', values: 1x4}
      - {series: 'outrigger_nodes_ready{cluster="replaced", instance="a", role="control-plane"}', values: 2x4}
      - {series: 'outrigger_two_node_setup_state{cluster="replaced", instance="a", state="node_replaced"}', values: 0x1 1x1 0}
      - {series: 'outrigger_pacemaker_members{cluster="replaced", instance="a"}', values: 2x4}
      # Set up by other means; Pacemaker then misses some readings.
      - {series: 'outrigger_collector_success{cluster="existing", instance="a", collector="setup"}', values: 1x4}
      - {series: 'outrigger_control_plane_topology_info{cluster="existing", instance="a", topology="DualReplica"}', values: 1x4}
      - {series: 'outrigger_nodes_ready{cluster="existing", instance="a", role="control-plane"}', values: 2x4}
      - {series: 'outrigger_two_node_setup_state{cluster="existing", instance="a", state="not_started"}', values: 1x4}
      - {series: 'outrigger_pacemaker_members{cluster="existing", instance="a"}', values: 2 stale}
      - {series: 'outrigger_collector_success{cluster="operator", instance="a", collector="setup"}', values: 1x4}
      - {series: 'outrigger_control_plane_topology_info{cluster="operator", instance="a", topology="DualReplica"}', values: 1x4}
      - {series: 'outrigger_nodes_ready{cluster="operator", instance="a", role="control-plane"}', values: 2x4}
      - {series: 'outrigger_two_node_setup_state{cluster="operator", instance="a", state="operator_managed"}', values: 1x4}
    promql_expr_test:
      - {eval_time: 10m, expr: &setup 'group without (alertstate, severity) (ALERTS{alertstate="firing", alertname=~"OutriggerTwoNode.+"})', exp_samples: []}
      - eval_time: 15m
        expr: *setup
        exp_samples:
          - {labels: '{alertname="OutriggerTwoNodeSetupNeeded", cluster="new", state="not_started"}', value: 1}
          - {labels: '{alertname="OutriggerTwoNodeSetupNeeded", cluster="replaced", state="node_replaced"}', value: 1}
      - {eval_time: 20m, expr: *setup, exp_samples: []}
    alert_rule_test:
      - {eval_time: 10m, alertname: OutriggerTwoNodeSetupNeeded}
      - eval_time: 15m
        alertname: OutriggerTwoNodeSetupNeeded
        exp_alerts:
          - exp_labels: {cluster: new, state: not_started, severity: info}
            exp_annotations:
              summary: Two control-plane nodes are Ready and not yet set up.
              description: Two-node setup is not done for the current pair of nodes. The remediator's two-node-setup action takes this alert.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupNeeded.md
          - exp_labels: {cluster: replaced, state: node_replaced, severity: info}
            exp_annotations:
              summary: Two control-plane nodes are Ready and not yet set up.
              description: Two-node setup is not done for the current pair of nodes. The remediator's two-node-setup action takes this alert.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupNeeded.md
      - {eval_time: 20m, alertname: OutriggerTwoNodeSetupNeeded}

  - name: a Pacemaker that cannot be read starts no setup
    interval: 5m
    input_series:
      # The right is granted at 40m, and shows a working cluster.
      - {series: 'outrigger_collector_success{cluster="forbidden", instance="a", collector="setup"}', values: 1x9}
      - {series: 'outrigger_control_plane_topology_info{cluster="forbidden", instance="a", topology="DualReplica"}', values: 1x9}
      - {series: 'outrigger_nodes_ready{cluster="forbidden", instance="a", role="control-plane"}', values: 2x9}
      - {series: 'outrigger_two_node_setup_state{cluster="forbidden", instance="a", state="not_started"}', values: 1x9}
      - {series: 'outrigger_remediator_action_enabled{cluster="forbidden", instance="r", action="two-node-setup"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="forbidden", instance="m0", collector="pacemaker"}', values: 0x7 1x1}
      - {series: 'outrigger_collector_failure{cluster="forbidden", instance="m0", collector="pacemaker", reason="no_permission"}', values: 1x7 stale}
      - {series: 'outrigger_pacemaker_members{cluster="forbidden", instance="m0"}', values: _x8 2x1}
      - {series: 'outrigger_collector_success{cluster="unwatched", instance="a", collector="setup"}', values: 1x9}
      - {series: 'outrigger_control_plane_topology_info{cluster="unwatched", instance="a", topology="DualReplica"}', values: 1x9}
      - {series: 'outrigger_nodes_ready{cluster="unwatched", instance="a", role="control-plane"}', values: 2x9}
      - {series: 'outrigger_two_node_setup_state{cluster="unwatched", instance="a", state="not_started"}', values: 1x9}
      - {series: 'outrigger_remediator_action_enabled{cluster="unwatched", instance="r", action="two-node-setup"}', values: 1x7 0x1}
      - {series: 'outrigger_collector_success{cluster="one-exporter", instance="a", collector="setup"}', values: 1x9}
      - {series: 'outrigger_control_plane_topology_info{cluster="one-exporter", instance="a", topology="DualReplica"}', values: 1x9}
      - {series: 'outrigger_nodes_ready{cluster="one-exporter", instance="a", role="control-plane"}', values: 2x9}
      - {series: 'outrigger_two_node_setup_state{cluster="one-exporter", instance="a", state="not_started"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="one-exporter", instance="m0", collector="pacemaker"}', values: 0x9}
      - {series: 'outrigger_collector_failure{cluster="one-exporter", instance="m0", collector="pacemaker", reason="not_running"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="slow-peer", instance="a", collector="setup"}', values: 1x9}
      - {series: 'outrigger_control_plane_topology_info{cluster="slow-peer", instance="a", topology="DualReplica"}', values: 1x9}
      - {series: 'outrigger_nodes_ready{cluster="slow-peer", instance="a", role="control-plane"}', values: 2x9}
      - {series: 'outrigger_two_node_setup_state{cluster="slow-peer", instance="a", state="not_started"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="slow-peer", instance="m0", collector="pacemaker"}', values: 0x9}
      - {series: 'outrigger_collector_failure{cluster="slow-peer", instance="m0", collector="pacemaker", reason="not_running"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="slow-peer", instance="m1", collector="pacemaker"}', values: 0x9}
      - {series: 'outrigger_collector_failure{cluster="slow-peer", instance="m1", collector="pacemaker", reason="timeout"}', values: 1x9}
      # Two exporters share a node.
      - {series: 'outrigger_collector_success{cluster="third", instance="a", collector="setup"}', values: 1x9}
      - {series: 'outrigger_control_plane_topology_info{cluster="third", instance="a", topology="DualReplica"}', values: 1x9}
      - {series: 'outrigger_nodes_ready{cluster="third", instance="a", role="control-plane"}', values: 2x9}
      - {series: 'outrigger_two_node_setup_state{cluster="third", instance="a", state="not_started"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="third", instance="m0", collector="pacemaker"}', values: 0x9}
      - {series: 'outrigger_collector_failure{cluster="third", instance="m0", collector="pacemaker", reason="not_running"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="third", instance="m0-host", collector="pacemaker"}', values: 0x9}
      - {series: 'outrigger_collector_failure{cluster="third", instance="m0-host", collector="pacemaker", reason="not_running"}', values: 1x9}
      - {series: 'outrigger_collector_success{cluster="third", instance="m1", collector="pacemaker"}', values: 0x9}
      - {series: 'outrigger_collector_failure{cluster="third", instance="m1", collector="pacemaker", reason="timeout"}', values: 1x9}
      # Pacemaker is stopped on both nodes, and the exporters restart.
      - {series: 'outrigger_collector_success{cluster="stopped", instance="a", collector="setup"}', values: 1x9}
      - {series: 'outrigger_control_plane_topology_info{cluster="stopped", instance="a", topology="DualReplica"}', values: 1x9}
      - {series: 'outrigger_nodes_ready{cluster="stopped", instance="a", role="control-plane"}', values: 2x9}
      - {series: 'outrigger_two_node_setup_state{cluster="stopped", instance="a", state="not_started"}', values: 1x9}
      - {series: 'outrigger_remediator_action_enabled{cluster="stopped", instance="r", action="two-node-setup"}', values: 0x9}
      - {series: 'outrigger_collector_success{cluster="stopped", instance="m0", collector="pacemaker"}', values: 1 0x8}
      - {series: 'outrigger_collector_failure{cluster="stopped", instance="m0", collector="pacemaker", reason="not_running"}', values: _ 1x8}
      - {series: 'outrigger_collector_success{cluster="stopped", instance="m1", collector="pacemaker"}', values: 0x9}
      - {series: 'outrigger_collector_failure{cluster="stopped", instance="m1", collector="pacemaker", reason="not_running"}', values: 1x9}
      - {series: 'outrigger_collector_last_success_timestamp_seconds{cluster="stopped", instance="m0", collector="pacemaker"}', values: 0 stale}
    promql_expr_test:
      - {eval_time: 5m, expr: *setup, exp_samples: []}
      - eval_time: 35m
        expr: *setup
        exp_samples:
          - {labels: '{alertname="OutriggerTwoNodeSetupUndecided", cluster="forbidden"}', value: 1}
          - {labels: '{alertname="OutriggerTwoNodeSetupUndecided", cluster="unwatched"}', value: 1}
      - {eval_time: 45m, expr: *setup, exp_samples: []}
    alert_rule_test:
      - {eval_time: 25m, alertname: OutriggerTwoNodeSetupUndecided}
      - eval_time: 30m
        alertname: OutriggerTwoNodeSetupUndecided
        exp_alerts:
          - exp_labels: {cluster: forbidden, severity: warning}
            exp_annotations: &undecided
              summary: Setup cannot tell whether the nodes are a cluster already.
              description: The remediator has no record of a setup, and the exporters cannot tell whether a Pacemaker cluster exists. Setup does not start.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupUndecided.md
          - {exp_labels: {cluster: unwatched, severity: warning}, exp_annotations: *undecided}
      - {eval_time: 40m, alertname: OutriggerTwoNodeSetupUndecided}

  - name: setup stops from 5m to 40m
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="approval", instance="a", collector="setup"}', values: 1x8}
      - {series: 'outrigger_two_node_setup_state{cluster="approval", instance="a", state="awaiting_approval"}', values: 0 1x6 0}
      # A failed Job of the earlier pair does not count.
      - {series: 'outrigger_collector_success{cluster="refused", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_control_plane_node_ready{cluster="refused", instance="a", node="m0"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="refused", instance="a", collector="setup"}', values: 1x8}
      - {series: 'outrigger_two_node_setup_state{cluster="refused", instance="a", state="pair_refused"}', values: 0 1x6 0}
      - {series: 'outrigger_two_node_setup_jobs{cluster="refused", instance="a", phase="auth", state="failed"}', values: 1x8}
      # Only two of the three are Ready.
      - {series: 'outrigger_collector_success{cluster="three", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="three", instance="a", collector="setup"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="three", instance="a", collector="pacemaker"}', values: 1x8}
      - {series: 'outrigger_pacemaker_problems{cluster="three", instance="a"}', values: 0x8}
      - {series: 'outrigger_control_plane_topology_info{cluster="three", instance="a", topology="DualReplica"}', values: 1x8}
      - {series: 'outrigger_control_plane_nodes_expected{cluster="three", instance="a"}', values: 2x8}
      - {series: 'outrigger_nodes{cluster="three", instance="a", role="control-plane"}', values: 2 3x6 2}
      - {series: 'outrigger_nodes_ready{cluster="three", instance="a", role="control-plane"}', values: 2x8}
      - {series: 'outrigger_two_node_setup_state{cluster="three", instance="a", state="too_many_nodes"}', values: 0 1x6 0}
      - {series: 'outrigger_collector_success{cluster="failed", instance="a", collector="setup"}', values: 1x8}
      - {series: 'outrigger_two_node_setup_state{cluster="failed", instance="a", state="failed"}', values: 0 1x6 0}
      - {series: 'outrigger_two_node_setup_jobs{cluster="failed", instance="a", phase="setup", state="failed"}', values: _ 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="operator", instance="a", collector="setup"}', values: 1x8}
      - {series: 'outrigger_two_node_setup_state{cluster="operator", instance="a", state="operator_managed"}', values: 1x8}
      - {series: 'outrigger_two_node_setup_jobs{cluster="operator", instance="a", phase="fencing", state="failed"}', values: _ 1x6 stale}
      # A failed Job could be hidden, so Degraded is Unknown.
      - {series: 'outrigger_collector_success{cluster="unreadable", instance="a", collector="nodes"}', values: 1x8}
      - {series: 'outrigger_collector_success{cluster="unreadable", instance="a", collector="setup"}', values: 1 0 1x6}
    promql_expr_test:
      - {eval_time: 5m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 5m
        expr: max by (cluster, reason) (outrigger:condition{name="control-plane", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="refused", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="three", reason="NodeCountMismatch"}', value: 1}
          - {labels: '{cluster="failed", reason="SetupFailed"}', value: 1}
          - {labels: '{cluster="operator", reason="SetupFailed"}', value: 1}
      - eval_time: 35m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerTwoNodeSetupApprovalNeeded", cluster="approval"}', value: 1}
          - {labels: '{alertname="OutriggerTwoNodeSetupPairRefused", cluster="refused"}', value: 1}
          - {labels: '{alertname="OutriggerTwoNodeSetupTooManyNodes", cluster="three"}', value: 1}
          - {labels: '{alertname="OutriggerTwoNodeSetupFailed", cluster="failed", phase="setup"}', value: 1}
          - {labels: '{alertname="OutriggerTwoNodeSetupFailed", cluster="operator", phase="fencing"}', value: 1}
      - {eval_time: 40m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 5m, alertname: OutriggerTwoNodeSetupApprovalNeeded}
      - eval_time: 35m
        alertname: OutriggerTwoNodeSetupApprovalNeeded
        exp_alerts:
          - exp_labels: {cluster: approval, severity: warning}
            exp_annotations:
              summary: Setup of a replaced node waits for approval.
              description: The next step removes the old node from Pacemaker and etcd. It runs only once an admin approves it.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupApprovalNeeded.md
      - {eval_time: 40m, alertname: OutriggerTwoNodeSetupApprovalNeeded}
      - {eval_time: 5m, alertname: OutriggerTwoNodeSetupPairRefused}
      - eval_time: 35m
        alertname: OutriggerTwoNodeSetupPairRefused
        exp_alerts:
          - exp_labels: {cluster: refused, severity: warning}
            exp_annotations:
              summary: Setup refuses the current pair of nodes.
              description: The control plane changed to a different pair without first going down to one original node, so setup could lose etcd's data.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupPairRefused.md
      - {eval_time: 40m, alertname: OutriggerTwoNodeSetupPairRefused}
      - {eval_time: 5m, alertname: OutriggerTwoNodeSetupTooManyNodes}
      - eval_time: 35m
        alertname: OutriggerTwoNodeSetupTooManyNodes
        exp_alerts:
          - exp_labels: {cluster: three, severity: warning}
            exp_annotations:
              summary: A two-node cluster has more than two control-plane nodes.
              description: Setup starts nothing while there are more than two control-plane nodes.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupTooManyNodes.md
      - {eval_time: 40m, alertname: OutriggerTwoNodeSetupTooManyNodes}
      - {eval_time: 5m, alertname: OutriggerTwoNodeSetupFailed}
      - eval_time: 35m
        alertname: OutriggerTwoNodeSetupFailed
        exp_alerts:
          - exp_labels: {cluster: failed, phase: setup, severity: warning}
            exp_annotations:
              summary: A two-node setup Job failed.
              description: A Job of phase setup failed. Setup is not complete until a retry succeeds.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupFailed.md
          - exp_labels: {cluster: operator, phase: fencing, severity: warning}
            exp_annotations:
              summary: A two-node setup Job failed.
              description: A Job of phase fencing failed. Setup is not complete until a retry succeeds.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerTwoNodeSetupFailed.md
      - {eval_time: 40m, alertname: OutriggerTwoNodeSetupFailed}
