{{- if .Values.remediator.enabled }}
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

{{- /* The rest are the actions' own. One that lacks its config, or has no namespace to write in, gets none, and must not be on. */}}
{{- $config := include "outrigger.config" . | fromYaml }}
{{- $namespaces := dict "cluster" (list "") "release" (list $namespace) "routers" (compact (list .Values.routers.namespace)) "listed" $config.evictDuplicate.namespaces }}
{{- $roles := dict }}
{{- range .Files.Get "files/actions.yaml" | fromYamlArray }}
  {{- $on := get $.Values.remediator.actions .value }}
  {{- $lacks := "routers.namespace, or evictDuplicate.namespaces in remediator.config" }}
  {{- range .rights }}
    {{- if and (not .dryRun) (get $namespaces .scope) }}{{ $lacks = "" }}{{ end }}
  {{- end }}
  {{- if and .requires (not (get $config .requires)) }}{{ $lacks = print .requires " in remediator.config" }}{{ end }}
  {{- if and $on $lacks }}{{ fail (printf "remediator.actions.%s needs %s" .value $lacks) }}{{ end }}
  {{- if eq .value "cordon" }}{{ $on = include "outrigger.nodeRight" $ }}{{ end }}
  {{- range .rights }}
    {{- if and (not $lacks) (or $on .dryRun) (get $namespaces (.for | default .scope)) }}
      {{- $rule := dict "apiGroups" (list .group) "resources" (list .resource) "verbs" (list .verb) }}
      {{- with .names }}{{ $_ := set $rule "resourceNames" . }}{{ end }}
      {{- $role := join " " (list .role (empty .forJobs | ternary "remediator" "jobs") .scope) }}
      {{- $_ := set $roles $role (append (get $roles $role | default list) $rule) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- range $role, $rules := $roles }}
  {{- $words := splitList " " $role }}
  {{- range get $namespaces (last $words) }}
    {{- include "outrigger.grant" (list $ (first $words) (index $words 1) . (uniq $rules | toYaml)) }}
  {{- end }}
{{- end }}

{{- if hasKey $roles "run-jobs remediator release" }}
---
{{ include "outrigger.serviceAccount" (list $ "jobs") }}
{{- if $.Values.openshift }}
{{- include "outrigger.grant" (list $ "jobs" "jobs" $namespace (include "outrigger.rules.privileged" $)) }}
{{- end }}
{{- end }}
{{- end }}
