# A hub runs fleet.yaml alone, over what the sites record.
rule_files: [../fleet.yaml]
evaluation_interval: 5m
group_eval_order: [outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-fleet.alerts]
tests:
  - name: a silent site is named for a day
    interval: 5m
    input_series:
      - {series: 'outrigger:collector_exporters{cluster="up", replica="r0", collector="nodes"}', values: 2x1}
      - {series: 'outrigger:collector_exporters{cluster="up", replica="r1", collector="nodes"}', values: 2x296}
      - {series: 'outrigger:collector_exporters{cluster="down", replica="r0", collector="nodes"}', values: 1x1}
      - {series: 'outrigger:single_node_updating{cluster="down", replica="r0", node="sno"}', values: 1 0}
      - {series: 'outrigger:collector_exporters{cluster="rebooting", replica="r0", collector="nodes"}', values: 1x1 _x7 1x287}
      - {series: 'outrigger:single_node_updating{cluster="rebooting", replica="r0", node="sno"}', values: 1x1 _x7 0x287}
    promql_expr_test:
      - {eval_time: 10m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 25m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerSiteSilent", cluster="down"}', value: 1}
      - eval_time: 40m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerSiteSilent", cluster="down"}', value: 1}
          - {labels: '{alertname="OutriggerSiteSilent", cluster="rebooting"}', value: 1}
      - eval_time: 1440m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerSiteSilent", cluster="down"}', value: 1}
      - {eval_time: 1480m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 10m, alertname: OutriggerSiteSilent}
      - eval_time: 25m
        alertname: OutriggerSiteSilent
        exp_alerts:
          - exp_labels: {cluster: down, severity: critical}
            exp_annotations:
              summary: A site has stopped reporting.
              description: Nothing has arrived from down for over 5 minutes. The site or its link is down, and its conditions are Unknown.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSiteSilent.md
      - {eval_time: 1480m, alertname: OutriggerSiteSilent}
