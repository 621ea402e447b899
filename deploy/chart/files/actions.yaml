# Generated from remediator/actions by `make generate`. DO NOT EDIT.
- alerts:
  - OutriggerSingleNodeRebootPending
  rights:
  - group: ""
    resource: nodes
    role: cordon
    scope: cluster
    verb: patch
  - group: ""
    resource: pods
    role: cordon
    scope: cluster
    verb: list
  - group: policy
    resource: poddisruptionbudgets
    role: cordon
    scope: cluster
    verb: list
  triggerList: cordons
  urgent:
  - OutriggerSingleNodeRebootPending
  value: cordon
- alerts:
  - OutriggerRouterPodsColocated
  - OutriggerWorkloadPodsColocated
  rights:
  - dryRun: true
    group: ""
    resource: events
    role: remediator-router-events
    scope: routers
    verb: create
  - dryRun: true
    for: routers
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
  - dryRun: true
    group: ""
    resource: events
    role: spread
    scope: listed
    verb: create
  - group: ""
    resource: pods/eviction
    role: spread
    scope: listed
    verb: create
  - dryRun: true
    for: listed
    group: ""
    resource: nodes
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: ""
    resource: namespaces
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: ""
    resource: pods
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    group: apps
    resource: replicasets
    role: spread
    scope: listed
    verb: list
  - dryRun: true
    group: apps
    resource: deployments
    role: spread
    scope: listed
    verb: list
  - dryRun: true
    for: listed
    group: ""
    resource: persistentvolumeclaims
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: ""
    resource: persistentvolumes
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: storage.k8s.io
    resource: csidrivers
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: storage.k8s.io
    resource: csinodes
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: admissionregistration.k8s.io
    resource: mutatingwebhookconfigurations
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: admissionregistration.k8s.io
    resource: validatingwebhookconfigurations
    role: remediator-forecast
    scope: cluster
    verb: list
  - dryRun: true
    for: listed
    group: ""
    resource: services
    role: remediator-forecast
    scope: cluster
    verb: list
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
