{{- define "outrigger.releaseObjects" }}
{{- $self := list . "release" }}
{{ include "outrigger.serviceAccount" $self }}
{{- include "outrigger.grant" (list . "release" "release" "" (include "outrigger.nodeRight" . | empty | ternary `
- {apiGroups: [""], resources: [nodes], verbs: [list]}` `
- {apiGroups: [""], resources: [nodes], verbs: [list, patch]}
- {apiGroups: [""], resources: [pods], verbs: [list]}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list]}`)) }}
{{- include "outrigger.grant" (list . "release" "release" .Release.Namespace (printf `
- {apiGroups: [batch], resources: [jobs], verbs: [%s]}` (include "outrigger.holdsJobs" . | empty | ternary "list" "list, patch"))) }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
spec:
  # About half an hour of tries, which outlasts a reboot.
  backoffLimit: 10
  template:
    metadata:
      {{- include "outrigger.podMetadata" $self | nindent 6 }}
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

{{- /*
This runs once the remediator has lost its rights, so that no new cordon can follow the lift.
It is one List, because when Helm gives up on a hook it deletes the hooks before it, which would be the Job's rights.
The items are marked too, for tools that take a List apart.
*/}}
{{- if or (include "outrigger.nodeRight" .) (include "outrigger.holdsJobs" .) }}
{{- $hook := dict "helm.sh/hook" "post-delete" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $items := list }}
{{- range include "outrigger.releaseObjects" . | splitList "\n---\n" }}
  {{- $item := fromYaml . }}
  {{- $_ := set $item.metadata "annotations" (merge (dict "helm.sh/hook-weight" (eq $item.kind "Job" | ternary "1" "0")) $hook) }}
  {{- $items = append $items $item }}
{{- end }}
apiVersion: v1
kind: List
metadata:
  name: outrigger-release
  annotations:
    {{- toYaml $hook | nindent 4 }}
items:
  {{- toYaml $items | nindent 2 }}
{{- end }}
