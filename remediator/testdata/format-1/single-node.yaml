# What release 82b9c06 left in a real API server when it was killed with work in flight. Do not regenerate.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-0
      machineconfiguration.openshift.io/desiredConfig: rendered-master-1
      machineconfiguration.openshift.io/desiredDrain: uncordon-rendered-master-0
      machineconfiguration.openshift.io/firstPivotConfig: rendered-master-0
      machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-master-0
      machineconfiguration.openshift.io/state: Working
      outrigger.local/cordoned-at: "2026-12-26T21:06:22Z"
      outrigger.local/cordoned-for: rendered-master-0 to rendered-master-1
    creationTimestamp: "2026-12-26T21:06:16Z"
    labels:
      kubernetes.io/hostname: a
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ""
      node-role.kubernetes.io/master: ""
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            .: {}
            f:kubernetes.io/hostname: {}
            f:kubernetes.io/os: {}
            f:node-role.kubernetes.io/control-plane: {}
            f:node-role.kubernetes.io/master: {}
      manager: outrigger-test
      operation: Update
      time: "2026-12-26T21:06:16Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:machineconfiguration.openshift.io/currentConfig: {}
            f:machineconfiguration.openshift.io/desiredConfig: {}
            f:machineconfiguration.openshift.io/desiredDrain: {}
            f:machineconfiguration.openshift.io/firstPivotConfig: {}
            f:machineconfiguration.openshift.io/lastAppliedDrain: {}
            f:machineconfiguration.openshift.io/state: {}
      manager: machine-config-daemon
      operation: Update
      time: "2026-12-26T21:06:22Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:outrigger.local/cordoned-at: {}
            f:outrigger.local/cordoned-for: {}
        f:spec:
          f:unschedulable: {}
      manager: outrigger-remediator
      operation: Update
      time: "2026-12-26T21:06:22Z"
    name: a
    resourceVersion: "222"
    uid: 0b15d111-2c9c-480b-8a73-b787b5ff97ef
  spec:
    unschedulable: true
  status:
    allocatable:
      cpu: "4"
      memory: 16Gi
      pods: "250"
    capacity:
      cpu: "4"
      memory: 16Gi
      pods: "250"
    conditions:
    - lastHeartbeatTime: null
      lastTransitionTime: "2026-12-26T21:06:16Z"
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
kind: List
metadata:
  resourceVersion: ""
---
apiVersion: v1
data:
  cordon: '{"reserved":"rendered-master-0 to rendered-master-1","reservedAt":"2026-12-26T21:06:22.485251315Z","cordoned":"rendered-master-0
    to rendered-master-1","settled":"rendered-master-0"}'
  evictions: '{}'
  jobs: '{"runs":{"fix/51aa636167e4":{"name":"outrigger-fix-557b088f45b6","state":"reserved","reservedAt":"2026-12-26T21:06:22.559500528Z","alertStart":"2026-12-26T21:06:22.554205227Z","askedAt":"2026-12-26T21:06:22.559476392Z","labels":{"alertname":"Broken","node":"a","resource":"uncreated"}},"fix/979ff10842fe":{"name":"outrigger-fix-43b77f7e5a45","state":"reserved","reservedAt":"2026-12-26T21:06:22.545491074Z","alertStart":"2026-12-26T21:06:22.540087118Z","askedAt":"2026-12-26T21:06:22.545461941Z","labels":{"alertname":"Broken","node":"a","resource":"unconfirmed"}},"fix/f9df816ed686":{"name":"outrigger-fix-fe1767208bf7","state":"created","reservedAt":"2026-12-26T21:06:22.523174166Z","alertStart":"2026-12-26T21:06:22.51467324Z"}}}'
  setup: "null"
  spent: '{"cordon":["2026-12-26T21:06:22.485251315Z"],"job/fix":["2026-12-26T21:06:22.523174166Z","2026-12-26T21:06:22.545491074Z","2026-12-26T21:06:22.559500528Z"]}'
  version: "1"
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-26T21:06:22Z"
  labels:
    app.kubernetes.io/managed-by: outrigger-remediator
  name: outrigger-ledger
  namespace: outrigger
  resourceVersion: "231"
  uid: 48a719d7-57a6-4233-83a6-6a8b6c310b3d
---
apiVersion: v1
items:
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T21:06:22Z"
    finalizers:
    - outrigger.local/result
    generation: 1
    labels:
      app.kubernetes.io/managed-by: outrigger-remediator
      outrigger.local/action: job
    name: outrigger-fix-43b77f7e5a45
    namespace: outrigger
    resourceVersion: "230"
    uid: bb2e9996-05c9-4096-a25f-8878e3774413
  spec:
    activeDeadlineSeconds: 1800
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: bb2e9996-05c9-4096-a25f-8878e3774413
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: bb2e9996-05c9-4096-a25f-8878e3774413
          batch.kubernetes.io/job-name: outrigger-fix-43b77f7e5a45
          controller-uid: bb2e9996-05c9-4096-a25f-8878e3774413
          job-name: outrigger-fix-43b77f7e5a45
      spec:
        containers:
        - env:
          - name: ALERT_ALERTNAME
            value: Broken
          - name: ALERT_NODE
            value: a
          - name: ALERT_RESOURCE
            value: unconfirmed
          image: fix
          imagePullPolicy: Always
          name: fix
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: a
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    ttlSecondsAfterFinished: 86400
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T21:06:22Z"
    finalizers:
    - outrigger.local/result
    generation: 1
    labels:
      app.kubernetes.io/managed-by: outrigger-remediator
      outrigger.local/action: job
    name: outrigger-fix-fe1767208bf7
    namespace: outrigger
    resourceVersion: "226"
    uid: 9eb6b09c-ee13-49b7-808b-399fcfd47b8a
  spec:
    activeDeadlineSeconds: 1800
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 9eb6b09c-ee13-49b7-808b-399fcfd47b8a
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 9eb6b09c-ee13-49b7-808b-399fcfd47b8a
          batch.kubernetes.io/job-name: outrigger-fix-fe1767208bf7
          controller-uid: 9eb6b09c-ee13-49b7-808b-399fcfd47b8a
          job-name: outrigger-fix-fe1767208bf7
      spec:
        containers:
        - env:
          - name: ALERT_ALERTNAME
            value: Broken
          - name: ALERT_NODE
            value: a
          - name: ALERT_RESOURCE
            value: running
          image: fix
          imagePullPolicy: Always
          name: fix
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeName: a
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    ttlSecondsAfterFinished: 86400
  status: {}
kind: List
metadata:
  resourceVersion: ""
---
apiVersion: v1
items: []
kind: List
metadata:
  resourceVersion: ""
