# Pacemaker alerts that wait or last for a long time.
rule_files: [../*.yaml]
evaluation_interval: 5m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: a flapping resource, and recent fencings
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="flapping", instance="a", collector="pacemaker"}', values: 1x37}
      - {series: 'outrigger_pacemaker_problems{cluster="flapping", instance="a"}', values: 0x37}
      - {series: 'outrigger_pacemaker_resource_last_failure_timestamp_seconds{cluster="flapping", instance="a", resource="etcd", node="m1"}', values: _ 300 600 900x34}
      # The failure listed at the start is too old to count.
      - {series: 'outrigger_collector_success{cluster="twice", instance="a", collector="pacemaker"}', values: 1x37}
      - {series: 'outrigger_pacemaker_problems{cluster="twice", instance="a"}', values: 0x37}
      - {series: 'outrigger_pacemaker_resource_last_failure_timestamp_seconds{cluster="twice", instance="a", resource="etcd", node="m1"}', values: -9000x1 600 900x34}
      # The fencing succeeds at the second attempt.
      - {series: 'outrigger_collector_success{cluster="fenced", instance="a", collector="pacemaker"}', values: 1x37}
      - {series: 'outrigger_pacemaker_problems{cluster="fenced", instance="a"}', values: 0x37}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced", instance="a", target="m1", status="failed"}', values: _ 240x36}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced", instance="a", target="m1", status="success"}', values: _ 270x36}
    promql_expr_test:
      - {eval_time: 0m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing", alertname!="OutriggerEvidenceMissing"})', exp_samples: []}
      - eval_time: 10m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingFailedRecently", cluster="fenced", node="m1"}', value: 1}
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingFailedRecently", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerResourceFlapping", cluster="flapping", resource="etcd", node="m1"}', value: 1}
      - eval_time: 180m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingFailedRecently", cluster="fenced", node="m1"}', value: 1}
      - {eval_time: 185m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 0m, alertname: OutriggerPacemakerNodeFenced}
      - eval_time: 10m
        alertname: OutriggerPacemakerNodeFenced
        exp_alerts:
          - exp_labels: {cluster: fenced, node: m1, severity: warning}
            exp_annotations:
              summary: Pacemaker fenced a node.
              description: "Node m1 was fenced at 1970-01-01 00:04:30 +0000 UTC."
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeFenced.md
      - {eval_time: 185m, alertname: OutriggerPacemakerNodeFenced}
      - {eval_time: 0m, alertname: OutriggerPacemakerFencingFailedRecently}
      - eval_time: 10m
        alertname: OutriggerPacemakerFencingFailedRecently
        exp_alerts:
          - exp_labels: {cluster: fenced, node: m1, severity: warning}
            exp_annotations:
              summary: A fencing failed recently.
              description: An attempt to fence m1 failed in the last 3 hours. The node has since been fenced or has come back, but the next attempt may fail too.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailedRecently.md
      - {eval_time: 185m, alertname: OutriggerPacemakerFencingFailedRecently}
      - {eval_time: 10m, alertname: OutriggerPacemakerResourceFlapping}
      - eval_time: 20m
        alertname: OutriggerPacemakerResourceFlapping
        exp_alerts:
          - exp_labels: {cluster: flapping, resource: etcd, node: m1, severity: warning}
            exp_annotations:
              summary: A Pacemaker resource keeps failing.
              description: Resource etcd has failed 3 times on m1 in the last hour.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerResourceFlapping.md
      - {eval_time: 180m, alertname: OutriggerPacemakerResourceFlapping}

  - name: lingering trouble from 5m to 25m
    interval: 5m
    input_series:
      - {series: 'outrigger_collector_success{cluster="learner", instance="a", collector="pacemaker"}', values: 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="learner", instance="a"}', values: 0x5}
      - {series: 'outrigger_pacemaker_etcd_mark{cluster="learner", instance="a", node="m0", mark="standalone"}', values: _ 1x3 stale}
      - {series: 'outrigger_pacemaker_etcd_mark{cluster="learner", instance="a", node="m1", mark="learner"}', values: _ 1x3 stale}
      - {series: 'outrigger_collector_success{cluster="config", instance="a", collector="pacemaker"}', values: 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="config", instance="a"}', values: 0x5}
      - {series: 'outrigger_pacemaker_config_success{cluster="config", instance="a"}', values: 1 0x3 1}
      - {series: 'outrigger_collector_success{cluster="spare", instance="a", collector="pacemaker"}', values: 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="spare", instance="a"}', values: 0x5}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="spare", instance="a", node="m1", problem="device_down"}', values: _ 1x3 stale}
      - {series: 'outrigger_collector_success{cluster="untargeted", instance="a", collector="pacemaker"}', values: 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="untargeted", instance="a"}', values: 0x5}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="untargeted", instance="a", problem="device_down"}', values: _ 1x3 stale}
    promql_expr_test:
      - {eval_time: 10m, expr: *firing, exp_samples: []}
      - eval_time: 15m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFencingRedundancyLost", cluster="spare", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingRedundancyLost", cluster="untargeted"}', value: 1}
      - eval_time: 20m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFencingRedundancyLost", cluster="spare", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingRedundancyLost", cluster="untargeted"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerEtcdRecovering", cluster="learner"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerConfigurationUnreadable", cluster="config"}', value: 1}
      - {eval_time: 25m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 10m, alertname: OutriggerPacemakerFencingRedundancyLost}
      - eval_time: 15m
        alertname: OutriggerPacemakerFencingRedundancyLost
        exp_alerts:
          - exp_labels: {cluster: spare, node: m1, severity: warning}
            exp_annotations:
              summary: A fence device is not working.
              description: A fence device for m1 is stopped, disabled or failed. Fencing now depends on the others.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingRedundancyLost.md
          - exp_labels: {cluster: untargeted, severity: warning}
            exp_annotations:
              summary: A fence device is not working.
              description: A fence device is stopped, disabled or failed. Fencing now depends on the others.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingRedundancyLost.md
      - {eval_time: 25m, alertname: OutriggerPacemakerFencingRedundancyLost}
      - {eval_time: 15m, alertname: OutriggerPacemakerEtcdRecovering}
      - eval_time: 20m
        alertname: OutriggerPacemakerEtcdRecovering
        exp_alerts:
          - exp_labels: {cluster: learner, severity: warning}
            exp_annotations:
              summary: etcd has not regained its second voter.
              description: Both nodes run etcd, but one has been a learner, a standalone member or a forced new cluster for 15 minutes. The cluster cannot lose a node yet.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerEtcdRecovering.md
      - {eval_time: 25m, alertname: OutriggerPacemakerEtcdRecovering}
      - {eval_time: 15m, alertname: OutriggerPacemakerConfigurationUnreadable}
      - eval_time: 20m
        alertname: OutriggerPacemakerConfigurationUnreadable
        exp_alerts:
          - exp_labels: {cluster: config, severity: warning}
            exp_annotations:
              summary: Pacemaker's configuration cannot be read.
              description: An exporter reads the status but not the configuration, which holds fence targets and the etcd recovery attributes. FailoverReady and Upgradeable are Unknown unless another exporter reads it.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerConfigurationUnreadable.md
      - {eval_time: 25m, alertname: OutriggerPacemakerConfigurationUnreadable}
