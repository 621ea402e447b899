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

      # While the CIB cannot be read, its last word stands and the verdict lacks evidence. Forgetting it would raise an alert.
      - record: outrigger:taints_fenced_nodes
        expr: |
          group by (cluster) (
            (outrigger_pacemaker_taints_fenced_nodes unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"})
            or (outrigger:taints_fenced_nodes and on (cluster) outrigger:evidence{evidence="configuration"} == 0)
          )

      # Each node of a pair has two forecasts of its loss. fenced_loss is the one that holds if Pacemaker can fence the node, and then taints it.
      - record: outrigger:workload_forecast_unused
        labels: {event: loss}
        expr: |
          group by (cluster, node) (outrigger_workload_forecast_node_workloads{event="fenced_loss"})
          and on (cluster) outrigger:taints_fenced_nodes
          unless on (cluster) (outrigger:finding{name="pacemaker", reason="FencingUnavailable"} unless on (cluster, collector, instance) outrigger:collector_ignored)

      - record: outrigger:workload_forecast_unused
        labels: {event: fenced_loss}
        expr: |
          group by (cluster, node) (outrigger_workload_forecast_node_workloads{event="fenced_loss"})
          unless on (cluster, node) outrigger:workload_forecast_unused{event="loss"}

      # What counts against each node. A workload is named if it has series of its own, and the count speaks for the rest.
      - record: outrigger:workload_trouble
        expr: |
          group by (cluster, instance, event, outcome, node, workload) (
            outrigger_workload_forecast_outcome{outcome=~"stops|blocks|unjudged"}
            or on (cluster, instance, event, outcome, node) outrigger_workload_forecast_node_workloads{outcome=~"stops|blocks|unjudged"} > 0
            or on (cluster, instance, event, outcome) outrigger_workload_forecast_workloads{outcome=~"stops|blocks|unjudged"} > 0
          )
          unless on (cluster, event, node) outrigger:workload_forecast_unused

      - record: outrigger:finding
        labels: {collector: workloads, name: workloads, condition: FailoverReady, reason: WorkloadWouldStop}
        expr: group by (cluster, instance, node, workload) (outrigger:workload_trouble{event=~"loss|fenced_loss", outcome="stops"})

      - record: outrigger:finding
        labels: {collector: workloads, name: workloads, condition: Upgradeable, reason: DrainWouldBlock}
        expr: group by (cluster, instance, node, workload) (outrigger:workload_trouble{event="drain", outcome="blocks"})

      # It is no condition's reason: what a node's loss would do to the workload is forecast above.
      - record: outrigger:finding
        labels: {collector: workloads, name: workloads, reason: WorkloadColocated}
        expr: group by (cluster, instance, node, workload) (outrigger_workload_duplicate_movable == 1)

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
            unless on (cluster) outrigger:workload_trouble{event=~"loss|fenced_loss", outcome="unjudged"}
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
        expr: |
          (
            outrigger:evidence{evidence=~"workloads|workload_losses"}
            or outrigger:evidence{evidence=~"configuration|fencing"} and on (cluster) outrigger:workload_forecast_unused{event="loss"}
          )
          unless on (cluster) outrigger:condition_exempt{name="workloads"}

      - record: outrigger:condition_evidence
        labels: {name: workloads, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"workloads|workload_drains"}
