# Which exporters' views count, and what follows when there is none.
rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: two coordinators
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="split", instance="m0", collector="pacemaker"}', values: 1x8}
      - {series: 'outrigger_pacemaker_problems{cluster="split", instance="m0"}', values: 0x8}
      - {series: 'outrigger_pacemaker_coordinator{cluster="split", instance="m0", node="m0"}', values: 1x8}
      - {series: 'outrigger_pacemaker_node_status{cluster="split", instance="m0", node="m1", status="unclean"}', values: 0x1 1x3 0x2}
      - {series: 'outrigger_collector_success{cluster="split", instance="m1", collector="pacemaker"}', values: 1x8}
      - {series: 'outrigger_pacemaker_problems{cluster="split", instance="m1"}', values: 0x8}
      - {series: 'outrigger_pacemaker_coordinator{cluster="split", instance="m1", node="m0"}', values: 1x1 stale _x3 1x2}
      - {series: 'outrigger_pacemaker_coordinator{cluster="split", instance="m1", node="m1"}', values: _x2 1x3 stale}
      - {series: 'outrigger_pacemaker_node_status{cluster="split", instance="m1", node="m0", status="unclean"}', values: 0x1 1x3 0x2}
      # The coordinator dies and leaves no staleness marker: its last samples say that it leads and all is well.
      - {series: 'outrigger_collector_success{cluster="dead", instance="m0", collector="pacemaker"}', values: 1x1}
      - {series: 'outrigger_pacemaker_problems{cluster="dead", instance="m0"}', values: 0x1}
      - {series: 'outrigger_pacemaker_coordinator{cluster="dead", instance="m0", node="m0"}', values: 1x1}
      - {series: 'outrigger_pacemaker_node_status{cluster="dead", instance="m0", node="m0", status="online"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="dead", instance="m1", collector="pacemaker"}', values: 1x8}
      - {series: 'outrigger_pacemaker_problems{cluster="dead", instance="m1"}', values: 0x8}
      - {series: 'outrigger_pacemaker_coordinator{cluster="dead", instance="m1", node="m0"}', values: 1x1 stale}
      - {series: 'outrigger_pacemaker_coordinator{cluster="dead", instance="m1", node="m1"}', values: _x2 1x6}
      - {series: 'outrigger_pacemaker_node_status{cluster="dead", instance="m1", node="m0", status="online"}', values: 1x1 0x6}
    promql_expr_test:
      - {eval_time: 2m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 2m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="split", reason="NodeUnclean"}', value: 1}
          - {labels: '{cluster="dead", reason="NodeOffline"}', value: 1}
      - eval_time: 3m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerSplitBrain", cluster="split"}', value: 1}
      - eval_time: 5m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerSplitBrain", cluster="split"}', value: 1}
      - {eval_time: 6m, expr: *firing, exp_samples: []}
      - eval_time: 8m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="dead", node="m0"}', value: 1}
    alert_rule_test:
      - {eval_time: 2m, alertname: OutriggerPacemakerSplitBrain}
      - eval_time: 3m
        alertname: OutriggerPacemakerSplitBrain
        exp_alerts:
          - exp_labels: {cluster: split, severity: critical}
            exp_annotations:
              summary: Pacemaker has more than one coordinator.
              description: The nodes have lost sight of each other and each part is running the cluster. Both may be writing to the same data.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerSplitBrain.md
      - {eval_time: 6m, alertname: OutriggerPacemakerSplitBrain}

  - name: whose view counts
    interval: 1m
    input_series:
      # A node that boots has no quorum and calls the survivor unclean.
      - {series: 'outrigger_collector_success{cluster="booting", instance="m0", collector="pacemaker"}', values: 1x2}
      - {series: 'outrigger_pacemaker_problems{cluster="booting", instance="m0"}', values: 0x2}
      - {series: 'outrigger_pacemaker_quorate{cluster="booting", instance="m0"}', values: 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="booting", instance="m0", node="m1", status="online"}', values: 0x2}
      - {series: 'outrigger_collector_success{cluster="booting", instance="m1", collector="pacemaker"}', values: 1x2}
      - {series: 'outrigger_pacemaker_problems{cluster="booting", instance="m1"}', values: 0x2}
      - {series: 'outrigger_pacemaker_quorate{cluster="booting", instance="m1"}', values: 0x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="booting", instance="m1", node="m0", status="unclean"}', values: 1x2}
      # A quorate view that explains nothing does not outvote a lost quorum.
      - {series: 'outrigger_collector_success{cluster="unexplained", instance="m0", collector="pacemaker"}', values: 1x2}
      - {series: 'outrigger_pacemaker_problems{cluster="unexplained", instance="m0"}', values: 0x2}
      - {series: 'outrigger_pacemaker_quorate{cluster="unexplained", instance="m0"}', values: 1x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="unexplained", instance="m0", node="m1", status="online"}', values: 1x2}
      - {series: 'outrigger_collector_success{cluster="unexplained", instance="m1", collector="pacemaker"}', values: 1x2}
      - {series: 'outrigger_pacemaker_problems{cluster="unexplained", instance="m1"}', values: 0x2}
      - {series: 'outrigger_pacemaker_quorate{cluster="unexplained", instance="m1"}', values: 0x2}
      # A fault in a dead exporter's last sample counts for two minutes.
      - {series: 'outrigger_collector_success{cluster="outdated", instance="m0", collector="pacemaker"}', values: 1}
      - {series: 'outrigger_pacemaker_problems{cluster="outdated", instance="m0"}', values: 0}
      - {series: 'outrigger_pacemaker_node_out_of_service{cluster="outdated", instance="m0", node="m1", status="standby"}', values: 1}
      - {series: 'outrigger_collector_success{cluster="outdated", instance="m1", collector="pacemaker"}', values: 1x2}
      - {series: 'outrigger_pacemaker_problems{cluster="outdated", instance="m1"}', values: 0x2}
    promql_expr_test:
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="booting", reason="NodeOffline"}', value: 1}
          - {labels: '{cluster="unexplained", reason="NoQuorum"}', value: 1}
          - {labels: '{cluster="outdated", reason="NodeOutOfService"}', value: 1}
      - eval_time: 2m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="booting", reason="NodeOffline"}', value: 1}
          - {labels: '{cluster="unexplained", reason="NoQuorum"}', value: 1}
          - {labels: '{cluster="outdated", reason="AsExpected"}', value: 0}

  - name: a failure is Unknown, then StatusStale
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="healthy", instance="a", collector="pacemaker"}', values: 1x13}
      - {series: 'outrigger_pacemaker_problems{cluster="healthy", instance="a"}', values: 0x13}
      - {series: 'outrigger_collector_success{cluster="stopped", instance="a", collector="pacemaker"}', values: 1x1 0x10 1}
      - {series: 'outrigger_pacemaker_problems{cluster="stopped", instance="a"}', values: 0x1 stale _x10 0}
      # One missed reading does not restart an alert's wait, or end the alert.
      - {series: 'outrigger_collector_success{cluster="gaps", instance="a", collector="pacemaker"}', values: 1x2 0 1x2 0 1x5}
      - {series: 'outrigger_pacemaker_problems{cluster="gaps", instance="a"}', values: 0x2 stale 0x2 stale 0x5}
      - {series: 'outrigger_pacemaker_resource_problem{cluster="gaps", instance="a", resource="web", node="m0", problem="failed"}', values: 1x2 stale 1x2 stale 1x4 stale}
      - {series: 'outrigger_pacemaker_resource_barred{cluster="gaps", instance="a", resource="web", node="m0"}', values: 1x2 stale 1x2 stale 1x4 stale}
    promql_expr_test:
      - eval_time: 3m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="healthy", reason="AsExpected"}', value: 0}
      - eval_time: 3m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="healthy", reason="AsExpected"}', value: 1}
      - eval_time: 5m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFailureLimitReached", cluster="gaps", resource="web", node="m0"}', value: 1}
      - eval_time: 7m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFailureLimitReached", cluster="gaps", resource="web", node="m0"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerStatusStale", cluster="stopped"}', value: 1}
      - eval_time: 7m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="healthy", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="stopped", reason="StatusStale"}', value: 1}
      - eval_time: 7m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="healthy", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="stopped", reason="PacemakerDegraded"}', value: 0}
      - eval_time: 12m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFailureLimitReached", cluster="gaps", resource="web", node="m0"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerStatusStale", cluster="stopped"}', value: 1}
      - {eval_time: 13m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 5m, alertname: OutriggerPacemakerStatusStale}
      - eval_time: 7m
        alertname: OutriggerPacemakerStatusStale
        exp_alerts:
          - exp_labels: {cluster: stopped, severity: critical}
            exp_annotations:
              summary: Pacemaker's status cannot be read on any node.
              description: No exporter has read Pacemaker for 5 minutes. It may be stopped or frozen, and no other Pacemaker alert can fire.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerStatusStale.md
      - {eval_time: 13m, alertname: OutriggerPacemakerStatusStale}

  - name: with no cluster label, exporters that vanish end in StatusStale
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{instance="a", collector="pacemaker"}', values: 1x1 stale}
      - {series: 'outrigger_pacemaker_problems{instance="a"}', values: 0x1 stale}
    promql_expr_test:
      - {eval_time: 5m, expr: *firing, exp_samples: []}
      - eval_time: 14m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerStatusStale"}', value: 1}

  - name: Prometheus restarts empty at 10m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="fenced", instance="a", collector="pacemaker"}', values: _x10 1}
      - {series: 'outrigger_pacemaker_problems{cluster="fenced", instance="a"}', values: _x10 0}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced", instance="a", target="m1", status="success"}', values: _x10 120}
      - {series: 'outrigger_collector_success{cluster="long-stopped", instance="a", collector="pacemaker"}', values: _x10 0}
      - {series: 'outrigger_collector_last_success_timestamp_seconds{cluster="long-stopped", instance="a", collector="pacemaker"}', values: _x10 60}
      - {series: 'outrigger_collector_success{cluster="just-stopped", instance="a", collector="pacemaker"}', values: _x10 0}
      - {series: 'outrigger_collector_last_success_timestamp_seconds{cluster="just-stopped", instance="a", collector="pacemaker"}', values: _x10 540}
    promql_expr_test:
      - eval_time: 10m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerStatusStale", cluster="long-stopped"}', value: 1}
