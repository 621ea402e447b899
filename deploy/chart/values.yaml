image:
  # Required. No image is published: `make image IMAGE=REPOSITORY` builds and pushes one.
  repository: ""
  tag: dev
  # Takes the place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets, for every pod. The remediator's Jobs get them too, unless a template names its own.
  pullSecrets: []

# Grants what only OpenShift has: the privileged SCC, and reading the etcd operator's Jobs.
openshift: false

# SingleReplica, DualReplica, HighlyAvailable, HighlyAvailableArbiter or External.
# The programs prefer what OpenShift's Infrastructure object says.
topology: ""

# Becomes the `cluster` label of every series and alert. The remediator then takes no other cluster's alerts.
clusterName: ""

# Replicas of each Deployment, at most one to a node. By default 2 for DualReplica, otherwise 1.
replicas: null

# Added to every object of the chart, pods included.
commonLabels: {}
# Added to every pod of the chart. Each component has these two of its own as well.
podLabels: {}
podAnnotations: {}
# Runs the pods on OpenShift's reserved CPUs. The namespace needs the annotation workload.openshift.io/allowed=management.
workloadPartitioning: false

# These apply to both Deployments and to the uninstall Job.
nodeSelector: {}
affinity: {}
tolerations:
  - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
  - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
priorityClassName: ""

routers:
  # Where the router pods run. It must exist. Empty switches the routers collector off.
  namespace: ""
  # The label whose value names a pod's ingress controller. Empty means OpenShift's.
  groupLabel: ""
  selector: ""

exporter:
  # Part of the 15 s in which a single node is cordoned.
  scrapeInterval: 5s
  extraArgs: []
  extraEnv: []
  podLabels: {}
  podAnnotations: {}
  resources:
    requests: {cpu: 10m, memory: 48Mi}

# A privileged DaemonSet that reads the host's Pacemaker.
pacemaker:
  enabled: false
  nodeSelector:
    node-role.kubernetes.io/control-plane: ""
  affinity: {}
  priorityClassName: system-node-critical
  # auto, two-node or generic.
  profile: auto
  # Simulate the loss of each node. Without that, FailoverReady may be Unknown.
  forecast: true
  # A regular expression for resources that are meant to die with their node.
  nodeLocal: ""
  # Post what Pacemaker does as Events.
  timeline: false
  # Keep OpenShift's PacemakerCluster object current.
  statusObject: false
  scrapeInterval: 10s
  extraArgs: []
  extraEnv: []
  podLabels: {}
  podAnnotations: {}
  resources:
    requests: {cpu: 10m, memory: 48Mi}

remediator:
  enabled: true
  # An action that is off runs dry, and has no right to write.
  actions:
    cordon: false
    evictDuplicate: false
    job: false
    twoNodeSetup: false
  # Starts the cordon from a watch on the node, which is far quicker than the alert. The alert still works.
  watchNode: false
  # Keeps the right to lift our cordon while the action is off. `helm upgrade` does that by
  # itself; set it where the chart is rendered with no cluster at hand, as Argo CD does.
  liftCordon: false
  # The remediator's configuration, as a map or as text (--set-file).
  config: null
  # A Secret whose key `token` is the webhook's bearer token. By default Helm makes one.
  existingTokenSecret: ""
  scrapeInterval: 15s
  extraArgs: []
  extraEnv: []
  podLabels: {}
  podAnnotations: {}
  resources:
    requests: {cpu: 10m, memory: 48Mi}

tls:
  # helm: a certificate made at install time. openshift: service serving certificates.
  # secret: existingSecret. none: plain HTTP.
  source: helm
  # Holds tls.crt, tls.key and ca.crt, for outrigger-{exporter,pacemaker,remediator}.NAMESPACE.svc.
  existingSecret: ""

networkPolicy:
  enabled: true
  # Namespaces of Prometheus and Alertmanager. Empty admits any pod, to our ports only.
  monitoringNamespaces: []

monitoring:
  # Makes the Prometheus operator's objects. Without them, scraping, rules and routing are yours to set up.
  enabled: true
  # Makes the AlertmanagerConfig. Switch it off where no Alertmanager in the cluster would read it.
  alertmanagerConfig: true
  # Adds OutriggerHeartbeat, which always fires. Your stack's file in deploy/monitoring keeps it from people.
  heartbeat: false
  # A Secret whose key `url` is that of a service which pages when the heartbeat stops coming. Implies heartbeat.
  heartbeatSecret: ""
  # Added to the ServiceMonitors, the PrometheusRule and the AlertmanagerConfig, for their selectors.
  labels: {}
  # ALERTNAME.md is appended. Empty keeps the project's own runbooks.
  runbookBaseURL: ""
  # A fleet's hub watches this cluster, so OutriggerSiteSilent is left to the hub.
  hub: false

# Tunes the alerts. `outrigger rules --values` reads the same section; see docs/rules.md.
rules:
  # Added to every alert.
  labels: {}
  # By the alert's name, any of: enabled, for, keepFiringFor, severity, labels. For example:
  #   OutriggerPacemakerNodeOffline: {for: 10m, severity: warning}
  alerts: {}

# Dashboards for OpenShift's console, under Observe. They go into the namespace openshift-config-managed.
consoleDashboards: false

# Dashboards for Grafana.
dashboards:
  enabled: true
  # Empty means the release's.
  namespace: ""
  labels:
    grafana_dashboard: "1"
