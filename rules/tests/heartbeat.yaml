rule_files: [../fleet.yaml, ../optional/heartbeat.yaml]
evaluation_interval: 5m
group_eval_order: [outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-fleet.alerts, outrigger-heartbeat.alerts]
tests:
  - name: the heartbeat starts with the first report, and stops when the site is retired
    interval: 5m
    input_series:
      - {series: 'outrigger:collector_exporters{cluster="lost", collector="nodes"}', values: _ 1}
      - {series: 'outrigger:collector_exporters{cluster="lost", collector="pacemaker"}', values: _ 2}
      - {series: 'outrigger:site_retirement_timestamp_seconds{cluster="lost"}', values: _x296 86400x1}
      - {series: 'outrigger:collector_exporters{cluster="late", collector="nodes"}', values: _x297 1}
    alert_rule_test:
      - {eval_time: 0m, alertname: OutriggerHeartbeat}
      - eval_time: 5m
        alertname: OutriggerHeartbeat
        exp_alerts: &lost
          - exp_labels: {cluster: lost, severity: info}
            exp_annotations:
              summary: Outrigger's alerts are being delivered.
              description: This alert always fires. Send it to a service that pages when it stops, and to no person.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerHeartbeat.md
      - {eval_time: 1440m, alertname: OutriggerHeartbeat, exp_alerts: *lost}
      - {eval_time: 1480m, alertname: OutriggerHeartbeat}
    promql_expr_test:
      - eval_time: 1485m
        expr: group by (cluster) (ALERTS{alertname="OutriggerHeartbeat"})
        exp_samples: [{labels: '{cluster="late"}', value: 1}]
