# Any cluster that has kube-prometheus-stack, here as release kube-prometheus-stack in namespace monitoring.
monitoring:
  heartbeat: true
  labels:
    # That chart's Prometheus selects monitors and rules by its own release name.
    release: kube-prometheus-stack
networkPolicy:
  monitoringNamespaces: [monitoring]

# To watch ingress-nginx:
# routers:
#   namespace: ingress-nginx
#   groupLabel: app.kubernetes.io/instance
#   selector: app.kubernetes.io/component=controller
