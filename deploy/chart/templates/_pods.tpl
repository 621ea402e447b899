{{/* (root, component) -> the start of a Deployment's spec. */}}
{{- define "outrigger.rollout" -}}
{{- $values := (index . 0).Values -}}
replicas: {{ $values.replicas | default (eq $values.topology "DualReplica" | ternary 2 1) }}
# With one pod to a node, a surge pod would have nowhere to go.
strategy:
  rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
selector:
  matchLabels:
    {{- include "outrigger.selector" (index . 1) | nindent 4 }}
{{- end }}

{{/* A component name -> one pod to a node. */}}
{{- define "outrigger.spread" -}}
affinity:
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector:
          matchLabels:
            {{- include "outrigger.selector" . | nindent 12 }}
{{- end }}

{{/* (root, component) -> what every unprivileged pod has. It names no UID, because OpenShift assigns one. */}}
{{- define "outrigger.restrictedPod" -}}
{{- $values := (index . 0).Values }}
{{- $tolerations := $values.tolerations | default list }}
{{- if ne (index . 1) "exporter" }}
{{- /* Whoever lifts the cordon must be able to start under it. */}}
{{- $tolerations = append $tolerations (dict "key" "node.kubernetes.io/unschedulable" "operator" "Exists" "effect" "NoSchedule") }}
{{- end -}}
serviceAccountName: outrigger-{{ index . 1 }}
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
tolerations:
  {{- toYaml $tolerations | nindent 2 }}
{{- with $values.nodeSelector }}
nodeSelector:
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
{{- end }}

{{/* (root, component) -> a server's port, probes and files. It ends in `args`, so that more can follow. */}}
{{- define "outrigger.server" -}}
{{- $root := index . 0 }}
{{- $port := get (include "outrigger.servers" $root | fromJson) (index . 1) }}
{{- $tls := ne $root.Values.tls.source "none" -}}
{{ include "outrigger.container" . }}
ports:
  - {name: web, containerPort: {{ $port }}}
livenessProbe:
  httpGet: {path: /-/healthy, port: web, scheme: {{ ternary "HTTPS" "HTTP" $tls }}}
  timeoutSeconds: 5
  failureThreshold: 6
readinessProbe:
  httpGet: {path: /-/ready, port: web, scheme: {{ ternary "HTTPS" "HTTP" $tls }}}
  timeoutSeconds: 5
  periodSeconds: 5
volumeMounts:
  - {name: files, mountPath: /etc/outrigger, readOnly: true}
args:
  - --web.listen-address=:{{ $port }}
  - --web.config.file=/etc/outrigger/web.yaml
{{- end }}

{{/* (root, component) -> a server's volume. It ends in the volume's sources, so that more can follow. */}}
{{- define "outrigger.files" -}}
{{- $root := index . 0 -}}
# The servers give requests in flight 10 s to finish.
terminationGracePeriodSeconds: 20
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

{{/* (root, component[, annotations]) -> its ServiceAccount. Pull secrets go here, so that the remediator's Jobs get them too. */}}
{{- define "outrigger.serviceAccount" -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "outrigger.metadata" . | nindent 2 }}
  {{- range slice . 2 }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- with (index . 0).Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "outrigger.rules.privileged" }}
- {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [privileged], verbs: [use]}
{{- end }}
