# Alerts on the faults of conditions.yaml. Each `unless` names a planned outage, or a cause that the header of the alert's runbook lists.
# An alert's own ALERTS series keeps it firing while its fault or a graver one lasts, so that "resolved" means better.
groups:
  - name: outrigger-pacemaker.alerts
    rules:
      - alert: OutriggerPacemakerSplitBrain
        expr: group by (cluster) (outrigger:fault_held{reason="SplitBrain"})
        labels: {severity: critical}
        annotations:
          summary: Pacemaker has more than one coordinator.
          description: The nodes have lost sight of each other and each part is running the cluster. Both may be writing to the same data.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerSplitBrain.md

      - alert: OutriggerPacemakerNoQuorum
        expr: |
          max by (cluster) (outrigger:fault_flapping{reason="NoQuorum"} or outrigger:fault_held{reason="NoQuorum"})
          unless on (cluster) outrigger:fault_held{reason="SplitBrain"}
          or group by (cluster) (
            ALERTS{alertname="OutriggerPacemakerNoQuorum", alertstate="firing"} and on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          )
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Pacemaker has no quorum.
          description: The cluster has no quorum or no coordinator, so it starts and recovers nothing.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNoQuorum.md

      # A site that falls silent has its own alert, but that does not end this one.
      - alert: OutriggerPacemakerStatusStale
        expr: |
          group by (cluster) (outrigger:fault_held{reason="StatusStale"})
          unless on (cluster) (outrigger:site_silent unless on (cluster) ALERTS{alertname="OutriggerPacemakerStatusStale", alertstate="firing"})
          unless on (cluster) outrigger:site_retired
        labels: {severity: critical}
        annotations:
          summary: Pacemaker's status cannot be read on any node.
          description: No exporter has read Pacemaker for 5 minutes. It may be stopped or frozen, and no other Pacemaker alert can fire.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerStatusStale.md

      - alert: OutriggerPacemakerNodeUnclean
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="NodeUnclean"}
            unless on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
            unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          )
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerPacemakerNodeUnclean", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason=~"NodeUnclean|FencingFailed"}
          )
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker node is lost and not yet fenced.
          description: Node {{ $labels.node }} is unclean. Pacemaker recovers none of its resources until it is fenced.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeUnclean.md

      - alert: OutriggerPacemakerNodeOffline
        expr: |
          max by (cluster, node) (outrigger:fault_flapping{reason="NodeOffline"} or outrigger:fault_held{reason="NodeOffline"})
          unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason="FencingFailed"})
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerPacemakerNodeOffline", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker node is offline.
          # Of the services, those that the node ran in the last hour have the value 1, and are the last to be left out.
          description: >-
            {{- $site := printf "cluster=%q" $labels.cluster }}{{ $it := printf "%s, node=%q" $site $labels.node }}
            {{- $fenced := printf "outrigger:pacemaker_last_fence_timestamp_seconds{%s, status='success'}" $it | query }}
            {{- $serving := printf "group by (resource, node, role) (outrigger_pacemaker_service_serving{%s, node!=%q} unless on (instance) outrigger:collector_ignored{%[1]s, collector='pacemaker'})" $site $labels.node -}}
            Node {{ $labels.node }} is offline.
            {{- if printf "outrigger:pacemaker_node_fenced{%s}" $it | query }} It was fenced at {{ $fenced | first | value | humanizeTimestamp }}.
            {{- else if $fenced }} Its last fencing, at {{ $fenced | first | value | humanizeTimestamp }}, may have been in an earlier outage.
            {{- else if printf "outrigger:fault_held{%s, reason='StoppedCleanly'}" $it | query }} It stopped cleanly, and was not fenced.
            {{- else }} Pacemaker shows no fencing of it.
            {{- end }}
            {{- with printf "outrigger:service_up{%s} == 0" $site | query | sortByLabel "resource" }}
            {{ if eq (len .) 1 }}This service is{{ else }}These {{ len . }} services are{{ end }} down:
            {{ range $i, $s := . }}{{ if lt $i 10 }}{{ if $i }}, {{ end }}{{ $s.Labels.resource }}{{ end }}{{ end }}{{ if gt (len .) 10 }} and others{{ end }}.
            {{- else }}{{ if printf "count(outrigger:service_up{%s})" $site | query }} No service is down.{{ end }}
            {{- end }}
            {{- range printf "topk(10, %s and on (resource) last_over_time(outrigger_pacemaker_service_serving{%s}[1h]) or 0 * %[1]s)" $serving $it | query | sortByLabel "node" | sortByLabel "resource" }}
            Service {{ .Labels.resource }}
            {{ if eq .Labels.role "promoted" }}is {{ if .Value }}now {{ end }}promoted on{{ else if and .Value (eq .Labels.role "started") }}has moved to{{ else }}runs on{{ end }} {{ .Labels.node }}.
            {{- end }}
            {{- range printf "count(%s) - 10 > 0" $serving | query }} This leaves out {{ .Value }} more.{{ end }}
            A two-node cluster cannot survive another failure until the node is back.
            {{- if gt $value 1.0 }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md

      - alert: OutriggerPacemakerNodeOutOfService
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="NodeOutOfService"}
            unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"})
            or outrigger:fault_held{reason="StoppedInStandby"}
          )
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerPacemakerNodeOutOfService", alertstate="firing"}
            and on (cluster, node) outrigger:fault_held{reason=~"NodeOutOfService|NodeOffline|NodeUnclean"}
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker node is out of service.
          description: >-
            Node {{ $labels.node }}
            {{ if printf "outrigger:fault_held{cluster=%q, node=%q, reason='StoppedInStandby'}" $labels.cluster $labels.node | query }}was put in standby, and stopped cleanly.
            {{- else }}is in standby or maintenance, or is stuck joining or leaving.{{ end }}
            It cannot take over from another node.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOutOfService.md

      - alert: OutriggerPacemakerInMaintenance
        expr: group by (cluster) (outrigger:fault_held{reason="InMaintenance"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Pacemaker is in maintenance mode.
          description: While maintenance mode is on, Pacemaker neither monitors nor recovers any resource.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerInMaintenance.md

      - alert: OutriggerPacemakerNodeCountMismatch
        expr: group by (cluster) (outrigger:fault_held{name="pacemaker", reason="NodeCountMismatch"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Pacemaker does not have two members.
          description: The two-node profile expects exactly two members. Quorum and etcd recovery depend on that number.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeCountMismatch.md

      # A fault of the whole resource stands for its faults on single nodes.
      - alert: OutriggerPacemakerResourceUnhealthy
        expr: |
          (
            max by (cluster, resource) (outrigger:fault_flapping{reason="ResourceUnhealthy", node=""} or outrigger:fault_held{reason="ResourceUnhealthy", node=""})
            or on (cluster, resource)
            max by (cluster, resource, node) (outrigger:fault_flapping{reason="ResourceUnhealthy"} or outrigger:fault_held{reason="ResourceUnhealthy"})
          )
          unless on (cluster, resource) (
            outrigger:fault_held{reason="FailureLimitReached"}
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          )
          unless on (cluster, node) outrigger:planned_outage
          unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          unless on (cluster, resource) outrigger:fault_held{reason=~"OutageLasts|ServiceExcused"}
          or group by (cluster, resource, node) (
            ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="critical"}
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
            or ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="critical"}
            and on (cluster, resource) outrigger:fault_held{reason="PartOfOutage"}
            or ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="critical", resource=~"(etcd|kubelet).*"}
            and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker resource is unhealthy.
          description: Resource {{ $labels.resource }} is stopped, failed, blocked or unmanaged{{ with $labels.node }} on {{ . }}{{ end }}.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md

      # The same for a resource whose outage has a page already, or that is stopped on purpose. A Job may hang on it.
      - alert: OutriggerPacemakerResourceUnhealthy
        expr: |
          (
            group by (cluster, resource) (outrigger:fault_held{reason="ResourceUnhealthy", node=""})
            or on (cluster, resource) group by (cluster, resource, node) (outrigger:fault_held{reason="ResourceUnhealthy"})
          )
          and on (cluster, resource) outrigger:fault_held{reason=~"PartOfOutage|ServiceExcused"}
          unless on (cluster, resource) (
            outrigger:fault_held{reason="FailureLimitReached"}
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
          )
          unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
          or group by (cluster, resource, node) (
            ALERTS{alertname="OutriggerPacemakerResourceUnhealthy", alertstate="firing", severity="warning"}
            and on (cluster, resource, node) outrigger:fault_held{reason=~"ResourceUnhealthy|PartOfOutage"}
          )
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker resource is unhealthy.
          description: Resource {{ $labels.resource }} is stopped, failed, blocked or unmanaged{{ with $labels.node }} on {{ . }}{{ end }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md

      - alert: OutriggerPacemakerFailureLimitReached
        expr: |
          group by (cluster, resource, node) (
            outrigger:fault_held{reason="FailureLimitReached"}
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
            unless on (cluster, resource) outrigger:fault_held{reason=~"PartOfOutage|ServiceExcused"}
          )
          or group by (cluster, resource, node) (
            ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="critical"}
            and on (cluster, resource, node) outrigger:fault_held{reason="ResourceUnhealthy"}
            or ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="critical"}
            and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
          )
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A Pacemaker resource has reached its failure limit.
          description: Resource {{ $labels.resource }} is down on {{ $labels.node }}, where it has reached its failure limit. Pacemaker will not start it there until its failures expire or are cleaned up.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md

      - alert: OutriggerPacemakerFailureLimitReached
        expr: |
          group by (cluster, resource, node) (
            outrigger:fault_held{reason="FailureLimitReached"}
            unless on (cluster, resource, node) (
              outrigger:fault_held{reason="ResourceUnhealthy"}
              unless on (cluster, resource) outrigger:fault_held{reason=~"PartOfOutage|ServiceExcused"}
            )
          )
          or group by (cluster, resource, node) (
            ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="warning"}
            and on (cluster, resource, node) outrigger:fault_held{reason="FailureLimitReached"}
            or ALERTS{alertname="OutriggerPacemakerFailureLimitReached", alertstate="firing", severity="warning"}
            and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
          )
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker resource has reached its failure limit.
          description: Resource {{ $labels.resource }} has reached its failure limit on {{ $labels.node }}, and cannot run there until its failures expire or are cleaned up.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md

      # changes() misses the first failure, which creates the series; the second term counts that one.
      # The wait shows whether the failures end in an outage, which has a page of its own.
      - alert: OutriggerPacemakerResourceFlapping
        expr: |
          max by (cluster, resource, node) (
            changes(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h])
            + (min_over_time(outrigger_pacemaker_resource_last_failure_timestamp_seconds[1h]) > bool time() - 60 * 60)
          ) >= 3
          unless on (cluster, resource, node) outrigger:fault_held{reason="FailureLimitReached"}
          unless on (cluster, resource) (outrigger:fault_held{reason="OutageLasts"} or last_over_time(outrigger:fault_flapping{reason="ResourceUnhealthy"}[1h]))
          or group by (cluster, resource, node) (
            ALERTS{alertname="OutriggerPacemakerResourceFlapping", alertstate="firing"}
            and on (cluster, resource, node) outrigger:fault_held{reason="FailureLimitReached"}
            or ALERTS{alertname="OutriggerPacemakerResourceFlapping", alertstate="firing"}
            and on (cluster, resource) (outrigger:fault_held{reason="PartOfOutage"} or outrigger:fault_flapping{reason="ResourceUnhealthy"})
          )
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A Pacemaker resource keeps failing.
          description: Resource {{ $labels.resource }} {{ if gt $value 1.0 }}has failed {{ $value }} times on {{ $labels.node }} in the last hour{{ else }}kept failing on {{ $labels.node }}, and has not recovered since{{ end }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceFlapping.md

      - alert: OutriggerPacemakerFencingUnavailable
        expr: |
          (
            max by (cluster) (outrigger:fault_flapping{reason="FencingUnavailable", node=""} or outrigger:fault_held{reason="FencingUnavailable", node=""})
            or on (cluster) (
              max by (cluster, node, cause, device) (outrigger:fault_flapping{reason="FencingUnavailable"} or outrigger:fault_held{reason="FencingUnavailable"})
              unless on (cluster) outrigger:fault_held{reason=~"NoQuorum|SplitBrain"}
            )
          )
          unless on (cluster, node) (
            outrigger:planned_outage
            or outrigger:fault_held{reason="FenceDeviceStranded"}
            or outrigger:fault_held{reason=~"NodeUnclean|FencingFailed"}
          )
          or group by (cluster, node, cause, device) (
            ALERTS{alertname="OutriggerPacemakerFencingUnavailable", alertstate="firing"}
            and on (cluster, node, cause, device) outrigger:fault_held{reason="FencingUnavailable"}
            or ALERTS{alertname="OutriggerPacemakerFencingUnavailable", alertstate="firing"}
            and on (cluster, node) outrigger:fault_held{reason=~"FenceDeviceStranded|NodeUnclean|FencingFailed"}
            or ALERTS{alertname="OutriggerPacemakerFencingUnavailable", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason=~"FencingUnavailable|NoQuorum|SplitBrain", node=""}
          )
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Pacemaker cannot fence a node.
          description: '{{ if $labels.cause }}{{ or $labels.device "SBD" }} is set up in a way that would not fence {{ $labels.node }} ({{ $labels.cause }}){{ else if $labels.node }}No working device can fence {{ $labels.node }}{{ else }}Fencing is switched off{{ end }}, so the cluster cannot recover safely from the loss of a node.{{ if gt $value 1.0 }} This has come and gone {{ $value }} times in 30 minutes.{{ end }}'
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md

      - alert: OutriggerPacemakerFencingRedundancyLost
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="FencingRedundancyLost", node!=""}
            or (outrigger:fault_held{reason="FencingRedundancyLost", node=""} unless on (cluster) outrigger:fault_held{reason="FencingUnavailable"})
          )
          unless on (cluster) outrigger:fault_held{reason=~"NodeUnclean|NoQuorum|SplitBrain"}
          unless on (cluster, node) (outrigger:planned_outage or outrigger:fault_held{reason="FenceDeviceStranded"})
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerPacemakerFencingRedundancyLost", alertstate="firing"}
            and on (cluster, node) outrigger:fault_held{reason=~"FencingRedundancyLost|FenceDeviceStranded|FencingUnavailable"}
            or ALERTS{alertname="OutriggerPacemakerFencingRedundancyLost", alertstate="firing"}
            and on (cluster) (outrigger:fault_held{reason=~"NodeUnclean|NoQuorum|SplitBrain"} or outrigger:fault_held{reason="FencingUnavailable", node=""})
          )
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A fence device is not working.
          description: A fence device{{ with $labels.node }} for {{ . }}{{ end }} is stopped, disabled or failed. Fencing now depends on the others.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingRedundancyLost.md

      - alert: OutriggerPacemakerFencingFailed
        expr: |
          group by (cluster, node) (
            outrigger:fault_held{reason="FencingFailed"}
            unless on (cluster, node) outrigger:planned_outage
          )
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerPacemakerFencingFailed", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
          )
        labels: {severity: critical}
        annotations:
          summary: Pacemaker failed to fence a node.
          description: Fencing {{ $labels.node }} failed. Its resources stay down until it is fenced or comes back.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailed.md

      - alert: OutriggerPacemakerFencingFailedRecently
        expr: |
          max by (cluster, node) (
            last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}[5m])
            or (
              last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="failed"}[3h])
              and on (cluster) outrigger:collector_blind{collector="pacemaker"}
            )
          ) > time() - 180 * 60
          unless on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerPacemakerFencingFailedRecently", alertstate="firing"} and on (cluster, node) outrigger:fault_held{reason="FencingFailed"}
          )
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: A fencing failed recently.
          description: An attempt to fence {{ $labels.node }} failed in the last 3 hours. The node has since been fenced or has come back, but the next attempt may fail too.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailedRecently.md

      - alert: OutriggerPacemakerNodeFenced
        expr: |
          max by (cluster, node) (
            last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[5m])
            or (
              last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[3h])
              and on (cluster) outrigger:collector_blind{collector="pacemaker"}
            )
          ) > time() - 180 * 60
          or max by (cluster, node) (
            last_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1d])
            and on (cluster, node) ALERTS{alertname="OutriggerPacemakerNodeFenced", alertstate="firing"}
            and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
          )
        labels: {severity: warning}
        annotations:
          summary: Pacemaker fenced a node.
          description: Node {{ $labels.node }} was fenced at {{ $value | humanizeTimestamp }}.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeFenced.md

      # A step back in time and its return come from an exporter with an older history. The last term counts the first fencing.
      - alert: OutriggerPacemakerNodeFencedRepeatedly
        expr: |
          max by (cluster, node) (
            changes(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1h])
            - 2 * resets(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1h])
            + (min_over_time(outrigger:pacemaker_last_fence_timestamp_seconds{status="success"}[1h]) > bool time() - 60 * 60)
          ) >= 3
          or group by (cluster, node) (
            ALERTS{alertname="OutriggerPacemakerNodeFencedRepeatedly", alertstate="firing"}
            and on (cluster, node) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean"}
          )
        keep_firing_for: 30m
        labels: {severity: critical}
        annotations:
          summary: Pacemaker keeps fencing a node.
          description: Node {{ $labels.node }} was fenced {{ if gt $value 1.0 }}{{ $value }}{{ else }}several{{ end }} times in an hour. Whatever gets it fenced returns each time that it rejoins.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeFencedRepeatedly.md

      # The survivor has the attribute standalone_node for as long as its peer is away.
      - alert: OutriggerPacemakerEtcdRecovering
        expr: |
          group by (cluster) (
            outrigger:fault_held{reason="EtcdRecovering"}
            unless on (cluster) outrigger:fault_held{reason=~"NodeOffline|NodeUnclean|NodeOutOfService|NoQuorum|SplitBrain"}
            unless on (cluster) outrigger:fault_held{reason="ResourceUnhealthy", resource=~"(etcd|kubelet).*"}
          )
          or group by (cluster) (
            ALERTS{alertname="OutriggerPacemakerEtcdRecovering", alertstate="firing"}
            and on (cluster) outrigger:fault_held{reason=~"EtcdRecovering|NodeOffline|NodeUnclean|NoQuorum|SplitBrain"}
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: etcd has not regained its second voter.
          description: Both nodes run etcd, but one has been a learner, a standalone member or a forced new cluster for 15 minutes. The cluster cannot lose a node yet.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerEtcdRecovering.md

      - alert: OutriggerPacemakerConfigurationUnreadable
        expr: group by (cluster) (outrigger:fault_held{reason="ConfigurationUnreadable"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Pacemaker's configuration cannot be read.
          description: An exporter reads the status but not the configuration, which holds fence targets and the etcd recovery attributes. FailoverReady and Upgradeable are Unknown unless another exporter reads it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationUnreadable.md

      # The wait lets a change of several steps be finished.
      - alert: OutriggerPacemakerConfigurationRisk
        expr: group by (cluster, check) (outrigger:fault_held{reason="ConfigurationRisk"})
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Pacemaker's configuration has a risk.
          description: The check {{ $labels.check }} has found a setting that works today, and will fail the cluster when it is needed. `outrigger check` names the object and the remedy.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationRisk.md
