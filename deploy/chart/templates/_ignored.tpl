{{/* -> one line for each value that is set and has no effect. */}}
{{- define "outrigger.ignoredValues" -}}
{{- $v := .Values }}
{{- $lines := list }}
{{- /* Each row is what the values need, whether they have it, their section, and the defaults that they may keep. */}}
{{- range list
  (list "tls.source=secret" (eq $v.tls.source "secret") "tls" (dict "source" $v.tls.source))
  (list "routers.namespace" $v.routers.namespace "routers" dict)
  (list "networkPolicy.enabled" $v.networkPolicy.enabled "networkPolicy" dict)
  (list "dashboards.enabled" $v.dashboards.enabled "dashboards" (dict "labels" (dict "grafana_dashboard" "1")))
  (list "monitoring.enabled" (include "outrigger.monitored" .) "monitoring" (dict "alertmanagerConfig" true))
  (list "monitoring.enabled" (include "outrigger.monitored" .) "rules" dict)
  (list "pacemaker.enabled" $v.pacemaker.enabled "pacemaker" (dict
    "profile" "auto" "forecast" true "scrapeInterval" "10s" "priorityClassName" "system-node-critical"
    "nodeSelector" (dict "node-role.kubernetes.io/control-plane" "") "resources" (dict "requests" (dict "cpu" "10m" "memory" "48Mi"))))
  (list "remediator.enabled" $v.remediator.enabled "remediator" (dict
    "scrapeInterval" "15s" "resources" (dict "requests" (dict "cpu" "10m" "memory" "48Mi"))
    "actions" (dict "cordon" false "evictDuplicate" false "job" false "twoNodeSetup" false)))
}}
  {{- $row := . }}
  {{- if not (index $row 1) }}
    {{- range $name, $value := get $v (index $row 2) }}
      {{- if and $value (not (deepEqual $value (get (index $row 3) $name))) }}
        {{- $lines = append $lines (printf "%s.%s has no effect without %s" (index $row 2) $name (first $row)) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if and $v.clusterName (not (include "outrigger.monitored" .)) }}
  {{- $lines = append $lines "clusterName labels no series without monitoring.enabled: give your own scrape that cluster label" }}
{{- end }}
{{- range $action, $alert := dict "cordon" "OutriggerSingleNodeRebootPending" "evictDuplicate" "OutriggerRouterPodsColocated" "twoNodeSetup" "OutriggerTwoNodeSetupNeeded" }}
  {{- if and (get $v.remediator.actions $action) (include "outrigger.dropped" (list $ $alert)) (not (and (eq $action "cordon") $v.remediator.watchNode)) }}
    {{- $lines = append $lines (printf "remediator.actions.%s has no effect without the alert %s" $action $alert) }}
  {{- end }}
{{- end }}
{{- if and $v.monitoring.heartbeatSecret (include "outrigger.monitored" .) (not (dig "alertmanagerConfig" true $v.monitoring)) }}
  {{- $lines = append $lines "monitoring.heartbeatSecret has no effect without monitoring.alertmanagerConfig" }}
{{- end }}
{{- join "\n" $lines }}
{{- end }}
