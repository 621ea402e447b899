{{/* -> the replicas of each Deployment. */}}
{{- define "outrigger.replicas" -}}
{{ .Values.replicas | default (eq .Values.topology "DualReplica" | ternary 2 1) }}
{{- end }}

{{/* (root, component) -> the start of a Deployment's spec. A rollout never takes the last ready pod away. */}}
{{- define "outrigger.rollout" -}}
{{- $replicas := include "outrigger.replicas" (index . 0) -}}
replicas: {{ $replicas }}
strategy:
  type: RollingUpdate
  rollingUpdate: {maxSurge: 1, maxUnavailable: {{ eq $replicas "1" | ternary 0 1 }}}
selector:
  matchLabels:
    {{- include "outrigger.selector" (index . 1) | fromYaml | toYaml | nindent 4 }}
{{- end }}

{{/* (root, component) -> one pod of each revision to a node. */}}
{{- define "outrigger.spread" -}}
topologySpreadConstraints:
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    minDomains: {{ include "outrigger.replicas" (index . 0) }}
    whenUnsatisfiable: DoNotSchedule
    matchLabelKeys: [pod-template-hash]
    labelSelector:
      matchLabels:
        {{- include "outrigger.selector" (index . 1) | nindent 8 }}
{{- end }}

{{/* (root, component, more annotations...) -> a pod's metadata. */}}
{{- define "outrigger.podMetadata" -}}
{{- $values := (index . 0).Values }}
{{- $own := get $values (index . 1) | default dict }}
{{- $annotations := dict }}
{{- range concat (list $values.podAnnotations $own.podAnnotations) (slice . 2) }}{{ $annotations = mergeOverwrite $annotations (. | default dict) }}{{ end }}
{{- if $values.workloadPartitioning }}
{{- $_ := set $annotations "target.workload.openshift.io/management" `{"effect": "PreferredDuringScheduling"}` }}
{{- end -}}
labels:
  {{- include "outrigger.labels" (list (index . 0) (index . 1) $values.podLabels $own.podLabels) | nindent 2 }}
{{- with $annotations }}
annotations:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/*
(root, component) -> a pod's account and pull secrets. Those cannot go on the account:
OpenShift takes that field over, and Helm 4 then refuses to upgrade.
*/}}
{{- define "outrigger.identity" -}}
serviceAccountName: outrigger-{{ index . 1 }}
{{- with (index . 0).Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}

{{/* (root, component) -> what every unprivileged pod has. It names no UID, because OpenShift assigns one. */}}
{{- define "outrigger.restrictedPod" -}}
{{- $values := (index . 0).Values }}
{{- $tolerations := $values.tolerations | default list }}
{{- if ne (index . 1) "exporter" }}
{{- /* Whoever lifts the cordon must be able to start under it. */}}
{{- $tolerations = append $tolerations (dict "key" "node.kubernetes.io/unschedulable" "operator" "Exists" "effect" "NoSchedule") }}
{{- end -}}
{{ include "outrigger.identity" . }}
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
tolerations:
  {{- toYaml $tolerations | nindent 2 }}
{{- with $values.nodeSelector }}
nodeSelector:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- with $values.affinity }}
affinity:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- with $values.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- end }}

{{- define "outrigger.restrictedContainer" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* (root, component) -> what every container has. */}}
{{- define "outrigger.container" -}}
{{- $root := index . 0 -}}
image: {{ include "outrigger.image" $root | quote }}
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
resources:
  {{- toYaml (get $root.Values (index . 1)).resources | nindent 2 }}
{{- with (get $root.Values (index . 1)).extraEnv }}
env:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* (root, component) -> a server's port, probes and files. It ends in `args`, so that more can follow. */}}
{{- define "outrigger.server" -}}
{{- $root := index . 0 }}
{{- $port := get (include "outrigger.servers" $root | fromJson) (index . 1) }}
{{- $tls := ne $root.Values.tls.source "none" -}}
{{ include "outrigger.container" . }}
ports:
  - {name: web, containerPort: {{ $port }}}
{{- /* On a node with no CPU to spare, a slow answer is no fault, and a restart only adds to the load. */}}
livenessProbe:
  httpGet: {path: /-/healthy, port: web, scheme: {{ ternary "HTTPS" "HTTP" $tls }}}
  periodSeconds: 60
  timeoutSeconds: 30
  failureThreshold: 5
readinessProbe:
  httpGet: {path: /-/ready, port: web, scheme: {{ ternary "HTTPS" "HTTP" $tls }}}
  periodSeconds: 15
  timeoutSeconds: 15
volumeMounts:
  - {name: files, mountPath: /etc/outrigger, readOnly: true}
args:
  - --web.listen-address=:{{ $port }}
  - --web.config.file=/etc/outrigger/web.yaml
{{- end }}

{{/* (root, component) -> a server's volume. It ends in the volume's sources, so that more can follow. */}}
{{- define "outrigger.files" -}}
{{- $root := index . 0 -}}
# The remediator is the slowest to stop: up to 8 s for the work in hand, then 15 s for its last Events.
terminationGracePeriodSeconds: 30
volumes:
  - name: files
    projected:
      sources:
        - configMap: {name: outrigger-web}
        {{- if ne $root.Values.tls.source "none" }}
        - secret:
            name: {{ include "outrigger.tlsSecret" . | quote }}
            items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]
        {{- end }}
{{- end }}

{{/* (root, component) -> its ServiceAccount. */}}
{{- define "outrigger.serviceAccount" -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "outrigger.metadata" . | nindent 2 }}
{{- end }}

{{- define "outrigger.rules.privileged" }}
- {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [privileged], verbs: [use]}
{{- end }}
