groups:
  - name: outrigger-remediator.alerts
    rules:
      - alert: OutriggerRouterEvictionGivenUp
        expr: group by (cluster, ingresscontroller, node) (outrigger_remediator_eviction_given_up == 1)
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Evicting a router pod did not spread the routers.
          description: The scheduler keeps putting the pods of ingress controller {{ $labels.ingresscontroller }} on {{ $labels.node }}. The remediator has stopped evicting them.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterEvictionGivenUp.md

      # The API server is away for a while in every failover and reboot, so one error says nothing.
      - alert: OutriggerRemediatorFailing
        expr: |
          group by (cluster, action) (
            increase(outrigger_remediator_decisions_total{result="failed", reason="APIError"}[5m]) > 0
            unless on (cluster) outrigger:collector_failing{collector="nodes"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The remediator keeps getting errors from the API server.
          description: Action {{ $labels.action }} has been failing for 15 minutes.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorFailing.md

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

      - alert: OutriggerRemediatorLedgerUnusable
        expr: |
          group by (cluster) (
            outrigger_remediator_ledger_success == 0
            unless on (cluster) outrigger:collector_failing{collector="nodes"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The remediator cannot use its ledger.
          description: The ConfigMap outrigger-ledger cannot be read or understood, so the remediator starts no repair.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRemediatorLedgerUnusable.md
