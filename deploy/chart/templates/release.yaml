{{- $nodes := include "outrigger.nodeRight" . }}
{{- $jobs := include "outrigger.holdsJobs" . }}
{{- if or $nodes $jobs }}
{{- /* This runs once the remediator has lost its rights, so that no new cordon can follow the lift. */}}
{{- $hook := dict "helm.sh/hook" "post-delete" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $self := list . "release" -}}
{{ include "outrigger.serviceAccount" (append $self $hook) }}
{{- include "outrigger.grant" (list . "release" "release" "" (printf `
- {apiGroups: [""], resources: [nodes], verbs: [%s]}` (ternary "list" "list, patch" (empty $nodes))) $hook) }}
{{- include "outrigger.grant" (list . "release" "release" .Release.Namespace (printf `
- {apiGroups: [batch], resources: [jobs], verbs: [%s]}` (ternary "list" "list, patch" (empty $jobs))) $hook) }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
  annotations:
    {{- toYaml $hook | nindent 4 }}
    helm.sh/hook-weight: "1"
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "outrigger.selector" "release" | nindent 8 }}
    spec:
      restartPolicy: Never
      {{- include "outrigger.restrictedPod" $self | nindent 6 }}
      containers:
        - name: release
          command: [/bin/remediator]
          args: [release, --namespace={{ .Release.Namespace }}]
          {{- include "outrigger.container" (list . "remediator") | nindent 10 }}
          {{- include "outrigger.restrictedContainer" . | nindent 10 }}
{{- end }}
