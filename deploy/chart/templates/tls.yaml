apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "outrigger.metadata" (list . "web") | nindent 2 }}
  {{- with include "outrigger.ignoredValues" . }}
  annotations:
    # For `outrigger doctor`, and for whoever renders the chart and so never sees its notes.
    outrigger.local/ignored-values: {{ quote . }}
  {{- end }}
data:
  web.yaml: |
    {{- if eq .Values.tls.source "none" }}
    {}
    {{- else }}
    tls_server_config:
      cert_file: tls.crt
      key_file: tls.key
    {{- end }}
{{- if eq .Values.tls.source "helm" }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "outrigger.metadata" (list . "tls") | nindent 2 }}
type: kubernetes.io/tls
data:
  {{- with (lookup "v1" "Secret" .Release.Namespace "outrigger-tls").data }}
  {{- toYaml . | nindent 2 }}
  {{- else }}
  {{- $names := list }}
  {{- range list "exporter" "pacemaker" "remediator" }}
  {{- $names = append $names (printf "outrigger-%s.%s.svc" . $.Release.Namespace) }}
  {{- end }}
  {{- $ca := genCA "outrigger-ca" 3650 }}
  {{- $cert := genSignedCert "outrigger" nil $names 3650 $ca }}
  ca.crt: {{ b64enc $ca.Cert }}
  tls.crt: {{ b64enc $cert.Cert }}
  tls.key: {{ b64enc $cert.Key }}
  {{- end }}
{{- end }}
