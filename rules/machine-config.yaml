groups:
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

      - record: outrigger:pool_rollout_updated_machines
        expr: |
          max by (cluster, pool) (
            outrigger_pool_status_machines{status="updated"}
            and on (cluster, pool) outrigger:pool_activity{activity="rollout"}
          )

      # Each machine that finishes restarts the wait. A short gap in the data does not.
      # The arbiter is given its update only once the masters have theirs, so its wait starts then.
      - alert: OutriggerPoolRolloutStalled
        expr: |
          group by (cluster, pool) (
            (
              changes(outrigger:pool_rollout_updated_machines[5m]) == 0
              unless on (cluster, pool) outrigger_pool_activity{activity="rollout"} == 0
              unless on (cluster, pool) (outrigger:fault_held{reason="DegradedPool"} or outrigger_pool_node_state{state="draining"})
              unless on (cluster, pool) (
                outrigger:pool_activity{pool="arbiter", activity="rollout"}
                and on (cluster) outrigger:pool_activity{pool="master", activity="rollout"}
                unless on (cluster, pool) outrigger_pool_node_state{state="updating"}
              )
            )
            or (ALERTS{alertname="OutriggerPoolRolloutStalled", alertstate="firing"} and on (cluster) outrigger:collector_blind{collector="pools"})
          )
          or group by (cluster, pool) (
            ALERTS{alertname="OutriggerPoolRolloutStalled", alertstate="firing"} and on (cluster, pool) outrigger:fault_held{reason="DegradedPool"}
          )
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: A machine config rollout has stopped advancing.
          description: No machine of pool {{ $labels.pool }} has finished its update for an hour.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolRolloutStalled.md

      - alert: OutriggerPoolDrainStuck
        expr: |
          group by (cluster, pool, node) (outrigger:fault_held{reason="DrainPending"})
          or group by (cluster, pool, node) (
            ALERTS{alertname="OutriggerPoolDrainStuck", alertstate="firing"} and on (cluster, pool) outrigger:fault_held{reason="DegradedPool"}
          )
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: A node's drain is not finishing.
          description: Node {{ $labels.node }} of pool {{ $labels.pool }} has waited 30 minutes for its drain. The rollout waits with it.
          runbook_url: https://github.com/outrigger/outrigger/blob/main/rules/runbooks/OutriggerPoolDrainStuck.md

      - alert: OutriggerPoolPausedWhileBehind
        expr: group by (cluster, pool) (outrigger:fault_held{reason="PausedWhileBehind"})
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
