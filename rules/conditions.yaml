# Generated from rules/conditions/ by `make generate`. DO NOT EDIT.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:collector_ignored
        labels: {cause: failing}
        expr: group by (cluster, collector, instance) (outrigger_collector_success == 0)
      # Remote write may carry no staleness marker, so a sample's age decides.
      - record: outrigger:collector_ignored
        labels: {cause: late}
        expr: group by (cluster, collector, instance) (timestamp(outrigger_collector_success) <= time() - 2 * 60)
      # A node that is booting or cut off has no quorum and calls its peers unclean.
      # It is outvoted once a quorate partition reports a member missing.
      - record: outrigger:collector_ignored
        labels: {cause: outvoted, collector: pacemaker}
        expr: |
          group by (cluster, instance) (
            outrigger_pacemaker_quorate == 0
            and on (cluster) (
              (outrigger_pacemaker_node_status{status="online"} == 0 or outrigger_pacemaker_node_out_of_service{status="pending"})
              unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
              unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker", cause=~"failing|late"}
              and on (cluster, instance) outrigger_pacemaker_quorate == 1
            )
          )
      # The value is when the facts were read, by Prometheus's clock, or 1 if the exporter does not say.
      # It is taken before the findings, which a scrape that lands in between can only make newer.
      - record: outrigger:collector_view
        expr: |
          max by (cluster, collector, instance) (
            clamp_min(timestamp(outrigger_collector_age_seconds) - outrigger_collector_age_seconds, 1) or outrigger_collector_success == 1
          )
          unless on (cluster, collector, instance) outrigger:collector_ignored
      # 0 for a collector that was seen, or that a target or the topology calls for, and that nobody runs. So a hub needs no memory of collectors.
      # Where Pacemaker's own exporters are in the job outrigger-exporter, that job says nothing of Kubernetes.
      - record: outrigger:collector_exporters
        expr: |
          count by (cluster, collector) (
            group by (cluster, collector, instance) (outrigger_collector_success)
            unless on (cluster, collector, instance) outrigger:collector_ignored{cause="late"}
          )
          or (
            0 * group by (cluster, collector) (outrigger:collector_seen)
            or label_replace(
              0 * group by (cluster) (up{job="outrigger-pacemaker"} or outrigger_control_plane_topology_info{topology="DualReplica"}),
              "collector", "pacemaker", "", "")
            or label_replace(
              max by (cluster) (up{job="outrigger-exporter"}) == 0
              unless on (cluster) (outrigger:collector_seen{collector="pacemaker"} unless on (cluster) up{job="outrigger-pacemaker"}),
              "collector", "nodes", "", "")
          ) unless on (cluster) outrigger:site_retired
      # The most exporters that ran the collector at once in the last day, or since before one became a target that is down.
      - record: outrigger:collector_seen
        expr: |
          max by (cluster, collector) (
            last_over_time(outrigger:collector_exporters:max1d[15m])
            or label_replace(max_over_time(outrigger:collector_exporters[15m]) > 0, "window", "recent", "", "")
            or label_replace(outrigger:collector_seen and on (cluster) up{job=~"outrigger-(pacemaker|exporter)"} == 0, "window", "down", "", "")
          )
          unless on (cluster) outrigger:site_retired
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
      - record: outrigger:finding
        labels: {name: pacemaker, condition: Upgradeable, reason: PacemakerDegraded}
        expr: group by (cluster, collector, instance) (outrigger:finding{name="pacemaker", condition="Degraded"})
      - record: outrigger:evidence
        labels: {evidence: pacemaker}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_problems
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )
      - record: outrigger:evidence
        labels: {evidence: configuration}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_config_success == 1
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )
      - record: outrigger:evidence
        labels: {evidence: forecast}
        expr: |
          min by (cluster) (
            outrigger:forecast_view and on (cluster, instance) outrigger_pacemaker_forecast_success == 1
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )
      - record: outrigger:evidence
        labels: {evidence: fencing}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pacemaker"}
            and on (cluster, instance) outrigger_pacemaker_quorate == 1
            and on (cluster, instance) outrigger_pacemaker_fencing_proven == 1
            unless on (cluster, instance) outrigger_pacemaker_config_success == 0
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )
      - record: outrigger:condition_evidence
        labels: {name: pacemaker, condition: Degraded}
        expr: outrigger:evidence{evidence="pacemaker"}
      # Only the configuration shows etcd's learner and standalone marks.
      - record: outrigger:condition_evidence
        labels: {name: pacemaker, condition: Upgradeable}
        expr: |
          outrigger:evidence{evidence="pacemaker"}
          or outrigger:evidence{evidence="configuration"} and on (cluster) (outrigger_pacemaker_info{profile="two-node"} or outrigger_pacemaker_config_success)
      - record: outrigger:finding
        labels: {collector: corosync, name: pacemaker, condition: FailoverReady, reason: QuorumWouldBeLost}
        expr: |
          group by (cluster, instance, node) (outrigger_corosync_quorate_without == 0)
          unless on (cluster) (outrigger_pacemaker_info{no_quorum_policy="ignore"} or outrigger_pacemaker_cluster_problem{problem="single_member"})
      - record: outrigger:finding
        labels: {collector: corosync, name: pacemaker, reason: QuorumDeviceLost}
        expr: group by (cluster, instance) (outrigger_corosync_quorum_device_status{status="voting"} == 0)
      # A peer with no link left is no member, and has an alert of its own.
      - record: outrigger:finding
        labels: {collector: corosync, name: pacemaker, reason: LinkDown}
        expr: |
          group by (cluster, instance, link) (
            outrigger_corosync_link_connected == 0 and on (cluster, instance, node) outrigger_corosync_link_connected == 1
          )
      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, reason: SBDDeviceUnreadable}
        expr: group by (cluster, instance, device) (outrigger_sbd_device_readable == 0)
      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, reason: SBDMessageWaiting}
        expr: group by (cluster, instance, node) (outrigger_sbd_slot_message{message=~"reset|off|crashdump"})
      # With these, a fencing times out or counts too soon. With the last, the survivor resets itself while it waits for the quorum device.
      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, condition: FailoverReady, reason: SBDTimeoutTooShort}
        expr: |
          group by (cluster, instance, cause) (
            label_replace(
              outrigger_sbd_device_timeout_seconds{type="msgwait"}
              <= on (cluster, instance) group_left () max by (cluster, instance) (outrigger_sbd_watchdog_timeout_seconds)
              and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"},
              "cause", "msgwait", "", "")
            or label_replace(
              outrigger_sbd_device_timeout_seconds{type="msgwait"}
              >= on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_sbd_timeout_seconds)
              and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"},
              "cause", "stonith-timeout", "", "")
            or label_replace(
              outrigger_sbd_watchdog_timeout_seconds
              >= on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_watchdog_timeout_seconds),
              "cause", "stonith-watchdog-timeout", "", "")
            or label_replace(
              outrigger_sbd_watchdog_timeout_seconds
              <= on (cluster) group_left () max by (cluster) (outrigger_corosync_quorum_device_sync_timeout_seconds)
              and on (cluster) (outrigger_pacemaker_sbd_running == 1)
              unless on (cluster, instance) outrigger_sbd_device_readable,
              "cause", "SBD_WATCHDOG_TIMEOUT", "", "")
          )
      # These leave too little margin. msgwait must be twice the watchdog's timeout.
      # Vendors set Pacemaker's to just 1.2 times msgwait.
      # That passes: as a float 1.2 is a little less, so the product is never rounded above a whole number.
      - record: outrigger:finding
        labels: {collector: sbd, name: pacemaker, reason: SBDTimeoutTooShort}
        expr: |
          group by (cluster, instance, cause) (
            label_replace(
              outrigger_sbd_device_timeout_seconds{type="msgwait"}
              < on (cluster, instance) group_left () 2 * max by (cluster, instance) (outrigger_sbd_watchdog_timeout_seconds),
              "cause", "msgwait", "", "")
            or label_replace(
              1.2 * outrigger_sbd_device_timeout_seconds{type="msgwait"}
              > on (cluster) group_left () min by (cluster) (outrigger_pacemaker_fence_sbd_timeout_seconds),
              "cause", "stonith-timeout", "", "")
          )
      # The votes must be those of Pacemaker's members.
      - record: outrigger:evidence
        labels: {evidence: corosync}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="corosync"} and on (cluster, instance) (
              count by (cluster, instance) (outrigger_corosync_quorate_without)
              unless count by (cluster, instance) (outrigger_corosync_quorate_without) != on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)
            )
            or on (cluster) 0 * outrigger:collector_exporters{collector="pacemaker"}
          )
      - record: outrigger:evidence
        labels: {evidence: third_vote}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="corosync"}
            and on (cluster) outrigger_pacemaker_fencing_needs{means="third_vote"}
            and on (cluster) min by (cluster) (outrigger_corosync_quorum_device_votes) > 0
            or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="third_vote"}
          )
      # Each node has its own path to the disks, so one that cannot tell counts until two others can.
      - record: outrigger:evidence
        labels: {evidence: sbd}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="sbd"}
            and on (cluster) outrigger_pacemaker_fencing_needs{means="sbd_disks"}
            and on (cluster, instance) outrigger_sbd_majority_readable
            unless on (cluster) (
              outrigger:collector_ignored{collector="sbd", cause="failing"} unless on (cluster) sum by (cluster) (outrigger_sbd_majority_readable) >= 2
            )
            or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="sbd_disks"}
          )
      # The defaults of a watchdog and of a quorum device do not go together, so both must be seen.
      - record: outrigger:evidence
        labels: {evidence: watchdog}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="sbd"}
            and on (cluster) outrigger_pacemaker_fencing_needs{means="watchdog"}
            and on (cluster, instance) outrigger_sbd_watchdog_enabled
            unless on (cluster) (outrigger_corosync_quorum_device_votes unless on (cluster) outrigger_corosync_quorum_device_sync_timeout_seconds)
            or on (cluster) 0 * outrigger_pacemaker_fencing_needs{means="watchdog"}
          )
      - record: outrigger:condition_evidence
        labels: {name: pacemaker, condition: FailoverReady}
        expr: |
          outrigger:evidence{evidence=~"pacemaker|configuration|forecast|fencing|corosync|third_vote|sbd|watchdog"}
          and on (cluster) outrigger:evidence{evidence="pacemaker"}
      - record: outrigger:pool_trouble
        expr: |
          group by (cluster, pool, condition, status) (
            outrigger_pool_condition{condition=~"Degraded|BuildInterrupted", status!="false"} == 1
            unless on (cluster, instance) outrigger:collector_ignored{collector="pools"}
          )
      - record: outrigger:pool_activity
        expr: |
          group by (cluster, pool, activity) (
            outrigger_pool_activity{activity=~"rollout|paused_behind"} == 1
            unless on (cluster, instance) outrigger:collector_ignored{collector="pools"}
          )
      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, condition: Degraded, reason: DegradedPool}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})
      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, condition: Upgradeable, reason: DegradedPool}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})
      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, condition: Upgradeable, reason: InterruptedBuild}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="BuildInterrupted", status="true"})
      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, reason: PausedWhileBehind}
        expr: group by (cluster, pool) (outrigger:pool_activity{activity="paused_behind"})
      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, reason: DrainPending}
        expr: |
          group by (cluster, instance, pool, node) (outrigger_pool_node_state{state="draining"})
          unless on (cluster, instance, node) outrigger_pool_node_state{state="degraded"}
      # The machine config operator starts no update while maxUnavailable nodes of the pool are unavailable.
      - record: outrigger:finding
        labels: {collector: pools, name: nodes, condition: Upgradeable, reason: RolloutWouldStall}
        expr: |
          group by (cluster, instance, pool, node, cause, alert) (
            label_replace(outrigger_pool_node_cordoned_for, "cause", "cordoned", "", "")
            or on (cluster, instance, node, cause) outrigger_pool_node_unavailable
          )
          and on (cluster, instance, pool) (
            count by (cluster, instance, pool) (group by (cluster, instance, pool, node) (outrigger_pool_node_unavailable))
            >= max by (cluster, instance, pool) (outrigger_pool_max_unavailable_machines)
          )
      - record: outrigger:evidence
        labels: {evidence: pools}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_pools
            unless on (cluster) outrigger:pool_trouble{condition="Degraded", status!="true"}
            or on (cluster) 0 * outrigger:collector_exporters{collector="pools"}
          )
      - record: outrigger:evidence
        labels: {evidence: pool_nodes}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_pools
            or on (cluster) 0 * outrigger:collector_exporters{collector="pools"}
          )
      - record: outrigger:condition_evidence
        labels: {name: machine-config, condition: Degraded}
        expr: outrigger:evidence{evidence="pools"}
      - record: outrigger:condition_evidence
        labels: {name: machine-config, condition: Upgradeable}
        expr: outrigger:evidence{evidence="pools"}
      - record: outrigger:condition_evidence
        labels: {name: machine-config, condition: Progressing}
        expr: outrigger:evidence{evidence="pool_nodes"}
      - record: outrigger:finding
        labels: {collector: nodes, name: control-plane, condition: Degraded, reason: NodeNotReady}
        expr: group by (cluster, instance, node) (outrigger_control_plane_node_ready == 0)
      # A highly available control plane may be larger than its usual size. An arbiter is etcd's third vote.
      - record: outrigger:finding
        labels: {collector: nodes, name: control-plane, condition: Degraded, reason: NodeCountMismatch}
        expr: |
          group by (cluster, instance) (
            outrigger_nodes{role="control-plane"} != ignoring (role) outrigger_control_plane_nodes_expected
            unless on (cluster, instance) outrigger_control_plane_topology_info{topology!~"SingleReplica|DualReplica"}
            or outrigger_nodes{role="control-plane"} < ignoring (role) outrigger_control_plane_nodes_expected
            or (
              sum by (cluster, instance) (outrigger_nodes{role=~"control-plane|arbiter"}) < 3
              and on (cluster, instance) outrigger_control_plane_topology_info{topology="HighlyAvailableArbiter"}
            )
          )
      # A failed Job of an earlier pair of nodes no longer counts.
      - record: outrigger:finding
        labels: {collector: setup, name: control-plane, condition: Degraded, reason: SetupFailed}
        expr: |
          group by (cluster, instance, phase) (outrigger_two_node_setup_jobs{state="failed"})
          and on (cluster, instance) outrigger_two_node_setup_state{state=~"failed|operator_managed"} == 1
      # A node in transition explains its own NotReady, and one that joins or leaves explains the count.
      - record: outrigger:finding
        labels: {name: control-plane, condition: Upgradeable, reason: ControlPlaneDegraded}
        expr: |
          group by (cluster, collector, instance, node) (
            outrigger:finding{name="control-plane", condition="Degraded"}
            unless on (cluster, instance, node) (outrigger_control_plane_node_transition or outrigger_pool_node_state{state="updating"})
            unless on (cluster, instance, reason) label_replace(
              outrigger_control_plane_node_transition{transition=~"joining|leaving"}, "reason", "NodeCountMismatch", "", ""
            )
          )
      # A pool that is rolling out is already replacing its kubelets.
      - record: outrigger:finding
        labels: {collector: nodes, name: nodes, condition: Upgradeable, reason: KubeletSkew}
        expr: |
          group by (cluster, instance, pool, node) (
            outrigger_kubelet_minors_behind
            >= on (cluster, instance) group_left () max by (cluster, instance) (outrigger_kubelet_next_release_max_skew_minors)
          )
          unless on (cluster, pool) outrigger:pool_activity{activity="rollout"}
      - record: outrigger:finding
        labels: {collector: nodes, name: nodes, reason: TaintLeftBehind}
        expr: group by (cluster, instance, node) (outrigger_node_out_of_service{ready="true"})
      - record: outrigger:condition_exempt
        labels: {name: control-plane, condition: FailoverReady}
        expr: |
          group by (cluster) (
            outrigger_control_plane_failover_nodes == 0 unless on (cluster, instance) outrigger:collector_ignored{collector="nodes"}
          )
      # Pacemaker restarts etcd on the survivor as a cluster of one. DualReplica is taken to have that until Pacemaker shows otherwise.
      - record: outrigger:etcd_rests_on_pacemaker
        expr: |
          group by (cluster) (
            outrigger_pacemaker_resource_info{agent=~".*:podman-etcd"}
            or (
              outrigger_control_plane_topology_info{topology="DualReplica"}
              unless on (cluster) (outrigger:collector_view{collector="pacemaker"} and on (cluster, instance) outrigger_pacemaker_problems)
            )
          )
      # With a node down already, that node is the fault.
      - record: outrigger:finding
        labels: {collector: nodes, name: control-plane, condition: FailoverReady, reason: QuorumWouldBeLost}
        expr: |
          group by (cluster, instance, node) (outrigger_control_plane_quorate_without == 0)
          unless on (cluster, instance) outrigger_control_plane_node_ready == 0
          unless on (cluster) outrigger:etcd_rests_on_pacemaker
      # Only the collector that reads pods can see kubeadm's etcd.
      - record: outrigger:finding
        labels: {collector: workloads, name: control-plane, condition: FailoverReady, reason: QuorumWouldBeLost}
        expr: |
          group by (cluster, instance, node) (outrigger_workload_etcd_needs_node)
          unless on (cluster, instance) outrigger_control_plane_node_ready == 0
      - record: outrigger:evidence
        labels: {evidence: etcd_members}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="nodes"} and on (cluster, instance) (
              count by (cluster, instance) (outrigger_control_plane_quorate_without) == max by (cluster, instance) (outrigger_control_plane_failover_nodes)
              or outrigger_control_plane_failover_nodes and on (cluster) outrigger:etcd_rests_on_pacemaker
            )
            or on (cluster) 0 * outrigger:collector_view{collector="nodes"}
          )
      - record: outrigger:evidence
        labels: {evidence: nodes}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="nodes"} and on (cluster, instance) (outrigger_control_plane_node_ready or outrigger_nodes{role="control-plane"} == 0)
            or on (cluster) 0 * outrigger:collector_exporters{collector=~"nodes|setup"}
          )
      - record: outrigger:evidence
        labels: {evidence: all_nodes}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="nodes"} and on (cluster, instance) outrigger_kubelet_next_release_max_skew_minors
            or on (cluster) 0 * outrigger:collector_exporters{collector="nodes"}
          )
      - record: outrigger:evidence
        labels: {evidence: setup}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="setup"} and on (cluster, instance) outrigger_two_node_setup_state == 1
            or on (cluster) 0 * outrigger:collector_exporters{collector="setup"}
          )
      - record: outrigger:condition_evidence
        labels: {name: control-plane, condition: Degraded}
        expr: outrigger:evidence{evidence=~"nodes|setup"}
      - record: outrigger:condition_evidence
        labels: {name: control-plane, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"nodes|setup"}
      - record: outrigger:condition_evidence
        labels: {name: control-plane, condition: FailoverReady}
        expr: |
          (
            outrigger:evidence{evidence=~"nodes|etcd_members"}
            or outrigger:evidence{evidence="pacemaker"} and on (cluster) outrigger:etcd_rests_on_pacemaker
          )
          and on (cluster) outrigger:evidence{evidence="nodes"}
          unless on (cluster) outrigger:condition_exempt{name="control-plane"}
      - record: outrigger:condition_evidence
        labels: {name: nodes, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"all_nodes|pool_nodes"} and on (cluster) outrigger:evidence{evidence="all_nodes"}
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
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Degraded, reason: OperatorDegraded}
        expr: group by (cluster, instance, operator) (outrigger_operator_adverse_condition{condition="Degraded", status="true"})
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Degraded, reason: OperatorUnavailable}
        expr: group by (cluster, instance, operator) (outrigger_operator_adverse_condition{condition="Available", status="false"})
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Upgradeable}
        expr: group by (cluster, instance, operator, reason) (outrigger:finding{name="operators", condition="Degraded"})
      # Up to OpenShift 4.18 at least, the machine config operator may say PoolUpdating of a pool that only scales or rolls out.
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Upgradeable, reason: OperatorNotUpgradeable}
        expr: |
          group by (cluster, instance, operator, cause) (
            outrigger_operator_adverse_condition{condition="Upgradeable", status="false"}
            unless outrigger_operator_adverse_condition{operator="machine-config", cause="PoolUpdating"}
          )
      # The exporter has left out PoolUpdating, and what an operator says itself.
      - record: outrigger:finding
        labels: {collector: operators, name: operators, condition: Upgradeable, reason: ClusterVersionNotUpgradeable}
        expr: group by (cluster, instance, cause) (outrigger_cluster_version_not_upgradeable)
      - record: outrigger:evidence
        labels: {evidence: operators}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_operators
            unless on (cluster) outrigger_operator_adverse_condition{status="unknown"}
            or on (cluster) 0 * outrigger:collector_exporters{collector="operators"}
          )
      # Only an exporter that may look can say that the cluster has none.
      - record: outrigger:evidence
        labels: {evidence: cluster_version}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_cluster_version_info
            or on (cluster) (
              0 * outrigger:collector_exporters{collector="operators"}
              unless on (cluster) (outrigger:collector_view{collector="operators"} and on (cluster, instance) outrigger_cluster_versions == 0)
            )
          )
      - record: outrigger:condition_evidence
        labels: {name: operators, condition: Degraded}
        expr: outrigger:evidence{evidence="operators"}
      - record: outrigger:condition_evidence
        labels: {name: operators, condition: Upgradeable}
        expr: outrigger:evidence{evidence=~"operators|cluster_version"}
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
      # A collector that is known, and has no report that counts. A scrape can land between two rules and withdraw the facts.
      # Without this second look at its success, that would read as the end of its faults.
      - record: outrigger:collector_blind
        expr: |
          group by (cluster, collector) (
            (outrigger:collector_seen or outrigger:collector_ignored)
            unless on (cluster, collector) (outrigger:collector_view and on (cluster, collector, instance) outrigger_collector_success == 1)
          )
      - record: outrigger:fault
        expr: |
          group without (collector, instance) (
            outrigger:finding{condition!=""} unless on (cluster, collector, instance) outrigger:collector_ignored
          )
      # Losing sight of a fault must not end its alert, nor restart the wait.
      # etcd's recovery attributes and the risks are seen only in the configuration, a loss only in a current forecast, and the ClusterVersion only with a right.
      - record: outrigger:fault_held
        expr: |
          group without (instance) (
            (outrigger:finding unless on (cluster, collector, instance) outrigger:collector_ignored)
            or (outrigger:fault_held and on (cluster, collector) outrigger:collector_blind)
            or (
              outrigger:fault_held{reason=~"EtcdRecovering|ConfigurationRisk"}
              and on (cluster) outrigger:finding{reason="ConfigurationUnreadable"}
              unless on (cluster) outrigger_pacemaker_config_success == 1
            )
            or (
              outrigger:fault_held{reason="ResourceWouldStop"}
              and on (cluster) outrigger_pacemaker_forecast_failure
              unless on (cluster) outrigger_pacemaker_forecast_success == 1
            )
            or (outrigger:fault_held{reason="ClusterVersionNotUpgradeable"} and on (cluster) outrigger_operators unless on (cluster) outrigger_cluster_versions)
          )
      # Members that are only in standby, where two others are in service and the forecast and the votes show that each further loss is survived.
      - record: outrigger:pacemaker_node_spare
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_away{status="standby"}
            unless on (cluster, node) outrigger:pacemaker_node_away{status!="standby"}
            unless on (cluster) outrigger:finding{name="pacemaker", reason=~"ResourceWouldStop|QuorumWouldBeLost"}
            and on (cluster) outrigger:evidence{evidence="forecast"} > 0
            and on (cluster) outrigger:evidence{evidence="corosync"} > 0
            and on (cluster) count by (cluster) (
              group by (cluster, node) (outrigger_pacemaker_node_info{type="member"} and on (cluster) outrigger:pacemaker_node_away{status="standby"})
              unless on (cluster, node) outrigger:pacemaker_node_away
            ) >= 2
          )
      # The faults of other conditions that also make FailoverReady False.
      # Remote nodes, and the connections to them, do not decide whether a member can be lost.
      - record: outrigger:fault
        labels: {name: pacemaker, condition: FailoverReady}
        expr: |
          group by (cluster, reason, node, resource) (
            (
              outrigger:fault{
                name="pacemaker", condition!="FailoverReady",
                reason=~"NodeUnclean|NodeOffline|NodeOutOfService|InMaintenance|NodeCountMismatch|NoQuorum|SplitBrain|FencingUnavailable|FencingFailed|EtcdRecovering|ServiceDown"
              }
              unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
              unless on (cluster, node, reason) label_replace(outrigger:pacemaker_node_spare, "reason", "NodeOutOfService", "", "")
            )
            or (
              outrigger:fault{condition="Degraded", reason="ResourceUnhealthy"}
              unless on (cluster, resource) outrigger_pacemaker_resource_info{agent="ocf:pacemaker:remote"}
            )
            or label_replace(outrigger:pacemaker_single_member, "reason", "NodeCountMismatch", "", "")
          )
      - record: outrigger:fault
        labels: {name: control-plane, condition: FailoverReady}
        expr: |
          group by (cluster, reason, node) (outrigger:fault{name="control-plane", condition="Degraded", reason="NodeNotReady"})
          unless on (cluster) outrigger:condition_exempt{name="control-plane"}
      - record: outrigger:condition
        expr: |
          group by (cluster, name, condition, reason) (outrigger:fault{condition="Degraded"})
          or 0 * group by (cluster, name, condition, reason) (outrigger:fault{condition!="Degraded"})
      - record: outrigger:condition
        labels: {name: machine-config, condition: Progressing, reason: Rollout}
        expr: group by (cluster) (outrigger:pool_activity{activity="rollout"})
      # A good verdict, with the time at which the oldest of its evidence was read.
      - record: outrigger:condition_confirmed_timestamp_seconds
        expr: |
          min by (cluster, name, condition) (outrigger:condition_evidence) > 0
          unless on (cluster, name, condition) (outrigger:fault or outrigger:condition{reason="Rollout"})
      - record: outrigger:condition
        labels: {reason: AsExpected}
        expr: |
          0 * group by (cluster, name, condition) (outrigger:condition_confirmed_timestamp_seconds{condition=~"Degraded|Progressing"})
          or group by (cluster, name, condition) (outrigger:condition_confirmed_timestamp_seconds{condition!~"Degraded|Progressing"})
      # Since when a condition has had all its evidence without a break, or 0 while it lacks some.
      - record: outrigger:condition_judged_since_timestamp_seconds
        expr: |
          min by (cluster, name, condition) (
            outrigger:condition_judged_since_timestamp_seconds > 0
            and timestamp(outrigger:condition_judged_since_timestamp_seconds) > time() - 2 * 60
            or on (cluster, name, condition) time() * sgn(outrigger:condition_evidence)
          )
          * sgn(min by (cluster, name, condition) (outrigger:condition_evidence))
      # A fault that was there when sight returned may be older. Nor is a time kept over a gap, in which the fault may have ended.
      - record: outrigger:fault_since_timestamp_seconds
        expr: |
          (
            outrigger:fault_since_timestamp_seconds
            and timestamp(outrigger:fault_since_timestamp_seconds) > time() - 2 * 60
            and ignoring (precision) outrigger:fault
          )
          or ignoring (precision) label_replace(
            time() * group without () (
              outrigger:fault and on (cluster, name, condition) (0 < outrigger:condition_judged_since_timestamp_seconds < time())
            ), "precision", "exact", "", "")
          or ignoring (precision) label_replace(time() * outrigger:fault, "precision", "at_least", "", "")
      # 1 while the whole cluster is known to be in a condition's good state.
      - record: outrigger:site_good
        expr: |
          min by (cluster, condition) (
            0 * outrigger:fault{condition=~"Degraded|FailoverReady"}
            or on (cluster, name, condition) sgn(outrigger:condition_confirmed_timestamp_seconds{condition=~"Degraded|FailoverReady"})
            or on (cluster, name, condition) 0 * outrigger:condition_judged_since_timestamp_seconds{condition=~"Degraded|FailoverReady"}
          )
      - record: outrigger:site_good
        labels: {condition: ServicesUp}
        expr: min by (cluster) (outrigger:service_up)
      # The good seconds since the last evaluation. Their sum over a range needs no step, and leaves out all time without data.
      - record: outrigger:site_good_seconds
        expr: |
          min by (cluster, condition) (outrigger:site_good)
          * (
            min by (cluster, condition) (time() - timestamp(outrigger:site_good_seconds)) < 2 * 60
            or 0 * min by (cluster, condition) (outrigger:site_good)
          )
      # Under its own name, ALERTS would be taken for the hub's.
      - record: outrigger:site_alerts
        expr: count by (cluster, alertname, severity) (ALERTS{alertname=~"Outrigger.+", alertname!="OutriggerHeartbeat", alertstate="firing"})
  - name: outrigger-fleet-history.rules
    interval: 10m
    rules:
      # While a whole site is silent its collectors are not forgotten, which would announce the end of its alerts.
      - record: outrigger:collector_exporters:max15m
        expr: |
          max by (cluster, collector) (
            (outrigger:collector_seen{cluster!=""} unless on (cluster) outrigger:collector_exporters > 0)
            or on (cluster, collector) max_over_time(outrigger:collector_exporters[15m]) > 0
          )
      - record: outrigger:collector_exporters:max1d
        expr: max by (cluster, collector) (max_over_time(outrigger:collector_exporters:max15m[1d]))
