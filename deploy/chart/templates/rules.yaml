{{- if include "outrigger.monitored" . }}
{{- $spec := .Files.Get "files/rules.yaml" | fromYaml }}
{{- range $group := $spec.groups }}
  {{- range $rule := $group.rules }}
    {{- if $rule.alert }}
      {{- /* An AlertmanagerConfig sees only the alerts of its own namespace. */}}
      {{- $_ := set $rule.labels "namespace" $.Release.Namespace }}
      {{- with $.Values.monitoring.runbookBaseURL }}
        {{- $_ := set $rule.annotations "runbook_url" (printf "%s/%s.md" (trimSuffix "/" .) $rule.alert) }}
      {{- end }}
      {{- if and $.Values.monitoring.hub (eq $rule.alert "OutriggerSiteSilent") }}
        {{- $_ := set $group "rules" (without $group.rules $rule) }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- if not $group.rules }}{{ $_ := set $spec "groups" (without $spec.groups $group) }}{{ end }}
{{- end -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "outrigger.metadata" (list . "rules" .Values.monitoring.labels) | nindent 2 }}
    {{- if .Values.openshift }}
    # Evaluated next to the samples: Thanos Ruler is a hop slower, and its series miss remote write.
    openshift.io/prometheus-rule-evaluation-scope: leaf-prometheus
    {{- end }}
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}
