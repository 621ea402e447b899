{{- with .Values.pacemaker }}
{{- if .enabled }}
{{- $self := list $ "pacemaker" -}}
{{ include "outrigger.serviceAccount" $self }}
{{- $annotations := ternary (dict "openshift.io/required-scc" "privileged") dict $.Values.openshift }}
{{- with .accept }}
{{- $_ := set $annotations "outrigger.local/config-checksum" (sha256sum .) }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
data:
  accept.yaml: {{ toJson . }}
{{- end }}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "outrigger.selector" "pacemaker" | nindent 6 }}
  template:
    metadata:
      {{- include "outrigger.podMetadata" (append $self $annotations) | nindent 6 }}
    spec:
      {{- include "outrigger.identity" $self | nindent 6 }}
      automountServiceAccountToken: {{ or .timeline .statusObject }}
      hostPID: true
      priorityClassName: {{ quote .priorityClassName }}
      nodeSelector:
        {{- toYaml .nodeSelector | nindent 8 }}
      {{- with .affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      tolerations:
        - operator: Exists
      containers:
        - name: exporter
          command: [/bin/exporter]
          securityContext:
            privileged: true
            runAsUser: 0
            readOnlyRootFilesystem: true
          {{- include "outrigger.server" $self | nindent 10 }}
            # The host's own crm_mon always knows the host's CIB schema.
            - --pacemaker.command=nsenter --target 1 --mount --net --ipc --uts -- crm_mon --one-shot --inactive --output-as=xml
            - --pacemaker.profile={{ .profile }}
            - --path.rootfs=/proc/1/root
            {{- if not .forecast }}
            - --no-pacemaker.forecast
            {{- end }}
            {{- with .nodeLocal }}
            - {{ print "--pacemaker.node-local=" (replace "$" "$$" .) | quote }}
            {{- end }}
            {{- if .accept }}
            - --pacemaker.accept-file=/etc/outrigger/accept.yaml
            {{- end }}
            # Neither readiness nor a scrape may depend on the API server.
            - --no-collector.nodes
            - --no-collector.pools
            - --no-collector.routers
            {{- if .timeline }}
            - --pacemaker.timeline
            {{- end }}
            {{- if .statusObject }}
            - --pacemaker.status-object
            {{- end }}
            {{- range .extraArgs }}
            - {{ quote . }}
            {{- end }}
      {{- include "outrigger.files" $self | nindent 6 }}
              {{- if .accept }}
              - configMap: {name: outrigger-pacemaker}
              {{- end }}

{{- if $.Values.openshift }}
{{- include "outrigger.grant" (list $ "pacemaker" "pacemaker" $.Release.Namespace (include "outrigger.rules.privileged" $)) }}
{{- end }}

{{- if .timeline }}
{{- include "outrigger.grant" (list $ "timeline" "pacemaker" "default" `
- {apiGroups: [""], resources: [events], verbs: [create, list]}`) }}
{{- include "outrigger.grant" (list $ "timeline" "pacemaker" "" `
- {apiGroups: [""], resources: [nodes], verbs: [get, list]}`) }}
{{- end }}

{{- if .statusObject }}
{{- include "outrigger.grant" (list $ "status-object" "pacemaker" "" `
- {apiGroups: [""], resources: [nodes], verbs: [get, list]}
- {apiGroups: [batch], resources: [cronjobs], resourceNames: [pacemaker-status-collector], verbs: [get]}
- {apiGroups: [etcd.openshift.io], resources: [pacemakerclusters], verbs: [get, create]}
- {apiGroups: [etcd.openshift.io], resources: [pacemakerclusters/status], verbs: [update]}`) }}
{{- end }}
{{- end }}
{{- end }}
