# Merge into alertmanager.yaml in the Secret alertmanager-main of openshift-monitoring or, if user workloads have an
# Alertmanager of their own, alertmanager-user-workload of openshift-user-workload-monitoring.
# An AlertmanagerConfig can neither end an alert's routing nor see another namespace.
route:
  # By OpenShift's defaults, a namespace's second alert waits up to 5 minutes behind its first. Every route inherits
  # these three. To leave other alerts as they are, put them on your own routes for Outrigger's alerts instead.
  group_by: [namespace, alertname, severity, cluster, node, instance, collector, resource, link, device, cause,
    pool, phase, ingresscontroller, host, action, reason, check, workload, alert]
  group_wait: 15s
  group_interval: 20s
  routes:
    # The chart's route comes first, and has already sent these where they belong.
    - matchers: ['alertname=~"Outrigger(SingleNodeRebootPending|Heartbeat)"']
      receiver: outrigger-nobody
    # This is for `oc adm upgrade recommend`. It would come minutes before each fault's own alert.
    - matchers: ['alertname="OutriggerUpgradePrecheckFailed"']
      receiver: outrigger-nobody
    # Your own routes go here.

    # An alert that has matched the chart's route no longer falls back to your default receiver, so this sends it there.
    # Add the alerts that your remediator.config names. Routes that the console appends still get every alert.
    - matchers: ['alertname=~"Outrigger(RouterPodsColocated|WorkloadPodsColocated|TwoNodeSetupNeeded|PacemakerFailureLimitReached)"']
      continue: true

receivers:
  - name: outrigger-nobody

inhibit_rules:
  # This REPLACES the first of OpenShift's own rules, which lacks the matcher on alertname. That one lets one resource's
  # critical alert mute another's warning, for the remediator too. Leave this out if you have no such rule.
  - source_matchers: ['severity="critical"']
    target_matchers: ['severity=~"warning|info"', 'alertname!~"Outrigger.+"']
    equal: [namespace, alertname]

  # The rest are for two-node clusters, whose etcd operator has alerts of its own. Of two alerts for one fault, the one
  # that waits less mutes the other, and a warning never mutes a critical alert. These rules do not compare
  # `cluster`, which TNF alerts lack, so they suit only a cluster's own Alertmanager.
  # If your remediator.config takes an alert that is a target here, remove it from the target.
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
  - source_matchers: ['alertname="OutriggerPacemakerServiceDown"', 'resource=~"(etcd|kubelet).*"']
    target_matchers: ['alertname=~"TNFResource.+"']
  - source_matchers: ['alertname="OutriggerPacemakerResourceUnhealthy"', 'severity="critical"', 'resource=~"(etcd|kubelet).*"']
    target_matchers: ['alertname=~"TNFResource(Stopped|Unmanaged|Disabled)"']
    equal: [node]
  # A fault of the whole resource names no node.
  - source_matchers: ['alertname="OutriggerPacemakerResourceUnhealthy"', 'severity="critical"', 'resource=~"(etcd|kubelet).*"', 'node=""']
    target_matchers: ['alertname=~"TNFResource(Stopped|Unmanaged|Disabled)"']
