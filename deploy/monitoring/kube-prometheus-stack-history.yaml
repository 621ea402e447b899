# Values for the kube-prometheus-stack chart. They keep the history that `outrigger analyze` reads when the pod is replaced.
# They need a default StorageClass: without one, Prometheus stays Pending.
prometheus:
  prometheusSpec:
    storageSpec:
      volumeClaimTemplate:
        spec:
          accessModes: [ReadWriteOnce]
          resources:
            requests: {storage: 40Gi}
