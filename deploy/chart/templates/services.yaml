{{- range $component, $port := include "outrigger.servers" . | fromJson }}
{{- $self := list $ $component }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
  {{- if eq $.Values.tls.source "openshift" }}
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: {{ include "outrigger.tlsSecret" $self }}
  {{- end }}
spec:
  selector:
    {{- include "outrigger.selector" $component | nindent 4 }}
  ports:
    - {name: web, port: {{ $port }}, targetPort: web}
{{- if include "outrigger.monitored" $ }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "outrigger.metadata" (append $self $.Values.monitoring.labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "outrigger.selector" $component | nindent 6 }}
  endpoints:
    - port: web
      interval: {{ (get $.Values $component).scrapeInterval }}
      {{- if ne $.Values.tls.source "none" }}
      scheme: https
      tlsConfig:
        {{- include "outrigger.tlsConfig" $self | nindent 8 }}
      {{- end }}
      relabelings:
        # A node's name outlasts its pod's address, and tells an admin where to look.
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_node_name], targetLabel: instance}
        {{- with $.Values.clusterName }}
        - {action: replace, replacement: {{ quote . }}, targetLabel: cluster}
        {{- end }}
{{- end }}
{{- if $.Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "outrigger.selector" $component | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - {port: {{ $port }}, protocol: TCP}
      from:
        {{- with $.Values.networkPolicy.monitoringNamespaces }}
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
        {{- else }}
        - namespaceSelector: {}
        {{- end }}
{{- end }}
{{- end }}
