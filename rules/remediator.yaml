groups:
  - name: outrigger-remediator.alerts
    rules:
      # This lasts a day, in which a silent site's time does not count. The chart's scrape job also shows a remediator that has never managed to start.
      - record: outrigger:remediator_last_seen_timestamp_seconds
        expr: |
          max by (cluster) (
            timestamp(outrigger_remediator_action_enabled{action="job"})
            or timestamp(up{job="outrigger-remediator"})
            or timestamp(outrigger:site_silent) and on (cluster) outrigger:remediator_last_seen_timestamp_seconds
            or last_over_time(outrigger:remediator_last_seen_timestamp_seconds[1h])
          ) > time() - 1440 * 60
          unless on (cluster) outrigger:site_retired

      # While this holds, the alerts that fired go on firing: nobody can see their end.
      - record: outrigger:remediator_gone
        expr: |
          group by (cluster) (outrigger:remediator_last_seen_timestamp_seconds)
          unless on (cluster) timestamp(outrigger_remediator_action_enabled{action="job"}) > time() - 2 * 60

      # A batch that gets 503 because of the API server has been taken in, and is another alert's matter.
      - record: outrigger:remediator_refusing
        expr: |
          group by (cluster) (
            outrigger_remediator_token_success == 0
            or (
              increase(outrigger_remediator_webhook_requests_total{code!="200"}[5m]) > 0
              unless on (cluster) increase(outrigger_remediator_webhook_requests_total{code="200"}[5m]) > 0
              unless on (cluster) increase(outrigger_remediator_alerts_received_total[5m]) > 0
            )
          )

      - alert: OutriggerRemediatorDown
        expr: |
          group by (cluster) (
            (outrigger:remediator_gone unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting))
            or (ALERTS{alertname="OutriggerRemediatorDown", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The remediator has stopped reporting.
          description: No replica of the remediator is scraped. Nothing is repaired, and a cordon of its own is not lifted.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorDown.md

      - alert: OutriggerRemediatorRefusingAlerts
        expr: |
          group by (cluster) (
            outrigger:remediator_refusing
            or (ALERTS{alertname="OutriggerRemediatorRefusingAlerts", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The remediator refuses the alerts that it is sent.
          description: The remediator has no token, or accepts none of Alertmanager's requests. No alert starts a repair.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorRefusingAlerts.md

      # The counter has a series for each alert that the remediator takes. One is the heartbeat, which always fires.
      - alert: OutriggerRemediatorUnreachable
        expr: |
          group by (cluster) (
            (
              label_replace(ALERTS{alertstate="firing"}, "alert", "$1", "alertname", "(.+)")
              and on (cluster, alert) outrigger_remediator_alerts_received_total
              unless on (cluster) increase(outrigger_remediator_alerts_received_total[15m]) > 0
              unless on (cluster) (
                outrigger:remediator_refusing or outrigger:remediator_gone or outrigger:collector_ignored{cause="failing", collector="nodes"}
              )
            )
            or (ALERTS{alertname="OutriggerRemediatorUnreachable", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Alerts do not reach the remediator.
          description: The remediator runs, and an alert that it takes is firing, but none has arrived for 15 minutes or more.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorUnreachable.md

      # The API server is away for a while in every failover and reboot, so one error says nothing.
      - alert: OutriggerRemediatorFailing
        expr: |
          group by (cluster, action) (
            (
              (
                increase(outrigger_remediator_decisions_total{result="failed", reason="APIError"}[5m]) > 0
                or label_replace(
                  outrigger_remediator_watch_success == 0 unless on (cluster, instance) outrigger_remediator_ledger_success == 0,
                  "action", "none", "", ""
                )
              )
              unless on (cluster) outrigger:collector_ignored{cause="failing", collector="nodes"}
            )
            or (ALERTS{alertname="OutriggerRemediatorFailing", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The remediator keeps getting errors from the API server.
          description: Action {{ $labels.action }} has been failing for 15 minutes.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorFailing.md

      # A full ledger can be read, and shows only in the writes that fail.
      - alert: OutriggerRemediatorLedgerUnusable
        expr: |
          group by (cluster) (
            (outrigger_remediator_ledger_success == 0 unless on (cluster) outrigger:collector_ignored{cause="failing", collector="nodes"})
            or increase(outrigger_remediator_decisions_total{reason="LedgerUnusable"}[10m]) > 0
            or (ALERTS{alertname="OutriggerRemediatorLedgerUnusable", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The remediator cannot use its ledger.
          description: The ConfigMap outrigger-ledger is full, or cannot be read or understood, so the remediator starts no repair.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorLedgerUnusable.md

      # The range bridges a restart, which would begin the day again.
      - alert: OutriggerRemediatorPaused
        expr: |
          group by (cluster) (
            last_over_time(outrigger_remediator_paused[15m]) == 1
            or (ALERTS{alertname="OutriggerRemediatorPaused", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 1d
        labels: {severity: warning}
        annotations:
          summary: The remediator has been paused for a day.
          description: The ConfigMap outrigger-ledger has the annotation outrigger.local/paused, so the remediator starts no repair.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorPaused.md

      # A failed setup Job has an alert of its own.
      - alert: OutriggerRemediationFailed
        expr: |
          group by (cluster, action, reason) (
            increase(outrigger_remediator_decisions_total{result="failed", reason="Rejected"}[10m]) > 0
            or increase(outrigger_remediator_decisions_total{result="failed", reason="JobFailed", action="job"}[10m]) > 0
          )
        keep_firing_for: 1h
        labels: {severity: warning}
        annotations:
          summary: A repair failed.
          description: Action {{ $labels.action }} ended in {{ $labels.reason }}. The fault that it was to repair may remain.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationFailed.md

      # These refusals do not pass by themselves. A single one ends before the wait does.
      - alert: OutriggerRemediationRefused
        expr: |
          group by (cluster, action, reason) (
            (
              increase(outrigger_remediator_decisions_total{result="refused", reason=~"NodeNotFound|BadAlert|TooManyTargets|NoEvidence|ClusterTooLarge"}[10m]) > 0
              and on (cluster, action) outrigger_remediator_action_enabled == 1
            )
            or (ALERTS{alertname="OutriggerRemediationRefused", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The remediator keeps refusing a repair.
          description: Action {{ $labels.action }} has refused an alert as {{ $labels.reason }} for 15 minutes. The fault remains.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationRefused.md

      - alert: OutriggerRemediationStuck
        expr: |
          group by (cluster, action, reason) (
            outrigger_remediator_jobs_stuck
            or (ALERTS{alertname="OutriggerRemediationStuck", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A repair Job will not end by itself.
          description: A Job of action {{ $labels.action }} is {{ $labels.reason }}. Its target gets no other Job until it ends.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediationStuck.md

      - alert: OutriggerCordonOverdue
        expr: |
          group by (cluster, node) (
            outrigger_remediator_cordon_overdue == 1
            or (ALERTS{alertname="OutriggerCordonOverdue", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The remediator has not uncordoned a node in time.
          description: The remediator should have lifted its cordon of {{ $labels.node }}, and has not. No new pod starts there.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCordonOverdue.md

      - alert: OutriggerCordonExpired
        expr: |
          group by (cluster, node, alert) (
            outrigger_remediator_alert_cordon{state="expired"}
            or (ALERTS{alertname="OutriggerCordonExpired", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A cordon was lifted at its time limit.
          description: The remediator has uncordoned {{ $labels.node }}, though it has not seen {{ $labels.alert }} resolve. New pods start there again.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCordonExpired.md

      - alert: OutriggerDrainedNodeLeftCordoned
        expr: |
          group by (cluster, node, alert) (
            outrigger_remediator_alert_cordon{state="drained"}
            or (ALERTS{alertname="OutriggerDrainedNodeLeftCordoned", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A node stays cordoned, because someone has drained it.
          description: The remediator cordoned {{ $labels.node }} for {{ $labels.alert }}, and it has been drained since. A person must uncordon it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerDrainedNodeLeftCordoned.md

      - alert: OutriggerRouterEvictionGivenUp
        expr: |
          group by (cluster, ingresscontroller, node) (
            outrigger_remediator_eviction_given_up == 1
            or (ALERTS{alertname="OutriggerRouterEvictionGivenUp", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Evicting a router pod did not spread the routers.
          description: The scheduler keeps putting the pods of ingress controller {{ $labels.ingresscontroller }} on {{ $labels.node }}. The remediator has stopped evicting them.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterEvictionGivenUp.md

      - alert: OutriggerWorkloadEvictionGivenUp
        expr: |
          group by (cluster, workload, node) (
            outrigger_remediator_workload_eviction_given_up == 1
            or (ALERTS{alertname="OutriggerWorkloadEvictionGivenUp", alertstate="firing"} and on (cluster) outrigger:remediator_gone)
          )
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Evicting a pod did not spread its workload.
          description: The scheduler keeps putting the pods of {{ $labels.workload }} on {{ $labels.node }}. The remediator has stopped evicting them.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadEvictionGivenUp.md
