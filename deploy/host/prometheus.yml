# Prometheus for Pacemaker clusters with no Kubernetes.
global:
  scrape_interval: 10s
  evaluation_interval: 15s

# Where the packages put the rules. Prometheus starts without a word if the file is missing; `promtool check config` does not.
rule_files:
  - /usr/share/outrigger/rules.yaml
  - /usr/share/outrigger/heartbeat.yaml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["localhost:9093"]

scrape_configs:
  - job_name: outrigger-pacemaker
    static_configs:
      # One entry for each cluster, with every member. Without the label, two clusters would read as one.
      - targets: ["node-1.example.com:9790", "node-2.example.com:9790"]
        labels:
          cluster: example
