# Two-node OpenShift with fencing, watched by user-workload monitoring.
openshift: true
consoleDashboards: true
topology: DualReplica
nodeSelector:
  node-role.kubernetes.io/control-plane: ""
# Routers on the host's network, the default here, cannot share a node. Colocation needs another publishing strategy.
routers:
  namespace: openshift-ingress
pacemaker:
  enabled: true
  profile: two-node
  timeline: true
# On a full node, no workload may push the monitoring out.
priorityClassName: system-cluster-critical
tls:
  source: openshift
monitoring:
  heartbeat: true
networkPolicy:
  monitoringNamespaces: [openshift-monitoring, openshift-user-workload-monitoring]
