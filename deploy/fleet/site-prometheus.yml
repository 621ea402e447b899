# Add to the prometheus.yml of a site. Its targets must have a `cluster` label.
remote_write:
  - url: https://hub.example.com/api/v1/receive
    write_relabel_configs:
      - source_labels: [__name__]
        regex: outrigger:(condition|condition_confirmed_timestamp_seconds|condition_exempt|fault|collector_exporters|single_node_updating)
        action: keep
