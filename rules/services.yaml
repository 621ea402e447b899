# A minute's wait must end in a page within 90 s, so this group runs often, and reads the exporters directly.
groups:
  - name: outrigger-services.alerts
    interval: 5s
    rules:
      # The terms, in order: the root of an outage; one that nobody can see any more; and a service that stays down
      # while what it needs comes and goes, and is never down long enough for a page of its own.
      # Two-node setup takes minutes to hand etcd over. Its Job can be seen only while the API server answers.
      - alert: OutriggerPacemakerServiceDown
        expr: |
          group by (cluster, resource) (
            (
              (outrigger_pacemaker_service_outage{root=""} unless on (cluster, instance) outrigger:collector_ignored{collector="pacemaker"})
              or (outrigger:fault_held{reason="ServiceDown"} unless on (cluster) outrigger_pacemaker_problems)
              or (
                outrigger:fault_held{reason="OutageLasts"}
                and on (cluster, resource) last_over_time(outrigger_pacemaker_service_outage{root=""}[5m])
                and on (cluster, resource) outrigger_pacemaker_service_outage
                unless on (cluster, resource) (
                  outrigger_pacemaker_service_outage
                  and on (cluster, root) label_replace(ALERTS{alertname="OutriggerPacemakerServiceDown", alertstate="firing"}, "root", "$1", "resource", "(.*)")
                )
              )
            )
            unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
            unless on (cluster, resource) (
              outrigger_pacemaker_service_outage{resource=~"(etcd|kubelet).*"} and on (cluster) outrigger_two_node_setup_jobs{state="created"}
            )
            or (ALERTS{alertname="OutriggerPacemakerServiceDown", alertstate="firing"} and on (cluster, resource) outrigger:fault_held{reason="PartOfOutage"})
          )
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A service is down.
          description: >-
            {{- $site := printf "cluster=%q" $labels.cluster }}{{ $it := printf "%s, resource=%q" $site $labels.resource -}}
            Service {{ $labels.resource }} is down.
            {{- range printf "group by (node, task, result) (outrigger_pacemaker_service_failure{%s})" $it | query | sortByLabel "node" }}
            Its {{ .Labels.task }} failed on {{ .Labels.node }} with the result "{{ .Labels.result | reReplaceAll "_" " " }}".
            {{- end }}
            {{- range printf "group by (root) (outrigger_pacemaker_service_outage{%s, root!=''})" $it | query | sortByLabel "root" }}
            It needs {{ .Labels.root }}, which is down too.
            {{- end }}
            {{- range printf "outrigger:fault_held{%s, reason=~'NodeUnclean|NodeOffline|NodeOutOfService'}" $site | query | sortByLabel "reason" | sortByLabel "node" }}
            Node {{ .Labels.node }} is {{ if eq .Labels.reason "NodeUnclean" }}lost and not yet fenced{{ else if eq .Labels.reason "NodeOffline" }}offline{{ else }}out of service{{ end }}.
            {{- end }}
            {{- with printf "group by (resource) (outrigger_pacemaker_service_outage{%s, root=%q}) and on (resource) outrigger_pacemaker_service_up{%[1]s}" $site $labels.resource | query | sortByLabel "resource" }}
            This also stops {{ range $i, $s := . }}{{ if lt $i 10 }}{{ if $i }}, {{ end }}{{ $s.Labels.resource }}{{ end }}{{ end }}{{ if gt (len .) 10 }} and others, {{ len . }} in all{{ end }}.
            {{- end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerServiceDown.md

      # A workload that a node took down stays so until it has a Ready pod, whatever becomes of that node or of its old pod.
      - record: outrigger:workload_down_since_timestamp_seconds
        expr: |
          min by (cluster, workload, node) (
            (
              outrigger:workload_down_since_timestamp_seconds
              and on (cluster, workload) (outrigger_workload_down unless on (cluster, instance) outrigger:collector_ignored{collector="workloads"})
            )
            or (outrigger:workload_down_since_timestamp_seconds and on (cluster) outrigger:collector_seen{collector="workloads"} unless on (cluster) outrigger_workloads)
            or on (cluster, workload) (outrigger_workload_down{node!=""} unless on (cluster, instance) outrigger:collector_ignored{collector="workloads"}) * time()
          )

      - alert: OutriggerWorkloadDown
        expr: count by (cluster, node) (outrigger:workload_down_since_timestamp_seconds)
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: Workloads have stopped with their node.
          description: >-
            Since node {{ $labels.node }} was lost, these workloads have had no Ready pod:
            {{ with printf "outrigger:workload_down_since_timestamp_seconds{cluster=%q, node=%q}" $labels.cluster $labels.node | query | sortByLabel "workload" }}
            {{- range $i, $s := . }}{{ if lt $i 10 }}{{ if $i }}, {{ end }}{{ $s.Labels.workload }}{{ end }}{{ end }}{{ if gt (len .) 10 }} and others, {{ len . }} in all{{ end }}
            {{- end }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerWorkloadDown.md
