rule_files: [../*.yaml]
evaluation_interval: 2m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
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
      - {eval_time: 0m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing", alertname!="OutriggerHeartbeat"})', exp_samples: []}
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
              description: The ConfigMap outrigger-ledger is full, or cannot be read or understood, so the remediator starts no repair.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorLedgerUnusable.md
      - {eval_time: 60m, alertname: OutriggerRemediatorLedgerUnusable}

  - name: a remediator that is dead, deaf or out of reach until 40m
    interval: 2m
    input_series:
      - {series: 'outrigger_remediator_action_enabled{cluster="dead", instance="a", action="job"}', values: 1 stale _x18 1x10}
      # It exits at start-up.
      - {series: 'up{cluster="crashing", instance="a", job="outrigger-remediator"}', values: 0x19 1x10}
      - {series: 'outrigger_remediator_action_enabled{cluster="crashing", instance="a", action="job"}', values: _x20 1x10}
      - {series: 'outrigger_collector_success{cluster="no-token", instance="e", collector="nodes"}', values: 1x30}
      - {series: 'outrigger_remediator_action_enabled{cluster="no-token", instance="a", action="job"}', values: 1x30}
      - {series: 'outrigger_collector_success{cluster="wrong-token", instance="e", collector="nodes"}', values: 1x30}
      - {series: 'outrigger_remediator_action_enabled{cluster="wrong-token", instance="a", action="job"}', values: 1x30}
      - {series: 'outrigger_collector_success{cluster="cut-off", instance="e", collector="nodes"}', values: 1x30}
      - {series: 'outrigger_remediator_action_enabled{cluster="cut-off", instance="a", action="job"}', values: 1x30}
      - {series: 'outrigger_collector_success{cluster="well", instance="e", collector="nodes"}', values: 1x30}
      - {series: 'outrigger_remediator_action_enabled{cluster="well", instance="a", action="job"}', values: 1x30}
      - {series: 'outrigger_collector_success{cluster="outage", instance="e", collector="nodes"}', values: 1x30}
      - {series: 'outrigger_remediator_action_enabled{cluster="outage", instance="a", action="job"}', values: 1x30}
      - {series: 'outrigger_remediator_token_success{cluster="no-token", instance="a"}', values: 1 0x18 1x10}
      - {series: 'outrigger_remediator_alerts_received_total{cluster="no-token", instance="a", alert="OutriggerHeartbeat"}', values: 0x19 1+1x10}
      - {series: 'outrigger_remediator_webhook_requests_total{cluster="wrong-token", instance="a", code="401"}', values: 0+1x19 19x10}
      - {series: 'outrigger_remediator_webhook_requests_total{cluster="wrong-token", instance="a", code="200"}', values: 0x19 1+1x10}
      - {series: 'outrigger_remediator_alerts_received_total{cluster="wrong-token", instance="a", alert="OutriggerHeartbeat"}', values: 0x19 1+1x10}
      - {series: 'outrigger_remediator_alerts_received_total{cluster="cut-off", instance="a", alert="OutriggerHeartbeat"}', values: 0x19 1+1x10}
      # One replica gets every alert, and a stranger knocks. Another replica is lost.
      - {series: 'outrigger_remediator_alerts_received_total{cluster="well", instance="a", alert="OutriggerHeartbeat"}', values: 0+1x30}
      - {series: 'outrigger_remediator_webhook_requests_total{cluster="well", instance="a", code="200"}', values: 0+1x30}
      - {series: 'outrigger_remediator_webhook_requests_total{cluster="well", instance="a", code="401"}', values: 0+1x30}
      - {series: 'outrigger_remediator_alerts_received_total{cluster="well", instance="b", alert="OutriggerHeartbeat"}', values: 0x30}
      - {series: 'outrigger_remediator_action_enabled{cluster="well", instance="c", action="job"}', values: 1 stale}
      # Each batch is taken in, and then fails.
      - {series: 'outrigger_remediator_alerts_received_total{cluster="outage", instance="a", alert="OutriggerHeartbeat"}', values: 0+1x30}
      - {series: 'outrigger_remediator_webhook_requests_total{cluster="outage", instance="a", code="503"}', values: 0+1x30}
      - {series: 'outrigger_collector_success{cluster="no-remediator", instance="e", collector="nodes"}', values: 1x30}
      # The heartbeat's rule is optional, and not among these files.
      - {series: 'ALERTS{cluster="no-token", alertname="OutriggerHeartbeat", alertstate="firing"}', values: 1x30}
      - {series: 'ALERTS{cluster="wrong-token", alertname="OutriggerHeartbeat", alertstate="firing"}', values: 1x30}
      - {series: 'ALERTS{cluster="cut-off", alertname="OutriggerHeartbeat", alertstate="firing"}', values: 1x30}
      - {series: 'ALERTS{cluster="well", alertname="OutriggerHeartbeat", alertstate="firing"}', values: 1x30}
      - {series: 'ALERTS{cluster="outage", alertname="OutriggerHeartbeat", alertstate="firing"}', values: 1x30}
      - {series: 'ALERTS{cluster="no-remediator", alertname="OutriggerHeartbeat", alertstate="firing"}', values: 1x30}
    promql_expr_test:
      - {eval_time: 8m, expr: *firing, exp_samples: []}
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerRemediatorDown", cluster="dead"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorDown", cluster="crashing"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorRefusingAlerts", cluster="no-token"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorRefusingAlerts", cluster="wrong-token"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorUnreachable", cluster="cut-off"}', value: 1}
      - {eval_time: 44m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 8m, alertname: OutriggerRemediatorDown}
      - eval_time: 12m
        alertname: OutriggerRemediatorDown
        exp_alerts:
          - exp_labels: {cluster: dead, severity: warning}
            exp_annotations:
              summary: The remediator has stopped reporting.
              description: No replica of the remediator is scraped. Nothing is repaired, and a cordon of its own is not lifted.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorDown.md
          - exp_labels: {cluster: crashing, severity: warning}
            exp_annotations:
              summary: The remediator has stopped reporting.
              description: No replica of the remediator is scraped. Nothing is repaired, and a cordon of its own is not lifted.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorDown.md
      - {eval_time: 40m, alertname: OutriggerRemediatorDown}
      - {eval_time: 10m, alertname: OutriggerRemediatorRefusingAlerts}
      - eval_time: 12m
        alertname: OutriggerRemediatorRefusingAlerts
        exp_alerts:
          - exp_labels: {cluster: no-token, severity: warning}
            exp_annotations:
              summary: The remediator refuses the alerts that it is sent.
              description: The remediator has no token, or accepts none of Alertmanager's requests. No alert starts a repair.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorRefusingAlerts.md
          - exp_labels: {cluster: wrong-token, severity: warning}
            exp_annotations:
              summary: The remediator refuses the alerts that it is sent.
              description: The remediator has no token, or accepts none of Alertmanager's requests. No alert starts a repair.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorRefusingAlerts.md
      - {eval_time: 40m, alertname: OutriggerRemediatorRefusingAlerts}
      - {eval_time: 14m, alertname: OutriggerRemediatorUnreachable}
      - eval_time: 20m
        alertname: OutriggerRemediatorUnreachable
        exp_alerts:
          - exp_labels: {cluster: cut-off, severity: warning}
            exp_annotations:
              summary: Alerts do not reach the remediator.
              description: The remediator runs, and an alert that it takes is firing, but none has arrived for 15 minutes or more.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorUnreachable.md
      - {eval_time: 40m, alertname: OutriggerRemediatorUnreachable}

  - name: work that is stuck until 20m
    interval: 2m
    input_series:
      - {series: 'outrigger_remediator_cordon_overdue{cluster="cordon", instance="a", node="sno"}', values: 0 1x8 stale}
      - {series: 'outrigger_remediator_jobs_stuck{cluster="dead-node", instance="a", action="job", reason="PastDeadline"}', values: _ 1x8 stale}
      - {series: 'outrigger_remediator_action_enabled{cluster="misnamed", instance="a", action="job"}', values: 1x30}
      - {series: 'outrigger_remediator_decisions_total{cluster="misnamed", instance="a", action="job", result="refused", reason="NodeNotFound"}', values: 0+1x9 9x20}
      - {series: 'outrigger_remediator_ledger_success{cluster="full", instance="a"}', values: 1x30}
      - {series: 'outrigger_remediator_decisions_total{cluster="full", instance="a", action="job", result="failed", reason="LedgerUnusable"}', values: 0+1x9 9x20}
      - {series: 'outrigger_remediator_watch_success{cluster="blind", instance="a"}', values: 1 0x8 1x20}
      # A cordon in its time, one late alert about a deleted node, and a dry run.
      - {series: 'outrigger_remediator_cordon_overdue{cluster="well", instance="a", node="sno"}', values: 0x9 1 stale}
      - {series: 'outrigger_remediator_action_enabled{cluster="well", instance="a", action="job"}', values: 1x30}
      - {series: 'outrigger_remediator_decisions_total{cluster="well", instance="a", action="job", result="refused", reason="NodeNotFound"}', values: 0 1x29}
      - {series: 'outrigger_remediator_action_enabled{cluster="dry", instance="a", action="job"}', values: 0x30}
      - {series: 'outrigger_remediator_decisions_total{cluster="dry", instance="a", action="job", result="refused", reason="NodeNotFound"}', values: 0+1x30}
    promql_expr_test:
      - {eval_time: 6m, expr: *firing, exp_samples: []}
      - eval_time: 18m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerCordonOverdue", cluster="cordon", node="sno"}', value: 1}
          - {labels: '{alertname="OutriggerRemediationStuck", cluster="dead-node", action="job", reason="PastDeadline"}', value: 1}
          - {labels: '{alertname="OutriggerRemediationRefused", cluster="misnamed", action="job", reason="NodeNotFound"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorLedgerUnusable", cluster="full"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorFailing", cluster="blind", action="none"}', value: 1}
      - {eval_time: 30m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 6m, alertname: OutriggerCordonOverdue}
      - eval_time: 8m
        alertname: OutriggerCordonOverdue
        exp_alerts:
          - exp_labels: {cluster: cordon, node: sno, severity: warning}
            exp_annotations:
              summary: The remediator has not uncordoned a node in time.
              description: The remediator should have lifted its cordon of sno, and has not. No new pod starts there.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCordonOverdue.md
      - {eval_time: 20m, alertname: OutriggerCordonOverdue}
      - {eval_time: 10m, alertname: OutriggerRemediationStuck}
      - eval_time: 12m
        alertname: OutriggerRemediationStuck
        exp_alerts:
          - exp_labels: {cluster: dead-node, action: job, reason: PastDeadline, severity: warning}
            exp_annotations:
              summary: A repair Job will not end by itself.
              description: A Job of action job is PastDeadline. Its target gets no other Job until it ends.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationStuck.md
      - {eval_time: 20m, alertname: OutriggerRemediationStuck}
      - {eval_time: 16m, alertname: OutriggerRemediationRefused}
      - eval_time: 18m
        alertname: OutriggerRemediationRefused
        exp_alerts:
          - exp_labels: {cluster: misnamed, action: job, reason: NodeNotFound, severity: warning}
            exp_annotations:
              summary: The remediator keeps refusing a repair.
              description: Action job has refused an alert as NodeNotFound for 15 minutes. The fault remains.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationRefused.md
      - {eval_time: 30m, alertname: OutriggerRemediationRefused}

  - name: a cordon expires at 4m, another is left to a drainer, and evictions are given up, all until 10m
    interval: 2m
    input_series:
      - {series: 'outrigger_remediator_alert_cordon{cluster="expired", instance="a", node="w0", alert="DiskFailing", state="standing"}', values: 1 1 stale}
      - {series: 'outrigger_remediator_alert_cordon{cluster="expired", instance="a", node="w0", alert="DiskFailing", state="expired"}', values: _ _ 1x2 stale}
      - {series: 'outrigger_remediator_alert_cordon{cluster="expired", instance="b", node="w0", alert="DiskFailing", state="expired"}', values: _ _ 1x2 stale}
      - {series: 'outrigger_remediator_alert_cordon{cluster="drained", instance="a", node="w1", alert="DiskFailing", state="drained"}', values: _ _ 1x2 stale}
      - {series: 'outrigger_remediator_workload_eviction_given_up{cluster="drawn", instance="a", workload="shop/Deployment/web", node="w0"}', values: _ _ 1x2 stale}
      - {series: 'outrigger_remediator_alert_cordon{cluster="well", instance="a", node="w0", alert="DiskFailing", state="standing"}', values: 1x5}
    promql_expr_test:
      - {eval_time: 4m, expr: *firing, exp_samples: []}
      - {eval_time: 10m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 4m, alertname: OutriggerCordonExpired}
      - eval_time: 6m
        alertname: OutriggerCordonExpired
        exp_alerts:
          - exp_labels: {cluster: expired, node: w0, alert: DiskFailing, severity: warning}
            exp_annotations:
              summary: A cordon was lifted at its time limit.
              description: The remediator has uncordoned w0, though it has not seen DiskFailing resolve. New pods start there again.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCordonExpired.md
      - {eval_time: 10m, alertname: OutriggerCordonExpired}
      - {eval_time: 4m, alertname: OutriggerDrainedNodeLeftCordoned}
      - eval_time: 6m
        alertname: OutriggerDrainedNodeLeftCordoned
        exp_alerts:
          - exp_labels: {cluster: drained, node: w1, alert: DiskFailing, severity: warning}
            exp_annotations:
              summary: A node stays cordoned, because someone has drained it.
              description: The remediator cordoned w1 for DiskFailing, and it has been drained since. A person must uncordon it.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerDrainedNodeLeftCordoned.md
      - {eval_time: 10m, alertname: OutriggerDrainedNodeLeftCordoned}
      - {eval_time: 4m, alertname: OutriggerWorkloadEvictionGivenUp}
      - eval_time: 6m
        alertname: OutriggerWorkloadEvictionGivenUp
        exp_alerts:
          - exp_labels: {cluster: drawn, workload: shop/Deployment/web, node: w0, severity: warning}
            exp_annotations:
              summary: Evicting a pod did not spread its workload.
              description: The scheduler keeps putting the pods of shop/Deployment/web on w0. The remediator has stopped evicting them.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadEvictionGivenUp.md
      - {eval_time: 10m, alertname: OutriggerWorkloadEvictionGivenUp}

  - name: the remediator's death at 10m ends no alert
    interval: 2m
    input_series:
      - {series: 'outrigger_remediator_action_enabled{cluster="lost", instance="a", action="job"}', values: 1x4 stale _x9 1x2}
      - {series: 'outrigger_remediator_cordon_overdue{cluster="lost", instance="a", node="sno"}', values: 1x4 stale}
    promql_expr_test:
      - eval_time: 28m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerCordonOverdue", cluster="lost", node="sno"}', value: 1}
          - {labels: '{alertname="OutriggerRemediatorDown", cluster="lost"}', value: 1}
      - {eval_time: 30m, expr: *firing, exp_samples: []}
