# Single-node OpenShift, watched by user-workload monitoring.
# Add remediator.actions.cordon=true to cordon the node before it reboots.
openshift: true
consoleDashboards: true
topology: SingleReplica
remediator:
  watchNode: true
# On a full node, no workload may push the monitoring out.
priorityClassName: system-cluster-critical
tls:
  source: openshift
monitoring:
  heartbeat: true
networkPolicy:
  monitoringNamespaces: [openshift-monitoring, openshift-user-workload-monitoring]
