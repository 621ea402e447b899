# Merge these settings into the ConfigMap if your cluster already has some.
apiVersion: v1
kind: ConfigMap
metadata:
  name: user-workload-monitoring-config
  namespace: openshift-user-workload-monitoring
data:
  config.yaml: |
    prometheus:
      remoteWrite:
        - url: https://hub.example.com/api/v1/receive
          writeRelabelConfigs:
            - sourceLabels: [__name__]
              regex: outrigger:(condition|condition_confirmed_timestamp_seconds|condition_exempt|fault|fault_since_timestamp_seconds|collector_exporters|single_node_updating|service_up|service_excused|planned_work|site_alerts|site_good_seconds)
              action: keep
