# A Prometheus outside a two-node OpenShift cluster, for the faults that take the cluster's own monitoring down.
# It scrapes the exporter that systemd runs on each node, which needs neither the kubelet nor the API server.
global:
  scrape_interval: 10s
  evaluation_interval: 15s

rule_files:
  - /usr/share/outrigger/rules.yaml
  - /usr/share/outrigger/heartbeat.yaml

alerting:
  # The cluster pages for the rest by itself, and only it knows which reboots are planned.
  alert_relabel_configs:
    - source_labels: [alertname]
      regex: Outrigger(Pacemaker(NoQuorum|SplitBrain|NodeUnclean|FencingFailed|StatusStale|ServiceDown)|SiteSilent|Heartbeat)
      action: keep
  alertmanagers:
    - static_configs:
        - targets: ["localhost:9093"]

scrape_configs:
  - job_name: outrigger-pacemaker
    static_configs:
      - targets: ["node-1.example.com:9790", "node-2.example.com:9790"]
        labels:
          cluster: example
