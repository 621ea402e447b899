# An excuse lasts 25 minutes, and the alert that it holds back then waits its own 5: 30 minutes in all.
groups:
  - name: outrigger-planned-outage.rules
    rules:
      # The pools exporter may go down with the node, so its last word is kept until it reports again.
      - record: outrigger:node_updating
        expr: |
          group by (cluster, node) (
            (
              outrigger_pool_node_state{state="updating"}
              and timestamp(outrigger_pool_node_state{state="updating"}) > time() - 2 * 60
            )
            or (
              outrigger:node_updating
              and on (cluster, node) last_over_time(outrigger_pool_node_state{state="updating"}[1h])
              unless on (cluster) (
                outrigger_collector_success{collector="pools"} == 1
                and timestamp(outrigger_collector_success{collector="pools"}) > time() - 2 * 60
              )
            )
          )

      # Where Pacemaker runs, only it can tell a clean stop from a crash.
      - record: outrigger:node_stopped
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_away{status=~"offline|shutdown|pending"}
            or (outrigger:fault{reason="NodeNotReady"} unless on (cluster) outrigger:collector_seen{collector="pacemaker"})
          )

      # One clock for the whole update, so that a node in a reboot loop earns no more time.
      - record: outrigger:planned_outage_start_timestamp_seconds
        expr: |
          min by (cluster, node) (
            (
              outrigger:planned_outage_start_timestamp_seconds
              or on (cluster, node) outrigger:node_stopped * time()
            )
            and on (cluster, node) outrigger:node_updating
          )

      - record: outrigger:planned_outage
        expr: |
          group by (cluster, node) (
            outrigger:planned_outage_start_timestamp_seconds > time() - 25 * 60
            unless on (cluster) outrigger:fault_held{reason="NodeUnclean"}
            unless on (cluster) count by (cluster) (
              group by (cluster, node) (
                outrigger:planned_outage_start_timestamp_seconds
                or outrigger:fault_held{reason=~"NodeOffline|NodeNotReady"}
              )
            ) > 1
            unless on (cluster, node) (
              max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds)
              > max by (cluster, node) (outrigger:planned_outage_start_timestamp_seconds) - 30 * 60
            )
          )

      - record: outrigger:single_node_updating
        expr: |
          max by (cluster, node) (
            outrigger_single_node_updating
            and timestamp(outrigger_single_node_updating) > time() - 2 * 60
          )

      # Prometheus goes down with a single node, so this reads history and carries no state of its own.
      - record: outrigger:single_node_rebooting
        expr: |
          group by (cluster) (
            last_over_time(outrigger:single_node_updating[25m]) == 1
            unless on (cluster) outrigger:single_node_updating
          )
