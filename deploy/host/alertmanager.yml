# Alertmanager for Pacemaker clusters with no Kubernetes, or for a fleet's hub.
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

# The rules already make one fault one alert, but for these. The chart's inhibitions are generated from them.
inhibit_rules:
  # A node that was fenced and stays away.
  - source_matchers: ['alertname=~"OutriggerPacemakerNode(Offline|Unclean)"']
    target_matchers: ['alertname="OutriggerPacemakerNodeFenced"']
    equal: [cluster, node]

  # A link that flaps and then stays down, and a resource that its failures bar from the survivor.
  - source_matchers: ['alertname="OutriggerCorosyncLinkDown"']
    target_matchers: ['alertname="OutriggerCorosyncLinkFlapping"']
    equal: [cluster, link]
  - source_matchers: ['alertname="OutriggerPacemakerFailureLimitReached"']
    target_matchers: ['alertname="OutriggerPacemakerResourceWouldStop"']
    equal: [cluster, resource]

  # A degraded cluster is not upgradeable.
  - source_matchers: ['alertname=~"OutriggerPacemaker.+"', 'severity="critical"']
    target_matchers: ['alertname="OutriggerClusterNotUpgradeable"', 'name="pacemaker"']
    equal: [cluster]
  - source_matchers: ['alertname="OutriggerPoolDegraded"']
    target_matchers: ['alertname="OutriggerClusterNotUpgradeable"', 'reason="DegradedPool"']
    equal: [cluster]
  - source_matchers: ['alertname=~"OutriggerRouters(Unavailable|Pending)"']
    target_matchers: ['alertname="OutriggerClusterNotUpgradeable"', 'name="ingress"']
    equal: [cluster]
  - source_matchers: ['alertname=~"OutriggerPacemakerNodeOffline|OutriggerControlPlaneNode(NotReady|CountMismatch)|OutriggerTwoNodeSetupFailed"']
    target_matchers: ['alertname="OutriggerClusterNotUpgradeable"', 'name="control-plane"']
    equal: [cluster]

  # Until Pacemaker recovers etcd, there is no API server.
  - source_matchers: ['alertname=~"OutriggerPacemaker(NoQuorum|SplitBrain|NodeUnclean|FencingFailed)"']
    target_matchers: ['alertname="OutriggerCollectorFailing"', 'collector="nodes"']
    equal: [cluster]

  # The control plane's rollout waits for a node that does not come back.
  - source_matchers: ['alertname=~"OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady"']
    target_matchers: ['alertname="OutriggerPoolRolloutStalled"', 'pool="master"']
    equal: [cluster]
