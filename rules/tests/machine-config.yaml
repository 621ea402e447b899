rule_files: [../*.yaml]
evaluation_interval: 1m
group_eval_order: [
  outrigger-conditions.rules, outrigger-fleet-history.rules, outrigger-fleet.rules, outrigger-planned-outage.rules, outrigger-flapping.rules,
  outrigger-collectors.alerts, outrigger-two-node-setup.alerts, outrigger-pacemaker.alerts, outrigger-failover.alerts, outrigger-control-plane.alerts,
  outrigger-machine-config.alerts, outrigger-ingress.alerts, outrigger-workloads.alerts, outrigger-upgrade.alerts, outrigger-fleet.alerts, outrigger-remediator.alerts,
  outrigger-single-node-reboot.alerts, outrigger-services.alerts]
tests:
  - name: conditions
    interval: 1m
    input_series:
      # OpenShift says Updating for a joining node and a cordoned one.
      - {series: 'outrigger_collector_success{cluster="scaling", instance="a", collector="pools"}', values: 1x1}
      - {series: 'outrigger_pools{cluster="scaling", instance="a"}', values: 1x1}
      - {series: 'outrigger_pool_condition{cluster="scaling", instance="a", pool="worker", condition="Updating", status="true"}', values: 1x1}
      - {series: 'outrigger_pool_condition{cluster="scaling", instance="a", pool="worker", condition="Degraded", status="false"}', values: 1x1}
      - {series: 'outrigger_pool_activity{cluster="scaling", instance="a", pool="worker", activity="node_joining"}', values: 1x1}
      - {series: 'outrigger_pool_activity{cluster="scaling", instance="a", pool="worker", activity="node_cordoned"}', values: 1x1}
      - {series: 'outrigger_pool_activity{cluster="scaling", instance="a", pool="worker", activity="rollout"}', values: 0x1}
      - {series: 'outrigger_collector_success{cluster="rollout", instance="a", collector="pools"}', values: 1x1}
      - {series: 'outrigger_pools{cluster="rollout", instance="a"}', values: 1x1}
      - {series: 'outrigger_pool_activity{cluster="rollout", instance="a", pool="worker", activity="rollout"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="degraded", instance="a", collector="pools"}', values: 1x1}
      - {series: 'outrigger_pools{cluster="degraded", instance="a"}', values: 1x1}
      - {series: 'outrigger_pool_condition{cluster="degraded", instance="a", pool="worker", condition="Degraded", status="true"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="interrupted", instance="a", collector="pools"}', values: 1x1}
      - {series: 'outrigger_pools{cluster="interrupted", instance="a"}', values: 1x1}
      - {series: 'outrigger_pool_condition{cluster="interrupted", instance="a", pool="worker", condition="BuildInterrupted", status="true"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="unknown", instance="a", collector="pools"}', values: 1x1}
      - {series: 'outrigger_pools{cluster="unknown", instance="a"}', values: 1x1}
      - {series: 'outrigger_pool_condition{cluster="unknown", instance="a", pool="worker", condition="Degraded", status="unknown"}', values: 1x1}
      - {series: 'outrigger_collector_success{cluster="down", instance="a", collector="pools"}', values: 1 0}
    promql_expr_test:
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="machine-config", condition="Degraded"})
        exp_samples:
          - {labels: '{cluster="scaling", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="rollout", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="degraded", reason="DegradedPool"}', value: 1}
          - {labels: '{cluster="interrupted", reason="AsExpected"}', value: 0}
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="machine-config", condition="Upgradeable"})
        exp_samples:
          - {labels: '{cluster="scaling", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="rollout", reason="AsExpected"}', value: 1}
          - {labels: '{cluster="degraded", reason="DegradedPool"}', value: 0}
          - {labels: '{cluster="interrupted", reason="InterruptedBuild"}', value: 0}
      - eval_time: 1m
        expr: max by (cluster, reason) (outrigger:condition{name="machine-config", condition="Progressing"})
        exp_samples:
          - {labels: '{cluster="scaling", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="rollout", reason="Rollout"}', value: 1}
          - {labels: '{cluster="degraded", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="interrupted", reason="AsExpected"}', value: 0}
          - {labels: '{cluster="unknown", reason="AsExpected"}', value: 0}

  - name: a pending reboot fires at once
    interval: 1m
    input_series:
      - {series: 'outrigger_single_node_updating{cluster="updating", instance="a", node="sno"}', values: 0 1 0}
      - {series: 'outrigger_single_node_updating{cluster="settled", instance="a", node="sno"}', values: 0x2}
    promql_expr_test:
      - {eval_time: 0m, expr: &firing 'group without (alertstate, severity) (ALERTS{alertstate="firing"})', exp_samples: []}
      - eval_time: 1m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerSingleNodeRebootPending", cluster="updating", node="sno"}', value: 1}
      - {eval_time: 2m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 0m, alertname: OutriggerSingleNodeRebootPending}
      - eval_time: 1m
        alertname: OutriggerSingleNodeRebootPending
        exp_alerts:
          - exp_labels: {cluster: updating, node: sno, severity: info}
            exp_annotations:
              summary: The only node is updating and may reboot.
              description: Node sno is mid-update. The remediator's cordon action takes this alert.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSingleNodeRebootPending.md
      - {eval_time: 2m, alertname: OutriggerSingleNodeRebootPending}

  - name: rollouts in trouble from 1m to 65m
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="advancing", instance="a", collector="pools"}', values: 1x65}
      - {series: 'outrigger_pools{cluster="advancing", instance="a"}', values: 1x65}
      - {series: 'outrigger_pool_activity{cluster="advancing", instance="a", pool="worker", activity="rollout"}', values: 1x65}
      - {series: 'outrigger_pool_status_machines{cluster="advancing", instance="a", pool="worker", status="updated"}', values: 0x29 1x29 2x5}
      # One missed reading does not restart the wait.
      - {series: 'outrigger_collector_success{cluster="stalled", instance="a", collector="pools"}', values: 1x29 0 1x34}
      - {series: 'outrigger_pools{cluster="stalled", instance="a"}', values: 1x29 stale 1x34}
      - {series: 'outrigger_pool_activity{cluster="stalled", instance="a", pool="worker", activity="rollout"}', values: 0 1x28 stale 1x34}
      - {series: 'outrigger_pool_status_machines{cluster="stalled", instance="a", pool="worker", status="updated"}', values: 0x29 stale 0x33 1}
      - {series: 'outrigger_collector_success{cluster="draining", instance="a", collector="pools"}', values: 1x65}
      - {series: 'outrigger_pools{cluster="draining", instance="a"}', values: 1x65}
      - {series: 'outrigger_pool_activity{cluster="draining", instance="a", pool="worker", activity="rollout"}', values: 1x65}
      - {series: 'outrigger_pool_status_machines{cluster="draining", instance="a", pool="worker", status="updated"}', values: 0x64 1}
      - {series: 'outrigger_pool_node_state{cluster="draining", instance="a", pool="worker", node="w0", state="draining"}', values: _ 1x63 stale}
      - {series: 'outrigger_collector_success{cluster="degraded", instance="a", collector="pools"}', values: 1x65}
      - {series: 'outrigger_pool_activity{cluster="degraded", instance="a", pool="worker", activity="rollout"}', values: 1x65}
      - {series: 'outrigger_pool_status_machines{cluster="degraded", instance="a", pool="worker", status="updated"}', values: 0x65}
      - {series: 'outrigger_pool_condition{cluster="degraded", instance="a", pool="worker", condition="Degraded", status="true"}', values: 0 1x63 0}
    promql_expr_test:
      - {eval_time: 15m, expr: *firing, exp_samples: []}
      - eval_time: 30m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPoolDegraded", cluster="degraded", pool="worker"}', value: 1}
      - eval_time: 60m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPoolDegraded", cluster="degraded", pool="worker"}', value: 1}
          - {labels: '{alertname="OutriggerPoolDrainStuck", cluster="draining", pool="worker", node="w0"}', value: 1}
      - eval_time: 61m
        expr: *firing
        exp_samples:
          - {labels: '{alertname="OutriggerPoolDegraded", cluster="degraded", pool="worker"}', value: 1}
          - {labels: '{alertname="OutriggerPoolDrainStuck", cluster="draining", pool="worker", node="w0"}', value: 1}
          - {labels: '{alertname="OutriggerPoolRolloutStalled", cluster="stalled", pool="worker"}', value: 1}
          - {labels: '{alertname="OutriggerClusterNotUpgradeable", cluster="degraded", name="machine-config", reason="DegradedPool"}', value: 1}
      - {eval_time: 65m, expr: *firing, exp_samples: []}
    alert_rule_test:
      - {eval_time: 15m, alertname: OutriggerPoolDegraded}
      - eval_time: 30m
        alertname: OutriggerPoolDegraded
        exp_alerts:
          - exp_labels: {cluster: degraded, pool: worker, severity: warning}
            exp_annotations:
              summary: A machine config pool is degraded.
              description: Pool worker cannot apply its configuration. The cluster should not be upgraded.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolDegraded.md
      - {eval_time: 65m, alertname: OutriggerPoolDegraded}
      - {eval_time: 30m, alertname: OutriggerPoolDrainStuck}
      - eval_time: 60m
        alertname: OutriggerPoolDrainStuck
        exp_alerts:
          - exp_labels: {cluster: draining, pool: worker, node: w0, severity: warning}
            exp_annotations:
              summary: A node's drain is not finishing.
              description: Node w0 of pool worker has waited 30 minutes for its drain. The rollout waits with it.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolDrainStuck.md
      - {eval_time: 65m, alertname: OutriggerPoolDrainStuck}
      - {eval_time: 60m, alertname: OutriggerPoolRolloutStalled}
      - eval_time: 61m
        alertname: OutriggerPoolRolloutStalled
        exp_alerts:
          - exp_labels: {cluster: stalled, pool: worker, severity: warning}
            exp_annotations:
              summary: A machine config rollout has stopped advancing.
              description: No machine of pool worker has finished its update for an hour.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolRolloutStalled.md
      - {eval_time: 65m, alertname: OutriggerPoolRolloutStalled}
      - {eval_time: 60m, alertname: OutriggerClusterNotUpgradeable}
      - eval_time: 61m
        alertname: OutriggerClusterNotUpgradeable
        exp_alerts:
          - exp_labels: {cluster: degraded, name: machine-config, reason: DegradedPool, severity: info}
            exp_annotations:
              summary: The cluster should not be upgraded.
              description: Upgradeable has been False for machine-config for an hour, with reason DegradedPool.
              runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerClusterNotUpgradeable.md
      - {eval_time: 65m, alertname: OutriggerClusterNotUpgradeable}

  - name: the arbiter waits for masters that take 40 minutes each
    interval: 1m
    input_series:
      - {series: 'outrigger_collector_success{cluster="waiting", instance="a", collector="pools"}', values: 1x141}
      - {series: 'outrigger_pool_activity{cluster="waiting", instance="a", pool="master", activity="rollout"}', values: 1x79 0x61}
      - {series: 'outrigger_pool_status_machines{cluster="waiting", instance="a", pool="master", status="updated"}', values: 0x39 1x39 2x61}
      - {series: 'outrigger_pool_activity{cluster="waiting", instance="a", pool="arbiter", activity="rollout"}', values: 1x141}
      - {series: 'outrigger_pool_status_machines{cluster="waiting", instance="a", pool="arbiter", status="updated"}', values: 0x141}
      # This arbiter was given its update at once, and has not finished it.
      - {series: 'outrigger_collector_success{cluster="begun", instance="a", collector="pools"}', values: 1x141}
      - {series: 'outrigger_pool_activity{cluster="begun", instance="a", pool="master", activity="rollout"}', values: 1x79 0x61}
      - {series: 'outrigger_pool_status_machines{cluster="begun", instance="a", pool="master", status="updated"}', values: 0x39 1x39 2x61}
      - {series: 'outrigger_pool_activity{cluster="begun", instance="a", pool="arbiter", activity="rollout"}', values: 1x141}
      - {series: 'outrigger_pool_status_machines{cluster="begun", instance="a", pool="arbiter", status="updated"}', values: 0x141}
      - {series: 'outrigger_pool_node_state{cluster="begun", instance="a", pool="arbiter", node="a0", state="updating"}', values: 1x141}
    promql_expr_test:
      - eval_time: 139m
        expr: &stalled group by (cluster, pool) (ALERTS{alertname="OutriggerPoolRolloutStalled", alertstate="firing"})
        exp_samples: &begun
          - {labels: '{cluster="begun", pool="arbiter"}', value: 1}
      - {eval_time: 70m, expr: *stalled, exp_samples: *begun}
      - eval_time: 141m
        expr: *stalled
        exp_samples:
          - {labels: '{cluster="begun", pool="arbiter"}', value: 1}
          - {labels: '{cluster="waiting", pool="arbiter"}', value: 1}
