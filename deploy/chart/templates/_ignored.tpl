{{/* -> one line for each value that is set and has no effect. */}}
{{- define "outrigger.ignoredValues" -}}
{{- $v := .Values }}
{{- $lines := list }}
{{- $defaults := .Files.Get "files/defaults.yaml" | fromYaml }}
{{- /* Each row is a section of the values, what it needs, and whether it has that. */}}
{{- range $row := list
  (list "tls" "tls.source=secret" (eq $v.tls.source "secret"))
  (list "routers" "routers.namespace" $v.routers.namespace)
  (list "workloads" "workloads.enabled" $v.workloads.enabled)
  (list "networkPolicy" "networkPolicy.enabled" $v.networkPolicy.enabled)
  (list "dashboards" "dashboards.enabled" $v.dashboards.enabled)
  (list "monitoring" "monitoring.enabled" $v.monitoring.enabled)
  (list "rules" "monitoring.enabled" $v.monitoring.enabled)
  (list "pacemaker" "pacemaker.enabled" $v.pacemaker.enabled)
  (list "remediator" "remediator.enabled" $v.remediator.enabled)
}}
  {{- range $name, $value := get $v (first $row) }}
    {{- $path := print (first $row) "." $name }}
    {{- $changed := and $value (not (deepEqual $value (get (get $defaults (first $row)) $name))) }}
    {{- if and $changed (not (last $row)) (ne $path "tls.source") }}
      {{- $lines = append $lines (printf "%s has no effect without %s" $path (index $row 1)) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if and $v.clusterName (not $v.monitoring.enabled) }}
  {{- $lines = append $lines "clusterName labels no series without monitoring.enabled: give your own scrape that cluster label" }}
{{- end }}
{{- range $action := .Files.Get "files/actions.yaml" | fromYamlArray }}
  {{- $needsAlert := and (get $v.remediator.actions .value) (not (and (eq .value "cordon") $v.remediator.watchNode)) }}
  {{- range .alerts }}
    {{- if and $needsAlert (include "outrigger.dropped" (list $ .)) }}
      {{- $lines = append $lines (printf "remediator.actions.%s cannot act on the alert %s, which is dropped" $action.value .) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if and (include "outrigger.config" . | fromYaml).evictDuplicate.namespaces (not $v.workloads.enabled) }}
  {{- $lines = append $lines "evictDuplicate.namespaces in remediator.config has no effect without workloads.enabled" }}
{{- end }}
{{- if and $v.monitoring.heartbeatSecret $v.monitoring.enabled (not $v.monitoring.alertmanagerConfig) }}
  {{- $lines = append $lines "monitoring.heartbeatSecret has no effect without monitoring.alertmanagerConfig" }}
{{- end }}
{{- join "\n" $lines }}
{{- end }}
