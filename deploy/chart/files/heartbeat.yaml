# Generated from rules/optional/heartbeat.yaml by `make generate`. DO NOT EDIT.
groups:
- name: outrigger-heartbeat.alerts
  rules:
  - alert: OutriggerHeartbeat
    annotations:
      description: This alert always fires. Send it to a service that pages when it
        stops, and to no person.
      runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerHeartbeat.md
      summary: Outrigger's alerts are being delivered.
    expr: group by (cluster) (outrigger:site_expected)
    labels:
      severity: info
