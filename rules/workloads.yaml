groups:
  - name: outrigger-workloads.alerts
    rules:
      # When a node left. It is kept for 10 minutes after its return, while pods settle, and while the exporter cannot tell.
      - record: outrigger:node_away_since_timestamp_seconds
        expr: |
          min by (cluster, node) (
            (outrigger:node_away_since_timestamp_seconds and on (cluster, node) last_over_time(outrigger_workload_forecast_node_away[10m]))
            or (outrigger:node_away_since_timestamp_seconds and on (cluster) outrigger:collector_blind{collector="workloads"})
            or on (cluster, node) outrigger_workload_forecast_node_away * time()
          )

      # A node that stays away for an hour is the new normal.
      - record: outrigger:nodes_unsettled
        expr: group by (cluster) (outrigger:node_away_since_timestamp_seconds > time() - 60 * 60)

      # While nodes are unsettled, each alert stays as it is. Where they come and go all day, a fault that is 6 hours old
      # counts all the same, and one that has been gone for 2 hours is over.
      - record: outrigger:workload_faults
        expr: |
          group by (cluster, reason) (
            (outrigger:fault_held{name="workloads"} unless on (cluster) outrigger:nodes_unsettled)
            or (outrigger:fault_held{name="workloads"} and on (cluster, reason, workload) outrigger:fault_held{name="workloads"} offset 6h)
          )

      - alert: OutriggerWorkloadWouldStop
        expr: |
          group by (cluster) (
            outrigger:workload_faults{reason="WorkloadWouldStop"}
            or (
              ALERTS{alertname="OutriggerWorkloadWouldStop", alertstate="firing"}
              and on (cluster) outrigger:nodes_unsettled
              and on (cluster) last_over_time(outrigger:fault_held{reason="WorkloadWouldStop"}[2h])
            )
          )
          or group by (cluster) (ALERTS{alertname="OutriggerWorkloadWouldStop", alertstate="firing"} and on (cluster) outrigger:fault_held{reason="NodeNotReady"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A workload would not survive the loss of a node.
          description: If a node fails, at least one workload that serves now will have no Ready pod until a person acts. The Workloads board names each, with its cause.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadWouldStop.md

      # `oc adm upgrade recommend` lists it by its label.
      - alert: OutriggerDrainWouldBlock
        expr: |
          group by (cluster) (
            outrigger:workload_faults{reason="DrainWouldBlock"}
            or (
              ALERTS{alertname="OutriggerDrainWouldBlock", alertstate="firing"}
              and on (cluster) outrigger:nodes_unsettled
              and on (cluster) last_over_time(outrigger:fault_held{reason="DrainWouldBlock"}[2h])
            )
          )
        for: 15m
        labels: {severity: warning, openShiftUpdatePrecheck: "true"}
        annotations:
          summary: The drain of a node would never end.
          description: At least one workload would refuse its eviction for good, so an upgrade would hang. The Workloads board names each, with its cause.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerDrainWouldBlock.md

      # Pods are no better spread because their node has gone, or because the node that could have taken one has.
      - alert: OutriggerWorkloadPodsColocated
        expr: |
          group by (cluster, workload, node) (
            outrigger:fault_held{reason="WorkloadColocated"}
            or (ALERTS{alertname="OutriggerWorkloadPodsColocated", alertstate="firing"} and on (cluster, node) outrigger_workload_forecast_node_away)
            or (
              ALERTS{alertname="OutriggerWorkloadPodsColocated", alertstate="firing"}
              and on (cluster, workload, node) outrigger_workload_duplicate_pods
              and on (cluster) outrigger_workload_forecast_node_away
            )
          )
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A workload's pods share a node.
          description: Several pods of {{ $labels.workload }} run on {{ $labels.node }}, though it asks to be spread and another node could take one.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadPodsColocated.md

      # A node that stops cleanly gets no taint.
      - record: outrigger:node_fenced_and_off
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_fenced
            unless on (cluster, node) outrigger:pacemaker_node_away{status="shutdown"}
            unless on (cluster) outrigger:planned_outage
          )

      - alert: OutriggerFencedNodeNotTainted
        expr: |
          group by (cluster, node) (
            (
              outrigger_control_plane_node_ready == 0
              unless on (cluster, instance, node) outrigger_node_out_of_service
              and on (cluster) outrigger:taints_fenced_nodes
              and on (cluster, node) (
                outrigger:node_fenced_and_off
                or outrigger:node_spelling and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:node_fenced_and_off)
              )
            )
            or (ALERTS{alertname="OutriggerFencedNodeNotTainted", alertstate="firing"} and on (cluster) outrigger:collector_blind{collector=~"nodes|pacemaker"})
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A fenced node has not been given the out-of-service taint.
          description: Pacemaker fenced {{ $labels.node }}, and its alert agent has not tainted it. Its StatefulSet pods and attached volumes cannot move.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerFencedNodeNotTainted.md

      - alert: OutriggerReadyNodeStillTainted
        expr: group by (cluster, node) (outrigger:fault_held{reason="TaintLeftBehind"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A Ready node has the out-of-service taint.
          description: Node {{ $labels.node }} is Ready, and has kept the out-of-service taint for 15 minutes. It takes no pod that does not tolerate it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerReadyNodeStillTainted.md
