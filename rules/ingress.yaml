groups:
  - name: outrigger-ingress.alerts
    rules:
      - alert: OutriggerRouterPodsColocated
        expr: |
          group by (cluster, ingresscontroller, node) (outrigger:fault_held{reason="RoutersColocated"})
          or group by (cluster, ingresscontroller, node) (
            ALERTS{alertname="OutriggerRouterPodsColocated", alertstate="firing"} and on (cluster, ingresscontroller) outrigger:fault_held{reason="RoutersUnavailable"}
            or ALERTS{alertname="OutriggerRouterPodsColocated", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"}
          )
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Router pods share a node.
          description: Several pods of ingress controller {{ $labels.ingresscontroller }} run on {{ $labels.node }}, though another node could take one.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRouterPodsColocated.md

      # A rollout over many nodes takes hours, so the suppression also ends when the fault is 25 minutes old.
      - alert: OutriggerRoutersUnavailable
        expr: |
          max by (cluster, ingresscontroller) (outrigger:fault_flapping{reason="RoutersUnavailable"} or outrigger:fault_held{reason="RoutersUnavailable"})
          unless on (cluster, ingresscontroller) (
            outrigger:fault_held{reason="RoutersUnavailable"}
            and on (cluster) outrigger:node_update_recent
            unless on (cluster, ingresscontroller) last_over_time(outrigger:fault_held{reason="RoutersUnavailable"}[2m] offset 25m)
          )
          or group by (cluster, ingresscontroller) (
            ALERTS{alertname="OutriggerRoutersUnavailable", alertstate="firing"} and on (cluster, ingresscontroller) outrigger:fault_held{reason="RoutersUnavailable"}
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: An ingress controller has no Ready router.
          description: No router of ingress controller {{ $labels.ingresscontroller }} is Ready, so none of its routes work.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRoutersUnavailable.md

      # Each node's update may hold a router up afresh, so the clock runs only while the fault does not let up.
      - record: outrigger:routers_pending_start_timestamp_seconds
        expr: |
          min by (cluster, ingresscontroller) (
            (outrigger:routers_pending_start_timestamp_seconds or outrigger:fault_held{reason="RoutersPending"} * time())
            and on (cluster, ingresscontroller) outrigger:fault_held{reason="RoutersPending"}
          )

      # A rollout suppresses this until the fault is 25 minutes old.
      # A lost control-plane node has its own alert, and in a small cluster leaves its router nowhere to go.
      - alert: OutriggerRoutersPending
        expr: |
          max by (cluster, ingresscontroller) (outrigger:fault_flapping{reason="RoutersPending"} or outrigger:fault_held{reason="RoutersPending"})
          unless on (cluster, ingresscontroller) (
            (outrigger:fault_flapping{reason="RoutersPending"} or outrigger:fault_held{reason="RoutersPending"})
            and on (cluster) outrigger:node_update_recent
            unless on (cluster, ingresscontroller) outrigger:routers_pending_start_timestamp_seconds <= time() - 25 * 60
          )
          unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"}
          or group by (cluster, ingresscontroller) (
            ALERTS{alertname="OutriggerRoutersPending", alertstate="firing"}
            and on (cluster, ingresscontroller) outrigger:fault_held{reason=~"RoutersPending|RoutersUnavailable"}
          )
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A router pod is not coming up.
          description: A router of ingress controller {{ $labels.ingresscontroller }} is waiting to be created, for a node, or to become Ready.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerRoutersPending.md
