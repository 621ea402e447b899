# Generated from remediator/actions by `make generate`. DO NOT EDIT.
- alerts:
  - OutriggerSingleNodeRebootPending
  rights:
  - group: ""
    resource: nodes
    role: cordon
    scope: cluster
    verb: patch
  urgent:
  - OutriggerSingleNodeRebootPending
  value: cordon
- alerts:
  - OutriggerRouterPodsColocated
  rights:
  - dryRun: true
    group: ""
    resource: pods
    role: remediator-router-events
    scope: routers
    verb: watch
  - dryRun: true
    group: ""
    resource: events
    role: remediator-router-events
    scope: routers
    verb: create
  - dryRun: true
    group: ""
    resource: pods
    role: remediator-pods
    scope: cluster
    verb: list
  - group: ""
    resource: pods/eviction
    role: evict-duplicate
    scope: routers
    verb: create
  value: evictDuplicate
- alerts:
  - OutriggerTwoNodeSetupNeeded
  requires: twoNodeSetup
  rights:
  - dryRun: true
    group: config.openshift.io
    names:
    - etcd
    resource: clusteroperators
    role: remediator-setup
    scope: cluster
    verb: get
  - dryRun: true
    group: ""
    names:
    - openshift-etcd
    - openshift-etcd-operator
    resource: namespaces
    role: remediator-setup
    scope: cluster
    verb: get
  - group: batch
    resource: jobs
    role: run-jobs
    scope: release
    verb: create
  - forJobs: true
    group: ""
    resource: nodes
    role: jobs
    scope: cluster
    verb: list
  value: twoNodeSetup
- requires: jobs
  rights:
  - group: batch
    resource: jobs
    role: run-jobs
    scope: release
    verb: create
  triggerList: jobs
  value: job
