{{- if .Values.remediator.enabled }}
{{- $actions := .Values.remediator.actions }}
{{- $namespace := .Release.Namespace }}

{{- /* A dry run reads what the action would, and reports in Events. */}}
{{- include "outrigger.grant" (list . "remediator" "remediator" "" `
- {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
- {apiGroups: [config.openshift.io], resources: [infrastructures], resourceNames: [cluster], verbs: [get]}`) }}
{{- include "outrigger.grant" (list . "remediator" "remediator" $namespace `
- {apiGroups: [""], resources: [configmaps], resourceNames: [outrigger-ledger], verbs: [get, list, watch]}
- {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
- {apiGroups: [""], resources: [events], verbs: [create]}`) }}
{{- include "outrigger.grant" (list . "remediator-node-events" "remediator" "default" `
- {apiGroups: [""], resources: [events], verbs: [create]}`) }}

{{- /*
Even with every action off, it makes a ledger for the admin to pause, and finishes what it began while one was on:
it records a Job's result and removes its finalizer. RBAC cannot limit create to a name.
*/}}
{{- include "outrigger.grant" (list . "ledger" "remediator" $namespace `
- {apiGroups: [""], resources: [configmaps], verbs: [create]}
- {apiGroups: [""], resources: [configmaps], resourceNames: [outrigger-ledger], verbs: [update]}
- {apiGroups: [batch], resources: [jobs], verbs: [patch]}`) }}

{{- with .Values.routers.namespace }}
{{- include "outrigger.grant" (list $ "remediator-router-events" "remediator" . `
- {apiGroups: [""], resources: [pods], verbs: [watch]}
- {apiGroups: [""], resources: [events], verbs: [create]}`) }}
{{- /* Whether a node has room depends on the pods of every namespace. */}}
{{- include "outrigger.grant" (list $ "remediator-pods" "remediator" "" `
- {apiGroups: [""], resources: [pods], verbs: [list]}`) }}
{{- end }}

{{- if (include "outrigger.config" . | fromYaml).twoNodeSetup }}
{{- include "outrigger.grant" (list . "remediator-setup" "remediator" "" `
- {apiGroups: [config.openshift.io], resources: [clusteroperators], resourceNames: [etcd], verbs: [get]}
- {apiGroups: [""], resources: [namespaces], resourceNames: [openshift-etcd, openshift-etcd-operator], verbs: [get]}`) }}
{{- end }}

{{- if include "outrigger.nodeRight" . }}
{{- include "outrigger.grant" (list . "cordon" "remediator" "" `
- {apiGroups: [""], resources: [nodes], verbs: [patch]}`) }}
{{- end }}

{{- if $actions.evictDuplicate }}
{{- include "outrigger.grant" (list . "evict-duplicate" "remediator" .Values.routers.namespace `
- {apiGroups: [""], resources: [pods/eviction], verbs: [create]}`) }}
{{- end }}

{{- if or $actions.job $actions.twoNodeSetup }}
{{- include "outrigger.grant" (list . "run-jobs" "remediator" $namespace `
- {apiGroups: [batch], resources: [jobs], verbs: [create]}`) }}
---
{{ include "outrigger.serviceAccount" (list $ "jobs") }}
{{- if $.Values.openshift }}
{{- include "outrigger.grant" (list $ "jobs" "jobs" $namespace (include "outrigger.rules.privileged" $)) }}
{{- end }}
{{- end }}

{{- if $actions.twoNodeSetup }}
{{- /* Each setup Job counts the nodes again. */}}
{{- include "outrigger.grant" (list . "jobs" "jobs" "" `
- {apiGroups: [""], resources: [nodes], verbs: [list]}`) }}
{{- end }}
{{- end }}
