# Keeps the history that `outrigger analyze` reads. By default it lies in the pods, which an upgrade replaces.
# Merge these settings into the ConfigMaps. They need a default StorageClass: without one, Prometheus stays Pending.
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-workload-monitoring-config
  namespace: openshift-user-workload-monitoring
data:
  config.yaml: |
    prometheus:
      retention: 15d
      volumeClaimTemplate:
        spec:
          resources:
            requests: {storage: 10Gi}
---
# Only for co/ subjects, whose series are the platform's.
apiVersion: v1
kind: ConfigMap
metadata:
  name: cluster-monitoring-config
  namespace: openshift-monitoring
data:
  config.yaml: |
    enableUserWorkload: true
    alertmanagerMain:
      enableUserAlertmanagerConfig: true
    prometheusK8s:
      volumeClaimTemplate:
        spec:
          resources:
            requests: {storage: 40Gi}
