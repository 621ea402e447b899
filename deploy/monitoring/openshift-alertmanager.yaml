# Merge into alertmanager.yaml in the Secret alertmanager-main of openshift-monitoring, with your own routes
# between these two. An AlertmanagerConfig can neither end an alert's routing nor see another namespace.
route:
  routes:
    # The chart's route comes first, and has already given this to the remediator.
    - matchers: ['alertname="OutriggerSingleNodeRebootPending"']
      receiver: outrigger-nobody
    # Keep this last. An alert that has matched the chart's route no longer falls back to your default receiver.
    - matchers: ['alertname=~".+"']

receivers:
  - name: outrigger-nobody

# For two-node clusters, whose etcd operator has alerts of its own. Of two alerts for one fault, the one
# that waits less mutes the other, and a warning never mutes a critical alert. These rules do not compare
# `cluster`, which TNF alerts lack, so they suit only a cluster's own Alertmanager.
# If your remediator.config takes an alert that is a target here, remove it from the target.
inhibit_rules:
  - source_matchers: ['alertname=~"OutriggerPacemaker(NodeUnclean|FencingFailed)"']
    target_matchers: ['alertname=~"TNFNode.+|TNFResource.+"']
    equal: [node]
  - source_matchers: ['alertname="TNFNodeOffline"']
    target_matchers: ['alertname=~"OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady|TNFResourceStopped"']
    equal: [node]

  - source_matchers: ['alertname="OutriggerPacemakerFencingUnavailable"']
    target_matchers: ['alertname="TNFNodeFencingUnavailable"']
    equal: [node]
  - source_matchers: ['alertname="OutriggerPacemakerFencingRedundancyLost"']
    target_matchers: ['alertname="TNFNodeFencingDegraded"']
    equal: [node]

  - source_matchers: ['alertname="TNFNodeCountMismatch"']
    target_matchers: ['alertname="OutriggerPacemakerNodeCountMismatch"']
  - source_matchers: ['alertname="TNFClusterInMaintenance"']
    target_matchers: ['alertname=~"OutriggerPacemakerInMaintenance|TNFResourceUnmanaged"']
  - source_matchers: ['alertname="TNFNodeInMaintenance"']
    target_matchers: ['alertname="OutriggerPacemakerNodeOutOfService"']
    equal: [node]
  - source_matchers: ['alertname="OutriggerPacemakerNodeOutOfService"']
    target_matchers: ['alertname="TNFNodeStandby"']
    equal: [node]

  # TNF alerts know only etcd and kubelet, and by other names.
  - source_matchers: ['alertname="TNFResourceFailed"']
    target_matchers: ['alertname="OutriggerPacemakerResourceUnhealthy"', 'resource=~"(etcd|kubelet).*"']
    equal: [node]
  - source_matchers: ['alertname="OutriggerPacemakerFailureLimitReached"', 'severity="critical"', 'resource=~"(etcd|kubelet).*"']
    target_matchers: ['alertname=~"TNFResource.+"']
    equal: [node]
  - source_matchers: ['alertname="OutriggerPacemakerResourceUnhealthy"', 'resource=~"(etcd|kubelet).*"']
    target_matchers: ['alertname=~"TNFResource(Stopped|Unmanaged|Disabled)"']
    equal: [node]
  # A fault of the whole resource names no node.
  - source_matchers: ['alertname="OutriggerPacemakerResourceUnhealthy"', 'resource=~"(etcd|kubelet).*"', 'node=""']
    target_matchers: ['alertname=~"TNFResource(Stopped|Unmanaged|Disabled)"']
