rule_files: [../*.yaml]
evaluation_interval: 5m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: the verdicts, and one ticket of each kind
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="busy", instance="a", collector="workloads"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_workloads{cluster="busy", instance="a", event="drain", outcome="returns"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="busy", instance="a", event="loss"}', values: 2x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="busy", instance="a", event="drain"}', values: 2x18}
      - {series: 'outrigger_collector_success{cluster="busy", instance="a", collector="operators"}', values: 1x18}
      - {series: 'outrigger_operators{cluster="busy", instance="a"}', values: 1x18}
      - {series: 'outrigger_cluster_versions{cluster="busy", instance="a"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_outcome{cluster="busy", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x16 stale}
      - {series: 'outrigger_workload_forecast_outcome{cluster="busy", instance="a", event="loss", outcome="stops", node="n2", workload="shop/StatefulSet/db"}', values: 1x16 stale}
      - {series: 'outrigger_workload_forecast_outcome{cluster="busy", instance="a", event="drain", outcome="blocks", node="n1", workload="shop/Deployment/web"}', values: 1x16 stale}
      - {series: 'outrigger_workload_forecast_outcome{cluster="busy", instance="a", event="loss", outcome="unjudged", node="n1", workload="lab/Pod/gpu"}', values: 1x16 stale}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="busy", instance="a", event="loss", outcome="stops", node="n1"}', values: 1x16 0x2}
      # The cap leaves what stops with n3 unnamed.
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="busy", instance="a", event="loss", outcome="stops", node="n3"}', values: 7x16 0x2}
      - {series: 'outrigger_collector_success{cluster="benign", instance="a", collector="workloads"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_workloads{cluster="benign", instance="a", event="drain", outcome="returns"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="benign", instance="a", event="loss"}', values: 2x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="benign", instance="a", event="drain"}', values: 2x18}
      - {series: 'outrigger_workload_forecast_outcome{cluster="benign", instance="a", event="loss", outcome="returns", node="n1", workload="shop/Deployment/web"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_outcome{cluster="benign", instance="a", event="loss", outcome="accepted", node="n1", workload="shop/Deployment/web"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_outcome{cluster="benign", instance="a", event="drain", outcome="waits", node="n1", workload="shop/Deployment/web"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_outcome{cluster="benign", instance="a", event="drain", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x18}
      - {series: 'outrigger_collector_success{cluster="odd-loss", instance="a", collector="workloads"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_workloads{cluster="odd-loss", instance="a", event="drain", outcome="returns"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="odd-loss", instance="a", event="loss"}', values: 2x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="odd-loss", instance="a", event="drain"}', values: 2x18}
      - {series: 'outrigger_workload_forecast_outcome{cluster="odd-loss", instance="a", event="loss", outcome="unjudged", node="n1", workload="shop/Deployment/web"}', values: 1x18}
      - {series: 'outrigger_collector_success{cluster="odd-drain", instance="a", collector="workloads"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_workloads{cluster="odd-drain", instance="a", event="drain", outcome="returns"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="odd-drain", instance="a", event="loss"}', values: 2x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="odd-drain", instance="a", event="drain"}', values: 2x18}
      - {series: 'outrigger_workload_forecast_node_workloads{cluster="odd-drain", instance="a", event="drain", outcome="unjudged", node="n1"}', values: 1x18}
      - {series: 'outrigger_collector_success{cluster="single", instance="a", collector="workloads"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_workloads{cluster="single", instance="a", event="drain", outcome="returns"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="single", instance="a", event="drain"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_exempt{cluster="single", instance="a", event="loss"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_exempt{cluster="single", instance="a", event="drain"}', values: 1x18}
      - {series: 'outrigger_collector_success{cluster="none-ready", instance="a", collector="workloads"}', values: 1x18}
      - {series: 'outrigger_workload_forecast_workloads{cluster="none-ready", instance="a", event="drain", outcome="returns"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="none-ready", instance="a", event="loss"}', values: 0x18}
      - {series: 'outrigger_workload_forecast_nodes{cluster="none-ready", instance="a", event="drain"}', values: 0x18}
    promql_expr_test:
      - eval_time: 5m
        expr: 'max by (cluster, reason) (outrigger:condition{name="workloads", condition="FailoverReady"})'
        exp_samples:
          - {labels: '{cluster="busy", reason="WorkloadWouldStop"}', value: 0}
          - {labels: '{cluster="benign", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="odd-drain", reason="AsExpected"}', value: 1}
      - eval_time: 5m
        expr: 'max by (cluster, reason) (outrigger:condition{name="workloads", condition="Upgradeable"})'
        exp_samples:
          - {labels: '{cluster="busy", reason="DrainWouldBlock"}', value: 0}
          - {labels: '{cluster="benign", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="odd-loss", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="single", reason="AsExpected"}', value: 1}
      - eval_time: 5m
        expr: 'group by (node, workload) (outrigger:fault{reason="WorkloadWouldStop"})'
        exp_samples:
          - {labels: '{node="n1", workload="shop/Deployment/web"}', value: 1}
          - {labels: '{node="n2", workload="shop/StatefulSet/db"}', value: 1}
          - {labels: '{node="n3"}', value: 1}
      - eval_time: 5m
        expr: 'group by (cluster, evidence) (outrigger:condition_evidence{name="workloads", condition="FailoverReady"} == 0)'
        exp_samples:
          - {labels: '{cluster="busy", evidence="workload_losses"}', value: 1}
          - {labels: '{cluster="odd-loss", evidence="workload_losses"}', value: 1}
          - {labels: '{cluster="none-ready", evidence="workload_losses"}', value: 1}
      - eval_time: 5m
        expr: 'group by (cluster) (outrigger:condition_exempt)'
        exp_samples:
          - {labels: '{cluster="single"}', value: 1}
      - eval_time: 80m
        expr: 'group by (cluster, alertname) (ALERTS{alertstate="firing"})'
        exp_samples:
          - {labels: '{cluster="busy", alertname="OutriggerWorkloadWouldStop"}', value: 1}
          - {labels: '{cluster="busy", alertname="OutriggerDrainWouldBlock"}', value: 1}
      - {eval_time: 85m, expr: 'group(outrigger:condition{cluster="busy", reason!="AsExpected"})', exp_samples: []}
    alert_rule_test:
      - {eval_time: 10m, alertname: OutriggerWorkloadWouldStop}
      - eval_time: 15m
        alertname: OutriggerWorkloadWouldStop
        exp_alerts:
          - exp_labels: {cluster: busy, severity: warning}
            exp_annotations:
              summary: A workload would not survive the loss of a node.
              description: If a node fails, at least one workload that serves now will have no Ready pod until a person acts. The Workloads board names each, with its cause.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadWouldStop.md
      - {eval_time: 85m, alertname: OutriggerWorkloadWouldStop}
      - {eval_time: 10m, alertname: OutriggerDrainWouldBlock}
      - eval_time: 15m
        alertname: OutriggerDrainWouldBlock
        exp_alerts:
          - exp_labels: {cluster: busy, severity: warning, openShiftUpdatePrecheck: "true"}
            exp_annotations:
              summary: The drain of a node would never end.
              description: At least one workload would refuse its eviction for good, so an upgrade would hang. The Workloads board names each, with its cause.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerDrainWouldBlock.md
      - {eval_time: 85m, alertname: OutriggerDrainWouldBlock}

  - name: nodes that come and go all day
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="churning", instance="a", collector="workloads"}', values: 1x80}
      - {series: 'outrigger_workload_forecast_workloads{cluster="churning", instance="a", event="drain", outcome="returns"}', values: 0x80}
      - {series: 'outrigger_workload_forecast_nodes{cluster="churning", instance="a", event="loss"}', values: 2x80}
      - {series: 'outrigger_workload_forecast_nodes{cluster="churning", instance="a", event="drain"}', values: 2x80}
      - {series: 'outrigger_workload_forecast_outcome{cluster="churning", instance="a", event="loss", outcome="stops", node="n1", workload="shop/Deployment/web"}', values: 1x80}
      - {series: 'outrigger_workload_forecast_node_away{cluster="churning", instance="a", node="spot-0"}', values: 1x7 stale _x15 1x7 stale _x15 1x7 stale _x15 1x7 stale _x15}
      - {series: 'outrigger_workload_forecast_node_away{cluster="churning", instance="a", node="spot-1"}', values: _x8 1x7 stale _x15 1x7 stale _x15 1x7 stale _x15}
      - {series: 'outrigger_workload_forecast_node_away{cluster="churning", instance="a", node="spot-2"}', values: _x16 1x7 stale _x15 1x7 stale _x15 1x7 stale _x15}
    promql_expr_test:
      - {eval_time: 6h, expr: 'group by (cluster, alertname) (ALERTS{alertstate="firing", alertname=~".+Would.+"})', exp_samples: []}
      - eval_time: 6h15m
        expr: 'group by (cluster, alertname) (ALERTS{alertstate="firing", alertname=~".+Would.+"})'
        exp_samples:
          - {labels: '{cluster="churning", alertname="OutriggerWorkloadWouldStop"}', value: 1}
