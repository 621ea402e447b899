# This stands apart from ../*.yaml, because whoever loads it must first give it a route.
groups:
  - name: outrigger-heartbeat.alerts
    rules:
      # A lost exporter has alerts of its own while its site is expected. When those end, so does this.
      - alert: OutriggerHeartbeat
        expr: group by (cluster) (outrigger:site_expected)
        labels: {severity: info}
        annotations:
          summary: Outrigger's alerts are being delivered.
          description: This alert always fires. Send it to a service that pages when it stops, and to no person.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerHeartbeat.md
