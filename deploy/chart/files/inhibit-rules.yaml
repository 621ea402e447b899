# Generated from deploy/host/alertmanager.yml by `make generate`. DO NOT EDIT.
- equal:
  - cluster
  - node
  sourceMatch:
  - matchType: =~
    name: alertname
    value: OutriggerPacemakerNode(Offline|Unclean)
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerPacemakerNodeFenced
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
    value: OutriggerPacemaker.+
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
    value: OutriggerRouters(Unavailable|Pending)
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
    value: OutriggerPacemakerNodeOffline|OutriggerControlPlaneNode(NotReady|CountMismatch)|OutriggerTwoNodeSetupFailed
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
    value: OutriggerPacemaker(NoQuorum|SplitBrain|NodeUnclean|FencingFailed)
  targetMatch:
  - matchType: =
    name: alertname
    value: OutriggerCollectorFailing
  - matchType: =
    name: collector
    value: nodes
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
