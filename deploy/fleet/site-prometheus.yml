# Add to the prometheus.yml of a site. Its targets must have a `cluster` label.
remote_write:
  - url: https://hub.example.com/api/v1/receive
    write_relabel_configs:
      - source_labels: [__name__]
        regex: outrigger:(condition|condition_confirmed_timestamp_seconds|condition_exempt|fault|fault_since_timestamp_seconds|collector_exporters|single_node_updating|service_up|service_excused|planned_work|site_alerts|site_good_seconds)
        action: keep
