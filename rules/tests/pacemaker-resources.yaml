rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: resource faults from 2m to 9m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="healthy", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="healthy", instance="a"}', values: 0x9}
      - {series: 'outrigger_collector_success{cluster="generic", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="generic", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="generic", instance="a", resource="failed", node="m0", problem="failed"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="generic", instance="a", resource="stopped", problem="not_running"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="generic", instance="a", resource="blocked", problem="blocked"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="generic", instance="a", resource="twice", problem="multi_active"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="generic", instance="a", resource="leaderless", problem="none_promoted"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="generic", instance="a", resource="unmanaged", problem="unmanaged"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="required", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="required", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_required_resource_configured{cluster="required", instance="a", resource="etcd"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="required", instance="a", resource="etcd", problem="disabled"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="required", instance="a", resource="etcd", node="m0", problem="missing"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="required", instance="a", resource="etcd", node="m1", problem="missing"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_required_resource_configured{cluster="required", instance="a", resource="kubelet"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="required", instance="a", resource="kubelet", problem="unmanaged"}', values: _x2 1x6 stale}
    promql_expr_test:
      - {eval_time: 6m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 2m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="healthy", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="generic", reason="ResourceUnhealthy"}', value: 1}
          - {labels: '{cluster="required", reason="ResourceUnhealthy"}', value: 1}
      - eval_time: 7m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="generic", resource="failed", node="m0"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="generic", resource="stopped"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="generic", resource="blocked"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="generic", resource="twice"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="generic", resource="leaderless"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="generic", resource="unmanaged"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="required", resource="etcd"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceUnhealthy", cluster="required", resource="kubelet"}', value: 1}
      - {eval_time: 9m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 6m, alertname: OutriggerPacemakerResourceUnhealthy}
      - eval_time: 7m
        alertname: OutriggerPacemakerResourceUnhealthy
        exp_alerts:
          - exp_labels: {cluster: generic, resource: failed, node: m0, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource failed is stopped, failed, blocked or unmanaged on m0.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
          - exp_labels: {cluster: generic, resource: stopped, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource stopped is stopped, failed, blocked or unmanaged.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
          - exp_labels: {cluster: generic, resource: blocked, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource blocked is stopped, failed, blocked or unmanaged.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
          - exp_labels: {cluster: generic, resource: twice, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource twice is stopped, failed, blocked or unmanaged.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
          - exp_labels: {cluster: generic, resource: leaderless, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource leaderless is stopped, failed, blocked or unmanaged.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
          - exp_labels: {cluster: generic, resource: unmanaged, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource unmanaged is stopped, failed, blocked or unmanaged.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
          - exp_labels: {cluster: required, resource: etcd, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource etcd is stopped, failed, blocked or unmanaged.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
          - exp_labels: {cluster: required, resource: kubelet, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource is unhealthy.
              description: Resource kubelet is stopped, failed, blocked or unmanaged.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceUnhealthy.md
      - {eval_time: 9m, alertname: OutriggerPacemakerResourceUnhealthy}

  - name: failure limits from 2m to 9m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="down", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="down", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="down", instance="a", resource="etcd", node="m1", problem="stopped_at_limit"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_barred{cluster="down", instance="a", resource="etcd", node="m1"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="moved", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="moved", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_resource_barred{cluster="moved", instance="a", resource="web", node="m1"}', values: _x2 1x6 stale}
    promql_expr_test:
      - {eval_time: 3m, expr: *firing, exp_samples: []}
      - eval_time: 2m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="down", reason="ResourceUnhealthy"}', value: 1}
          - {labels: '{cluster="moved", reason="AsExpected"}', value: 0}
      - eval_time: 7m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFailureLimitReached", cluster="down", resource="etcd", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFailureLimitReached", cluster="moved", resource="web", node="m1"}', value: 1}
      - {eval_time: 9m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 3m, alertname: OutriggerPacemakerFailureLimitReached}
      - eval_time: 7m
        alertname: OutriggerPacemakerFailureLimitReached
        exp_alerts:
          - exp_labels: {cluster: down, resource: etcd, node: m1, severity: critical}
            exp_annotations:
              summary: A Pacemaker resource has reached its failure limit.
              description: Resource etcd is down on m1, where it has reached its failure limit. Pacemaker will not start it there until its failures expire or are cleaned up.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
          - exp_labels: {cluster: moved, resource: web, node: m1, severity: warning}
            exp_annotations:
              summary: A Pacemaker resource has reached its failure limit.
              description: Resource web has reached its failure limit on m1, and cannot run there until its failures expire or are cleaned up.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
      - {eval_time: 9m, alertname: OutriggerPacemakerFailureLimitReached}
