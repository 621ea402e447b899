# A planned outage holds alerts back for 25 minutes, and each then waits its own 5: 30 minutes in all.
# A node that was stopped in standby has no such limit.
groups:
  - name: outrigger-planned-outage.rules
    rules:
      # The pools exporter may go down with the node, so its last word is kept until it reports again.
      - record: outrigger:node_updating
        expr: |
          group by (cluster, node) (
            timestamp(outrigger_pool_node_state{state="updating"}) > time() - 2 * 60
            or (
              outrigger:node_updating
              and on (cluster, node) last_over_time(outrigger_pool_node_state{state="updating"}[1h])
              unless on (cluster) (
                outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_collector_success{collector="pools"} == 1
              )
            )
          )

      # The routers' alerts wait on this. Routers leave a node with its drain, before it stops, and a worker as well.
      - record: outrigger:node_update_recent
        expr: |
          group by (cluster, node) (outrigger:node_updating)
          unless on (cluster, node) last_over_time(outrigger:node_updating[15m] offset 25m)
          unless on (cluster) outrigger:fault_held{reason="NodeUnclean"}

      # Every spelling of a node that Pacemaker and Kubernetes may name differently. A host that several nodes share matches none.
      # So `spelling and on (cluster, host) (spelling and on (cluster, node) X)` is the nodes of X in all their spellings.
      - record: outrigger:node_spelling
        expr: |
          group by (cluster, host, node) (
            last_over_time(outrigger_node_alias[30m])
            or label_replace(group by (cluster, host) (last_over_time(outrigger_node_alias[30m])), "node", "$1", "host", "(.*)")
          )
          unless on (cluster, host) last_over_time(outrigger_node_alias[30m]) > 1

      - record: outrigger:node_updating_by_any_name
        expr: |
          group by (cluster, node) (
            outrigger:node_updating
            or outrigger:node_spelling and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:node_updating)
          )

      # Where Pacemaker runs, only it can tell a clean stop from a crash.
      - record: outrigger:node_stopped
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_away{status=~"offline|shutdown|pending"}
            or (outrigger:fault{reason="NodeNotReady"} unless on (cluster) outrigger:collector_seen{collector="pacemaker"})
          )

      # When a node first stopped. It is kept for a whole update, or for 10 minutes after a clean stop has ended,
      # so that a node in a reboot loop earns no more time.
      - record: outrigger:planned_outage_start_timestamp_seconds
        expr: |
          min by (cluster, node) (outrigger:planned_outage_start_timestamp_seconds or on (cluster, node) outrigger:node_stopped * time())
          and on (cluster, node) (outrigger:node_updating_by_any_name or last_over_time(outrigger:fault_held{reason="StoppedCleanly"}[10m]))

      - record: outrigger:planned_stop_timestamp_seconds
        expr: |
          max by (cluster, node) (outrigger:planned_outage_start_timestamp_seconds)
          and on (cluster, node) (outrigger:node_updating_by_any_name or outrigger:fault_held{reason="StoppedCleanly"})

      # The NotReady node that is in an outage under another name counts once.
      - record: outrigger:nodes_down
        expr: |
          count by (cluster) (
            group by (cluster, node) (
              outrigger:planned_stop_timestamp_seconds
              or outrigger:fault_held{reason="NodeOffline"}
              or outrigger:fault_held{reason="NodeNotReady"} unless on (cluster, node) (
                outrigger:node_spelling
                and on (cluster, host) (outrigger:node_spelling and on (cluster, node) outrigger:planned_stop_timestamp_seconds)
              )
            )
          )

      # The node itself was fenced shortly before it stopped, and nobody has put it in standby for that. Or any node was fenced since.
      - record: outrigger:fenced_around_outage
        expr: |
          max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds)
          > max by (cluster, node) (outrigger:planned_stop_timestamp_seconds) - 30 * 60
          unless on (cluster, node) outrigger:fault_held{reason="StoppedInStandby"}
          or max by (cluster, node) (outrigger:planned_stop_timestamp_seconds)
          < on (cluster) group_left () max by (cluster) (outrigger:pacemaker_last_fence_timestamp_seconds)

      - record: outrigger:planned_outage
        expr: |
          group by (cluster, node) (
            (outrigger:planned_stop_timestamp_seconds > time() - 25 * 60 unless on (cluster) outrigger:nodes_down > 1)
            or outrigger:fault_held{reason="StoppedInStandby"}
          )
          unless on (cluster) outrigger:fault_held{reason=~"NodeUnclean|OutageLasts"}
          unless on (cluster, node) outrigger:fenced_around_outage

      # What somebody has taken out of service, however long ago and whatever came of it. Maintenance mode has no node.
      # Pacemaker shows any node in standby while only its Corosync runs, so such a node keeps its answer.
      - record: outrigger:planned_work
        expr: |
          group by (cluster, node) (
            (
              outrigger:node_updating_by_any_name
              or outrigger:fault_held{reason=~"StoppedCleanly|InMaintenance"}
              or outrigger:pacemaker_node_away{status=~"standby|maintenance|shutdown"}
              unless on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|standby_onfail|pending"}
              or outrigger:planned_work and on (cluster, node) outrigger:pacemaker_node_away{status="pending"}
            )
            unless on (cluster, node) outrigger:pacemaker_node_lost == 1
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
