groups:
  - name: outrigger-ingress.alerts
    rules:
      - alert: OutriggerRouterPodsColocated
        expr: max by (cluster, ingresscontroller, node) (outrigger_router_duplicate_movable) == 1
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: Router pods share a node.
          description: Several pods of ingress controller {{ $labels.ingresscontroller }} run on {{ $labels.node }}, though another node could take one.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterPodsColocated.md
