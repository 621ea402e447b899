# Whose report counts, and how many exporters run each collector.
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

  # Reading a day of samples at each evaluation would cost many clusters seconds, so a slow group thins them first.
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
