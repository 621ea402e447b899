# Generated from values.yaml by `make generate`. DO NOT EDIT.
affinity: {}
clusterName: ""
commonLabels: {}
consoleDashboards: false
dashboards:
  enabled: true
  labels:
    grafana_dashboard: "1"
  namespace: ""
exporter:
  extraArgs: []
  extraEnv: []
  podAnnotations: {}
  podLabels: {}
  resources:
    requests:
      cpu: 10m
      memory: 48Mi
  scrapeInterval: 5s
image:
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []
  repository: ""
  tag: dev
monitoring:
  alertmanagerConfig: true
  enabled: true
  heartbeat: false
  heartbeatSecret: ""
  hub: false
  labels: {}
  runbookBaseURL: ""
networkPolicy:
  enabled: true
  monitoringNamespaces: []
nodeSelector: {}
openshift: false
pacemaker:
  affinity: {}
  enabled: false
  extraArgs: []
  extraEnv: []
  forecast: true
  nodeLocal: ""
  nodeSelector:
    node-role.kubernetes.io/control-plane: ""
  podAnnotations: {}
  podLabels: {}
  priorityClassName: system-node-critical
  profile: auto
  resources:
    requests:
      cpu: 10m
      memory: 48Mi
  scrapeInterval: 10s
  statusObject: false
  timeline: false
podAnnotations: {}
podLabels: {}
priorityClassName: ""
remediator:
  actions:
    cordon: false
    evictDuplicate: false
    job: false
    twoNodeSetup: false
  config: null
  enabled: true
  existingTokenSecret: ""
  extraArgs: []
  extraEnv: []
  liftCordon: false
  podAnnotations: {}
  podLabels: {}
  resources:
    requests:
      cpu: 10m
      memory: 48Mi
  scrapeInterval: 15s
  watchNode: false
replicas: null
routers:
  groupLabel: ""
  namespace: ""
  selector: ""
rules:
  alerts: {}
  labels: {}
tls:
  existingSecret: ""
  source: helm
tolerations:
- effect: NoSchedule
  key: node-role.kubernetes.io/master
  operator: Exists
- effect: NoSchedule
  key: node-role.kubernetes.io/control-plane
  operator: Exists
topology: ""
workloadPartitioning: false
