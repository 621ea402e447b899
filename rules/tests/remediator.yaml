rule_files: [../*.yaml]
evaluation_interval: 2m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts]
tests:
  - name: the remediator in trouble
    interval: 2m
    input_series:
      - {series: 'outrigger_remediator_decisions_total{cluster="errors", instance="a", action="cordon", result="failed", reason="APIError"}', values: 0+1x10 10x26}
      - {series: 'outrigger_remediator_ledger_success{cluster="ledger", instance="a"}', values: 1 0x9 1x26}
      - {series: 'outrigger_remediator_decisions_total{cluster="job", instance="a", action="job", result="failed", reason="JobFailed"}', values: 0 1x36}
      # A short outage of the API server, and a refusal.
      - {series: 'outrigger_remediator_decisions_total{cluster="blip", instance="a", action="cordon", result="failed", reason="APIError"}', values: 0 9x36}
      - {series: 'outrigger_remediator_decisions_total{cluster="blip", instance="a", action="cordon", result="refused", reason="RebootWon"}', values: 0 1x36}
      - {series: 'outrigger_remediator_ledger_success{cluster="blip", instance="a"}', values: 1 0x1 1x34}
    promql_expr_test:
      - {eval_time: 0m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 16m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerRemediationFailed", cluster="job", action="job", reason="JobFailed"}', value: 1}
      - eval_time: 18m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerRemediationFailed", cluster="job", action="job", reason="JobFailed"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorFailing", cluster="errors", action="cordon"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorLedgerUnusable", cluster="ledger"}', value: 1}
      - eval_time: 60m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerRemediationFailed", cluster="job", action="job", reason="JobFailed"}', value: 1}
      - {eval_time: 74m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 0m, alertname: OutriggerRemediationFailed}
      - eval_time: 16m
        alertname: OutriggerRemediationFailed
        exp_alerts:
          - exp_labels: {cluster: job, action: job, reason: JobFailed, severity: warning}
            exp_annotations:
              summary: A repair failed.
              description: Action job ended in JobFailed. The fault that it was to repair may remain.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationFailed.md
      - {eval_time: 74m, alertname: OutriggerRemediationFailed}
      - {eval_time: 16m, alertname: OutriggerRemediatorFailing}
      - eval_time: 18m
        alertname: OutriggerRemediatorFailing
        exp_alerts:
          - exp_labels: {cluster: errors, action: cordon, severity: warning}
            exp_annotations:
              summary: The remediator keeps getting errors from the API server.
              description: Action cordon has been failing for 15 minutes.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorFailing.md
      - {eval_time: 60m, alertname: OutriggerRemediatorFailing}
      - {eval_time: 16m, alertname: OutriggerRemediatorLedgerUnusable}
      - eval_time: 18m
        alertname: OutriggerRemediatorLedgerUnusable
        exp_alerts:
          - exp_labels: {cluster: ledger, severity: warning}
            exp_annotations:
              summary: The remediator cannot use its ledger.
              description: The ConfigMap outrigger-ledger cannot be read or understood, so the remediator starts no repair.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorLedgerUnusable.md
      - {eval_time: 60m, alertname: OutriggerRemediatorLedgerUnusable}
