# For a cluster that has no Alertmanager: sends its alerts to one outside, and lets that one reach the remediator.
# Install the chart with monitoring.alertmanagerConfig=false. Merge these settings into the ConfigMap if you have one.
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-workload-monitoring-config
  namespace: openshift-user-workload-monitoring
data:
  config.yaml: |
    prometheus:
      additionalAlertmanagerConfigs:
        - apiVersion: v2
          scheme: https
          staticConfigs: ["alertmanager.example.com:443"]
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: outrigger-remediator
  namespace: outrigger
spec:
  path: /alerts
  to: {kind: Service, name: outrigger-remediator}
  port: {targetPort: web}
  # The router trusts the service CA, which signs the remediator's certificate under tls.source=openshift.
  tls: {termination: reencrypt}
---
# The chart's own policy admits only the monitoring namespaces.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: outrigger-remediator-from-routers
  namespace: outrigger
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: outrigger, app.kubernetes.io/component: remediator}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 9791, protocol: TCP}]
      from:
        - namespaceSelector: {matchLabels: {policy-group.network.openshift.io/ingress: ""}}
        - namespaceSelector: {matchLabels: {policy-group.network.openshift.io/host-network: ""}}
