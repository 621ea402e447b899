# What `outrigger status` and the Fleet board say of a site besides its verdicts. The site records it, so a broken link to a hub loses nothing.
groups:
  - name: outrigger-conditions.rules
    rules:
      # Since when a condition has had all its evidence without a break, or 0 while it lacks some.
      - record: outrigger:condition_judged_since_timestamp_seconds
        expr: |
          min by (cluster, name, condition) (
            outrigger:condition_judged_since_timestamp_seconds > 0
            and timestamp(outrigger:condition_judged_since_timestamp_seconds) > time() - 2 * 60
            or on (cluster, name, condition) time() * sgn(outrigger:condition_evidence)
          )
          * sgn(min by (cluster, name, condition) (outrigger:condition_evidence))

      # A fault that was there when sight returned may be older. Nor is a time kept over a gap, in which the fault may have ended.
      - record: outrigger:fault_since_timestamp_seconds
        expr: |
          (
            outrigger:fault_since_timestamp_seconds
            and timestamp(outrigger:fault_since_timestamp_seconds) > time() - 2 * 60
            and ignoring (precision) outrigger:fault
          )
          or ignoring (precision) label_replace(
            time() * group without () (
              outrigger:fault and on (cluster, name, condition) (0 < outrigger:condition_judged_since_timestamp_seconds < time())
            ), "precision", "exact", "", "")
          or ignoring (precision) label_replace(time() * outrigger:fault, "precision", "at_least", "", "")

      # 1 while the whole cluster is known to be in a condition's good state.
      - record: outrigger:site_good
        expr: |
          min by (cluster, condition) (
            0 * outrigger:fault{condition=~"Degraded|FailoverReady"}
            or on (cluster, name, condition) sgn(outrigger:condition_confirmed_timestamp_seconds{condition=~"Degraded|FailoverReady"})
            or on (cluster, name, condition) 0 * outrigger:condition_judged_since_timestamp_seconds{condition=~"Degraded|FailoverReady"}
          )

      - record: outrigger:site_good
        labels: {condition: ServicesUp}
        expr: min by (cluster) (outrigger:service_up)

      # The good seconds since the last evaluation. Their sum over a range needs no step, and leaves out all time without data.
      - record: outrigger:site_good_seconds
        expr: |
          min by (cluster, condition) (outrigger:site_good)
          * (
            min by (cluster, condition) (time() - timestamp(outrigger:site_good_seconds)) < 2 * 60
            or 0 * min by (cluster, condition) (outrigger:site_good)
          )

      # Under its own name, ALERTS would be taken for the hub's.
      - record: outrigger:site_alerts
        expr: count by (cluster, alertname, severity) (ALERTS{alertname=~"Outrigger.+", alertname!="OutriggerHeartbeat", alertstate="firing"})
