rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: pods share a node from 1m; at 4m they are spread, or a node goes away until 6m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="spread", instance="a", collector="workloads"}', values: 1x7}
      - {series: 'outrigger_workload_forecast_workloads{cluster="spread", instance="a", event="loss", outcome="stops"}', values: 0x7}
      - {series: 'outrigger_collector_success{cluster="spare-away", instance="a", collector="workloads"}', values: 1x7}
      - {series: 'outrigger_workload_forecast_workloads{cluster="spare-away", instance="a", event="loss", outcome="stops"}', values: 0x7}
      - {series: 'outrigger_collector_success{cluster="own-away", instance="a", collector="workloads"}', values: 1x7}
      - {series: 'outrigger_workload_forecast_workloads{cluster="own-away", instance="a", event="loss", outcome="stops"}', values: 0x7}
      - {series: 'outrigger_collector_success{cluster="no-room", instance="a", collector="workloads"}', values: 1x7}
      - {series: 'outrigger_workload_forecast_workloads{cluster="no-room", instance="a", event="loss", outcome="stops"}', values: 0x7}
      # A third node that stays cordoned must not keep the alert.
      - {series: 'outrigger_workload_forecast_node_away{cluster="spread", instance="a", node="w2"}', values: 1x7}
      - {series: 'outrigger_workload_duplicate_movable{cluster="spread", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_workload_duplicate_pods{cluster="spread", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_workload_duplicate_movable{cluster="spare-away", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x2 0x1 stale}
      - {series: 'outrigger_workload_duplicate_pods{cluster="spare-away", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x4 stale}
      - {series: 'outrigger_workload_duplicate_movable{cluster="own-away", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_workload_duplicate_pods{cluster="own-away", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_workload_duplicate_movable{cluster="no-room", instance="a", workload="shop/Deployment/web", node="w0"}', values: 0x7}
      - {series: 'outrigger_workload_duplicate_pods{cluster="no-room", instance="a", workload="shop/Deployment/web", node="w0"}', values: 1x7}
      - {series: 'outrigger_workload_forecast_node_away{cluster="spare-away", instance="a", node="w1"}', values: _x4 1x1 stale}
      - {series: 'outrigger_workload_forecast_node_away{cluster="own-away", instance="a", node="w0"}', values: _x4 1x1 stale}
    promql_expr_test:
      - {eval_time: 3m, expr: 'outrigger:fault', exp_samples: []}
    alert_rule_test:
      - {eval_time: 2m, alertname: OutriggerWorkloadPodsColocated}
      - eval_time: 3m
        alertname: OutriggerWorkloadPodsColocated
        exp_alerts:
          - exp_labels: {cluster: spread, workload: shop/Deployment/web, node: w0, severity: warning}
            exp_annotations: &words
              summary: A workload's pods share a node.
              description: Several pods of shop/Deployment/web run on w0, though it asks to be spread and another node could take one.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadPodsColocated.md
          - exp_labels: {cluster: spare-away, workload: shop/Deployment/web, node: w0, severity: warning}
            exp_annotations: *words
          - exp_labels: {cluster: own-away, workload: shop/Deployment/web, node: w0, severity: warning}
            exp_annotations: *words
      - eval_time: 5m
        alertname: OutriggerWorkloadPodsColocated
        exp_alerts:
          - exp_labels: {cluster: spare-away, workload: shop/Deployment/web, node: w0, severity: warning}
            exp_annotations: *words
          - exp_labels: {cluster: own-away, workload: shop/Deployment/web, node: w0, severity: warning}
            exp_annotations: *words
      - {eval_time: 6m, alertname: OutriggerWorkloadPodsColocated}
