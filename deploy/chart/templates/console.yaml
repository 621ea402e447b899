{{- if .Values.consoleDashboards }}
{{- range $path, $json := .Files.Glob "files/console/*.json" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: outrigger-console-{{ base $path | trimSuffix ".json" }}
  namespace: openshift-config-managed
  labels:
    {{- include "outrigger.labels" (list $ "dashboards" (dict "console.openshift.io/dashboard" "true")) | nindent 4 }}
data:
  # The console reads only the first key.
  {{ base $path }}: |
    {{- toString $json | trim | nindent 4 }}
{{- end }}
{{- end }}
