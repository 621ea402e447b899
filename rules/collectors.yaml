# Alerts on Outrigger's own sight. outrigger:collector_state has a series for each way in which a collector is unwell:
#
#   refused      it fails for want of a right, on this instance
#   failing      it fails for another reason, on this instance
#   gone         it was seen in the last day, and no exporter runs it now
#   short        fewer exporters run it than did, and Pacemaker needs one on each node
#   never_seen   it is expected, and no exporter has run it in the last day
groups:
  - name: outrigger-collectors.alerts
    rules:
      - record: outrigger:collector_state
        labels: {state: refused}
        expr: |
          group by (cluster, collector, instance) (
            outrigger_collector_failure{reason="no_permission", collector=~"corosync|sbd"}
            or (
              outrigger_collector_failure{reason="no_permission", collector!="pacemaker"}
              and on (cluster, collector, instance) outrigger_collector_permission_missing
            )
          )

      - record: outrigger:collector_state
        labels: {state: failing}
        expr: |
          group by (cluster, collector, instance) (outrigger:collector_ignored{cause="failing"})
          unless on (cluster, collector, instance) outrigger:collector_state{state="refused"}

      - record: outrigger:collector_state
        labels: {state: gone}
        expr: |
          group by (cluster, collector) (outrigger:collector_blind)
          unless on (cluster, collector) (
            outrigger:collector_ignored{cause!="late"} unless on (cluster, collector, instance) outrigger:collector_ignored{cause="late"}
          )

      - record: outrigger:collector_state
        labels: {state: short}
        expr: |
          max by (cluster, collector) (outrigger:collector_exporters{collector="pacemaker"} > 0)
          < max by (cluster, collector) (outrigger:collector_seen{collector="pacemaker"})
          < on (cluster) group_left () max by (cluster) (outrigger_pacemaker_members)

      - record: outrigger:collector_state
        labels: {state: never_seen}
        expr: group by (cluster, collector) (outrigger:collector_exporters == 0 unless on (cluster, collector) outrigger:collector_seen)

      # Every Kubernetes collector runs beside the nodes collector, which therefore speaks for them.
      - record: outrigger:kubernetes_collector_state
        expr: |
          group by (cluster, collector, instance, state) (
            outrigger:collector_state{collector="nodes"}
            or on (cluster, instance, state) outrigger:collector_state{collector!~"pacemaker|corosync|sbd"}
          )

      # The exporters that left as the shortage began.
      - record: outrigger:exporter_missing
        expr: |
          group by (cluster, collector, instance) (
            outrigger:exporter_missing or last_over_time(outrigger_collector_success{collector="pacemaker"}[5m])
          )
          and on (cluster) outrigger:collector_state{state="short"}
          unless on (cluster, instance) timestamp(outrigger_collector_success{collector="pacemaker"}) > time() - 2 * 60

      # Pacemaker's collector speaks for those of the layers under it. They all fail wherever Pacemaker is stopped,
      # which NodeOffline or StatusStale reports.
      - alert: OutriggerCollectorFailing
        expr: |
          max by (cluster, collector) (
            (
              count by (cluster, collector) (
                outrigger:kubernetes_collector_state{state="failing"}
                or (
                  (
                    outrigger:collector_state{state="failing", collector="pacemaker"}
                    or on (cluster, instance) outrigger:collector_state{state="failing", collector=~"corosync|sbd"}
                  )
                  unless on (cluster) (outrigger:collector_blind{collector="pacemaker"} or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"})
                )
              )
              unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
            )
            or (
              ALERTS{alertname="OutriggerCollectorFailing", alertstate="firing"}
              and on (cluster, collector) outrigger:collector_blind
              unless on (cluster, collector) outrigger:collector_state{state="refused"}
            )
          )
          or group by (cluster, collector) (
            ALERTS{alertname="OutriggerCollectorFailing", alertstate="firing", collector=~"pacemaker|corosync|sbd"}
            and on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"} or outrigger:collector_state{state="short"})
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An Outrigger collector cannot read its source.
          description: The {{ $labels.collector }} collector is failing on {{ $value }} exporter(s). Faults that only it can see go unreported.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerCollectorFailing.md

      # Kubernetes exporters are replicas, and one is enough. Pacemaker's are named, unless Prometheus has restarted since.
      - alert: OutriggerExporterGone
        expr: |
          group by (cluster, collector, instance) (
            (
              (
                outrigger:kubernetes_collector_state{state="gone"}
                or (
                  (outrigger:exporter_missing or on (cluster) outrigger:collector_state{state="short"})
                  unless on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"} or outrigger:planned_outage)
                )
              )
              unless on (cluster) (outrigger:site_silent or outrigger:single_node_rebooting)
            )
            or (
              ALERTS{alertname="OutriggerExporterGone", alertstate="firing"}
              and on (cluster, collector) (outrigger:collector_state{state="gone"} or outrigger:collector_blind{collector="pacemaker"})
              unless on (cluster, collector, instance) outrigger_collector_success{collector="pacemaker"}
            )
          )
          or group by (cluster, collector, instance) (
            ALERTS{alertname="OutriggerExporterGone", alertstate="firing"} and on (cluster, collector, instance) outrigger:exporter_missing
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An Outrigger exporter has stopped reporting.
          description: '{{ with $labels.instance }}Exporter {{ . }}, which{{ else }}An exporter that{{ end }} ran the {{ $labels.collector }} collector in the last day{{ if $labels.instance }},{{ end }} is no longer scraped.'
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterGone.md

      # What has never reported cannot be gone. Pacemaker needs an exporter on each node.
      - alert: OutriggerExporterMissing
        expr: |
          group by (cluster, collector, instance) (
            outrigger:collector_state{state="never_seen"}
            or (
              label_replace(up{job="outrigger-pacemaker"} == 0, "collector", "pacemaker", "", "")
              and on (cluster, collector) outrigger:collector_exporters{collector="pacemaker"} > 0
              unless on (cluster) outrigger:collector_state{state="short"}
              unless on (cluster) (outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeNotReady"} or outrigger:planned_outage)
            )
          )
          unless on (cluster) outrigger:site_silent
          or group by (cluster, collector, instance) (
            ALERTS{alertname="OutriggerExporterMissing", alertstate="firing"} and on (cluster, instance) up{job="outrigger-pacemaker"} == 0
            or ALERTS{alertname="OutriggerExporterMissing", alertstate="firing"} and on (cluster, collector) outrigger:collector_state{state="never_seen"}
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An Outrigger exporter that is expected has not reported.
          description: '{{ with $labels.instance }}Exporter {{ . }} should run the {{ $labels.collector }} collector, and cannot be scraped.{{ else }}This cluster should have the {{ $labels.collector }} collector, and no exporter has reported it. Its conditions are Unknown.{{ end }}'
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterMissing.md

      # A source that fails or is gone has an alert of its own. This is for what nobody tries to read, or that cannot be told.
      # A workload that cannot be judged is left out: nothing is broken, and nobody could end the alert.
      - alert: OutriggerEvidenceMissing
        expr: |
          count by (cluster, name, condition) (
            outrigger:condition_evidence == 0
            unless on (cluster, evidence) outrigger:evidence{evidence=~"workload_losses|workload_drains"}
            unless on (cluster, name, condition) outrigger:condition{reason!="AsExpected"}
            unless on (cluster, evidence) label_replace(outrigger_collector_permission_missing{resource="clusterversions"}, "evidence", "cluster_version", "", "")
          )
          unless on (cluster) (
            outrigger:collector_blind or outrigger:collector_state{state="never_seen"}
            or outrigger_pacemaker_forecast_failure or outrigger:fault_held{reason="ConfigurationUnreadable"}
          )
        for: 1h
        labels: {severity: info}
        annotations:
          summary: A condition is Unknown for lack of evidence.
          description: No fault shows, but {{ $labels.name }} {{ $labels.condition }} lacks {{ $value }} part(s) of its evidence, so a gate on it cannot pass.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerEvidenceMissing.md

      # The pattern takes the releases before the rules' own minor release. A development build is never judged.
      - alert: OutriggerExporterOutdated
        expr: group by (cluster, instance) (outrigger_exporter_build_info{version=~"v?0[.][01][.][0-9]+"})
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: An Outrigger exporter is older than the rules.
          description: Exporter {{ $labels.instance }} is of an earlier minor release than these rules, and may lack facts that they read. Conditions that need those are Unknown.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerExporterOutdated.md

      # Most Kubernetes collectors read the nodes, and one alert for that right is enough.
      - alert: OutriggerPermissionMissing
        expr: |
          group by (cluster, collector, resource) (
            outrigger_collector_permission_missing{collector="nodes"}
            or on (cluster, resource) outrigger_collector_permission_missing
            or (
              outrigger:collector_state{state="refused", collector=~"corosync|sbd"}
              unless on (cluster, instance) outrigger_collector_failure{collector="pacemaker", reason="no_permission"}
            )
            or (
              ALERTS{alertname="OutriggerPermissionMissing", alertstate="firing"}
              and on (cluster, collector) outrigger:collector_blind
              unless on (cluster, collector) outrigger_collector_permission_missing
            )
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The Outrigger exporter lacks a right that it needs.
          description: >-
            {{ if eq $labels.collector "sbd" }}The exporter may not open SBD's disks, so FailoverReady is Unknown where fencing rests on them.
            On each node, give each disk a udev rule: SUBSYSTEM=="block", ENV{ID_SERIAL}=="SERIAL", GROUP="haclient", MODE="0660"
            {{- else if eq $labels.collector "corosync" }}The exporter may not read Corosync's votes, so FailoverReady is Unknown.
            Run it in the group haclient, or add Corosync's three commands to its sudo rule.
            {{- else if eq $labels.collector "pacemaker" }}The exporter may not read the etcd agent's heartbeat, so a dead etcd can read as Started.
            {{- else }}The {{ $labels.collector }} collector may not list and watch {{ $labels.resource }}, so the conditions that need them are Unknown.{{ end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPermissionMissing.md
