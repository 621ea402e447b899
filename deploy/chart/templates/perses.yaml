{{- if .Values.persesDashboards }}
{{- range $path, $json := .Files.Glob "files/perses/*.json" }}
---
apiVersion: perses.dev/v1alpha2
kind: PersesDashboard
metadata:
  name: outrigger-{{ base $path | trimSuffix ".json" }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "outrigger.labels" (list $ "dashboards") | nindent 4 }}
spec:
  config: {{ toString $json | trim }}
{{- end }}
{{- end }}
