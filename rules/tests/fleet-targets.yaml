# A site's own Prometheus knows its targets, which a hub does not.
rule_files: [../fleet.yaml]
evaluation_interval: 4m
group_eval_order: [outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-fleet.alerts]
tests:
  - name: a silent site is forgotten only once it is no target
    interval: 4m
    input_series:
      - {series: 'outrigger:collector_exporters{cluster="down", collector="pacemaker"}', values: 2x1}
      - {series: 'up{cluster="down", job="outrigger-pacemaker", instance="a"}', values: 1x1 0x398 stale}
      - {series: 'outrigger:collector_exporters{cluster="retired", collector="pacemaker"}', values: 2x1}
      - {series: 'up{cluster="retired", job="node", instance="a"}', values: 0x401}
    promql_expr_test:
      - eval_time: 1600m
        expr: group by (cluster) (ALERTS{alertstate="firing"})
        exp_samples: [{labels: '{cluster="down"}', value: 1}]
      - {eval_time: 1604m, expr: ALERTS, exp_samples: []}
