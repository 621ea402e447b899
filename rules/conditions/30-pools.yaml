# Machine config pools.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:pool_trouble
        expr: |
          group by (cluster, pool, condition, status) (
            outrigger_pool_condition{condition=~"Degraded|BuildInterrupted", status!="false"} == 1
            unless on (cluster, instance) outrigger:collector_ignored{collector="pools"}
          )

      - record: outrigger:pool_activity
        expr: |
          group by (cluster, pool, activity) (
            outrigger_pool_activity{activity=~"rollout|paused_behind"} == 1
            unless on (cluster, instance) outrigger:collector_ignored{collector="pools"}
          )

      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, condition: Degraded, reason: DegradedPool}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})

      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, condition: Upgradeable, reason: DegradedPool}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="Degraded", status="true"})

      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, condition: Upgradeable, reason: InterruptedBuild}
        expr: group by (cluster, pool) (outrigger:pool_trouble{condition="BuildInterrupted", status="true"})

      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, reason: PausedWhileBehind}
        expr: group by (cluster, pool) (outrigger:pool_activity{activity="paused_behind"})

      - record: outrigger:finding
        labels: {collector: pools, name: machine-config, reason: DrainPending}
        expr: |
          group by (cluster, instance, pool, node) (outrigger_pool_node_state{state="draining"})
          unless on (cluster, instance, node) outrigger_pool_node_state{state="degraded"}

      # The machine config operator starts no update while maxUnavailable nodes of the pool are unavailable.
      - record: outrigger:finding
        labels: {collector: pools, name: nodes, condition: Upgradeable, reason: RolloutWouldStall}
        expr: |
          group by (cluster, instance, pool, node, cause, alert) (
            label_replace(outrigger_pool_node_cordoned_for, "cause", "cordoned", "", "")
            or on (cluster, instance, node, cause) outrigger_pool_node_unavailable
          )
          and on (cluster, instance, pool) (
            count by (cluster, instance, pool) (group by (cluster, instance, pool, node) (outrigger_pool_node_unavailable))
            >= max by (cluster, instance, pool) (outrigger_pool_max_unavailable_machines)
          )

      - record: outrigger:evidence
        labels: {evidence: pools}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_pools
            unless on (cluster) outrigger:pool_trouble{condition="Degraded", status!="true"}
            or on (cluster) 0 * outrigger:collector_exporters{collector="pools"}
          )

      - record: outrigger:evidence
        labels: {evidence: pool_nodes}
        expr: |
          min by (cluster) (
            outrigger:collector_view{collector="pools"} and on (cluster, instance) outrigger_pools
            or on (cluster) 0 * outrigger:collector_exporters{collector="pools"}
          )

      - record: outrigger:condition_evidence
        labels: {name: machine-config, condition: Degraded}
        expr: outrigger:evidence{evidence="pools"}

      - record: outrigger:condition_evidence
        labels: {name: machine-config, condition: Upgradeable}
        expr: outrigger:evidence{evidence="pools"}

      - record: outrigger:condition_evidence
        labels: {name: machine-config, condition: Progressing}
        expr: outrigger:evidence{evidence="pool_nodes"}
