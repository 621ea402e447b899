# Pacemaker's services, and whether a node that is away was lost or was stopped.
groups:
  - name: outrigger-conditions.rules
    rules:
      # Absent for a service that is excused, and while no report counts.
      - record: outrigger:service_up
        expr: min by (cluster, resource) (outrigger_pacemaker_service_up unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"})

      - record: outrigger:service_excused
        expr: |
          group by (cluster, resource, cause) (
            outrigger_pacemaker_service_excused unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
          )

      # Only the root of an outage is a fault.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: ServiceDown}
        expr: group by (cluster, instance, resource) (outrigger_pacemaker_service_outage{root=""})

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: PartOfOutage}
        expr: group by (cluster, instance, resource) (outrigger_pacemaker_service_outage)

      # Longer than a failover takes.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: OutageLasts}
        expr: group by (cluster, resource) (outrigger:service_up == 0 and on (cluster, resource) max_over_time(outrigger:service_up[1m]) == 0)

      # Nothing excuses the kubelet or etcd of a two-node cluster.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: ServiceExcused}
        expr: group by (cluster, resource) (outrigger:service_excused unless on (cluster, resource) outrigger_pacemaker_required_resource_configured)

      # Pacemaker shows a fenced node just as it shows a stopped one. This is 1 from a loss or a fencing, and 0 once when the node is back.
      # A Prometheus that did not see the fencing happen goes by its age.
      - record: outrigger:pacemaker_node_lost
        expr: |
          max by (cluster, node) (
            (
              outrigger:pacemaker_node_away{status="unclean"}
              or sgn(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"} > time() - 5 * 60)
              or sgn(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"} > time() - 30 * 60)
              unless on (cluster, node) last_over_time(outrigger:pacemaker_node_lost[30m]) == 0
              or last_over_time(outrigger:pacemaker_node_lost[1d]) == 1
            )
            and on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|unclean"}
            or on (cluster, node) 0 * (
              last_over_time(outrigger:pacemaker_node_lost[1d]) == 1
              and on (cluster, node) outrigger_pacemaker_node_status{status="online"} == 1
            )
          )

      - record: outrigger:pacemaker_node_fenced
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_lost == 1
            and on (cluster, node) outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status="unclean"}
          )

      # With fencing off, a member that crashed is offline at once, but is still expected up.
      - record: outrigger:pacemaker_node_stopped_cleanly
        expr: |
          group by (cluster, node) (
            outrigger_pacemaker_node_status{status="expected_up"} == 0
            and on (cluster, node) outrigger:pacemaker_node_away{status="offline"}
            unless on (cluster, node) (outrigger:pacemaker_node_lost == 1 or outrigger_pacemaker_node_info{type!="member"})
            unless on (cluster, instance) (outrigger:collector_ignored{collector="pacemaker"} or outrigger_pacemaker_fence_history_success == 0)
          )

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: StoppedCleanly}
        expr: group by (cluster, node) (outrigger:pacemaker_node_stopped_cleanly)

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: StoppedInStandby}
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_stopped_cleanly
            and on (cluster, node) outrigger:pacemaker_node_away{status="standby"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status="standby_onfail"}
          )
