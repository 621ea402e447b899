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
