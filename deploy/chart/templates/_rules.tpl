{{/* internal/verdict/tuning does for a plain Prometheus what this file does for the chart. A test holds them to the same result. */}}

{{/* (shipped rules, tuning) -> a line for each fault that values.schema.json cannot know of. */}}
{{- define "outrigger.tuningFaults" -}}
{{- $alerts := list }}
{{- /* An AlertmanagerConfig sees only the alerts of its own namespace. */}}
{{- $reserved := list "alertname" "alertstate" "severity" "namespace" }}
{{- range (index . 0).groups }}
  {{- range .rules }}
    {{- if .alert }}
      {{- $alerts = append $alerts .alert }}
      {{- range regexFindAll `\bby \([^)]*` .expr -1 }}{{ $reserved = concat $reserved (regexFindAll `\w+` . -1 | rest) }}{{ end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- $tuning := index . 1 }}
{{- $labelled := dict "rules" $tuning.labels }}
{{- range $name, $own := $tuning.alerts }}
  {{- if not (has $name $alerts) }}
    {{- $hint := eq $name "OutriggerHeartbeat" | ternary " without monitoring.heartbeat" "; docs/reference/alerts.md lists them" }}
    {{- printf "\nrules.alerts.%s: there is no such alert%s" $name $hint }}
  {{- end }}
  {{- $_ := set $labelled (print "rules.alerts." $name) ($own | default dict).labels }}
{{- end }}
{{- range $path, $labels := $labelled }}
  {{- range $name, $value := $labels }}
    {{- if has $name $reserved }}{{ printf "\n%s.labels.%s: the alerts set this label themselves" $path $name }}{{ end }}
    {{- if or (hasPrefix "__" $name) (not (regexMatch `^[a-zA-Z_]\w*$` $name)) }}{{ printf "\n%s.labels.%s: that is no name for a label" $path $name }}{{ end }}
    {{- if contains "{{" $value }}{{ printf "\n%s.labels.%s: Prometheus would run {{ as a template" $path $name }}{{ end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* (root, alert name) -> "yes" if the values drop the alert, or nothing. */}}
{{- define "outrigger.dropped" -}}
{{- $v := (index . 0).Values }}
{{- $own := get (($v.rules | default dict).alerts | default dict) (index . 1) | default dict }}
{{- if kindIs "bool" $own.enabled }}
  {{- if not $own.enabled }}yes{{ end }}
{{- else if and $v.monitoring.hub (eq (index . 1) "OutriggerSiteSilent") }}yes{{ end }}
{{- end }}

{{/* A value by each site's name -> the expressions that give a series for each, a hundred to an expression, as JSON. */}}
{{- define "outrigger.siteSeries" -}}
{{- $terms := list }}
{{- range $name, $value := . }}
  {{- if not $name }}{{ fail `rules.sites: "" is no name for a site` }}{{ end }}
  {{- $terms = append $terms (printf `label_replace(vector(%s), "cluster", %q, "", "")` $value (replace "$" "$$" $name)) }}
{{- end }}
{{- $parts := list }}
{{- range chunk 100 $terms }}{{ $parts = append $parts (join "\nor " .) }}{{ end }}
{{- toJson $parts }}
{{- end }}

{{/* rules.sites -> the expressions of the rules that stand for them, by the name that they record, as JSON. */}}
{{- define "outrigger.siteRules" -}}
{{- $listed := dict }}
{{- $retired := dict }}
{{- range $name, $day := .retired }}
  {{- $at := toDate "2006-01-02T15:04:05Z07:00" (len $day | eq 10 | ternary (print $day "T23:59:59Z") $day) }}
  {{- if $at.IsZero }}{{ fail (printf "rules.sites.retired: %q of %q is not a day such as 2026-03-31, or a time in RFC 3339" $day $name) }}{{ end }}
  {{- $_ := set $retired $name (unixEpoch $at) }}
{{- end }}
{{- range .expected }}
  {{- if hasKey $retired . }}{{ fail (printf "rules.sites: %q is both expected and retired" .) }}{{ end }}
  {{- $_ := set $listed . "1" }}
{{- end }}
{{- dict "outrigger:site_listed" (include "outrigger.siteSeries" $listed | fromJsonArray) "outrigger:site_retirement_timestamp_seconds" (include "outrigger.siteSeries" $retired | fromJsonArray) | toJson }}
{{- end }}

{{/* -> the rule groups, tuned, as YAML. */}}
{{- define "outrigger.ruleGroups" -}}
{{- $shipped := .Files.Get "files/rules.yaml" | fromYaml }}
{{- if or .Values.monitoring.heartbeat .Values.monitoring.heartbeatSecret }}
  {{- $_ := set $shipped "groups" (concat $shipped.groups (.Files.Get "files/heartbeat.yaml" | fromYaml).groups) }}
{{- end }}
{{- $tuning := .Values.rules | default dict }}
{{- with include "outrigger.tuningFaults" (list $shipped $tuning) }}{{ fail . }}{{ end }}
{{- $sites := include "outrigger.siteRules" ($tuning.sites | default dict) | fromJson }}
{{- if .Values.monitoring.hub }}{{ $_ := unset $sites "outrigger:site_listed" }}{{ end }}
{{- $groups := list }}
{{- range $group := $shipped.groups }}
  {{- $kept := list }}
  {{- range $rule := $group.rules }}
    {{- if $rule.alert }}
      {{- $own := get ($tuning.alerts | default dict) $rule.alert | default dict }}
      {{- with $own.for }}{{ $_ := set $rule "for" . }}{{ end }}
      {{- with $own.keepFiringFor }}{{ $_ := set $rule "keep_firing_for" . }}{{ end }}
      {{- with $own.severity }}{{ $_ := set $rule.labels "severity" . }}{{ end }}
      {{- range list $tuning.labels $own.labels (dict "namespace" $.Release.Namespace) }}
        {{- range $name, $value := . }}
          {{- if $value }}{{ $_ := set $rule.labels $name $value }}{{ else }}{{ $_ := unset $rule.labels $name }}{{ end }}
        {{- end }}
      {{- end }}
      {{- with $.Values.monitoring.runbookBaseURL }}
        {{- $_ := set $rule.annotations "runbook_url" (printf "%s/%s.md" (trimSuffix "/" .) $rule.alert) }}
      {{- end }}
    {{- end }}
    {{- range $part, $expr := get $sites ($rule.record | default "") | default list }}
      {{- $kept = append $kept (dict "record" $rule.record "expr" $expr "labels" (dict "part" (toString $part))) }}
    {{- else }}
      {{- if not (include "outrigger.dropped" (list $ ($rule.alert | default ""))) }}{{ $kept = append $kept $rule }}{{ end }}
    {{- end }}
  {{- end }}
  {{- if $kept }}{{ $groups = append $groups (set $group "rules" $kept) }}{{ end }}
{{- end }}
{{- toYaml (dict "groups" $groups) }}
{{- end }}
