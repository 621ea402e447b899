{{/* -> the remediator's configuration, checked against the schema of its Go type, as YAML. */}}
{{- define "outrigger.config" -}}
{{- $config := .Values.remediator.config | default dict }}
{{- if kindIs "string" $config }}
  {{- $documents := regexSplit `(?m)^---(\s|$)` $config -1 }}
  {{- $config = dict }}
  {{- range $documents }}
    {{- with fromYaml . }}
      {{- with .Error }}{{ fail (print "remediator.config: " .) }}{{ end }}
      {{- if $config }}{{ fail "remediator.config holds more than one YAML document" }}{{ end }}
      {{- $config = . }}
    {{- end }}
  {{- end }}
{{- end }}
{{- $schema := .Files.Get "files/remediator-config.schema.json" | fromJson }}
{{- with include "outrigger.faults" (list (get $schema "$defs") $schema $config "remediator.config") }}
  {{- fail (print "the remediator would refuse to start:" .) }}
{{- end }}
{{- $config = deepCopy $config }}
{{- /* The remediator has rights only in the namespaces that are listed, and should say so of the others. */}}
{{- $evict := $config.evictDuplicate | default dict }}
{{- $_ := set $config "evictDuplicate" (set $evict "namespaces" ($evict.namespaces | default list | uniq)) }}
{{- $owners := $config.jobs | default list }}
{{- with $config.twoNodeSetup }}
  {{- $_ := set . "image" (include "outrigger.image" $) }}
  {{- range .templates }}{{ $owners = append $owners (dict "template" .) }}{{ end }}
{{- end }}
{{- /* A template that names pull secrets keeps its own. */}}
{{- with (include "outrigger.identity" (list . "jobs") | fromYaml).imagePullSecrets }}
  {{- $secrets := . }}
  {{- range $owners }}{{ $_ := merge (dig "template" "spec" "template" "spec" dict .) (dict "imagePullSecrets" $secrets) }}{{ end }}
{{- end }}
{{- toYaml $config }}
{{- end }}

{{- define "outrigger.tokenSecret" -}}
{{ .Values.remediator.existingTokenSecret | default "outrigger-webhook" }}
{{- end }}

{{/* -> a regular expression for the alerts that the remediator takes. */}}
{{- define "outrigger.remediatedAlerts" -}}
{{- $config := include "outrigger.config" . | fromYaml }}
{{- $names := list }}
{{- range $action := .Files.Get "files/actions.yaml" | fromYamlArray }}
  {{- range .alerts }}{{ $names = append $names . }}{{ end }}
  {{- range get $config (.triggerList | default "") | default list }}
    {{- $alert := required (printf "remediator.config: every entry under %s needs an alert" $action.triggerList) .alert }}
    {{- $names = append $names (regexQuoteMeta $alert) }}
  {{- end }}
{{- end }}
{{- uniq $names | join "|" }}
{{- end }}

{{/*
-> "cordon", "lift" or nothing: what the remediator may do to nodes.
Switching the action off must not strand a cordon. So the upgrade that does it keeps the right
to lift, since the old pods may still cordon, and later ones keep it while the cordon stands.
*/}}
{{- define "outrigger.nodeRight" -}}
{{- if .Values.remediator.actions.cordon }}cordon
{{- else if .Values.remediator.liftCordon }}lift
{{- else if lookup "rbac.authorization.k8s.io/v1" "ClusterRole" "" "outrigger-cordon" }}
  {{- $keep := false }}
  {{- range dig "spec" "template" "spec" "containers" list (lookup "apps/v1" "Deployment" .Release.Namespace "outrigger-remediator") }}
    {{- if has "--act=cordon" .args }}{{ $keep = true }}{{ end }}
  {{- end }}
  {{- range (lookup "v1" "Node" "" "").items }}
    {{- if and .spec.unschedulable (dig "annotations" "outrigger.local/cordoned-for" "" .metadata) }}{{ $keep = true }}{{ end }}
    {{- if dig "annotations" "outrigger.local/alert-cordon" "" .metadata }}{{ $keep = true }}{{ end }}
  {{- end }}
  {{- if $keep }}lift{{ end }}
{{- end }}
{{- end }}

{{/* -> "yes" if a Job may hold our finalizer, or nothing. One can outlast the action that made it. */}}
{{- define "outrigger.holdsJobs" -}}
{{- $holds := or .Values.remediator.actions.job .Values.remediator.actions.twoNodeSetup }}
{{- range (lookup "batch/v1" "Job" .Release.Namespace "").items }}
  {{- if has "outrigger.local/result" (.metadata.finalizers | default list) }}{{ $holds = true }}{{ end }}
{{- end }}
{{- if $holds }}yes{{ end }}
{{- end }}
