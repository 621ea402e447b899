{{- if and .Values.monitoring.enabled .Values.monitoring.alertmanagerConfig }}
{{- $remediated := include "outrigger.remediatedAlerts" . -}}
apiVersion: monitoring.coreos.com/v1alpha1
kind: AlertmanagerConfig
metadata:
  {{- include "outrigger.metadata" (list . "alerts" .Values.monitoring.labels) | nindent 2 }}
spec:
  route:
    receiver: {{ ternary "remediator" "heartbeat" .Values.remediator.enabled }}
    # The remediator does nothing for the heartbeat, whose arrival proves the way and the token.
    matchers:
      - {name: alertname, matchType: "=~", value: {{ ternary (print $remediated "|OutriggerHeartbeat") "OutriggerHeartbeat" .Values.remediator.enabled | quote }}}
    # One group to an alert: none waits for another, and none is truncated.
    groupBy: ["..."]
    groupWait: 0s
    groupInterval: 30s
    # A refusal counts as delivered, so this is when the alert is next considered.
    repeatInterval: 1m
    {{- if .Values.remediator.enabled }}
    routes:
      {{- range .Files.Get "files/actions.yaml" | fromYamlArray }}
      {{- range .urgent }}
      # This alert is urgent, even when its group lingers from the firing before.
      - matchers:
          - {name: alertname, matchType: "=", value: {{ . }}}
        groupInterval: 3s
        repeatInterval: 15s
      {{- end }}
      {{- end }}
      {{- range list "remediator" "heartbeat" }}
      - matchers:
          - {name: alertname, matchType: "=", value: OutriggerHeartbeat}
        receiver: {{ . }}
        continue: true
      {{- end }}
    {{- end }}
  receivers:
    - name: heartbeat
      {{- with .Values.monitoring.heartbeatSecret }}
      webhookConfigs:
        - urlSecret: {name: {{ quote . }}, key: url}
          # To such a service, any message is a sign of life.
          sendResolved: false
      {{- end }}
  {{- if .Values.remediator.enabled }}
    - name: remediator
      webhookConfigs:
        - url: {{ eq .Values.tls.source "none" | ternary "http" "https" }}://outrigger-remediator.{{ .Release.Namespace }}.svc:9791/alerts
          # The end of an alert lifts its cordon.
          sendResolved: true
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
