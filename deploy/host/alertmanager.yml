# Alertmanager for Pacemaker clusters with no Kubernetes, or for a fleet's hub.
route:
  receiver: people
  group_by: [cluster]
  routes:
    # These are for the remediator and for dashboards.
    - matchers: ['severity="info"']
      receiver: nobody

receivers:
  - name: nobody
  # Add your pager or mail here.
  - name: people

# The rules already make one fault one alert, but for these. The chart's inhibitions are generated from them.
inhibit_rules:
  # A node that was fenced and stays away.
  - source_matchers: ['alertname=~"OutriggerPacemakerNode(Offline|Unclean)"']
    target_matchers: ['alertname="OutriggerPacemakerNodeFenced"']
    equal: [cluster, node]

  # A degraded cluster is not upgradeable.
  - source_matchers: ['alertname=~"OutriggerPacemaker.+"', 'severity="critical"']
    target_matchers: ['alertname="OutriggerClusterNotUpgradeable"', 'name="pacemaker"']
    equal: [cluster]
  - source_matchers: ['alertname="OutriggerPoolDegraded"']
    target_matchers: ['alertname="OutriggerClusterNotUpgradeable"', 'reason="DegradedPool"']
    equal: [cluster]

  # Until Pacemaker recovers etcd, there is no API server.
  - source_matchers: ['alertname=~"OutriggerPacemaker(NoQuorum|SplitBrain|NodeUnclean|FencingFailed)"']
    target_matchers: ['alertname="OutriggerCollectorFailing"', 'collector="nodes"']
    equal: [cluster]

  # The control plane's rollout waits for a node that does not come back.
  - source_matchers: ['alertname=~"OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady"']
    target_matchers: ['alertname="OutriggerPoolRolloutStalled"', 'pool="master"']
    equal: [cluster]
