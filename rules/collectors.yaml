groups:
  - name: outrigger-collectors.rules
    rules:
      # Remote write may carry no staleness marker, so a sample's age decides.
      - record: outrigger:collector_exporters
        expr: |
          count by (cluster, collector) (
            group by (cluster, collector, instance) (timestamp(outrigger_collector_success) > time() - 2 * 60)
          )

      # Every Kubernetes collector runs beside the nodes collector, which therefore speaks for them.
      # Pacemaker's collector fails wherever Pacemaker is stopped, which NodeOffline or StatusStale reports.
      - record: outrigger:collector_failing
        expr: |
          count by (cluster, collector) (
            group by (cluster, collector, instance) (
              outrigger_collector_success{collector="nodes"} == 0
              or on (cluster, instance) outrigger_collector_success{collector!~"nodes|pacemaker"} == 0
              or (
                outrigger_collector_success{collector="pacemaker"} == 0
                and on (cluster) outrigger:collector_readable{collector="pacemaker"}
                unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
              )
            )
          )

  - name: outrigger-collectors.alerts
    rules:
      - alert: OutriggerCollectorFailing
        expr: |
          max by (cluster, collector) (outrigger:collector_failing)
          unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An Outrigger collector cannot read its source.
          description: The {{ $labels.collector }} collector is failing on {{ $value }} exporter(s). Faults that only it can see go unreported.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCollectorFailing.md

      # Kubernetes exporters are replicas, and one is enough. Pacemaker needs one on each node that had one.
      - alert: OutriggerExporterGone
        expr: |
          group by (cluster, collector) (
            (
              (outrigger:collector_seen{collector="nodes"} unless on (cluster) outrigger:collector_exporters{collector="nodes"})
              or on (cluster) (
                outrigger:collector_seen{collector!~"nodes|pacemaker"}
                unless on (cluster, collector) outrigger:collector_exporters{collector!~"nodes|pacemaker"}
              )
              or (
                max by (cluster, collector) (outrigger:collector_exporters{collector="pacemaker"})
                < max by (cluster, collector) (outrigger:collector_seen{collector="pacemaker"})
                < on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)
                unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"}
                unless on (cluster) outrigger:planned_outage
              )
            )
            unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An Outrigger exporter has stopped reporting.
          description: An exporter that ran the {{ $labels.collector }} collector in the last day is no longer scraped.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterGone.md
