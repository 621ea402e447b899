# Each recovery restarts an alert's wait, so a fault that comes and goes might never alert. From its third episode in
# 30 minutes, outrigger:fault_flapping bridges the gaps. The fault's own alert then fires once, until 15 quiet minutes.
groups:
  - name: outrigger-flapping.rules
    rules:
      # A node that is lost, fenced and offline has had one episode. Planned reboots do not count,
      # nor does a service's gap while it moves for planned work. A node may stay in standby for days, so that has a limit.
      - record: outrigger:fault_unplanned
        expr: |
          group by (cluster, reason, node, cause, device, resource, ingresscontroller) (
            (
              (
                outrigger:fault_held{reason=~"NodeOffline|NoQuorum|NodeNotReady|ResourceUnhealthy|FencingUnavailable"}
                or label_replace(outrigger:fault_held{reason="NodeUnclean"}, "reason", "NodeOffline", "", "")
              )
              unless on (cluster) (outrigger:planned_outage and on (cluster, node) outrigger:planned_stop_timestamp_seconds > time() - 25 * 60)
              unless on (cluster, reason, node) (
                outrigger:fault_held{reason="ResourceUnhealthy", node=""}
                and on (cluster) last_over_time(outrigger:fault_held{reason=~"NodeOutOfService|StoppedCleanly"}[5m])
              )
            )
            or (
              (
                outrigger:fault_held{reason="RoutersUnavailable"}
                or label_replace(outrigger:fault_held{reason="RouterRelapsed"}, "reason", "RoutersPending", "", "")
              )
              unless on (cluster) outrigger:node_update_recent
            )
          )

      # 1 in an episode, and 0 after it.
      - record: outrigger:fault_recent
        expr: |
          max by (cluster, reason, node, cause, device, resource, ingresscontroller) (
            outrigger:fault_unplanned or 0 * last_over_time(outrigger:fault_unplanned[30m])
          )

      - record: outrigger:fault_episodes
        expr: max by (cluster, reason, node, cause, device, resource, ingresscontroller) (resets(outrigger:fault_recent[30m]) + outrigger:fault_recent)

      # The value is the number of episodes. Each line stands for those below it, which come and go in its wake.
      - record: outrigger:fault_flapping
        expr: |
          max by (cluster, reason, node, cause, device, resource, ingresscontroller) (
            max_over_time(outrigger:fault_episodes{reason=~"NodeOffline|NoQuorum"}[30m]) >= 3
            or on (cluster) max_over_time(outrigger:fault_episodes{reason=~"NodeNotReady|ResourceUnhealthy|FencingUnavailable"}[30m]) >= 3
            or on (cluster) max_over_time(outrigger:fault_episodes{reason="RoutersUnavailable"}[30m]) >= 3
            or on (cluster) max_over_time(outrigger:fault_episodes{reason="RoutersPending"}[30m]) >= 3
          )
          and on (cluster, reason, node, cause, device, resource, ingresscontroller) last_over_time(outrigger:fault_unplanned[15m])
