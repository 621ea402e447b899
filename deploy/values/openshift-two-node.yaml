# Two-node OpenShift with fencing, watched by user-workload monitoring.
openshift: true
topology: DualReplica
nodeSelector:
  node-role.kubernetes.io/control-plane: ""
routers:
  namespace: openshift-ingress
pacemaker:
  enabled: true
  profile: two-node
  timeline: true
tls:
  source: openshift
networkPolicy:
  monitoringNamespaces: [openshift-monitoring, openshift-user-workload-monitoring]
