{{- with .Values.remediator }}
{{- if .enabled }}
{{- $self := list $ "remediator" }}
{{- $config := include "outrigger.config" $ -}}
{{ include "outrigger.serviceAccount" $self }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
data:
  remediator.yaml: |
    {{- $config | nindent 4 }}
{{- if not .existingTokenSecret }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "outrigger.metadata" (list $ "webhook") | nindent 2 }}
data:
  token: {{ dig "data" "token" (randAlphaNum 48 | b64enc) (lookup "v1" "Secret" $.Release.Namespace "outrigger-webhook") }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
spec:
  {{- include "outrigger.rollout" $self | nindent 2 }}
  template:
    metadata:
      {{- include "outrigger.podMetadata" (append $self (dict "outrigger.local/config-checksum" (sha256sum $config))) | nindent 6 }}
    spec:
      {{- include "outrigger.restrictedPod" $self | nindent 6 }}
      {{- include "outrigger.spread" $self | nindent 6 }}
      containers:
        - name: remediator
          command: [/bin/remediator]
          {{- include "outrigger.restrictedContainer" . | nindent 10 }}
          {{- include "outrigger.server" $self | nindent 10 }}
            - --config=/etc/outrigger/remediator.yaml
            - --webhook.token-file=/etc/outrigger/token
            {{- include "outrigger.clusterArgs" $ | nindent 12 }}
            {{- with $.Values.clusterName }}
            - {{ print "--cluster-name=" . | quote }}
            {{- end }}
            {{- range $action, $enabled := .actions }}
            {{- if $enabled }}
            - --act={{ kebabcase $action }}
            {{- end }}
            {{- end }}
            {{- if .watchNode }}
            - --cordon.watch
            {{- end }}
            {{- range .extraArgs }}
            - {{ quote . }}
            {{- end }}
      {{- include "outrigger.files" $self | nindent 6 }}
              - configMap: {name: outrigger-remediator}
              - secret:
                  name: {{ include "outrigger.tokenSecret" $ | quote }}
                  items: [{key: token, path: token}]
{{- else if include "outrigger.nodeRight" $ }}
{{- fail "nothing could lift our cordon: switch remediator.actions.cordon off first, and the remediator once the node is uncordoned" }}
{{- end }}
{{- end }}
