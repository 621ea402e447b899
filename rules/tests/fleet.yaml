# A hub runs fleet.yaml alone, over what the sites record.
rule_files: [../fleet.yaml]
evaluation_interval: 5m
group_eval_order: [outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-fleet.alerts]
tests:
  - name: a silent site is named until it reports again
    interval: 5m
    input_series:
      - {series: 'outrigger:collector_exporters{cluster="up", replica="r0", collector="nodes"}', values: 2x1}
      - {series: 'outrigger:collector_exporters{cluster="up", replica="r1", collector="nodes"}', values: 2x601}
      - {series: 'outrigger:collector_exporters{cluster="down", replica="r0", collector="nodes"}', values: 1x1 _x599 1}
      - {series: 'outrigger:single_node_updating{cluster="down", replica="r0", node="sno"}', values: 1 0}
      - {series: 'outrigger:collector_exporters{cluster="rebooting", replica="r0", collector="nodes"}', values: 1x1 _x7 1x592}
      - {series: 'outrigger:single_node_updating{cluster="rebooting", replica="r0", node="sno"}', values: 1x1 _x7 0x592}
    promql_expr_test:
      - {eval_time: 10m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 25m
        expr: *firing
        exp_samples: &down
          - {labels: '{alertname="OutriggerSiteSilent", cluster="down"}', value: 1}
      - eval_time: 40m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerSiteSilent", cluster="down"}', value: 1}
          - {labels: '{alertname="OutriggerSiteSilent", cluster="rebooting"}', value: 1}
      - {eval_time: 3000m, expr: *firing, exp_samples: *down}
      - eval_time: 3000m
        expr: &since 0 + outrigger:site_silent_since_timestamp_seconds < time()
        exp_samples: [{labels: '{cluster="down"}', value: 600}]
      - {eval_time: 3005m, expr: *since, exp_samples: []}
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
      - {eval_time: 3005m, alertname: OutriggerSiteSilent}

  - name: a site whose exporters never worked is kept, and one with no name is not
    interval: 5m
    input_series:
      - {series: 'outrigger:collector_exporters{cluster="dark", collector="pacemaker"}', values: 0x2}
      - {series: 'outrigger:collector_exporters{collector="pacemaker"}', values: 2x2}
    promql_expr_test:
      - eval_time: 10m
        expr: &expected group by (cluster) (outrigger:site_expected)
        exp_samples: [{labels: '{cluster="dark"}', value: 1}, {labels: '{}', value: 1}]
      - {eval_time: 2h, expr: *expected, exp_samples: [{labels: '{cluster="dark"}', value: 1}]}
      - {eval_time: 2h, expr: *since, exp_samples: [{labels: '{cluster="dark"}', value: 0}]}

  - name: a site that was silent when the hub was upgraded stays silent
    interval: 5m
    input_series:
      - {series: 'outrigger:collector_exporters:max1d{cluster="down", collector="pacemaker"}', values: 2 stale}
    promql_expr_test:
      - {eval_time: 3h, expr: *firing, exp_samples: *down}

  - name: sites are listed, and are retired at 30m with a last day that ends at 1h
    interval: 5m
    input_series:
      - {series: 'outrigger:site_listed{cluster="new"}', values: 1x11 stale}
      - {series: 'outrigger:collector_exporters{cluster="closed", collector="nodes"}', values: 1x1}
      - {series: 'outrigger:site_retirement_timestamp_seconds{cluster="closed"}', values: _x6 3600x30}
      - {series: 'outrigger:collector_exporters{cluster="closing", collector="nodes"}', values: 1x8}
      - {series: 'outrigger:site_retirement_timestamp_seconds{cluster="closing"}', values: _x6 3600x30}
      - {series: 'outrigger:collector_exporters{cluster="reopened", collector="nodes"}', values: 1x1 _x22 1}
      - {series: 'outrigger:site_retirement_timestamp_seconds{cluster="reopened"}', values: _x6 3600x30}
    promql_expr_test:
      - eval_time: 25m
        expr: &silent group by (cluster) (ALERTS{alertstate="firing"})
        exp_samples: [{labels: '{cluster="new"}', value: 1}, {labels: '{cluster="closed"}', value: 1}, {labels: '{cluster="reopened"}', value: 1}]
      - {eval_time: 30m, expr: *silent, exp_samples: [{labels: '{cluster="new"}', value: 1}]}
      - {eval_time: 30m, expr: *expected, exp_samples: [{labels: '{cluster="new"}', value: 1}, {labels: '{cluster="closing"}', value: 1}]}
      - {eval_time: 60m, expr: *expected, exp_samples: []}
      - {eval_time: 120m, expr: *expected, exp_samples: [{labels: '{cluster="reopened"}', value: 1}]}
      - {eval_time: 180m, expr: *silent, exp_samples: [{labels: '{cluster="reopened"}', value: 1}]}
