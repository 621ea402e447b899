# What release 82b9c06 left in a real API server when it was killed with work in flight. Do not regenerate.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T21:06:23Z"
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
      time: "2026-12-26T21:06:23Z"
    name: a
    resourceVersion: "251"
    uid: 8c14d962-e6e2-4fbf-b9ac-41f57537a597
  spec: {}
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
      lastTransitionTime: "2026-12-26T21:06:23Z"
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
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-12-26T21:06:23Z"
    labels:
      kubernetes.io/hostname: b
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
      time: "2026-12-26T21:06:23Z"
    name: b
    resourceVersion: "250"
    uid: b70526c6-699b-4246-85c0-0c0796eda240
  spec: {}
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
      lastTransitionTime: "2026-12-26T21:06:23Z"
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
  cordon: '{}'
  evictions: '{"default":{"state":"reserved","reservedAt":"2026-12-26T21:06:24.517590174Z","node":"a","pod":"old","podUID":"4da650db-a0bf-43b6-9c92-fdb9fa6b7a8d","attempts":0,"before":{"ready":2,"pairs":1}}}'
  jobs: '{}'
  setup: '{"pair":[{"name":"a","uid":"8c14d962-e6e2-4fbf-b9ac-41f57537a597"},{"name":"b","uid":"b70526c6-699b-4246-85c0-0c0796eda240"}],"steps":[{"name":"outrigger-auth-b88d881e936f","state":"created","reservedAt":"2026-12-26T21:06:24.46308395Z","phase":"auth","node":"a"},{"name":"outrigger-auth-00f8257feee0","state":"created","reservedAt":"2026-12-26T21:06:24.474441509Z","phase":"auth","node":"b"},{"phase":"setup"},{"phase":"after-setup","node":"a"},{"phase":"after-setup","node":"b"}]}'
  spent: '{"evict-duplicate":["2026-12-26T21:06:24.517590174Z"],"two-node-setup":["2026-12-26T21:06:24.46308395Z","2026-12-26T21:06:24.474441509Z"]}'
  version: "1"
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-26T21:06:24Z"
  labels:
    app.kubernetes.io/managed-by: outrigger-remediator
  name: outrigger-ledger
  namespace: outrigger
  resourceVersion: "267"
  uid: 8d3993f7-3475-4dac-9207-1ccfc098a244
---
apiVersion: v1
items:
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T21:06:24Z"
    finalizers:
    - outrigger.local/result
    generation: 1
    labels:
      app.kubernetes.io/managed-by: outrigger-remediator
      outrigger.local/action: two-node-setup
      outrigger.local/phase: auth
    name: outrigger-auth-00f8257feee0
    namespace: outrigger
    resourceVersion: "264"
    uid: d558b17b-1a79-4ea0-b8f0-5193f4a7582c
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
        batch.kubernetes.io/controller-uid: d558b17b-1a79-4ea0-b8f0-5193f4a7582c
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: d558b17b-1a79-4ea0-b8f0-5193f4a7582c
          batch.kubernetes.io/job-name: outrigger-auth-00f8257feee0
          controller-uid: d558b17b-1a79-4ea0-b8f0-5193f4a7582c
          job-name: outrigger-auth-00f8257feee0
      spec:
        containers:
        - env:
          - name: OUTRIGGER_PHASE
            value: auth
          - name: OUTRIGGER_NODE
            value: b
          - name: OUTRIGGER_NODE_ADDRESS
          - name: OUTRIGGER_PEER
            value: a
          - name: OUTRIGGER_PEER_ADDRESS
          image: fix
          imagePullPolicy: Always
          name: fix
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        initContainers:
        - command:
          - /bin/remediator
          - check-nodes
          - --uid=b70526c6-699b-4246-85c0-0c0796eda240
          - --uid=8c14d962-e6e2-4fbf-b9ac-41f57537a597
          image: outrigger
          imagePullPolicy: Always
          name: check-nodes
          resources:
            requests:
              cpu: 10m
              memory: 32Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
            seccompProfile:
              type: RuntimeDefault
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: FallbackToLogsOnError
        nodeName: b
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-12-26T21:06:24Z"
    finalizers:
    - outrigger.local/result
    generation: 1
    labels:
      app.kubernetes.io/managed-by: outrigger-remediator
      outrigger.local/action: two-node-setup
      outrigger.local/phase: auth
    name: outrigger-auth-b88d881e936f
    namespace: outrigger
    resourceVersion: "260"
    uid: ae910281-a8ec-4897-8b68-1860ba5c2c81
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
        batch.kubernetes.io/controller-uid: ae910281-a8ec-4897-8b68-1860ba5c2c81
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: ae910281-a8ec-4897-8b68-1860ba5c2c81
          batch.kubernetes.io/job-name: outrigger-auth-b88d881e936f
          controller-uid: ae910281-a8ec-4897-8b68-1860ba5c2c81
          job-name: outrigger-auth-b88d881e936f
      spec:
        containers:
        - env:
          - name: OUTRIGGER_PHASE
            value: auth
          - name: OUTRIGGER_NODE
            value: a
          - name: OUTRIGGER_NODE_ADDRESS
          - name: OUTRIGGER_PEER
            value: b
          - name: OUTRIGGER_PEER_ADDRESS
          image: fix
          imagePullPolicy: Always
          name: fix
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        initContainers:
        - command:
          - /bin/remediator
          - check-nodes
          - --uid=8c14d962-e6e2-4fbf-b9ac-41f57537a597
          - --uid=b70526c6-699b-4246-85c0-0c0796eda240
          image: outrigger
          imagePullPolicy: Always
          name: check-nodes
          resources:
            requests:
              cpu: 10m
              memory: 32Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
            seccompProfile:
              type: RuntimeDefault
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: FallbackToLogsOnError
        nodeName: a
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
kind: List
metadata:
  resourceVersion: ""
---
apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T21:06:23Z"
    generation: 1
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
    name: old
    namespace: openshift-ingress
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: router
      uid: router
    resourceVersion: "255"
    uid: 4da650db-a0bf-43b6-9c92-fdb9fa6b7a8d
  spec:
    automountServiceAccountToken: false
    containers:
    - image: router
      imagePullPolicy: Always
      name: router
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-01T00:00:00Z"
      status: "True"
      type: Ready
    phase: Running
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-26T21:06:24Z"
    generation: 1
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
    name: young
    namespace: openshift-ingress
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: router
      uid: router
    resourceVersion: "257"
    uid: 206e040c-504d-4a92-9173-157eb07d7a60
  spec:
    automountServiceAccountToken: false
    containers:
    - image: router
      imagePullPolicy: Always
      name: router
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-01T00:00:00Z"
      status: "True"
      type: Ready
    phase: Running
    qosClass: BestEffort
kind: List
metadata:
  resourceVersion: ""
