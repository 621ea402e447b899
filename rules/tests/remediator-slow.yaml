rule_files: [../*.yaml]
evaluation_interval: 30m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a pause that is forgotten, and a remediator that is uninstalled
    interval: 30m
    input_series:
      - {series: 'outrigger_remediator_paused{cluster="forgotten", instance="a"}', values: 1x49 0}
      - {series: 'outrigger_remediator_paused{cluster="weekend", instance="a"}', values: 1x40 0x10}
      - {series: 'outrigger_remediator_action_enabled{cluster="uninstalled", instance="a", action="job"}', values: 1 stale}
    promql_expr_test:
      - eval_time: 23h30m
        expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})'
        exp_samples:
          - {labels: '{alertname="OutriggerRemediatorDown", cluster="uninstalled"}', value: 1}
      - {eval_time: 25h, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 23h30m, alertname: OutriggerRemediatorPaused}
      - eval_time: 24h
        alertname: OutriggerRemediatorPaused
        exp_alerts:
          - exp_labels: {cluster: forgotten, severity: warning}
            exp_annotations:
              summary: The remediator has been paused for a day.
              description: The ConfigMap outrigger-ledger has the annotation outrigger.local/paused, so the remediator starts no repair.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorPaused.md
      - {eval_time: 25h, alertname: OutriggerRemediatorPaused}
