{{- $self := list . "exporter" -}}
{{ include "outrigger.serviceAccount" $self }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "outrigger.metadata" $self | nindent 2 }}
spec:
  {{- include "outrigger.rollout" $self | nindent 2 }}
  template:
    metadata:
      {{- include "outrigger.podMetadata" $self | nindent 6 }}
    spec:
      {{- include "outrigger.restrictedPod" $self | nindent 6 }}
      {{- include "outrigger.spread" $self | nindent 6 }}
      containers:
        - name: exporter
          command: [/bin/exporter]
          {{- include "outrigger.restrictedContainer" . | nindent 10 }}
          {{- include "outrigger.server" $self | nindent 10 }}
            - --no-collector.pacemaker
            - --collector.nodes
            - --{{ if not .Values.routers.namespace }}no-{{ end }}collector.routers
            - --{{ if not .Values.workloads.enabled }}no-{{ end }}collector.workloads
            {{- with .Values.workloads.nodeLocal }}
            - {{ print "--workloads.node-local=" . | quote }}
            {{- end }}
            {{- include "outrigger.clusterArgs" . | nindent 12 }}
            {{- range .Values.exporter.extraArgs }}
            - {{ quote . }}
            {{- end }}
      {{- include "outrigger.files" $self | nindent 6 }}
