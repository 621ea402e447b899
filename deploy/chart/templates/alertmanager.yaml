{{- if and (include "outrigger.monitored" .) (dig "alertmanagerConfig" true .Values.monitoring) }}
{{- $remediated := include "outrigger.remediatedAlerts" . -}}
apiVersion: monitoring.coreos.com/v1alpha1
kind: AlertmanagerConfig
metadata:
  {{- include "outrigger.metadata" (list . "alerts" .Values.monitoring.labels) | nindent 2 }}
spec:
  {{- if .Values.remediator.enabled }}
  route:
    receiver: remediator
    matchers:
      - {name: alertname, matchType: "=~", value: {{ quote $remediated }}}
    # One group to an alert: none waits for another, and none is truncated.
    groupBy: ["..."]
    groupWait: 0s
    groupInterval: 30s
    # A refusal counts as delivered, so this is when the alert is next considered.
    repeatInterval: 1m
    routes:
      # This alert races a reboot, even when its group lingers from the update before.
      - matchers:
          - {name: alertname, matchType: "=", value: OutriggerSingleNodeRebootPending}
        groupInterval: 3s
        repeatInterval: 15s
  receivers:
    - name: remediator
      webhookConfigs:
        - url: {{ eq .Values.tls.source "none" | ternary "http" "https" }}://outrigger-remediator.{{ .Release.Namespace }}.svc:9791/alerts
          sendResolved: false
          httpConfig:
            authorization:
              type: Bearer
              credentials: {name: {{ include "outrigger.tokenSecret" . | quote }}, key: token}
            {{- if ne .Values.tls.source "none" }}
            tlsConfig:
              {{- include "outrigger.tlsConfig" (list . "remediator") | nindent 14 }}
            {{- end }}
  {{- end }}
  inhibitRules:
    {{- $rules := .Files.Get "files/inhibit-rules.yaml" | fromYamlArray }}
    {{- if .Values.remediator.enabled }}
    {{- /* An inhibition holds for every receiver, the remediator among them. */}}
    {{- range $rules }}
    {{- $_ := set . "targetMatch" (append .targetMatch (dict "name" "alertname" "matchType" "!~" "value" $remediated)) }}
    {{- end }}
    {{- end }}
    {{- toYaml $rules | nindent 4 }}
{{- end }}
