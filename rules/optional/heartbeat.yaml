# This stands apart from ../*.yaml, because whoever loads it must first give it a route.
groups:
  - name: outrigger-heartbeat.alerts
    rules:
      # A lost exporter has alerts of its own for a day. When those end, so does this.
      - alert: OutriggerHeartbeat
        expr: group by (cluster) (outrigger:collector_seen)
        labels: {severity: info}
        annotations:
          summary: Outrigger's alerts are being delivered.
          description: This alert always fires. Send it to a service that pages when it stops, and to no person.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerHeartbeat.md
