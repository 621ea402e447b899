{{- include "outrigger.grant" (list . "exporter" "exporter" "" `
- {apiGroups: [""], resources: [nodes], verbs: [list, watch]}
- {apiGroups: [config.openshift.io], resources: [infrastructures], resourceNames: [cluster], verbs: [list, watch]}
- {apiGroups: [config.openshift.io], resources: [clusteroperators], verbs: [list, watch]}
- {apiGroups: [config.openshift.io], resources: [clusterversions], resourceNames: [version], verbs: [list, watch]}
- {apiGroups: [machine.openshift.io], resources: [machines], verbs: [list, watch]}
- {apiGroups: [machineconfiguration.openshift.io], resources: [machineconfigpools], verbs: [list, watch]}`) }}

{{- with .Values.routers.namespace }}
{{- include "outrigger.grant" (list $ "exporter-routers" "exporter" . `
- {apiGroups: [""], resources: [pods], verbs: [list, watch]}
- {apiGroups: [apps], resources: [deployments, daemonsets], verbs: [list, watch]}`) }}
{{- end }}

{{- /* The setup collector runs on two nodes only, and OpenShift may say that there are two. */}}
{{- if or (eq .Values.topology "DualReplica") (and .Values.openshift (not .Values.topology)) }}
{{- include "outrigger.grant" (list . "exporter-setup" "exporter" "" `
- {apiGroups: [""], resources: [namespaces], resourceNames: [openshift-etcd, openshift-etcd-operator], verbs: [list, watch]}`) }}
{{- if .Values.openshift }}
{{- include "outrigger.grant" (list . "exporter-setup" "exporter" "openshift-etcd" `
- {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}`) }}
{{- else }}
{{- include "outrigger.grant" (list . "exporter-setup" "exporter" .Release.Namespace `
- {apiGroups: [batch], resources: [jobs], verbs: [list, watch]}
- {apiGroups: [""], resources: [configmaps], resourceNames: [outrigger-ledger], verbs: [list, watch]}`) }}
{{- end }}
{{- end }}
