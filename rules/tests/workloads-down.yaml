rule_files: [../*.yaml]
evaluation_interval: 10s
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a node is lost at 10s; from 1m its pods are gone or nobody can see them, and at 1m30s they are Ready
    interval: 10s
    input_series:
      - {series: 'outrigger_collector_success{cluster="lost", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workloads{cluster="lost", instance="a"}', values: 3x10}
      - {series: 'outrigger_collector_success{cluster="blind", instance="a", collector="workloads"}', values: 1x5 0x2 1x1}
      - {series: 'outrigger_workloads{cluster="blind", instance="a"}', values: 3x5 stale _ _ 3x1}
      - {series: 'outrigger_collector_success{cluster="quick", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workloads{cluster="quick", instance="a"}', values: 3x10}
      - {series: 'outrigger_collector_success{cluster="own-fault", instance="a", collector="workloads"}', values: 1x10}
      - {series: 'outrigger_workloads{cluster="own-fault", instance="a"}', values: 3x10}
      - {series: 'outrigger_workload_down{cluster="lost", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x4 stale}
      - {series: 'outrigger_workload_down{cluster="lost", instance="a", workload="shop/StatefulSet/db", node="w0"}', values: _ 1x4 stale}
      - {series: 'outrigger_workload_down{cluster="lost", instance="a", workload="shop/StatefulSet/db"}', values: _x6 1x2 stale}
      - {series: 'outrigger_workload_down{cluster="blind", instance="a", workload="shop/StatefulSet/db", node="w0"}', values: _ 1x4 stale}
      - {series: 'outrigger_workload_down{cluster="quick", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ 1x2 stale}
      - {series: 'outrigger_workload_down{cluster="own-fault", instance="a", workload="shop/Deployment/web"}', values: 1x10}
    promql_expr_test:
      - eval_time: 1m20s
        expr: max by (cluster) (outrigger:workload_down_since_timestamp_seconds)
        exp_samples: [{labels: '{cluster="lost"}', value: 10}, {labels: '{cluster="blind"}', value: 10}]
    alert_rule_test:
      - {eval_time: 30s, alertname: OutriggerWorkloadDown}
      - eval_time: 40s
        alertname: OutriggerWorkloadDown
        exp_alerts:
          - exp_labels: {cluster: lost, node: w0, severity: critical}
            exp_annotations:
              summary: Workloads have stopped with their node.
              description: "Since node w0 was lost, these workloads have had no Ready pod: shop/Deployment/web, shop/StatefulSet/db."
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadDown.md
          - exp_labels: {cluster: blind, node: w0, severity: critical}
            exp_annotations:
              summary: Workloads have stopped with their node.
              description: "Since node w0 was lost, these workloads have had no Ready pod: shop/StatefulSet/db."
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadDown.md
      - eval_time: 1m20s
        alertname: OutriggerWorkloadDown
        exp_alerts:
          - exp_labels: {cluster: lost, node: w0, severity: critical}
            exp_annotations:
              summary: Workloads have stopped with their node.
              description: "Since node w0 was lost, these workloads have had no Ready pod: shop/StatefulSet/db."
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadDown.md
          - exp_labels: {cluster: blind, node: w0, severity: critical}
            exp_annotations:
              summary: Workloads have stopped with their node.
              description: "Since node w0 was lost, these workloads have had no Ready pod: shop/StatefulSet/db."
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadDown.md
      - {eval_time: 1m30s, alertname: OutriggerWorkloadDown}
