{{/*
(definitions, schema, value, path) -> a line for each fault of the value.
values.schema.json cannot do this, because it does not see into a value given as text.
*/}}
{{- define "outrigger.faults" -}}
{{- $definitions := index . 0 }}
{{- $schema := index . 1 }}
{{- $value := index . 2 }}
{{- $path := index . 3 }}
{{- with get $schema "$ref" }}{{ $schema = get $definitions (base .) }}{{ end }}
{{- $type := get (dict "map" "object" "slice" "array" "string" "string" "bool" "boolean" "invalid" "null") (kindOf $value) | default "number" }}
{{- $whole := and (eq $type "number") (eq (floor $value) (float64 $value)) }}
{{- /* As in Go's decoder, null leaves a field as it is. Only a list of types can rule it out. */}}
{{- $types := kindIs "slice" $schema.type | ternary $schema.type (list $schema.type "null") }}
{{- $fits := or (has $type $types) (and $whole (has "integer" $types)) }}
{{- if and $fits $schema.pattern (eq $type "string") }}{{ $fits = regexMatch $schema.pattern $value }}{{ end }}
{{- if not $fits }}
  {{- printf "\n%s: %s is not %s" $path (toJson $value | abbrev 40) ($schema.title | default (print "of type " (without $types "null" | join " or "))) }}
{{- else if eq $type "array" }}
  {{- range $i, $item := $value }}{{ include "outrigger.faults" (list $definitions $schema.items $item (printf "%s[%d]" $path $i)) }}{{ end }}
{{- else if and (eq $type "object") (hasKey $schema "additionalProperties") }}
  {{- $properties := $schema.properties | default dict }}
  {{- range $name, $item := $value }}
    {{- with get $properties $name | default $schema.additionalProperties }}
      {{- include "outrigger.faults" (list $definitions . $item (print $path "." $name)) }}
    {{- else }}
      {{- printf "\n%s.%s: there is no such field, only %s" $path $name (keys $properties | sortAlpha | join ", ") }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
