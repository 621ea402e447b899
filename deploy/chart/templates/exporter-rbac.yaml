{{- $rights := .Files.Get "files/exporter-rights.yaml" | fromYaml }}
{{- include "outrigger.grant" (list . "exporter" "exporter" "" (toYaml $rights.cluster)) }}

{{- with $rights.release }}
{{- include "outrigger.grant" (list $ "exporter" "exporter" $.Release.Namespace (toYaml .)) }}
{{- end }}

{{- with .Values.routers.namespace }}
{{- include "outrigger.grant" (list $ "exporter-routers" "exporter" . (toYaml $rights.routers)) }}
{{- end }}

{{- if .Values.workloads.enabled }}
{{- include "outrigger.grant" (list . "exporter-workloads" "exporter" "" (toYaml $rights.workloads)) }}
{{- end }}

{{- /* The setup collector runs on two nodes only, and OpenShift may say that there are two. */}}
{{- if or (eq .Values.topology "DualReplica") (and .Values.openshift (not .Values.topology)) }}
{{- include "outrigger.grant" (list . "exporter-setup" "exporter" "" (get $rights "setup/" | toYaml)) }}
{{- if .Values.openshift }}
{{- include "outrigger.grant" (list . "exporter-setup" "exporter" "openshift-etcd" (get $rights "setup/openshift-etcd" | toYaml)) }}
{{- else }}
{{- include "outrigger.grant" (list . "exporter-setup" "exporter" .Release.Namespace (get $rights "setup/release" | toYaml)) }}
{{- end }}
{{- end }}
