# The defaults of chart 0.1.0, which are all that `helm upgrade --reuse-values` gives a later one.
image:
  repository: ""
  tag: dev
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []
openshift: false
topology: ""
clusterName: ""
replicas: null
nodeSelector: {}
tolerations:
  - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
  - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
priorityClassName: ""
routers:
  namespace: ""
  groupLabel: ""
  selector: ""
exporter:
  scrapeInterval: 5s
  extraArgs: []
  resources:
    requests: {cpu: 10m, memory: 48Mi}
pacemaker:
  enabled: false
  nodeSelector:
    node-role.kubernetes.io/control-plane: ""
  profile: auto
  timeline: false
  statusObject: false
  scrapeInterval: 10s
  extraArgs: []
  resources:
    requests: {cpu: 10m, memory: 48Mi}
remediator:
  enabled: true
  actions:
    cordon: false
    evictDuplicate: false
    job: false
    twoNodeSetup: false
  liftCordon: false
  config: null
  existingTokenSecret: ""
  scrapeInterval: 15s
  extraArgs: []
  resources:
    requests: {cpu: 10m, memory: 48Mi}
tls:
  source: helm
  existingSecret: ""
networkPolicy:
  enabled: true
  monitoringNamespaces: []
monitoring:
  labels: {}
  runbookBaseURL: ""
  hub: false
dashboards:
  enabled: true
  namespace: ""
  labels:
    grafana_dashboard: "1"
