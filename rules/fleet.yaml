# Every Prometheus needs this file. It is also all that a fleet's hub runs, where it reads only
# outrigger:collector_exporters and outrigger:single_node_updating from the sites.
groups:
  # Reading a day of samples at each evaluation would cost a large fleet seconds, so a slow group thins them first.
  - name: outrigger-fleet-history.rules
    interval: 10m
    rules:
      - record: outrigger:collector_exporters:max15m
        expr: max by (cluster, collector) (max_over_time(outrigger:collector_exporters[15m])) > 0

      - record: outrigger:collector_exporters:max1d
        expr: max by (cluster, collector) (max_over_time(outrigger:collector_exporters:max15m[1d]))

  - name: outrigger-fleet.rules
    rules:
      # The most exporters that ran the collector at once in the last day, or since before one became a target that is down.
      # Forgetting a site would announce the end of its alerts. A hub has no targets, so there it is forgotten.
      - record: outrigger:collector_seen
        expr: |
          max by (cluster, collector) (
            last_over_time(outrigger:collector_exporters:max1d[15m])
            or label_replace(max_over_time(outrigger:collector_exporters[15m]) > 0, "window", "recent", "", "")
            or label_replace(outrigger:collector_seen and on (cluster) up{job=~"outrigger-(pacemaker|exporter)"} == 0, "window", "down", "", "")
          )

      # What was seen, and what should have been.
      - record: outrigger:collector_expected
        expr: group by (cluster, collector) (outrigger:collector_seen or outrigger:collector_exporters)

      - record: outrigger:site_silent
        expr: |
          group by (cluster) (
            outrigger:collector_expected{cluster!=""}
            unless on (cluster) (timestamp(outrigger:collector_exporters) > time() - 2 * 60 and outrigger:collector_exporters > 0)
          )

  - name: outrigger-fleet.alerts
    rules:
      # A single node whose last word was that it is mid-update is rebooting.
      - alert: OutriggerSiteSilent
        expr: |
          group by (cluster) (
            outrigger:site_silent
            unless on (cluster) last_over_time(outrigger:single_node_updating[25m]) == 1
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A site has stopped reporting.
          description: Nothing has arrived from {{ $labels.cluster }} for over 5 minutes. The site or its link is down, and its conditions are Unknown.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSiteSilent.md
