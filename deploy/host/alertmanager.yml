# Alertmanager for Pacemaker clusters with no Kubernetes, or for a fleet's central Prometheus.
route:
  receiver: people
  # One alert to a message. None waits behind another, each has its own summary, and a recovery comes alone.
  group_by: ["..."]
  group_wait: 10s
  group_interval: 15s
  repeat_interval: 4h
  routes:
    # One message about every minute, for all clusters together.
    - matchers: ['alertname="OutriggerHeartbeat"']
      receiver: heartbeat
      group_by: [alertname]
      repeat_interval: 50s
    # The wait lets a graver alert for the same fault arrive and mute this one.
    - matchers: ['severity="warning"']
      receiver: tickets
      group_wait: 1m
      group_interval: 1m
      repeat_interval: 24h
    # These are for the remediator and for dashboards.
    - matchers: ['severity="info"']
      receiver: nobody

receivers:
  # Critical alerts. Add your pager here.
  - name: people
  # Warnings, which can wait until morning. Add your mail, chat or ticket queue here.
  - name: tickets
  # Add a service that pages when these messages stop:
  #   webhook_configs: [{url: "https://heartbeat.example.com/ping", send_resolved: false, max_alerts: 1}]
  - name: heartbeat
  - name: nobody

# From here on, generated from rules/runbooks/ by `make generate`. The rules already make one fault one alert, but for these.
inhibit_rules:
  - source_matchers:
      - alertname=~"OutriggerPacemakerStatusStale|OutriggerPacemakerSplitBrain|OutriggerPacemakerFencingFailed|OutriggerPacemakerNoQuorum|OutriggerPacemakerNodeUnclean|OutriggerPacemakerServiceDown|OutriggerPacemakerNodeOffline|OutriggerPacemakerFencingUnavailable|OutriggerPacemakerResourceUnhealthy|OutriggerPacemakerFailureLimitReached"
      - severity="critical"
    target_matchers:
      - alertname="OutriggerClusterNotUpgradeable"
      - name="pacemaker"
    equal: [cluster]
  - source_matchers:
      - alertname="OutriggerPacemakerNodeOutOfService"
    target_matchers:
      - alertname="OutriggerClusterNotUpgradeable"
      - name="pacemaker"
      - reason="PacemakerDegraded"
    equal: [cluster]
  - source_matchers:
      - alertname="OutriggerPoolDegraded"
    target_matchers:
      - alertname="OutriggerClusterNotUpgradeable"
      - reason="DegradedPool"
    equal: [cluster]
  - source_matchers:
      - alertname=~"OutriggerRoutersUnavailable|OutriggerRoutersPending"
    target_matchers:
      - alertname="OutriggerClusterNotUpgradeable"
      - name="ingress"
    equal: [cluster]
  - source_matchers:
      - alertname=~"OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady|OutriggerControlPlaneNodeCountMismatch|OutriggerTwoNodeSetupFailed"
    target_matchers:
      - alertname="OutriggerClusterNotUpgradeable"
      - name="control-plane"
    equal: [cluster]
  - source_matchers:
      - alertname=~"OutriggerPacemakerNoQuorum|OutriggerPacemakerSplitBrain|OutriggerPacemakerNodeUnclean|OutriggerPacemakerFencingFailed"
    target_matchers:
      - alertname="OutriggerCollectorFailing"
      - collector="nodes"
    equal: [cluster]
  - source_matchers:
      - alertname="OutriggerCorosyncLinkDown"
    target_matchers:
      - alertname="OutriggerCorosyncLinkFlapping"
    equal: [cluster, link]
  - source_matchers:
      - alertname=~"OutriggerPacemakerNodeOffline|OutriggerPacemakerNodeUnclean"
    target_matchers:
      - alertname="OutriggerPacemakerNodeFenced"
    equal: [cluster, node]
  - source_matchers:
      - alertname="OutriggerPacemakerFailureLimitReached"
    target_matchers:
      - alertname="OutriggerPacemakerResourceWouldStop"
    equal: [cluster, resource]
  - source_matchers:
      - alertname=~"OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady"
    target_matchers:
      - alertname="OutriggerPoolRolloutStalled"
      - pool="master"
    equal: [cluster]
