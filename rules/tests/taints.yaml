rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: which forecast of a loss holds
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="taints", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_workloads{cluster="taints", instance="a", event="drain", outcome="returns"}', values: 0x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="taints", instance="a", event="loss"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="taints", instance="a", event="drain"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="taints", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="taints", instance="a", event="fenced_loss", outcome="stops", node="n1"}', values: 0x10}
      - {series: 'outrigger_collector_success{cluster="taints", instance="p", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="taints", instance="p"}', values: 0x10}
      - {series: 'outrigger_pacemaker_config_success{cluster="taints", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_quorate{cluster="taints", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="taints", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="taints", instance="p"}', values: 1x10}
      - {series: 'outrigger_collector_success{cluster="no-agent", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_workloads{cluster="no-agent", instance="a", event="drain", outcome="returns"}', values: 0x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="no-agent", instance="a", event="loss"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="no-agent", instance="a", event="drain"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="no-agent", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="no-agent", instance="a", event="fenced_loss", outcome="stops", node="n1"}', values: 0x10}
      - {series: 'outrigger_collector_success{cluster="no-agent", instance="p", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="no-agent", instance="p"}', values: 0x10}
      - {series: 'outrigger_pacemaker_config_success{cluster="no-agent", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_quorate{cluster="no-agent", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="no-agent", instance="p"}', values: 1x10}
      - {series: 'outrigger_collector_success{cluster="no-fencing", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_workloads{cluster="no-fencing", instance="a", event="drain", outcome="returns"}', values: 0x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="no-fencing", instance="a", event="loss"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="no-fencing", instance="a", event="drain"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="no-fencing", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="no-fencing", instance="a", event="fenced_loss", outcome="stops", node="n1"}', values: 0x10}
      - {series: 'outrigger_collector_success{cluster="no-fencing", instance="p", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="no-fencing", instance="p"}', values: 0x10}
      - {series: 'outrigger_pacemaker_config_success{cluster="no-fencing", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_quorate{cluster="no-fencing", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="no-fencing", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="no-fencing", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="no-fencing", instance="p", problem="no_device", node="n1"}', values: 1x10}
      - {series: 'outrigger_collector_success{cluster="local-disk", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_workloads{cluster="local-disk", instance="a", event="drain", outcome="returns"}', values: 0x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="local-disk", instance="a", event="loss"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="local-disk", instance="a", event="drain"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="local-disk", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="local-disk", instance="a", event="fenced_loss", outcome="stops", node="n1"}', values: 0x10}
      - {series: 'outrigger_collector_success{cluster="local-disk", instance="p", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="local-disk", instance="p"}', values: 0x10}
      - {series: 'outrigger_pacemaker_config_success{cluster="local-disk", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_quorate{cluster="local-disk", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="local-disk", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="local-disk", instance="p"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="local-disk", instance="a", event="fenced_loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_collector_success{cluster="worker", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_workloads{cluster="worker", instance="a", event="drain", outcome="returns"}', values: 0x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="worker", instance="a", event="loss"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="worker", instance="a", event="drain"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="worker", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="worker", instance="a", event="fenced_loss", outcome="stops", node="n1"}', values: 0x10}
      - {series: 'outrigger_collector_success{cluster="worker", instance="p", collector="pacemaker"}', values: 1x10}
      - {series: 'outrigger_pacemaker_problems{cluster="worker", instance="p"}', values: 0x10}
      - {series: 'outrigger_pacemaker_config_success{cluster="worker", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_quorate{cluster="worker", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="worker", instance="p"}', values: 1x10}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="worker", instance="p"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="worker", instance="a", event="loss", outcome="stops", node="w1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_collector_success{cluster="lost-sight", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_workloads{cluster="lost-sight", instance="a", event="drain", outcome="returns"}', values: 0x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="lost-sight", instance="a", event="loss"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_nodes{cluster="lost-sight", instance="a", event="drain"}', values: 2x10}
      - {series: 'outrigger_workload_forecast_outcome{cluster="lost-sight", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x10}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="lost-sight", instance="a", event="fenced_loss", outcome="stops", node="n1"}', values: 0x10}
      - {series: 'outrigger_collector_success{cluster="lost-sight", instance="p", collector="pacemaker"}', values: 1x4 0x5}
      - {series: 'outrigger_pacemaker_problems{cluster="lost-sight", instance="p"}', values: 0x10}
      - {series: 'outrigger_pacemaker_config_success{cluster="lost-sight", instance="p"}', values: 1x4 0x5}
      - {series: 'outrigger_pacemaker_quorate{cluster="lost-sight", instance="p"}', values: 1x4 0x5}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="lost-sight", instance="p"}', values: 1x4 0x5}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="lost-sight", instance="p"}', values: 1x4 0x5}
    promql_expr_test:
      - eval_time: 10m
        expr: 'max by (cluster, reason) (outrigger:condition{name="workloads", condition="FailoverReady"})'
        exp_samples:
          - {labels: '{cluster="taints", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="no-agent", reason="WorkloadWouldStop"}', value: 0}
          - {labels: '{cluster="no-fencing", reason="WorkloadWouldStop"}', value: 0}
          - {labels: '{cluster="local-disk", reason="WorkloadWouldStop"}', value: 0}
          - {labels: '{cluster="worker", reason="WorkloadWouldStop"}', value: 0}
      - eval_time: 10m
        expr: 'group by (cluster, evidence) (outrigger:condition_evidence{name="workloads"} == 0)'
        exp_samples:
          - {labels: '{cluster="lost-sight", evidence="configuration"}', value: 1}
          - {labels: '{cluster="lost-sight", evidence="fencing"}', value: 1}

  - name: a node is off from 1h to 2h
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="untainted", instance="p", collector="pacemaker"}', values: 1x140}
      - {series: 'outrigger_pacemaker_problems{cluster="untainted", instance="p"}', values: 0x140}
      - {series: 'outrigger_pacemaker_config_success{cluster="untainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_quorate{cluster="untainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="untainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="untainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_collector_success{cluster="untainted", instance="a", collector="nodes"}', values: 1x140}
      - {series: 'outrigger_control_plane_node_ready{cluster="untainted", instance="a", node="m1.example.com"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_node_status{cluster="untainted", instance="p", node="m1", status="online"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="untainted", instance="p", target="m1", status="success"}', values: _x60 3590x80}
      - {series: 'outrigger_node_alias{cluster="untainted", instance="a", collector="nodes", node="m1.example.com", host="m1"}', values: 1x140}
      - {series: 'outrigger_collector_success{cluster="tainted", instance="p", collector="pacemaker"}', values: 1x140}
      - {series: 'outrigger_pacemaker_problems{cluster="tainted", instance="p"}', values: 0x140}
      - {series: 'outrigger_pacemaker_config_success{cluster="tainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_quorate{cluster="tainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="tainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="tainted", instance="p"}', values: 1x140}
      - {series: 'outrigger_collector_success{cluster="tainted", instance="a", collector="nodes"}', values: 1x140}
      - {series: 'outrigger_control_plane_node_ready{cluster="tainted", instance="a", node="m1"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_node_status{cluster="tainted", instance="p", node="m1", status="online"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="tainted", instance="p", target="m1", status="success"}', values: _x60 3590x80}
      - {series: 'outrigger_node_out_of_service{cluster="tainted", instance="a", node="m1", ready="false"}', values: _x65 1x54 stale}
      - {series: 'outrigger_node_out_of_service{cluster="tainted", instance="a", node="m1", ready="true"}', values: _x120 1x4 stale}
      - {series: 'outrigger_collector_success{cluster="no-agent", instance="p", collector="pacemaker"}', values: 1x140}
      - {series: 'outrigger_pacemaker_problems{cluster="no-agent", instance="p"}', values: 0x140}
      - {series: 'outrigger_pacemaker_config_success{cluster="no-agent", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_quorate{cluster="no-agent", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="no-agent", instance="p"}', values: 1x140}
      - {series: 'outrigger_collector_success{cluster="no-agent", instance="a", collector="nodes"}', values: 1x140}
      - {series: 'outrigger_control_plane_node_ready{cluster="no-agent", instance="a", node="m1"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_node_status{cluster="no-agent", instance="p", node="m1", status="online"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="no-agent", instance="p", target="m1", status="success"}', values: _x60 3590x80}
      # Its fencing was an hour before it was shut down.
      - {series: 'outrigger_collector_success{cluster="stopped", instance="p", collector="pacemaker"}', values: 1x140}
      - {series: 'outrigger_pacemaker_problems{cluster="stopped", instance="p"}', values: 0x140}
      - {series: 'outrigger_pacemaker_config_success{cluster="stopped", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_quorate{cluster="stopped", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_fencing_proven{cluster="stopped", instance="p"}', values: 1x140}
      - {series: 'outrigger_pacemaker_taints_fenced_nodes{cluster="stopped", instance="p"}', values: 1x140}
      - {series: 'outrigger_collector_success{cluster="stopped", instance="a", collector="nodes"}', values: 1x140}
      - {series: 'outrigger_control_plane_node_ready{cluster="stopped", instance="a", node="m1"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_node_status{cluster="stopped", instance="p", node="m1", status="online"}', values: 1x59 0x59 1x20}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="stopped", instance="p", target="m1", status="success"}', values: 1x140}
      - {series: 'outrigger_collector_success{cluster="kept", instance="a", collector="nodes"}', values: 1x140}
      - {series: 'outrigger_node_out_of_service{cluster="kept", instance="a", node="w1", ready="true"}', values: 1x34 stale}
    alert_rule_test:
      - {eval_time: 1h, alertname: OutriggerFencedNodeNotTainted}
      - eval_time: 1h55m
        alertname: OutriggerFencedNodeNotTainted
        exp_alerts:
          - exp_labels: {cluster: untainted, node: m1.example.com, severity: warning}
            exp_annotations:
              summary: A fenced node has not been given the out-of-service taint.
              description: Pacemaker fenced m1.example.com, and its alert agent has not tainted it. Its StatefulSet pods and attached volumes cannot move.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerFencedNodeNotTainted.md
      - {eval_time: 2h, alertname: OutriggerFencedNodeNotTainted}
      - {eval_time: 10m, alertname: OutriggerReadyNodeStillTainted}
      - eval_time: 15m
        alertname: OutriggerReadyNodeStillTainted
        exp_alerts:
          - exp_labels: {cluster: kept, node: w1, severity: warning}
            exp_annotations:
              summary: A Ready node has the out-of-service taint.
              description: Node w1 is Ready, and has kept the out-of-service taint for 15 minutes. It takes no pod that does not tolerate it.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerReadyNodeStillTainted.md
      - {eval_time: 2h15m, alertname: OutriggerReadyNodeStillTainted}
