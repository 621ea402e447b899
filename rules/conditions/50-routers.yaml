# The routers of each ingress controller.
groups:
  - name: outrigger-conditions.rules
    rules:
      # Pods that are spread as evenly as the nodes allow are not movable.
      - record: outrigger:finding
        labels: {collector: routers, name: ingress, condition: Degraded, reason: RoutersColocated}
        expr: group by (cluster, instance, ingresscontroller, node) (outrigger_router_duplicate_movable == 1)

      - record: outrigger:finding
        labels: {collector: routers, name: ingress, condition: Degraded, reason: RoutersUnavailable}
        expr: group by (cluster, instance, ingresscontroller) (outrigger_router_pods_ready == 0 and outrigger_router_pods_wanted > 0)

      - record: outrigger:finding
        labels: {collector: routers, name: ingress, condition: Degraded, reason: RoutersPending}
        expr: |
          group by (cluster, instance, ingresscontroller, cause) (outrigger_router_pods_waiting)
          unless on (cluster, instance, ingresscontroller) outrigger:finding{name="ingress", reason="RoutersUnavailable"}

      - record: outrigger:finding
        labels: {collector: routers, name: ingress, reason: RouterRelapsed}
        expr: group by (cluster, instance, ingresscontroller) (outrigger_router_pods_relapsed)

      - record: outrigger:finding
        labels: {collector: routers, name: ingress, condition: Upgradeable, reason: IngressDegraded}
        expr: group by (cluster, instance, ingresscontroller) (outrigger:finding{name="ingress", reason=~"RoutersUnavailable|RoutersPending"})

      - record: outrigger:evidence
        labels: {evidence: routers}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="routers"} and on (cluster, instance) outrigger_router_controllers
            or on (cluster) 0 * outrigger:collector_exporters{collector="routers"}
          )

      - record: outrigger:condition_evidence
        labels: {name: ingress, condition: Degraded}
        expr: outrigger:evidence{evidence="routers"}

      - record: outrigger:condition_evidence
        labels: {name: ingress, condition: Upgradeable}
        expr: outrigger:evidence{evidence="routers"}
