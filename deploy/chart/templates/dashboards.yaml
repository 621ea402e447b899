{{- if .Values.dashboards.enabled }}
{{- range $path, $json := .Files.Glob "files/dashboards/*.json" }}
{{- $name := base $path | trimSuffix ".json" | trimPrefix "outrigger-" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-dashboard-{{ $name }}
  namespace: {{ $.Values.dashboards.namespace | default $.Release.Namespace | quote }}
  labels:
    {{- include "outrigger.labels" (list $ "dashboards" $.Values.dashboards.labels) | nindent 4 }}
data:
  # Grafana's sidecar writes every ConfigMap's keys into one directory.
  outrigger-{{ $name }}.json: |
    {{- regexReplaceAll "\n *" (toString $json) "" | nindent 4 }}
{{- end }}
{{- end }}
