# What the loss and the drain of each node would do to the workloads.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:condition_exempt
        labels: {name: workloads, condition: FailoverReady}
        expr: |
          group by (cluster) (
            outrigger_workload_forecast_exempt{event="loss"} unless on (cluster, instance) outrigger:collector_ignored{collector="workloads"}
          )

      # What counts against each node. A workload is named if it has series of its own, and the count speaks for the rest.
      - record: outrigger:workload_trouble
        expr: |
          group by (cluster, instance, event, outcome, node, workload) (
            outrigger_workload_forecast_outcome{outcome=~"stops|blocks|unjudged"}
            or on (cluster, instance, event, outcome, node) outrigger_workload_forecast_node_workloads{outcome=~"stops|blocks|unjudged"} > 0
            or on (cluster, instance, event, outcome) outrigger_workload_forecast_workloads{outcome=~"stops|blocks|unjudged"} > 0
          )

      - record: outrigger:finding
        labels: {collector: workloads, name: workloads, condition: FailoverReady, reason: WorkloadWouldStop}
        expr: group by (cluster, instance, node, workload) (outrigger:workload_trouble{event="loss", outcome="stops"})

      - record: outrigger:finding
        labels: {collector: workloads, name: workloads, condition: Upgradeable, reason: DrainWouldBlock}
        expr: group by (cluster, instance, node, workload) (outrigger:workload_trouble{event="drain", outcome="blocks"})

      - record: outrigger:evidence
        labels: {evidence: workloads}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="workloads"} and on (cluster, instance) outrigger_workload_forecast_workloads
            or on (cluster) 0 * outrigger:collector_exporters{collector="workloads"}
          )

      # With no Ready node, nothing was forecast.
      - record: outrigger:evidence
        labels: {evidence: workload_losses}
        expr: |
          min by (cluster) (
            outrigger:evidence{evidence="workloads"} > 0
            and on (cluster) outrigger_workload_forecast_nodes{event="loss"} > 0
            unless on (cluster) outrigger:workload_trouble{event="loss", outcome="unjudged"}
            or 0 * (outrigger:evidence{evidence="workloads"} > 0)
          )

      - record: outrigger:evidence
        labels: {evidence: workload_drains}
        expr: |
          min by (cluster) (
            outrigger:evidence{evidence="workloads"} > 0
            and on (cluster) (outrigger_workload_forecast_nodes{event="drain"} > 0 or outrigger_workload_forecast_exempt{event="drain"})
            unless on (cluster) outrigger:workload_trouble{event="drain", outcome="unjudged"}
            or 0 * (outrigger:evidence{evidence="workloads"} > 0)
          )

      - record: outrigger:condition_evidence
        labels: {name: workloads, condition: FailoverReady}
        expr: outrigger:evidence{evidence=~"workloads|workload_losses"} unless on (cluster) outrigger:condition_exempt{name="workloads"}

      - record: outrigger:condition_evidence
        labels: {name: workloads, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"workloads|workload_drains"}
