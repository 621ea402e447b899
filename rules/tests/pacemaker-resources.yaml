rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-pacemaker.rules, outrigger-control-plane.rules, outrigger-machine-config.rules, outrigger-ingress.rules,
  outrigger-collectors.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules,
  outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-control-plane.alerts, outrigger-machine-config.alerts, outrigger-ingress.alerts,
  outrigger-collectors.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts, outrigger-single-node-reboot.alerts]
tests:
  - name: resource faults from 2m to 9m
    interval: 1m
    input_series:
      # Disabled, orphaned, in maintenance or a fence device: none is a resource fault.
      - {series: 'outrigger_collector_success{cluster="healthy", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_instances{cluster="healthy", instance="a", resource="off", state="running"}', values: 0x9}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="healthy", instance="a", resource="off", flag="disabled"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_instances{cluster="healthy", instance="a", resource="old", state="running"}', values: 0x9}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="healthy", instance="a", resource="old", flag="orphaned"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="healthy", instance="a", resource="db", flag="unmanaged"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="healthy", instance="a", resource="db", flag="maintenance"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_info{cluster="healthy", instance="a", resource="bmc", kind="fence_device"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_instances{cluster="healthy", instance="a", resource="bmc", state="running"}', values: 0x9}
      # A threshold of 0 is no limit.
      - {series: 'outrigger_pacemaker_resource_fail_count{cluster="healthy", instance="a", resource="web", node="m0"}', values: 5x9}
      - {series: 'outrigger_pacemaker_resource_migration_threshold{cluster="healthy", instance="a", resource="web", node="m0"}', values: 0x9}
      - {series: 'outrigger_collector_success{cluster="generic", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_failed{cluster="generic", instance="a", resource="failed", node="m0"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_instances{cluster="generic", instance="a", resource="stopped", state="running"}', values: 1x1 0x6 1}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="generic", instance="a", resource="blocked", flag="blocked"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="generic", instance="a", resource="twice", flag="multi_active"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="generic", instance="a", resource="leaderless", flag="none_promoted"}', values: _x2 2x6 stale}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="generic", instance="a", resource="unmanaged", flag="unmanaged"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="required", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_required_resource_configured{cluster="required", instance="a", resource="etcd"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="required", instance="a", resource="etcd", flag="disabled"}', values: _x2 2x6 stale}
      - {series: 'outrigger_pacemaker_resource_running{cluster="required", instance="a", resource="etcd", node="m0"}', values: 1x1 0x6 1}
      - {series: 'outrigger_pacemaker_resource_running{cluster="required", instance="a", resource="etcd", node="m1"}', values: 1x1 0x6 1}
      - {series: 'outrigger_pacemaker_required_resource_configured{cluster="required", instance="a", resource="kubelet"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_flagged_instances{cluster="required", instance="a", resource="kubelet", flag="maintenance"}', values: _x2 2x6 stale}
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
      - {series: 'outrigger_pacemaker_resource_instances{cluster="down", instance="a", resource="etcd", state="stopped"}', values: 0x1 1x6 0}
      - {series: 'outrigger_pacemaker_resource_fail_count{cluster="down", instance="a", resource="etcd", node="m1"}', values: _x2 Inf+0x6 stale}
      - {series: 'outrigger_pacemaker_resource_migration_threshold{cluster="down", instance="a", resource="etcd", node="m1"}', values: Inf+0x9}
      - {series: 'outrigger_collector_success{cluster="moved", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_resource_instances{cluster="moved", instance="a", resource="web", state="stopped"}', values: 0x9}
      - {series: 'outrigger_pacemaker_resource_fail_count{cluster="moved", instance="a", resource="web", node="m1"}', values: 2x1 3x6 stale}
      - {series: 'outrigger_pacemaker_resource_migration_threshold{cluster="moved", instance="a", resource="web", node="m1"}', values: 3x9}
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
              description: Resource etcd is down, and Pacemaker will not start it on m1 until its failures are cleaned up.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
          - exp_labels: {cluster: moved, resource: web, node: m1, severity: warning}
            exp_annotations:
              summary: A Pacemaker resource has reached its failure limit.
              description: Resource web cannot move back to m1 until its failures are cleaned up.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFailureLimitReached.md
      - {eval_time: 9m, alertname: OutriggerPacemakerFailureLimitReached}
