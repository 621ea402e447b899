# Pacemaker's nodes, resources and fencing, and the forecast of a node's loss.
groups:
  - name: outrigger-conditions.rules
    rules:
      # Like collector_view, for the forecast.
      - record: outrigger:forecast_view
        expr: |
          max by (cluster, instance) (
            clamp_min(timestamp(outrigger_pacemaker_forecast_age_seconds) - outrigger_pacemaker_forecast_age_seconds, 1)
            or outrigger_pacemaker_forecast_success == 1
          )
          and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}

      # Read before the nodes, so that a failed fencing is never judged against an older state of its target.
      - record: outrigger:pacemaker_last_fence_timestamp_seconds
        expr: |
          max by (cluster, node, status) (
            label_replace(outrigger_pacemaker_last_fence_timestamp_seconds, "node", "$1", "target", "(.*)")
            unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
          )

      # A node that is online and in service has no series.
      - record: outrigger:pacemaker_node_away
        expr: |
          group by (cluster, node, status) (
            (
              label_replace(outrigger_pacemaker_node_status{status="online"} == 0, "status", "offline", "", "")
              or outrigger_pacemaker_node_status{status="unclean"} == 1
              or outrigger_pacemaker_node_out_of_service
            )
            unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
          )

      # Pacemaker lists a failed fencing for ever. This remembers the one after which the node was seen online and clean.
      - record: outrigger:pacemaker_settled_fence_failure_timestamp_seconds
        expr: |
          max by (cluster, node) (
            (
              outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
              unless on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|unclean"}
              and on (cluster) outrigger_pacemaker_last_fence_timestamp_seconds{status="failed"}
            )
            or (
              last_over_time(outrigger:pacemaker_settled_fence_failure_timestamp_seconds[1h])
              and on (cluster, node) outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
            )
          )

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: NodeUnclean}
        expr: group by (cluster, node) (outrigger:pacemaker_node_away{status="unclean"})

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: NodeOffline}
        expr: |
          group by (cluster, node) (outrigger:pacemaker_node_away{status="offline"})
          unless on (cluster, node) (
            outrigger:pacemaker_node_away{status="unclean"}
            or outrigger_pacemaker_node_info{type="ping"}
            or outrigger_pacemaker_node_status{status="disabled"} == 1
          )

      # A node keeps its shutdown mark once it is offline.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: NodeOutOfService}
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_away{status!~"offline|unclean|shutdown"}
            or (outrigger:pacemaker_node_away{status="shutdown"} unless on (cluster, node) outrigger:pacemaker_node_away{status="offline"})
          )

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: InMaintenance}
        expr: group by (cluster, instance) (outrigger_pacemaker_option_enabled{option="maintenance_mode"} == 1)

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: NodeCountMismatch}
        expr: group by (cluster, instance) (outrigger_pacemaker_cluster_problem{problem="member_count"})

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: NoQuorum}
        expr: group by (cluster, instance) (outrigger_pacemaker_quorate == 0)

      # By the time that a successor's claim is a minute old, a dead coordinator's last sample is older still.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: SplitBrain}
        expr: |
          group by (cluster) (
            count by (cluster) (
              group by (cluster, node) (timestamp(outrigger_pacemaker_coordinator) >= time() - 1 * 60 and outrigger_pacemaker_coordinator offset 1m)
            ) > 1
          )

      # A dead etcd reads Started, and only its agent's heartbeat tells.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: ResourceUnhealthy}
        expr: group by (cluster, instance, resource, node) (outrigger_pacemaker_resource_problem or outrigger_pacemaker_etcd_heartbeat_age_seconds > 2 * 60)

      # While two nodes reach most of SBD's disks, every node has another that can fence it.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: FencingUnavailable}
        expr: |
          group by (cluster, instance, node) (
            outrigger_pacemaker_fencing_problem{problem=~"switched_off|no_device"}
            or (
              outrigger_pacemaker_fencing_needs{means="sbd_disks"}
              and on (cluster) outrigger_sbd_majority_readable == 0
              unless on (cluster) sum by (cluster) (outrigger_sbd_majority_readable) >= 2
            )
          )

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: FencingFailed}
        expr: |
          group by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"})
          unless on (cluster, node) (
            max by (cluster, node) (
              outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}
              or outrigger:pacemaker_settled_fence_failure_timestamp_seconds
            )
            >= max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"})
          )

      # The exporter's own timestamp serves a Prometheus that has just started empty.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Degraded, reason: StatusStale}
        expr: |
          group by (cluster) (
            outrigger:collector_seen{collector="pacemaker"} offset 5m
            or outrigger_collector_success{collector="pacemaker"} offset 5m
            or max by (cluster) (outrigger_collector_last_success_timestamp_seconds{collector="pacemaker"}) <= time() - 5 * 60
          )
          unless on (cluster) max_over_time(outrigger_collector_success{collector="pacemaker"}[5m]) == 1

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: Upgradeable, reason: EtcdRecovering}
        expr: group by (cluster, instance, node) (outrigger_pacemaker_etcd_mark)

      # A single member has a reason of its own.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: FailoverReady, reason: ResourceWouldStop}
        expr: |
          group by (cluster, instance, resource, node) (outrigger_pacemaker_forecast_resource_stops)
          unless on (cluster) outrigger_pacemaker_cluster_problem{problem="single_member"}

      # Nothing is broken here, and yet no fencing would work. With two_node, a node that is cut off keeps quorum, so its watchdog never resets it.
      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, condition: FailoverReady, reason: FencingUnavailable}
        expr: |
          group by (cluster, instance, node, cause, device) (
            outrigger_pacemaker_fencing_flaw
            or (outrigger_pacemaker_fencing_needs{means="third_vote"} and on (cluster) outrigger_corosync_option_enabled{option="two_node"} == 1)
            or label_replace(
              outrigger_pacemaker_fencing_needs{means=~"sbd_disks|watchdog"} and on (cluster) outrigger_sbd_watchdog_enabled == 0,
              "cause", "no_watchdog", "", "")
          )

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: FailureLimitReached}
        expr: group by (cluster, instance, resource, node) (outrigger_pacemaker_resource_barred)

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: FencingRedundancyLost}
        expr: group by (cluster, instance, node) (outrigger_pacemaker_fencing_problem{problem="device_down"})

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: FenceDeviceStranded}
        expr: group by (cluster, instance, node) (outrigger_pacemaker_fencing_problem{problem="stranded"})

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: ConfigurationUnreadable}
        expr: group by (cluster, instance) (outrigger_pacemaker_config_success == 0)

      - record: outrigger:finding
        labels: {collector: pacemaker, name: pacemaker, reason: ConfigurationRisk}
        expr: group by (cluster, instance, check) (outrigger_pacemaker_risk{level="warning"})

      - record: outrigger:pacemaker_single_member
        expr: |
          group by (cluster) (
            outrigger_pacemaker_cluster_problem{problem="single_member"}
            unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"}
          )
