{{- if include "outrigger.monitored" . -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "outrigger.metadata" (list . "rules" .Values.monitoring.labels) | nindent 2 }}
    {{- if .Values.openshift }}
    # Evaluated next to the samples: Thanos Ruler is a hop slower, and its series miss remote write.
    openshift.io/prometheus-rule-evaluation-scope: leaf-prometheus
    {{- end }}
spec:
  {{- include "outrigger.ruleGroups" . | nindent 2 }}
{{- end }}
