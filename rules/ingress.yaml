# The rules run in the order that pacemaker.yaml explains.
groups:
  - name: outrigger-ingress.rules
    rules:
      - record: outrigger:collector_view
        labels: {collector: routers}
        expr: |
          group by (cluster, instance) (
            outrigger_collector_success{collector="routers"} == 1
            and timestamp(outrigger_collector_success{collector="routers"}) > time() - 2 * 60
          )

      # Pods that are spread as evenly as the nodes allow are not movable.
      - record: outrigger:fault
        labels: {name: ingress, condition: Degraded, reason: RoutersColocated}
        expr: |
          group by (cluster, ingresscontroller, node) (
            outrigger_router_duplicate_movable == 1
            and on (cluster, instance) outrigger:collector_view{collector="routers"}
          )

      - record: outrigger:collector_readable
        labels: {collector: routers}
        expr: |
          group by (cluster) (
            outrigger:collector_view{collector="routers"}
            and on (cluster, instance) outrigger_collector_success{collector="routers"} == 1
          )

      - record: outrigger:condition
        labels: {name: ingress, condition: Degraded}
        expr: group by (cluster, reason) (outrigger:fault{name="ingress"})

      - record: outrigger:condition
        labels: {name: ingress, condition: Degraded, reason: AsExpected}
        expr: |
          0 * group by (cluster) (
            outrigger:collector_readable{collector="routers"}
            unless on (cluster) outrigger:fault{name="ingress"}
          )

      - record: outrigger:condition
        labels: {name: ingress, condition: Upgradeable, reason: AsExpected}
        expr: group by (cluster) (outrigger:collector_readable{collector="routers"})

  - name: outrigger-ingress.alerts
    rules:
      - alert: OutriggerRouterPodsColocated
        expr: group by (cluster, ingresscontroller, node) (outrigger:fault{reason="RoutersColocated"})
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Router pods share a node.
          description: Several pods of ingress controller {{ $labels.ingresscontroller }} run on {{ $labels.node }}, though another node could take one.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterPodsColocated.md
