# In place of openshift.yaml, where user workloads have an Alertmanager of their own.
# Merge these settings into the ConfigMaps if your cluster already has them.
apiVersion: v1
kind: ConfigMap
metadata:
  name: cluster-monitoring-config
  namespace: openshift-monitoring
data:
  # Leave out alertmanagerMain.enableUserAlertmanagerConfig, or the operator reports UserAlertmanagerMisconfigured.
  config.yaml: |
    enableUserWorkload: true
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-workload-monitoring-config
  namespace: openshift-user-workload-monitoring
data:
  config.yaml: |
    alertmanager:
      enabled: true
      # Off by default, and the remediator then hears nothing.
      enableAlertmanagerConfig: true
