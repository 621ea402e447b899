{{/* Names are fixed, because a cluster has one Outrigger. Helpers that take a list take the root context first. */}}

{{/* A component name -> the labels that select its pods. */}}
{{- define "outrigger.selector" -}}
app.kubernetes.io/name: outrigger
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* (root, component, more labels...) -> an object's labels. Nothing overrides the selector's. */}}
{{- define "outrigger.labels" -}}
{{- $labels := dict }}
{{- range prepend (slice . 2) (index . 0).Values.commonLabels }}{{ $labels = mergeOverwrite $labels (. | default dict) }}{{ end }}
{{- mergeOverwrite $labels (include "outrigger.selector" (index . 1) | fromYaml) | toYaml }}
{{- end }}

{{/* (root, component, more labels...) -> metadata for the component's own objects. */}}
{{- define "outrigger.metadata" -}}
name: outrigger-{{ index . 1 }}
namespace: {{ (index . 0).Release.Namespace | quote }}
labels:
  {{- include "outrigger.labels" . | nindent 2 }}
{{- end }}

{{/* -> "yes" if the Prometheus operator's objects are wanted, or nothing. */}}
{{- define "outrigger.monitored" -}}
{{- if .Values.monitoring.enabled }}yes{{ end }}
{{- end }}

{{/* -> a JSON map from each enabled server to its port. */}}
{{- define "outrigger.servers" -}}
{{- $ports := dict "exporter" 9790 }}
{{- if .Values.pacemaker.enabled }}{{ $_ := set $ports "pacemaker" 9790 }}{{ end }}
{{- if .Values.remediator.enabled }}{{ $_ := set $ports "remediator" 9791 }}{{ end }}
{{- toJson $ports }}
{{- end }}

{{- define "outrigger.image" -}}
{{- with .Values.image }}
{{- required "set image.repository: no image is published, so push one with `make image IMAGE=...`" .repository }}
{{- if .digest }}@{{ .digest }}{{ else }}:{{ .tag }}{{ end }}
{{- end }}
{{- end }}

{{/* The flags that tell the exporter and the remediator about the cluster. */}}
{{- define "outrigger.clusterArgs" -}}
- --namespace={{ .Release.Namespace }}
{{- with .Values.topology }}
- --control-plane.topology={{ . }}
{{- end }}
{{- with .Values.routers.namespace }}
- --routers.namespace={{ . }}
{{- end }}
{{- with .Values.routers.groupLabel }}
- {{ print "--routers.group-label=" . | quote }}
{{- end }}
{{- with .Values.routers.selector }}
- {{ print "--routers.selector=" . | quote }}
{{- end }}
{{- end }}

{{/* (root, name, subject's component, namespace or "" for the whole cluster, rules as YAML) -> a role and its binding. */}}
{{- define "outrigger.grant" -}}
{{- $namespace := index . 3 }}
{{- $kind := ternary "ClusterRole" "Role" (empty $namespace) }}
{{- $metadata := dict "name" (print "outrigger-" (index . 1)) "labels" (include "outrigger.labels" (list (index . 0) (index . 2)) | fromYaml) }}
{{- with $namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  {{- index . 4 | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $metadata.name }}}
subjects:
  - {kind: ServiceAccount, name: outrigger-{{ index . 2 }}, namespace: {{ (index . 0).Release.Namespace | quote }}}
{{- end }}
