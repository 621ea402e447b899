rule_files: [../*.yaml]
evaluation_interval: 4m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a pool stays paused while behind, through a missed reading
    interval: 4m
    input_series:
      - {series: 'outrigger_collector_success{cluster="behind", instance="a", collector="pools"}', values: 1x24 0x4 1x65}
      - {series: 'outrigger_pools{cluster="behind", instance="a"}', values: 1x24 stale _x3 1x65}
      - {series: 'outrigger_pool_activity{cluster="behind", instance="a", pool="worker", activity="paused_behind"}', values: 1x24 stale _x4 1x64 0}
      - {series: 'outrigger_collector_success{cluster="current", instance="a", collector="pools"}', values: 1x95}
      - {series: 'outrigger_pools{cluster="current", instance="a"}', values: 1x95}
      - {series: 'outrigger_pool_paused{cluster="current", instance="a", pool="worker"}', values: 1x95}
      - {series: 'outrigger_pool_activity{cluster="current", instance="a", pool="worker", activity="paused_behind"}', values: 0x95}
    promql_expr_test:
      - {eval_time: 340m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 360m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPoolPausedWhileBehind", cluster="behind", pool="worker"}', value: 1}
      - {eval_time: 380m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 340m, alertname: OutriggerPoolPausedWhileBehind}
      - eval_time: 360m
        alertname: OutriggerPoolPausedWhileBehind
        exp_alerts:
          - exp_labels: {cluster: behind, pool: worker, severity: warning}
            exp_annotations:
              summary: A paused machine config pool is behind.
              description: Pool worker has been paused for 6 hours with an update waiting.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolPausedWhileBehind.md
      - {eval_time: 380m, alertname: OutriggerPoolPausedWhileBehind}
