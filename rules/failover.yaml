# Alerts on a margin that is gone while nothing is down yet: the forecast, Corosync and SBD.
groups:
  - name: outrigger-failover.alerts
    rules:
      # Each node sees only its own links, votes and disks. While a member's view is missing, what has fired goes on firing.
      - record: outrigger:collector_partly_blind
        expr: |
          count by (cluster, collector) (outrigger:collector_view{collector=~"corosync|sbd"})
          < max by (cluster, collector) (outrigger:collector_seen{collector=~"corosync|sbd"})
          < on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)

      # With a node away, everything depends on the rest, and that node has its alert.
      - alert: OutriggerPacemakerResourceWouldStop
        expr: |
          group by (cluster, resource, node) (outrigger:fault_held{reason="ResourceWouldStop"})
          unless on (cluster, resource) outrigger:fault_held{reason="ResourceUnhealthy"}
          unless on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|InMaintenance|NoQuorum|SplitBrain"} or outrigger:planned_outage)
          or group by (cluster, resource, node) (
            ALERTS{alertname="OutriggerPacemakerResourceWouldStop", alertstate="firing"} and on (cluster, resource) outrigger:fault_held{reason="PartOfOutage"}
            or ALERTS{alertname="OutriggerPacemakerResourceWouldStop", alertstate="firing"}
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceWouldStop"}
            or ALERTS{alertname="OutriggerPacemakerResourceWouldStop", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|InMaintenance|NoQuorum|SplitBrain"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker resource would not survive the loss of a node.
          description: If {{ $labels.node }} fails, Pacemaker will leave {{ $labels.resource }} stopped, or with no promoted instance.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceWouldStop.md

      - alert: OutriggerPacemakerForecastUnavailable
        expr: |
          group by (cluster) (outrigger_pacemaker_forecast_failure)
          unless on (cluster) (outrigger_pacemaker_forecast_success == 1 or outrigger:fault_held{reason="ConfigurationUnreadable"})
        for: 1h
        labels: {severity: info}
        annotations:
          summary: No exporter can forecast a failover.
          description: FailoverReady cannot be True without a forecast, and a resource that would not survive the loss of a node goes unreported.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerForecastUnavailable.md

      - alert: OutriggerCorosyncQuorumWouldBeLost
        expr: |
          group by (cluster) (outrigger:fault_held{name="pacemaker", reason="QuorumWouldBeLost"})
          unless on (cluster) (outrigger:fault_held{reason=~"QuorumDeviceLost|NodeOffline|NodeUnclean|NoQuorum|SplitBrain"} or outrigger:planned_outage)
          or group by (cluster) (
            ALERTS{alertname="OutriggerCorosyncQuorumWouldBeLost", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason=~"QuorumWouldBeLost|NodeOffline|NodeUnclean|NoQuorum|SplitBrain", name="pacemaker"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The cluster would lose quorum with a single node.
          description: Every node is up, yet the loss of one would leave the rest too few votes to run or recover resources.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncQuorumWouldBeLost.md

      - alert: OutriggerCorosyncQuorumDeviceLost
        expr: |
          group by (cluster) (
            outrigger:fault_held{reason="QuorumDeviceLost"}
            or (ALERTS{alertname="OutriggerCorosyncQuorumDeviceLost", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="corosync"})
          )
          unless on (cluster) outrigger:fault_held{reason="SplitBrain"}
          or group by (cluster) (
            ALERTS{alertname="OutriggerCorosyncQuorumDeviceLost", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason=~"QuorumDeviceLost|NoQuorum|SplitBrain"}
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The quorum device is not voting.
          description: At least one node gets no vote from the quorum device. On two nodes, the loss of either may now stop the other.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncQuorumDeviceLost.md

      # Both ends report a link, and it is one alert.
      - alert: OutriggerCorosyncLinkDown
        expr: |
          group by (cluster, link) (
            outrigger:fault_held{reason="LinkDown"}
            or (ALERTS{alertname="OutriggerCorosyncLinkDown", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="corosync"})
          )
          or group by (cluster, link) (
            ALERTS{alertname="OutriggerCorosyncLinkDown", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NoQuorum|SplitBrain"}
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A Corosync link is down.
          description: Link {{ $labels.link }} is down between two nodes, and another carries on. If the last one fails too, a node will be fenced.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncLinkDown.md

      # A peer that reboots takes each link down once, and then joins again.
      - alert: OutriggerCorosyncLinkFlapping
        expr: |
          round(max by (cluster, link) (
            increase(outrigger_corosync_link_downs_total[30m])
            - on (cluster, instance, node) group_left () max by (cluster, instance, node) (increase(outrigger_corosync_member_joins_total[30m]))
          )) >= 3
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A Corosync link keeps going down.
          description: Link {{ $labels.link }} went down {{ $value }} times in 30 minutes while the node at its other end stayed a member.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCorosyncLinkFlapping.md

      - alert: OutriggerSBDDeviceUnreadable
        expr: |
          group by (cluster, device) (
            outrigger:fault_held{reason="SBDDeviceUnreadable"}
            or (ALERTS{alertname="OutriggerSBDDeviceUnreadable", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="sbd"})
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An SBD device cannot be read.
          description: At least one node cannot read {{ $labels.device }}. Fencing through SBD needs more than half of its devices.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDDeviceUnreadable.md

      # A fenced node's slot keeps the message until the node is back.
      - alert: OutriggerSBDMessageWaiting
        expr: |
          group by (cluster, node) (outrigger:fault_held{reason="SBDMessageWaiting"})
          unless on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerSBDMessageWaiting", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="SBDMessageWaiting"}
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A running node has not obeyed its SBD slot.
          description: The slot of {{ $labels.node }} holds an order to go down, and the node is online. Its sbd may not be reading that device.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDMessageWaiting.md

      - alert: OutriggerSBDTimeoutTooShort
        expr: |
          group by (cluster, cause) (
            outrigger:fault_held{reason="SBDTimeoutTooShort"}
            or (ALERTS{alertname="OutriggerSBDTimeoutTooShort", alertstate="firing"} and on (cluster) outrigger:collector_partly_blind{collector="sbd"})
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A timeout is too short for SBD.
          description: The setting {{ $labels.cause }} leaves SBD too little time. A fencing may fail, or count as done while the node still runs.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSBDTimeoutTooShort.md
