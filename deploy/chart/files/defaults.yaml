# The one image that holds all the programs.
image:
  # Required. No image is published: `make image IMAGE=REPOSITORY` builds and pushes one.
  repository: ""
  # Nodes keep the image that they have for a tag, so upgrade with a new tag or a digest.
  tag: dev
  # Takes the place of the tag. `make image` prints it.
  digest: ""
  # The containers' imagePullPolicy.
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
# Labels for every pod of the chart.
podLabels: {}
# Annotations for every pod of the chart.
podAnnotations: {}
# Runs the pods on OpenShift's reserved CPUs. The namespace needs the annotation workload.openshift.io/allowed=management.
workloadPartitioning: false

# For both Deployments and the uninstall Job.
nodeSelector: {}
# For the same pods.
affinity: {}
# For the same pods.
tolerations:
  - {key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule}
  - {key: node-role.kubernetes.io/control-plane, operator: Exists, effect: NoSchedule}
# For the same pods. The OpenShift values set system-cluster-critical, so that no workload preempts them.
# openshift-user-critical lets the most important workloads do so.
priorityClassName: ""

# Which pods are routers. On OpenShift's platforms None and BareMetal they use the host's network, and so cannot
# share a node unless they have another publishing strategy.
routers:
  # Where the router pods run. It must exist. Empty switches the routers collector off.
  namespace: ""
  # The label whose value names a pod's ingress controller. Empty means OpenShift's.
  groupLabel: ""
  # A label selector that narrows the pods further.
  selector: ""

# The forecast of what each node's loss and drain would do to the workloads.
workloads:
  # Runs it, and grants the right to list every namespace's pods, their controllers, budgets and volumes, but no Secrets.
  enabled: true
  # A regular expression for the workloads, as NAMESPACE/Kind/NAME, that are meant to stop with their node.
  nodeLocal: ""

# The Deployment that reads Kubernetes.
exporter:
  # Keep it short on a single node, where it is part of the 15 s from an update to the alert that asks for a cordon.
  scrapeInterval: 5s
  # More command-line flags.
  extraArgs: []
  # More environment variables, as in a pod's spec.
  extraEnv: []
  # Labels for these pods alone.
  podLabels: {}
  # Annotations for these pods alone.
  podAnnotations: {}
  # The container's requests and limits. This suits a cluster of up to 1,000 pods. Add 10Mi for each further 1,000.
  resources:
    requests: {cpu: 10m, memory: 80Mi}

# A privileged DaemonSet that reads the host's Pacemaker.
pacemaker:
  # Installs it. A DualReplica cluster needs it.
  enabled: false
  # It must select every Pacemaker member.
  nodeSelector:
    node-role.kubernetes.io/control-plane: ""
  # For the DaemonSet's pods.
  affinity: {}
  # For the same pods.
  priorityClassName: system-node-critical
  # What to expect of the cluster: auto, two-node or generic.
  profile: auto
  # Simulate the loss of each node. Without that, FailoverReady is never True.
  forecast: true
  # A regular expression for resources that are meant to die with their node.
  nodeLocal: ""
  # The text of the file that lists the risks that are meant and the nodes that only vote. Give it with `--set-file`.
  accept: ""
  # Post what Pacemaker does as Events.
  timeline: false
  # Keep OpenShift's PacemakerCluster object current.
  statusObject: false
  # How often Prometheus scrapes it.
  scrapeInterval: 10s
  # More command-line flags.
  extraArgs: []
  # More environment variables, as in a pod's spec.
  extraEnv: []
  # Labels for these pods alone.
  podLabels: {}
  # Annotations for these pods alone.
  podAnnotations: {}
  # The container's requests and limits. This covers the exporter with Pacemaker's tools, for two nodes and 200 resources.
  resources:
    requests: {cpu: 10m, memory: 80Mi}

# The Deployment that makes repairs.
remediator:
  # Installs it.
  enabled: true
  # An action that is off runs dry, and has no right to write. `cordon` adds the right to patch nodes, which a
  # ValidatingAdmissionPolicy limits to spec.unschedulable and the cordon's annotations, and to list pods and their budgets.
  # `evictDuplicate` adds the right to evict pods in the routers' namespace, and in those that the config lists under
  # evictDuplicate.namespaces. `job` and `twoNodeSetup` add the right to create Jobs in the release's
  # namespace, whose ServiceAccount, outrigger-jobs, gets the privileged SCC on OpenShift.
  actions:
    cordon: false
    evictDuplicate: false
    job: false
    twoNodeSetup: false
  # Starts the cordon from a watch on the node, which is far quicker than the alert. The alert still works.
  watchNode: false
  # Keeps the right to lift the remediator's cordon while the action is off. `helm upgrade` keeps it by itself
  # until it finds no such cordon. Set this where the chart is rendered with no cluster at hand, as in Argo CD.
  liftCordon: false
  # The remediator's configuration, as a map or as text (--set-file).
  config: null
  # A Secret whose key `token` is the webhook's bearer token. By default Helm makes one.
  existingTokenSecret: ""
  # How often Prometheus scrapes it.
  scrapeInterval: 15s
  # More command-line flags.
  extraArgs: []
  # More environment variables, as in a pod's spec.
  extraEnv: []
  # Labels for these pods alone.
  podLabels: {}
  # Annotations for these pods alone.
  podAnnotations: {}
  # The container's requests and limits. This covers the largest flood that the webhook takes.
  resources:
    requests: {cpu: 10m, memory: 128Mi}

# TLS for the metrics and the webhook.
tls:
  # `helm` makes a certificate at install time, `openshift` uses service serving certificates,
  # `secret` uses existingSecret, and `none` is plain HTTP.
  source: helm
  # Holds tls.crt, tls.key and ca.crt, for outrigger-{exporter,pacemaker,remediator}.NAMESPACE.svc.
  existingSecret: ""

# Who may connect to the pods.
networkPolicy:
  # Makes the NetworkPolicies.
  enabled: true
  # Namespaces of Prometheus and Alertmanager. Empty admits any pod, to Outrigger's ports only.
  monitoringNamespaces: []

# What the chart tells Prometheus and Alertmanager.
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
  # Where your copies of the runbooks are. ALERTNAME.md is appended. Empty keeps the project's own runbooks.
  runbookBaseURL: ""
  # A central Prometheus watches this cluster, so OutriggerSiteSilent is left to it.
  hub: false

# Tunes the alerts. `outrigger rules --values` reads the same section.
rules:
  # Labels for every alert.
  labels: {}
  # By the alert's name, any of: enabled, for, keepFiringFor, severity, labels. For example:
  # `OutriggerPacemakerNodeOffline: {for: 10m, severity: warning}`
  alerts: {}
  # Prometheus remembers every `cluster` that has reported to it, until it is retired here.
  sites:
    # The names of sites that should report, though they may never have. With monitoring.hub, only the hub expects them.
    expected: []
    # By the site's name, the last day on which it reported, in UTC. For example: `store-17: 2026-03-31`
    retired: {}

# Dashboards for OpenShift's console, under Observe. They go into the namespace openshift-config-managed.
consoleDashboards: false

# Dashboards for Perses, as PersesDashboard objects in the release's namespace. They need the Perses operator, which OpenShift's
# Cluster Observability Operator has from 1.4, and a default Prometheus data source.
persesDashboards: false

# Dashboards for Grafana.
dashboards:
  # Installs them as ConfigMaps.
  enabled: true
  # The ConfigMaps' namespace. Empty means the release's.
  namespace: ""
  # The labels by which Grafana finds them. The default suits kube-prometheus-stack.
  labels:
    grafana_dashboard: "1"
