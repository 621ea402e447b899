{{/* (root, component) -> the Secret with its certificate. */}}
{{- define "outrigger.tlsSecret" -}}
{{- $tls := (index . 0).Values.tls }}
{{- if eq $tls.source "openshift" }}outrigger-{{ index . 1 }}-tls
{{- else if eq $tls.source "secret" }}{{ required "tls.source=secret needs tls.existingSecret" $tls.existingSecret }}
{{- else }}outrigger-tls
{{- end }}
{{- end }}

{{/* (root, component) -> how Prometheus and Alertmanager verify it. User-workload monitoring refuses file paths. */}}
{{- define "outrigger.tlsConfig" -}}
{{- $root := index . 0 -}}
serverName: outrigger-{{ index . 1 }}.{{ $root.Release.Namespace }}.svc
ca:
  {{- if eq $root.Values.tls.source "openshift" }}
  configMap: {name: openshift-service-ca.crt, key: service-ca.crt}
  {{- else }}
  secret: {name: {{ include "outrigger.tlsSecret" . | quote }}, key: ca.crt}
  {{- end }}
{{- end }}
