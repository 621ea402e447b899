# Generated from rules/runbooks/ by `make generate`. DO NOT EDIT.
- equal:
  - cluster
  sourceMatch:
  - matchType: =~
    name: alertname
    value: OutriggerPacemakerStatusStale|OutriggerPacemakerSplitBrain|OutriggerPacemakerFencingFailed|OutriggerPacemakerNoQuorum|OutriggerPacemakerNodeUnclean|OutriggerPacemakerServiceDown|OutriggerPacemakerNodeOffline|OutriggerPacemakerFencingUnavailable|OutriggerPacemakerResourceUnhealthy|OutriggerPacemakerFailureLimitReached
  - matchType: =
    name: severity
    value: critical
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerClusterNotUpgradeable
  - matchType: =
    name: name
    value: pacemaker
- equal:
  - cluster
  sourceMatch:
  - matchType: =
    name: alertname
    value: OutriggerPacemakerNodeOutOfService
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerClusterNotUpgradeable
  - matchType: =
    name: name
    value: pacemaker
  - matchType: =
    name: reason
    value: PacemakerDegraded
- equal:
  - cluster
  sourceMatch:
  - matchType: =
    name: alertname
    value: OutriggerPoolDegraded
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerClusterNotUpgradeable
  - matchType: =
    name: reason
    value: DegradedPool
- equal:
  - cluster
  sourceMatch:
  - matchType: =~
    name: alertname
    value: OutriggerRoutersUnavailable|OutriggerRoutersPending
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerClusterNotUpgradeable
  - matchType: =
    name: name
    value: ingress
- equal:
  - cluster
  sourceMatch:
  - matchType: =~
    name: alertname
    value: OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady|OutriggerControlPlaneNodeCountMismatch|OutriggerTwoNodeSetupFailed
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerClusterNotUpgradeable
  - matchType: =
    name: name
    value: control-plane
- equal:
  - cluster
  sourceMatch:
  - matchType: =~
    name: alertname
    value: OutriggerPacemakerNoQuorum|OutriggerPacemakerSplitBrain|OutriggerPacemakerNodeUnclean|OutriggerPacemakerFencingFailed
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerCollectorFailing
  - matchType: =
    name: collector
    value: nodes
- equal:
  - cluster
  - link
  sourceMatch:
  - matchType: =
    name: alertname
    value: OutriggerCorosyncLinkDown
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerCorosyncLinkFlapping
- equal:
  - cluster
  - node
  sourceMatch:
  - matchType: =~
    name: alertname
    value: OutriggerPacemakerNodeOffline|OutriggerPacemakerNodeUnclean
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerPacemakerNodeFenced
- equal:
  - cluster
  - resource
  sourceMatch:
  - matchType: =
    name: alertname
    value: OutriggerPacemakerFailureLimitReached
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerPacemakerResourceWouldStop
- equal:
  - cluster
  sourceMatch:
  - matchType: =~
    name: alertname
    value: OutriggerPacemakerNodeOffline|OutriggerControlPlaneNodeNotReady
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerPoolRolloutStalled
  - matchType: =
    name: pool
    value: master
