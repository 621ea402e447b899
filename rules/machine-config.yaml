# The rules run in the order that pacemaker.yaml explains.
groups:
  - name: outrigger-machine-config.rules
    rules:
      - record: outrigger:collector_view
        labels: {collector: pools}
        expr: |
          group by (cluster, instance) (
            outrigger_collector_success{collector="pools"} == 1
            and timestamp(outrigger_collector_success{collector="pools"}) > time() - 2 * 60
          )

      - record: outrigger:pool_trouble
        expr: |
          group by (cluster, pool, condition, status) (
            outrigger_pool_condition{condition=~"Degraded|BuildInterrupted", status!="false"} == 1
            and on (cluster, instance) outrigger:collector_view{collector="pools"}
          )

      - record: outrigger:pool_activity
        expr: |
          group by (cluster, pool, activity) (
            outrigger_pool_activity{activity=~"rollout|paused_behind"} == 1
            and on (cluster, instance) outrigger:collector_view{collector="pools"}
          )

      - record: outrigger:pool_rollout_updated_machines
        expr: |
          max by (cluster, pool) (
            outrigger_pool_status_machines{status="updated"}
            and on (cluster, pool) outrigger:pool_activity{activity="rollout"}
          )

      - record: outrigger:collector_readable
        labels: {collector: pools}
        expr: |
          group by (cluster) (
            outrigger:collector_view{collector="pools"}
            and on (cluster, instance) outrigger_collector_success{collector="pools"} == 1
          )

      - record: outrigger:fault
        labels: {name: machine-config, condition: Degraded, reason: DegradedPool}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})

      - record: outrigger:fault
        labels: {name: machine-config, condition: Upgradeable, reason: DegradedPool}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})

      - record: outrigger:fault
        labels: {name: machine-config, condition: Upgradeable, reason: InterruptedBuild}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="BuildInterrupted", status="true"})

      - record: outrigger:fault_held
        labels: {name: machine-config}
        expr: |
          group by (cluster, reason, pool) (
            outrigger:fault{name="machine-config"}
            or (
              outrigger:fault_held{name="machine-config"}
              and on (cluster, reason, pool) last_over_time(outrigger:fault{name="machine-config"}[5m])
              unless on (cluster) outrigger:collector_readable{collector="pools"}
            )
          )

      - record: outrigger:condition
        labels: {name: machine-config, condition: Degraded}
        expr: group by (cluster, reason) (outrigger:fault{name="machine-config", condition="Degraded"})

      - record: outrigger:condition
        labels: {name: machine-config, condition: Degraded, reason: AsExpected}
        expr: |
          0 * group by (cluster) (
            outrigger:collector_readable{collector="pools"}
            unless on (cluster) outrigger:pool_trouble{condition="Degraded"}
          )

      - record: outrigger:condition
        labels: {name: machine-config, condition: Upgradeable}
        expr: 0 * group by (cluster, reason) (outrigger:fault{name="machine-config", condition="Upgradeable"})

      - record: outrigger:condition
        labels: {name: machine-config, condition: Upgradeable, reason: AsExpected}
        expr: |
          group by (cluster) (
            outrigger:collector_readable{collector="pools"}
            unless on (cluster) (outrigger:pool_trouble{condition="Degraded"} or outrigger:fault{name="machine-config"})
          )

      - record: outrigger:condition
        labels: {name: machine-config, condition: Progressing, reason: Rollout}
        expr: group by (cluster) (outrigger:pool_activity{activity="rollout"})

      - record: outrigger:condition
        labels: {name: machine-config, condition: Progressing, reason: AsExpected}
        expr: |
          0 * group by (cluster) (
            outrigger:collector_readable{collector="pools"}
            unless on (cluster) outrigger:pool_activity{activity="rollout"}
          )

  - name: outrigger-machine-config.alerts
    rules:
      - alert: OutriggerPoolDegraded
        expr: group by (cluster, pool) (outrigger:fault_held{reason="DegradedPool"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A machine config pool is degraded.
          description: Pool {{ $labels.pool }} cannot apply its configuration. The cluster should not be upgraded.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolDegraded.md

      # Each machine that finishes restarts the wait. A short gap in the data does not.
      - alert: OutriggerPoolRolloutStalled
        expr: |
          group by (cluster, pool) (
            changes(outrigger:pool_rollout_updated_machines[5m]) == 0
            unless on (cluster, pool) outrigger_pool_activity{activity="rollout"} == 0
            unless on (cluster, pool) (outrigger:fault_held{reason="DegradedPool"} or outrigger_pool_node_state{state="draining"})
          )
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: A machine config rollout has stopped advancing.
          description: No machine of pool {{ $labels.pool }} has finished its update for an hour.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolRolloutStalled.md

      - alert: OutriggerPoolDrainStuck
        expr: |
          group by (cluster, pool, node) (
            outrigger_pool_node_state{state="draining"}
            unless on (cluster, node) outrigger_pool_node_state{state="degraded"}
          )
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: A node's drain is not finishing.
          description: Node {{ $labels.node }} of pool {{ $labels.pool }} has waited 30 minutes for its drain. The rollout waits with it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolDrainStuck.md

      - alert: OutriggerPoolPausedWhileBehind
        expr: |
          group by (cluster, pool) (
            outrigger:pool_activity{activity="paused_behind"}
            or (
              last_over_time(outrigger:pool_activity{activity="paused_behind"}[30m])
              unless on (cluster) outrigger:collector_readable{collector="pools"}
            )
          )
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: A paused machine config pool is behind.
          description: Pool {{ $labels.pool }} has been paused for 6 hours with an update waiting.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolPausedWhileBehind.md

  # This alert races the reboot, so it reads the exporter directly, often, and does not wait.
  - name: outrigger-single-node-reboot.alerts
    interval: 5s
    rules:
      - alert: OutriggerSingleNodeRebootPending
        expr: group by (cluster, node) (outrigger_single_node_updating == 1)
        labels: {severity: info}
        annotations:
          summary: The only node is updating and may reboot.
          description: Node {{ $labels.node }} is mid-update. The remediator's cordon action takes this alert.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerSingleNodeRebootPending.md
