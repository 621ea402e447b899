# From faults and evidence to the verdicts.
groups:
  - name: outrigger-conditions.rules
    rules:
      - record: outrigger:condition
        expr: |
          group by (cluster, name, condition, reason) (outrigger:fault{condition="Degraded"})
          or 0 * group by (cluster, name, condition, reason) (outrigger:fault{condition!="Degraded"})

      - record: outrigger:condition
        labels: {name: machine-config, condition: Progressing, reason: Rollout}
        expr: group by (cluster) (outrigger:pool_activity{activity="rollout"})

      # A good verdict, with the time at which the oldest of its evidence was read.
      - record: outrigger:condition_confirmed_timestamp_seconds
        expr: |
          min by (cluster, name, condition) (outrigger:condition_evidence) > 0
          unless on (cluster, name, condition) (outrigger:fault or outrigger:condition{reason="Rollout"})

      - record: outrigger:condition
        labels: {reason: AsExpected}
        expr: |
          0 * group by (cluster, name, condition) (outrigger:condition_confirmed_timestamp_seconds{condition=~"Degraded|Progressing"})
          or group by (cluster, name, condition) (outrigger:condition_confirmed_timestamp_seconds{condition!~"Degraded|Progressing"})
