# Merge into an Alertmanager outside the cluster, such as deploy/host/alertmanager.yml, once for each cluster.
# It does what the chart's AlertmanagerConfig would.
route:
  routes:
    # The cluster is the chart's clusterName. Add the alerts that your remediator.config names.
    - matchers: &remediated
        - cluster="example"
        - alertname=~"Outrigger(SingleNodeRebootPending|RouterPodsColocated|WorkloadPodsColocated|TwoNodeSetupNeeded|Heartbeat)"
      receiver: example-remediator
      group_by: ["..."]
      group_wait: 0s
      group_interval: 5s
      repeat_interval: 1m
      continue: true
    # Your own routes go here, with one for the heartbeat.

    # An alert that has matched a route no longer falls back to your default receiver, so this sends it there.
    - matchers: *remediated
      continue: true

receivers:
  - name: example-remediator
    webhook_configs:
      - url: https://outrigger-remediator-outrigger.apps.example.com/alerts
        # The end of an alert lifts its cordon.
        send_resolved: true
        http_config:
          # The key `token` of the Secret outrigger-webhook.
          authorization: {credentials_file: /etc/alertmanager/example-token}
