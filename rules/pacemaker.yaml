# Each node's exporter reports the whole cluster. The rules take the worst of the views that they trust.
# Order matters: views, then facts and faults, then a second look at the collector, and good states last.
groups:
  - name: outrigger-pacemaker.rules
    rules:
      # A node that is booting or cut off has no quorum and calls its peers unclean.
      # Its view is dropped once a quorate partition reports a member missing.
      - record: outrigger:collector_view
        labels: {collector: pacemaker}
        expr: |
          group by (cluster, instance) (
            outrigger_collector_success{collector="pacemaker"} == 1
            and timestamp(outrigger_collector_success{collector="pacemaker"}) > time() - 2 * 60
            unless on (cluster, instance) (
              outrigger_pacemaker_quorate == 0
              and on (cluster) (
                (outrigger_pacemaker_node_status{status="online"} == 0 or outrigger_pacemaker_node_status{status="pending"} == 1)
                unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
                and on (cluster, instance) (
                  outrigger_pacemaker_quorate == 1 and timestamp(outrigger_pacemaker_quorate) > time() - 2 * 60
                )
              )
            )
          )

      # Read before the nodes, so that a failed fencing is never judged against an older state of its target.
      - record: outrigger:pacemaker_last_fence_timestamp_seconds
        expr: |
          max by (cluster, node, status) (
            label_replace(outrigger_pacemaker_last_fence_timestamp_seconds, "node", "$1", "target", "(.*)")
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      # A node that is online and in service has no series.
      - record: outrigger:pacemaker_node_away
        expr: |
          group by (cluster, node, status) (
            (
              outrigger_pacemaker_node_status{status=~"unclean|standby|standby_onfail|maintenance|pending|shutdown"} == 1
              or label_replace(outrigger_pacemaker_node_status{status="online"} == 0, "status", "offline", "", "")
            )
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: NodeUnclean}
        expr: group by (cluster, node) (outrigger:pacemaker_node_away{status="unclean"})

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: NodeOffline}
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_away{status="offline"}
            unless on (cluster, node) (
              outrigger:pacemaker_node_away{status="unclean"}
              or outrigger_pacemaker_node_info{type="ping"}
              or outrigger_pacemaker_node_status{status="disabled"} == 1
            )
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: NodeOutOfService}
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_node_away{status=~"standby|standby_onfail|maintenance|pending"}
            or (
              outrigger:pacemaker_node_away{status="shutdown"}
              unless on (cluster, node) outrigger:pacemaker_node_away{status="offline"}
            )
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: InMaintenance}
        expr: |
          group by (cluster) (
            outrigger_pacemaker_option_enabled{option="maintenance_mode"} == 1
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: NodeCountMismatch}
        expr: |
          group by (cluster) (
            outrigger_pacemaker_members != outrigger_pacemaker_members_expected
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: NoQuorum}
        expr: |
          group by (cluster) (
            outrigger_pacemaker_quorate == 0
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      # By the time that a successor's claim is a minute old, a dead coordinator's last sample is older still.
      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: SplitBrain}
        expr: |
          group by (cluster) (
            count by (cluster) (
              group by (cluster, node) (
                timestamp(outrigger_pacemaker_coordinator) >= time() - 1 * 60
                and outrigger_pacemaker_coordinator offset 1m
              )
            ) > 1
          )

      # The last term keeps a known limit for as long as its fault is held.
      - record: outrigger:pacemaker_failure_limit_reached
        expr: |
          group by (cluster, resource, node) (
            (
              outrigger_pacemaker_resource_fail_count >= (outrigger_pacemaker_resource_migration_threshold > 0)
              unless on (cluster, resource) outrigger_pacemaker_resource_info{kind="fence_device"}
              unless on (cluster, node) outrigger:pacemaker_node_away{status="offline"}
              and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
            )
            or (
              outrigger:pacemaker_failure_limit_reached
              and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
              unless on (cluster) outrigger:collector_view{collector="pacemaker"}
            )
          )

      # The terms, in order:
      #   1. failed, blocked, or active on too many nodes;
      #   2. a required resource that is not running on a node in service (only those have zeros);
      #   3. a required resource that is disabled;
      #   4. a required resource that is unmanaged, where maintenance of the cluster or a node does not explain it;
      #   5. unless its admin disabled it: none promoted, running nowhere, stopped at its failure limit, or unmanaged.
      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: ResourceUnhealthy}
        expr: |
          group by (cluster, resource, node) (
            (
              outrigger_pacemaker_resource_failed
              or outrigger_pacemaker_resource_flagged_instances{flag=~"blocked|multi_active"}
              or (outrigger_pacemaker_resource_running == 0 unless on (cluster, node) outrigger:pacemaker_node_away)
              or (
                (
                  outrigger_pacemaker_resource_flagged_instances{flag="disabled"}
                  or (
                    outrigger_pacemaker_resource_flagged_instances{flag=~"unmanaged|maintenance"}
                    unless on (cluster) (outrigger:fault{condition="Degraded", reason="InMaintenance"} or outrigger:pacemaker_node_away{status="maintenance"})
                  )
                )
                and on (cluster, resource) outrigger_pacemaker_required_resource_configured
              )
              or (
                (
                  outrigger_pacemaker_resource_flagged_instances{flag="none_promoted"}
                  or outrigger_pacemaker_resource_instances{state="running"} == 0
                  or (
                    outrigger_pacemaker_resource_fail_count
                    and on (cluster, resource, node) outrigger:pacemaker_failure_limit_reached
                    and on (cluster, instance, resource) outrigger_pacemaker_resource_instances{state="stopped"} > 0
                  )
                  or (
                    outrigger_pacemaker_resource_flagged_instances{flag="unmanaged"}
                    unless on (cluster, resource) outrigger_pacemaker_resource_flagged_instances{flag="maintenance"}
                    unless on (cluster) (outrigger:fault{condition="Degraded", reason="InMaintenance"} or outrigger:pacemaker_node_away{status="maintenance"})
                  )
                )
                unless on (cluster, instance, resource) outrigger_pacemaker_resource_flagged_instances{flag=~"disabled|orphaned"}
              )
            )
            unless on (cluster, resource) outrigger_pacemaker_resource_info{kind="fence_device"}
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      # A healthy device whose targets are unknown may well be the node's.
      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: FencingUnavailable}
        expr: |
          group by (cluster, node) (
            (
              outrigger_pacemaker_option_enabled{option="fencing"} == 0
              or (
                outrigger_pacemaker_fence_devices_healthy == 0
                unless on (cluster, instance) outrigger_pacemaker_untargeted_fence_devices{health="healthy"}
              )
            )
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Upgradeable, reason: EtcdRecovering}
        expr: |
          group by (cluster, node) (
            outrigger_pacemaker_etcd_mark
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )

      # A scrape can land between two rules and withdraw the facts. Without this second look, that would read as health.
      - record: outrigger:collector_readable
        labels: {collector: pacemaker}
        expr: |
          group by (cluster) (
            outrigger:collector_view{collector="pacemaker"}
            and on (cluster, instance) outrigger_collector_success{collector="pacemaker"} == 1
          )

      # Pacemaker lists a failed fencing for ever. This remembers the one after which the node was seen online and clean.
      - record: outrigger:pacemaker_settled_fence_failure_timestamp_seconds
        expr: |
          max by (cluster, node) (
            (
              outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
              unless on (cluster, node) outrigger:pacemaker_node_away{status=~"offline|unclean"}
              and on (cluster) outrigger:collector_readable{collector="pacemaker"}
            )
            or (
              last_over_time(outrigger:pacemaker_settled_fence_failure_timestamp_seconds[1h])
              and on (cluster, node) outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
            )
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: FencingFailed}
        expr: |
          group by (cluster, node) (
            outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}
            unless on (cluster, node) (
              max by (cluster, node) (
                outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}
                or outrigger:pacemaker_settled_fence_failure_timestamp_seconds
              )
              >= max by (cluster, node) (outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"})
            )
          )

      # The exporter's own timestamp serves a Prometheus that has just started empty.
      - record: outrigger:fault
        labels: {name: pacemaker, condition: Degraded, reason: StatusStale}
        expr: |
          group by (cluster) (
            (
              outrigger:collector_seen{collector="pacemaker"} offset 5m
              or on (cluster) outrigger_collector_success{collector="pacemaker"} offset 5m
              or on (cluster) max by (cluster) (outrigger_collector_last_success_timestamp_seconds{collector="pacemaker"}) <= time() - 5 * 60
            )
            unless on (cluster) max_over_time(outrigger_collector_success{collector="pacemaker"}[5m]) == 1
          )

      - record: outrigger:fault
        labels: {name: pacemaker, condition: Upgradeable, reason: PacemakerDegraded}
        expr: group by (cluster) (outrigger:fault{name="pacemaker", condition="Degraded"})

      # Remote nodes and optional resources do not decide whether a member can be lost.
      - record: outrigger:fault
        labels: {name: pacemaker, condition: FailoverReady}
        expr: |
          group by (cluster, reason, node, resource) (
            (
              outrigger:fault{name="pacemaker", condition!="FailoverReady", reason!~"ResourceUnhealthy|StatusStale|PacemakerDegraded"}
              unless on (cluster, node) outrigger_pacemaker_node_info{type!="member"}
            )
            or (
              outrigger:fault{condition="Degraded", reason="ResourceUnhealthy"}
              and on (cluster, resource) outrigger_pacemaker_required_resource_configured
            )
            or (
              label_replace(group by (cluster) (outrigger_pacemaker_members < 2), "reason", "NodeCountMismatch", "", "")
              and on (cluster) outrigger:collector_readable{collector="pacemaker"}
            )
          )

      # Alerts read this, so that a missed scrape neither resolves them nor restarts their wait.
      - record: outrigger:fault_held
        labels: {name: pacemaker}
        expr: |
          group by (cluster, reason, node, resource) (
            outrigger:fault{name="pacemaker", condition!="FailoverReady", reason!="PacemakerDegraded"}
            or (
              outrigger:fault_held{name="pacemaker"}
              and on (cluster, reason, node, resource) last_over_time(outrigger:fault{name="pacemaker"}[5m])
              unless on (cluster) outrigger:collector_readable{collector="pacemaker"}
            )
          )

      # A device that is kept off the node that it fences has nowhere to run while the peer is away.
      - record: outrigger:pacemaker_fence_device_stranded
        expr: |
          group by (cluster, node) (
            outrigger_pacemaker_bans
            and on (cluster, resource) outrigger_pacemaker_resource_info{kind="fence_device"}
            and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService"}
            unless on (cluster, node) outrigger:pacemaker_node_away
          )

      - record: outrigger:condition
        labels: {name: pacemaker, condition: Degraded}
        expr: group by (cluster, reason) (outrigger:fault{name="pacemaker", condition="Degraded"})

      - record: outrigger:condition
        labels: {name: pacemaker}
        expr: 0 * group by (cluster, condition, reason) (outrigger:fault{name="pacemaker", condition!="Degraded"})

      - record: outrigger:condition
        labels: {name: pacemaker, condition: Degraded, reason: AsExpected}
        expr: |
          0 * group by (cluster) (
            outrigger:collector_readable{collector="pacemaker"}
            unless on (cluster) outrigger:fault{name="pacemaker", condition="Degraded"}
          )

      # Only the configuration shows etcd's learner and standalone marks.
      - record: outrigger:condition
        labels: {name: pacemaker, condition: Upgradeable, reason: AsExpected}
        expr: |
          group by (cluster) (
            outrigger:collector_view{collector="pacemaker"}
            unless on (cluster, instance) outrigger_pacemaker_config_success == 0
            and on (cluster) outrigger:collector_readable{collector="pacemaker"}
            unless on (cluster) outrigger:fault{name="pacemaker", condition="Upgradeable"}
          )

      # This needs proof: quorum, fencing switched on, the configuration, and a device known to reach each member.
      - record: outrigger:condition
        labels: {name: pacemaker, condition: FailoverReady, reason: AsExpected}
        expr: |
          group by (cluster) (
            outrigger:collector_view{collector="pacemaker"}
            and on (cluster, instance) outrigger_pacemaker_quorate == 1
            and on (cluster, instance) outrigger_pacemaker_option_enabled{option="fencing"} == 1
            unless on (cluster, instance) outrigger_pacemaker_config_success == 0
            unless on (cluster, instance) outrigger_pacemaker_fence_devices_healthy == 0
            and on (cluster) outrigger:collector_readable{collector="pacemaker"}
            unless on (cluster) outrigger:fault{name="pacemaker", condition="FailoverReady"}
          )

  # Each `unless` names a cause that has an alert of its own, or a planned outage.
  - name: outrigger-pacemaker.alerts
    rules:
      - alert: OutriggerPacemakerSplitBrain
        expr: group by (cluster) (outrigger:fault_held{reason="SplitBrain"})
        labels: {severity: critical}
        annotations:
          summary: Pacemaker has more than one coordinator.
          description: The nodes have lost sight of each other and each part is running the cluster. Both may be writing to the same data.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerSplitBrain.md

      - alert: OutriggerPacemakerNoQuorum
        expr: |
          group by (cluster) (
            outrigger:fault_held{reason="NoQuorum"}
            unless on (cluster) outrigger:fault_held{reason="SplitBrain"}
          )
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Pacemaker has no quorum.
          description: The cluster has no quorum or no coordinator, so it starts and recovers nothing.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNoQuorum.md

      - alert: OutriggerPacemakerStatusStale
        expr: |
          group by (cluster) (
            outrigger:fault_held{reason="StatusStale"}
            unless on (cluster) outrigger:site_silent
          )
        labels: {severity: critical}
        annotations:
          summary: Pacemaker's status cannot be read on any node.
          description: No exporter has read Pacemaker for 5 minutes. It may be stopped or frozen, and no other Pacemaker alert can fire.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerStatusStale.md

      - alert: OutriggerPacemakerNodeUnclean
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="NodeUnclean"}
            unless on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
            unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          )
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker node is lost and not yet fenced.
          description: Node {{ $labels.node }} is unclean. Pacemaker recovers none of its resources until it is fenced.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeUnclean.md

      - alert: OutriggerPacemakerNodeOffline
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="NodeOffline"}
            unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason="FencingFailed"})
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker node is offline.
          description: Node {{ $labels.node }} is offline. A two-node cluster cannot survive another failure until it is back.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md

      - alert: OutriggerPacemakerNodeOutOfService
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="NodeOutOfService"}
            unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"})
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker node is out of service.
          description: Node {{ $labels.node }} is in standby or maintenance, or is stuck joining or leaving. It cannot take over from another node.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOutOfService.md

      - alert: OutriggerPacemakerInMaintenance
        expr: group by (cluster) (outrigger:fault_held{reason="InMaintenance"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Pacemaker is in maintenance mode.
          description: While maintenance mode is on, Pacemaker neither monitors nor recovers any resource.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerInMaintenance.md

      - alert: OutriggerPacemakerNodeCountMismatch
        expr: group by (cluster) (outrigger:fault_held{name="pacemaker", reason="NodeCountMismatch"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Pacemaker does not have two members.
          description: The two-node profile expects exactly two members. Quorum and etcd recovery depend on that number.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeCountMismatch.md

      # A fault of the whole resource stands for its faults on single nodes.
      - alert: OutriggerPacemakerResourceUnhealthy
        expr: |
          group by (cluster, resource, node) (
            (
              outrigger:fault_held{reason="ResourceUnhealthy", node=""}
              or on (cluster, resource) outrigger:fault_held{reason="ResourceUnhealthy", node!=""}
            )
            unless on (cluster, resource) (
              outrigger:pacemaker_failure_limit_reached
              and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
            )
            unless on (cluster, node) outrigger:planned_outage
            unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker resource is unhealthy.
          description: Resource {{ $labels.resource }} is stopped, failed, blocked or unmanaged{{ with $labels.node }} on {{ . }}{{ end }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md

      - alert: OutriggerPacemakerFailureLimitReached
        expr: |
          group by (cluster, resource, node) (
            outrigger:pacemaker_failure_limit_reached
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          )
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker resource has reached its failure limit.
          description: Resource {{ $labels.resource }} is down, and Pacemaker will not start it on {{ $labels.node }} until its failures are cleaned up.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md

      - alert: OutriggerPacemakerFailureLimitReached
        expr: |
          group by (cluster, resource, node) (
            outrigger:pacemaker_failure_limit_reached
            unless on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker resource has reached its failure limit.
          description: Resource {{ $labels.resource }} cannot move back to {{ $labels.node }} until its failures are cleaned up.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md

      # changes() misses the first failure, which creates the series; the second term counts that one.
      - alert: OutriggerPacemakerResourceFlapping
        expr: |
          max by (cluster, resource, node) (
            changes(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h])
            + (min_over_time(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h]) > bool time() - 60 * 60)
          ) >= 3
          unless on (cluster, resource, node) outrigger:pacemaker_failure_limit_reached
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker resource keeps failing.
          description: Resource {{ $labels.resource }} has failed {{ $value }} times on {{ $labels.node }} in the last hour.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceFlapping.md

      - alert: OutriggerPacemakerFencingUnavailable
        expr: |
          group by (cluster, node) (
            (
              outrigger:fault_held{reason="FencingUnavailable", node=""}
              or on (cluster) outrigger:fault_held{reason="FencingUnavailable", node!=""}
            )
            unless on (cluster, node) (
              outrigger:planned_outage
              or outrigger:pacemaker_fence_device_stranded
              or outrigger:fault_held{reason=~"NodeUnclean|FencingFailed"}
            )
            unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Pacemaker cannot fence a node.
          description: '{{ with $labels.node }}No working device can fence {{ . }}{{ else }}Fencing is switched off{{ end }}, so the cluster cannot recover safely from the loss of a node.'
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md

      - alert: OutriggerPacemakerFencingRedundancyLost
        expr: |
          group by (cluster, node) (
            (
              (outrigger_pacemaker_fence_devices_healthy > 0) < outrigger_pacemaker_fence_devices
              or (
                outrigger_pacemaker_untargeted_fence_devices{health="unhealthy"}
                unless on (cluster) outrigger:fault_held{reason="FencingUnavailable"}
              )
            )
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
            unless on (cluster) outrigger:fault_held{reason=~"NodeUnclean|NoQuorum|SplitBrain"}
            unless on (cluster, node) (outrigger:planned_outage or outrigger:pacemaker_fence_device_stranded)
          )
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A fence device is not working.
          description: A fence device{{ with $labels.node }} for {{ . }}{{ end }} is stopped, disabled or failed. Fencing now depends on the others.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingRedundancyLost.md

      - alert: OutriggerPacemakerFencingFailed
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="FencingFailed"}
            unless on (cluster, node) outrigger:planned_outage
          )
        labels: {severity: critical}
        annotations:
          summary: Pacemaker failed to fence a node.
          description: Fencing {{ $labels.node }} failed. Its resources stay down until it is fenced or comes back.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailed.md

      - alert: OutriggerPacemakerFencingFailedRecently
        expr: |
          max by (cluster, node) (last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}[5m])) > time() - 180 * 60
          unless on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A fencing failed recently.
          description: An attempt to fence {{ $labels.node }} failed in the last 3 hours. The node has since been fenced or has come back, but the next attempt may fail too.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailedRecently.md

      - alert: OutriggerPacemakerNodeFenced
        expr: max by (cluster, node) (last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[5m])) > time() - 180 * 60
        labels: {severity: warning}
        annotations:
          summary: Pacemaker fenced a node.
          description: Node {{ $labels.node }} was fenced at {{ $value | humanizeTimestamp }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeFenced.md

      # The survivor is marked standalone for as long as its peer is away.
      - alert: OutriggerPacemakerEtcdRecovering
        expr: |
          group by (cluster) (
            outrigger:fault_held{reason="EtcdRecovering"}
            unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|ResourceUnhealthy|NoQuorum|SplitBrain"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: etcd has not regained its second voter.
          description: Both nodes run etcd, but one has been marked learner, standalone or force-new-cluster for 15 minutes. The cluster cannot lose a node yet.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerEtcdRecovering.md

      - alert: OutriggerPacemakerConfigurationUnreadable
        expr: |
          group by (cluster) (
            outrigger_pacemaker_config_success == 0
            and on (cluster, instance) outrigger:collector_view{collector="pacemaker"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Pacemaker's configuration cannot be read.
          description: An exporter reads the status but not the configuration, which holds fence targets and etcd's marks. FailoverReady and Upgradeable are Unknown unless another exporter reads it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationUnreadable.md
