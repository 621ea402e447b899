# Which sites should report, and which do not. Every Prometheus needs this file. It is also all that a fleet's hub runs,
# where it reads only outrigger:collector_exporters and outrigger:single_node_updating from the sites.
# It records only series of whole sites: one for each collector would cost a large fleet many seconds.
groups:
  # This outlasts an outage of Prometheus. Each new sample restates the old one, so it also outlasts the retention.
  # The last line takes over the sites that a hub knew under an earlier release.
  - name: outrigger-fleet-history.rules
    interval: 10m
    rules:
      - record: outrigger:site_remembered
        expr: |
          max by (cluster) (
            outrigger:site_silent_since_timestamp_seconds > 0
            or on (cluster) last_over_time(outrigger:site_archived[30d])
            or on (cluster) last_over_time(outrigger:site_silent_since_timestamp_seconds[15m])
            or on (cluster) 0 * last_over_time(outrigger:collector_exporters:max1d{cluster!=""}[1h])
          )

      # The same, written only when it changes and four times a day, so that a month of it is quick to read.
      - record: outrigger:site_archived
        expr: |
          max by (cluster) (last_over_time(outrigger:site_remembered[15m]))
          unless max by (cluster) (last_over_time(outrigger:site_remembered[15m])) == max by (cluster) (last_over_time(outrigger:site_archived[6h]))

  - name: outrigger-fleet.rules
    rules:
      # These two have no series. `outrigger rules` and the chart replace them with the values under rules.sites.
      - record: outrigger:site_listed
        expr: group by (cluster) (vector(0) > 0)

      - record: outrigger:site_retirement_timestamp_seconds
        expr: group by (cluster) (vector(0) > 0)

      # How many collectors report. Remote write may carry no staleness marker, so a sample's age decides.
      - record: outrigger:site_collectors
        expr: sum by (cluster) (sgn(max by (cluster, collector) (last_over_time(outrigger:collector_exporters[2m]))))

      # When the silence was first seen: +Inf while the site reports, and 0 if it never has.
      # Only a site with a name could be retired, so only such a site is kept.
      - record: outrigger:site_silent_since_timestamp_seconds
        expr: |
          group by (cluster) (outrigger:site_collectors{cluster!=""} > 0) / 0
          or clamp_max(max by (cluster) (
            last_over_time(outrigger:site_silent_since_timestamp_seconds[1h]) > 0
            or on (cluster) last_over_time(outrigger:site_remembered[15m])
            or on (cluster) outrigger:site_collectors{cluster!=""}
          ), time())

      # A site that reports after its retirement is watched again, so a name that is reused cannot die unnoticed.
      - record: outrigger:site_retired
        expr: |
          group by (cluster) (outrigger:site_retirement_timestamp_seconds)
          unless max by (cluster) (outrigger:site_silent_since_timestamp_seconds) > max by (cluster) (outrigger:site_retirement_timestamp_seconds)

      - record: outrigger:site_expected
        expr: |
          group by (cluster) (outrigger:site_silent_since_timestamp_seconds or outrigger:site_listed or outrigger:site_collectors{cluster=""})
          unless on (cluster) outrigger:site_retired

      - record: outrigger:site_silent
        expr: group by (cluster) (outrigger:site_expected{cluster!=""} unless on (cluster) outrigger:site_collectors > 0)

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
