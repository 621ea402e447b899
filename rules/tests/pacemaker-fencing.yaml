rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: no way to fence from 2m to 9m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="device", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="device", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="device", instance="a", node="m1", problem="no_device"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="disabled", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="disabled", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="disabled", instance="a", problem="switched_off"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="disabled", instance="a", node="m1", problem="no_device"}', values: _x2 1x6 stale}
      - {series: 'outrigger_collector_success{cluster="untargeted", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="untargeted", instance="a"}', values: 0x9}
      # m0's device may run only on m1, which is away.
      - {series: 'outrigger_collector_success{cluster="banned", instance="a", collector="pacemaker"}', values: 1x9}
      - {series: 'outrigger_pacemaker_problems{cluster="banned", instance="a"}', values: 0x9}
      - {series: 'outrigger_pacemaker_node_status{cluster="banned", instance="a", node="m1", status="online"}', values: 1x1 0x6 1}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="banned", instance="a", node="m0", problem="no_device"}', values: _x2 1x6 stale}
      - {series: 'outrigger_pacemaker_fencing_problem{cluster="banned", instance="a", node="m0", problem="stranded"}', values: _x2 1x6 stale}
    promql_expr_test:
      - {eval_time: 6m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 2m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="device", reason="FencingUnavailable"}', value: 1}
          - {labels: '{cluster="disabled", reason="FencingUnavailable"}', value: 1}
          - {labels: '{cluster="untargeted", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="banned", reason="NodeOffline"}', value: 1}
          - {labels: '{cluster="banned", reason="FencingUnavailable"}', value: 1}
      - eval_time: 7m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFencingUnavailable", cluster="device", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingUnavailable", cluster="disabled"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerNodeOffline", cluster="banned", node="m1"}', value: 1}
      - {eval_time: 9m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 6m, alertname: OutriggerPacemakerFencingUnavailable}
      - eval_time: 7m
        alertname: OutriggerPacemakerFencingUnavailable
        exp_alerts:
          - exp_labels: {cluster: device, node: m1, severity: critical}
            exp_annotations:
              summary: Pacemaker cannot fence a node.
              description: No working device can fence m1, so the cluster cannot recover safely from the loss of a node.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md
          - exp_labels: {cluster: disabled, severity: critical}
            exp_annotations:
              summary: Pacemaker cannot fence a node.
              description: Fencing is switched off, so the cluster cannot recover safely from the loss of a node.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingUnavailable.md
      - {eval_time: 9m, alertname: OutriggerPacemakerFencingUnavailable}
      - {eval_time: 6m, alertname: OutriggerPacemakerNodeOffline}
      - eval_time: 7m
        alertname: OutriggerPacemakerNodeOffline
        exp_alerts:
          - exp_labels: {cluster: banned, node: m1, severity: critical}
            exp_annotations:
              summary: A Pacemaker node is offline.
              description: Node m1 is offline. Pacemaker shows no fencing of it. A two-node cluster cannot survive another failure until the node is back.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerNodeOffline.md
      - {eval_time: 9m, alertname: OutriggerPacemakerNodeOffline}

  - name: a failed fencing holds until the node is fenced or is back
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="fenced", instance="a", collector="pacemaker"}', values: 1x8}
      - {series: 'outrigger_pacemaker_problems{cluster="fenced", instance="a"}', values: 0x8}
      - {series: 'outrigger_pacemaker_node_status{cluster="fenced", instance="a", node="m1", status="online"}', values: 1 0x7}
      - {series: 'outrigger_pacemaker_node_status{cluster="fenced", instance="a", node="m1", status="unclean"}', values: 0 1x2 0x4}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced", instance="a", target="m1", status="failed"}', values: _x2 110x6}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="fenced", instance="a", target="m1", status="success"}', values: _x4 230x4}
      # Back at 4m, stopped cleanly at 6m with the old failure still listed, and a new failure at 8m.
      - {series: 'outrigger_collector_success{cluster="returned", instance="a", collector="pacemaker"}', values: 1x8}
      - {series: 'outrigger_pacemaker_problems{cluster="returned", instance="a"}', values: 0x8}
      - {series: 'outrigger_pacemaker_node_status{cluster="returned", instance="a", node="m1", status="online"}', values: 1 0x2 1x1 0x2}
      - {series: 'outrigger_pacemaker_node_status{cluster="returned", instance="a", node="m1", status="unclean"}', values: 0 1x2 0x3 1}
      - {series: 'outrigger_pacemaker_last_fence_timestamp_seconds{cluster="returned", instance="a", target="m1", status="failed"}', values: _x2 110x5 470}
    promql_expr_test:
      - {eval_time: 1m, expr: *firing, exp_samples: []}
      - eval_time: 3m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerFencingFailed", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingFailed", cluster="returned", node="m1"}', value: 1}
      - eval_time: 5m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPacemakerNodeFenced", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingFailedRecently", cluster="fenced", node="m1"}', value: 1}
          - {labels: '{alertname="OutriggerPacemakerFencingFailedRecently", cluster="returned", node="m1"}', value: 1}
      - eval_time: 7m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="fenced", reason="NodeOffline"}', value: 1}
          - {labels: '{cluster="returned", reason="NodeOffline"}', value: 1}
      - eval_time: 8m
        expr: max by (cluster, reason) (outrigger:condition{name="pacemaker", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="fenced", reason="NodeOffline"}', value: 1}
          - {labels: '{cluster="returned", reason="NodeUnclean"}', value: 1}
          - {labels: '{cluster="returned", reason="FencingFailed"}', value: 1}
    alert_rule_test:
      - {eval_time: 1m, alertname: OutriggerPacemakerFencingFailed}
      - eval_time: 3m
        alertname: OutriggerPacemakerFencingFailed
        exp_alerts:
          - exp_labels: {cluster: fenced, node: m1, severity: critical}
            exp_annotations:
              summary: Pacemaker failed to fence a node.
              description: Fencing m1 failed. Its resources stay down until it is fenced or comes back.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailed.md
          - exp_labels: {cluster: returned, node: m1, severity: critical}
            exp_annotations:
              summary: Pacemaker failed to fence a node.
              description: Fencing m1 failed. Its resources stay down until it is fenced or comes back.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPacemakerFencingFailed.md
      - {eval_time: 5m, alertname: OutriggerPacemakerFencingFailed}
